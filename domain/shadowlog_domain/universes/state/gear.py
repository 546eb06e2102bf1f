"""Things that a character owns: gear, options, shortcuts and implants."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import Id, Name, Value, about, spaced
from shadowlog_domain.universes.state.basics import (
    Adjective,
    Adjectives,
    AnySkill,
    Armor,
    Attribute,
    Bonuses,
    Boxes,
    DamageKind,
    MundaneAttribute,
    Nuyen,
    PoolName,
    Rating,
    Speed,
    half_up,
)

FireMode = Literal["single_shot", "semi_auto", "burst", "full_auto"]
Metres = Annotated[int, Meta(ge=0, le=100_000), about(unit="m")]
ArmorPiercing = Annotated[int, Meta(ge=-10, le=20), about("How much armour it ignores.", label="AP")]
SIGNED_AP = dict.fromkeys(("ap <+ap>", "<+ap> ap"), "AP is the armour that is ignored, with no sign: SR4's -2 is 2.")
Uses = Annotated[int, Meta(ge=0, le=10_000)]


class Weapon(Value):
    """One with no `modes` is for close combat. It adds half its wielder's Physical to `damage` unless it is `flat`."""

    damage: Annotated[int, Meta(ge=0, le=50), about("Its base damage.", label="DV")]
    kind: Annotated[DamageKind, about("The kind of damage.")] = "physical"
    ap: ArmorPiercing = 0
    """How much armour it ignores."""
    modes: Annotated[
        tuple[FireMode, ...], Meta(max_length=4), about("How it fires. With none, it is for close combat.")
    ] = ()
    skill: Annotated[AnySkill | None, about("Firearms or close combat, unless it says otherwise.")] = None
    ranges_m: Annotated[
        tuple[Metres, ...],
        Meta(max_length=4),
        about("Where short, medium, long and extreme range end.", label="Ranges"),
    ] = ()
    one_hand_physical: Annotated[
        Rating, about("The Physical that it takes to fire in one hand.", label="Physical for one hand")
    ] = 0
    least_physical: Annotated[Rating, about("The Physical that it takes to fire at all.")] = 0
    flat: Annotated[
        bool, about("Whether a close-combat weapon's DV owes nothing to Physical, like a shock baton's.")
    ] = False

    def strength(self, physical: int) -> int:
        return 0 if self.modes or self.flat else half_up(physical)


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
    top_speed: Annotated[Speed, about("The fastest that it goes.")]
    boxes: Annotated[int, Meta(ge=1, le=1000), about("How much damage puts it out of use.")] = 12
    damage: Annotated[Boxes, about("How many boxes are marked.")] = 0


class DroneModel(Value):
    pilot: Annotated[int, Meta(ge=1, le=8), about("Its rating in every skill.")]
    physical: Annotated[Attribute, about("How sturdy it is.")] = 3
    armor: Annotated[Armor, about("Its armour.", label="Armour")] = 0
    weapon: Annotated[WeaponModel | Weapon | None, about("What is mounted on it.")] = None


class Kit(Value):
    rating: Annotated[Literal[1, 2, 3], about("1 fits a belt, 2 a bag and 3 a backpack.")]


class Gear(Value):
    """One piece of gear. It is a weapon, a kit, a vehicle or a drone by having that field."""

    name: Annotated[Name, about("What it is called.")]
    price: Annotated[Nuyen, about("What it costs.", unit="nuyen")] = 0
    encumbrance: Annotated[int, Meta(ge=0, le=100), about("How much it weighs its bearer down.")] = 0
    armor: Annotated[Armor, about("The armour that it gives.", label="Armour")] = 0
    adjectives: Annotated[Adjectives, about("Its adjectives, each with its rating.")] = {}
    bonuses: Annotated[Bonuses, about("What it adds to each skill.")] = {}
    weapon: Annotated[WeaponModel | Weapon | None, about("A standard weapon, or its own figures.")] = None
    heavy: Annotated[bool, about("The heavy version of a gun that has none of its own.")] = False
    kit: Annotated[Kit | None, about("Makes it a kit of tools.")] = None
    vehicle: Annotated[Vehicle | None, about("Makes it a vehicle.")] = None
    drone: Annotated[DroneModel | None, about("Makes it a drone.")] = None
    uses: Annotated[Uses, about("How many uses a consumable has when it is full.")] = 0
    used: Annotated[Uses, about("How many uses are gone.")] = 0
    stowed: Annotated[bool, about("Whether it is left behind.")] = False
    invested: Annotated[bool, about("Whether it is replaced for a fifth of its price.")] = False
    broken: Annotated[bool, about("Whether it is lost or out of use.")] = False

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

    adjective: Annotated[Adjective, about("The word for what it does.")]
    effect: Annotated[
        Literal["cancels", "hinders", "helps", "narrative"],
        about("Whether it cancels penalties, hinders others, helps one action or is left to the story."),
    ] = "cancels"
    skills: Annotated[
        tuple[AnySkill, ...], Meta(max_length=20), about("The skills that it bears on. With none, it is all of them.")
    ] = ()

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

    @property
    def described(self) -> str:
        return f"{spaced(self.perk.adjective) if self.perk else 'undefined'} {self.rating}"


class MissingTool(Value):
    """What a kit has been searched for in vain, during this mission."""

    kit: str
    name: str


class Shortcut(Value):
    pool: PoolName
    rating: int


class _Implant(Value, tag_field="kind", kw_only=True):
    id: Annotated[Id, about("A short id for it.")]
    name: Annotated[Name, about("What it is called.")]


class SkillImplant(_Implant, tag="skill"):
    """A bonus to one skill, or to several under a `condition`."""

    skills: Annotated[tuple[AnySkill, ...], Meta(min_length=1, max_length=20), about("The skills that it helps.")]
    rating: Annotated[Literal[1, 2], about("What it adds.")] = 1
    condition: Annotated[Name | None, about("When it applies, if not always.")] = None


class PassImplant(_Implant, tag="passes"):
    """Extra initiative passes: one more target an action for each."""

    rating: Annotated[Literal[1, 2, 3], about("How many extra passes it gives.")] = 1


class PoolImplant(_Implant, tag="pool"):
    """One more token at every refresh."""

    pool: Annotated[PoolName, about("The pool that it feeds.")]


class AttributeImplant(_Implant, tag="attribute"):
    """One more point of an attribute."""

    attribute: Annotated[MundaneAttribute, about("The attribute that it raises.")]


class OptionImplant(_Implant, tag="option"):
    """An option of rating 1. With no `perk` it is undefined."""

    perk: Annotated[Perk | None, about("What it does. Left out, it is undefined.")] = None


Implant = SkillImplant | PassImplant | PoolImplant | AttributeImplant | OptionImplant


class Fitting(Value):
    """An implant in a body, and what it took."""

    implant: Implant
    quarters: int
    on_implant_points: bool
    """Whether Implant points carry it, in place of lost Edge."""
