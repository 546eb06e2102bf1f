"""A cyberlimb has a track of its own. It does not bleed, and calls for no saves."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import owned
from shadowlog_domain.cp2020.combat.holding import lose_grip
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import Limb
from shadowlog_domain.cp2020.sheet.card import limb_gauge
from shadowlog_domain.cp2020.sheet.currency import centimes_of
from shadowlog_domain.cp2020.sheet.gear import LIMB_DESTROYED, LimbState, Livre, Ware, changing, limb_state
from shadowlog_domain.cp2020.sheet.punk import Punk, possession
from shadowlog_domain.cp2020.street.cash import charge
from shadowlog_domain.kit import CharacterId, Command, Name, Outcome, Refusal, Table, about, one_of, spaced


def damage_limb(table: Table[Scene], character: str, limb: Ware, points: int) -> None:
    """It is useless at 20 and destroyed at 30."""
    before = table.scene.punk(character)
    if points := min(points, max(0, LIMB_DESTROYED - limb.damage)):
        table.emit(CyberlimbDamaged(character, limb.name, points))
        if (state := limb_state(limb.damage + points)) != limb.limb_state and limb.limb:
            table.emit(CyberlimbFailed(character, limb.limb, state))
            lose_grip(table, before)


class CyberlimbDamaged(Aftermath, tag="cp2020.cyberlimb_damaged"):
    seen_by = "owner"

    name: str
    points: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        ware = changing(punk.cyberware, self.name, lambda limb: replace(limb, damage=limb.damage + self.points))
        return replace(punk, cyberware=ware)

    def told(self, name: str) -> str:
        return f"{name}'s {self.name} takes {self.points} damage."

    def consequences(self) -> Iterable[Consequence]:
        words = f"damage to the {self.name}"
        yield Consequence(words, words, self.points, words)

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("harm", "", target=self.character, amount=self.points, gauge=limb_gauge(self.name))


class CyberlimbFailed(Aftermath, tag="cp2020.cyberlimb_failed"):
    seen_by = "table"

    limb: Limb
    state: LimbState

    def told(self, name: str) -> str:
        return f"{name}'s {spaced(self.limb)} is {self.state}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence(self.limb, f"{spaced(self.limb)} {self.state}")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=f"{self.state}_{self.limb}")


def _damaged(punk: Punk) -> list[Ware]:
    return [ware for ware in punk.cyberware if ware.limb and ware.damage]


class FixCyberlimb(Command[Scene], tag="cp2020.fix_cyberlimb"):
    """Have a damaged cyberlimb made good, for a `price` in Livre. A destroyed one must be taken off and replaced."""

    titled = "Fix a cyberlimb"
    also_called = ("fix",)

    character: Annotated[CharacterId, about("Whose it is.")]
    name: Annotated[Name, one_of(owned(_damaged)), about("Which cyberlimb.", label="Cyberlimb")]
    price: Annotated[Livre, about("What they pay.", unit="Lv")] = 0

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        limb = possession(punk, _damaged(punk), self.name, "damaged cyberlimb", "name")
        if limb.limb_state == "destroyed":
            raise Refusal("against_the_rules", f"The {limb.name} is destroyed, and must be replaced.", field="name")
        charge(table, punk, centimes_of(self.price), "repairs", "price")
        table.emit(CyberlimbFixed(punk.id, limb.name))


class CyberlimbFixed(SheetEvent, tag="cp2020.cyberlimb_fixed"):
    seen_by = "owner"

    name: str

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, cyberware=changing(punk.cyberware, self.name, lambda limb: replace(limb, damage=0)))

    def told(self, name: str) -> str:
        return f"{name}'s {self.name} is as good as new."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("heal", "", target=self.character, result="fixed", gauge=limb_gauge(self.name))
