"""The long-lived parts that every use case works with."""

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
from shadowlog.runtime.run_cache import RunCache
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.settings import Settings
from shadowlog.storage.store import open_store
from shadowlog.storage.witness import Witness


class Services:
    def __init__(self, settings: Settings, rulesets: Registry) -> None:
        self.settings = settings
        self.rulesets = rulesets
        self.notices: list[str] = []
        """What the operator should be told at the start."""
        self.admin_key = settings.settled_admin_key()
        self.store = open_store(settings.database)
        self.scheduler = Scheduler(self.store)
        self.witness = Witness(settings.database, self.store.formatted.ticket_key)
        self.runs = RunCache(self.scheduler, rulesets, settings.cache_runs)
        self.hosts = Hosts(self.scheduler, self.witness)
        self.authenticator = Authenticator(self.admin_key, self.scheduler, self.hosts, self.runs)
        # A new admin key voids the old one's tickets, and with them all others.
        self.tickets = Tickets(self.store.formatted.ticket_key + self.admin_key.encode())
        self.rate_limit = RateLimit(settings.rate_limit, sha256(self.store.formatted.ticket_key).hexdigest()[:12])
        self.quota = Quota(self.scheduler, settings.host_quota_mb)
        self.relay = Relay(settings.redis) if settings.redis else None
        self.notifier = Notifier(self.scheduler, self.hosts, self.relay)
        self.feed = HostFeed(self.scheduler, self.runs, self.notifier)
        self.webhooks = Webhooks(self.scheduler, self.feed, self.hosts, settings.webhook_allow)
        self.commands = CommandHandler(self.scheduler, self.runs, self.notifier, self.quota)
