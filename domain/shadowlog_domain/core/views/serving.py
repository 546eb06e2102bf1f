"""The one filter on the way out: an entry as a seat may see it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, cast

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.places import Zone
from shadowlog_domain.core.basics.seats import ONLOOKER, Role, Seat
from shadowlog_domain.core.basics.values import Value, about, tag_of
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.log.edits import Amend, Insert, Rewind
from shadowlog_domain.core.log.entry import AnyEntry, Refused, Status, Stopped
from shadowlog_domain.core.log.history import NOTHING, EntryState, History, Outcome
from shadowlog_domain.core.log.record_commands import CORRECTS
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.cards import Card, Turn
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.outcomes import Outcome as TabletopOutcome
from shadowlog_domain.core.rules.shared.chat import Noted
from shadowlog_domain.core.views.headlines import headline_of
from shadowlog_domain.core.views.outcomes import outcomes_of
from shadowlog_domain.core.views.present_names import with_present_names


class Sender(Value):
    seat: str
    name: str
    role: Role
    via: str | None
    """The GM key that spoke for the seat, or the seat that threw its last table roll."""


class Original(Value, kw_only=True, omit_defaults=True):
    """A corrected entry as it was first played."""

    command: Command[Any] | None = None
    rolls: tuple[Roll, ...]
    events: tuple[Event[Any], ...]
    text: str


_MOST_NAMED = 3


class Mark(Value, omit_defaults=True):
    """An entry that a correction touched. With `through`, a whole range that a rewind voided."""

    seq: int
    status: Status
    through: int | None = None


class Served(Value, kw_only=True):
    seq: int
    hash: str
    warnings: (
        Annotated[tuple[str, ...], about("In the answer to a command: what may have been a slip.")] | UnsetType
    ) = UNSET
    line: Annotated[str, about("In the answer to a typed line: how it was read.")] | UnsetType = UNSET
    cards: Annotated[tuple[Card, ...], about("With include=cards: those that it changed.")] | UnsetType = UNSET
    cards_gone: Annotated[tuple[str, ...], about("With include=cards: the ids of those to take away.")] | UnsetType = (
        UNSET
    )
    turn: Annotated[Turn | None, about("With include=cards: the turn after it.")] | UnsetType = UNSET
    zones: Annotated[tuple[Zone, ...], about("With include=cards: the zones after it.")] | UnsetType = UNSET
    clock: Annotated[int, about("With include=cards: the game clock after it.")] | UnsetType = UNSET
    corrected: (
        Annotated[tuple["Served", ...], about("With include=corrected: the entries that it touched.")] | UnsetType
    ) = UNSET


class ServedEntry(Served, kw_only=True, omit_defaults=True):
    """An entry as it now stands, or last stood."""

    at: str
    by: Sender
    command: Command[Any] | None = None
    """Shown to the GM, to auditors and to the seat that sent it."""
    rolls: tuple[Roll, ...]
    events: tuple[Event[Any], ...]
    text: str
    headline: Annotated[str, about("What happened, in at most 200 characters, for this seat.")]
    table_headline: Annotated[str, about("The same for a public chat. It is empty if the table saw nothing.")]
    outcomes: Annotated[tuple[TabletopOutcome, ...], about("What happened, in one shape for every game.")]
    status: Status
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
    stopped: Stopped | None = None
    """In a player's batch that ended early: why. For its sender and the GM."""

    def concerns(self, character: str) -> bool:
        return any(character in mentions(event) for event in self.events)

    def has(self, event_type: str) -> bool:
        return any(tag_of(type(event)) == event_type for event in self.events)


class HiddenEntry(Served, kw_only=True):
    """An entry with nothing in it for this seat. It keeps cursors free of gaps."""

    hidden: Literal[True] = True


class HiddenCorrection(HiddenEntry, kw_only=True):
    """A secret correction, which has changed entries that this seat can see."""

    corrects: tuple[Mark, ...]


class _Shown(NamedTuple):
    """The parts of a served entry that depend on who is asking."""

    outcome: Outcome
    command: Command[Any] | None
    status: Status = "standing"
    original: Original | None = None
    corrected_by: int | None = None
    refusal: Refused | None = None
    corrects: tuple[Mark, ...] | None = None
    inserted_after: int | None = None


def serve(history: History, entry: AnyEntry, seat: Seat) -> Served:
    if history.run.record_open and seat.role == "player":  # A spectator's view may feed a public chat.
        seat = replace(seat, role="auditor")
    if entry.secret and not seat.sees_all:
        return _hidden(entry, seat)
    state = history.state_of(entry, lambda by, result: by == entry.seq or seat.sees(result))
    shown = _as_first_played(state, seat)
    if corrected_by := _corrected_by(history, state, seat):
        shown = _as_corrected(history, state, seat, shown, corrected_by)
    if entry.reach:
        shown = _as_a_correction(history, entry, seat, shown)
    if shown.outcome == NOTHING and shown.command is None and not shown.corrected_by:
        return _hidden(entry, seat)
    told = with_present_names(shown.outcome, history.run, seat)
    headline = headline_of(told.events, history.run.scene, seat)
    if told.rolls and not told.events:
        headline = "Something out of sight calls for a roll."
    return ServedEntry(
        seq=entry.seq,
        at=entry.at,
        by=Sender(entry.by.id, entry.by.name, entry.by.role, entry.by.via),
        command=shown.command,
        rolls=told.rolls,
        events=told.events,
        text=told.text,
        headline=_with_marks(headline, entry, seat),
        table_headline="" if entry.secret else _with_marks(_table_headline(history.run, shown), entry, ONLOOKER),
        outcomes=outcomes_of(told.events),
        status=shown.status,
        hash=entry.hash,
        secret=entry.secret,
        ref=entry.ref,
        original=shown.original,
        corrected_by=shown.corrected_by,
        refusal=shown.refusal,
        corrects=shown.corrects,
        inserted_after=shown.inserted_after,
        stopped=entry.stopped if shown.command else None,
    )


def _table_headline(run: AnyRun, shown: _Shown) -> str:
    outcome = _without_notes(shown.outcome) if shown.status in ("voided", "dropped") else shown.outcome
    if not (public := tuple(filter(ONLOOKER.sees, outcome.events))):
        return ""
    return headline_of(with_present_names(Outcome((), public), run, ONLOOKER).events, run.scene, ONLOOKER)


def _with_marks(headline: str, entry: AnyEntry, seat: Seat) -> str:
    """A correction's stored sentence cannot say what it touched, since that differs from seat to seat."""
    marks, deeds = list(_marks(entry, seat)) if entry.reach else [], []
    for status, deed in (("voided", "takes back"), ("standing", "brings back"), ("amended", "changes")):
        seqs = [f"{it.seq} to {it.through}" if it.through else str(it.seq) for it in marks if it.status == status]
        if len(seqs) > _MOST_NAMED:
            return headline
        if seqs:
            deeds.append(f"{deed} {'entry' if listing(seqs).isdigit() else 'entries'} {listing(seqs)}")
    return headline.replace(CORRECTS, f"The GM {listing(deeds)}", 1) if deeds else headline


def _hidden(entry: AnyEntry, seat: Seat) -> HiddenEntry:
    if entry.reach and (marks := tuple(_marks(entry, seat))):
        return HiddenCorrection(seq=entry.seq, hash=entry.hash, corrects=marks)
    return HiddenEntry(seq=entry.seq, hash=entry.hash)


def _as_first_played(state: EntryState, seat: Seat) -> _Shown:
    entry = state.entry
    may_read_command = seat.sees_all or (seat.id == entry.by.id and not entry.reach)
    return _Shown(state.first.seen_by(seat), entry.command if may_read_command else None)


def _as_corrected(history: History, state: EntryState, seat: Seat, as_played: _Shown, corrected_by: int) -> _Shown:
    entry, first, command = state.entry, as_played.outcome, as_played.command
    out_of_play = state.effect is NOTHING
    now = state.last.seen_by(seat)
    if now == NOTHING and out_of_play:
        now = first
    if not seat.sees_all:
        first = _without_notes(first)
        if out_of_play and _without_notes(now) != now:
            now, command = _without_notes(now), None
            if now == NOTHING and not entry.reach:
                return _Shown(NOTHING, None)
    first = with_present_names(first, history.run, seat)
    original = Original(command=command, rolls=first.rolls, events=first.events, text=first.text)
    if amendments := history.plan.amendments(entry.seq):
        command = _amended(entry, amendments[-1][1]) if seat.sees_all else None
    return _Shown(now, command, state.status, original, corrected_by, state.refusal if seat.sees_all else None)


def _amended(entry: AnyEntry, amendment: Amend[Any]) -> Any:
    if not entry.reach:
        return amendment.command
    edits = (
        Insert(it.after, amendment.command, amendment.dice or it.dice) if isinstance(it, Insert) else it
        for it in entry.command.edits
    )
    return replace(entry.command, edits=tuple(edits))


def _as_a_correction(history: History, entry: AnyEntry, seat: Seat, inserted: _Shown) -> _Shown:
    """A correction's own event comes first, and then whatever it inserted."""
    rolls, events = inserted.outcome
    return inserted._replace(
        outcome=Outcome(rolls, (*(_told_to(seat, history, it) for it in entry.events if seat.sees(it)), *events)),
        corrects=tuple(_marks(entry, seat)),
        inserted_after=history.plan.inserted[entry.seq].edit.after if rolls or events else None,
    )


def _told_to(seat: Seat, history: History, told: Any) -> Event[Any]:
    """Its owners may include hidden characters, and its disputes secret ones."""
    if not seat.sees_all:
        known = history.run.disputed_openly.__contains__
        owners = tuple(filter(seat.controls, told.owners))
        told = replace(
            told, owners=owners, settles=tuple(filter(known, told.settles)), reopens=tuple(filter(known, told.reopens))
        )
    return cast(Event[Any], told)


def _corrected_by(history: History, state: EntryState, seat: Seat) -> int | None:
    """The last correction of this entry that the seat could notice, unless all is as it was for that seat."""
    entry = state.entry
    if entry.seq not in history.run.corrected:
        return None
    noticed = [by for by, result in history.results(entry.seq) if by != entry.seq and seat.sees(result)]
    bare_correction = entry.reach and state.first == NOTHING
    if not (seat.sees_all or bare_correction) and state.first.seen_by(seat).matches(state.effect.seen_by(seat)):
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
