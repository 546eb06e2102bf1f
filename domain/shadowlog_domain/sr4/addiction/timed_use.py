"""Foci, VR and BTLs, which are used by the hour and tested at a time that only the GM knows."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    HOUR,
    MINUTE,
    Asking,
    CharacterId,
    Choice,
    Command,
    Due,
    Event,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    d6,
    dropping,
    due_event,
    duration,
    one_of,
    reckon,
    spaced,
    words,
)
from shadowlog_domain.sr4.addiction.doses import Use, addiction_test
from shadowlog_domain.sr4.addiction.habit import Break, Habit, Stretch
from shadowlog_domain.sr4.addiction.ladder import HabitEvent, habits_of
from shadowlog_domain.sr4.choices import on_the_sheet, up_and_about
from shadowlog_domain.sr4.pools import require_talent, resistance
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.values import Pool, Slug


class StartUse(Use, kw_only=True, tag="sr4.start_use"):
    """Start using a focus, VR or a BTL: an Addiction Test falls due every Willpower + a secret d6 hours.

    A craving is satisfied by 1 hour on end, by 4 for a moderate addict and by 8 for a worse one. After a short
    break this carries on the same stretch. Its bonuses last while it is in use.
    """

    titled = "Start using"
    also_called = ("use", "activate")
    phrases = ("<substance>", "<substance*> <kind>")

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not (runner := up_and_about(asking)):
            return
        for id in habits_of(runner):
            if (habit := runner.habits[id]).substance.by_the_hour and not habit.in_use:
                yield Offer(f"Use {spaced(id)}", {"substance": id}, now=habit.craving > 0)
        for label, kind in (("Enter VR", "vr"), ("Slot a BTL", "btl"), ("Draw on a focus", "focus")):
            if kind not in runner.habits and (kind != "focus" or runner.attributes.magic):
                yield Offer(label, {"substance": kind, "kind": kind})

    def play(self, table: Table[Scene]) -> None:
        runner = self.user(table)
        habit = self.habit(table, runner)
        if not habit.substance.by_the_hour:
            detail = f"A {habit.kind} is taken by the dose: say \u201ctake a hit\u201d."
            raise Refusal("against_the_rules", detail, field="kind")
        require_talent(table, runner, "magic" if habit.kind == "focus" else None, "a focus", "substance")
        if habit.in_use:
            raise Refusal(
                "duplicate_id", f"{runner.name} is using {spaced(self.substance)} already.", field="substance"
            )
        self.require_substitute(runner, habit)
        if habit.stretch:
            table.emit(UseResumed(runner.id, self.substance, self.bonuses, self.instead_of))
        else:
            table.emit(UseStarted(runner.id, self.substance, self.bonuses, self.instead_of))
            _set_timer(table, runner.id, self.substance)


class UseStarted(HabitEvent, tag="sr4.use_started"):
    bonuses: dict[str, int]
    instead_of: str | None

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, stretch=Stretch(clock, self.bonuses, self.instead_of))

    def tell(self, names: Names) -> str:
        instead = f" instead of {spaced(self.instead_of)}" if self.instead_of else ""
        return f"{names[self.character]} starts using {spaced(self.substance)}{instead}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="using")


def _with_timer(scene: Scene, character: str, substance: str, at: int | None) -> Scene:
    timers = scene.timed_tests.get(character, {})
    timers = dropping(timers, substance) if at is None else {**timers, substance: at}
    others = dropping(scene.timed_tests, character)
    return replace(scene, timed_tests={**others, character: timers} if timers else others)


def _set_timer(table: Table[Scene], character: str, substance: str) -> None:
    runner = table.scene.characters[character]
    (face,) = table.roll(f"{substance}_hours", d6(), by=runner, seen_by="gm")
    terms = (*resistance(runner, Pool(("willpower",))), Term("1d6", face))
    hours = max(1, reckon(table, runner, "wait in hours", terms, seen_by="gm"))
    table.emit(TimerSet(character, substance, hours))


class TimerSet(Event[Scene], tag="sr4.timer_set"):
    seen_by = "gm"
    rank = "working"

    character: CharacterId
    substance: str
    hours: int

    def apply(self, scene: Scene) -> Scene:
        return _with_timer(scene, self.character, self.substance, scene.clock + self.hours * HOUR)

    def tell(self, names: Names) -> str:
        wait = f"{count_of(self.hours, 'more hour')} of {spaced(self.substance)}"
        return f"{names[self.character]}'s next Addiction Test comes after {wait}."


def _test(table: Table[Scene], character: str, substance: str) -> None:
    addiction_test(table, character, substance)
    _set_timer(table, character, substance)


def _in_use(runner: Runner) -> list[Choice]:
    return words(id for id in habits_of(runner) if runner.habits[id].in_use)


class StopUse(Command[Scene], tag="sr4.stop_use"):
    """Stop using a focus, VR or a BTL. Unless the break is a short one, the hours start again from nothing."""

    role = "player"
    titled = "Stop using"
    also_called = ("stop", "deactivate")

    character: Annotated[CharacterId, about("Who stops.")]
    substance: Annotated[Slug, one_of(on_the_sheet(_in_use)), about("What they are using.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.actor(self.character)
        habit = runner.habits.get(self.substance)
        if not (habit and habit.in_use):
            raise Refusal(
                "against_the_rules", f"{runner.name} is not using {spaced(self.substance)}.", field="substance"
            )
        short_break = table.scene.options.short_break_minutes * MINUTE
        table.emit(UseStopped(runner.id, self.substance, short_break))
        if not short_break:
            table.emit(StretchEnded(runner.id, self.substance))


class UseStopped(HabitEvent, tag="sr4.use_stopped"):
    short_break_ms: int

    def alter(self, habit: Habit, clock: int) -> Habit:
        pause = Break(clock, clock + self.short_break_ms)
        return replace(habit, stretch=habit.stretch and replace(habit.stretch, on_break=pause))

    def tell(self, names: Names) -> str:
        grace = f"; under {duration(self.short_break_ms)} is only a break" if self.short_break_ms else ""
        return f"{names[self.character]} stops using {spaced(self.substance)}{grace}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="using over")


class UseResumed(Event[Scene], tag="sr4.use_resumed"):
    """The break counts for nothing: the stretch and its secret timer both move on by its length."""

    seen_by = "owner"

    character: CharacterId
    substance: str
    bonuses: dict[str, int]
    instead_of: str | None

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        habit = runner.habits[self.substance]
        if not (habit.stretch and habit.stretch.on_break):
            return scene
        away = scene.clock - habit.stretch.on_break.since
        bonuses, instead_of = self.bonuses or habit.stretch.bonuses, self.instead_of or habit.stretch.instead_of
        habit = replace(habit, stretch=Stretch(habit.stretch.since + away, bonuses, instead_of))
        at = scene.timed_tests.get(self.character, {}).get(self.substance)
        scene = scene.with_character(runner.with_habit(self.substance, habit))
        return _with_timer(scene, runner.id, self.substance, None if at is None else at + away)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} goes back to {spaced(self.substance)} after a short break."


class StretchEnded(HabitEvent, tag="sr4.stretch_ended"):
    rank = "detail"

    def apply(self, scene: Scene) -> Scene:
        return _with_timer(super().apply(scene), self.character, self.substance, None)

    def alter(self, habit: Habit, clock: int) -> Habit:
        return replace(habit, stretch=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s stretch of {spaced(self.substance)} is over."


def due(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    timers = scene.timed_tests.get(runner.id, {})
    for id, stretch in sorted((id, habit.stretch) for id, habit in runner.habits.items() if habit.stretch):
        if stretch.on_break:
            yield due_event(stretch.on_break.too_long_at, StretchEnded(runner.id, id))
        elif id in timers:
            yield Due(timers[id], partial(_test, character=runner.id, substance=id))
        else:  # The sheet came from elsewhere, and the secret stayed behind.
            yield Due(scene.clock, partial(_set_timer, character=runner.id, substance=id))
