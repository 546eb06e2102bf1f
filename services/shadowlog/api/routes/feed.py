"""Everything that happens in a host's runs: to read, or to have sent."""

from collections.abc import AsyncGenerator

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath

from shadowlog.access.run_access import own_seat
from shadowlog.api.guards import Injected, host_key
from shadowlog.api.inputs import AnyRequest
from shadowlog.api.sse import LastEventId, event_stream, numbered, resumed_after
from shadowlog.application import manage_webhooks as webhooks
from shadowlog.application.open_run import RunCreator
from shadowlog.application.services import Services
from shadowlog.delivery.host_feed import FeedPage
from shadowlog.errors import require_cursor
from shadowlog_contracts.requests import FeedPosition, NewWebhook, Resumption
from shadowlog_contracts.responses import Feed, Webhook, WebhookList, WebhookTest, WebhookWithSecret


@get("/v1/feed", opt={"streams": True})
async def read_feed(
    request: AnyRequest,
    services: Injected[Services],
    creator: Injected[RunCreator],
    params: Injected[FeedPosition],
    resumed: LastEventId = "",
) -> Response[Feed]:
    """The entries of all of the host's runs, as the GM sees them (host)

    They are in order within each run, with no gap or repeat from any cursor. With `wait`, this is a long poll.
    With `Accept: text/event-stream` it is a stream, whose ids are cursors.
    """
    feed, caller, after = services.feed, creator.caller, resumed_after(resumed, params.after)
    require_cursor(after, await feed.head(caller.id))

    async def next_page(after: int, seconds: float) -> FeedPage:
        page = await feed.page(caller.id, own_seat(caller, services.hosts), after, params.limit)
        if page.next == after and seconds:
            await feed.wait(caller.id, after, seconds)
            await services.hosts.find(caller.id)
            page = await feed.page(caller.id, own_seat(caller, services.hosts), after, params.limit)
        return page

    async def events(after: int) -> AsyncGenerator[bytes, None]:
        while not services.notifier.closing:
            page = await next_page(after, services.settings.ping_seconds)
            after = page.next
            yield b"".join(numbered(at, item) for at, item in page.placed)

    if params.wait or "text/event-stream" in request.headers.get("accept", ""):
        services.notifier.require_room()
        if not params.wait:
            return event_stream(events(after))
    page = await next_page(after, params.wait)
    return Response(Feed(tuple(item for _, item in page.placed), page.next, page.more))


@post("/v1/webhooks")
async def create_webhook(
    services: Injected[Services], creator: Injected[RunCreator], payload: Injected[NewWebhook]
) -> WebhookWithSecret:
    """Have the feed sent to a URL from now on, by the Standard Webhooks spec (host)"""
    return await webhooks.create_webhook(services, creator.caller.id, payload)


@get("/v1/webhooks")
async def list_webhooks(services: Injected[Services], creator: Injected[RunCreator]) -> WebhookList:
    """List the host's webhooks, with their last failures"""
    return await webhooks.list_webhooks(services, creator.caller.id)


@post("/v1/webhooks/{webhook:str}/test", status_code=200)
async def test_webhook(
    services: Injected[Services], creator: Injected[RunCreator], webhook: FromPath[str]
) -> WebhookTest:
    """Send a signed message of type `test`, and say how that went"""
    return await webhooks.try_webhook(services, creator.caller.id, webhook)


@post("/v1/webhooks/{webhook:str}/resume", status_code=200, opt={"body_is_optional": True})
async def resume_webhook(
    services: Injected[Services], creator: Injected[RunCreator], webhook: FromPath[str], payload: Injected[Resumption]
) -> Webhook:
    """Turn a webhook on again and retry at once, from where it was or from a cursor"""
    return await webhooks.resume_webhook(services, creator.caller.id, webhook, payload.after)


@post("/v1/webhooks/{webhook:str}/key")
async def rekey_webhook(
    services: Injected[Services], creator: Injected[RunCreator], webhook: FromPath[str]
) -> WebhookWithSecret:
    """Give a webhook a new secret"""
    return await webhooks.rekey_webhook(services, creator.caller.id, webhook)


@delete("/v1/webhooks/{webhook:str}")
async def delete_webhook(services: Injected[Services], creator: Injected[RunCreator], webhook: FromPath[str]) -> None:
    """Delete a webhook"""
    await webhooks.delete_webhook(services, creator.caller.id, webhook)


router = Router(
    "/",
    tags=["Feed and webhooks"],
    guards=[host_key],
    route_handlers=[
        read_feed,
        create_webhook,
        list_webhooks,
        test_webhook,
        resume_webhook,
        rekey_webhook,
        delete_webhook,
    ],
)
