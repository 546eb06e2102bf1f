"""What the shared `give` can hand over. The receiver's sheet is a secret, so nothing on it refuses a gift."""

from collections.abc import Collection, Iterable
from itertools import count

from msgspec.structs import replace

from shadowlog_domain.kit import Asking, Belongings, Choice, Cost, Names, Refusal, Table, require_funds
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import SheetEvent, held, require_able, richer
from shadowlog_domain.universes.gear.belongings import GearRemoved
from shadowlog_domain.universes.state.gear import Gear, Option
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene


class Possessions(Belongings[Scene]):
    currency = "nuyen"

    def gear(self, asking: Asking[Scene]) -> Iterable[Choice]:
        return choices.gear()(asking)

    def is_a_pack(self, asking: Asking[Scene], gear: str) -> bool:
        return any(it.value == gear for it in choices.gear(lambda it: it.uses - it.used > 1)(asking))

    def give_money(self, table: Table[Scene], giver: str, receiver: str, amount: int) -> None:
        runner = _giver(table, giver)
        require_funds(runner, runner.nuyen, amount, "nuyen")
        table.emit(NuyenMoved(giver, -amount))
        table.emit(NuyenMoved(receiver, amount))

    def give_gear(self, table: Table[Scene], giver: str, receiver: str, gear: str) -> None:
        runner = _giver(table, giver)
        item = held(runner, runner.gear, gear, "gear")
        if _is_in_play(table, runner, gear):
            raise Refusal("against_the_rules", f"{item.name} is in use, and cannot change hands.", field="gear")
        if runner.able:
            take_action(table, runner, "simple", "handling_gear")
        fitted = {id: option for id, option in runner.options.items() if option.gear == gear}
        table.emit(GearHandedOver(giver, gear, item.name))
        # An investment is its owner's own karma.
        table.emit(GearReceived(receiver, gear, replace(item, invested=False), fitted))


def _giver(table: Table[Scene], giver: str) -> Runner:
    """The GM may go through the pockets of someone who is down."""
    runner = table.scene.characters[giver]
    return runner if table.seat.is_gm else require_able(runner)


def _is_in_play(table: Table[Scene], owner: Runner, gear: str) -> bool:
    scene = table.scene
    racer = scene.chase.racers.get(owner.id) if scene.chase else None
    fleet = (it for it in scene.cast() if it.master == owner.id and scene.shows(it.id, table.seat))
    return bool(racer and racer.vehicle == gear) or any(it.drone and it.drone.gear == gear for it in fleet)


class NuyenMoved(SheetEvent, tag="universes.nuyen_moved"):
    rank = "detail"

    nuyen: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return richer(runner, self.nuyen, 0)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has {abs(self.nuyen):,} nuyen {'more' if self.nuyen > 0 else 'less'}."

    def spends(self) -> Iterable[Cost]:
        return [Cost(-self.nuyen, "nuyen", f"{-self.nuyen:,} nuyen")] * (self.nuyen < 0)


class GearHandedOver(GearRemoved, tag="universes.gear_handed_over"):
    rank = "detail"


class GearReceived(SheetEvent, tag="universes.gear_received"):
    rank = "detail"

    gear: str
    item: Gear
    options: dict[str, Option]

    def change(self, runner: Runner, scene: Scene) -> Runner:
        gear, options = _unused(self.gear, runner.gear), dict(runner.options)
        for id, option in sorted(self.options.items()):
            options[_unused(id, options)] = replace(option, gear=gear)
        return replace(runner.with_gear(gear, self.item), options=options)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} now has {self.item.name}."


def _unused(id: str, taken: Collection[str]) -> str:
    """Two things with one id stay two things."""
    return next(it for n in count(1) if (it := id if n == 1 else f"{id[:56]}-{n}") not in taken)
