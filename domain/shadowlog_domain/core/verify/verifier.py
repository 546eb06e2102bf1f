"""Checks an export with no server: the chain, every revealed die, and every ruling."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.corrections.playing_again import MissingDice, first_thrown, play_again
from shadowlog_domain.core.dice.derivation import ALWAYS, commitment, derive
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History, Outcome
from shadowlog_domain.core.log.in_memory import Lines, LinesLog
from shadowlog_domain.core.log.masking import as_redacted
from shadowlog_domain.core.log.plan import Plan
from shadowlog_domain.core.log.record_commands import Correct, OpenRun, RecordCommand, Redact, Reopen, RunOpened
from shadowlog_domain.core.log.run import AnyRun, Run, advance
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.rules.narration import facts
from shadowlog_domain.core.rules.revisions import CoreChange, Revision
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.cast import CharacterAdded, SheetFiled
from shadowlog_domain.core.rules.shared.clock import TimePassed
from shadowlog_domain.core.rules.shared.counters import CounterSet
from shadowlog_domain.core.rules.shared.options import OptionsSet
from shadowlog_domain.core.rules.shared.requests import RequestHeld
from shadowlog_domain.core.verify.chain import Chain, Failure, Header, VerificationError
from shadowlog_domain.core.verify.masks import checked_redaction

_IN_AN_OPENING = (OptionsSet, TimePassed, SheetFiled, CharacterAdded, CounterSet)


class DiceCount(Value):
    checked: int = 0
    sealed: int = 0
    """Thrown by the service under a secret that is not revealed yet. They are not checked."""
    table: int = 0
    """Thrown by hand. Nobody can check them."""


class Verdict(Value, kw_only=True):
    ok: bool
    failure: Failure | None = None
    entries: int = 0
    """How many entries passed."""
    head: str | None = None
    dice: DiceCount = DiceCount()
    replayed: int = 0
    older_revision: int = 0
    """Entries that were too old to be played again. There are none: each is played under its own revision."""
    receipt_seq: int | None = None
    scrubbed_from: Annotated[
        int | None, about("In a scrubbed copy, the first entry that its receipt no longer fits.")
    ] = None


class Checked(NamedTuple):
    """The verdict, and as much of the run as passed."""

    verdict: Verdict
    header: Header | None = None
    history: History | None = None
    go_on: Callable[[Iterable[bytes]], "Checked"] | None = None
    """Checks further lines, given after a header that counts them. It holds only if they reveal no secret."""


def verify(
    export: Iterable[bytes],
    rulesets: Mapping[str, RuleSet],
    *,
    lines: Lines | None = None,
    receipt: str | None = None,
    on_entry: Callable[[AnyEntry, History], None] = lambda entry, history: None,
) -> Checked:
    """`lines` is where to keep the log meanwhile. `on_entry` is told of each entry that passes."""
    try:
        chain = Chain(export, [] if lines is None else lines, receipt)
        if chain.ruleset not in rulesets:
            failure = chain.failure if not chain.lines else None
            raise VerificationError(
                1,
                failure.reason
                if failure
                else f"It opens no rule set known here: {chain.ruleset!r:.40} is not installed.",
            )
    except VerificationError as error:
        return Checked(Verdict(ok=False, failure=error.failure))
    return _checked(chain, _Verifier(LinesLog(rulesets[chain.ruleset], chain.lines), chain.secrets), on_entry)


def _checked(chain: Chain, verifier: "_Verifier", on_entry: Callable[[AnyEntry, History], None]) -> Checked:
    def go_on(more: Iterable[bytes]) -> Checked:
        chain.take(more)
        return _checked(chain, verifier, on_entry)

    failure = chain.failure
    try:
        for _ in range(verifier.run.seq, len(chain.lines)):
            entry = verifier.check_next()
            on_entry(entry, verifier.history())
    except VerificationError as error:
        failure = error.failure
    tally, run = verifier.tally, verifier.run
    verdict = Verdict(
        ok=failure is None,
        failure=failure,
        entries=run.seq,
        head=run.hash,
        dice=DiceCount(tally["checked"], tally["sealed"], tally["table"]),
        replayed=tally["replayed"],
        receipt_seq=chain.receipt_seq,
        scrubbed_from=chain.header.scrubbed_from,
    )
    return Checked(verdict, chain.header, History(verifier.log, run), None if failure else go_on)


class _Verifier:
    def __init__(self, log: LinesLog, secrets: Mapping[str, bytes]) -> None:
        self.log = log
        self._masked: Log = log
        self.run: AnyRun = Run(scene=log.rules.scene())
        self.tally: Counter[str] = Counter()
        self._secrets = secrets
        self._revision = Revision(1, 1)
        self._plan = Plan(())

    def history(self) -> History:
        if self._masked.redacted_upto < self.run.redacted_upto:
            self._masked = as_redacted(self.log, self.run)
        return History(self._masked, self.run, self._plan)

    def check_next(self) -> AnyEntry:
        seq = self.run.seq + 1
        try:
            (entry,) = self.log.entries(seq - 1, seq)
            self._check_dice(entry)
            self._check_reveal(entry)
            self._check_revision(entry)
            self.run = self._after(entry)
        except VerificationError:
            raise
        except msgspec.ValidationError as error:
            raise VerificationError(seq, f"It is not an entry that this version can read: {error}.") from None
        except MissingDice as missing:
            raise VerificationError(seq, str(missing)) from None
        except Refusal as refusal:
            raise VerificationError(seq, f"The rules refuse it: {refusal.detail}") from None
        except Exception as error:  # A forged event can make its own `apply` fail in any way at all.
            raise VerificationError(seq, f"It does not fit the state before it ({type(error).__name__}).") from error
        self.log.passed(self.run)
        if entry.reach:
            self._plan = self._plan.after(self.run.corrections[-1])
        return entry

    def _check_dice(self, entry: AnyEntry) -> None:
        secret = self._secrets.get(self.run.commitment)
        for address, label, kind, i, face, by_hand in first_thrown(entry):
            if not (kind.sides >= 1 and 0 <= kind.explodes <= ALWAYS and kind.can_show(face)):
                raise VerificationError(entry.seq, f"A die of {label} shows {face}, which it cannot.")
            if not by_hand and secret and face != (due := derive(secret, address, label, kind, i)):
                raise VerificationError(
                    entry.seq, f"Die {i + 1} of {label} shows {face}, but the revealed secret gives {due}."
                )
            self.tally["table" if by_hand else "checked" if secret else "sealed"] += 1

    def _check_reveal(self, entry: AnyEntry) -> None:
        reveals = isinstance(entry.command, RecordCommand) and entry.command.reveals
        if reveals != (entry.revealed is not None):
            raise VerificationError(
                entry.seq, "It lacks the secret that it reveals." if reveals else "It has no secret to reveal."
            )
        if reveals and commitment(bytes.fromhex(entry.revealed or "")) != self.run.commitment:
            raise VerificationError(entry.seq, "The secret that it reveals is not the one that was sealed.")

    def _check_revision(self, entry: AnyEntry) -> None:
        for now, before, newest in zip(entry.played_under, self._revision, self.log.rules.newest, strict=True):
            if not 1 <= now <= newest:
                raise VerificationError(
                    entry.seq, f"It was played under revision {now}, which this version does not know."
                )
            if now < before:
                raise VerificationError(entry.seq, "It claims older rules than the entry before it.")
        self._revision = entry.played_under

    def _after(self, entry: AnyEntry) -> AnyRun:
        if isinstance(entry.command, OpenRun) != (entry.seq == 1):
            raise VerificationError(entry.seq, "A run opens with its first entry, and only there.")
        if isinstance(entry.command, Correct) != bool(entry.reach) or (
            not entry.reach and (entry.results or entry.throws)
        ):
            raise VerificationError(entry.seq, "Only a correction has a reach and results, and it must have them.")
        if entry.seq == 1:
            first, *rest = entry.events
            if not isinstance(first, RunOpened) or not all(isinstance(event, _IN_AN_OPENING) for event in rest):
                raise VerificationError(
                    1, "It holds more than an opening can: options, the clock, characters, counters."
                )
            return advance(self.run, entry)
        if entry.redacts and not entry.redacts.words:
            if not isinstance(entry.command, Redact | Reopen):
                raise VerificationError(entry.seq, "Only a redaction has masks.")
            self.run = checked_redaction(self.history(), entry.redacts)
            self._plan = Plan(self.run.corrections) if entry.redacts.lasting else self._plan
        due, scene = play_again(self.history(), entry)
        if not entry.played_under.has(CoreChange.WHOLE_REQUESTS):
            due = _with_summary_of(entry, due)
        if entry.reach and _facts(due) != _facts(entry):
            raise VerificationError(entry.seq, "Its results are not what its edits give.")
        if not (outcome := Outcome(due.rolls, due.events)).matches(Outcome(entry.rolls, entry.events)):
            raise VerificationError(entry.seq, f"Its outcome is not what the rules give, which is: {outcome.text:.400}")
        self.tally["replayed"] += 1
        return advance(self.run, entry, scene)


def _with_summary_of(entry: AnyEntry, due: AnyEntry) -> AnyEntry:
    """An old request's summary followed the order of the sender's keys, which the log does not keep."""
    match entry.events, due.events:
        case [RequestHeld(request=stored), *_], [RequestHeld() as held, *rest]:
            return replace(due, events=(replace(held, request=replace(held.request, text=stored.text)), *rest))
    return due


def _facts(correction: AnyEntry) -> object:
    """A correction without its sentences."""
    results = [
        replace(
            result,
            events=facts(result.events),
            refusal=result.refusal and replace(result.refusal, detail=""),
        )
        for result in correction.results
    ]
    return correction.reach, correction.rolls, correction.throws, facts(correction.events), results
