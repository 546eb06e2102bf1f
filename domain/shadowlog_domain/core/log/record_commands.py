"""Commands about the record rather than the game. They cannot be edited, and a closed run still takes them."""

from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Audience, Role, Seat
from shadowlog_domain.core.basics.values import CharacterId, Id, Seq, Text, about
from shadowlog_domain.core.basics.words import sentence
from shadowlog_domain.core.log.edits import Edit, Link
from shadowlog_domain.core.log.entry import AnyEntry, Refused
from shadowlog_domain.core.log.plan import Plan
from shadowlog_domain.core.log.run import AnyRun, Correction, RecordEvent
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Names
from shadowlog_domain.core.rules.shared.batch import CommandT

Settles = Annotated[
    tuple[Seq, ...],
    Meta(
        max_length=100,
        description="Disputes to close besides those of the edited entries, each by its entry or its own seq.",
    ),
]


class RecordCommand(Command[Any]):
    also: ClassVar[tuple[Role, ...]] = ()
    """Who may send it besides the GM."""
    reveals: ClassVar[bool] = False

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        raise NotImplementedError

    def told_to(self) -> Audience | None:
        """Who sees its event, where that is not the event's usual audience."""
        return None


class RevealDice(RecordCommand, tag="reveal_dice"):
    """Put the dice secret in the export, so that anyone can check every die so far, and start a new one."""

    role = "auditor"
    also = ("auditor",)
    reveals = True
    doubts = {"reveal the dice": "That opens the secret behind every die so far. If you mean it, type: reveal dice."}

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        return DiceRevealed(next_commitment)


class DiceRevealed(RecordEvent, tag="dice_revealed"):
    commitment: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, commitment=self.commitment)

    def tell(self, names: Names) -> str:
        return "The dice so far are revealed, and a new secret is sealed."


class CloseRun(RecordCommand, tag="close_run"):
    """End play and reveal the dice. The run can still be disputed and corrected."""

    reveals = True

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        if run.closed:
            raise Refusal("run_closed", "This run is closed already.")
        return RunClosed(next_commitment)


class RunClosed(RecordEvent, tag="run_closed"):
    commitment: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, commitment=self.commitment, closed=True)

    def tell(self, names: Names) -> str:
        return "The run is closed, and its dice are revealed."


class OpenRecord(RecordCommand, tag="open_record"):
    """Let every seat export and audit a closed run, secrets included. It cannot be taken back."""

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        if not run.closed:
            raise Refusal("too_soon", "The record can be opened only once the run is closed. Close it first.")
        if run.record_open:
            raise Refusal("against_the_rules", "This run's record is open already.")
        return RecordOpened()


class RecordOpened(RecordEvent, tag="record_opened"):
    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, record_open=True)

    def tell(self, names: Names) -> str:
        return "The record is open: every seat may export and audit it."


class Redact(RecordCommand, tag="redact"):
    """Stop serving what was typed in some entries, or the former names of a seat or a character.

    It reads [removed] there, and wherever the rules took it from there. The same words typed elsewhere stay.
    """

    takes_long = True

    seqs: Annotated[tuple[Seq, ...], Meta(max_length=100), about("The entries whose text goes.", label="Entries")] = ()
    seat: Annotated[Id | None, about("The seat whose old name goes.")] = None
    character: Annotated[CharacterId | None, about("The character whose old name goes.")] = None
    reason: Annotated[Text | None, about("Why, for the table.")] = None
    words: Annotated[
        Text | Annotated[tuple[Text, ...], Meta(min_length=1, max_length=100)] | UnsetType,
        about("Only these words of it, in any case and spacing. They are not stored."),
    ] = UNSET

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        if not (self.seqs or self.seat or self.character):
            raise Refusal("invalid", "Say what to remove: some entries, a seat's name or a character's name.")
        if self.seqs and max(self.seqs) > run.seq:
            raise Refusal("invalid", f"There is no entry {max(self.seqs)}; the last is {run.seq}.", field="seqs")
        return Redacted(self.reason)


class Redacted(RecordEvent, tag="redacted"):
    """It does not say what was removed, which may have been secret. A client fetches again whatever it shows."""

    reason: str | None

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return run

    def tell(self, names: Names) -> str:
        return sentence("The GM removes some words from the record" + (f": {self.reason}" if self.reason else ""))


# Those below are written by the service, and cannot be sent as commands.


class SpendDice(RecordCommand, Generic[CommandT], tag="spend_dice"):
    """A command that was refused after its dice were thrown. This uses up their seq, so that they never come again."""

    command: CommandT


class DiceSpent(RecordEvent, tag="dice_spent"):
    seen_by = "gm"

    refusal: Refused

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return run

    def tell(self, names: Names) -> str:
        return f"A command was refused after its dice were thrown, so those dice are spent. {self.refusal.detail}"


class OpenRun(RecordCommand, tag="open_run"):
    """The first entry of a run."""

    ruleset: str
    name: str
    characters_from: str | None = None
    links: tuple[Link, ...] = ()


class RunOpened(RecordEvent, tag="run_opened"):
    ruleset: str
    name: str
    commitment: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, name=self.name, opened_at=entry.at, commitment=self.commitment, links=entry.command.links)

    def tell(self, names: Names) -> str:
        return sentence(f"The run opens: {self.name}")


class Reopen(RecordCommand, tag="reopen"):
    """The first entry of a fork or an import that is its own, or with `restored`, the first after a restore."""

    origin: str
    name: str
    restored: bool = False

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        return Reopened(self.origin, self.name, next_commitment, self.restored)


class Reopened(RecordEvent, tag="reopened"):
    origin: str
    name: str
    commitment: str
    restored: bool = False

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        if self.restored:
            return replace(run, commitment=self.commitment)
        return replace(run, name=self.name, commitment=self.commitment, closed=False, record_open=False)

    def tell(self, names: Names) -> str:
        if self.restored:
            return "The run is restored from a backup, with a new dice secret."
        return f"Play goes on from a copy of run {self.origin}, with a new dice secret."


class Correct(RecordCommand, Generic[CommandT], tag="correct"):
    """A correction."""

    edits: Annotated[tuple[Edit[CommandT], ...], Meta(min_length=1, max_length=100)]
    reason: Text | None = None
    settles: Settles = ()
    step: Annotated[Literal["undo", "redo"], about("If it was sent as one of these.")] | UnsetType = UNSET


CORRECTS = "The GM corrects the record"


class Corrected(RecordEvent, tag="corrected"):
    reason: str | None
    settles: tuple[int, ...]
    """The disputed entries that this answers."""
    reopens: tuple[int, ...] = ()
    """The entries whose disputes are open again, because this reverts the correction that answered them."""

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        touched = {result.seq for result in entry.results} | {throw.seq for throw in entry.throws}
        settled = tuple(dispute for dispute in run.disputes if dispute.seq in self.settles)
        made = Correction(entry.seq, entry.command.edits, entry.reach, entry.played_under, settled)
        run = replace(
            run,
            corrections=(*run.corrections, made),
            corrected=run.corrected | {seq: (*run.corrected.get(seq, ()), entry.seq) for seq in sorted(touched)},
            disputes=tuple(dispute for dispute in run.disputes if dispute not in settled),
        )
        return _with_disputes_reopened(run, self.reopens) if self.reopens else run

    def tell(self, names: Names) -> str:
        return sentence(f"{CORRECTS}: {self.reason}" if self.reason else CORRECTS)


def _with_disputes_reopened(run: AnyRun, seqs: tuple[int, ...]) -> AnyRun:
    reverted = Plan(run.corrections).reverted
    undone = [correction for correction in run.corrections if correction.seq in reverted]
    # A seat that has disputed the entry again since keeps the later dispute only.
    disputes = {(it.seat, it.seq): it for c in undone for it in c.settled if it.seq in seqs}
    disputes |= {(it.seat, it.seq): it for it in run.disputes}
    return replace(
        run,
        corrections=tuple(replace(it, settled=()) if it.seq in reverted else it for it in run.corrections),
        disputes=tuple(sorted(disputes.values(), key=lambda dispute: dispute.raised_at)),
    )
