"""Gaining, wearing and losing gear."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import owned
from shadowlog_domain.cp2020.combat.actions import take_action
from shadowlog_domain.cp2020.combat.holding import lose_grip, with_gun
from shadowlog_domain.cp2020.harm.conditions import able_or_helped
from shadowlog_domain.cp2020.harm.injuries import Injured
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.gear import (
    MAX_THINGS,
    ONLY_IMPLANTED,
    Ammo,
    Armor,
    Gear,
    Gun,
    Load,
    ThingT,
    Ware,
    without,
)
from shadowlog_domain.cp2020.sheet.hardwiring import HARDWIRING
from shadowlog_domain.cp2020.sheet.layers import overdressed
from shadowlog_domain.cp2020.sheet.printed import blade_as_printed, gun_as_printed
from shadowlog_domain.cp2020.sheet.punk import Punk, possession
from shadowlog_domain.cp2020.sheet.stats import stat_for
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Name,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    count_of,
    listing,
    one_of,
    parse,
    require_capacity,
    spaced,
)

NO_PLAIN_ITEM = (
    "(gun|handgun|pistol|revolver|rifle|shotgun|smg|uzi|colt|beretta|ruger|glock|knife|sword|katana|machete"
    "|armour|kevlar|flak|vest|helmet|ammo|ammunition|bullet|round)s?"
)
"""Typed as an item's name, these would lose the damage, SP or rounds that were meant."""


def fitted(punk: Punk, gear: Gear) -> Gear:
    """The gear as it goes on this sheet: checked, loaded, and numbered where a name is taken.

    Armour that there is no room to wear is carried.
    """
    taken = {thing.name.casefold() for thing in punk.belongings()}
    require_capacity(len(taken), MAX_THINGS, "things", on=punk, adding=len(gear.things()) - len(gear.ammo))
    guns, blades = tuple(map(gun_as_printed, gear.guns)), tuple(map(blade_as_printed, gear.melee_weapons))
    for weapon in (*guns, *blades):
        parse(weapon.damage)
    for item in gear.items:
        if item.blast:
            parse(item.blast.damage)
        if item.skill:
            stat_for(item.skill, item.stat)
            if item.level > 10:
                raise Refusal("invalid", f"{item.name} gives a skill, and skills go up to 10.")
        if any(effect in HARDWIRING for effect in item.effects):
            raise Refusal("against_the_rules", f"{item.name} is hardwiring, which must be implanted.")
    armor: list[Armor] = []
    for piece in gear.armor:
        room = not overdressed((*punk.armor, *armor, piece))
        armor.append(named_apart(replace(piece, worn=piece.worn and room), taken))
    guns = tuple(named_apart(gun.issued(), taken) for gun in guns)
    return Gear(
        armor=tuple(armor),
        guns=guns,
        melee_weapons=tuple(named_apart(weapon, taken) for weapon in blades),
        ammo=tuple(_matched(punk, (*guns, *punk.guns), ammo) for ammo in gear.ammo),
        items=tuple(named_apart(item, taken) for item in gear.items),
    )


def named_apart(thing: ThingT, taken: set[str]) -> ThingT:
    """A second knife becomes "knife 2". The name is added to those taken."""
    name, number = thing.name, 1
    while name.casefold() in taken:
        number += 1
        name = f"{thing.name[:190]} {number}"
    taken.add(name.casefold())
    return replace(thing, name=name)


def _matched(punk: Punk, guns: Iterable[Gun], ammo: Ammo) -> Ammo:
    gun = possession(punk, guns, ammo.name, "gun", "gear")
    require_fit(gun, ammo.load or gun.fires, "gear")
    return replace(ammo, name=gun.name, load=ammo.load or gun.fires)


def require_fit(gun: Gun, load: Load, field: str) -> None:
    solid = ("bullet", "armor_piercing", "buckshot") if gun.kind == "shotgun" else ("bullet", "armor_piercing")
    if load != gun.fires and (gun.energy or load not in solid):
        raise Refusal("against_the_rules", f"The {gun.name} cannot fire {spaced(load)} loads.", field=field)


def require_as_sold(gear: Gear) -> None:
    """Paying for a thing is no way round the techie, the hours of chipping in or the surgeon."""
    for i, gun in enumerate(gear.guns):
        if gun.jury_rigged:
            detail = f"The {gun.name} is not sold rigged. That takes a techie."
            raise Refusal("against_the_rules", detail, field=f"gear/guns/{i}/jury_rigged")
    for i, item in enumerate(gear.items):
        if item.chipped_in:
            detail = f"The {item.name} is not sold chipped in. Chip it in afterwards."
            raise Refusal("against_the_rules", detail, field=f"gear/items/{i}/chipped_in")
        if any(effect in ONLY_IMPLANTED for effect in item.effects):
            detail = f"{item.name} is cyberware, which must be implanted."
            raise Refusal("against_the_rules", detail, field=f"gear/items/{i}/effects")


def require_wearable(armor: Sequence[Armor], field: str) -> None:
    if why := overdressed(armor):
        raise Refusal("against_the_rules", why, field=field)


def carrying(punk: Punk, gear: Gear) -> Punk:
    punk = replace(
        punk,
        armor=punk.armor + gear.armor,
        guns=punk.guns + gear.guns,
        melee_weapons=punk.melee_weapons + gear.melee_weapons,
        items=punk.items + gear.items,
    )
    for ammo in gear.ammo:
        punk = with_gun(punk, ammo.name, partial(Gun.restocked, load=ammo.load or "bullet", rounds=ammo.rounds))
    return punk


class GiveGear(Command[Scene], tag="cp2020.give_gear"):
    """Give a character armour, weapons, ammunition or items, free of charge."""

    doubts_in = {
        "gear.items.name": {
            NO_PLAIN_ITEM: "It would be a plain item, with no damage or SP. Use the Give gear form, or quotes.",
            "wound|money|cash|reroll|bonus|penalty|turn|action|chance|break|second|minute|hand|advantage|hint"
            "|broken|concussion|limp|headache|injury|beating|scar": "If it is an item, put it in quotes.",
        }
    }
    also_called = (
        "give|hand <character> <gear.items.name>",
        "<character> find|get|receive a|an|the|some <gear.items.name>",
    )

    character: Annotated[CharacterId, about("Who gets it.")]
    gear: Annotated[Gear, about("What they get.")]

    def play(self, table: Table[Scene]) -> None:
        require_something(self.gear)
        table.emit(GearGained(self.character, fitted(table.target(self.character), self.gear)))


def require_something(gear: Gear) -> None:
    if not gear.things():
        raise Refusal("invalid", "List at least one thing.", field="gear")


class GearGained(SheetEvent, tag="cp2020.gear_gained"):
    seen_by = "owner"

    gear: Gear

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return carrying(punk, self.gear)

    def told(self, name: str) -> str:
        things = (
            f"{count_of(thing.rounds, 'round')} for the {thing.name}" if isinstance(thing, Ammo) else thing.name
            for thing in self.gear.things()
        )
        return f"{name} gets {listing(things)}."

    def outcomes(self) -> Iterable[Outcome]:
        return (Outcome("transfer", "", target=self.character, result=thing.name) for thing in self.gear.things())


class TakeGear(Command[Scene], tag="cp2020.take_gear"):
    """Take something off a sheet: gear that is lost, sold or used up, or an implant that is taken out."""

    also_called = (
        "take|remove|confiscate <name> [away] from <character>",
        "take|remove|confiscate [away] <character> <name>",
        "<character> lose <name>",
        "the <...> take|confiscate <character> <name>",
    )
    doubts = {
        "remove <character> [armour] helmet|jacket|vest|coat|armour": (
            "To lose it for good, say that they lose it. Otherwise they take it off."
        )
    }

    character: Annotated[CharacterId, about("Who loses it.")]
    name: Annotated[Name, one_of(owned(Punk.belongings)), about("Which thing.", label="Gear")]

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        thing = possession(punk, punk.belongings(), self.name, "gear", "name")
        table.emit(GearLost(punk.id, thing.name))
        if isinstance(thing, Ware) and thing.limb:
            table.emit(Injured(punk.id, "severed", thing.limb, None))
            lose_grip(table, punk)


class GearLost(SheetEvent, tag="cp2020.gear_lost"):
    seen_by = "owner"

    name: str

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(
            punk,
            armor=without(punk.armor, self.name),
            guns=without(punk.guns, self.name),
            melee_weapons=without(punk.melee_weapons, self.name),
            items=without(punk.items, self.name),
            cyberware=without(punk.cyberware, self.name),
            dropped=tuple(thing for thing in punk.dropped if thing.weapon != self.name),
            chipping=tuple(lesson for lesson in punk.chipping if lesson.chip != self.name),
        )

    def told(self, name: str) -> str:
        return f"{name} no longer has the {self.name}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("transfer", "", actor=self.character, result=self.name)


class Wear(Command[Scene], tag="cp2020.wear"):
    """Put on a piece of armour as the outer layer, or with `worn: false` take it off.

    No spot takes more than three layers, or more than one that is hard. In a fight it takes an action.
    """

    role = "player"
    also_called = (
        "put on",
        "don",
        "put <armor> on",
        "take_off|remove|doff <armor> {worn=false}",
        "take <armor> off {worn=false}",
        "unequip <armor> {worn=false}",
        "<armor> on",
        "<armor> off {worn=false}",
    )

    character: Annotated[CharacterId, about("Whose it is.")]
    armor: Annotated[
        Name,
        one_of(owned(lambda punk: sorted(punk.armor, key=lambda it: it.worn))),
        about("Which piece.", label="Armour"),
    ]
    worn: Annotated[bool, about("Whether it goes on or comes off.")] = True

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for piece in punk.armor if (punk := asking.actor()) else ():
            if not piece.implanted:
                label = f"{'Take off' if piece.worn else 'Put on'} the {piece.name}"
                yield Offer(label, {"armor": piece.name, "worn": not piece.worn})

    def play(self, table: Table[Scene]) -> None:
        punk = able_or_helped(table, self.character)
        piece = possession(punk, punk.armor, self.armor, "armor")
        if piece.implanted:
            raise Refusal("against_the_rules", f"The {piece.name} is implanted.", field="armor")
        event = ArmorWorn(punk.id, piece.name, self.worn)
        if self.worn:
            require_wearable(event.change(punk, table.scene).armor, "armor")
        if not punk.disabled():
            take_action(table, punk)
        table.emit(event)


class ArmorWorn(SheetEvent, tag="cp2020.armor_worn"):
    seen_by = "owner"

    armor: str
    worn: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        outer = (replace(piece, worn=self.worn) for piece in punk.armor if piece.name == self.armor)
        return replace(punk, armor=(*without(punk.armor, self.armor), *outer))

    def told(self, name: str) -> str:
        return f"{name} {'puts on' if self.worn else 'takes off'} the {self.armor}."
