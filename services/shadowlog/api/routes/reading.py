"""Reading a run: its state, its entries and its stream."""

import hashlib
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, Any, cast

import msgspec
from litestar import Response, Router, get, post
from litestar.params import FromPath, HeaderParameter
from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess
from shadowlog.api.guards import Injected, seat_or_ticket
from shadowlog.api.inputs import AnyRequest
from shadowlog.api.placeholders import Seen
from shadowlog.api.routers import RUN, run_router
from shadowlog.api.sse import LastEventId, event_stream, notice, numbered, resumed_after
from shadowlog.api.streaming import Streamed
from shadowlog.application.read_run import (
    character_at,
    character_history,
    gauge_history,
    id_in_log,
    read_trends,
    view_at,
)
from shadowlog.application.services import Services
from shadowlog.clock import written
from shadowlog.delivery.reader import Reader
from shadowlog.errors import ServiceError, require_reached
from shadowlog.text import recap_as_markdown
from shadowlog_contracts.requests import EntryPage, Moment, Page, RecapFormat, StreamStart
from shadowlog_contracts.responses import Cards, Entries, GaugeHistory, SheetHistory, State, Ticket, Trends
from shadowlog_domain.core.basics.seats import ONLOOKER, Seat
from shadowlog_domain.core.views.recap import Recap, recap_of
from shadowlog_domain.core.views.serving import Served, serve

KnownTags = Annotated[
    str,
    HeaderParameter(name="If-None-Match", description="An ETag from before. The answer is 304 if nothing has changed."),
]


@get("/state")
async def get_state(
    services: Injected[Services], access: Injected[RunAccess], params: Injected[Moment], known: KnownTags = ""
) -> Response[State]:
    """The state as this seat sees it, now or at an earlier entry"""
    body: Any = msgspec.json.encode(State(*await view_at(services, access, params)))
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    if etag in (tag.strip().removeprefix("W/") for tag in known.split(",")):
        return Response(body[:0], status_code=304, headers={"etag": etag})
    return Response(body, headers={"etag": etag})


@get("/cards")
async def get_cards(services: Injected[Services], access: Injected[RunAccess], params: Injected[Moment]) -> Cards:
    """The state laid out for drawing

    Cards look alike in every rule set, so a client that draws them needs to know none.
    """
    seq, view = await view_at(services, access, params)
    return Cards(seq, view.clock, view.cards(), view.shown_turn(), tuple(view.zones.values()))


@get("/trends")
async def get_trends(services: Injected[Services], access: Injected[RunAccess]) -> Trends:
    """How the cards' gauges have moved over the run"""
    return await read_trends(services, access)


@get("/characters/{character:str}")
async def get_character(
    services: Injected[Services], access: Injected[RunAccess], character: FromPath[str], params: Injected[Moment]
) -> Seen:
    """One character's sheet, or what this seat sees of it"""
    return cast(Seen, await character_at(services, access, character, params))


@get("/characters/{character:str}/history")
async def get_character_history(
    services: Injected[Services], access: Injected[RunAccess], character: FromPath[str], params: Injected[Page]
) -> SheetHistory:
    """Each change to a character, with the entry that made it

    It follows corrected history, in the order of play.
    """
    return await character_history(services, access, character, params)


@get("/characters/{character:str}/gauges/{gauge:str}")
async def get_gauge_history(
    services: Injected[Services], access: Injected[RunAccess], character: FromPath[str], gauge: FromPath[str]
) -> GaugeHistory:
    """Why a figure is what it is

    Each event that moved one gauge of a character's card, in corrected history.
    """
    return await gauge_history(services, access, character, gauge)


@get("/entries")
async def list_entries(
    services: Injected[Services], access: Injected[RunAccess], params: Injected[EntryPage]
) -> Entries:
    """A page of entries as they now stand

    With `wait`, this is a long poll.
    """
    require_reached(params.after, access.cached.run.seq)
    params = replace(params, character=params.character and id_in_log(access, params.character, "invalid"))
    return await Reader(services.scheduler, services.notifier, access).poll(params)


@get("/entries/{seq:int}")
async def get_entry(services: Injected[Services], access: Injected[RunAccess], seq: FromPath[int]) -> Served:
    """One entry as it now stands"""
    history, seat = access.cached.history, access.seat()
    if not 1 <= seq <= history.run.seq:
        raise ServiceError("not_found", f"There is no such entry. This run has entries 1 to {history.run.seq}.")
    return await services.scheduler.work(lambda: serve(history, history.entry(seq), seat))


@get("/recap", opt={"or_as": "text/markdown"})
async def get_recap(
    request: AnyRequest, services: Injected[Services], access: Injected[RunAccess], params: Injected[RecapFormat]
) -> Response[Recap]:
    """The story, by game day and as corrected, as JSON or Markdown

    It is what the whole table saw, unless `secrets` is set.
    """
    history, seat = access.cached.history, access.seat() if params.secrets else ONLOOKER
    recap = await services.scheduler.work(lambda: recap_of(history, seat, access.cached.info.name, params.days))
    if params.format == "markdown" or (not params.format and "text/markdown" in request.headers.get("accept", "")):
        return Response(cast(Recap, recap_as_markdown(recap)), media_type="text/markdown")
    return Response(recap)


@post("/tickets")
async def create_ticket(services: Injected[Services], access: Injected[RunAccess]) -> Ticket:
    """A ticket for `stream?ticket=`, since EventSource sends no headers

    It is good for a day, for this run's stream alone, and dies with its seat.
    """
    ticket, expires = services.tickets.issue(access.cached.id, access.caller, access.acting_as)
    return Ticket(ticket, written(expires))


@get(f"{RUN}/stream", guards=[seat_or_ticket], media_type="text/event-stream", opt={"streams": True})
async def stream_entries(
    services: Injected[Services], access: Injected[RunAccess], params: Injected[StreamStart], resumed: LastEventId = ""
) -> Streamed:
    """Entries as server-sent events

    Each event's `id` is the seq and its `data` the entry. A comment line is sent when all is quiet.
    An event named `seat` says that the seat has changed, and one named `end` that it was revoked or its run erased.
    """
    after = resumed_after(resumed, params.after)
    require_reached(after, access.cached.run.seq)
    services.notifier.require_room(access)

    async def events() -> AsyncGenerator[bytes, None]:
        following = Reader(services.scheduler, services.notifier, access).follow(
            after, params.include, services.settings.ping_seconds
        )
        async with aclosing(following):
            async for told in following:
                if isinstance(told, tuple):
                    yield b"".join(numbered(entry.seq, entry) for entry in told)
                else:
                    yield notice("seat" if isinstance(told, Seat) else "end", told)

    return event_stream(events())


router = Router(
    "/",
    tags=["Reading"],
    route_handlers=[
        run_router(get_state, get_cards, get_trends, get_character, get_character_history, get_gauge_history),
        run_router(list_entries, get_entry, get_recap, create_ticket),
        stream_entries,
    ],
)
