"""Reads a run's entries for a seat: a page, a long poll, or for as long as the seat stays."""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess
from shadowlog.delivery.notifier import Notifier
from shadowlog.delivery.paging import filling_a_page
from shadowlog.errors import ServiceError
from shadowlog.runtime.scheduler import Scheduler
from shadowlog_contracts.requests import EntryPage
from shadowlog_contracts.responses import Ended, Entries
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.views.entry_index import candidates
from shadowlog_domain.core.views.extras import CardWatcher, with_corrected
from shadowlog_domain.core.views.serving import Served, ServedEntry, serve


class Reader:
    def __init__(self, scheduler: Scheduler, notifier: Notifier, access: RunAccess) -> None:
        self._scheduler = scheduler
        self._notifier = notifier
        self._access = access
        self._seat = access.seat()
        self._watcher: CardWatcher | None = None

    async def page(self, wanted: EntryPage) -> Entries:
        history, seat = self._access.cached.history, self._access.seat()
        page = await self._bare_page(history, seat, wanted)
        if not (wanted.include and page.entries):
            return page
        return replace(
            page, entries=await self._scheduler.work(lambda: tuple(self._with_extras(history, seat, page, wanted)))
        )

    def _with_extras(self, history: History, seat: Seat, page: Entries, wanted: EntryPage) -> Iterator[Served]:
        log, watcher = history.log, self._watcher
        if "cards" in wanted.include and not (watcher and (watcher.run.seq, watcher.log) == (wanted.after, log)):
            watcher = self._watcher = CardWatcher(log, self._access.cached.run_at(history, wanted.after), seat)
        for served in page.entries:
            if watcher:
                served = watcher.with_cards(served, seat, log.entries(watcher.run.seq, served.seq))
            yield with_corrected(history, served, seat) if "corrected" in wanted.include else served

    async def _bare_page(self, history: History, seat: Seat, wanted: EntryPage) -> Entries:
        cached, projections = self._access.cached, self._access.cached.projections
        missing = cached.run.seq - wanted.after
        upto = min(history.run.seq, wanted.upto or history.run.seq)
        if missing <= len(cached.recent):
            entries = [entry for entry in cached.recent if wanted.after < entry.seq <= upto]
            # A corrected entry needs its corrections, and those may have to be read.
            if not any(entry.seq in history.run.corrected for entry in entries):
                return _page(history, entries, seat, wanted)

        def read() -> Iterator[AnyEntry]:
            if wanted.character or wanted.event:
                seqs = candidates(history, wanted.character, wanted.event, projections, wanted.after)
                return map(history.entry, takewhile(lambda seq: seq <= upto, seqs))
            return history.log.entries(wanted.after, min(upto, wanted.after + wanted.limit))

        return await self._scheduler.work(lambda: _page(history, read(), seat, wanted))

    async def poll(self, wanted: EntryPage) -> Entries:
        """A page that waits up to `wait` seconds for something to put in it."""
        page = await self.page(wanted)
        if page.entries or not wanted.wait or wanted.upto:
            return page
        self._notifier.require_room(self._access)
        deadline = asyncio.get_running_loop().time() + wanted.wait
        with self._notifier.watching(self._access) as news:
            while not page.entries and await self._wait(news, page.next, deadline):
                self._seat = self._access.seat()
                page = await self.page(replace(wanted, after=page.next))
        return page

    async def follow(
        self, after: int, include: str, quiet_seconds: float
    ) -> AsyncGenerator[tuple[Served, ...] | Seat | Ended, None]:
        """Each entry once and in order, the seat whenever it changes, and an empty batch after each quiet spell."""
        now = asyncio.get_running_loop().time
        with self._notifier.watching(self._access) as news:
            while not self._notifier.closing:
                try:
                    await self._wait(news, after, now() + quiet_seconds)
                    if (seat := self._access.seat()) != self._seat:
                        self._seat = seat
                        yield seat
                    page = await self.page(EntryPage(after=after, include=include))
                except ServiceError as error:
                    if not error.is_transient:
                        yield Ended("erased" if self._access.cached.erased else "revoked")
                        return
                    await asyncio.sleep(0.5)
                else:
                    after = page.next
                    yield page.entries

    async def _wait(self, news: asyncio.Event, after: int, deadline: float) -> bool:
        """Whether there is an entry after this one, or a change to the seat, by the deadline."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                while not self._notifier.closing:
                    # Asking for the seat raises once it is revoked.
                    if self._access.seat() != self._seat or self._access.cached.run.seq > after:
                        return True
                    news.clear()
                    await news.wait()
        return False


def _page(history: History, entries: Iterable[AnyEntry], seat: Seat, wanted: EntryPage) -> Entries:
    def is_wanted(entry: Served) -> bool:
        if not (wanted.character or wanted.event):
            return True
        return (
            isinstance(entry, ServedEntry)
            and (not wanted.character or entry.concerns(wanted.character))
            and (not wanted.event or entry.has(wanted.event))
        )

    head = history.run.seq
    end = max(wanted.after, min(head, wanted.upto or head))
    found, is_full = filling_a_page(filter(is_wanted, (serve(history, entry, seat) for entry in entries)), wanted.limit)
    last = found[-1].seq if is_full else end
    return Entries(tuple(found), head, last, last < end)
