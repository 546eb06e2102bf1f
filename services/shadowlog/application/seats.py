"""Making, changing and revoking a run's seats and a campaign's members. They are kept beside the log, not in it."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from shadowlog.access import keys
from shadowlog.access.keys import Caller
from shadowlog.access.run_access import CampaignAccess, RunAccess
from shadowlog.application.next_run import homes_of
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.runtime.roster import Roster
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import CampaignInfo, SeatInfo, SeatRevoked
from shadowlog.storage.unit_of_work import UnitOfWork
from shadowlog_contracts.requests import NewSeat, SeatChanges, given_in
from shadowlog_contracts.responses import SeatSummary
from shadowlog_domain.core.basics.choices import called
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.seats import ONLOOKER
from shadowlog_domain.core.basics.values import is_id
from shadowlog_domain.core.rules.asking import labelled

MAX_SEATS = 500

Access = RunAccess | CampaignAccess
R = TypeVar("R", SeatInfo, SeatRevoked)


async def create_seat(
    services: Services, access: Access, wanted: NewSeat, maker_key: str = "", idempotency_key: str | None = None
) -> tuple[SeatSummary, str]:
    roster = _roster(access, id := new_id("s"))
    key, request = keys.seat_key(roster.info.id, id), ""
    if idempotency_key:
        id, key = keys.repeatable_seat(roster.info.id, maker_key, idempotency_key)
        request = hashlib.sha256(msgspec.json.encode(wanted)).hexdigest()[:32]
    access.require("manage seats")
    wanted = replace(wanted, characters=await _ids_of(services, access, wanted.characters))

    def made() -> SeatInfo:
        if id in roster.revoked or (id in roster.seats and roster.seats[id].request != request):
            detail = "This Idempotency-Key made another seat, or one that is revoked. Use a new key for a new seat."
            raise ServiceError("idempotency_key_reused", detail)
        if id in roster.seats:
            return roster.seats[id]
        if len(roster.seats) >= MAX_SEATS:
            raise ServiceError("limit_exceeded", f"There can be {MAX_SEATS} seats at most. Revoke some.")
        hashed = keys.hash_of(key)
        return SeatInfo(id=id, made_by_host=access.is_host, key_hash=hashed, request=request, **asdict(wanted))

    return _summary(await _append(services, access, roster, made), roster), key


def list_seats(access: Access, ref: str | None = None) -> tuple[SeatSummary, ...]:
    seats = access.cached.seats if isinstance(access, RunAccess) else access.campaign.seats
    return tuple(_summary(seat, _roster(access, seat.id)) for seat in seats.values() if ref in (None, seat.ref))


async def change_seat(services: Services, access: Access, id: str, changes: SeatChanges) -> SeatSummary:
    roster, given = _roster(access, id), given_in(changes)
    access.require("manage seats")
    if "characters" in given:
        given["characters"] = await _ids_of(services, access, given["characters"], _found(roster, id).characters)

    def changed() -> SeatInfo:
        seat = _found(roster, id)
        # Demoting the host's seat would be as good as revoking it. Who plays whom is the GM's business.
        if given.get("role", seat.role) != seat.role:
            _require_maker(access, seat, "change its role")
        if given.get("expires_at", seat.expires_at) != seat.expires_at:
            _require_maker(access, seat, "change when it expires")
        kept = given.get("characters", seat.characters)
        return replace(seat, **given, reserved=tuple(id for id in seat.reserved if id in kept))

    return _summary(await _append(services, access, roster, changed), roster)


async def rekey_seat(services: Services, access: Access, id: str) -> str:
    roster = _roster(access, id)
    key = keys.seat_key(roster.info.id, id)

    def rekeyed() -> SeatInfo:
        seat = _found(roster, id)
        # A GM replaces a player's leaked key, but must not take over another GM's seat.
        if seat.role == "gm" and seat.id != access.caller.id:
            _require_maker(access, seat, "give it a new key")
        return replace(seat, key_hash=keys.hash_of(key))

    await _append(services, access, roster, rekeyed)
    return key


async def revoke_seat(services: Services, access: Access, id: str) -> None:
    roster = _roster(access, id)

    def revoked() -> SeatRevoked:
        _require_maker(access, _found(roster, id), "revoke it")
        return SeatRevoked(id)

    await _append(services, access, roster, revoked)


def _roster(access: Access, seat: str) -> Roster[Any]:
    return access.cached.roster_of(seat) if isinstance(access, RunAccess) else access.campaign


async def _append(services: Services, access: Access, roster: Roster[Any], decide: Callable[[], R]) -> R:
    def add(work: UnitOfWork) -> tuple[R, SeatInfo | None]:
        access.require("manage seats")
        # By the key's own seat, since `as` never adds a right.
        if isinstance(roster.info, CampaignInfo) and not _is_of(roster, access.caller):
            raise ServiceError(
                "forbidden", "That seat belongs to the campaign, and only its host or its GMs may change it."
            )
        roster.add(work, record := decide())
        return record, roster.seats.get(record.id)

    record, old = await roster.change(add)
    if old and old.key_hash != getattr(record, "key_hash", None):
        services.witness.key_ended(roster.info.id, old.key_hash, revoked=isinstance(record, SeatRevoked))
    services.notifier.announce_seats(roster.runs if isinstance(roster.info, CampaignInfo) else [roster.info.id])
    return record


def _is_of(roster: Roster[Any], caller: Caller) -> bool:
    return caller.kind != "seat" or caller.id in roster.seats


async def _ids_of(
    services: Services, access: Access, characters: Sequence[str], had: Sequence[str] = ()
) -> tuple[str, ...]:
    """A name means someone in the table's sight. Any other id may be given before its character arrives."""
    if set(characters) <= set(had):
        return tuple(characters)
    homes = (
        dict.fromkeys(access.cached.run.scene.characters, access.cached)
        if isinstance(access, RunAccess)
        else await homes_of(services, access.campaign, access.seat())
    )
    in_sight = labelled(
        [it for id, cached in homes.items() if not (it := cached.run.scene.characters[id]).hidden], ONLOOKER
    )

    def id_of(i: int, text: str) -> str:
        if text in homes or text in had or (is_id(text) and not called(text, in_sight)):
            return text
        return character_called(text, in_sight, f"characters/{i}")

    return tuple(dict.fromkeys(id_of(*it) for it in enumerate(characters)))


def _summary(seat: SeatInfo, roster: Roster[Any]) -> SeatSummary:
    is_member = isinstance(roster.info, CampaignInfo)
    return SeatSummary(
        seat.id, seat.name, seat.role, seat.characters, seat.ref, seat.made_by_host, is_member, seat.expires_at
    )


def _found(roster: Roster[Any], id: str) -> SeatInfo:
    if id not in roster.seats:
        raise ServiceError("not_found", "There is no such seat here.")
    return roster.seats[id]


def _require_maker(access: Access, seat: SeatInfo, what: str) -> None:
    if seat.made_by_host and not access.is_host:
        raise ServiceError("forbidden", f"The host made this seat, and only the host may {what}.")
