"""Starts and stops a serving node's background work."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType

from shadowlog.application.after_restore import keep_watching
from shadowlog.application.services import Services
from shadowlog.application.startup import opened
from shadowlog.registry import Registry
from shadowlog.settings import Settings


@asynccontextmanager
async def running(settings: Settings, rulesets: Registry) -> AsyncIterator[Services]:
    async with opened(settings, rulesets) as services:
        jobs = (
            services.rate_limit.keep_square(settings.redis),
            services.feed.keep_sequencing(),
            services.webhooks.keep_sending(),
            keep_watching(services),
        )
        tasks = list(map(asyncio.create_task, jobs))
        _before_stopping(services.notifier.close)
        try:
            yield services
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)


def _before_stopping(act: Callable[[], None]) -> None:
    """The server waits for open connections before it tells the app of a stop, so streams must hear of it sooner."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    servers_own = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(act)
        if callable(handler := servers_own[signal.Signals(number)]):
            handler(number, frame)

    for number in servers_own:
        signal.signal(number, handle)
