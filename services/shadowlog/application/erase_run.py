"""Erases a run for good."""

import asyncio
from functools import partial

from shadowlog.access.run_access import RunAccess
from shadowlog.application.services import Services
from shadowlog.runtime.run_cache import TRUSTED_FOR
from shadowlog.storage.runs import erase, tidy

_MAX_WAIT = 60
_TRIES_BEFORE_ANSWERING = 8


async def erase_run(services: Services, access: RunAccess) -> None:
    cached, store, scheduler = access.cached, services.store, services.scheduler
    # A correction may be a long while deciding. Once it has the run's turn, it lands before this.
    await cached.take_turn(asyncio.get_running_loop().time() + _MAX_WAIT)
    try:
        await scheduler.work(partial(erase, store, cached.info))
        cached.forget()
    finally:
        cached.end_turn()
    services.notifier.announce(cached.id)
    # A command already under way on another node may yet land, and a backup may be reading the old rows.
    scheduler.later(partial(tidy, store, cached.id), delay=3 * TRUSTED_FOR)
    for _ in range(_TRIES_BEFORE_ANSWERING):
        if await scheduler.work(store.purge):
            return
