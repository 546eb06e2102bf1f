import hashlib
from collections.abc import AsyncGenerator
from contextlib import aclosing
from itertools import dropwhile, islice
from typing import Any

import msgspec

from shadowlog.api.call import Call, require_reached
from shadowlog.api.components import Seen
from shadowlog.api.routing import Reply, Routes
from shadowlog.api.streaming import Streamed
from shadowlog.clock import written
from shadowlog.feed.reader import Reader
from shadowlog.ledger.access import Seated
from shadowlog_contracts.answers import Cards, Entries, SheetHistory, State, Ticket, Trends
from shadowlog_contracts.problems import Problem
from shadowlog_contracts.requests import EntryPage, Moment, Page, StreamStart
from shadowlog_domain.core.record.lookback import sheet_changes, trends
from shadowlog_domain.core.record.serving import Served, serve
from shadowlog_domain.core.scene import Character, Glimpse, Scene, View

route = Routes("Reading")


async def _view_at(call: Call, seated: Seated) -> tuple[int, View]:
    moment, history, seat = call.query(Moment), seated.live.history, seated.seat()
    at = moment.at or history.run.seq
    require_reached(at, history.run.seq)
    scene: Scene[Any] = history.run.scene
    if at < history.run.seq and moment.history == "corrected":
        scene = await call.ledger.store.work(lambda: history.scene_at(at))
    elif at < history.run.seq:
        scene = (await call.ledger.store.work(lambda: seated.live.log.run_at(at))).scene
    return at, scene.view(seat)


@route("GET", "/v1/runs/{run}/state", State, query=Moment, headers=("If-None-Match",))
async def get_state(call: Call) -> Reply:
    """The state as this seat sees it, now or at an earlier entry"""
    body = msgspec.json.encode(State(*await _view_at(call, await call.seated())))
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    known = (tag.strip().removeprefix("W/") for tag in (call.header(b"if-none-match") or "").split(","))
    return Reply(None, {"etag": etag}, 304) if etag in known else Reply(body, {"etag": etag})


@route("GET", "/v1/runs/{run}/cards", Cards, query=Moment)
async def get_cards(call: Call) -> Cards:
    """The state laid out for drawing

    Cards look alike in every rule set, so a client that draws them needs to know none.
    """
    seq, view = await _view_at(call, await call.seated())
    return Cards(seq, view.clock, view.cards())


@route("GET", "/v1/runs/{run}/trends", Trends)
async def get_trends(call: Call) -> Trends:
    """How the cards' gauges have moved over the run"""
    seated = await call.seated()
    history, seat = seated.live.history, seated.seat()
    return Trends(history.run.seq, await call.ledger.store.work(lambda: trends(history, seat)))


def _no_such_character() -> Problem:
    return Problem("not_found", "There is no such character here.")


@route("GET", "/v1/runs/{run}/characters/{character}", Seen, query=Moment)
async def get_character(call: Call) -> Character | Glimpse:
    """One character's sheet, or what this seat sees of it"""
    _, view = await _view_at(call, await call.seated())
    if not (character := view.characters.get(call.path["character"])):
        raise _no_such_character()
    return character


@route("GET", "/v1/runs/{run}/characters/{character}/history", SheetHistory, query=Page)
async def get_character_history(call: Call) -> SheetHistory:
    """Each change to a character, with the entry that made it

    It follows corrected history, in the order of play.
    """
    seated, page, id = await call.seated(), call.query(Page), call.path["character"]
    history, seat = seated.live.history, seated.seat()
    require_reached(page.after, history.run.seq)

    def read() -> SheetHistory:
        after = history.plan.place(page.after)
        changes = sheet_changes(history, id, seat)
        found = tuple(islice(dropwhile(lambda it: history.plan.place(it.seq) <= after, changes), page.limit + 1))
        shown = found[: page.limit]
        return SheetHistory(shown, history.run.seq, shown[-1].seq if shown else page.after, len(found) > page.limit)

    shown = history.run.scene.shows(id, seat)
    # A character who has left still has a history for the GM, and for the seat that played them.
    if shown or seat.owns(id):
        answer = await call.ledger.store.work(read)
        if shown or answer.history or page.after:
            return answer
    raise _no_such_character()


@route("GET", "/v1/runs/{run}/entries", Entries, query=EntryPage)
async def list_entries(call: Call) -> Entries:
    """A page of entries as they now stand

    With `wait`, this is a long poll.
    """
    seated, page = await call.seated(), call.query(EntryPage)
    require_reached(page.after, seated.live.run.seq)
    return await Reader(call.ledger.store, call.ledger.feed, seated).poll(page)


@route("GET", "/v1/runs/{run}/entries/{seq}", Served)
async def get_entry(call: Call) -> Served:
    """One entry as it now stands"""
    seated = await call.seated()
    history, seat, seq = seated.live.history, seated.seat(), _number(call.path["seq"])
    if not seq or seq > history.run.seq:
        raise Problem("not_found", f"There is no such entry. This run has entries 1 to {history.run.seq}.")
    return await call.ledger.store.work(lambda: serve(history, history.entry(seq), seat))


def _number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 16 else None


@route("POST", "/v1/runs/{run}/tickets", Ticket, status=201)
async def create_ticket(call: Call) -> Ticket:
    """A ticket for `stream?ticket=`, since EventSource sends no headers

    It is good for a day, for this run's stream alone, and dies with its seat.
    """
    seated = await call.seated()
    ticket, expires = call.ledger.tickets.issue(seated.live.id, seated.caller, seated.acting_as)
    return Ticket(ticket, written(expires))


@route("GET", "/v1/runs/{run}/stream", "text/event-stream", query=StreamStart, headers=("Last-Event-ID",))
async def stream_entries(call: Call) -> Streamed:
    """Entries as server-sent events

    Each event's `id` is the seq and its `data` the entry. A comment line is sent when all is quiet.
    """
    start, ledger = call.query(StreamStart), call.ledger
    if start.ticket:
        caller, acting_as = ledger.tickets.redeem(call.path["run"], start.ticket)
        seated = await ledger.access.enter(call.admit(caller), call.path["run"], acting_as)
    else:
        seated = await call.seated()
    after = _number(resumed) if (resumed := call.header(b"last-event-id")) else start.after
    if after is None:
        raise Problem("malformed", "Last-Event-ID must be a seq.")
    require_reached(after, seated.live.run.seq)
    ledger.feed.require_room()

    async def events() -> AsyncGenerator[bytes, None]:
        yield b"retry: 1000\n\n"
        following = Reader(ledger.store, ledger.feed, seated).follow(after, call.service.settings.ping_seconds)
        async with aclosing(following):
            async for entries in following:
                told = (b"id: %d\ndata: %s\n\n" % (entry.seq, msgspec.json.encode(entry)) for entry in entries)
                yield b"".join(told) or b": ping\n\n"

    return Streamed(events(), "text/event-stream; charset=utf-8", {"x-accel-buffering": "no"})
