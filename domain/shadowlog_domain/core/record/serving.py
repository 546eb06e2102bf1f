"""The one filter on the way out: an entry as a seat may see it."""

from collections.abc import Iterator
from typing import Any, Literal

from shadowlog_domain.core.dice import Roll
from shadowlog_domain.core.mentions import mentions
from shadowlog_domain.core.record.edits import Rewind
from shadowlog_domain.core.record.entry import AnyEntry, Refused, Status
from shadowlog_domain.core.record.history import NOTHING, History, Outcome, Standing
from shadowlog_domain.core.rule import Command, Event
from shadowlog_domain.core.seats import Role, Seat
from shadowlog_domain.core.shared.chat import Noted
from shadowlog_domain.core.values import Value, tag_of


class Sender(Value):
    seat: str
    name: str
    role: Role
    via: str | None
    """The GM key that spoke for the seat, if one did."""


class Original(Value, kw_only=True, omit_defaults=True):
    """A corrected entry as it was first played."""

    command: Command[Any] | None = None
    rolls: tuple[Roll, ...]
    events: tuple[Event[Any], ...]
    text: str


class Mark(Value, omit_defaults=True):
    """An entry that a correction touched. With `through`, a whole range that a rewind voided."""

    seq: int
    status: Status
    through: int | None = None


class Served(Value):
    seq: int


class ServedEntry(Served, kw_only=True, omit_defaults=True):
    """An entry as it now stands, or last stood."""

    at: str
    by: Sender
    command: Command[Any] | None = None
    """Shown to the GM, to auditors and to the seat that sent it."""
    rolls: tuple[Roll, ...]
    events: tuple[Event[Any], ...]
    text: str
    status: Status
    hash: str
    secret: bool = False
    ref: str | None = None
    original: Original | None = None
    corrected_by: int | None = None
    refusal: Refused | None = None
    """Why a dropped entry is refused. For the GM."""
    corrects: tuple[Mark, ...] | None = None
    """In a correction: the earlier entries to strike through or fetch again."""
    inserted_after: int | None = None
    """In a correction: where the events after its first belong."""

    def concerns(self, character: str) -> bool:
        return any(character in mentions(event) for event in self.events)

    def has(self, event_type: str) -> bool:
        return any(tag_of(type(event)) == event_type for event in self.events)


class HiddenEntry(Served):
    """An entry with nothing in it for this seat. It keeps cursors free of gaps."""

    hash: str
    hidden: Literal[True] = True


def serve(history: History, entry: AnyEntry, seat: Seat) -> Served:
    if entry.secret and not seat.sees_all:
        return HiddenEntry(entry.seq, entry.hash)
    standing = history.standing(entry)
    may_read_command = seat.sees_all or (seat.id == entry.by.id and not entry.reach)
    command = entry.command if may_read_command else None
    status: Status = "standing"
    shown = standing.first.seen_by(seat)
    more: dict[str, Any] = {}

    if corrected_by := _corrected_by(history, standing, seat):
        first, status = shown, standing.status
        shown = standing.last.seen_by(seat)
        if shown == NOTHING and standing.effect is NOTHING:
            shown = first
        if not seat.sees_all:
            first = _without_notes(first)
            if standing.effect is NOTHING and _without_notes(shown) != shown:
                shown, command = _without_notes(shown), None
                if shown == NOTHING and not entry.reach:
                    return HiddenEntry(entry.seq, entry.hash)
        original = Original(command=command, rolls=first.rolls, events=first.events, text=first.text)
        more = {"original": original, "corrected_by": corrected_by}
        if seat.sees_all:
            more["refusal"] = standing.refusal
        if not entry.reach and (amendments := history.plan.amendments(entry.seq)):
            command = amendments[-1][1].command if seat.sees_all else None

    if entry.reach:
        if shown != NOTHING:
            more["inserted_after"] = history.plan.inserted[entry.seq].edit.after
        shown = Outcome(shown.rolls, (*filter(seat.sees, entry.events), *shown.events))
        more["corrects"] = tuple(_marks(entry, seat))

    if shown == NOTHING and command is None and not more.get("corrected_by"):
        return HiddenEntry(entry.seq, entry.hash)
    return ServedEntry(
        seq=entry.seq,
        at=entry.at,
        by=Sender(entry.by.id, entry.by.name, entry.by.role, entry.by.via),
        command=command,
        rolls=shown.rolls,
        events=shown.events,
        text=shown.text,
        status=status,
        hash=entry.hash,
        secret=entry.secret,
        ref=entry.ref,
        **more,
    )


def _corrected_by(history: History, standing: Standing, seat: Seat) -> int | None:
    """The last correction of this entry that the seat could notice, unless all is as it was for that seat."""
    entry = standing.entry
    if entry.seq not in history.run.corrected:
        return None
    noticed = [by for by, result in history.results(entry.seq) if by != entry.seq and seat.sees(result)]
    bare_correction = entry.reach and standing.first == NOTHING
    if not (seat.sees_all or bare_correction) and standing.first.seen_by(seat).matches(standing.effect.seen_by(seat)):
        return None
    return noticed[-1] if noticed else None


def _without_notes(outcome: Outcome) -> Outcome:
    """Words that were taken back are not served again."""
    return Outcome(outcome.rolls, tuple(event for event in outcome.events if not isinstance(event, Noted)))


def _marks(correction: AnyEntry, seat: Seat) -> Iterator[Mark]:
    ranges = any(isinstance(edit, Rewind) for edit in correction.command.edits)
    mark = None
    for result in sorted(correction.results, key=lambda result: result.seq):
        if result.seq == correction.seq or not seat.sees(result):
            continue
        if (
            ranges
            and mark
            and mark.status == result.status == "voided"
            and (mark.through or mark.seq) + 1 == result.seq
        ):
            mark = Mark(mark.seq, "voided", result.seq)
            continue
        if mark:
            yield mark
        mark = Mark(result.seq, result.status)
    if mark:
        yield mark
