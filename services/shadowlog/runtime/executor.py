"""Runs blocking work on threads, with a bound on how much may wait."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from shadowlog.errors import overloaded, unavailable
from shadowlog.storage.store import StorageError

T = TypeVar("T")

log = logging.getLogger(__name__)


class BoundedExecutor:
    """Threads for one kind of work, so that no kind can starve another."""

    def __init__(self, name: str, threads: int, max_waiting: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._room = threads + max_waiting

    async def __call__(self, work: Callable[[], T]) -> T:
        if self._room == 0:
            raise overloaded()
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, guarded, work)
        finally:
            self._room += 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def guarded(work: Callable[[], T]) -> T:
    try:
        return work()
    except StorageError as error:
        log.warning("The database failed: %s", error)
        raise unavailable() from error
