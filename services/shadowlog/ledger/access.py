"""Who a key is, and with what seat it comes to a run."""

import hmac
from typing import NamedTuple

from shadowlog.ledger import keys
from shadowlog.ledger.facts import SeatFiled
from shadowlog.ledger.hosts import Hosts
from shadowlog.ledger.keys import ADMIN, Caller, unauthorized
from shadowlog.ledger.live import LiveRun, LiveRuns
from shadowlog.ledger.stored_log import no_such_run
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.seats import Seat


class Seated(NamedTuple):
    """A caller at one run."""

    live: LiveRun
    caller: Caller
    acting_as: str | None
    hosts: Hosts

    @property
    def is_host(self) -> bool:
        return self.caller.kind != "seat" and self.acting_as is None

    def seat(self) -> Seat:
        """Worked out afresh each time, since seats change and are revoked under open streams."""
        if self.live.erased:
            raise no_such_run()
        own = own_seat(self.caller, self.hosts, self.live)
        if self.acting_as is None:
            return own
        if not own.is_gm:
            raise Problem("forbidden", "Only a key with GM rights may act as another seat.")
        if not (other := self.live.seats.get(self.acting_as)):
            raise Problem("not_found", "This run has no such seat to act as.")
        return _seat(other, via=own.id)

    def require(self, what: str, *, auditors: bool = False) -> Seat:
        seat = self.seat()
        if not (seat.sees_all if auditors else seat.is_gm):
            raise Problem("forbidden", f"Only the GM{' or an auditor' if auditors else ''} may {what}.")
        return seat


def own_seat(caller: Caller, hosts: Hosts, live: LiveRun | None = None) -> Seat:
    if caller.kind == "admin":
        return Seat(ADMIN, "Admin", "gm")
    if caller.kind == "host" and (host := hosts.current.get(caller.id)):
        return Seat(host.id, host.name, "gm")
    if live and (seat := live.seats.get(caller.id)):
        return _seat(seat)
    raise unauthorized()


def _seat(filed: SeatFiled, via: str | None = None) -> Seat:
    return Seat(filed.id, filed.name, filed.role, filed.characters, via)


class Access:
    def __init__(self, admin_key: str, hosts: Hosts, runs: LiveRuns) -> None:
        self._admin_hash = keys.hash_of(admin_key)
        self._hosts = hosts
        self._runs = runs

    async def identify(self, key: str) -> Caller:
        digest = keys.hash_of(key)
        if hmac.compare_digest(digest, self._admin_hash):
            return Caller("admin", ADMIN)
        caller = keys.claimed_by(key)
        if caller and hmac.compare_digest(digest, await self._stored_hash(caller)):
            return caller
        raise unauthorized()

    async def _stored_hash(self, caller: Caller) -> str:
        if caller.run is None:
            host = await self._hosts.find(caller.id)
            return host.key_hash if host else ""
        try:
            live = await self._runs.get(caller.run, fresh=False)
            if caller.id not in live.seats:  # It may just have been made on another node.
                await live.catch_up()
        except Problem as problem:
            if problem.code == "not_found":
                return ""
            raise
        return live.seats[caller.id].key_hash if caller.id in live.seats else ""

    async def enter(self, caller: Caller, run: str, acting_as: str | None = None, *, fresh: bool = True) -> Seated:
        """Another's run is refused exactly like one that does not exist."""
        if caller.kind == "seat" and caller.run != run:
            raise no_such_run()
        live = await self._runs.get(run, fresh=fresh)
        if caller.kind == "host":
            if live.filed.host != caller.id:
                raise no_such_run()
            await self._hosts.find(caller.id)
        if acting_as and not fresh and acting_as not in live.seats:
            await live.catch_up()
        seated = Seated(live, caller, acting_as, self._hosts)
        seated.seat()
        return seated
