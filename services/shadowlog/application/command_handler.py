"""Commits an entry to a run exactly once: waits for the run's turn, decides, writes, and tries again after a race."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from shadowlog.access.quota import Quota
from shadowlog.access.run_access import RunAccess
from shadowlog.application.control import changed_seats, require_own_ids
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.race import Race
from shadowlog.clock import written
from shadowlog.delivery.notifier import Notifier
from shadowlog.errors import ServiceError
from shadowlog.runtime.charting import CHARTED_EVERY, chart_at_the_next_pause
from shadowlog.runtime.run_cache import CachedRun, RunCache
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.records import SecretSealed
from shadowlog.storage.runs import publish
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.dice.derivation import commitment
from shadowlog_domain.core.log.deciding import Decision, Stamp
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
    line: str | None = None
    """How a typed line was read."""


class _Spent(Exception):
    """A refusal that has been stored with its dice, and so is final."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def stamp() -> Stamp:
    noise = os.urandom(48)
    return Stamp(written(), noise[:16].hex(), noise[16:])


class CommandHandler:
    def __init__(self, scheduler: Scheduler, runs: RunCache, notifier: Notifier, quota: Quota) -> None:
        self._scheduler = scheduler
        self._runs = runs
        self._notifier = notifier
        self._quota = quota

    async def commit_entry(
        self, access: RunAccess, decide: Decide, idempotency: IdempotencyKey | None, expect: int | None, *, slow: bool
    ) -> Committed:
        """A `slow` decision is made off the event loop."""
        cached = access.cached
        async with Race(self._scheduler, cached) as race:
            while True:
                tried = cached.versions
                try:
                    _require_head(cached, expect)
                    return await self._attempt(access, decide, idempotency, race, slow)
                except _Spent as spent:
                    raise spent.refusal from None
                except (Refusal, ServiceError, Conflict) as setback:
                    if isinstance(setback, ServiceError) and setback.is_transient:
                        raise
                    # The key is looked up only now, so that a first attempt costs no query.
                    if idempotency and (entry := await self._sent_before(access, idempotency)):
                        return Committed(entry, replayed=True)
                    await cached.catch_up()
                    if tried == cached.versions and not isinstance(setback, Conflict):
                        raise
                    race.require_time()
                    if isinstance(setback, Conflict):
                        await race.lost()

    async def _attempt(
        self, access: RunAccess, decide: Decide, idempotency: IdempotencyKey | None, race: Race, slow: bool
    ) -> Committed:
        cached = access.cached
        history, secret, stamped = cached.history, cached.secret, stamp()
        deciding = partial(decide, history, access.seat(), secret, stamped)
        decision = await race.off_the_loop(deciding) if slow else deciding()
        if decision.refusal and idempotency and (entry := await self._sent_before(access, idempotency)):
            return Committed(entry, replayed=True)
        await require_own_ids(self._runs, cached, history.run, decision)
        if not decision.entry.redacts and access.caller.kind != "admin":
            await self._quota.require_room(cached.info.host)
        await self._write(cached, history.run, decision, stamped.next_secret, secret, idempotency, race.deadline)
        if decision.refusal:
            raise _Spent(decision.refusal)
        return Committed(decision.entry, replayed=False)

    async def _write(
        self,
        cached: CachedRun,
        before: AnyRun,
        decision: Decision,
        next_secret: bytes,
        secret: bytes,
        idempotency: IdempotencyKey | None,
        deadline: float,
    ) -> None:
        entry, line, run, refusal, seat_changes = decision
        store, work = self._scheduler.store, UnitOfWork()
        cached.log.stream.append(work, entry.seq, line)
        publish(store, work, cached.info, before, run)
        if idempotency and not refusal:
            store.keys_used.add(work, idempotency.used_for(cached.id, entry.seq))
        if run.commitment != commitment(secret):
            secret = next_secret
            store.secrets(cached.id).append(work, entry.seq, SecretSealed(secret))
        if cached.info.name == before.name != run.name:  # A redaction has changed it.
            cached.roster.describe(work, name=run.name)
        for seat in changed_seats(cached.seats, seat_changes):
            cached.roster_of(seat.id).add(work, seat)
        await self._scheduler.commit(work, deadline)
        cached.advance(run, secret, (entry,))
        self._notifier.announce(cached.id)
        if worth_keeping(run):
            self._scheduler.later(partial(cached.log.keep_unless_erased, run))
        # One past, since the step between samples doubles at such a seq.
        if run.seq > CHARTED_EVERY and (run.seq % CHARTED_EVERY == 1 or entry.reach or entry.redacts):
            chart_at_the_next_pause(self._scheduler, cached)

    async def _sent_before(self, access: RunAccess, idempotency: IdempotencyKey) -> AnyEntry | None:
        seat = access.seat()
        if seat.role == "spectator" or not (used := await idempotency.earlier(self._scheduler)):
            return None
        await access.cached.catch_up()
        entry = await self._scheduler.work(partial(access.cached.history.entry, used.seq))
        # Telling another seat whether its body is the same would let it test guesses at a command that it may not read.
        if seat.sees_all or (seat.id == entry.by.id and not entry.secret):
            idempotency.require_same_request(used, entry)
        return entry


def _require_head(cached: CachedRun, expect: int | None) -> None:
    if expect is not None and expect != cached.run.seq:
        raise ServiceError(
            "stale", f"The run is at entry {cached.run.seq}, not {expect}.", more={"seq": cached.run.seq}
        )
