"""Damage that the GM deals outright."""

from typing import Annotated

from msgspec import Meta

from shadowlog_domain.cp2020.harm.blasts import blast
from shadowlog_domain.cp2020.harm.hits import Kind, land, locate, roll_damage
from shadowlog_domain.cp2020.harm.wounds import suffer
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.anatomy import Aim
from shadowlog_domain.cp2020.sheet.punk import LuckPlan
from shadowlog_domain.kit import CharacterId, Command, Notation, Table, parse


class Damage(Command[Scene], tag="cp2020.damage"):
    """Deal one hit, and settle it at once: armour, multipliers, BTM, the cap, area wounds and saves.

    `amount` is the damage before armour, as a number or dice. With no `location`, 3d6 picks one; `explosive` damage
    has none. `luck` takes the place of the victim's own plan for spending Luck.
    """

    character: CharacterId
    amount: Annotated[int, Meta(ge=0, le=10_000)] | Notation
    location: Aim | None = None
    kind: Kind = "bullet"
    luck: LuckPlan | None = None

    def play(self, table: Table[Scene]) -> None:
        victim = table.target(self.character)
        parse(str(self.amount), field="amount")
        location = None if self.kind == "explosive" else locate(table, victim, self.location)
        damage = roll_damage(table, victim, str(self.amount))
        blow = land(table, victim.id, location, damage, self.kind) if location else blast(table, victim.id, damage)
        suffer(table, victim.id, [blow], self.luck)
