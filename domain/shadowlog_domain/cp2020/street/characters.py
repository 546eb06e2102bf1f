"""Characters written down as they are, with no points to count."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.anatomy import Boxes, is_part_of
from shadowlog_domain.cp2020.sheet.currency import centimes_of
from shadowlog_domain.cp2020.sheet.gear import MAX_THINGS, Armor, Gear, Gun, Item, Livre, MeleeWeapon, Ware
from shadowlog_domain.cp2020.sheet.hardwiring import as_fitted
from shadowlog_domain.cp2020.sheet.punk import Punk, Tally
from shadowlog_domain.cp2020.sheet.stats import Role, Skills, Stats
from shadowlog_domain.cp2020.street.belongings import carrying, fitted, named_apart, require_wearable
from shadowlog_domain.kit import Asking, Name, NewCharacter, Refusal, Table, about, introduce, require_capacity

Wares = Annotated[tuple[Ware, ...], Meta(max_length=30)]


class AddCharacter(NewCharacter[Scene], tag="cp2020.add_character"):
    """Add a character with any figures at all: an NPC, or a sheet made elsewhere.

    `armor` is listed from the inside out and worn at once. `cash` is in Livre. Characters of one `side` are friends
    when a gun goes off by accident. Nothing is paid or rolled for `cyberware`: give `humanity_lost` instead.
    """

    also_called = ("new character",)
    phrases = ("with",)

    stats: Annotated[Stats, about("The nine stats.")]
    skills: Annotated[Skills, about("Skills and their levels.")] = {}
    career: Annotated[Role | None, about("Their role.")] = None
    side: Annotated[Name, about("Whose side they are on.")] = "others"
    cash: Annotated[Livre, about("The money that they have.", unit="Lv")] = 0
    armor: Annotated[tuple[Armor, ...], Meta(max_length=20), about("Armour, from the inside out.", label="Armour")] = ()
    guns: Annotated[tuple[Gun, ...], Meta(max_length=20), about("Firearms and energy weapons.")] = ()
    melee_weapons: Annotated[tuple[MeleeWeapon, ...], Meta(max_length=20), about("Blades and clubs.")] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=50), about("Clothes, chips and anything else.")] = ()
    cyberware: Annotated[Wares, about("Their implants.")] = ()
    humanity_lost: Annotated[Tally, about("The Humanity that those have cost.")] = 0
    half_point_lost: Annotated[bool, about("Whether they have cost half a point more.")] = False
    wounds: Annotated[Boxes, about("The boxes that are marked already.")] = 0

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """A stat line gives only what stands out."""
        return {f"stats.{stat}": 5 for stat in Stats.__struct_fields__}

    def play(self, table: Table[Scene]) -> None:
        punk = Punk(
            **self.identity(),
            stats=self.stats,
            skills=self.skills,
            career=self.career,
            side=self.side,
            cash_centimes=centimes_of(self.cash),
            humanity_lost=self.humanity_lost,
            half_point_lost=self.half_point_lost,
            wounds=self.wounds,
        )
        gear = Gear(armor=self.armor, guns=self.guns, melee_weapons=self.melee_weapons, items=self.items)
        require_wearable(gear.armor, "armor")
        introduce(table, outfitted(punk, gear, self.cyberware))


def outfitted(punk: Punk, gear: Gear, cyberware: Iterable[Ware]) -> Punk:
    """A new sheet with what it starts out with."""
    punk = carrying(punk, fitted(punk, gear))
    for ware in cyberware:
        punk = replace(punk, cyberware=(*punk.cyberware, implant_for(punk, ware, "cyberware")))
    return punk


def implant_for(punk: Punk, ware: Ware, field: str) -> Ware:
    taken = {thing.name.casefold() for thing in punk.belongings()}
    require_capacity(len(taken), MAX_THINGS, "things", on=punk, field=field)
    for old in punk.cyberware:
        if ware.limb and old.limb and (is_part_of(ware.limb, old.limb) or is_part_of(old.limb, ware.limb)):
            detail = f"{punk.name} has the {old.name} there already. Take it off the sheet first."
            raise Refusal("against_the_rules", detail, field=field)
    return named_apart(as_fitted(ware, punk.cyberware, field), taken)
