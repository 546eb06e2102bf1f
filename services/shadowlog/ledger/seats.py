"""Making, changing and revoking a run's seats. They are kept beside the log, not in it."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import asdict, replace

from shadowlog.feed.feed import Feed
from shadowlog.ledger import keys
from shadowlog.ledger.access import Seated
from shadowlog.ledger.books import Conflict
from shadowlog.ledger.facts import Row, SeatFiled, SeatRevoked
from shadowlog.ledger.store import Store
from shadowlog_contracts.problems import Problem
from shadowlog_contracts.requests import NewSeat, SeatChanges

MOST_SEATS = 500

F = TypeVar("F", SeatFiled, SeatRevoked)


class Seats:
    def __init__(self, store: Store, feed: Feed) -> None:
        self._store = store
        self._feed = feed

    async def make(self, seated: Seated, wanted: NewSeat) -> tuple[SeatFiled, str]:
        id = keys.new_id("s")
        key = keys.seat_key(seated.live.id, id)

        def made() -> SeatFiled:
            if len(seated.live.seats) >= MOST_SEATS:
                raise Problem("limit_exceeded", f"A run has {MOST_SEATS} seats at most. Revoke some.")
            return SeatFiled(id=id, made_by_host=seated.is_host, key_hash=keys.hash_of(key), **asdict(wanted))

        return await self._append(seated, made), key

    async def change(self, seated: Seated, id: str, changes: SeatChanges) -> SeatFiled:
        given = {name: value for name, value in asdict(changes).items() if value is not UNSET}

        def changed() -> SeatFiled:
            seat = _found(seated, id)
            # Demoting the host's seat would be as good as revoking it. Who plays whom is the GM's business.
            if given.get("role", seat.role) != seat.role:
                _require_maker(seated, seat, "change its role")
            return replace(seat, **given)

        return await self._append(seated, changed)

    async def revoke(self, seated: Seated, id: str) -> None:
        def revoked() -> SeatRevoked:
            _require_maker(seated, _found(seated, id), "revoke it")
            return SeatRevoked(id)

        await self._append(seated, revoked)

    async def _append(self, seated: Seated, decide: Callable[[], F]) -> F:
        live = seated.live
        while True:
            seated.require("manage seats")
            fact = decide()
            row = Row(live.roster_stream, live.roster_version + 1, fact)
            try:
                await self._store.write([row])
            except Conflict:
                await live.catch_up()
            else:
                live.fold_roster([row])
                self._feed.announce(live.id)
                return fact


def _found(seated: Seated, id: str) -> SeatFiled:
    if id not in seated.live.seats:
        raise Problem("not_found", "This run has no such seat.")
    return seated.live.seats[id]


def _require_maker(seated: Seated, seat: SeatFiled, what: str) -> None:
    if seat.made_by_host and not seated.is_host:
        raise Problem("forbidden", f"The host made this seat, and only the host may {what}.")
