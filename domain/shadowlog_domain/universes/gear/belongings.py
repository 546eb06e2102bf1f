"""Getting gear, carrying it, losing it and replacing it."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Id,
    Names,
    NewId,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    dropping,
    one_of,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import OwnGear, SheetEvent, able_actor, held, pay, require_place
from shadowlog_domain.universes.gear.catalogue import as_sold, karma_for, replacement_cost
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import Free, Subject
from shadowlog_domain.universes.state.gear import Gear
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene


class GearCommand(Command[Scene], kw_only=True):
    character: Annotated[CharacterId, about("Whose gear it is.")]
    gear: OwnGear

    def listed(self, table: Table[Scene]) -> tuple[Runner, Gear]:
        runner = table.own(self.character)
        return runner, held(runner, runner.gear, self.gear, "gear")


class GearEvent(SheetEvent):
    gear: str
    name: str

    def changed(self, gear: Gear) -> Gear:
        raise NotImplementedError

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return runner.with_gear(self.gear, self.changed(runner.gear[self.gear]))


class BuyGear(Command[Scene], tag="universes.buy_gear"):
    """Give a character gear for its price, or for nothing if it is `free`.

    Unless it is stowed, its armour adds to what they wear, up to 6, and its encumbrance to their load. Each point
    of load above twice their Physical takes one off the physical and combat pools. A kit with no price costs 500,
    1,000 or 5,000 nuyen.
    """

    also_called = ("buy",)
    phrases = ("for|at <item.price>", "[as] <item.weapon>")

    character: Subject
    id: NewId
    item: Annotated[Gear, about("The gear and its figures.")]
    free: Free = False

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Nothing is taken to be free."""
        return {} if asking.given.get("free") else {"item.price": ...}

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        require_place(table, runner.gear, self.id, "gear")
        gear = replace(as_sold(self.item, table.scene.options), invested=False)
        pay(table, runner, gear.name, nuyen=0 if self.free else gear.price)
        table.emit(GearGained(runner.id, self.id, gear))


class GearGained(SheetEvent, tag="universes.gear_gained"):
    gear: str
    item: Gear

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return runner.with_gear(self.gear, self.item)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} now has {self.item.name}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("transfer", "", target=self.character, result=self.item.name)


class StowGear(GearCommand, tag="universes.stow_gear"):
    """Leave gear behind, so that it neither weighs nor helps, or pick it up again with `stowed: false`."""

    role = "player"
    also_called = ("stow", "put <gear> away", "put_away")

    gear: Annotated[Id, one_of(choices.to_handle), about("Which piece of gear.")]
    stowed: Annotated[bool, about("Whether it is left behind, or picked up again.")] = True

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if runner := asking.actor():
            yield Offer()
            if stowed := [gear for gear in runner.gear.values() if gear.stowed]:
                is_weapon = any(gear.weapon for gear in stowed)
                yield Offer(
                    "Draw" if is_weapon else "Pick up",
                    {"stowed": False},
                    now=is_weapon and bool(choices.fighter(asking)),
                )

    def play(self, table: Table[Scene]) -> None:
        runner, gear = self.listed(table)
        take_action(table, able_actor(table, runner.id), "simple", "handling_gear")
        table.emit(GearStowed(runner.id, self.gear, gear.name, self.stowed))


class GearStowed(GearEvent, tag="universes.gear_stowed"):
    stowed: bool

    def changed(self, gear: Gear) -> Gear:
        return replace(gear, stowed=self.stowed)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'stows' if self.stowed else 'takes up'} {self.name}."


class LoseGear(GearCommand, tag="universes.lose_gear"):
    """Mark gear as lost or broken until it is replaced, or strike it off the sheet `for_good`, with its options."""

    for_good: Annotated[bool, about("Whether it is struck off the sheet.")] = False

    def play(self, table: Table[Scene]) -> None:
        runner, gear = self.listed(table)
        table.emit((GearRemoved if self.for_good else GearBroken)(runner.id, self.gear, gear.name))


class GearBroken(GearEvent, tag="universes.gear_broken"):
    def changed(self, gear: Gear) -> Gear:
        return replace(gear, broken=True)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s {self.name} is out of use."


class GearRemoved(GearEvent, tag="universes.gear_removed"):
    def change(self, runner: Runner, scene: Scene) -> Runner:
        options = {id: option for id, option in runner.options.items() if option.gear != self.gear}
        return replace(runner, gear=dropping(runner.gear, self.gear), options=options)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} parts with {self.name}."


def renewed(gear: Gear) -> Gear:
    return replace(gear, broken=False, used=0, vehicle=gear.vehicle and replace(gear.vehicle, damage=0))


class ReplaceGear(GearCommand, tag="universes.replace_gear"):
    """Replace, repair or restock gear during downtime: for its price, or for a fifth of it if it is an investment."""

    def play(self, table: Table[Scene]) -> None:
        runner, gear = self.listed(table)
        if table.scene.fighter(runner.id) or (table.scene.chase and runner.id in table.scene.chase.racers):
            raise Refusal("against_the_rules", "Gear is replaced during downtime.")
        if renewed(gear) == gear:
            raise Refusal("against_the_rules", f"{gear.name} is as good as new.", field="gear")
        pay(table, runner, f"replacing {gear.name}", nuyen=replacement_cost(gear))
        table.emit(GearReplaced(runner.id, self.gear, gear.name))


class GearReplaced(GearEvent, tag="universes.gear_replaced"):
    def changed(self, gear: Gear) -> Gear:
        return renewed(gear)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s {self.name} is as good as new."


class Invest(GearCommand, tag="universes.invest"):
    """Make gear an investment, for a point of karma per 1,000 nuyen of its price, rounded up.

    Karma that was paid to keep money after a run counts first.
    """

    def play(self, table: Table[Scene]) -> None:
        runner, gear = self.listed(table)
        if gear.invested:
            raise Refusal("against_the_rules", f"{gear.name} is an investment already.", field="gear")
        invest(table, runner, gear.name, gear.price)
        table.emit(GearInvested(runner.id, self.gear, gear.name))


def invest(table: Table[Scene], runner: Runner, name: str, price: int) -> None:
    credit = min(runner.investment_credit, karma_for(price))
    pay(table, runner, f"investing in {name}", karma=karma_for(price) - credit)
    if credit:
        table.emit(CreditMoved(runner.id, -credit))


class GearInvested(GearEvent, tag="universes.gear_invested"):
    def changed(self, gear: Gear) -> Gear:
        return replace(gear, invested=True)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s {self.name} is now an investment."


class CreditMoved(SheetEvent, tag="universes.credit_moved"):
    rank = "detail"

    karma: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(
            runner, investment_credit=min(max(0, runner.investment_credit + self.karma), revision_1.MAX_KARMA)
        )

    def tell(self, names: Names) -> str:
        verb = "puts by" if self.karma > 0 else "draws on"
        return f"{names[self.character]} {verb} {abs(self.karma):,} karma for investments."
