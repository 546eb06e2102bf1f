"""Server-sent events. Litestar's own have no pings and no Last-Event-ID."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import msgspec
from litestar.params import HeaderParameter

from shadowlog.api.streaming import Streamed
from shadowlog.errors import ServiceError

LastEventId = Annotated[
    str,
    HeaderParameter(name="Last-Event-ID", description="The last id received. EventSource sends it when it reconnects."),
]


def resumed_after(header: str, otherwise: int) -> int:
    if header and not re.fullmatch("[0-9]{1,15}", header.strip()):
        raise ServiceError("malformed", "Last-Event-ID must be the id of an event.")
    return int(header) if header else otherwise


def numbered(id: int, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (id, msgspec.json.encode(data))


def notice(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


def event_stream(batches: AsyncGenerator[bytes, None]) -> Streamed:
    """An empty batch is sent as a ping."""

    async def events() -> AsyncGenerator[bytes, None]:
        async with aclosing(batches):
            yield b"retry: 1000\n\n"
            async for batch in batches:
                yield batch or b": ping\n\n"

    return Streamed(events(), "text/event-stream; charset=utf-8", {"x-accel-buffering": "no"})
