"""The store as the event loop uses it: group commit, deadlines, and bounded queues."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from shadowlog.errors import ServiceError, overloaded, unavailable
from shadowlog.runtime.executor import BoundedExecutor, guarded
from shadowlog.runtime.fair_share import FairExecutor
from shadowlog.storage.store import Store
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork

T = TypeVar("T")

DB_TIMEOUT = 4.5
"""Seconds that a request waits for the database."""
MAX_WAITING = 2048
MAX_IN_A_COMMIT = 256

log = logging.getLogger(__name__)


def _give_up(done: asyncio.Future[None]) -> None:
    if not done.done():
        done.set_exception(unavailable())


class Scheduler:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._reads = BoundedExecutor("read", 6, MAX_WAITING)
        self._commits = BoundedExecutor("commit", 1, 0)
        self.work = FairExecutor(BoundedExecutor("work", 8, 256), each_run=2, waiting_each_key=64)
        """For folding, correcting and searching one run."""
        self.bulk = FairExecutor(BoundedExecutor("bulk", 2, 16), each_run=1, waiting_each_key=8)
        """For audits, imports and forks, which go through a whole log."""
        self.feed = BoundedExecutor("feed", 1, MAX_WAITING)
        """For the sequencer."""
        self._chores = BoundedExecutor("chore", 1, 256)
        self._waiting: list[tuple[UnitOfWork, asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def read(self, read: Callable[[], T]) -> T:
        """For a few rows. SQLite gives them sooner than a thread could be woken."""
        if not self.store.database.is_remote:
            return guarded(read)
        try:
            async with asyncio.timeout(DB_TIMEOUT):
                return await self._reads(read)
        except TimeoutError:
            raise unavailable() from None

    async def commit(self, work: UnitOfWork, deadline: float | None = None) -> None:
        """Returns once it is durable. Whatever waits while one commit runs shares the next."""
        if len(self._waiting) >= MAX_WAITING:
            raise overloaded()
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append((work, done))
        self._committer = self._committer or loop.create_task(self._commit_all())
        giving_up = loop.call_at(deadline or loop.time() + DB_TIMEOUT, _give_up, done)
        try:
            await done
        finally:
            giving_up.cancel()
        for update in work.after_commit:
            update()

    async def _commit_all(self) -> None:
        while self._waiting:
            batch = [waiting for waiting in self._waiting[:MAX_IN_A_COMMIT] if not waiting[1].done()]
            del self._waiting[:MAX_IN_A_COMMIT]
            await self._commit(batch)
        self._committer = None

    async def _commit(self, batch: list[tuple[UnitOfWork, asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await self._commits(lambda: self.store.commit(*(work for work, _ in batch)))
        except Exception as error:
            failure = error
        if isinstance(failure, Conflict) and len(batch) > 1:
            # One writer's lost race is no reason to fail the others.
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
            return
        for _, done in batch:
            if done.done():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    def later(self, chore: Callable[[], object], delay: float = 0) -> None:
        """For what can be left undone. A chore that gives False is tried again after the same delay."""

        async def attempt() -> None:
            try:
                while True:
                    await asyncio.sleep(delay)
                    if await self._chores(chore) is not False:
                        return
            except ServiceError as problem:
                log.warning("A chore was left undone: %s", problem.code)

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        if pending := {*self._tasks, *filter(None, [self._committer])}:
            await asyncio.wait(pending, timeout=1)
        for task in pending:
            task.cancel()
        for executor in (self._reads, self._commits, self.work, self.bulk, self.feed, self._chores):
            executor.close()
        self.store.close()
