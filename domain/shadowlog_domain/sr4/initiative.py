"""Initiative, and the four passes of a combat turn."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Due,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Table,
    Term,
    TurnTaken,
    about,
    due_event,
    listing,
    pass_time,
    reckon,
    spaced,
)
from shadowlog_domain.sr4.edge import close_test
from shadowlog_domain.sr4.pools import resistance, throw
from shadowlog_domain.sr4.revisions import TURN
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.values import PASSES, Glitch, Pool

_NAMED = 5
_GLITCHES: dict[Glitch, str] = {"none": "", "glitch": " with a glitch", "critical": " with a critical glitch"}


def roll_initiative(table: Table[Scene], characters: Sequence[str]) -> None:
    """Initiative, plus the hits on that many dice, less wounds. Those who are down keep the score that they had."""
    fighters = [runner for id in characters if not (runner := table.scene.characters[id]).down]
    # The sender's own dice come before any that are secret from them.
    for runner in sorted(fighters, key=lambda it: (not table.seat.controls(it.id), it.hidden)):
        dice = reckon(table, runner, "initiative pool", _initiative(runner))
        _, hits, glitch = throw(table, runner, "initiative", dice)
        terms = (Term("Initiative", dice), Term("hits", hits), Term("wounds", runner.wounds()))
        table.emit(InitiativeRolled(runner.id, reckon(table, runner, "initiative score", terms), glitch))
        close_test(table, runner)


def _initiative(runner: Runner) -> Iterator[Term]:
    yield from resistance(runner, Pool(("reaction", "intuition")))
    for id, habit in sorted(runner.habits.items()):
        yield Term(f"{spaced(id)} (initiative)", habit.bonus("initiative"))


class InitiativeRolled(Event[Scene], tag="sr4.initiative_rolled"):
    seen_by = "table"

    character: CharacterId
    score: int
    glitch: Glitch

    def apply(self, scene: Scene) -> Scene:
        if not (tracker := scene.tracker):
            return scene
        fighters = (
            replace(it, initiative=self.score) if it.character == self.character else it for it in tracker.fighters
        )
        return replace(scene, tracker=replace(tracker, fighters=tuple(fighters)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has initiative {self.score}{_GLITCHES[self.glitch]}."

    def headline(self, names: Names, later: Later) -> str:
        rolled = sorted((self, *later.take(InitiativeRolled)), key=lambda it: -it.score)
        scores = [f"{names[it.character]} {it.score}{_GLITCHES[it.glitch]}" for it in rolled[:_NAMED]]
        rest = [f"{len(rolled) - _NAMED} slower"] if rolled[_NAMED:] else []
        return f"Initiative: {listing(scores + rest)}." if rolled[1:] else self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="initiative", amount=self.score)


class NextPass(Command[Scene], tag="sr4.next_pass"):
    """Go on to the next initiative pass. After the fourth, the turn's 3 seconds are up and sprints end.

    In a fight it passes over whoever has yet to act, and a new turn has new initiative.
    """

    also_called = ("next [turn] {one_at_a_time}", "new pass", "next initiative_pass|ip")

    one_at_a_time: Annotated[
        bool | UnsetType, about("In a fight, whether to end only the turn of whoever is up, and pass over nobody.")
    ] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(now=asking.scene.turn is not None and not asking.scene.tracker)

    def play(self, table: Table[Scene]) -> None:
        turn = table.scene.view(table.seat).turn_order() if self.one_at_a_time else None
        if turn:
            end_turn_of(table, turn.current)
        else:
            next_pass(table)


def end_turn_of(table: Table[Scene], up: str | None) -> None:
    """A pass in which nobody acts is played all the same, since everyone moves in it."""
    if up:
        table.emit(TurnTaken(up))
    # The hidden hold up no player, or the wait would give them away.
    turn = table.scene.view(table.seat).turn_order()
    if not (turn and turn.current):
        next_pass(table)


def next_pass(table: Table[Scene]) -> None:
    turn, fight = table.scene.this_turn(), table.scene.tracker
    if turn.initiative_pass < PASSES:
        table.emit(PassBegan(turn.initiative_pass + 1))
    elif fight:
        pass_time(table, TURN)
        table.emit(TurnEnded())
        table.emit(PassBegan(1))
        roll_initiative(table, [it.character for it in fight.fighters])
    else:
        pass_time(table, turn.ends_at - table.scene.clock)
        table.emit(PassBegan(1))


class PassBegan(Event[Scene], tag="sr4.pass_began"):
    seen_by = "table"

    number: int

    def apply(self, scene: Scene) -> Scene:
        if tracker := scene.tracker:
            fighters = tuple(replace(it, has_gone=False) for it in tracker.fighters)
            tracker = replace(tracker, round=tracker.round + (self.number == 1), fighters=fighters)
        turn = replace(scene.this_turn(), initiative_pass=self.number, moved_feet={})
        return replace(scene, turn=turn, tracker=tracker)

    def tell(self, names: Names) -> str:
        return "A new combat turn begins." if self.number == 1 else f"Initiative pass {self.number} begins."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="round" if self.number == 1 else "pass")


def due(scene: Scene) -> Iterator[Due[Scene]]:
    """In a fight only its passes end a turn, or a long wait would roll initiative for every 3 seconds of it."""
    if scene.turn and not scene.tracker:
        yield due_event(scene.turn.ends_at, TurnEnded())


class TurnEnded(Event[Scene], tag="sr4.turn_ended"):
    # A hidden character may be all that moved in it.
    seen_by = "gm"
    rank = "working"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, turn=None)

    def tell(self, names: Names) -> str:
        return "The combat turn ends."
