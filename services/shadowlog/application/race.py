"""One decision's race with other nodes' writes. A slow one that keeps losing has them hold the run until it lands."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from shadowlog.errors import ServiceError, overloaded
from shadowlog.runtime.run_cache import TRUSTED_FOR, CachedRun
from shadowlog.runtime.scheduler import DB_TIMEOUT, Scheduler
from shadowlog.storage.records import RunHeld

T = TypeVar("T")
_LOOK_EVERY = 0.1
_TOO_SLOW_TO_RACE = 0.05
_LOSSES_BEFORE_HOLDING = 2


class Race:
    """Entering it takes the run's turn on this node, and waits out any other node's hold."""

    def __init__(self, scheduler: Scheduler, cached: CachedRun) -> None:
        self._scheduler = scheduler
        self._cached = cached
        self._now = asyncio.get_running_loop().time
        self.deadline = self._now() + DB_TIMEOUT
        self._took = 0.0
        self._losses = 0

    async def __aenter__(self) -> Self:
        await self._cached.take_turn(self.deadline)
        try:
            while self._cached.roster.held_until > time.time():
                self.require_time()
                await asyncio.sleep(_LOOK_EVERY)
                await self._cached.catch_up()
        except BaseException:
            self._cached.end_turn()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            if self._losses >= _LOSSES_BEFORE_HOLDING:
                with suppress(ServiceError):
                    await self._hold_until(0)
        finally:
            self._cached.end_turn()

    def require_time(self) -> None:
        if self._now() > self.deadline:
            raise overloaded() from None

    async def off_the_loop(self, decide: Callable[[], T]) -> T:
        """Its time does not count against the deadline, which is for waiting."""
        started = self._now()
        decision = await self._scheduler.work.unshared(decide)
        self._took = self._now() - started
        self.deadline += self._took
        await self._cached.catch_up()  # Another node may have erased the run meanwhile.
        return decision

    async def lost(self) -> None:
        self._losses += self._took > _TOO_SLOW_TO_RACE
        if self._losses >= _LOSSES_BEFORE_HOLDING:
            # It runs out by itself, should this node die.
            await self._hold_until(time.time() + 2 * TRUSTED_FOR + 3 * self._took)
            await asyncio.sleep(TRUSTED_FOR + _LOOK_EVERY)  # By then every node must have heard.
            await self._cached.catch_up()
            self.deadline = self._now() + DB_TIMEOUT

    async def _hold_until(self, until: float) -> None:
        roster = self._cached.roster
        await roster.change(lambda work: roster.add(work, RunHeld(until)))
