"""Damage that the GM deals outright."""

from typing import Annotated

from msgspec import Meta

from shadowlog_domain.cp2020.choices import Place
from shadowlog_domain.cp2020.harm.blasts import blast
from shadowlog_domain.cp2020.harm.hits import BITES, Kind, land, locate, roll_damage
from shadowlog_domain.cp2020.harm.wounds import suffer
from shadowlog_domain.cp2020.revisions import refuse_idle
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.printed import without_ap
from shadowlog_domain.cp2020.sheet.punk import LuckPlan
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Notation,
    Refusal,
    Table,
    about,
    one_of,
    parse,
    spaced,
)

_PIERCING: dict[Kind, Kind] = {
    "bullet": "armor_piercing",
    "armor_piercing": "armor_piercing",
    "blade": "piercing",
    "piercing": "piercing",
}


def _kinds(asking: Asking[Scene]) -> list[Choice]:
    return [Choice(kind, "AP" if kind == "armor_piercing" else spaced(kind)) for kind in BITES]


class Damage(Command[Scene], tag="cp2020.damage"):
    """Deal one hit, and settle it at once: armour, multipliers, BTM, the cap, area wounds and saves.

    `amount` is the damage before armour, as a number or dice. With no `location`, 3d6 picks one; `explosive` damage
    has none. `luck` takes the place of the victim's own plan for spending Luck.
    """

    titled = "Deal damage"
    also_called = (
        "hurt",
        "wound",
        "<character> take|suffer <amount>",
        "<character> receive|get <amount> damage",
        "hit <character> for",
        "deal|do|inflict|apply|give|add|mark <amount> [point] [of] damage",
        "<amount> [point] [of] damage",
        "deal <amount>",
        "<character> is hit for",
    )
    doubts = {
        "<amount> bullets|shots|hits": "Give the damage of one hit.",
        "take one": "Give the damage as a figure.",
        "wounds|boxes": "Damage is before armour and BTM. To mark wounds outright, type: adjust Vee wounds +3.",
    }
    phrases = (
        "[for] <amount>",
        "[point] [of] damage",
        "[to|in|on] <location>",
        "chest|body {location=torso}",
        "ap {kind=armor_piercing}",
        "[in|to|on] <location> of <character>",
    )

    character: Annotated[CharacterId, about("Who is hit.")]
    amount: Annotated[
        Annotated[int, Meta(ge=0, le=10_000)] | Notation, about("The damage before armour: dice, or a plain number.")
    ]
    location: Annotated[Place | None, about("Where it lands, if that is not left to the dice.")] = None
    kind: Annotated[Kind, one_of(_kinds), about("What does it, which decides how armour counts.")] = "bullet"
    luck: Annotated[LuckPlan | None, about("Luck to spend, in place of the victim's own plan.")] = None

    def play(self, table: Table[Scene]) -> None:
        victim = table.target(self.character)
        dice, pierces = without_ap(str(self.amount))
        parse(dice, field="amount")
        if pierces and self.kind not in _PIERCING:
            raise Refusal("invalid", "Only bullets and blades can be AP.", field="kind")
        kind = _PIERCING[self.kind] if pierces else self.kind
        refuse_idle(table, "location", self.location and kind == "explosive", "A blast hits the whole body.")
        location = None if kind == "explosive" else locate(table, victim, self.location)
        damage = roll_damage(table, victim, dice)
        blow = land(table, victim.id, location, damage, kind) if location else blast(table, victim.id, damage)
        suffer(table, victim.id, [blow], self.luck)
