"""Keeps the runs that someone is waiting on up to date. A hint only hurries it: the database is polled anyway."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from shadowlog.access.hosts import Hosts
from shadowlog.access.run_access import RunAccess
from shadowlog.delivery.relay import Relay
from shadowlog.errors import ServiceError, overloaded
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.stream import Stream

POLL_SECONDS = 0.5
MAX_READERS = 10_000
MAX_READERS_A_RUN = 1000
MAX_READERS_A_KEY = 100


class Notifier:
    def __init__(self, scheduler: Scheduler, hosts: Hosts, relay: Relay | None) -> None:
        self._scheduler = scheduler
        self._hosts = hosts
        self._relay = relay
        self._watched: dict[str, CachedRun] = {}
        self._hinted: set[str] = set()
        self._hint = asyncio.Event()
        self._catching_up: set[asyncio.Task[None]] = set()
        self.on_news: Callable[[], None] = lambda: None
        """Called when any run may have moved on, here or on another node."""
        self.readers = 0
        self.closing = False

    def announce(self, run: str) -> None:
        """Tells other nodes that a run or its seats have changed."""
        self.on_news()
        if self._relay:
            self._relay.announce(run)

    def announce_seats(self, runs: Iterable[str]) -> None:
        for run in runs:
            self.announce(run)
            if run in self._watched:
                self._watched[run].wake()

    def require_room(self, access: RunAccess | None = None) -> None:
        holders = list(access.cached.readers.values()) if access else []
        if access and holders.count(access.caller.id) >= MAX_READERS_A_KEY:
            raise ServiceError("rate_limited", f"A key may hold {MAX_READERS_A_KEY} streams and long polls on a run.")
        if self.readers >= MAX_READERS or len(holders) >= MAX_READERS_A_RUN or self.closing:
            raise overloaded()

    @contextmanager
    def watching(self, access: RunAccess) -> Iterator[asyncio.Event]:
        """Gives an event that is set whenever there may be news. A reader holds no queue, only its cursor."""
        cached, news = access.cached, asyncio.Event()
        cached.readers[news] = access.caller.id
        self._watched[cached.id] = cached
        self.readers += 1
        try:
            yield news
        finally:
            self.readers -= 1
            del cached.readers[news]
            if not cached.readers:
                cached.recent.clear()
                del self._watched[cached.id]

    def wake_all(self) -> None:
        for cached in self._watched.values():
            cached.wake()

    def close(self) -> None:
        """Ends every stream and long poll, which would otherwise keep the server from stopping."""
        self.closing = True
        self.wake_all()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        jobs = [self._poll(), self._follow_hints(), *(self._relay.jobs(self._take_hint) if self._relay else ())]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            self.close()
            for task in (*tasks, *self._catching_up):
                task.cancel()
            await asyncio.wait(tasks, timeout=1)
            if self._relay:
                await self._relay.close()

    def _take_hint(self, run: str) -> None:
        self.on_news()
        if run in self._watched:
            self._hinted.add(run)
            self._hint.set()

    async def _follow_hints(self) -> None:
        while await self._hint.wait():
            self._hint.clear()
            hinted, self._hinted = self._hinted, set()
            await self._refresh([self._watched[run] for run in hinted if run in self._watched])

    async def _poll(self) -> None:
        hosts_seen = 0
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._watched:
                await self._refresh(list(self._watched.values()))
                with suppress(ServiceError):
                    await self._hosts.catch_up()
                if self._hosts.version != hosts_seen:
                    hosts_seen = self._hosts.version
                    self.wake_all()

    async def _refresh(self, runs: list[CachedRun]) -> None:
        streams = list({stream for cached in runs for stream in cached.versions})
        try:
            heads = await self._scheduler.read(lambda: self._scheduler.store.heads(streams))
        except ServiceError:
            return
        for cached in runs:
            if cached.campaign:
                cached.wake()  # Another of its runs may have taken in a change to a member.
            if any(heads.get(stream, version) != version for stream, version in cached.versions.items()):
                # Apart, so that one run's long fold keeps no other run's readers waiting.
                task = asyncio.create_task(_reach(cached, heads))
                self._catching_up.add(task)
                task.add_done_callback(self._catching_up.discard)


async def _reach(cached: CachedRun, heads: dict[Stream[Any], int]) -> None:
    with suppress(ServiceError):
        await cached.reach(heads)
