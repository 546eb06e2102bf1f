"""Runs blocking work on threads, with a bound on how much may wait."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from shadowlog.abandonment import until_abandoned
from shadowlog.errors import overloaded, unavailable
from shadowlog.storage.store import StorageError

T = TypeVar("T")

log = logging.getLogger(__name__)


class BoundedExecutor:
    """Threads for one kind of work, so that no kind can starve another."""

    def __init__(self, name: str, threads: int, max_waiting: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._room = threads + max_waiting
        self._closing = Event()

    async def __call__(self, work: Callable[[], T]) -> T:
        if self._room == 0:
            raise overloaded()
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, self._run, work)
        finally:
            self._room += 1

    def _run(self, work: Callable[[], T]) -> T:
        return until_abandoned(lambda: guarded(work), self._closing)

    def close(self) -> None:
        """Stops what it can, and waits for the rest. SQLite crashes if a connection is closed while it is in use."""
        self._closing.set()
        self._pool.shutdown(cancel_futures=True)


def guarded(work: Callable[[], T]) -> T:
    try:
        return work()
    except StorageError as error:
        log.warning("The database failed: %s", error)
        raise unavailable() from error
