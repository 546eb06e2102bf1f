"""The sheet as it is stored."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.sheet.anatomy import (
    BOXES,
    MORTAL,
    ORGANS,
    PARTS,
    Boxes,
    Injury,
    InjuryKind,
    Location,
    Zone,
    is_part_of,
    wound_level,
)
from shadowlog_domain.cp2020.sheet.currency import money
from shadowlog_domain.cp2020.sheet.gear import (
    Armor,
    Availability,
    Effect,
    Gun,
    Item,
    Load,
    MeleeWeapon,
    Thing,
    ThingT,
    Ware,
    named,
)
from shadowlog_domain.cp2020.sheet.stats import LuckPoints, Role, Skills, Stats
from shadowlog_domain.kit import (
    Character,
    Duration,
    Figure,
    GameTime,
    HealthBar,
    Refusal,
    Value,
    about,
    capitalised,
    spaced,
    time_of_day,
)

MAX_CENTIMES = 10**14
MAX_TALLY = 1000
Tally = Annotated[int, Meta(ge=0, le=MAX_TALLY)]

Condition = Literal[
    "staggered", "stunned", "knocked_out", "surprised", "prone", "restrained", "in_surgery",
    "deafened", "dazzled", "twisted_ankle", "adrenaline", "adrenal_cooldown", "on_trig",
]  # fmt: skip


def _lasting(until: int | str) -> str:
    return f"due to end on {time_of_day(until)}" if isinstance(until, int) else "lasting"


Until = Annotated[GameTime | Literal["until_lifted"], about(say=_lasting)]
"""The time at which a condition runs out, if it does. A null would read as its absence."""
_DISABLING: tuple[Condition, ...] = ("in_surgery", "knocked_out", "stunned", "staggered", "surprised")

Care = Literal["first_aid", "medical_tech"]
Process = Literal["bleeding", "death_save", "healing", "rest"]


# Figures that are served as what is left, and stored as what is gone.
_REMAINDERS = {"luck_left": "luck_spent", "humanity": "humanity_lost"}


class Timer(Value):
    every: Annotated[Duration, about(label="Interval")]
    at: Annotated[GameTime, about(label="Next time")]


class LuckPlan(Value, kw_only=True):
    """The most Luck to spend each time that someone else makes the character roll or bleed."""

    dodge: Annotated[LuckPoints, about("The most to spend on each dodge.")] = 0
    wounds: Annotated[LuckPoints, about("The most to spend against each attack's wounds.")] = 0
    stun_save: Annotated[LuckPoints, about("The most to spend on each stun save.")] = 0
    death_save: Annotated[LuckPoints, about("The most to spend on each death save.")] = 0
    ask: Annotated[bool, about("Whether to see an attack's damage before choosing.")] = False


class Dropped(Value):
    """A weapon on the floor, or with `rounds` a magazine for it."""

    weapon: str
    difficulty: int
    """Of the REF roll to pick it up in a fight. At 0 there is no roll."""
    load: Load | None = None
    rounds: int = 0


Capability = Literal["worthless", "incapable", "capable", "very_capable", "super_capable"]
Loyalty = Literal["unreliable", "reliable", "very_reliable", "super_reliable"]
Presence = Literal["rarely", "sometimes", "usually", "always"]
Influence = Literal["none", "limited", "typical", "wide", "vast"]


class Contact(Value):
    name: str
    capability: Capability
    loyalty: Loyalty
    availability: Presence
    influence: Influence
    points: int
    lifepath: bool


class Search(Value):
    """A hunt for a supplier. It has `found` one or failed; either takes until `ends_at`, which then is null."""

    item: str
    availability: Availability
    found: bool
    ends_at: Annotated[GameTime | None, about(label="End")]


class Lesson(Value):
    """A chip that the body is still getting used to."""

    chip: str
    ends_at: Annotated[GameTime, about(label="End")]


def _listed(word: Callable[[Any], str]) -> Callable[[Iterable[Any]], str]:
    return lambda things: ", ".join(map(word, things)) or "none"


def _sought(search: Search) -> str:
    return search.item + (" (found)" if search.ends_at is None else " (under way)")


class Punk(Character, kw_only=True):
    editable = {
        "Role": ("career", "cash_centimes"),
        "Stats": ("stats",),
        "Armour": ("armor",),
        "Skills": ("skills",),
        "Cybernetics": ("cyberware", "humanity_lost"),
        "Gear": ("items",),
        "Weapons": ("guns", "melee_weapons"),
    }

    stats: Stats
    career: Role | None = None
    side: str = "others"
    skills: Skills = {}
    luck_spent: LuckPoints = 0
    luck_plan: LuckPlan = LuckPlan()
    humanity_lost: Tally = 0
    half_point_lost: Annotated[bool, about(label="Odd half point of Humanity lost")] = False
    fatigue: Tally = 0
    rested_at: Annotated[GameTime | None, about(label="End of fatigue")] = None

    wounds: Boxes = 0
    stun_boxes: Boxes = 0
    dead: bool = False
    injuries: Annotated[tuple[Injury, ...], about(say=_listed(lambda it: str(it) + " (tended)" * it.tended))] = ()
    conditions: Annotated[dict[Condition, Until], about(label="Condition")] = {}
    care: Care | None = None
    """The treatment that the wounds have had. With none they bleed."""
    speed_drugs: bool = False
    nanotech: bool = False
    timers: Annotated[dict[Process, Timer], about(label="Timer for")] = {}

    cash_centimes: Annotated[
        int, Meta(ge=0, le=MAX_CENTIMES), about(label="Cash", say=money, unit="Lv", decimals=2)
    ] = 0
    armor: Annotated[tuple[Armor, ...], about(label="Armour")] = ()
    """From the inside out."""
    guns: tuple[Gun, ...] = ()
    melee_weapons: tuple[MeleeWeapon, ...] = ()
    items: tuple[Item, ...] = ()
    cyberware: tuple[Ware, ...] = ()
    dropped: Annotated[
        tuple[Dropped, ...],
        about(label="Dropped gear", say=_listed(lambda it: it.weapon + " magazine" * bool(it.load))),
    ] = ()
    chipping: Annotated[tuple[Lesson, ...], about(label="Chips settling in", say=_listed(lambda it: it.chip))] = ()

    contacts: dict[str, Contact] = {}
    lifepath_points: dict[str, int] = {}
    """Points rolled for lifepath contacts that have yet to be made, by contact id."""
    searches: Annotated[tuple[Search, ...], about(label="Supplier searches", say=_listed(_sought))] = ()

    def condition(self) -> str:
        if self.dead:
            return "dead"
        hurt = ("unhurt", "lightly wounded", "seriously wounded", "critically wounded", "mortally wounded")
        seen = (hurt[min(self.level, MORTAL)], self.disabled(), "prone" if "prone" in self.conditions else None)
        return ", ".join(filter(None, seen))

    def health(self) -> HealthBar:
        return HealthBar(0 if self.dead else max(0, BOXES - self.wounds - self.stun_boxes), BOXES)

    def figure(self, path: str) -> Figure | None:
        if path in _REMAINDERS:
            return self.luck if path == "luck_left" else self.humanity_left
        return super().figure(path)

    def with_figure(self, path: str, value: Figure) -> Self:
        if path not in _REMAINDERS:
            return super().with_figure(path, value)
        whole = self.stats.luck if path == "luck_left" else 10 * self.stats.emp
        if type(value) is not int or not 0 <= value <= whole:
            raise Refusal("invalid", f"{capitalised(spaced(path))} must be a number from 0 to {whole}.", field="to")
        return super().with_figure(_REMAINDERS[path], whole - value)

    @property
    def humanity_left(self) -> int:
        return max(0, 10 * self.stats.emp - self.humanity_lost)

    @property
    def cyberpsycho(self) -> bool:
        return self.humanity_lost > 0 and not self.humanity_left

    @property
    def weariness(self) -> int:
        """What fatigue takes off each check: 1 for each row of four that it has reached."""
        return 0 if "adrenaline" in self.conditions else -(-self.fatigue // 4)

    @property
    def level(self) -> int:
        """The wound state, which stun boxes count towards."""
        return wound_level(self.wounds + self.stun_boxes)

    @property
    def real_level(self) -> int:
        return wound_level(self.wounds)

    @property
    def luck(self) -> int:
        """The points left to spend."""
        return max(0, self.stats.luck - self.luck_spent)

    @property
    def weapons(self) -> tuple[Gun | MeleeWeapon, ...]:
        return (*self.guns, *self.melee_weapons)

    def belongings(self) -> tuple[Thing, ...]:
        return (*self.armor, *self.weapons, *self.items, *self.cyberware)

    def skill(self, skill: str) -> int:
        """A chip takes the place of what the character knows."""
        chips = [item.level for item in self.items if item.chipped_in and item.active and item.skill == skill]
        return max(chips, default=self.skills.get(skill, 0))

    def boost(self, effect: Effect) -> int:
        """The level of the best working device with this effect, or 0."""
        devices = (*self.items, *self.cyberware)
        return max((device.level for device in devices if device.active and effect in device.effects), default=0)

    def suffers(self, kind: InjuryKind) -> bool:
        return any(injury.kind == kind and not (injury.tended and kind in ORGANS) for injury in self.injuries)

    def cyberlimb(self, location: Location | None) -> Ware | None:
        """The one that a hit there lands on."""
        return next(
            (ware for ware in self.cyberware if location and ware.limb and is_part_of(location, ware.limb)), None
        )

    def usable(self, *limbs: Zone) -> list[Zone]:
        """Those of these limbs that nothing has put out of use, down to the hand or foot."""
        useless = {PARTS[injury.location].zone for injury in self.injuries}
        useless |= {PARTS[ware.limb].zone for ware in self.cyberware if ware.limb and not ware.works}
        if self.suffers("shattered_spine"):
            useless |= {"right_leg", "left_leg"}
        return [limb for limb in limbs if limb not in useless]

    @property
    def arms(self) -> int:
        return len(self.usable("right_arm", "left_arm"))

    @property
    def legs(self) -> int:
        return len(self.usable("right_leg", "left_leg"))

    @property
    def left_handed(self) -> bool:
        return self.usable("right_arm", "left_arm") == ["left_arm"]

    @property
    def hand(self) -> Location:
        return "left_hand" if self.left_handed else "right_hand"

    @property
    def blind(self) -> bool:
        return self.suffers("blind") or (self.suffers("lost_right_eye") and self.suffers("lost_left_eye"))

    def disabled(self) -> str | None:
        """Why the character can neither act nor defend, if that is so."""
        if self.dead:
            return "dead"
        if self.suffers("coma"):
            return "unconscious"
        if self.suffers("gut_wound"):
            return "writhing in pain"
        return next((spaced(condition) for condition in _DISABLING if condition in self.conditions), None)

    def restarted(self, process: Process, now: int) -> Self:
        """The sheet with a timer counting from now, if it is running."""
        timer = self.timers.get(process)
        return replace(self, timers={**self.timers, process: Timer(timer.every, now + timer.every)}) if timer else self


def possession(punk: Punk, things: Iterable[ThingT], name: str, kind: str, field: str | None = None) -> ThingT:
    if found := named(things, name):
        return found
    raise Refusal("unknown_id", f"{punk.name} has no {kind} called {name!r}.", field=field or kind)
