"""One decision's race with other nodes' writes. A slow one that keeps losing has them hold the run until it lands."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from shadowlog.errors import ServiceError, overloaded
from shadowlog.storage.async_store import DB_TIMEOUT, AsyncStore
from shadowlog.storage.event_store import Conflict
from shadowlog.storage.records import RunHeld
from shadowlog.storage.run_cache import TRUSTED_FOR, CachedRun

T = TypeVar("T")
_LOOK_EVERY = 0.1
_TOO_SLOW_TO_RACE = 0.05
_LOSSES_BEFORE_HOLDING = 2


class Race:
    """Entering it takes the run's turn on this node, and waits out any other node's hold."""

    def __init__(self, store: AsyncStore, live: CachedRun) -> None:
        self._store = store
        self._live = live
        self._now = asyncio.get_running_loop().time
        self.deadline = self._now() + DB_TIMEOUT
        self._took = 0.0
        self._losses = 0

    async def __aenter__(self) -> Self:
        await self._live.take_turn(self.deadline)
        try:
            while self._live.roster.held_until > time.time():
                self.require_time()
                await asyncio.sleep(_LOOK_EVERY)
                await self._live.catch_up()
        except BaseException:
            self._live.end_turn()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            if self._losses >= _LOSSES_BEFORE_HOLDING:
                with suppress(ServiceError):
                    await self._hold_until(0)
        finally:
            self._live.end_turn()

    def require_time(self) -> None:
        if self._now() > self.deadline:
            raise overloaded() from None

    async def off_the_loop(self, decide: Callable[[], T]) -> T:
        """Its time does not count against the deadline, which is for waiting."""
        started = self._now()
        decision = await self._store.work.unshared(decide)
        self._took = self._now() - started
        self.deadline += self._took
        await self._live.catch_up()  # Another node may have erased the run meanwhile.
        return decision

    async def lost(self) -> None:
        self._losses += self._took > _TOO_SLOW_TO_RACE
        if self._losses >= _LOSSES_BEFORE_HOLDING:
            # It runs out by itself, should this node die.
            await self._hold_until(time.time() + 2 * TRUSTED_FOR + 3 * self._took)
            await asyncio.sleep(TRUSTED_FOR + _LOOK_EVERY)  # By then every node must have heard.
            await self._live.catch_up()
            self.deadline = self._now() + DB_TIMEOUT

    async def _hold_until(self, until: float) -> None:
        async with self._live.roster.turn:
            with suppress(Conflict):  # A seat changed just then. The next lost race tries again.
                await self._store.write(rows := [self._live.roster.row(RunHeld(until))])
                self._live.fold_rosters(rows)
