"""Reads a log: as the table saw it then, or as the corrections have it now. It folds events and plays no rule."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.log.entry import AnyEntry, Refused, Result, Status, Throw
from shadowlog_domain.core.log.masking import as_redacted
from shadowlog_domain.core.log.plan import Plan
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.log.run import AnyRun, Run, advance
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.narration import facts
from shadowlog_domain.core.rules.scene import Scene


class Outcome(NamedTuple):
    rolls: tuple[Roll, ...] = ()
    events: tuple[Event[Any], ...] = ()

    def seen_by(self, seat: Seat) -> "Outcome":
        if seat.sees_all:
            return self
        return Outcome(tuple(filter(seat.sees, self.rolls)), tuple(filter(seat.sees, self.events)))

    def matches(self, other: "Outcome") -> bool:
        """The same but for the sentences, which may be reworded without changing the game."""
        return self == other or (self.rolls == other.rolls and facts(self.events) == facts(other.events))

    @property
    def text(self) -> str:
        return " ".join([event.text for event in self.events])

    def applied_to(self, scene: Scene[Any]) -> Scene[Any]:
        for event in self.events:
            scene = event.apply(scene)
        return scene


NOTHING = Outcome()


class EntryState(NamedTuple):
    """How an entry stands. For an inserted command, `entry` is the correction that it goes by."""

    entry: AnyEntry
    status: Status
    first: Outcome
    last: Outcome
    """As it now stands, or as it last stood."""
    refusal: Refused | None = None

    @property
    def effect(self) -> Outcome:
        return NOTHING if self.status in ("voided", "dropped") else self.last


def load(log: Log, upto: int, base: AnyRun | None = None) -> AnyRun:
    """The run as it was at `upto`, or at the log's end if that comes first."""
    run = base or log.checkpoint(upto) or Run(scene=log.rules.scene())
    return fold(log, run, log.entries(run.seq, upto))


def fold(log: Log, run: AnyRun, entries: Iterable[AnyEntry]) -> AnyRun:
    corrected = redacted = False
    for entry in entries:
        # After either, the scene must be folded again from further back, so put that off until the end.
        corrected = corrected or entry.reach > 0
        redacted = redacted or bool(entry.redacts and entry.redacts.lasting and entry.seq > log.redacted_upto)
        run = advance(run, entry, run.scene if corrected or redacted else None)
    if redacted:
        return load(as_redacted(log, run), run.seq)
    return replace(run, scene=History(log, run).scene_at(run.seq)) if corrected else run


class _Contents(NamedTuple):
    entry: AnyEntry
    results: dict[int, Result[Event[Any]]]
    throws: dict[int, list[Throw]]


class History:
    """A run's past, with every correction and redaction up to the run's head in force."""

    def __init__(self, log: Log, run: AnyRun, plan: Plan | None = None) -> None:
        self.log = as_redacted(log, run)
        self.run = run
        self._plan = plan
        self._corrections: dict[int, _Contents] = {}

    @property
    def plan(self) -> Plan:
        self._plan = self._plan or Plan(self.run.corrections)
        return self._plan

    def entry(self, seq: int) -> AnyEntry:
        if seq in self._corrections:
            return self._corrections[seq].entry
        (entry,) = self.log.entries(seq - 1, seq)
        return entry

    def results(self, seq: int) -> list[tuple[int, Result[Event[Any]]]]:
        """What each correction made of an entry, oldest first."""
        found = ((by, self._correction(by).results.get(seq)) for by in self.run.corrected.get(seq, ()))
        return [(by, result) for by, result in found if result]

    def throws(self, seq: int) -> list[Throw]:
        return [throw for by in self.run.corrected.get(seq, ()) for throw in self._correction(by).throws.get(seq, ())]

    def _correction(self, seq: int) -> _Contents:
        if seq not in self._corrections:
            entry = self.entry(seq)
            contents = _Contents(entry, {result.seq: result for result in entry.results}, {})
            for throw in entry.throws:
                contents.throws.setdefault(throw.seq, []).append(throw)
            self._corrections[seq] = contents
        return self._corrections[seq]

    def state_of(
        self, entry: AnyEntry, counts: Callable[[int, Result[Any]], bool] = lambda by, result: True
    ) -> EntryState:
        """`counts` may leave out some corrections' results."""
        first = NOTHING if entry.reach else Outcome(entry.rolls, entry.events)
        state = EntryState(entry, "standing", first, first)
        if entry.seq in self.run.corrected:
            for by, result in self.results(entry.seq):
                if not counts(by, result):
                    continue
                last = Outcome(result.rolls, result.events) if result.in_play else state.last
                first = last if by == entry.seq else first
                state = EntryState(entry, result.status, first, last, result.refusal)
        return state

    def timeline(self, after: int, upto: int) -> Iterator[EntryState]:
        """The game entries after one seq and up to another, inserted ones in their places."""
        previous = after
        for entry in self.log.entries(after, upto):
            for seq in self.plan.inserted_after(previous):
                yield self.state_of(self._correction(seq).entry)
            if entry.seq == 1 or not isinstance(entry.command, RecordCommand):
                yield self.state_of(entry)
            previous = entry.seq

    def scene_at(self, seq: int) -> Scene[Any]:
        """Today's version of the scene just after that entry."""
        base = self._base(seq)
        scene: Scene[Any] = base.scene
        for state in self.timeline(base.seq, seq):
            scene = state.effect.applied_to(scene)
        return scene

    def _base(self, at_most: int) -> AnyRun:
        """The latest checkpoint that no later correction reaches back past."""
        while base := self.log.checkpoint(at_most):
            later = self.run.corrections[len(base.corrections) :]
            at_most = min((correction.reach for correction in later), default=base.seq)
            if at_most >= base.seq:
                return base
        return Run(scene=self.log.rules.scene())
