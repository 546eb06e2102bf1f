"""One feed of the entries of all of a host's runs: in order within each run, with no gap or repeat from any cursor."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from shadowlog.delivery.notifier import POLL_SECONDS, Notifier
from shadowlog.delivery.paging import filling_a_page
from shadowlog.errors import ServiceError
from shadowlog.runtime.run_cache import RunCache
from shadowlog.runtime.scheduler import Scheduler
from shadowlog_contracts.responses import FeedItem
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.views.serving import serve

_GATHER_SECONDS = 0.005


class Placed(NamedTuple):
    cursor: int
    item: FeedItem


class FeedPage(NamedTuple):
    placed: list[Placed]
    next: int
    more: bool


class HostFeed:
    def __init__(self, scheduler: Scheduler, runs: RunCache, notifier: Notifier) -> None:
        self._scheduler = scheduler
        self._runs = runs
        self._notifier = notifier
        self._waiting: dict[asyncio.Event, tuple[str, int]] = {}
        self._news = asyncio.Event()
        notifier.on_news = self._hurry

    def _hurry(self) -> None:
        """With nobody waiting, the outbox is left to fill for a moment, which makes for fewer commits."""
        if self._waiting:
            self._news.set()

    async def keep_sequencing(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), POLL_SECONDS)
            self._news.clear()
            with suppress(ServiceError):
                heads = await self._heads({host for host, _ in self._waiting.values()})
                for woken, (host, cursor) in self._waiting.items():
                    if heads.get(host, 0) > cursor or self._notifier.closing:
                        woken.set()
            await asyncio.sleep(_GATHER_SECONDS)

    async def _heads(self, hosts: Collection[str]) -> dict[str, int]:
        def read() -> dict[str, int]:
            store = self._scheduler.store
            store.feed.sequence()
            heads = store.heads(map(store.feed.of, hosts))
            return {host: heads[store.feed.of(host)] for host in hosts}

        return await self._scheduler.feed(read)

    async def head(self, host: str) -> int:
        """It takes in every entry that has been acknowledged."""
        return (await self._heads([host]))[host]

    async def wait(self, host: str, after: int, seconds: float) -> None:
        """Returns once there is something after the cursor, or the time is up."""
        woken = asyncio.Event()
        self._waiting[woken] = (host, after)
        self._notifier.readers += 1
        self._news.set()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), seconds)
        finally:
            self._notifier.readers -= 1
            del self._waiting[woken]

    async def page(self, host: str, seat: Seat, after: int, limit: int) -> FeedPage:
        """The entries of a run that has been erased are passed over."""
        rows = await self._scheduler.read(lambda: self._scheduler.store.feed.of(host).page(after, limit + 1))
        end, room, parts = after, limit, []
        for last_cursor, entries in rows:
            if not room:
                break
            offset = last_cursor - entries.last  # from a seq to its cursor
            first = max(entries.first, after + 1 - offset)
            last = min(entries.last, first + room - 1)
            end, room = last + offset, room - (last - first + 1)
            if first <= last and (cached := await self._runs.find(entries.run, reaching=last)):
                parts.append((cached.id, cached.history, first, last, offset))

        more = bool(rows) and (end < rows[-1].version or len(rows) > limit)
        served = (placed for part in parts for placed in _served(seat, *part))
        placed, is_full = await self._scheduler.work(lambda: filling_a_page(served, limit)) if parts else ([], False)
        if is_full and placed[-1].cursor < end:
            end, more = placed[-1].cursor, True
        return FeedPage(placed, end, more)


def _served(seat: Seat, run: str, history: History, first: int, last: int, offset: int) -> Iterator[Placed]:
    try:
        for entry in history.log.entries(first - 1, last):
            yield Placed(entry.seq + offset, FeedItem(run, serve(history, entry, seat)))
    except ServiceError as error:
        if error.code != "not_found":  # It may have been erased this very moment.
            raise
