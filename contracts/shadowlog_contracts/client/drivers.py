"""The two ways of making the calls: blocking and async."""

import asyncio
import inspect
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import aclosing, closing, contextmanager, suppress
from typing import Any, Self

import httpx
from httpx_sse import EventSource
from tenacity import AsyncRetrying, Retrying

from shadowlog_contracts.client.calls import Call, Json, RunCalls, ServiceCalls
from shadowlog_contracts.client.errors import DiceNeeded, Unavailable, problem_in

Later = Coroutine[Any, Any, Json]

_TIMEOUT = httpx.Timeout(75, connect=5)  # longer than the longest poll, and than the gap between pings
_RECONNECT_SECONDS = 0.5


def _settings(url: str, key: str) -> dict[str, Any]:
    # Each followed run holds a connection, so a cap on those would leave none to send with.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
    return {"base_url": url, "headers": {"Authorization": f"Bearer {key}"}, "timeout": _TIMEOUT, "limits": limits}


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except httpx.TransportError as error:
        raise Unavailable("unavailable", f"No answer: {error!r}") from error


def _json(response: httpx.Response) -> Json:
    return response.json() if response.content else {}


class Client(ServiceCalls[Json]):
    def __init__(self, url: str, key: str, *, retries: int = 6) -> None:
        self._http = httpx.Client(**_settings(url, key))
        self._retries = retries

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def run(self, id: str, *, acting_as: str | None = None) -> "Run":
        return Run(self, id, acting_as)

    def call(self, call: Call) -> Json:
        while True:
            try:
                return _json(self.response(call))
            except DiceNeeded as needed:
                if not call.throw:
                    raise
                call = call.with_roll(call.throw(needed))

    def response(self, call: Call, *, stream: bool = False) -> httpx.Response:
        def attempt() -> httpx.Response:
            with _as_unavailable():
                response = self._http.send(call.request(self._http), stream=stream)
                if response.is_success:
                    return response
                response.read()
            raise problem_in(response)

        return Retrying(**call.retrying(self._retries))(attempt)


class Run(RunCalls[Json]):
    _client: Client

    def recap_markdown(self, *, secrets: bool = False) -> str:
        return self._client.response(self._at("GET", "/recap", {"format": "markdown", "secrets": secrets})).text

    def export(self, *, original: bool = False) -> bytes:
        return self._client.response(self._at("GET", "/export", {"original": original})).content

    def follow(self, after: int = 0, *, include: str | None = None) -> Iterator[Json]:
        """Every entry after a seq, once and in order, across lost connections. It raises if the seat is revoked."""
        while True:
            call = self._at("GET", "/stream", {"after": after, "include": include})
            with suppress(Unavailable, httpx.TransportError), closing(self._client.response(call, stream=True)) as body:
                for event in EventSource(body).iter_sse():
                    if event.event == "message" and event.data:
                        after = int(event.id)
                        yield event.json()
            time.sleep(_RECONNECT_SECONDS)


class AsyncClient(ServiceCalls[Later]):
    def __init__(self, url: str, key: str, *, retries: int = 6) -> None:
        self._http = httpx.AsyncClient(**_settings(url, key))
        self._retries = retries

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    def run(self, id: str, *, acting_as: str | None = None) -> "AsyncRun":
        return AsyncRun(self, id, acting_as)

    async def call(self, call: Call) -> Json:
        while True:
            try:
                return _json(await self.response(call))
            except DiceNeeded as needed:
                if not call.throw:
                    raise
                faces = call.throw(needed)
                call = call.with_roll(await faces if inspect.isawaitable(faces) else faces)

    async def response(self, call: Call, *, stream: bool = False) -> httpx.Response:
        async def attempt() -> httpx.Response:
            with _as_unavailable():
                response = await self._http.send(call.request(self._http), stream=stream)
                if response.is_success:
                    return response
                await response.aread()
            raise problem_in(response)

        return await AsyncRetrying(**call.retrying(self._retries))(attempt)


class AsyncRun(RunCalls[Later]):
    _client: AsyncClient

    async def recap_markdown(self, *, secrets: bool = False) -> str:
        return (await self._client.response(self._at("GET", "/recap", {"format": "markdown", "secrets": secrets}))).text

    async def export(self, *, original: bool = False) -> bytes:
        return (await self._client.response(self._at("GET", "/export", {"original": original}))).content

    async def follow(self, after: int = 0, *, include: str | None = None) -> AsyncIterator[Json]:
        """Every entry after a seq, once and in order, across lost connections. It raises if the seat is revoked."""
        while True:
            call = self._at("GET", "/stream", {"after": after, "include": include})
            with suppress(Unavailable, httpx.TransportError):
                async with aclosing(await self._client.response(call, stream=True)) as body:
                    async for event in EventSource(body).aiter_sse():
                        if event.event == "message" and event.data:
                            after = int(event.id)
                            yield event.json()
            await asyncio.sleep(_RECONNECT_SECONDS)
