"""Shares the threads for long work, so that one key or one run cannot take them all."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from shadowlog.abandonment import until_abandoned
from shadowlog.errors import ServiceError, overloaded
from shadowlog.runtime.executor import BoundedExecutor

T = TypeVar("T")
_LOOK_EVERY = 0.1


class Requester(NamedTuple):
    key: str
    run: str
    has_gone: Callable[[], Awaitable[bool]]


requester: ContextVar[Requester | None] = ContextVar("requester", default=None)
"""Whose request is being answered. The service's own work has none, and waits for no share."""


class _Share:
    def __init__(self, at_once: int) -> None:
        self.turn = asyncio.Semaphore(at_once)
        self.waiting = 0


class FairExecutor:
    """A key has one job running on a run, and a run a few. The rest wait in their own line, not in everyone's."""

    def __init__(self, threads: BoundedExecutor, *, each_run: int, waiting_each_key: int) -> None:
        self.unshared = threads
        self._each_run = each_run
        self._waiting_each_key = waiting_each_key
        self._shares: WeakValueDictionary[tuple[str, ...], _Share] = WeakValueDictionary()

    async def __call__(self, work: Callable[[], T]) -> T:
        if not (asker := requester.get()):
            return await self.unshared(work)
        own = self._shares.setdefault((asker.run, asker.key), _Share(1))
        its_run = self._shares.setdefault((asker.run,), _Share(self._each_run))
        if own.waiting >= self._waiting_each_key:
            raise ServiceError("rate_limited", "This key has too many long requests under way.")
        must_wait = own.turn.locked() or its_run.turn.locked()
        own.waiting += 1
        try:
            async with own.turn, its_run.turn:
                if must_wait and await asker.has_gone():
                    raise overloaded()
                return await self._while_wanted(work, asker)
        finally:
            own.waiting -= 1

    async def _while_wanted(self, work: Callable[[], T], asker: Requester) -> T:
        abandoned = Event()

        async def watch() -> None:
            while not abandoned.is_set():
                await asyncio.sleep(_LOOK_EVERY)
                if await asker.has_gone():
                    abandoned.set()

        watching = asyncio.create_task(watch())
        try:
            return await self.unshared(partial(until_abandoned, work, abandoned))
        finally:
            watching.cancel()

    def close(self) -> None:
        self.unshared.close()
