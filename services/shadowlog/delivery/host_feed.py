"""One feed of the entries of all of a host's runs: in order within each run, with no gap or repeat from any cursor."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from shadowlog.delivery.notifier import POLL_SECONDS, Notifier
from shadowlog.delivery.paging import filling_a_page
from shadowlog.errors import ServiceError
from shadowlog.storage.async_store import AsyncStore
from shadowlog.storage.outbox import feed_stream, sequence
from shadowlog.storage.run_cache import RunCache
from shadowlog_contracts.answers import FeedItem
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
    def __init__(self, store: AsyncStore, runs: RunCache, notifier: Notifier) -> None:
        self._store = store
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
                heads = await self._heads({stream for stream, _ in self._waiting.values()})
                for woken, (stream, cursor) in self._waiting.items():
                    if heads.get(stream, 0) > cursor or self._notifier.closing:
                        woken.set()
            await asyncio.sleep(_GATHER_SECONDS)

    async def _heads(self, streams: Iterable[str]) -> dict[str, int]:
        def read() -> dict[str, int]:
            sequence(self._store.events)
            return self._store.events.database.heads(list(streams))

        return await self._store.feed(read)

    async def head(self, host: str) -> int:
        """It takes in every entry that has been acknowledged."""
        return (await self._heads([feed_stream(host)]))[feed_stream(host)]

    async def wait(self, host: str, after: int, seconds: float) -> None:
        """Returns once there is something after the cursor, or the time is up."""
        woken = asyncio.Event()
        self._waiting[woken] = (feed_stream(host), after)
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
        rows = await self._store.read(lambda: self._store.events.page(feed_stream(host), after, limit + 1))
        end = min(after + limit, rows[-1].originator_version if rows else after)
        parts = []
        for _, last_cursor, stretch in rows:
            offset = last_cursor - stretch.last  # from a seq to its cursor
            first, last = max(stretch.first, after + 1 - offset), min(stretch.last, end - offset)
            if first <= last and (live := await self._runs.find(stretch.run, reaching=last)):
                parts.append((live.id, live.history, first, last, offset))

        more = bool(rows) and end < rows[-1].originator_version
        served = (placed for part in parts for placed in _served(seat, *part))
        placed, is_full = await self._store.work(lambda: filling_a_page(served, limit)) if parts else ([], False)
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
