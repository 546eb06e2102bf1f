"""Brings the runs of an earlier format up to date, where that takes their rules. One that is cut short goes on."""

import logging
from contextlib import suppress
from functools import partial

import msgspec

from shadowlog.access.keys import AS_ADMIN
from shadowlog.application.control import changed_seats
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.storage.records import Outdated
from shadowlog.storage.runs import publish
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, SeatChange, Stamp, assignments, decide
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import Redact
from shadowlog_domain.core.redaction.old_words import with_old_words_masked, without_old_words

log = logging.getLogger(__name__)


async def upgrade_runs(services: Services) -> None:
    for outdated in await services.scheduler.read(lambda: list(services.store.outdated)):
        try:
            await _upgrade(services, outdated)
        except (ServiceError, msgspec.MsgspecError, LookupError) as error:  # It cannot be served either.
            log.warning("Run %s cannot be read, and will be upgraded once it can: %s", outdated.run, error)


async def _upgrade(services: Services, outdated: Outdated) -> None:
    access = await services.authenticator.enter(AS_ADMIN, outdated.run)
    cached = access.cached
    if cached.run.unmasked_words:
        name = without_old_words(cached.history, cached.info.name)
        if name != cached.info.name:
            await cached.roster.change(lambda work: cached.roster.describe(work, name=name))
        await services.commands.commit_entry(access, partial(_masking, cached), None, None, slow=True)
    work = UnitOfWork()
    services.store.outdated.remove(work, run=cached.id, must_match=True)
    if outdated.format == 1 and not await services.scheduler.read(lambda: services.store.statuses.get(run=cached.id)):
        publish(services.store, work, cached.info, None, cached.run)
    for seat in changed_seats(cached.seats, await services.scheduler.work(partial(_lapsed_grants, cached.history))):
        cached.roster_of(seat.id).add(work, seat)
    with suppress(Conflict):  # Another node has done it.
        await services.scheduler.commit(work)


def _masking(cached: CachedRun, history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
    envelope = CommandEnvelope(command=Redact(seqs=(1,)))
    names = ((it, without_old_words(history, it.name)) for it in cached.seats.values())
    renames = tuple(SeatChange(it.id, name=name) for it, name in names if name != it.name)
    return with_old_words_masked(history, decide(history, seat, envelope, secret, stamp))._replace(seat_changes=renames)


def _lapsed_grants(history: History) -> list[SeatChange]:
    """Release 2 left a seat in control after the grant was taken back, and the id free for someone else."""
    states = [history.state_of(history.entry(seq)) for seq in history.run.corrected]
    lapsed = assignments(event for it in states for event in (*it.first.events, *it.last.events))
    if lapsed:
        lapsed -= assignments(event for it in history.timeline(1, history.run.seq) for event in it.effect.events)
    sheets = history.run.scene.characters
    return [SeatChange(seat, loses=id) for seat, id in sorted(lapsed) if id not in sheets or sheets[id].hidden]
