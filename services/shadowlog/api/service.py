"""What a running node is made of."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType
from typing import NamedTuple

from shadowlog.api.limits import RateLimit
from shadowlog.api.metrics import Metrics
from shadowlog.ledger.ledger import Ledger, opened
from shadowlog.logs import AccessLog
from shadowlog.settings import Settings


class Service(NamedTuple):
    settings: Settings
    ledger: Ledger
    rate_limit: RateLimit
    metrics: Metrics
    access_log: AccessLog


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Service]:
    async with opened(settings) as ledger:
        service = Service(settings, ledger, RateLimit(settings.rate_limit), Metrics(ledger), AccessLog())
        squaring = asyncio.create_task(service.rate_limit.keep_square(ledger.relay.redis if ledger.relay else None))
        _before_stopping(ledger.feed.close)
        try:
            yield service
        finally:
            squaring.cancel()
            service.access_log.flush()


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
