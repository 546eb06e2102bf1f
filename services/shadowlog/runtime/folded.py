"""A short stream that is kept folded in memory, and catches up from the database."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.stream import Row, Stream
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork

R = TypeVar("R")
T = TypeVar("T")


class Folded(Generic[R]):
    def __init__(self, scheduler: Scheduler, stream: Stream[R]) -> None:
        self.scheduler = scheduler
        self.stream = stream
        self.version = 0
        self._turn = asyncio.Lock()

    def apply(self, record: R) -> None:
        raise NotImplementedError

    def reset(self) -> None:
        self.version = 0

    async def catch_up(self) -> None:
        known = self.version
        head = await self.scheduler.read(lambda: self.scheduler.store.head(self.stream))
        if head < known:  # It was deleted, or the database was put back to an earlier time.
            self.reset()
        await self.reach(head)

    async def reach(self, head: int) -> None:
        if head > (known := self.version):
            self._fold(await self.scheduler.read(lambda: list(self.stream.read(known))))

    def add(self, work: UnitOfWork, record: R) -> None:
        """It is folded in once the work is committed."""
        version = self.stream.next_version(work, self.version)
        self.stream.append(work, version, record)
        work.after_commit.append(lambda: self._fold([Row(version, record)]))

    async def change(self, decide: Callable[[UnitOfWork], T]) -> T:
        """Decides again after a lost race. One at a time on this node, or many at once would each keep losing."""
        async with self._turn:
            while True:
                with suppress(Conflict):
                    decided = decide(work := UnitOfWork())
                    await self.scheduler.commit(work)
                    return decided
                await self.catch_up()

    def _fold(self, rows: Iterable[Row[R]]) -> None:
        for version, record in rows:
            if version == self.version + 1:
                self.version = version
                self.apply(record)


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Kept = TypeVar("Kept", bound=_HasId)
Gone = TypeVar("Gone", bound=_HasId)


class Directory(Folded[Kept | Gone], Generic[Kept, Gone]):
    """The last record of one kind for each id. One of the other kind removes it."""

    def __init__(self, scheduler: Scheduler, stream: Stream[Kept | Gone], kept: type[Kept]) -> None:
        super().__init__(scheduler, stream)
        self._kept = kept
        self.current: dict[str, Kept] = {}

    def apply(self, record: Kept | Gone) -> None:
        if isinstance(record, self._kept):
            self.current[record.id] = record
        else:
            self.current.pop(record.id, None)

    def reset(self) -> None:
        self.version, self.current = 0, {}
