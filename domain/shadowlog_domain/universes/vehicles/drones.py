"""Drones. One that is launched is a character with no pools, which follows orders or its rigger's own hand."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Id,
    Name,
    Names,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    dismiss,
    one_of,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import (
    ClaimedDifficulty,
    OwnDrone,
    SheetEvent,
    able_actor,
    gear_at_hand,
    require_able,
)
from shadowlog_domain.universes.gear.belongings import GearBroken
from shadowlog_domain.universes.servants import all_at, conscious_master, enlist, new_servant_id, servant_of
from shadowlog_domain.universes.state.basics import NEURAL, Actor
from shadowlog_domain.universes.state.gear import Gear
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Control, Drone, Edge
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import Feat, resolve
from shadowlog_domain.universes.trials.simple import Gamble


def _drone_of(table: Table[Scene], rigger: Runner, id: str) -> tuple[Runner, Drone]:
    body = servant_of(table, rigger, id, "drone")
    if body.drone is None:
        raise Refusal("against_the_rules", f"{body.name} is not a drone.", field="drone")
    return body, body.drone


def _fleet(scene: Scene, rigger: Runner) -> dict[str, Drone]:
    return {body.id: body.drone for body in scene.cast() if body.drone and body.master == rigger.id}


class LaunchDrone(Command[Scene], tag="universes.launch_drone"):
    """Put a drone from a character's gear into play, as a character whose skills are its Pilot rating.

    Its weapon, if it has one, is its gear `weapon`. The GM may choose its `id`.
    """

    role = "player"
    also_called = ("launch",)

    character: Actor
    gear: Annotated[Id, one_of(choices.gear(lambda it: it.drone)), about("Which drone.")]
    id: Annotated[Id | None, about("The GM may choose its id.")] = None

    def play(self, table: Table[Scene]) -> None:
        rigger = able_actor(table, self.character)
        gear = gear_at_hand(rigger, self.gear)
        if (model := gear.drone) is None:
            raise Refusal("against_the_rules", f"{gear.name} is not a drone.", field="gear")
        if any(drone.gear == self.gear for drone in _fleet(table.scene, rigger).values()):
            raise Refusal("against_the_rules", f"{gear.name} is launched already.", field="gear")
        id = new_servant_id(table, self.id, "drone", rigger)
        take_action(table, rigger, "simple", "a_launch")
        body = Runner(
            id=id,
            name=gear.name,
            attributes=replace(all_at(model.pilot), physical=model.physical),
            adjectives=gear.adjectives,
            edge=Edge(quarters=0),
            armor=model.armor,
            gear={"weapon": Gear("mounted weapon", weapon=model.weapon)} if model.weapon else {},
            drone=Drone(rigger.id, self.gear, model.pilot),
        )
        enlist(table, body, rigger)


class Rigging(Command[Scene], kw_only=True):
    role = "player"
    known_beforehand = ("costs",)

    character: Actor
    drone: OwnDrone


class RecallDrone(Rigging, tag="universes.recall_drone"):
    """Take a drone out of play. One that was damaged needs repairs before it is launched again."""

    also_called = ("recall", "bring|call <drone> back [in]")

    def play(self, table: Table[Scene]) -> None:
        rigger = conscious_master(table, self.character)
        body, drone = _drone_of(table, rigger, self.drone)
        dismiss(table, body.id)
        if body.wounds and drone.gear in rigger.gear:
            table.emit(GearBroken(rigger.id, drone.gear, rigger.gear[drone.gear].name))


class OrderDrone(Rigging, tag="universes.order_drone"):
    """Give a drone orders, for a simple action. It then acts by itself, sent by the GM or by its rigger's player."""

    also_called = ("order|tell|command <drone> to <orders...>",)
    doubts = {"<drone> [to] [come] back|return": "To take it out of play, say: recall."}

    orders: Annotated[Name, about("What it is to do.")]

    def play(self, table: Table[Scene]) -> None:
        rigger = able_actor(table, self.character)
        body, drone = _drone_of(table, rigger, self.drone)
        require_able(body, "drone")
        take_action(table, rigger, "simple", "an_order")
        if drone.control != "orders":
            table.emit(DroneControlled(body.id, "orders"))
        table.emit(DroneOrdered(rigger.id, body.id, self.orders))


class DroneOrdered(Feat, Event[Scene], tag="universes.drone_ordered"):
    seen_by = "owner"

    character: CharacterId
    drone: CharacterId
    orders: str

    def apply(self, scene: Scene) -> Scene:
        body = scene.characters[self.drone]
        return scene.with_character(replace(body, drone=body.drone and replace(body.drone, orders=self.orders)))

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.drone]} has its orders: {self.orders}")


class ControlDrone(Rigging, tag="universes.control_drone"):
    """Take direct control of one drone, for a simple action. Any other goes back to its orders.

    Tests made `through` it use the rigger's skill and the rigging pool. Remote control is -1, or -2 without
    DNI. Jumping in takes DNI, and is +1 in hot sim.
    """

    also_called = ("jump in|into|in_to <drone> {control=jumped_in}", "remote_control <drone> {control=remote}")

    control: Annotated[Literal["remote", "jumped_in"], about("By remote control, or by jumping in.")]

    def play(self, table: Table[Scene]) -> None:
        rigger = able_actor(table, self.character)
        require_able(_drone_of(table, rigger, self.drone)[0], "drone")
        if self.control == "jumped_in" and rigger.interface not in NEURAL:
            raise Refusal("against_the_rules", "Jumping into a drone takes DNI.", field="control")
        take_action(table, rigger, "simple", "taking_control")
        for id, other in _fleet(table.scene, rigger).items():
            if id != self.drone and other.control != "orders":
                table.emit(DroneControlled(id, "orders"))
        table.emit(DroneControlled(self.drone, self.control))


class DroneControlled(SheetEvent, tag="universes.drone_controlled"):
    seen_by = "table"

    control: Control

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, drone=runner.drone and replace(runner.drone, control=self.control))

    def tell(self, names: Names) -> str:
        state = {"orders": "is back on its orders", "remote": "is under remote control", "jumped_in": "is jumped into"}
        return f"{names[self.character]} {state[self.control]}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=self.control)


class CheckOrders(Gamble, tag="universes.check_orders"):
    """Test Logic, on the mental pool, to have foreseen a situation in a drone's orders.

    On a success the drone had the `orders` given here all along.
    """

    open_difficulty = True

    drone: OwnDrone
    difficulty: ClaimedDifficulty
    orders: Annotated[Name, about("The orders that it had all along.")]

    def play(self, table: Table[Scene]) -> None:
        rigger = self.actor(table)
        body, drone = _drone_of(table, rigger, self.drone)
        if drone.control != "orders" or drone.orders is None:
            raise Refusal("against_the_rules", f"{body.name} is not following orders.", field="drone")
        trial = self.begin(table, Task("logic", rating=rigger.attribute("logic"), pool="mental"), "free")
        if resolve(table, trial, Term("base", self.difficulty)).success:
            table.emit(DroneOrdered(rigger.id, body.id, self.orders))
