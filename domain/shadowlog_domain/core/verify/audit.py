"""What an auditor wants beyond the verdict: every place where a hand could have touched the dice."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec.structs import asdict, replace

from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.corrections.playing_again import first_thrown
from shadowlog_domain.core.corrections.proposal import Telling
from shadowlog_domain.core.corrections.standing import standing_command
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.log.dispute_commands import Disputed, DisputeDismissed, DisputeWithdrawn
from shadowlog_domain.core.log.edits import Edit
from shadowlog_domain.core.log.entry import AnyEntry, Result, Status
from shadowlog_domain.core.log.history import History, Outcome
from shadowlog_domain.core.log.in_memory import Lines
from shadowlog_domain.core.log.plan import Plan
from shadowlog_domain.core.log.record_commands import Corrected, DiceSpent, SpendDice
from shadowlog_domain.core.log.run import AnyRun, Run, advance
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.verify.fairness import Fairness, fairness_of
from shadowlog_domain.core.verify.findings import Finding, findings_of
from shadowlog_domain.core.verify.second_rolls import NEARBY, SentAgain, listed, second_rolls
from shadowlog_domain.core.verify.verifier import Checked, Verdict, verify


class FirstThrown(Value):
    """Dice that a correction threw. Its preview showed them to the GM before the GM chose to commit."""

    seq: int
    label: str
    faces: tuple[int, ...]


class Replaced(Value):
    """What a correction made of one entry."""

    seq: int
    name: str
    """Who had sent it."""
    command: Command[Any]
    """As it stood before."""
    status: Status
    before: Telling
    after: Telling
    covered: tuple[Roll, ...]
    """The service's dice that the correction's table dice took the place of."""


class RefusedAfterDice(Value):
    """A command that the real dice made illegal. A player's batch keeps what it had played."""

    seq: int
    name: str
    detail: str
    rolls: tuple[Roll, ...]


class CorrectionMade(Value):
    seq: int
    name: str
    reason: str | None
    edits: tuple[Edit[Command[Any]], ...]
    touched: int
    first_thrown: tuple[FirstThrown, ...]
    replaced: tuple[Replaced, ...]
    reverted: Annotated[bool, about("Whether it has been taken back since, and so counts for nothing.")]


class DisputeRaised(Value):
    seq: int
    raised_at: int
    name: str
    reason: str
    outcome: Literal["open", "dismissed", "corrected", "withdrawn"] = "open"
    answered_at: int | None = None


class ThrownByHand(Value):
    seq: int
    name: str
    dice: int


class Histogram(Value):
    """How often each face came up, from 1 upward. Every face of an exploding die counts."""

    seat: str
    name: str
    source: Literal["service", "table"]
    sides: int
    counts: tuple[int, ...]
    fairness: Fairness


class Previewed(Value):
    """Dice that a preview showed a GM before anything was committed."""

    head: Annotated[int, about("The run's last entry at the time.")]
    seat: str
    name: str
    address: Annotated[str, about("The entry that they were for, or `A+N` for the Nth insert after entry A.")]
    roll: Roll
    committed: Annotated[bool, about("Whether a correction went on to throw them.")]


class Audit(Verdict, kw_only=True):
    findings: Annotated[tuple[Finding, ...], about("What deserves a second look. An honest evening has none.")]
    previews: tuple[Previewed, ...]
    corrections: tuple[CorrectionMade, ...]
    disputes: tuple[DisputeRaised, ...]
    table_dice: tuple[ThrownByHand, ...]
    sent_again: tuple[SentAgain, ...]
    refused: tuple[RefusedAfterDice, ...]
    faces: tuple[Histogram, ...]


def audit(
    export: Iterable[bytes],
    rulesets: Mapping[str, RuleSet],
    lines: Lines | None = None,
    previews: Iterable[Previewed] = (),
) -> Audit:
    return Auditor(verify(export, rulesets, lines=lines)).report(previews)


class Auditor:
    """Keeps its notes, so that it can go on when the run has."""

    def __init__(self, checked: Checked) -> None:
        self._checked = checked
        self._notes = _Notes()
        self._second_rolls: tuple[tuple[Finding, ...], tuple[SentAgain, ...]] = (), ()
        self._read()

    def go_on(self, more: Iterable[bytes]) -> bool:
        """False if it must start afresh: a reveal or a redaction changes what the earlier entries come to."""
        go_on, before = self._checked.go_on, self._checked.history
        if not (go_on and before):
            return False
        self._checked = go_on(more)
        now = self._checked.history
        if not now or (now.run.commitment, now.run.redacted_upto) != (before.run.commitment, before.run.redacted_upto):
            return False
        self._read()
        return True

    def _read(self) -> None:
        """After the check, so that what a later entry redacts is masked."""
        if history := self._checked.history:
            was_settled, corrections = self._notes.rolled_since > NEARBY + 1, len(self._notes.corrections)
            self._notes.read(history)
            if not was_settled or len(self._notes.corrections) > corrections:
                retakes = list(second_rolls(history))
                self._second_rolls = tuple(findings_of(history, retakes)), tuple(listed(history, retakes))

    def report(self, previews: Iterable[Previewed]) -> Audit:
        notes, history = self._notes, self._checked.history
        reverted = history.plan.reverted if history else ()
        return Audit(
            **asdict(self._checked.verdict),
            findings=self._second_rolls[0],
            previews=tuple(notes.judged(it, history) for it in previews) if history else (),
            corrections=tuple(replace(it, reverted=it.seq in reverted) for it in notes.corrections),
            disputes=tuple(notes.disputes),
            table_dice=tuple(notes.table_dice),
            sent_again=self._second_rolls[1],
            refused=tuple(notes.refused),
            faces=tuple(notes.histograms()),
        )


class _Notes:
    def __init__(self) -> None:
        self.corrections: list[CorrectionMade] = []
        self.disputes: list[DisputeRaised] = []
        self.table_dice: list[ThrownByHand] = []
        self.refused: list[RefusedAfterDice] = []
        self.faces: dict[tuple[str, bool, int], Counter[int]] = {}
        self.names: dict[str, str] = {}
        self.rolled_since = 0
        """How many entries have had dice since the last correction."""
        self._run: AnyRun = Run(scene=None)
        self._plan = Plan(())
        self._thrown: dict[tuple[str, str, int], tuple[int, ...]] = {}
        self._senders: dict[str, str] = {}

    def judged(self, seen: Previewed, history: History) -> Previewed:
        roll = Telling.of(Outcome((seen.roll,)), history.run).rolls[0]
        committed = self._thrown.get((seen.address, roll.label, roll.sides), ())[-len(roll.faces) :] == roll.faces
        return replace(seen, name=self._senders.get(seen.seat, seen.name), roll=roll, committed=committed)

    def histograms(self) -> Iterator[Histogram]:
        for (seat, by_hand, sides), thrown in sorted(self.faces.items()):
            counts = tuple(thrown[face] for face in range(1, sides + 1))
            fairness = fairness_of(counts, len(self.faces))
            yield Histogram(seat, self.names[seat], "table" if by_hand else "service", sides, counts, fairness)

    def read(self, history: History) -> None:
        self._run = replace(self._run, scene=history.run.scene, character_ids=history.run.character_ids)
        for entry in history.log.entries(self._run.seq, history.run.seq):
            self._run = advance(self._run, entry, self._run.scene)
            self._take(entry, history, self._run)
            self.rolled_since = 0 if entry.reach else self.rolled_since + bool(entry.rolls)

    def _take(self, entry: AnyEntry, history: History, run: AnyRun) -> None:
        self._count_dice(entry)
        self._senders[entry.by.id] = entry.by.name
        self._thrown |= {(it.address, it.label, it.sides): it.faces for it in entry.throws}
        if entry.reach:
            self._note_correction(entry, history, self._plan.after(run.corrections[-1]))
        rolls = (
            Telling.of(Outcome(entry.rolls), run).rolls if entry.stopped or isinstance(entry.command, SpendDice) else ()
        )
        if entry.stopped:
            self.refused.append(RefusedAfterDice(entry.seq, entry.by.name, entry.stopped.detail, rolls))
        match entry.events:
            case [Disputed() as raised]:
                self.disputes.append(DisputeRaised(raised.seq, entry.seq, raised.name, raised.reason))
            case [DisputeDismissed() as dismissed]:
                self._close_disputes((dismissed.seq,), "dismissed", entry.seq)
            case [DisputeWithdrawn() as withdrawn]:
                self._close_disputes((withdrawn.seq,), "withdrawn", entry.seq, {it.raised_at for it in run.disputes})
            case [Corrected() as corrected]:
                self._close_disputes(corrected.settles, "corrected", entry.seq)
                if corrected.reopens:
                    self._reopen_disputes(run)
            case [DiceSpent() as spent]:
                self.refused.append(RefusedAfterDice(entry.seq, entry.by.name, spent.refusal.detail, rolls))

    def _count_dice(self, entry: AnyEntry) -> None:
        by_hand = 0
        for die in first_thrown(entry):
            sides = die.kind.sides
            counts = self.faces.setdefault((entry.by.id, die.by_hand, sides), Counter())
            explosions, last = divmod(die.face - 1, sides)
            counts[sides] += explosions
            counts[last + 1] += 1
            by_hand += die.by_hand
            self.names[entry.by.id] = entry.by.name
        if by_hand:
            self.table_dice.append(ThrownByHand(entry.seq, entry.by.name, by_hand))

    def _note_correction(self, entry: AnyEntry, history: History, plan: Plan) -> None:
        thrown = tuple(FirstThrown(t.seq, t.label, t.faces[t.derived.start :]) for t in entry.throws if t.derived)
        correct = entry.command
        earlier, self._plan = self._plan, plan
        replaced = tuple(_replaced(history, earlier, entry, it) for it in entry.results if it.seq != entry.seq)
        self.corrections.append(
            CorrectionMade(
                entry.seq,
                entry.by.name,
                correct.reason,
                correct.edits,
                len(entry.results),
                thrown,
                replaced,
                False,
            )
        )

    def _reopen_disputes(self, run: AnyRun) -> None:
        still_open = {dispute.raised_at for dispute in run.disputes}
        self.disputes = [
            replace(it, outcome="open", answered_at=None) if it.raised_at in still_open else it for it in self.disputes
        ]

    def _close_disputes(self, seqs: tuple[int, ...], outcome: str, at: int, still_open: Container[int] = ()) -> None:
        for i, dispute in enumerate(self.disputes):
            if dispute.seq in seqs and dispute.outcome == "open" and dispute.raised_at not in still_open:
                self.disputes[i] = replace(dispute, outcome=outcome, answered_at=at)


def _replaced(history: History, earlier: Plan, correction: AnyEntry, result: Result[Any]) -> Replaced:
    entry = history.entry(result.seq)
    before = history.state_of(entry, lambda by, _: by < correction.seq).effect
    command = standing_command(earlier, entry)
    by_hand = any(throw.seq == entry.seq and throw.amendment == correction.seq for throw in correction.throws)
    was, after = (Telling.of(it, history.run) for it in (before, Outcome(result.rolls, result.events)))
    covered = tuple(roll for roll in was.rolls if by_hand and roll.source != "table")
    return Replaced(entry.seq, entry.by.name, command, result.status, was, after, covered)
