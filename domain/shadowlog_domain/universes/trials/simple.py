"""Simple and extended tests, and the base of every command that makes a test."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import UNSET, Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    DAY,
    MINUTE,
    Asking,
    Command,
    Due,
    Later,
    Name,
    Names,
    Offer,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    dropping,
    due_event,
    duration,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import Action, take_action
from shadowlog_domain.universes.common import (
    ClaimedDifficulty,
    OwnSkill,
    SheetEvent,
    able_actor,
    is_alone,
    require_space,
)
from shadowlog_domain.universes.effects import require_unsustained
from shadowlog_domain.universes.state.basics import Actor
from shadowlog_domain.universes.state.effects import Effect
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Work
from shadowlog_domain.universes.state.world import Trial
from shadowlog_domain.universes.trials.effort import Effort, Task, prepare
from shadowlog_domain.universes.trials.resolution import Feat, resolve

TimeTaken = Annotated[Action, about("How much of a turn it takes in a fight.", claim=True)]
Minutes = Annotated[int, Meta(ge=0, le=366 * DAY // MINUTE)]


class Attempt(Effort, Command[Scene], kw_only=True):
    """A command in which a character makes a test."""

    role = "player"
    known_beforehand: ClassVar[tuple[str, ...]] = ("costs", "score")
    open_difficulty: ClassVar[bool] = False
    """Whether it is up against nothing but figures that its player sees."""

    character: Actor

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        if not self.reads_secrets(seat):
            return True
        if not all(scene.is_played_by(id, seat) for id in (self.character, *self.helpers)):
            return False
        # What is spent to suit a secret difficulty would give it away.
        is_settled = self.spend is not None and not self.edge
        return self.open_difficulty or (is_settled and what in self.known_beforehand)

    def as_foreseen(self, scene: Scene, seat: Seat) -> Self:
        """Against a secret, a check leaves out the tokens and the Edge that would be spent only if needed."""
        is_open = self.is_known_beforehand("odds", scene, seat)
        return self if is_open else replace(self, spend=self.spend or 0, edge=False)

    def actor(self, table: Table[Scene]) -> Runner:
        return able_actor(table, self.character)

    def begin(self, table: Table[Scene], task: Task, action: Action = "complex") -> Trial:
        runner = self.actor(table)
        if self.through is None and table.scene.is_jumped_in(runner.id):
            detail = f"{runner.name} is jumped into a drone. Act through it, or give it orders first."
            raise Refusal("against_the_rules", detail, field="through")
        if table.scene.rigger_of(runner):
            detail = f"{runner.name} is under direct control, so its rigger acts through it."
            raise Refusal("against_the_rules", detail, field="character")
        trial = prepare(table, runner, self, task)
        take_action(table, runner, action, task.skill)
        return trial


class Gamble(Attempt, kw_only=True):
    """An attempt against a difficulty, which can be lowered at a price."""

    risk: Annotated[
        bool, about("Stake it on a token's type: 2 off the difficulty if it is good, and a critical failure if not.")
    ] = False
    botch: Annotated[Name | None, about("The drawback accepted for a lower difficulty.", claim=True)] = None
    drawback: Annotated[Effect | None, about("What the botch does to their later tests.", claim=True)] = None

    def begin(self, table: Table[Scene], task: Task, action: Action = "complex") -> Trial:
        return self.staked(super().begin(table, task, action))

    def staked(self, trial: Trial) -> Trial:
        if self.drawback and not self.botch:
            raise Refusal("invalid", "A drawback comes of botching the job, so say how it is botched.", field="botch")
        require_unsustained(self.drawback, "drawback")
        return replace(trial, risk=self.risk, botch=self.botch, drawback=self.drawback or UNSET)


class SimpleTest(Gamble, tag="universes.test"):
    """Beat a difficulty with a skill, its modifiers and up to two tokens from the skill's pool.

    A skill above the difficulty succeeds for nothing, an equal one needs a token and one a point short needs
    two. Past that it takes Edge, a risk or a botched job. In a fight the test takes an `action`, and each
    token is turned over: one of the wrong type adds nothing.
    """

    open_difficulty = True
    titled = "Test a skill"
    also_called = ("roll", "roll for <skill>", "<skill>", "use <skill>", "<...> , [roll] <skill>")
    phrases = ("to <...>",)

    skill: OwnSkill
    difficulty: ClaimedDifficulty
    action: TimeTaken = "complex"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(now=not choices.fighter(asking))

    def keeps_to_itself(self, scene: Scene) -> bool:
        return not (self.helpers or self.through or self.resonance or self.drawback) and is_alone(scene, self.character)

    def play(self, table: Table[Scene]) -> None:
        trial = self.begin(table, Task(self.skill, system=self.difficulty), self.action)
        resolve(table, trial, Term("base", self.difficulty))


class ExtendedTest(Gamble, tag="universes.extended_test"):
    """Start a long task. Each net hit halves its base time, down to `least_minutes`.

    The task is done when the clock has moved on by that much.
    """

    open_difficulty = True
    titled = "Start a long task"
    also_called = ("work",)

    skill: OwnSkill
    difficulty: ClaimedDifficulty
    task: Annotated[Name, about("What they set out to do.")]
    base_minutes: Annotated[
        int,
        Meta(ge=1, le=366 * DAY // MINUTE),
        about("How long it takes before any net hits.", label="Base time", unit="minutes"),
    ]
    least_minutes: Annotated[Minutes, about("The least that it can take.", label="Least time", unit="minutes")] = 0

    def play(self, table: Table[Scene]) -> None:
        require_space(self.actor(table).work, "task")
        if self.least_minutes > self.base_minutes:
            raise Refusal("invalid", "The least time cannot be more than the base time.", field="least_minutes")
        trial = self.begin(table, Task(self.skill, system=self.difficulty))
        result = resolve(table, trial, Term("base", self.difficulty))
        if result.success:
            ms = max(self.base_minutes * MINUTE // 2**result.net_hits, self.least_minutes * MINUTE, 1)
            table.emit(WorkBegun(self.character, table.new_id("task"), self.task, ms))


class WorkBegun(Feat, SheetEvent, tag="universes.work_begun"):
    seen_by = "table"

    work: str
    task: str
    takes_ms: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, work={**runner.work, self.work: Work(self.task, scene.clock + self.takes_ms)})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} needs {duration(self.takes_ms)} to {self.task}."


def deadlines(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    for id, work in sorted(runner.work.items()):
        yield due_event(work.done_at, WorkEnded(runner.id, id, work.task, finished=runner.able))


class WorkEnded(SheetEvent, tag="universes.work_ended"):
    seen_by = "table"

    work: str
    task: str
    finished: bool

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, work=dropping(runner.work, self.work))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'has managed' if self.finished else 'is in no state'} to {self.task}."

    def headline(self, names: Names, later: Later) -> str:
        others = later.take(WorkEnded, finished=self.finished)
        told = f"{len(others) + 1} long tasks are {'done' if self.finished else 'left undone'}."
        return told if others else self.text
