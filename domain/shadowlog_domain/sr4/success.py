"""The success test: one roll of a pool against a threshold."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, get_args

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    Offer,
    Refusal,
    Table,
    about,
    one_of,
    reckon,
    spaced,
)
from shadowlog_domain.sr4.choices import skills_within_reach, up_and_about
from shadowlog_domain.sr4.edge import require_edge, roll_with_edge, with_last_test
from shadowlog_domain.sr4.pools import (
    able,
    action,
    living,
    require_talent,
    resistance,
    roll_dice,
    told,
    verdict_of_test,
)
from shadowlog_domain.sr4.revisions import Changes
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import LastTest, Scene
from shadowlog_domain.sr4.skills import LINKED, is_active, members, shared_attribute, talent_for
from shadowlog_domain.sr4.values import Attribute, Glitch, Modifiers, Pool, Slug

_ATTRIBUTE_TESTS: dict[str, tuple[Attribute, Attribute]] = {
    "Composure": ("willpower", "charisma"),
    "Judge intentions": ("intuition", "charisma"),
    "Memory": ("logic", "willpower"),
    "Lift and carry": ("strength", "body"),
}

Reason = Annotated[Name | None, about("What it is for, as in \u201cspot the drone\u201d.")]


class PoolCommand(Command[Scene], kw_only=True):
    """The base of a command whose sender says what to roll."""

    role = "player"
    phrases: ClassVar[tuple[str, ...]] = (
        "<skill>",
        "+ <skill|attribute>",
        "<attribute>",
        "<attribute> and|+ <second_attribute>",
        "<attribute> + <skill>",
        "<skill> + <attribute>",
        "against|needing|need|you_need <threshold> [hit]",
        "( <threshold>",
        # Edge is an attribute too, but "with edge" means spending it.
        *(f"with {it} {{attribute={it}}}" for it in get_args(Attribute) if it != "edge"),
    )

    character: Annotated[CharacterId, about("Who rolls.")]
    pool: Annotated[
        Annotated[int, Meta(ge=0, le=200)] | None,
        about("A number of dice, in place of a skill. Wounds and penalties are taken off.", unit="dice", claim=True),
    ] = None
    skill: Annotated[Annotated[Slug, one_of(skills_within_reach)] | None, about("The skill, or the group.")] = None
    attribute: Annotated[Attribute | None, about("By default, the one that goes with the skill.")] = None
    second_attribute: Annotated[Attribute | None, about("For a test of two attributes.")] = None
    modifiers: Modifiers = ()

    def claims(self, scene: Scene) -> bool:
        """So is rolling a skill with any attribute but its own."""
        own: tuple[Attribute | None, ...] = ("logic", "intuition")
        if self.skill and is_active(self.skill):
            own = tuple(LINKED[one] for one in members(self.skill))
        unusual = self.second_attribute is not None or self.attribute not in (None, *own)
        return super().claims(scene) or (self.skill is not None and unusual)

    def pool_for(self, table: Table[Scene], runner: Runner, reason: str | None = None) -> Pool:
        attributes = tuple(named for named in (self.attribute, self.second_attribute) if named)
        if reason and self.pool is None and not (attributes or self.skill):
            # In a typed line, a skill that is misspelt or out of reach is read as the reason.
            detail = f"\u201c{reason}\u201d is no skill that {runner.name} can use."
            raise Refusal("invalid", f"{detail} Give a skill, an attribute or a number of dice.", field="pool")
        if (self.pool is not None) == bool(attributes or self.skill):
            raise Refusal("invalid", "Give either a number of dice, or a skill or an attribute.", field="pool")
        if self.skill and not (is_active(self.skill) or self.skill in runner.skills or self.skill in runner.knowledge):
            raise Refusal("unknown_id", f"{runner.name} has no skill called {self.skill!r}.", field="skill")
        if self.skill:
            require_talent(table, runner, talent_for(self.skill), spaced(self.skill), "skill")
        if self.skill and not attributes:
            linked = shared_attribute(self.skill) if table.has(Changes.LINKS_GROUPS) else LINKED.get(self.skill)
            if not linked:
                raise Refusal("invalid", f"Say which attribute goes with {spaced(self.skill)}.", field="attribute")
            attributes = (linked,)
        return Pool(attributes, self.skill, self.pool, self.modifiers)


class Test(PoolCommand, kw_only=True, tag="sr4.test"):
    """Roll a pool of d6 against a threshold: fives and sixes hit, and ones on half the dice are a glitch.

    Give a number of dice, or a skill or attributes to be read from the sheet. Wounds, addiction penalties and
    drug bonuses are added for you. A resistance test takes no wounds or penalties.
    """

    also_called = (
        "roll",
        "roll for <skill>",
        "<skill>",
        "+ <skill|attribute>",
        "<attribute> + <skill|second_attribute>",
        "resist|soak [damage] {resistance}",
        "<skill> edge {spend_edge}",
        "<pool> dice",
        "sneak {skill=infiltration}",
        "sneak past|by|in {skill=infiltration}",
        "<reason...> , [roll] <skill>",
        "<attribute> plus <skill|second_attribute>",
        "roll on <skill>",
        "throw <pool> dice",
        "roll <skill> plus <attribute>",
    )
    phrases = (
        "to <reason...>",
        "to resist|soak [damage] {resistance}",
        "with|use|spend|add|plus edge {spend_edge}",
        "no|without edge",
        "<skill> [+] edge {spend_edge}",
    )
    doubts = {
        "<+modifiers.value> edge": "To spend a point, say: with edge.",
        "burn edge": "Burning Edge is for the GM to settle. To spend a point, say: with edge.",
    }

    threshold: Annotated[int, Meta(ge=1, le=100), about("How many hits it takes.", unit="hits", claim=True)] = 1
    resistance: Annotated[bool, about("Whether it resists something, so that wounds do not count.")] = False
    reason: Reason = None
    spend_edge: Annotated[
        bool | UnsetType, about("Whether to spend a point of Edge: it adds Edge dice, and every six is rolled again.")
    ] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if runner := up_and_about(asking):
            yield Offer("Test a skill", choose=("skill", "threshold"), now=True)
            if runner.edge_left():
                yield Offer("Test a skill with Edge", {"spend_edge": True}, choose=("skill", "threshold"))
            for name, (first, second) in _ATTRIBUTE_TESTS.items():
                yield Offer(name, {"attribute": first, "second_attribute": second, "reason": name.lower()})
            yield Offer("Test an attribute", choose=("attribute",))
        if not ((runner := asking.actor()) and runner.dead):
            yield Offer("Resist", {"resistance": True}, choose=("attribute",))

    def claims(self, scene: Scene) -> bool:
        return super().claims(scene) or (self.resistance and self.skill is not None)

    def keeps_to_itself(self, scene: Scene) -> bool:
        return True

    def play(self, table: Table[Scene]) -> None:
        runner = living(table, table.actor(self.character)) if self.resistance else able(table, self.character)
        terms = (resistance if self.resistance else action)(runner, self.pool_for(table, runner, self.reason))
        if self.spend_edge:
            require_edge(runner, "spend_edge")
            rolled = roll_with_edge(table, runner, terms)
        else:
            rolled = roll_dice(table, runner, "test", reckon(table, runner, "test pool", terms), seen_by="table")
        net_hits = rolled.hits - self.threshold
        # That Edge could follow a secret test would give it away.
        is_open = table.has(Changes.KEEPS_THE_LAST_TEST) and not (self.spend_edge or table.secret)
        skill = self.skill if table.has(Changes.NAMES_THE_SKILL_TESTED) else None
        table.emit(
            TestResolved(
                self.character,
                self.reason,
                rolled.dice,
                self.threshold,
                rolled.hits,
                net_hits,
                rolled.glitch,
                net_hits >= 0,
                skill,
                ones=rolled.ones if is_open else UNSET,
                edge=self.spend_edge or UNSET,
            )
        )


class TestResolved(Event[Scene], tag="sr4.test_resolved"):
    seen_by = "table"

    character: CharacterId
    reason: str | None
    dice: int
    threshold: int
    hits: int
    net_hits: int
    glitch: Glitch
    success: bool
    skill: str | None = None
    ones: int | UnsetType = UNSET
    """Given if Edge may still be spent on it."""
    edge: bool | UnsetType = UNSET

    def apply(self, scene: Scene) -> Scene:
        if isinstance(self.ones, int):
            test = LastTest(scene.clock, self.dice, self.hits, self.ones, self.threshold)
            return with_last_test(scene, self.character, test)
        return with_last_test(scene, self.character, None) if self.edge else scene

    def tell(self, names: Names) -> str:
        what = self.reason or (self.skill and spaced(self.skill))
        why = f" ({what})" if what else ""
        outcome = spaced(self.verdict()) if self.success else "failure"
        rolled = told(self.hits, self.glitch) if self.dice else "no dice"
        rolls = "spends Edge and rolls" if self.edge else "rolls"
        return f"{names[self.character]} {rolls} {rolled} against {self.threshold}{why}: a {outcome}."

    def verdict(self) -> str:
        return verdict_of_test(self.net_hits, self.glitch)
