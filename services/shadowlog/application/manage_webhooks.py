"""Makes, lists, tests, resumes, re-keys and deletes a host's webhooks."""

import secrets
from contextlib import aclosing, suppress
from ipaddress import ip_address

import httpx
from msgspec.structs import asdict, replace

from shadowlog.application.services import Services
from shadowlog.clock import written
from shadowlog.delivery.addresses import is_allowed
from shadowlog.delivery.webhook_client import WebhookClient, new_secret
from shadowlog.delivery.webhooks import Checkpoint
from shadowlog.errors import ServiceError, require_cursor
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import WebhookDeleted, WebhookInfo, WebhookProgress
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_contracts.requests import NewWebhook
from shadowlog_contracts.responses import Webhook, WebhookList, WebhookTest, WebhookWithSecret

MAX_WEBHOOKS = 20


async def create_webhook(services: Services, host: str, wanted: NewWebhook) -> WebhookWithSecret:
    _check_url(services, wanted.url)
    if len(await _own(services, host)) >= MAX_WEBHOOKS:
        raise ServiceError("limit_exceeded", f"A host may have {MAX_WEBHOOKS} webhooks.")
    info = WebhookInfo(id=new_id("w"), host=host, secret=new_secret(), **asdict(wanted))
    progress = WebhookProgress(info.id, 1, await services.feed.head(host))

    def add(work: UnitOfWork) -> None:
        services.webhooks.add(work, info)
        services.store.webhook_progress.add(work, progress)

    await services.webhooks.change(add)
    return WebhookWithSecret(**asdict(await _described(services, info)), secret=info.secret)


def _check_url(services: Services, text: str) -> None:
    """Only what is wrong for certain. A name is judged each time that it is resolved."""
    try:
        url = httpx.URL(text)
    except (httpx.InvalidURL, ValueError):
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 80) < 65536:
        raise ServiceError(
            "invalid", "A webhook's URL starts with https:// or http:// and names a server.", pointer="/url"
        )
    with suppress(ValueError):
        if not is_allowed(ip_address(url.host), services.webhooks.allowed):
            detail = (
                f"{url.host} is not a public address. The operator can allow its network in SHADOWLOG_WEBHOOK_ALLOW."
            )
            raise ServiceError("invalid", detail, pointer="/url")


async def list_webhooks(services: Services, host: str) -> WebhookList:
    return WebhookList(tuple([await _described(services, info) for info in (await _own(services, host)).values()]))


async def try_webhook(services: Services, host: str, id: str) -> WebhookTest:
    async with aclosing(WebhookClient(await _found(services, host, id), services.webhooks.allowed)) as client:
        attempt = await client.send(f"test_{secrets.token_hex(8)}", "test", {"webhook": id})
    return WebhookTest(attempt.failure is None, attempt.status, attempt.failure)


async def resume_webhook(services: Services, host: str, id: str, after: int | None) -> Webhook:
    info, checkpoint = await _found(services, host, id), Checkpoint(services.scheduler, id)
    require_cursor(after or 0, await services.feed.head(host))
    while True:
        now = await checkpoint.read()
        with suppress(Conflict):
            await checkpoint.write(cursor=now.cursor if after is None else after, retry_at=0, tries=0, off=None)
            return await _described(services, info)


async def rekey_webhook(services: Services, host: str, id: str) -> WebhookWithSecret:
    info = replace(await _found(services, host, id), secret=new_secret())
    await services.webhooks.change(lambda work: services.webhooks.add(work, info))
    return WebhookWithSecret(**asdict(await _described(services, info)), secret=info.secret)


async def delete_webhook(services: Services, host: str, id: str) -> None:
    def remove(work: UnitOfWork) -> None:
        services.webhooks.add(work, WebhookDeleted(id))
        services.store.webhook_progress.remove(work, webhook=id)

    await _found(services, host, id)
    await services.webhooks.change(remove)


async def _own(services: Services, host: str) -> dict[str, WebhookInfo]:
    await services.webhooks.catch_up()
    return {id: info for id, info in services.webhooks.current.items() if info.host == host}


async def _found(services: Services, host: str, id: str) -> WebhookInfo:
    if not (info := (await _own(services, host)).get(id)):
        raise ServiceError("not_found", "There is no such webhook, or it is not yours.")
    return info


async def _described(services: Services, info: WebhookInfo) -> Webhook:
    now = await Checkpoint(services.scheduler, info.id).read()
    retry_at = written(now.retry_at) if now.tries and not now.off else None
    return Webhook(
        info.id,
        info.url,
        info.view,
        info.runs,
        info.events,
        now.cursor,
        now.off,
        retry_at,
        now.delivered_at,
        now.failures,
    )
