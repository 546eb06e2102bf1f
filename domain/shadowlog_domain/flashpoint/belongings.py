"""Handing nuyen and gear to another character."""

from itertools import count

from msgspec.structs import replace

from shadowlog_domain.flashpoint.revisions import NUYEN_LIMIT_1
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Gear, Runner
from shadowlog_domain.flashpoint.team import require_standing
from shadowlog_domain.kit import Asking, Belongings, Choice, Refusal, SheetEvent, Table, require_funds

_LONGEST_LABEL = 190
"""It leaves room in a name for a number."""


class Possessions(Belongings[Scene]):
    """Nothing here reads the receiver's sheet, so no refusal can tell what is on it."""

    currency = "nuyen"

    def gear(self, asking: Asking[Scene]) -> list[Choice]:
        runner = asking.actor()
        return [Choice(label, label) for label in _to_give(runner)] if runner else []

    def give_money(self, table: Table[Scene], giver: str, receiver: str, amount: int) -> None:
        runner = _giver(table, giver)
        require_funds(runner, runner.nuyen, amount, "nuyen", "money")
        table.emit(NuyenChanged(giver, -amount))
        table.emit(NuyenChanged(receiver, amount))

    def give_gear(self, table: Table[Scene], giver: str, receiver: str, gear: str) -> None:
        runner = _giver(table, giver)
        if not (given := _to_give(runner).get(gear)):
            raise Refusal("unknown_id", f"{runner.name} has no gear called {gear!r}.", field="gear")
        table.emit(GearGivenUp(giver, given))
        table.emit(GearReceived(receiver, given))


def _giver(table: Table[Scene], character: str) -> Runner:
    """What becomes of the things of the fallen is the staffer's to say."""
    runner = table.scene.characters[character]
    if not table.seat.is_gm:
        require_standing(runner, "character")
    return runner


def _to_give(runner: Runner) -> dict[str, Gear]:
    """One of each item, and each whole lot. Two different items with one name are numbered."""
    found: dict[str, Gear] = {}
    taken: set[str] = set()
    for gear in dict.fromkeys(it for lot in runner.gear for it in (replace(lot, quantity=1), lot)):
        name = str(gear)[:_LONGEST_LABEL]
        labels = (f"{name} {number}" if number > 1 else name for number in count(1))
        label = next(it for it in labels if it.casefold() not in taken)
        taken.add(label.casefold())
        found[label] = gear
    return found


class NuyenChanged(SheetEvent[Scene, Runner], tag="flashpoint.nuyen_changed"):
    rank = "detail"

    by: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, nuyen=max(0, min(runner.nuyen + self.by, NUYEN_LIMIT_1)))

    def told(self, name: str) -> str:
        return f"{name} {'gets' if self.by > 0 else 'parts with'} {abs(self.by):,} nuyen."


class GearGivenUp(SheetEvent[Scene, Runner], tag="flashpoint.gear_given_up"):
    rank = "detail"

    gear: Gear

    def change(self, runner: Runner, scene: Scene) -> Runner:
        """It comes out of the first lot that has enough of it."""
        wanted = self.gear.quantity
        for i, lot in enumerate(runner.gear):
            if lot.quantity >= wanted and replace(lot, quantity=wanted) == self.gear:
                rest = [replace(lot, quantity=lot.quantity - wanted)] if lot.quantity > wanted else []
                return replace(runner, gear=(*runner.gear[:i], *rest, *runner.gear[i + 1 :]))
        return runner

    def told(self, name: str) -> str:
        return f"{name} parts with {self.gear}."


class GearReceived(SheetEvent[Scene, Runner], tag="flashpoint.gear_received"):
    rank = "detail"

    gear: Gear

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, gear=(*runner.gear, self.gear))

    def told(self, name: str) -> str:
        return f"{name} gets {self.gear}."
