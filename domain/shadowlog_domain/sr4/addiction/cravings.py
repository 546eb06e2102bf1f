"""Craving Tests, on schedule and in the presence of the substance, and what satisfies a craving."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Due,
    Later,
    Names,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    listing,
    spaced,
    total_of,
)
from shadowlog_domain.sr4.addiction.effects import penalise
from shadowlog_domain.sr4.addiction.habit import PROGRAM_BONUS, Habit
from shadowlog_domain.sr4.addiction.ladder import Addiction, Fleeting, HabitEvent, habit_of, set_level
from shadowlog_domain.sr4.edge import close_test
from shadowlog_domain.sr4.pools import living, resistance, throw, told, verdict_of
from shadowlog_domain.sr4.revisions import MAX_COUNTED
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.values import Glitch, Modifier, Modifiers, Pool

Tallied = Literal["counts", "nothing", "restarts"]

_TOLD_APART = 2
"""How many addicts a headline has room to give a sentence each."""
_NAMED = 4


def addiction_to(runner: Runner, substance: str, field: str) -> Habit:
    habit = runner.habits.get(substance)
    if not habit or habit.level == "none":
        raise Refusal("against_the_rules", f"{runner.name} is not addicted to {spaced(substance)}.", field=field)
    return habit


class Expose(Command[Scene], tag="sr4.expose"):
    """Put an addict in the presence of their substance, which calls for a Craving Test.

    Body + Willpower, less the level's modifier, must reach the substance's threshold. A failure takes that
    many dice off all actions until a hit or the next test. The scheduled tests keep their times.
    """

    also_called = ("tempt", "craving test")

    character: Annotated[CharacterId, about("Who is tempted.")]
    substance: Annotated[Addiction, about("What they are addicted to.")]
    modifiers: Modifiers = ()

    def play(self, table: Table[Scene]) -> None:
        addiction_to(living(table, table.target(self.character)), self.substance, "substance")
        _craving_test(table, self.character, self.substance, scheduled=False, modifiers=self.modifiers)
        close_test(table, table.target(self.character))


def _craving_test(
    table: Table[Scene], character: str, substance: str, *, scheduled: bool, modifiers: tuple[Modifier, ...] = ()
) -> None:
    runner = table.scene.characters[character]
    habit = runner.habits[substance]
    threshold = habit.substance.threshold
    pool = tuple(term for term in _craving_pool(runner, habit, modifiers) if term.value)
    _, hits, glitch = throw(table, runner, f"{substance}_craving", total_of(pool))
    success = hits >= threshold
    penalty = 0 if success else threshold * (2 if glitch == "critical" else 1)
    tally = _tally(habit, success=success, scheduled=scheduled)
    next_in = habit.rung.craving_every if scheduled else None
    table.emit(CravingTested(character, substance, pool, threshold, hits, glitch, success, penalty, tally, next_in))
    if glitch == "glitch":
        penalise(table, character, substance, "craving_glitch")
    if tally == "counts" and habit.resisted + 1 >= habit.to_step_down:
        set_level(table, character, substance, habit.rung.down)
    for sated in _sated_by_the_hour(table.scene.characters[character]):
        if sated.at <= table.scene.clock:
            sated.happen(table)


def _craving_pool(runner: Runner, habit: Habit, modifiers: tuple[Modifier, ...]) -> Iterator[Term]:
    yield from resistance(runner, Pool(("body", "willpower"), modifiers=modifiers))
    yield Term(habit.level, habit.rung.craving_modifier)
    if runner.programs:
        best = max(runner.programs, key=PROGRAM_BONUS.__getitem__)
        yield Term(spaced(best), PROGRAM_BONUS[best])


def _tally(habit: Habit, *, success: bool, scheduled: bool) -> Tallied:
    if habit.level != "recovering":
        return "counts" if success else "nothing"
    if not success:
        return "restarts"
    # Recovery is counted in months, which a day of resisted temptations cannot shorten.
    return "counts" if scheduled else "nothing"


class CravingTested(HabitEvent, tag="sr4.craving_tested"):
    """It holds its own working. Months bring these by the thousand, and a command has only so many events."""

    pool: tuple[Term, ...]
    threshold: int
    hits: int
    glitch: Glitch
    success: bool
    penalty: int
    tally: Tallied
    """What it does to the count of tests that leads a level down."""
    next_in_ms: int | None
    """None for a test on exposure."""

    def alter(self, habit: Habit, clock: int) -> Habit:
        resisted = {"counts": habit.resisted + 1, "nothing": habit.resisted, "restarts": 0}[self.tally]
        next_at = clock + self.next_in_ms if self.next_in_ms else habit.next_craving_at
        return replace(habit, craving=self.penalty, resisted=min(resisted, MAX_COUNTED), next_craving_at=next_at)

    def tell(self, names: Names) -> str:
        who, what = names[self.character], spaced(self.substance)
        working = ", ".join(f"{term.source} {term.value:{'+' if i else ''}}" for i, term in enumerate(self.pool))
        rolled = f"{told(self.hits, self.glitch)} against {self.threshold}; {working or 'no dice'}"
        if self.success:
            return f"{who} resists the craving for {what} ({rolled})."
        return f"{who} craves {what} ({rolled}): -{self.penalty} on all actions."

    def headline(self, names: Names, later: Later) -> str:
        """Any number of cravings are told as counts."""
        by_addict: dict[str, list[CravingTested]] = {}
        for test in (self, *later.take(CravingTested)):
            by_addict.setdefault(test.character, []).append(test)
        if len(by_addict) <= _TOLD_APART:
            return " ".join(_cravings_told(names[addict], tests) for addict, tests in by_addict.items())
        passed = [test.success for tests in by_addict.values() for test in tests]
        who = (
            listing(names[addict] for addict in by_addict) if len(by_addict) <= _NAMED else f"{len(by_addict)} addicts"
        )
        return f"{who} resist {sum(passed):,} of {len(passed):,} cravings."

    def verdict(self) -> str:
        return verdict_of(self.success, self.glitch)

    def outcomes(self) -> Iterable[Outcome]:
        yield from super().outcomes()
        if self.penalty:
            yield Outcome("condition", "", target=self.character, result="craving")


def _cravings_told(who: str, tests: list[CravingTested]) -> str:
    substances = sorted({spaced(test.substance) for test in tests})
    what = listing(substances) if len(substances) <= _NAMED else f"{len(substances)} substances"
    if len(tests) > 1:
        return f"{who} resists {sum(it.success for it in tests):,} of {len(tests):,} cravings for {what}."
    (test,) = tests
    if test.success:
        return f"{who} resists the craving for {what}{', but glitches' if test.glitch == 'glitch' else ''}."
    return f"{who} craves {what}: -{test.penalty} on all actions."


def satisfy(table: Table[Scene], character: str, substance: str, by: str) -> None:
    if habit_of(table, character, substance).craving:
        table.emit(CravingSatisfied(character, substance, by))


class CravingSatisfied(Fleeting, tag="sr4.craving_satisfied"):
    by: str

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, craving=0)

    def tell(self, names: Names) -> str:
        substitute = f" with {spaced(self.by)}" if self.by != self.substance else ""
        return f"{names[self.character]} satisfies the craving for {spaced(self.substance)}{substitute}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="craving over")


def _sated_by_the_hour(runner: Runner) -> Iterator[Due[Scene]]:
    for id, habit in sorted(runner.habits.items()):
        if stretch := habit.in_use:
            for craved in filter(None, (id, stretch.instead_of)):
                if craved in runner.habits and runner.habits[craved].craving:
                    at = stretch.since + runner.habits[craved].rung.to_satisfy
                    yield Due(at, partial(satisfy, character=runner.id, substance=craved, by=id))


def due(runner: Runner) -> Iterator[Due[Scene]]:
    yield from _sated_by_the_hour(runner)
    for id, habit in sorted(runner.habits.items()):
        if habit.next_craving_at is not None:
            yield Due(habit.next_craving_at, partial(_craving_test, character=runner.id, substance=id, scheduled=True))
