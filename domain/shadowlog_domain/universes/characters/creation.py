"""A new sheet."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import fields, replace

from shadowlog_domain.kit import Asking, Id, Name, NewCharacter, Refusal, Table, about, introduce
from shadowlog_domain.universes.characters.essence import burned, fitted_with, fitting_for, lessened
from shadowlog_domain.universes.common import require_skill
from shadowlog_domain.universes.gear.catalogue import as_sold
from shadowlog_domain.universes.pools import lifespan
from shadowlog_domain.universes.state.basics import (
    MAX_LISTED,
    SKILLS,
    AdjectiveList,
    Adjectives,
    AnySkill,
    Armor,
    Attributes,
    Bonuses,
    Interface,
    Karma,
    Metatype,
    Nuyen,
    PoolFormulas,
    Rating,
    SkillPools,
    Skills,
    half_up,
)
from shadowlog_domain.universes.state.gear import Gear, Implant
from shadowlog_domain.universes.state.runner import ExtraBoxes, InitiateGrade, Passes, Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.tokens import Lot
from shadowlog_domain.universes.state.traits import MAX_EDGE, QUARTERS, Edge, Lifestyle, Spell, Tradition

Beliefs = Annotated[tuple[Name, ...], Meta(max_length=MAX_EDGE)]


class AddCharacter(NewCharacter[Scene], tag="universes.add_character"):
    """Add a character. Only the attributes are needed, and every pool starts empty unless they are `rested`.

    Edge starts at 6, less a point for each of Magic and of Essence lost. Starting gear and implants cost
    nothing, and the gear counts as an investment.
    """

    attributes: Annotated[Attributes, about("Their attributes, without implants.")]
    skills: Annotated[Skills, about("From -1, a flaw, to 6. A skill that is left out is 0.")] = {}
    deck: Annotated[Rating, about("The rating of the deck or commlink.")] = 0
    armor: Annotated[Armor, about("Worn armour that is not listed as gear.", label="Armour")] = 0
    metatype: Annotated[Metatype, about("It sets their natural maxima and their pace.")] = "human"
    skill_pools: Annotated[SkillPools, about("The pool of each skill that is not a standard one.")] = {}
    pool_formulas: Annotated[PoolFormulas, about("The attributes of each pool that differs from the standard.")] = {}
    specialisations: Annotated[
        dict[AnySkill, AdjectiveList], Meta(max_length=MAX_LISTED), about("Adjectives by skill.")
    ] = {}
    adjectives: Annotated[Adjectives, about("Their own adjectives, such as low light, each with its rating.")] = {}
    powers: Annotated[Bonuses, about("Adept bonuses by skill.")] = {}
    passes: Annotated[Passes, about("Initiative passes that do not come from the implants listed.")] = 1
    essence_lost_quarters: Annotated[
        int,
        Meta(ge=0, le=MAX_EDGE * QUARTERS),
        about("Quarters of a point of Essence lost to ware that is not listed.", label="Essence lost", unit="quarters"),
    ] = 0
    edge: Annotated[
        Annotated[int, Meta(ge=0, le=MAX_EDGE)] | None,
        about("Edge as it stands, in place of what the rule would leave."),
    ] = None
    edge_ties: Annotated[Beliefs, about("What each point of Edge is tied to.")] = ()
    implant_points: Annotated[
        Beliefs,
        about(
            "In a post-cyberpunk universe, the philosophy of each point of Edge that has been turned over to implants."
        ),
    ] = ()
    implants: Annotated[tuple[Implant, ...], Meta(max_length=50), about("Their generic implants.")] = ()
    gear: Annotated[dict[Id, Gear], Meta(max_length=MAX_LISTED), about("What they own, each under a short id.")] = {}
    karma: Annotated[Karma, about("Their unspent karma.")] = 0
    nuyen: Annotated[Nuyen, about("Their money.")] = 0
    lifestyle: Annotated[Lifestyle | None, about("How they live between runs.")] = None
    tradition: Annotated[Tradition | None, about("A magician's tradition.")] = None
    spells: Annotated[
        dict[Id, Spell], Meta(max_length=MAX_LISTED), about("The spells that they know, each under a short id.")
    ] = {}
    initiate_grade: Annotated[InitiateGrade, about("A magician's initiate grade.")] = 0
    interface: Annotated[Interface, about("How they connect to the Matrix and to drones.")] = "dni"
    rested: Annotated[bool, about("Whether each pool starts as after a recharge, with half its rating.")] = False
    extra_stun_boxes: Annotated[ExtraBoxes, about("Boxes that ware or a quality adds to the stun monitor.")] = 0
    extra_physical_boxes: Annotated[
        ExtraBoxes, about("Boxes that cyberlimbs and the like add to the physical one.")
    ] = 0

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """A stat line gives only what stands out."""
        return {f"attributes.{it.name}": 3 for it in fields(Attributes) if it.required}

    def play(self, table: Table[Scene]) -> None:
        options = table.scene.options
        for skill in sorted(self.skills.keys() - SKILLS.keys() - self.skill_pools.keys()):
            detail = f"{skill!r} is not a standard skill, so give its pool among the skill pools."
            raise Refusal("invalid", detail, field=f"skills/{skill}")
        if self.implant_points and options.universe != "post_cyberpunk":
            raise Refusal("against_the_rules", "Implant points are for post-cyberpunk.", field="implant_points")
        runner = Runner(
            **self.identity(),
            metatype=self.metatype,
            attributes=self.attributes,
            skills=self.skills,
            skill_pools=self.skill_pools,
            pool_formulas=self.pool_formulas,
            specialisations={skill: tuple(dict.fromkeys(each)) for skill, each in self.specialisations.items()},
            adjectives=self.adjectives,
            powers=self.powers,
            passes=self.passes,
            extra_stun_boxes=self.extra_stun_boxes,
            extra_physical_boxes=self.extra_physical_boxes,
            edge=self._starting_edge(),
            karma=self.karma,
            nuyen=self.nuyen,
            lifestyle=self.lifestyle,
            armor=self.armor,
            gear={id: replace(as_sold(gear, options), invested=True) for id, gear in self.gear.items()},
            tradition=self.tradition,
            spells=self.spells,
            initiate_grade=self.initiate_grade,
            deck=self.deck,
            interface=self.interface,
        )
        for skill in sorted(self.specialisations):
            require_skill(runner, skill, "specialisations")
        for implant in self.implants:
            runner = fitted_with(runner, fitting_for(runner, implant, options))
        edge = runner.edge if self.edge is None else replace(runner.edge, quarters=self.edge * QUARTERS)
        if len(self.edge_ties) > edge.points:
            detail = f"{self.name} has {edge.points} Edge to tie, not {len(self.edge_ties)}."
            raise Refusal("against_the_rules", detail, field="edge_ties")
        if self.rested:
            runner = _rested(runner, table.scene)
        introduce(table, replace(runner, edge=replace(edge, ties=self.edge_ties)))

    def _starting_edge(self) -> Edge:
        edge = burned(Edge(), self.attributes.magic * QUARTERS, "magic")
        edge = burned(edge, self.essence_lost_quarters, "implants")
        if len(self.implant_points) > edge.points:
            detail = f"{self.name} has only {edge.points} Edge to turn into Implant points."
            raise Refusal("not_enough", detail, field="implant_points")
        return replace(lessened(edge, len(self.implant_points) * QUARTERS), implant_points=self.implant_points)


def _rested(runner: Runner, scene: Scene) -> Runner:
    for pool in runner.usable_pools():
        if pool != "hacking" or runner.skill("hacking") > 0:
            lasts = lifespan(pool)
            tokens = half_up(runner.rating(pool, scene.options))
            runner = runner.gaining(Lot(pool, tokens, "recharge", lasts and scene.clock + lasts))
    return runner
