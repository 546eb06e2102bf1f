"""Highs and penalties that last for a time, and wear off as the clock moves."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from shadowlog_domain.kit import DAY, Due, Names, Outcome, Table, dropping, due_event, duration, listing, spaced
from shadowlog_domain.sr4.addiction.habit import Cause, Habit, High, Penalty
from shadowlog_domain.sr4.addiction.ladder import Fleeting, HabitEvent, habit_of
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene

_THRESHOLDS_AND_LENGTH: dict[Cause, tuple[int, int]] = {
    "craving_glitch": (1, DAY),
    "bad_hit": (1, DAY),
    "very_bad_hit": (2, 2 * DAY),
}


def penalise(table: Table[Scene], character: str, substance: str, cause: Cause) -> None:
    thresholds, ms = _THRESHOLDS_AND_LENGTH[cause]
    dice = thresholds * habit_of(table, character, substance).substance.threshold
    table.emit(PenaltyBegan(character, substance, cause, dice, ms))


class PenaltyBegan(HabitEvent, tag="sr4.penalty_began"):
    rank = "detail"

    cause: Cause
    dice: int
    ms: int

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, penalties={**habit.penalties, self.cause: Penalty(self.dice, clock + self.ms)})

    def tell(self, names: Names) -> str:
        why = f"{spaced(self.substance)}, {spaced(self.cause)}"
        return f"{names[self.character]} is at -{self.dice} on all actions for {duration(self.ms)} ({why})."

    @property
    def effect(self) -> str:
        return f"is at -{self.dice} for {duration(self.ms)} from a {spaced(self.cause)}"

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="penalty")


class PenaltyEnded(Fleeting, tag="sr4.penalty_ended"):
    cause: Cause

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, penalties=dropping(habit.penalties, self.cause))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is over the {spaced(self.cause)} from {spaced(self.substance)}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="penalty over")


class HighBegan(HabitEvent, tag="sr4.high_began"):
    """It takes the place of an earlier dose of the same substance."""

    rank = "detail"

    bonuses: dict[str, int]
    ms: int

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, high=High(self.bonuses, clock + self.ms))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {self.effect}."

    @property
    def effect(self) -> str:
        bonuses = [
            f"{dice:+} {'on all actions' if to == 'all' else spaced(to)}" for to, dice in sorted(self.bonuses.items())
        ]
        return f"{f'has {listing(bonuses)}' if bonuses else 'is high'} for {duration(self.ms)}"

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="high")


class HighEnded(Fleeting, tag="sr4.high_ended"):
    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, high=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s {spaced(self.substance)} wears off."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="high over")


def due(runner: Runner) -> Iterator[Due[Scene]]:
    for id, habit in sorted(runner.habits.items()):
        if habit.high:
            yield due_event(habit.high.until, HighEnded(runner.id, id))
        for cause, penalty in sorted(habit.penalties.items()):
            yield due_event(penalty.until, PenaltyEnded(runner.id, id, cause))
