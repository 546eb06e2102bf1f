"""The ledger's parts, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from shadowlog.feed.feed import Feed
from shadowlog.feed.relay import Relay
from shadowlog.ledger.access import Access
from shadowlog.ledger.archive import Archive
from shadowlog.ledger.books import Books
from shadowlog.ledger.hosts import Hosts
from shadowlog.ledger.keys import Tickets
from shadowlog.ledger.live import LiveRuns
from shadowlog.ledger.scribe import Scribe
from shadowlog.ledger.seats import Seats
from shadowlog.ledger.store import Store
from shadowlog.settings import Settings


class Ledger:
    def __init__(self, settings: Settings) -> None:
        self.admin_key = settings.settled_admin_key()
        self.store = Store(Books.open(settings.database))
        self.relay = Relay(settings.redis) if settings.redis else None
        self.hosts = Hosts(self.store)
        self.runs = LiveRuns(self.store, settings.cache_runs)
        self.feed = Feed(self.store, self.hosts, self.relay)
        self.access = Access(self.admin_key, self.hosts, self.runs)
        # A new admin key voids the old one's tickets, and with them all others.
        self.tickets = Tickets(self.store.books.formatted.ticket_key + self.admin_key.encode())
        self.seats = Seats(self.store, self.feed)
        self.scribe = Scribe(self.store, self.feed)
        self.archive = Archive(self.store, self.feed, self.access, self.hosts)


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Ledger]:
    ledger = Ledger(settings)
    try:
        async with ledger.feed.running():
            ledger.store.later(ledger.archive.sweep)
            yield ledger
    finally:
        await ledger.store.close()
