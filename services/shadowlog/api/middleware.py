"""What every request passes through. Litestar's own CORS and Prometheus middleware would cost twice as much."""

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from litestar.types import Receive

from shadowlog.access.run_access import RunAccess
from shadowlog.api.metrics import Metrics
from shadowlog.clock import written
from shadowlog.logs import AccessLog

_App = Callable[[Any, Receive, Any], Awaitable[None]]
_Headers = list[tuple[bytes, bytes]]

_METHODS = ("GET", "HEAD", "POST", "PATCH", "DELETE", "OPTIONS")
_ALWAYS: _Headers = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"private, no-cache")]
_EXPOSED = (b"access-control-expose-headers", b"ETag, Idempotent-Replayed, Retry-After, Content-Disposition")
_PREFLIGHT: _Headers = [
    (b"access-control-allow-methods", b"GET, POST, PATCH, DELETE"),
    (b"access-control-allow-headers", b"Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, *"),
    # A VTT on the web may call a server on the GM's own machine.
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"7200"),
]


def with_headers(app: _App, origins: Sequence[str]) -> _App:
    """CORS, and the headers that keep a browser from sniffing or sharing an answer."""
    allowed = {origin.encode() for origin in origins}
    for_anyone = [*_ALWAYS, (b"access-control-allow-origin", b"*"), _EXPOSED]

    def headers_for(scope: Any) -> _Headers:
        if b"*" in allowed:
            return for_anyone
        origin = dict(scope["headers"]).get(b"origin")
        granted = [(b"access-control-allow-origin", origin), _EXPOSED] if origin in allowed else []
        return [*_ALWAYS, (b"vary", b"Origin"), *granted]

    async def middleware(scope: Any, receive: Receive, send: Any) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        added = headers_for(scope)

        async def sending(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        if scope["method"] == "OPTIONS" and b"access-control-request-method" in dict(scope["headers"]):
            await sending({"type": "http.response.start", "status": 204, "headers": _PREFLIGHT})
            return await sending({"type": "http.response.body"})
        return await app(scope, receive, sending)

    return middleware


def with_access_log(app: _App, access_log: AccessLog, metrics: Metrics) -> _App:
    """One log line and one timing for each request. The guards leave its caller and its run in the scope."""

    async def middleware(scope: Any, receive: Receive, send: Any) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        started, method = time.perf_counter(), scope["method"] if scope["method"] in _METHODS else "OTHER"

        async def sending(message: Any) -> None:
            if message["type"] == "http.response.start":
                seconds, status = time.perf_counter() - started, message["status"]
                route = scope.get("path_template") or "unknown"
                metrics.requests(method, route, status).observe(seconds)
                line = {"at": written(), "level": "info", "method": method, "status": status}
                line |= {"ms": round(seconds * 1000, 1), "route": route}
                line |= {"by": scope["user"].id} if "user" in scope else {}
                access_log.add(
                    line | ({"run": scope["auth"].cached.id} if isinstance(scope.get("auth"), RunAccess) else {})
                )
            await send(message)

        return await app(scope, receive, sending)

    return middleware


def head_as_get(app: _App) -> _App:
    """Litestar routes HEAD only to handlers written for it."""

    async def middleware(scope: Any, receive: Receive, send: Any) -> None:
        if scope.get("method") != "HEAD":
            return await app(scope, receive, send)
        # A copy, since the server goes by its own scope when it leaves the body out.
        routed = scope | {"method": "GET", "is_head": True}

        async def sending(message: Any) -> None:
            scope.update(routed, method="HEAD")
            await send(message)

        return await app(routed, receive, sending)

    return middleware
