"""The long-lived parts that every use case works with."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256

from shadowlog.access.authenticator import Authenticator
from shadowlog.access.hosts import Hosts
from shadowlog.access.quota import Quota
from shadowlog.access.rate_limit import RateLimit
from shadowlog.access.tickets import Tickets
from shadowlog.application.command_handler import CommandHandler
from shadowlog.delivery.host_feed import HostFeed
from shadowlog.delivery.notifier import Notifier
from shadowlog.delivery.relay import Relay
from shadowlog.delivery.webhooks import Webhooks
from shadowlog.registry import Registry
from shadowlog.settings import Settings
from shadowlog.storage.async_store import AsyncStore
from shadowlog.storage.erasure import sweep
from shadowlog.storage.event_store import EventStore
from shadowlog.storage.migration import migrate
from shadowlog.storage.run_cache import RunCache


class Services:
    def __init__(self, settings: Settings, rulesets: Registry) -> None:
        self.settings = settings
        self.rulesets = rulesets
        self.admin_key = settings.settled_admin_key()
        self.store = AsyncStore(EventStore.open(settings.database))
        self.runs = RunCache(self.store, rulesets, settings.cache_runs)
        self.hosts = Hosts(self.store)
        self.authenticator = Authenticator(self.admin_key, self.store, self.hosts, self.runs)
        # A new admin key voids the old one's tickets, and with them all others.
        self.tickets = Tickets(self.store.events.formatted.ticket_key + self.admin_key.encode())
        self.rate_limit = RateLimit(
            settings.rate_limit, sha256(self.store.events.formatted.ticket_key).hexdigest()[:12]
        )
        self.quota = Quota(self.store, settings.host_quota_mb)
        self.relay = Relay(settings.redis) if settings.redis else None
        self.notifier = Notifier(self.store, self.hosts, self.relay)
        self.feed = HostFeed(self.store, self.runs, self.notifier)
        self.webhooks = Webhooks(self.store, self.feed, self.hosts, settings.webhook_allow)
        self.commands = CommandHandler(self.store, self.runs, self.notifier, self.quota)


@asynccontextmanager
async def opened(settings: Settings, rulesets: Registry) -> AsyncIterator[Services]:
    services = Services(settings, rulesets)
    try:
        await services.store.bulk(lambda: migrate(services.store.events, rulesets))
        async with services.notifier.running():
            services.store.later(lambda: sweep(services.store.events))
            yield services
    finally:
        await services.store.close()
