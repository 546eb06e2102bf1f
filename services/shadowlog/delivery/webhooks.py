"""Sends the feed to each webhook: at least once, in order, and from one node at a time."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import aclosing, suppress
from random import uniform
from typing import Any

from msgspec.structs import replace

from shadowlog.access.hosts import Hosts
from shadowlog.access.keys import ADMIN
from shadowlog.clock import written
from shadowlog.delivery.addresses import Network
from shadowlog.delivery.host_feed import HostFeed
from shadowlog.delivery.notifier import POLL_SECONDS
from shadowlog.delivery.webhook_client import SEND_SECONDS, Attempt, WebhookClient
from shadowlog.errors import ServiceError
from shadowlog.runtime.folded import Directory
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.records import WebhookDeleted, WebhookInfo, WebhookProgress
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_contracts.responses import DeliveryFailure, FeedItem
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.views.serving import ServedEntry

RETRY_SECONDS = (1, 2, 5, 15, 60, 300, 1800, 2 * 3600, 5 * 3600, 10 * 3600, 14 * 3600, 20 * 3600, 24 * 3600)
"""Three days in all. Then the webhook is turned off, with its place kept."""

_HOLD_SECONDS = SEND_SECONDS + 5
_FAILURES_KEPT = 10
_PAGE = 100

log = logging.getLogger(__name__)


class Checkpoint:
    """A webhook's place in the feed. Whoever writes the next version of it holds the webhook."""

    def __init__(self, scheduler: Scheduler, id: str) -> None:
        self._scheduler = scheduler
        self._table = scheduler.store.webhook_progress
        self.now = WebhookProgress(id, 0, 0, off="It has been deleted.")

    async def read(self) -> WebhookProgress:
        stored = await self._scheduler.read(lambda: self._table.get(webhook=self.now.webhook))
        self.now = stored or self.now
        return self.now

    async def write(self, **changes: Any) -> None:
        """Raises Conflict if anyone else has written since it was read."""
        work, progress = UnitOfWork(), replace(self.now, version=self.now.version + 1, **changes)
        self._table.remove(work, webhook=self.now.webhook, version=self.now.version, must_match=True)
        self._table.add(work, progress)
        await self._scheduler.commit(work)
        self.now = progress


class Webhooks(Directory[WebhookInfo, WebhookDeleted]):
    def __init__(self, scheduler: Scheduler, feed: HostFeed, hosts: Hosts, allowed: Sequence[Network]) -> None:
        super().__init__(scheduler, scheduler.store.webhooks, WebhookInfo)
        self._feed = feed
        self._hosts = hosts
        self.allowed = allowed
        self._senders: dict[WebhookInfo, asyncio.Task[None]] = {}

    def apply(self, record: WebhookInfo | WebhookDeleted) -> None:
        super().apply(record)
        self._stop_stale_senders()

    def reset(self) -> None:
        super().reset()
        self._stop_stale_senders()

    def _stop_stale_senders(self) -> None:
        for webhook in self._senders.keys() - set(self.current.values()):
            self._senders.pop(webhook).cancel()

    async def keep_sending(self) -> None:
        """Each webhook has a task of its own, so a slow receiver delays nobody else."""
        try:
            while True:
                with suppress(ServiceError):
                    await self.catch_up()
                for webhook in set(self.current.values()) - self._senders.keys():
                    self._senders[webhook] = asyncio.create_task(self._follow(webhook))
                await asyncio.sleep(POLL_SECONDS)
        finally:
            for task in self._senders.values():
                task.cancel()

    async def _follow(self, webhook: WebhookInfo) -> None:
        progress = Checkpoint(self.scheduler, webhook.id)
        async with aclosing(WebhookClient(webhook, self.allowed)) as client:
            while True:
                try:
                    now = await progress.read()
                    is_revoked = webhook.host != ADMIN and not await self._hosts.find(webhook.host)
                    if is_revoked or now.off or max(now.held_until, now.retry_at) > time.time():
                        await asyncio.sleep(POLL_SECONDS)
                    else:
                        await self._send_page(webhook, client, progress)
                except (Conflict, ServiceError):
                    await asyncio.sleep(POLL_SECONDS)
                except Exception:
                    log.exception("A webhook's sender failed")
                    await asyncio.sleep(_HOLD_SECONDS)

    async def _send_page(self, webhook: WebhookInfo, client: WebhookClient, progress: Checkpoint) -> None:
        seat, cursor = Seat("", "", "gm" if webhook.view == "gm" else "spectator"), progress.now.cursor
        page = await self._feed.page(webhook.host, seat, cursor, _PAGE)
        if page.next == cursor:
            await self._feed.wait(webhook.host, cursor, 2)
            return
        for at, item in page.placed:
            if not _is_wanted(webhook, item):
                continue
            if progress.now.held_until < time.time() + SEND_SECONDS + 1:
                await progress.write(cursor=at - 1, held_until=time.time() + _HOLD_SECONDS)
            attempt = await client.send(_message_id(item), "entry", item)
            if attempt.failure:
                await progress.write(cursor=at - 1, held_until=0, **_after_failure(progress.now, item, attempt))
                return
            progress.now = replace(progress.now, tries=0, delivered_at=written())
        await progress.write(cursor=page.next, held_until=0, tries=0)


def _message_id(item: FeedItem) -> str:
    """With the hash, since a restored run uses a seq again for another entry."""
    return f"{item.run}_{item.entry.seq}_{item.entry.hash[:16]}"


def _is_wanted(webhook: WebhookInfo, item: FeedItem) -> bool:
    entry = item.entry
    has_event = webhook.events is None or (isinstance(entry, ServedEntry) and any(map(entry.has, webhook.events)))
    return has_event and (webhook.runs is None or item.run in webhook.runs)


def _after_failure(now: WebhookProgress, item: FeedItem, attempt: Attempt) -> dict[str, Any]:
    failure = DeliveryFailure(written(), item.run, item.entry.seq, attempt.status, attempt.failure or "")
    noted = {"failures": (*now.failures, failure)[-_FAILURES_KEPT:], "tries": now.tries + 1}
    if attempt.status == 410:  # Gone, which the spec has a receiver say to unsubscribe.
        return noted | {"off": "The receiver answered 410."}
    if now.tries == len(RETRY_SECONDS):
        return noted | {"off": "It failed for three days."}
    return noted | {"retry_at": time.time() + seconds_before_retry(now.tries, attempt.retry_after)}


def seconds_before_retry(earlier_tries: int, asked_for: float) -> float:
    """With jitter, or every webhook that failed together would come back together."""
    return max(asked_for, RETRY_SECONDS[earlier_tries] * uniform(0.8, 1.2))
