"""Walking, running and sprinting, an initiative pass at a time."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    HEADING_PHRASE,
    MOVING_DOUBTS,
    Asking,
    CharacterId,
    Command,
    Cost,
    Event,
    Names,
    Offer,
    Outcome,
    Query,
    Refusal,
    Table,
    about,
)
from shadowlog_domain.sr4.choices import up_and_about
from shadowlog_domain.sr4.distance import Distance, Rates, Unit, rates
from shadowlog_domain.sr4.edge import NO_EDGE, close_test
from shadowlog_domain.sr4.pools import able, action, roll_pool, told
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.values import Glitch, Metatype, Modifiers, Pool

Length = Annotated[int, Meta(ge=1, le=1_000_000), about("How far, in metres unless you say otherwise.", unit="m")]
MapUnit = Annotated[Unit, about("A metre is 4 feet or 1 hex.")]
Gait = Literal["walk", "run", "sprint"]


class Move(Command[Scene], tag="sr4.move"):
    """Move in this initiative pass, as far as the metatype's running rate and any sprint allow.

    Moves in one pass add up, and going past the walking rate is running. A metre is 4 feet or 1 hex.
    """

    role = "player"
    also_called = ("walk", "run", "go")
    phrases = (HEADING_PHRASE, "<distance> <unit> to <...>")
    doubts = MOVING_DOUBTS

    character: Annotated[CharacterId, about("Who moves.")]
    distance: Length
    unit: MapUnit = "metres"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not (runner := up_and_about(asking)):
            return
        turn = asking.scene.this_turn()
        rate, so_far = runner.rates(turn.sprint_hits.get(runner.id, 0)), turn.moved_feet.get(runner.id, 0)
        walk, run = (Distance.of(limit.feet - so_far, "feet").metres for limit in (rate.walk, rate.run))
        if walk > 0:
            yield Offer(f"Walk {walk} m", {"distance": walk})
        if run > 0:
            yield Offer(
                f"Run {run} m", {"distance": run}, now=runner.id in turn.sprint_hits or turn.initiative_pass > 1
            )
        yield Offer()

    def play(self, table: Table[Scene]) -> None:
        runner, distance = able(table, self.character), Distance.of(self.distance, self.unit)
        table.emit(Moved(runner.id, distance, gait_for(table.scene, runner, distance, "distance")))


def gait_for(scene: Scene, runner: Runner, distance: Distance, field: str) -> Gait:
    """What it takes to go that much further in this pass. Too far is refused."""
    turn = scene.this_turn()
    rate, so_far = runner.rates(turn.sprint_hits.get(runner.id, 0)), turn.moved_feet.get(runner.id, 0)
    feet = so_far + distance.feet
    if feet > rate.run.feet:
        left = Distance.of(max(0, rate.run.feet - so_far), "feet")
        raise Refusal("not_enough", f"{runner.name} has {left} of movement left in this pass.", field=field)
    if feet > runner.rates().run.feet:
        return "sprint"
    return "walk" if feet <= rate.walk.feet else "run"


class _Movement(Event[Scene]):
    seen_by = "table"

    character: CharacterId
    distance: Distance
    gait: Gait

    def apply(self, scene: Scene) -> Scene:
        turn = scene.this_turn()
        feet = turn.moved_feet.get(self.character, 0) + self.distance.feet
        return replace(scene, turn=replace(turn, moved_feet={**turn.moved_feet, self.character: feet}))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {self.gait}s {self.distance}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.distance.feet, "foot of movement", f"{self.distance} of movement")


class Moved(_Movement, tag="sr4.moved"):
    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("move", "", actor=self.character, result=self.gait, amount=self.distance.metres)


class MovementUsed(_Movement, tag="sr4.movement_used"):
    """What a move on the map takes of the pass."""

    rank = "detail"


class Sprint(Command[Scene], tag="sr4.sprint"):
    """Roll Strength + Running, once a turn, to run a metre further in each pass for every two hits, rounded up."""

    role = "player"
    also_called = ("dash",)
    doubts = NO_EDGE
    phrases = (HEADING_PHRASE,)

    character: Annotated[CharacterId, about("Who sprints.")]
    modifiers: Modifiers = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return (Offer(),) if up_and_about(asking) else ()

    def play(self, table: Table[Scene]) -> None:
        runner = able(table, self.character)
        if runner.id in table.scene.this_turn().sprint_hits:
            raise Refusal("too_soon", f"{runner.name} has sprinted in this turn already.")
        terms = action(runner, Pool(("strength",), "running", modifiers=self.modifiers))
        _, hits, glitch = roll_pool(table, runner, "sprint", terms, seen_by="table")
        table.emit(Sprinted(runner.id, hits, glitch, runner.rates(hits).sprint_per_pass))
        close_test(table, runner)


class Sprinted(Event[Scene], tag="sr4.sprinted"):
    seen_by = "table"

    character: CharacterId
    hits: int
    glitch: Glitch
    per_pass: Distance

    def apply(self, scene: Scene) -> Scene:
        turn = scene.this_turn()
        return replace(scene, turn=replace(turn, sprint_hits={**turn.sprint_hits, self.character: self.hits}))

    def tell(self, names: Names) -> str:
        gain = f"{self.per_pass.metres} m more in each pass of this turn" if self.hits else "no faster"
        return f"{names[self.character]} breaks into a sprint with {told(self.hits, self.glitch)}: {gain}."

    def verdict(self) -> str:
        return f"{self.per_pass.metres} m more" if self.hits else "no faster"


class MovementRates(Query[Scene], tag="sr4.movement_rates"):
    """How far a metatype walks and runs in a pass, with so many hits on a sprint."""

    example = {"type": "sr4.movement_rates", "metatype": "troll", "sprint_hits": 3}

    metatype: Annotated[Metatype, about("Whose rates.")]
    sprint_hits: Annotated[int, Meta(ge=0, le=200), about("The hits on a sprint, if there is one.")] = 0

    def answer(self, table: Table[Scene]) -> Rates:
        return rates(self.metatype, self.sprint_hits)


class ConvertDistance(Query[Scene], tag="sr4.convert_distance"):
    """A distance in metres, feet and hexes, where a metre is 4 feet or 1 hex."""

    example = {"type": "sr4.convert_distance", "distance": 40, "unit": "feet"}

    distance: Length
    unit: MapUnit = "metres"

    def answer(self, table: Table[Scene]) -> Distance:
        return Distance.of(self.distance, self.unit)
