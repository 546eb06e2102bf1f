"""A character's sheet as it is stored, and the figures that follow from it."""

from collections.abc import Iterator
from typing import Annotated, Self, TypeVar

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import Figure, GameTime, HealthBar, Refusal, about, listing
from shadowlog_domain.universes.state import revision_1, tokens
from shadowlog_domain.universes.state.basics import (
    ARMOR_CAP,
    GIFTS,
    MAX_TOKENS,
    PACES,
    POOLS,
    SKILLS,
    Adjectives,
    Armor,
    AttributeName,
    Attributes,
    Bonuses,
    Boxes,
    Interface,
    Karma,
    Metatype,
    Nuyen,
    Pace,
    PoolName,
    PoolPart,
    Rating,
    Skills,
    half_up,
)
from shadowlog_domain.universes.state.effects import ActiveEffects, Sustained
from shadowlog_domain.universes.state.gear import (
    AttributeImplant,
    Fitting,
    Gear,
    MissingTool,
    Option,
    PassImplant,
    Shortcut,
)
from shadowlog_domain.universes.state.options import Options
from shadowlog_domain.universes.state.tokens import GUARDS, Guard, Lot, Lots, in_words
from shadowlog_domain.universes.state.traits import (
    QUARTERS,
    Contact,
    Conviction,
    Drone,
    Edge,
    LastingEffect,
    Lifestyle,
    Program,
    ResonanceField,
    Rumour,
    Spell,
    Spirit,
    Tradition,
    Work,
    Wound,
    in_boxes,
    rows,
)

T = TypeVar("T")

ExtraBoxes = Annotated[int, Meta(ge=0, le=20)]
Passes = Annotated[int, Meta(ge=1, le=4)]
InitiateGrade = Annotated[int, Meta(ge=0, le=12)]

_TOKEN_FIGURES = {f"pools.{pool}.tokens": pool for pool in POOLS}


def _wounds_in_words(wounds: tuple[Wound, ...]) -> str:
    return listing(in_boxes(wound.boxes) for wound in wounds) if wounds else "none"


def _lasting_in_words(effects: tuple[LastingEffect, ...]) -> str:
    return listing(it.effect for it in effects) if effects else "none"


class Runner(kit.Character, kw_only=True):
    editable = {
        "Runner": ("metatype", "nuyen", "karma"),
        "Attributes": ("attributes",),
        "Skills": ("skills", "specialisations"),
        "Gear": ("armor", "gear"),
        "Implants": ("implants",),
        "Magic": ("tradition", "spells"),
        "Matrix": ("deck",),
    }

    metatype: Metatype = "human"
    attributes: Attributes
    """Without implants."""
    skills: Skills = {}
    skill_pools: dict[str, PoolName] = {}
    pool_formulas: dict[PoolName, tuple[PoolPart, ...]] = {}
    specialisations: dict[str, tuple[str, ...]] = {}
    adjectives: Adjectives = {}
    powers: Bonuses = {}
    """What adept powers and sustained spells add, by skill."""
    passes: Passes = 1
    lots: Annotated[Lots, about(label="Hand", say=in_words)] = ()
    resting_since: Annotated[dict[PoolName, GameTime], about(label="Start of rest for")] = {}
    """When each pool was last spent from or refilled."""
    edge: Edge = Edge()
    work: dict[str, Work] = {}

    extra_stun_boxes: ExtraBoxes = 0
    extra_physical_boxes: ExtraBoxes = 0
    stun: Annotated[Boxes, about(say=in_boxes)] = 0
    wounds: Annotated[tuple[Wound, ...], about(say=_wounds_in_words)] = ()
    lasting_effects: Annotated[tuple[LastingEffect, ...], about(say=_lasting_in_words)] = ()
    effects: ActiveEffects = ()
    sustaining: Annotated[tuple[Sustained, ...], about(label="Upkeep")] = ()
    overwhelmed: bool = False
    """Out, from too many wound modifiers."""
    dies_at: Annotated[GameTime | None, about(label="Time of death")] = None
    dead: bool = False

    karma: Karma = 0
    investment_credit: Karma = 0
    """Karma paid to keep money, which counts toward a later investment."""
    nuyen: Nuyen = 0
    lifestyle: Lifestyle | None = None
    armor: Annotated[Armor, about(label="Plain armour")] = 0
    """Worn, apart from what is listed as gear."""
    gear: dict[str, Gear] = {}
    options: dict[str, Option] = {}
    shortcuts: dict[str, Shortcut] = {}
    implants: tuple[Fitting, ...] = ()
    missing_tools: tuple[MissingTool, ...] = ()

    tradition: Tradition | None = None
    spells: dict[str, Spell] = {}
    initiate_grade: InitiateGrade = 0
    metamagics: tuple[str, ...] = ()

    deck: Rating = 0
    interface: Interface = "dni"
    programs: dict[str, Program] = {}
    resonance_fields: dict[str, ResonanceField] = {}
    barred_from: tuple[str, ...] = ()
    """The authorities that have shut this hacker out."""

    rumours: dict[str, Rumour] = {}
    conviction: Conviction | None = None
    contacts: dict[str, Contact] | UnsetType = UNSET

    spirit: Spirit | None = None
    drone: Drone | None = None

    # Body and skills

    def working_fittings(self) -> Iterator[Fitting]:
        """When Implant points run short, the newest implants that rest on them stop working."""
        room = len(self.edge.implant_points) * QUARTERS
        for fitting in self.implants:
            room -= fitting.quarters * fitting.on_implant_points
            if room >= 0 or not fitting.on_implant_points:
                yield fitting

    def implanted(self, kind: type[T]) -> list[T]:
        return [fitting.implant for fitting in self.working_fittings() if isinstance(fitting.implant, kind)]

    def natural_maximum(self, attribute: AttributeName) -> int:
        return revision_1.OTHER_MAXIMA[self.metatype].get(attribute, revision_1.NATURAL_MAXIMUM)

    def augmented_maximum(self, attribute: AttributeName) -> int:
        return self.natural_maximum(attribute) * 3 // 2

    def attribute(self, name: AttributeName) -> int:
        natural = self.attributes.of(name)
        for fitting in self.implants:  # It is asked for all the time, and seldom has an implant.
            if isinstance(fitting.implant, AttributeImplant) and fitting.implant.attribute == name:
                break
        else:
            return natural
        added = sum(implant.attribute == name for implant in self.implanted(AttributeImplant))
        return max(natural, min(natural + added, self.augmented_maximum(name)))

    def skill(self, name: str) -> int:
        if name in self.skills:
            return self.skills[name]
        if self.spirit and (self.spirit.kind == "spirit" or name in ("hacking", "infosec")):
            return self.spirit.force
        return self.drone.pilot if self.drone else 0

    def pool_of(self, skill: str) -> PoolName | None:
        return self.skill_pools.get(skill) or SKILLS.get(skill) or ("mental" if skill in self.skills else None)

    @property
    def targets_per_action(self) -> int:
        return max([self.passes, *(1 + implant.rating for implant in self.implanted(PassImplant))])

    @property
    def master(self) -> str | None:
        servant = self.spirit or self.drone
        return servant.master if servant else None

    @property
    def known_contacts(self) -> dict[str, Contact]:
        return self.contacts or {}

    # What is carried

    def with_gear(self, id: str, gear: Gear) -> Self:
        return replace(self, gear={**self.gear, id: gear})

    @property
    def worn_armor(self) -> int:
        return min(ARMOR_CAP, self.armor + sum(gear.armor for gear in self.gear.values() if gear.at_hand))

    def encumbrance(self, options: Options) -> int:
        armor = sum(gear.bulk for gear in self.gear.values() if gear.armor)
        weighed = {"normal": armor, "doubled": 2 * armor, "halved": half_up(armor)}[options.armor_encumbrance]
        return weighed + sum(gear.bulk for gear in self.gear.values() if not gear.armor)

    @property
    def most_encumbrance(self) -> int:
        return 2 * self.attribute("physical")

    def overload(self, options: Options) -> int:
        return max(0, self.encumbrance(options) - self.most_encumbrance)

    def pace(self, options: Options) -> Pace:
        """Each point of overload takes a tenth off."""
        full, tenths = PACES[self.metatype], max(1, 10 - self.overload(options))
        return Pace(max(1, full.walk * tenths // 10), full.run * tenths // 10)

    # Pools

    def rating(self, pool: PoolName, options: Options) -> int:
        if self.drone:
            return 0
        parts = self.pool_formulas.get(pool, POOLS[pool])
        rating = sum(self.deck if part == "deck" else self.attribute(part) for part in parts)
        return max(0, rating - self.overload(options)) if pool in ("physical", "combat") else rating

    def trained_pools(self) -> set[PoolName | None]:
        return {self.pool_of(skill) for skill, rating in self.skills.items() if rating > 0}

    def usable_pools(self) -> list[PoolName]:
        barred = {gift for gift in GIFTS if not self.attributes.of(gift)}
        return [] if self.drone else [pool for pool in POOLS if pool not in barred]

    def tokens(self, pool: PoolName, authority: str | None = None) -> int:
        return tokens.count(self.lots, pool, None, authority)

    def set_aside(self, guard: Guard) -> int:
        return tokens.count(self.lots, GUARDS[guard], guard)

    def guarding(self, guard: Guard) -> int:
        """Tokens set aside do nothing while their owner is down."""
        return self.set_aside(guard) if self.able else 0

    def gaining(self, lot: Lot) -> Self:
        return replace(self, lots=tokens.gathered((*self.lots, lot)))

    def figure(self, path: str) -> Figure | None:
        return self.tokens(_TOKEN_FIGURES[path]) if path in _TOKEN_FIGURES else super().figure(path)

    def with_figure(self, path: str, value: Figure) -> Self:
        if path not in _TOKEN_FIGURES:
            return super().with_figure(path, value)
        if type(value) is not int or not 0 <= value <= MAX_TOKENS:
            raise Refusal("invalid", f"A pool holds a number of tokens from 0 to {MAX_TOKENS}.", field="to")
        pool = _TOKEN_FIGURES[path]
        if (more := value - self.tokens(pool)) > 0:
            return self.gaining(Lot(pool, more, "gm"))
        return replace(self, lots=tokens.spent(self.lots, pool, -more))

    # Wounds

    @property
    def stun_monitor(self) -> int:
        return revision_1.MONITOR + half_up(self.attribute("charisma")) + self.extra_stun_boxes

    @property
    def physical_monitor(self) -> int:
        return revision_1.MONITOR + half_up(self.attribute("physical")) + self.extra_physical_boxes

    @property
    def worst_wound(self) -> int:
        return max((wound.boxes for wound in self.wounds), default=0)

    def _rows_filled(self) -> list[int]:
        """Stun adds up, and each physical wound is judged alone."""
        return [rows(self.stun), *(rows(wound.boxes) for wound in self.wounds)]

    @property
    def token_loss(self) -> int:
        return sum(filled >= 1 for filled in self._rows_filled())

    @property
    def wound_modifier(self) -> int:
        return -sum(max(0, filled - 1) for filled in self._rows_filled()) if self.wounds or self.stun else 0

    @property
    def mortally_wounded(self) -> bool:
        return bool(self.wounds) and self.worst_wound >= self.physical_monitor

    @property
    def able(self) -> bool:
        is_out = self.overwhelmed or (self.stun and self.stun >= self.stun_monitor)
        return not (self.dead or is_out or self.mortally_wounded)

    def condition(self) -> str:
        if self.able:
            return "badly hurt" if self.wound_modifier else "hurt" if self.wounds or self.stun else "unhurt"
        if self.drone:
            return "wrecked"
        if self.dead:
            return "dead"
        if self.mortally_wounded:
            return "out" if self.dies_at is None else "dying"
        return "out" if self.overwhelmed else "unconscious"

    def health(self) -> HealthBar:
        """Of whichever monitor is the fuller."""
        marked, boxes = self.worst_wound, self.physical_monitor
        if self.stun * boxes > marked * self.stun_monitor:
            marked, boxes = self.stun, self.stun_monitor
        return HealthBar(boxes - marked if self.able else 0, boxes)

    def between_missions(self) -> Self:
        """Lock-outs are lifted, spent Edge returns, services end, and undefined options can become something else."""
        options = {
            id: replace(option, perk=None, active=False) if option.undefined else option
            for id, option in self.options.items()
        }
        lots = tokens.released(self.lots, *GUARDS)
        edge = replace(self.edge, spent=0)
        spirit = self.spirit and replace(self.spirit, orders=None)
        return replace(
            self,
            options=options,
            lots=lots,
            edge=edge,
            spirit=spirit,
            barred_from=(),
            resonance_fields={},
            effects=tuple(it for it in self.effects if not it.effect.sustained),
            sustaining=(),
            missing_tools=(),
            contacts={id: replace(it, called=False) for id, it in self.known_contacts.items()} or UNSET,
        )
