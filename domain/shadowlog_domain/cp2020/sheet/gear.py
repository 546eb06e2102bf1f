"""What characters carry. No catalogue is shipped: the table enters each thing, and it goes by its name."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from shadowlog_domain.cp2020.sheet.anatomy import Limb, Zone
from shadowlog_domain.cp2020.sheet.folding import MAX_ROUNDS_R1
from shadowlog_domain.cp2020.sheet.stats import Modifier, Skill, Stat
from shadowlog_domain.kit import Name, Notation, Value, about, parse

MAX_THINGS = 100
MAX_ROUNDS = 100_000
MAX_RECOIL = 1000

Livre = Annotated[int, Meta(ge=0, le=10**9)]
Rounds = Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]
StoppingPower = Annotated[int, Meta(ge=0, le=1000)]

Availability = Literal["everyday", "common", "uncommon", "poor", "rare"]
Quality = Literal["sub_average", "average", "good", "very_good", "designer", "superchic"]
Reliability = Literal["very_reliable", "standard", "unreliable"]


class Thing(Value, kw_only=True):
    name: Annotated[Name, about("What it is called.")]
    price: Annotated[Livre, about("The list price, before any multiplier.", unit="Lv")] = 0
    availability: Annotated[Availability, about("How hard it is to find.")] = "everyday"

    def cost(self) -> int:
        return self.price

    def rarity(self) -> Availability:
        return self.availability


Build = Literal["purpose_made", "clothing", "body_plating", "subdermal", "skinweave"]
Cover = Literal[Zone, "skull", "face", "neck"]


class Armor(Thing, kw_only=True):
    """One layer of armour. `head` covers the skull and the face; the neck must be named."""

    sp: Annotated[StoppingPower, about("Its stopping power when new.", label="SP")]
    covers: Annotated[tuple[Cover, ...], Meta(min_length=1, max_length=9), about("The parts that it protects.")]
    hard: Annotated[bool, about("Whether it is hard armour.")] = False
    ev: Annotated[int, Meta(ge=0, le=20), about("What it takes off REF.", label="EV")] = 0
    build: Annotated[Build, about("What kind it is. Clothing has half its SP.")] = "purpose_made"
    halved_by_blades: Annotated[bool, about("Whether blades meet only half its SP.")] = False
    quality: Annotated[Quality | None, about("How fine it looks.")] = None
    when_gravity_fails: Annotated[bool, about("Whether it is from When Gravity Fails, which makes it dearer.")] = False
    worn: Annotated[bool, about("Whether it is on.")] = True
    lost: Annotated[
        dict[Zone, StoppingPower],
        Meta(max_length=6),
        about("The SP that has been shot or burnt away.", label="SP lost"),
    ] = {}

    def cost(self) -> int:
        return self.price * (2 if self.when_gravity_fails else 1)

    @property
    def implanted(self) -> bool:
        return self.build in ("body_plating", "subdermal", "skinweave")


class Weapon(Thing, kw_only=True):
    damage: Annotated[Notation, about("Its damage dice. AP after them makes it armour-piercing.")]
    accuracy: Annotated[Modifier, about("What it adds to hit.")] = 0
    reliability: Annotated[Reliability, about("How well it stands a fumble.")] = "standard"
    skill: Annotated[Skill | None, about("Its skill, if not the usual one for its kind.")] = None
    when_gravity_fails: Annotated[bool, about("Whether it is from When Gravity Fails, which makes it dearer.")] = False
    held: Annotated[bool, about("Whether it is in hand.", label="In hand")] = False
    broken: Annotated[bool, about("Whether it is broken.")] = False

    def cost(self) -> int:
        return self.price * (5 if self.when_gravity_fails else 1)

    def rarity(self) -> Availability:
        return "rare" if self.when_gravity_fails else self.availability

    @property
    def hands(self) -> int:
        return 1


GunKind = Literal["pistol", "smg", "shotgun", "rifle", "heavy"]
Load = Literal["bullet", "armor_piercing", "buckshot", "laser", "beam_laser", "microwave"]
Conceal = Literal["pocket", "jacket", "long_coat", "none"]


class _Usual(NamedTuple):
    skill: str
    range_m: int
    conceal: Conceal
    hands: int


_USUAL: dict[GunKind, _Usual] = {
    "pistol": _Usual("handgun", 50, "jacket", 1),
    "smg": _Usual("submachinegun", 150, "long_coat", 1),
    "shotgun": _Usual("rifle", 50, "none", 2),
    "rifle": _Usual("rifle", 400, "none", 2),
    "heavy": _Usual("heavy_weapons", 400, "none", 2),
}


class Gun(Weapon, kw_only=True):
    """A firearm or an energy weapon. What is left out is the usual for its kind, and it comes fully loaded."""

    kind: Annotated[GunKind, about("What sort of gun it is.")]
    fires: Annotated[Load, about("What it is loaded with.")] = "bullet"
    magazine: Annotated[int, Meta(ge=1, le=10_000), about("How many rounds or charges it holds.")] = 10
    rate_of_fire: Annotated[int, Meta(ge=1, le=200), about("The most rounds in one action.")] = 2
    automatic: Annotated[bool, about("Whether it fires bursts and on full auto.")] = False
    range_m: Annotated[
        Annotated[int, Meta(ge=1, le=100_000)] | None, about("Its long range.", label="Range", unit="m")
    ] = None
    conceal: Annotated[Conceal | None, about("Where it can be hidden.")] = None
    recoil: Annotated[
        Annotated[int, Meta(ge=0, le=MAX_RECOIL)] | None,
        about("Its recoil, if not the one that follows from its damage."),
    ] = None
    smart: Annotated[bool, about("Whether it is a smartgun.")] = False
    laser_sight: Annotated[bool, about("Whether it has a laser sight, for +1.")] = False
    scope: Annotated[bool, about("Whether it has a scope, for +1.")] = False
    loaded: Annotated[Rounds | None, about("The rounds in it now.", label="Rounds loaded")] = None
    spare: Annotated[dict[Load, Rounds], Meta(max_length=6), about("Spare rounds, by load.", label="Spare rounds")] = {}
    jammed: Annotated[bool, about("Whether it has misfed.")] = False
    jury_rigged: Annotated[bool, about("Whether it is rigged for quadruple power.")] = False

    @property
    def hands(self) -> int:
        return _USUAL[self.kind].hands

    @property
    def fired_with(self) -> str:
        return self.skill or _USUAL[self.kind].skill

    @property
    def long_range_m(self) -> int:
        return self.range_m or _USUAL[self.kind].range_m

    @property
    def concealed_in(self) -> Conceal:
        return self.conceal or _USUAL[self.kind].conceal

    @property
    def rounds_left(self) -> int:
        return self.magazine if self.loaded is None else self.loaded

    @property
    def energy(self) -> bool:
        return self.fires in ("laser", "beam_laser", "microwave")

    @property
    def rolls_d10s(self) -> bool:
        return any(dice.sides == 10 for dice in parse(self.damage).dice)

    @property
    def base_recoil(self) -> int:
        """The most damage over 6, or over 5 on d10s, doubled for pistols and shotguns. It is rounded once, last."""
        if self.recoil is not None:
            return self.recoil
        kick = max(0, parse(self.damage).maximum) * (2 if self.kind in ("pistol", "shotgun") else 1)
        over = 5 if self.rolls_d10s else 6
        return min((2 * kick + over) // (2 * over), MAX_RECOIL)

    def issued(self) -> "Gun":
        """As it goes on a sheet, with nothing left to its defaults."""
        return replace(
            self,
            skill=self.fired_with,
            range_m=self.long_range_m,
            conceal=self.concealed_in,
            recoil=self.base_recoil,
            loaded=min(self.rounds_left, self.magazine),
        )

    def restocked(self, load: Load, rounds: int) -> "Gun":
        left = min(max(0, self.spare.get(load, 0) + rounds), MAX_ROUNDS_R1)
        return replace(self, spare={**self.spare, load: left})


Make = Literal["wood", "metal", "mono", "powersword"]


class MeleeWeapon(Weapon, kw_only=True):
    """A `piercing` edge is one with AP abilities, which mono weapons and the powersword have anyway."""

    edge: Annotated[Literal["blunt", "blade", "piercing"], about("How it wounds.")] = "blade"
    make: Annotated[Make, about("What it is made of, which matters in a parry.")] = "metal"
    sp: Annotated[StoppingPower, about("What a wooden weapon stops when it parries.", label="SP")] = 5


class Ammo(Thing, kw_only=True):
    """Spare rounds or charges for the gun called `name`."""

    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS), about("How many.")]
    load: Annotated[Load | None, about("What kind, if not what the gun has in it.")] = None


Effect = Literal[
    "kaze", "chasseur", "firewire", "reflex_booster", "adrenal_booster", "pain_editor", "interface_plugs",
    "smartgun_link", "smartgoggles", "targeting_scope", "lowlite", "infrared", "linear_frame", "acpa",
]  # fmt: skip
ONLY_IMPLANTED: tuple[Effect, ...] = (
    "reflex_booster", "adrenal_booster", "pain_editor", "interface_plugs", "smartgun_link",
)  # fmt: skip
Category = Literal[
    "other", "deck", "program", "chip", "moddie", "slink", "active_skip", "reactive_skip", "moddie_accessory"
]
_DOUBLED: tuple[Category, ...] = ("moddie", "slink", "active_skip", "reactive_skip", "moddie_accessory")


class Device(Thing, kw_only=True):
    category: Annotated[Category, about("What sort of thing it is.")] = "other"
    effects: Annotated[tuple[Effect, ...], Meta(max_length=8), about("What it does in the rules.")] = ()
    level: Annotated[
        int, Meta(ge=1, le=30), about("Its level, a linear frame's strength, or an ACPA suit's initiative bonus.")
    ] = 1
    active: Annotated[bool, about("Whether it is worn, or switched on.")] = True

    def cost(self) -> int:
        return self.price * (2 if self.category in _DOUBLED else 1)


class Blast(Value):
    """What a grenade does."""

    damage: Annotated[Notation, about("Its damage dice.")]
    radius_m: Annotated[int, Meta(ge=1, le=100), about("How far the blast reaches.", label="Radius", unit="m")] = 5


class Item(Device, kw_only=True):
    """Anything else. Clothes have a `quality`; a chip has the `skill` that it gives at its `level`."""

    quality: Annotated[Quality | None, about("How fine it looks, for clothes.")] = None
    skill: Annotated[Skill | None, about("The skill that a chip gives.")] = None
    stat: Annotated[Stat | None, about("The stat of a chip's skill, if the game does not know it.")] = None
    chipped_in: Annotated[bool, about("Whether a chip is in use already.")] = False
    blast: Annotated[Blast | UnsetType, about("What it does when thrown, if it is a grenade.")] = UNSET


Tier = Literal["N", "M", "MA", "CR"]

LIMB_USELESS = 20
LIMB_DESTROYED = 30
LimbState = Literal["working", "useless", "destroyed"]


def limb_state(damage: int) -> LimbState:
    return "destroyed" if damage >= LIMB_DESTROYED else "useless" if damage >= LIMB_USELESS else "working"


class Ware(Device, kw_only=True):
    """An implant, with the surgery code that its book prints. Hardwiring brings its own price, loss and code."""

    humanity_loss: Annotated[Notation, about("Its Humanity cost: dice, or a number such as 2 or 0.5.")] = "0"
    surgery: Annotated[Tier, about("Its surgery code, as printed.")] = "N"
    neural: Annotated[bool, about("Whether it is neuralware, which is one code worse to fit.")] = False
    limb: Annotated[Limb | None, about("The part that it replaces, if it is a cyberlimb.")] = None
    damage: Annotated[int, Meta(ge=0, le=1000), about("The damage that a cyberlimb has taken.")] = 0

    @property
    def works(self) -> bool:
        return self.active and self.damage < LIMB_USELESS

    @property
    def limb_state(self) -> LimbState:
        return limb_state(self.damage)


class Gear(Value, kw_only=True):
    """Things that are bought or given together."""

    armor: Annotated[tuple[Armor, ...], Meta(max_length=20), about("Armour, from the inside out.", label="Armour")] = ()
    guns: Annotated[tuple[Gun, ...], Meta(max_length=20), about("Firearms and energy weapons.")] = ()
    melee_weapons: Annotated[tuple[MeleeWeapon, ...], Meta(max_length=20), about("Blades and clubs.")] = ()
    ammo: Annotated[tuple[Ammo, ...], Meta(max_length=20), about("Spare rounds, under the name of their gun.")] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=50), about("Clothes, chips and anything else.")] = ()

    def things(self) -> tuple[Thing, ...]:
        return (*self.armor, *self.guns, *self.melee_weapons, *self.ammo, *self.items)

    def cost(self) -> int:
        return sum(thing.cost() for thing in self.things())


ThingT = TypeVar("ThingT", bound=Thing)


def named(things: Iterable[ThingT], name: str) -> ThingT | None:
    return next((thing for thing in things if thing.name.casefold() == name.casefold()), None)


def changing(things: tuple[ThingT, ...], name: str, change: Callable[[ThingT], ThingT]) -> tuple[ThingT, ...]:
    return tuple(change(thing) if thing.name == name else thing for thing in things)


def without(things: tuple[ThingT, ...], name: str) -> tuple[ThingT, ...]:
    return tuple(thing for thing in things if thing.name != name)
