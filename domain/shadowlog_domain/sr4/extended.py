"""Extended tests: a roll every interval, until the hits add up to the threshold."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    Audience,
    CharacterId,
    Choice,
    Command,
    Due,
    Event,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    Value,
    about,
    count_of,
    d6,
    dropping,
    duration,
    one_of,
    total_of,
)
from shadowlog_domain.sr4.characters import require_room_for
from shadowlog_domain.sr4.choices import on_the_sheet, up_and_about
from shadowlog_domain.sr4.edge import NO_EDGE, close_test
from shadowlog_domain.sr4.pools import able, action, roll_pool, told, verdict_of
from shadowlog_domain.sr4.runner import Runner, Task
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.success import PoolCommand, Reason
from shadowlog_domain.sr4.values import Glitch, NewSlug, Pool, Progress, Slug, Span, every, spoken

Ending = Literal["success", "failure", "abandoned"]


class Step(Value):
    """One roll of an extended test."""

    hits: int
    glitch: Glitch
    lost: int
    """The hits that a glitch took away."""
    out_of_dice: bool

    @property
    def gained(self) -> int:
        return self.hits - self.lost

    @property
    def ruinous(self) -> bool:
        return self.glitch == "critical" or self.out_of_dice

    def outcome(self, character: str) -> Outcome:
        return Outcome("test", "", actor=character, result="progress" if self.gained > 0 else "no progress")

    def __str__(self) -> str:
        if self.out_of_dice:
            return "no dice left"
        return told(self.hits, self.glitch) + (f", which loses {self.lost}" if self.lost else "")


def summed(gains: Iterable[int], rolls: str = "roll") -> str:
    """As in "5 hits in 3 rolls"."""
    gains = list(gains)
    return f"{count_of(max(0, sum(gains)), 'hit')} in {count_of(len(gains), rolls)}"


def roll_step(
    table: Table[Scene],
    runner: Runner,
    what: str,
    terms: Iterable[Term],
    progress: Progress,
    *,
    diminishing: bool,
    setbacks: bool = True,
    seen_by: Audience = "owner",
) -> Step:
    """With `setbacks`, a glitch loses 1d6 hits."""
    tiring = Term("earlier rolls", -progress.rolls if diminishing else 0)
    dice, hits, glitch = roll_pool(table, runner, what, (*terms, tiring), seen_by=seen_by)
    lost = (
        sum(table.roll(f"{what}_setback", d6(), by=runner, seen_by=seen_by)) if setbacks and glitch == "glitch" else 0
    )
    return Step(hits, glitch, lost, out_of_dice=diminishing and not dice)


def _work_at(table: Table[Scene], runner: Runner, what: str, task: Task) -> tuple[Step, Progress, Ending | None]:
    terms = action(runner, task.pool)
    step = roll_step(table, runner, what, terms, task.progress, diminishing=task.diminishing, seen_by="table")
    progress = task.progress.rolled(step.gained, table.scene.clock)
    if progress.done:
        return step, progress, "success"
    failed = step.ruinous or (step.lost and not progress.hits) or progress.rolls >= task.most_rolls
    return step, progress, "failure" if failed else None


class Undertaking(PoolCommand, kw_only=True):
    doubts = NO_EDGE

    threshold: Annotated[int, Meta(ge=1, le=1000), about("How many hits it takes in all.", unit="hits", claim=True)]
    interval: Annotated[Span, about("How long each roll takes.")]
    most_rolls: Annotated[int, Meta(ge=1, le=100), about("It fails after so many.", unit="rolls")] = 50
    diminishing: Annotated[
        bool | None, about("Whether each roll has a die fewer than the last. By default, as the run's option says.")
    ] = None

    def task_for(self, table: Table[Scene], runner: Runner, reason: str | None = None) -> Task:
        scene = table.scene
        diminishing = scene.options.diminishing_pools if self.diminishing is None else self.diminishing
        progress = Progress.begun(self.threshold, self.interval.ms("interval", "each roll takes"), scene.clock)
        return Task(self.pool_for(table, runner, reason), self.most_rolls, diminishing, progress)


class ExtendedTest(Undertaking, kw_only=True, tag="sr4.extended_test"):
    """Roll a whole extended test now, and learn how long it takes. The clock does not move.

    Hits add up from roll to roll. A glitch loses 1d6 of them, and the test fails if that leaves none, on a
    critical glitch, or after too many rolls.
    """

    also_called = ("extended",)
    phrases = ("test|roll", "interval|every|per", "to <reason...>")

    reason: Reason = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for unit in ("minute", "hour") if up_and_about(asking) else ():
            yield Offer(f"Work by the {unit}", {"interval": {f"{unit}s": 1}}, choose=("skill",))

    def play(self, table: Table[Scene]) -> None:
        runner = able(table, self.character)
        task = self.task_for(table, runner, self.reason)
        if total_of(action(runner, task.pool)) <= 0:
            raise Refusal("not_enough", f"{runner.name} has no dice to roll for this.", field="pool")
        steps: list[Step] = []
        outcome = None
        while not outcome:
            step, progress, outcome = _work_at(table, runner, "extended_test", task)
            steps.append(step)
            task = replace(task, progress=progress)
        hits, took = task.progress.hits, len(steps) * task.progress.interval_ms
        success = outcome == "success"
        table.emit(ExtendedTestResolved(runner.id, self.reason, self.threshold, tuple(steps), hits, took, success))
        close_test(table, runner)


class ExtendedTestResolved(Event[Scene], tag="sr4.extended_test_resolved"):
    seen_by = "table"

    character: CharacterId
    reason: str | None
    threshold: int
    steps: tuple[Step, ...]
    hits: int
    took_ms: int
    success: bool

    def tell(self, names: Names) -> str:
        why = f" ({self.reason})" if self.reason else ""
        glitches = sum(step.glitch != "none" for step in self.steps)
        mishaps = f", with {count_of(glitches, 'glitch', 'glitches')}" if glitches else ""
        return (
            f"{names[self.character]} {'succeeds' if self.success else 'fails'}{why} after {duration(self.took_ms)}: "
            f"{self.hits} of {count_of(self.threshold, 'hit')} in {count_of(len(self.steps), 'roll')}{mishaps}."
        )

    def verdict(self) -> str:
        return verdict_of(self.success, "none")


class StartTask(Undertaking, kw_only=True, tag="sr4.start_task"):
    """Begin an extended test that rolls by itself, once every interval, as the game clock moves.

    Each roll takes the wounds and penalties of its moment.
    """

    phrases = ("interval|every|per",)

    id: NewSlug
    name: Annotated[Name | None, about("What the task is, as in \u201cvan repair\u201d.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for label, unit in (("daily", "days"), ("weekly", "weeks")) if up_and_about(asking) else ():
            yield Offer(f"Start a {label} task", {"interval": {unit: 1}}, choose=("skill", "name"))

    def play(self, table: Table[Scene]) -> None:
        runner = able(table, self.character)
        table.require_new(runner.tasks, self.id, "task")
        require_room_for(runner, self.id, runner.tasks, "tasks")
        task = self.task_for(table, runner)
        interval = task.progress.interval_ms
        table.emit(
            TaskStarted(
                runner.id, self.id, task.pool, self.threshold, interval, self.most_rolls, task.diminishing, self.name
            )
        )


class TaskStarted(SheetEvent, tag="sr4.task_started"):
    task: str
    pool: Pool
    threshold: int
    interval_ms: int
    most_rolls: int
    diminishing: bool
    name: str | None = None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        progress = Progress.begun(self.threshold, self.interval_ms, scene.clock)
        task = Task(self.pool, self.most_rolls, self.diminishing, progress, self.name)
        return replace(runner, tasks={**runner.tasks, self.task: task})

    def tell(self, names: Names) -> str:
        needs = f"{count_of(self.threshold, 'hit')}, with a roll {every(self.interval_ms)}"
        return f"{names[self.character]} starts on {self.name or spoken(self.task)}: {needs}."


def due(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    for id, task in () if scene.is_laid_up(runner) else sorted(runner.tasks.items()):
        yield Due(task.progress.next_roll_at, partial(_roll_task, character=runner.id, id=id))


def _roll_task(table: Table[Scene], character: str, id: str) -> None:
    runner = table.scene.characters[character]
    step, _, outcome = _work_at(table, runner, f"{id}_task", runner.tasks[id])
    table.emit(TaskRolled(character, id, step, runner.tasks[id].name))
    if outcome:
        table.emit(TaskEnded(character, id, outcome, runner.tasks[id].name))


class TaskRolled(SheetEvent, tag="sr4.task_rolled"):
    seen_by = "table"

    task: str
    step: Step
    name: str | None = None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        task = runner.tasks[self.task]
        task = replace(task, progress=task.progress.rolled(self.step.gained, scene.clock))
        return replace(runner, tasks={**runner.tasks, self.task: task})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} works on {self.name or spoken(self.task)}: {self.step}."

    def headline(self, names: Names, later: Later) -> str:
        more = later.take(TaskRolled, character=self.character, task=self.task)
        if ended := later.take(TaskEnded, character=self.character, task=self.task):
            return f"{ended[0].text[:-1]} after {count_of(1 + len(more), 'roll')}."
        if not more:
            return self.text
        gained = summed(it.step.gained for it in (self, *more))
        return f"{names[self.character]} works on {self.name or spoken(self.task)}: {gained}."

    def outcomes(self) -> Iterable[Outcome]:
        yield self.step.outcome(self.character)


def _tasks(runner: Runner) -> Iterable[Choice]:
    return [Choice(id, task.name or spoken(id)) for id, task in sorted(runner.tasks.items())]


class AbandonTask(Command[Scene], tag="sr4.abandon_task"):
    """Give up an extended test that is under way. Its hits are lost."""

    role = "player"
    also_called = ("abandon",)

    character: Annotated[CharacterId, about("Who gives up.")]
    task: Annotated[Slug, one_of(on_the_sheet(_tasks)), about("Which task.")]

    def play(self, table: Table[Scene]) -> None:
        task = table.find(table.actor(self.character).tasks, self.task, "task")
        table.emit(TaskEnded(self.character, self.task, "abandoned", task.name))


class TaskEnded(SheetEvent, tag="sr4.task_ended"):
    seen_by = "table"

    task: str
    outcome: Ending
    name: str | None = None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, tasks=dropping(runner.tasks, self.task))

    def tell(self, names: Names) -> str:
        verb = {"success": "finishes", "failure": "fails at", "abandoned": "gives up on"}[self.outcome]
        return f"{names[self.character]} {verb} {self.name or spoken(self.task)}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("test", "", actor=self.character, result=self.outcome)
