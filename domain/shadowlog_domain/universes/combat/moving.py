"""Covering ground in a fight. It takes no action, and running spoils the aim."""

from collections.abc import Iterable
from typing import Annotated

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
    Refusal,
    Table,
    about,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.combat.turns import fighter_of
from shadowlog_domain.universes.common import able_actor
from shadowlog_domain.universes.revisions import Changes, refuse_if
from shadowlog_domain.universes.state.basics import Actor
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Fighter


def walker(table: Table[Scene], character: str) -> Runner:
    runner = able_actor(table, character)
    is_away = table.scene.is_jumped_in(runner.id)
    refuse_if(table, is_away, "against_the_rules", f"{runner.name} is jumped into a drone.", "character")
    return runner


def runs_to_cover(table: Table[Scene], runner: Runner, metres: int, field: str) -> bool:
    """Whether that much more this turn is a run. It refuses what even a run would not cover."""
    moved, pace = fighter_of(table.scene, runner).moved_m, runner.pace(table.scene.options)
    if runner.drone:
        raise Refusal("against_the_rules", "How far a drone moves is for the GM to say.", field="character")
    if moved + metres > pace.run:
        detail = f"{runner.name} can cover {max(0, pace.run - moved)} m more this turn."
        raise Refusal("against_the_rules", detail, field=field)
    return moved + metres > pace.walk


class MoveOnFoot(Command[Scene], tag="universes.move"):
    """Cover ground in a fight with no map, up to the character's running pace in one turn. It takes no action.

    Past the walking pace they are running, and shoot at -1 for the rest of the turn. Each point of
    encumbrance above the maximum takes a tenth off both paces. Any cover is left behind.
    """

    role = "player"
    also_called = ("run", "walk", "sprint|advance|go")
    phrases = (HEADING_PHRASE, "forward|back", "<metres> m|metre to <...>")
    doubts = MOVING_DOUBTS

    character: Actor
    metres: Annotated[int, Meta(ge=1, le=1000), about("How far.", unit="m")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        is_on_foot = choices.fighter(asking) and not choices.has(asking, lambda runner: runner.drone)
        return choices.offer_if(is_on_foot and not choices.is_placed(asking, asking.character))

    def play(self, table: Table[Scene]) -> None:
        runner = walker(table, self.character)
        if table.scene.stance(runner.id).at and table.has(Changes.USES_THE_MAP):
            detail = f"{runner.name} is on the map, so say where to, as in: move to 3, 7.5."
            raise Refusal("against_the_rules", detail, field="metres")
        table.emit(Moved(runner.id, self.metres, runs_to_cover(table, runner, self.metres, "metres")))


class GroundCovered(Event[Scene]):
    seen_by = "table"

    character: CharacterId
    metres: int
    running: bool

    def apply(self, scene: Scene) -> Scene:
        was = scene.fighter(self.character) or Fighter()
        now = replace(was, moved_m=was.moved_m + self.metres, running=self.running)
        return scene.with_fighter(self.character, now).out_of_cover(self.character)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'runs' if self.running else 'walks'} {self.metres} m."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.metres, "metre", f"{self.metres} m at a {'run' if self.running else 'walk'}")


class Moved(GroundCovered, tag="universes.moved"):
    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("move", "", actor=self.character, result="moved", amount=self.metres)


class PaceSpent(GroundCovered, tag="universes.pace_spent"):
    """The cost of a move on the map, which has an event of its own."""

    rank = "detail"
