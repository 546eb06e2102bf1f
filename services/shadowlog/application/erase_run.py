"""Erases a run for good."""

import asyncio
from functools import partial

from shadowlog.access.run_access import RunAccess
from shadowlog.application.audit_run import forget_audit
from shadowlog.application.next_run import homes_of, runs_of
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.runtime.run_cache import TRUSTED_FOR
from shadowlog.storage.runs import erase, tidy
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.log.links import links_in_force

_MAX_WAIT = 60
_TRIES_BEFORE_ANSWERING = 8


async def erase_run(services: Services, access: RunAccess, *, roll_back: bool) -> None:
    if not roll_back:
        await _require_no_loss(services, access)
    cached, store, scheduler = access.cached, services.store, services.scheduler
    # A correction may be a long while deciding. Once it has the run's turn, it lands before this.
    await cached.take_turn(asyncio.get_running_loop().time() + _MAX_WAIT)
    try:
        await scheduler.work(partial(erase, store, cached.info))
        cached.forget()
        forget_audit(cached.id)
    finally:
        cached.end_turn()
    services.notifier.announce(cached.id)
    # A command already under way on another node may yet land, and a backup may be reading the old rows.
    scheduler.later(partial(tidy, store, cached.id), delay=3 * TRUSTED_FOR)
    for _ in range(_TRIES_BEFORE_ANSWERING):
        if await scheduler.work(store.purge):
            return


async def _require_no_loss(services: Services, access: RunAccess) -> None:
    """Erasing the last run plainly takes its evening back. Erasing an earlier one would do so unnoticed."""
    cached = access.cached
    if not cached.campaign or (await runs_of(services, cached.campaign))[-1:] == [cached]:
        return
    homes, carried = await homes_of(services, cached.campaign, access.seat()), links_in_force(cached.history)
    names = [
        cached.run.scene.characters[id].name for link in carried for id in link.characters if homes.get(id) is cached
    ]
    if names:
        detail = f"{listing(names)} last played in this run, and would go back to how they were before it."
        raise ServiceError("against_the_rules", detail, pointer="/roll_back")
