"""Plays a seat's command, or its typed line."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.arrivals import with_arrivals
from shadowlog.application.command_handler import Committed
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.library import follow_redaction
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.storage.records import SeatInfo
from shadowlog_contracts.requests import CommandRequest
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.words import count_of
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, Stamp
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Redact
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.revisions import CORE_REVISION
from shadowlog_domain.core.sending.commands import decide_sent, understanding_in
from shadowlog_domain.core.sending.typed import repeats_a_secret

_CROWD = 40
"""With more characters than this, even the end of a turn may take a while."""


async def send_command(
    services: Services, access: RunAccess, request: CommandRequest[Any], key: str | None = None
) -> Committed:
    """The request's command is JSON, as it was sent."""
    rules = access.cached.rules
    filled, warnings = await with_arrivals(services, access, request)
    slips: list[str] = []
    reading: list[str | None] = [None]

    def play(history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
        party = access.party
        if request.during:
            _require_turn(history, seat, request.during)
        with understanding_in(
            history, seat, filled.command, filled.line, party, filled.character or None
        ) as understood:
            command, slips[:], written = understood
            reading[0] = written() if filled.line else None
            hidden = filled.secret or repeats_a_secret(history, seat, request.line or "")
            envelope = CommandEnvelope(command=command, dice=request.dice, secret=hidden, ref=request.ref)
            names, owners_throw = _seat_names(access, command), bool(request.owners_throw)
            return decide_sent(history, seat, envelope, secret, stamp, names, party, owners_throw=owners_throw)

    def same_as(entry: AnyEntry) -> bool:
        by_hand = tuple(roll.faces for roll in entry.rolls if roll.source == "table")
        command = as_decoded(request.command, codec_of(rules).command)
        if entry.core_revision < CORE_REVISION and isinstance(command, Struct) and type(command) is type(entry.command):
            # An earlier release stored a default where this one leaves the field out.
            unset = (name for name, it in asdict(command).items() if it is UNSET)
            command = replace(command, **{name: getattr(entry.command, name) for name in unset})
        asked = (command, request.secret, request.ref, request.dice or ())
        return (entry.command, entry.secret, entry.ref, by_hand) == asked

    idempotency = (
        IdempotencyKey.of(access.cached.id, key, replace(request, expect=None, during=UNSET), same_as) if key else None
    )
    kind = verbs_of(rules).by_tag.get(str((request.command or {}).get("type")))  # A line's is not known yet.
    slow = not kind or kind.takes_long or len(access.cached.run.scene.characters) > _CROWD
    committed = await services.commands.commit_entry(access, play, idempotency, request.expect, slow=slow)
    if committed.entry.redacts:  # On a retry too, in case the first answer was lost before this.
        await follow_redaction(services, access.cached)
    return committed._replace(
        warnings=() if committed.replayed else (*warnings, *slips, *_of_the_entry(committed.entry)),
        line=None if committed.replayed else reading[0],
    )


def _require_turn(history: History, seat: Seat, during: str) -> None:
    turn = history.run.scene.view(seat).shown_turn()
    if not turn or turn.id != during:
        raise ServiceError("stale", "The turn has moved on, so nothing was played.", more={"seq": history.run.seq})


def as_decoded(sent: object, kind: Any) -> object:
    try:
        return msgspec.convert(sent, kind)
    except msgspec.ValidationError:
        return None


def _of_the_entry(entry: AnyEntry) -> Iterator[str]:
    if entry.stopped:
        yield f"The batch stopped after {count_of(entry.stopped.at, 'command')}. {entry.stopped.detail}"


def _seat_names(access: RunAccess, command: object) -> list[str]:
    if not isinstance(command, Redact):
        return []
    cached = access.cached
    records = (row.record for roster in (cached.roster, cached.campaign) if roster for row in roster.stream.read())
    return [seat.name for seat in records if isinstance(seat, SeatInfo) and seat.id == command.seat]
