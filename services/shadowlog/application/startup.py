"""Opens the services, and does what must come before anything is served or played."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from shadowlog.application.after_restore import recover_if_restored
from shadowlog.application.services import Services
from shadowlog.application.upgrade import upgrade_runs
from shadowlog.registry import Registry
from shadowlog.settings import Settings
from shadowlog.storage.migration import migrate
from shadowlog.storage.runs import sweep


@asynccontextmanager
async def opened(settings: Settings, rulesets: Registry) -> AsyncIterator[Services]:
    services = Services(settings, rulesets)
    try:
        await services.scheduler.bulk(lambda: migrate(services.store))
        async with services.notifier.running():
            await upgrade_runs(services)
            await recover_if_restored(services)
            services.scheduler.later(lambda: sweep(services.store))
            yield services
    finally:
        await services.scheduler.close()
