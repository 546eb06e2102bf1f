"""Objecting to an entry, talking it over, and the two ways of ending that without a correction."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Seq, Text, about
from shadowlog_domain.core.basics.words import sentence
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.log.run import AnyRun, OpenDispute, RecordEvent, Remark
from shadowlog_domain.core.rules.event import Names

MAX_DISPUTES_A_SEAT = 50
MAX_REPLIES_A_SEAT = 50

DisputedSeq = Annotated[Seq, about("The number of the disputed entry.", label="Entry")]


def disputes_seen_by(run: AnyRun, seat: Seat) -> tuple[OpenDispute, ...]:
    """What should have been played is a command, and so is only for its author and those who see all."""
    if seat.sees_all:
        return run.disputes
    return tuple(
        replace(
            it,
            instead=it.instead if it.seat == seat.id else None,
            replies=tuple(reply for reply in it.replies if not reply.secret),
        )
        for it in run.disputes
        if not it.secret
    )


def disputed_entry(disputes: Iterable[OpenDispute], seq: int, field: str) -> int:
    """An open dispute may be named by the entry that it is about, or by its own."""
    disputes = tuple(disputes)
    disputed = {d.raised_at: d.seq for d in disputes} | {d.seq: d.seq for d in disputes}
    if seq not in disputed:
        raise Refusal("unknown_id", f"Entry {seq} has no open dispute.", field=field)
    return disputed[seq]


class Dispute(RecordCommand, tag="dispute"):
    """Object to an entry. The dispute stays open until you withdraw it, or the GM answers it."""

    takes_long = True
    role = "player"
    also = ("player", "auditor")
    also_called = ("challenge|object_to [entry] <seq>",)
    phrases = ("[entry] <seq>", "[because] <reason...>")

    seq: Annotated[Seq, about("The number of the entry.", label="Entry")]
    reason: Annotated[Text, about("What is wrong with it.")]
    instead: Annotated[
        dict[str, Any] | Text | UnsetType,
        about("What should have been played: a command, or a line. For your own entry, just what differs will do."),
    ] = UNSET

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        if self.seq > run.seq:
            raise Refusal("invalid", f"There is no entry {self.seq}; the last is {run.seq}.", field="seq")
        own = [dispute.seq for dispute in run.disputes if dispute.seat == seat.id]
        if self.seq in own:
            raise Refusal("against_the_rules", f"Your dispute of entry {self.seq} is still open.", field="seq")
        if len(own) >= MAX_DISPUTES_A_SEAT:
            raise Refusal("limit_exceeded", f"A seat may have {MAX_DISPUTES_A_SEAT} disputes open at once.")
        return Disputed(self.seq, self.reason, seat.name)


class Disputed(RecordEvent, tag="disputed"):
    seq: int
    reason: str
    name: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        instead = entry.command.instead or None
        dispute = OpenDispute(self.seq, self.reason, entry.by.id, self.name, entry.seq, entry.secret, instead)
        known = run.disputed_openly + (() if entry.secret or self.seq in run.disputed_openly else (self.seq,))
        return replace(run, disputes=(*run.disputes, dispute), disputed_openly=known)

    def tell(self, names: Names) -> str:
        return sentence(f"{self.name} disputes entry {self.seq}: {self.reason}")


class Reply(RecordCommand, tag="reply"):
    """Have your say on a disputed entry."""

    role = "player"
    also = ("player", "auditor")
    phrases = ("[to|on] [entry|dispute] <seq>", "<text...>")

    seq: DisputedSeq
    text: Annotated[Text, about("What you have to say.")]

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        disputes = disputes_seen_by(run, seat)
        seq = disputed_entry(disputes, self.seq, "seq")
        said = {reply.seq for it in disputes if it.seq == seq for reply in it.replies if reply.seat == seat.id}
        if len(said) >= MAX_REPLIES_A_SEAT:
            raise Refusal("limit_exceeded", f"A seat may reply to a dispute {MAX_REPLIES_A_SEAT} times.")
        return Replied(seq, self.text, seat.name)


class Replied(RecordEvent, tag="replied"):
    seq: int
    reply: str
    name: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        said = Remark(entry.seq, entry.by.id, self.name, self.reply, entry.secret)
        disputes = (replace(it, replies=(*it.replies, said)) if it.seq == self.seq else it for it in run.disputes)
        return replace(run, disputes=tuple(disputes))

    def tell(self, names: Names) -> str:
        return sentence(f"{self.name}, on entry {self.seq}: {self.reply}")


class WithdrawDispute(RecordCommand, tag="withdraw_dispute"):
    """Take back your own dispute."""

    role = "player"
    also = ("player", "auditor")
    also_called = ("withdraw|drop my dispute [of|on] [entry] <seq>",)
    phrases = ("[of|on] [entry] <seq>",)

    seq: DisputedSeq

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        seq = disputed_entry(disputes_seen_by(run, seat), self.seq, "seq")
        if not any((it.seq, it.seat) == (seq, seat.id) for it in run.disputes):
            raise Refusal("forbidden", "Only whoever raised a dispute can withdraw it.", field="seq")
        return DisputeWithdrawn(seq, seat.name)


class DisputeWithdrawn(RecordEvent, tag="dispute_withdrawn"):
    seq: int
    name: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, disputes=tuple(it for it in run.disputes if (it.seq, it.seat) != (self.seq, entry.by.id)))

    def tell(self, names: Names) -> str:
        return f"{self.name} withdraws the dispute of entry {self.seq}."


class DismissDispute(RecordCommand, tag="dismiss_dispute"):
    """Let a disputed entry stand, and say why."""

    also_called = ("let <seq> stand", "decline_dispute")
    phrases = ("[entry] <seq>", "[because] <reason...>")

    seq: DisputedSeq
    reason: Annotated[Text, about("Why it stands.")]

    def decide(self, run: AnyRun, seat: Seat, next_commitment: str) -> RecordEvent:
        return DisputeDismissed(disputed_entry(run.disputes, self.seq, "seq"), self.reason)


class DisputeDismissed(RecordEvent, tag="dispute_dismissed"):
    seq: int
    reason: str

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        return replace(run, disputes=tuple(d for d in run.disputes if d.seq != self.seq))

    def tell(self, names: Names) -> str:
        return sentence(f"The GM lets entry {self.seq} stand: {self.reason}")
