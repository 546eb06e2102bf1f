"""Commits an entry to a run exactly once: waits for the run's turn, decides, writes, and tries again after a race."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from shadowlog.access.quota import Quota
from shadowlog.access.run_access import RunAccess
from shadowlog.application.control import changed_seats, require_own_ids
from shadowlog.application.race import Race
from shadowlog.clock import written
from shadowlog.delivery.notifier import Notifier
from shadowlog.errors import ServiceError
from shadowlog.storage.async_store import AsyncStore
from shadowlog.storage.event_store import Conflict
from shadowlog.storage.idempotency import IdempotencyKey
from shadowlog.storage.records import Row, SecretSealed
from shadowlog.storage.run_cache import CachedRun, RunCache
from shadowlog.storage.run_rows import next_rows, relabelling
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.dice.derivation import commitment
from shadowlog_domain.core.log.deciding import Decision, SeatChange, Stamp
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.in_memory import worth_keeping
from shadowlog_domain.core.log.run import AnyRun

Decide = Callable[[History, Seat, bytes, Stamp], Decision]
"""Makes the next entry from the run as it stands, the sender's seat and the dice secret."""


class Committed(NamedTuple):
    entry: AnyEntry
    replayed: bool
    """Whether the idempotency key had stored it before."""
    warnings: tuple[str, ...] = ()


class _Spent(Exception):
    """A refusal that has been stored with its dice, and so is final."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def stamp() -> Stamp:
    noise = os.urandom(48)
    return Stamp(written(), noise[:16].hex(), noise[16:])


class CommandHandler:
    def __init__(self, store: AsyncStore, runs: RunCache, notifier: Notifier, quota: Quota) -> None:
        self._store = store
        self._runs = runs
        self._notifier = notifier
        self._quota = quota

    async def commit_entry(
        self, access: RunAccess, decide: Decide, once: IdempotencyKey | None, expect: int | None, *, slow: bool
    ) -> Committed:
        """A `slow` decision is made off the event loop."""
        live = access.live
        async with Race(self._store, live) as race:
            while True:
                tried = live.versions
                try:
                    _require_head(live, expect)
                    return await self._attempt(access, decide, once, race, slow)
                except _Spent as spent:
                    raise spent.refusal from None
                except (Refusal, ServiceError, Conflict) as setback:
                    if isinstance(setback, ServiceError) and setback.is_transient:
                        raise
                    # The key is looked up only now, so that a first attempt costs no query.
                    if once and (entry := await self._sent_before(access, once)):
                        return Committed(entry, replayed=True)
                    await live.catch_up()
                    if tried == live.versions and not isinstance(setback, Conflict):
                        raise
                    race.require_time()
                    if isinstance(setback, Conflict):
                        await race.lost()

    async def _attempt(
        self, access: RunAccess, decide: Decide, once: IdempotencyKey | None, race: Race, slow: bool
    ) -> Committed:
        live = access.live
        history, secret, stamped = live.history, live.secret, stamp()
        deciding = partial(decide, history, access.seat(), secret, stamped)
        decision = await race.off_the_loop(deciding) if slow else deciding()
        if decision.refusal and once and (entry := await self._sent_before(access, once)):
            return Committed(entry, replayed=True)
        await require_own_ids(self._runs, live, history.run, decision)
        if not decision.entry.redacts and access.caller.kind != "admin":
            await self._quota.require_room(live.filed.host)
        await self._write(live, history.run, decision, stamped.next_secret, secret, once, race.deadline)
        if decision.refusal:
            raise _Spent(decision.refusal)
        return Committed(decision.entry, replayed=False)

    async def _write(
        self,
        live: CachedRun,
        before: AnyRun,
        decision: Decision,
        next_secret: bytes,
        secret: bytes,
        once: IdempotencyKey | None,
        deadline: float,
    ) -> None:
        entry, line, run, refusal, seat_changes = decision
        rows = [Row(live.log.stream, entry.seq, line)]
        if once and not refusal:
            rows.append(once.row(live.id, entry.seq))
        rows += next_rows(live.filed, before, run)
        if run.commitment != commitment(secret):
            secret = next_secret
            rows.append(Row(f"secrets:{live.id}", entry.seq, SecretSealed(secret)))
        seats = _roster_rows(live, seat_changes, run.name if before.name == live.filed.name else live.filed.name)
        await self._store.write([*rows, *seats], deadline)
        live.fold_rosters(seats)
        live.advance(run, secret, (entry,))
        self._notifier.announce(live.id)
        if worth_keeping(run):
            self._store.later(partial(live.log.keep_unless_erased, run))

    async def _sent_before(self, access: RunAccess, once: IdempotencyKey) -> AnyEntry | None:
        seat = access.seat()
        if seat.role == "spectator" or not (used := await once.earlier(self._store)):
            return None
        await access.live.catch_up()
        entry = await self._store.work(partial(access.live.history.entry, used.seq))
        # Telling another seat whether its body is the same would let it test guesses at a command that it may not read.
        if seat.sees_all or (seat.id == entry.by.id and not entry.secret):
            once.require_same_request(used, entry)
        return entry


def _roster_rows(live: CachedRun, changes: Sequence[SeatChange], name: str) -> list[Row]:
    """They take effect in the entry's own commit. A redaction may have changed the run's `name`."""
    rows = relabelling(live.roster, name=name) if name != live.filed.name else []
    for seat in changed_seats(live.seats, changes):
        roster = live.roster_of(seat.id)
        rows.append(roster.row(seat, sum(row.originator_id == roster.stream for row in rows)))
    return rows


def _require_head(live: CachedRun, expect: int | None) -> None:
    if expect is not None and expect != live.run.seq:
        raise ServiceError("stale", f"The run is at entry {live.run.seq}, not {expect}.", more={"seq": live.run.seq})
