"""Setting a chase up, and what each driver declares for a round of it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Refusal,
    Table,
    Value,
    about,
    require_distinct,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import OwnVehicle, some
from shadowlog_domain.universes.revisions import refuse_if
from shadowlog_domain.universes.state.basics import Speed
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Chase, Conditions, Manoeuvre, Modifier, Move, Racer, Road
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.simple import Gamble
from shadowlog_domain.universes.vehicles.driving import vehicle_of

Points = Annotated[int, Meta(ge=1, le=10_000)]

ABOVE_SAFE = -2
ABOVE_EXCESSIVE = -4


def chase_on(scene: Scene) -> Chase:
    if scene.chase is None:
        raise Refusal("against_the_rules", "There is no chase going on.")
    return scene.chase


def _require_sound(road: Road, field: str) -> None:
    if road.excessive < road.safe:
        raise Refusal("invalid", "The excessive speed cannot be below the safe one.", field=field)


class Entrant(Value):
    character: Annotated[CharacterId, about("Who drives.")]
    vehicle: OwnVehicle
    score: Annotated[int, Meta(ge=0, le=10_000), about("The higher, the further ahead.")] = 0


class StartChase(Command[Scene], tag="universes.start_chase"):
    """Start a chase. It ends when someone reaches `end_score`, or leads everyone else by `end_gap`."""

    also_called = ("chase",)
    phrases = ("[against|after|with] <racers.character> [in|on|driving|with] <racers.vehicle>",)

    racers: Annotated[
        tuple[Entrant, ...], Meta(min_length=2, max_length=20), about("Who is in the chase, and in what.")
    ]
    road: Conditions
    end_score: Annotated[Points | None, about("The score that ends it.")] = None
    end_gap: Annotated[Points | None, about("The lead that ends it.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(not asking.scene.chase)

    def play(self, table: Table[Scene]) -> None:
        if table.scene.chase:
            raise Refusal("against_the_rules", "A chase is going on already.")
        if self.end_score is None and self.end_gap is None:
            raise Refusal("invalid", "Give an end score, an end gap or both.", field="end_score")
        _require_sound(self.road, "road")
        require_distinct(tuple(racer.character for racer in self.racers), "racers")
        table.emit(ChaseStarted(self.road, self.end_score, self.end_gap))
        for racer in self.racers:
            vehicle_of(table.target(racer.character, "racers"), racer.vehicle)
            table.emit(RacerJoined(racer.character, racer.vehicle, racer.score))


def _speeds(road: Road) -> str:
    limit = f", and {road.limit} is the limit" if road.limit else ""
    return f"{road.safe} km/h is safe, above {road.excessive} is excessive{limit}"


class ChaseStarted(Event[Scene], tag="universes.chase_started"):
    seen_by = "table"

    road: Road
    end_score: int | None
    end_gap: int | None

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, chase=Chase(self.road, {}, self.end_score, self.end_gap))

    def tell(self, names: Names) -> str:
        return f"A chase begins: {_speeds(self.road)}."

    def headline(self, names: Names, later: Later) -> str:
        racers = [it.character for it in later.take(RacerJoined)]
        return f"A chase begins, with {some(names, racers)}: {_speeds(self.road)}." if racers else self.text


class RacerJoined(Event[Scene], tag="universes.racer_joined"):
    seen_by = "table"

    character: CharacterId
    vehicle: str
    score: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_racer(self.character, Racer(self.vehicle, self.score))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} starts at {self.score}."


class SetRoad(Command[Scene], tag="universes.set_road"):
    """Change the conditions of the chase. Whoever has declared for this round declares again."""

    road: Conditions

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(asking.scene.chase)

    def play(self, table: Table[Scene]) -> None:
        chase_on(table.scene)
        _require_sound(self.road, "road")
        table.emit(RoadChanged(self.road))


def undeclared(chase: Chase) -> Chase:
    return replace(chase, racers={id: replace(racer, move=None) for id, racer in chase.racers.items()})


class RoadChanged(Event[Scene], tag="universes.road_changed"):
    seen_by = "table"

    road: Road

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, chase=scene.chase and replace(undeclared(scene.chase), road=self.road))

    def tell(self, names: Names) -> str:
        return f"The road changes: {_speeds(self.road)}."


def safe_speed(scene: Scene, road: Road, driver: str) -> int:
    """A spirit's Movement changes what is safe for one driver, and not how fast they go."""
    faster, slower = 1, 1
    for id, power in scene.movements.items():
        spirit = scene.characters[id]
        if power.target == driver and spirit.spirit and spirit.able:
            force = spirit.spirit.force
            faster, slower = (faster, max(slower, force)) if power.slows else (max(faster, force), slower)
    return max(1, road.safe * faster // slower)


def _penalties(scene: Scene, road: Road, driver: Runner, vehicle: str, speed: int) -> tuple[Modifier, ...]:
    if any(driver.gear[vehicle].adjectives.get(adjective) for adjective in road.ideal):
        return ()
    if speed <= safe_speed(scene, road, driver.id):
        return road.hazards
    penalty = ABOVE_EXCESSIVE if speed > road.excessive else ABOVE_SAFE
    return (Modifier("speed", penalty, halve=False, countered_by=road.helpful), *road.hazards)


class Declaration(Gamble, kw_only=True):
    def racer(self, table: Table[Scene]) -> Racer:
        runner, chase = self.actor(table), chase_on(table.scene)
        if runner.id not in chase.racers:
            raise Refusal("against_the_rules", f"{runner.name} is not in the chase.", field="character")
        return chase.racers[runner.id]

    def declare(self, table: Table[Scene], racer: Racer, speed: int, manoeuvre: Manoeuvre | None) -> None:
        runner, chase = self.actor(table), chase_on(table.scene)
        top_speed = vehicle_of(runner, racer.vehicle).top_speed
        if speed > (limit := min(top_speed, chase.road.limit or top_speed)):
            raise Refusal("against_the_rules", f"{runner.name} cannot go above {limit} km/h here.", field="speed")
        if manoeuvre:
            self._require_complete(table, chase, manoeuvre)
        penalties = _penalties(table.scene, chase.road, runner, racer.vehicle, speed)
        trial = self.begin(table, Task("pilot", modifiers=penalties, gear=racer.vehicle), "free")
        table.emit(MoveDeclared(runner.id, speed, manoeuvre.description if manoeuvre else None))
        table.emit(MoveHeld(runner.id, Move(speed, manoeuvre, trial)))

    def _require_complete(self, table: Table[Scene], chase: Chase, manoeuvre: Manoeuvre) -> None:
        is_aimed, turns_off = manoeuvre.bonus in ("set_back", "ram"), manoeuvre.bonus == "change_road"
        idle = (manoeuvre.target and not is_aimed) or (manoeuvre.road and not turns_off)
        refuse_if(table, idle, "invalid", "That bonus has no use for a rival or a road.", "manoeuvre/bonus")
        if is_aimed:
            rival = manoeuvre.target and table.target(manoeuvre.target, "manoeuvre/target").id
            if rival not in chase.racers or rival == self.character:
                raise Refusal("invalid", "This manoeuvre needs a rival in the chase.", field="manoeuvre/target")
        if turns_off:
            if manoeuvre.road is None:
                raise Refusal("invalid", "Say what road this manoeuvre leads to.", field="manoeuvre/road")
            _require_sound(manoeuvre.road, "manoeuvre/road")


class Drive(Declaration, tag="universes.drive"):
    """Declare a speed for this round of the chase, and a manoeuvre if you want one.

    Above the safe speed the Pilot test is at -2, and above the excessive speed at -4. Its difficulty is 1, or
    the manoeuvre's. Nothing is spent until the GM plays the round.
    """

    speed: Annotated[Speed, about("How fast they go this round.")]
    manoeuvre: Annotated[Manoeuvre | None, about("A bid for an edge over the others.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        chase = asking.scene.chase
        if chase and (racer := choices.racer(asking)) and not racer.move:
            yield Offer("Keep to a safe speed", {"speed": chase.road.safe}, now=True)
            yield Offer(now=True)

    def play(self, table: Table[Scene]) -> None:
        racer = self.racer(table)
        if racer.move:
            raise Refusal("too_soon", f"{self.actor(table).name} has declared for this round.")
        self.declare(table, racer, self.speed, self.manoeuvre)


class React(Declaration, tag="universes.react"):
    """Answer a rival's manoeuvre with one of your own, at the speed that you declared."""

    manoeuvre: Annotated[Manoeuvre, about("What they do in answer.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if((racer := choices.racer(asking)) and racer.move and not racer.move.manoeuvre)

    def play(self, table: Table[Scene]) -> None:
        racer = self.racer(table)
        if racer.move is None or racer.move.manoeuvre:
            raise Refusal("against_the_rules", "A reaction is for a driver who has declared a speed and no manoeuvre.")
        seen = (rival for id, rival in chase_on(table.scene).racers.items() if table.scene.shows(id, table.seat))
        if not any(rival.move and rival.move.manoeuvre for rival in seen):
            raise Refusal("against_the_rules", "Nobody has declared a manoeuvre to react to.")
        self.declare(table, racer, racer.move.speed, self.manoeuvre)


class MoveDeclared(Event[Scene], tag="universes.move_declared"):
    seen_by = "table"

    character: CharacterId
    speed: int
    manoeuvre: str | None

    def tell(self, names: Names) -> str:
        trying = f" and tries a manoeuvre: {self.manoeuvre}" if self.manoeuvre else ""
        return sentence(f"{names[self.character]} drives at {self.speed} km/h{trying}")


class MoveHeld(Event[Scene], tag="universes.move_held"):
    seen_by = "gm"
    rank = "working"

    character: CharacterId
    move: Move

    def apply(self, scene: Scene) -> Scene:
        if scene.chase is None:
            return scene
        return scene.with_racer(self.character, replace(scene.chase.racers[self.character], move=self.move))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s test waits for the round."
