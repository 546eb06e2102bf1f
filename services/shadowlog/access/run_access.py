"""The seat that a caller has at a run or a campaign, and what that seat may do."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from shadowlog.access.hosts import Hosts
from shadowlog.access.keys import ADMIN, Caller
from shadowlog.errors import ServiceError, no_such_run, unauthorized
from shadowlog.runtime.campaign_cache import Campaign
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.storage.records import SeatInfo
from shadowlog_domain.core.basics.seats import Seat


class RunAccess(NamedTuple):
    """A caller at one run."""

    cached: CachedRun
    caller: Caller
    acting_as: str | None
    hosts: Hosts

    @property
    def is_host(self) -> bool:
        return self.caller.kind != "seat" and self.acting_as is None

    @property
    def party(self) -> set[str]:
        return {id for seat in self.cached.seats.values() if seat.role == "player" for id in seat.characters}

    def seat(self) -> Seat:
        """Worked out afresh each time, since seats change and are revoked under open streams."""
        if self.cached.erased:
            raise no_such_run()
        own = own_seat(self.caller, self.hosts, self.cached.seats)
        if self.acting_as is None:
            return own
        if not own.is_gm:
            raise ServiceError("forbidden", "Only a key with GM rights may act as another seat.")
        if not (other := self.cached.seats.get(self.acting_as)):
            raise ServiceError("not_found", "This run has no such seat to act as.")
        return _seat(other, via=own.id)

    def require(self, what: str, *, auditors: bool = False) -> Seat:
        return _required(self.seat(), what, auditors)


def own_seat(caller: Caller, hosts: Hosts, seats: Mapping[str, SeatInfo] = {}) -> Seat:
    if caller.kind == "admin":
        return Seat(ADMIN, "Admin", "gm")
    if caller.kind == "host" and (host := hosts.current.get(caller.id)) and host.key_hash.startswith(caller.proof):
        return Seat(host.id, host.name, "gm")
    if (seat := seats.get(caller.id)) and seat.key_hash.startswith(caller.proof):
        if seat.expires_at and seat.expires_at.timestamp() <= time.time():
            raise unauthorized("That key has expired. Ask the GM for more time.")
        return _seat(seat)
    raise unauthorized()


def _seat(info: SeatInfo, via: str | None = None) -> Seat:
    return Seat(info.id, info.name, info.role, info.characters, via)


class CampaignAccess(NamedTuple):
    """A caller at one campaign."""

    campaign: Campaign
    caller: Caller
    hosts: Hosts

    @property
    def is_host(self) -> bool:
        return self.caller.kind != "seat"

    def seat(self) -> Seat:
        return own_seat(self.caller, self.hosts, self.campaign.seats)

    def require(self, what: str, *, auditors: bool = False) -> Seat:
        return _required(self.seat(), what, auditors)


def _required(seat: Seat, what: str, auditors: bool) -> Seat:
    if not (seat.sees_all if auditors else seat.is_gm):
        raise ServiceError("forbidden", f"Only the GM{' or an auditor' if auditors else ''} may {what}.")
    return seat
