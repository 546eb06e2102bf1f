"""Things that a character owns: gear, options, shortcuts and implants."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import Id, Name, Value
from shadowlog_domain.universes.state.basics import (
    Adjectives,
    Armor,
    Attribute,
    Bonuses,
    Boxes,
    DamageKind,
    MundaneAttribute,
    Nuyen,
    PoolName,
    Rating,
    Slug,
    Slugs,
    Speed,
)

FireMode = Literal["single_shot", "semi_auto", "burst", "full_auto"]
Metres = Annotated[int, Meta(ge=0, le=100_000)]
Uses = Annotated[int, Meta(ge=0, le=10_000)]


class Weapon(Value):
    """One with no `modes` is for close combat, and adds half its wielder's Physical to `damage`."""

    damage: Annotated[int, Meta(ge=0, le=50)]
    kind: DamageKind = "physical"
    ap: Annotated[int, Meta(ge=-10, le=20)] = 0
    """How much armour it ignores."""
    modes: Annotated[tuple[FireMode, ...], Meta(max_length=4)] = ()
    skill: Slug | None = None
    """Firearms or close combat, unless it says otherwise."""
    ranges_m: Annotated[tuple[Metres, ...], Meta(max_length=4)] = ()
    """Where short, medium, long and extreme range end."""
    one_hand_physical: Rating = 0
    least_physical: Rating = 0


WeaponModel = Literal[
    "knife", "sword", "hold_out", "light_pistol", "heavy_pistol", "smg", "assault_rifle", "shotgun", "sniper_rifle"
]
_AUTOMATIC: tuple[FireMode, ...] = ("semi_auto", "burst", "full_auto")
UNARMED = Weapon(0, "stun")
WEAPONS: dict[WeaponModel, Weapon] = {
    "knife": Weapon(1),
    "sword": Weapon(3),
    "hold_out": Weapon(4, modes=("single_shot",), ranges_m=(5, 15, 30, 50)),
    "light_pistol": Weapon(4, modes=("semi_auto",), ranges_m=(5, 15, 30, 50)),
    "heavy_pistol": Weapon(9, ap=1, modes=("single_shot",), ranges_m=(5, 20, 40, 60), one_hand_physical=4),
    "smg": Weapon(5, modes=_AUTOMATIC, ranges_m=(10, 40, 80, 150)),
    "assault_rifle": Weapon(6, ap=1, modes=_AUTOMATIC, ranges_m=(50, 150, 350, 550)),
    "shotgun": Weapon(7, ap=1, modes=("semi_auto",), ranges_m=(10, 40, 80, 150)),
    "sniper_rifle": Weapon(8, ap=3, modes=("semi_auto",), ranges_m=(150, 350, 800, 1500)),
}

HEAVY_DAMAGE = 4
HEAVY_PHYSICAL = 6
HEAVY_ENCUMBRANCE = 2


class Vehicle(Value):
    top_speed: Speed
    """In km/h."""
    boxes: Annotated[int, Meta(ge=1, le=1000)] = 12
    damage: Boxes = 0


class DroneModel(Value):
    pilot: Annotated[int, Meta(ge=1, le=8)]
    physical: Attribute = 3
    armor: Armor = 0
    weapon: WeaponModel | Weapon | None = None


class Kit(Value):
    rating: Literal[1, 2, 3]


class Gear(Value):
    """One piece of gear. It is a weapon, a kit, a vehicle or a drone by having that field."""

    name: Name
    price: Nuyen = 0
    encumbrance: Annotated[int, Meta(ge=0, le=100)] = 0
    armor: Armor = 0
    adjectives: Adjectives = {}
    bonuses: Bonuses = {}
    """By skill."""
    weapon: WeaponModel | Weapon | None = None
    heavy: bool = False
    """The heavy version of a gun that has none of its own."""
    kit: Kit | None = None
    vehicle: Vehicle | None = None
    drone: DroneModel | None = None
    uses: Uses = 0
    """How many uses a consumable has when it is full."""
    used: Uses = 0
    stowed: bool = False
    invested: bool = False
    broken: bool = False

    @property
    def at_hand(self) -> bool:
        return not (self.stowed or self.broken)

    @property
    def bulk(self) -> int:
        return self.encumbrance + HEAVY_ENCUMBRANCE * self.heavy if self.at_hand else 0

    @property
    def arms(self) -> Weapon | None:
        weapon = WEAPONS[self.weapon] if isinstance(self.weapon, str) else self.weapon
        if weapon and weapon.modes and self.heavy:
            heavier = weapon.damage + HEAVY_DAMAGE
            return replace(weapon, damage=heavier, modes=("single_shot",), least_physical=HEAVY_PHYSICAL)
        return weapon


class Perk(Value):
    """What an option does.

    `cancels` penalties that its adjective counters; `hinders` actions against its bearer; `helps` a very
    specific action; or `narrative`, such as breathing under water. `skills` narrows it to those.
    """

    adjective: Slug
    effect: Literal["cancels", "hinders", "helps", "narrative"] = "cancels"
    skills: Slugs = ()

    def covers(self, skill: str) -> bool:
        return not self.skills or skill in self.skills


class Option(Value):
    rating: int
    perk: Perk | None
    undefined: bool
    """Bought undefined, so that its perk lasts for one mission."""
    active: bool
    single_use: bool = False
    gear: str | None = None
    """What it is fitted to. It then works only when that is used."""


class Shortcut(Value):
    pool: PoolName
    rating: int


class _Implant(Value, tag_field="kind", kw_only=True):
    id: Id
    name: Name


class SkillImplant(_Implant, tag="skill"):
    """A bonus to one skill, or to several under a `condition`."""

    skills: Annotated[tuple[Slug, ...], Meta(min_length=1, max_length=20)]
    rating: Literal[1, 2] = 1
    condition: Name | None = None


class PassImplant(_Implant, tag="passes"):
    """Extra initiative passes: one more target an action for each."""

    rating: Literal[1, 2, 3] = 1


class PoolImplant(_Implant, tag="pool"):
    """One more token at every refresh."""

    pool: PoolName


class AttributeImplant(_Implant, tag="attribute"):
    """One more point of an attribute."""

    attribute: MundaneAttribute


class OptionImplant(_Implant, tag="option"):
    """An option of rating 1. With no `perk` it is undefined."""

    perk: Perk | None = None


Implant = SkillImplant | PassImplant | PoolImplant | AttributeImplant | OptionImplant


class Fitting(Value):
    """An implant in a body, and what it took."""

    implant: Implant
    quarters: int
    on_implant_points: bool
    """Whether Implant points carry it, in place of lost Edge."""
