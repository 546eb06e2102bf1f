"""One thin wrapper for CORS, safe headers, the access log and metrics. A middleware for each costs far more."""

import re
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from litestar import Litestar
from litestar.types import Receive

from shadowlog.api.call import Call
from shadowlog.api.routes import play
from shadowlog.api.routing import Answer, answer
from shadowlog.api.service import Service
from shadowlog.clock import written

_Headers = list[tuple[bytes, bytes]]

_COMMANDS = next(route for route in play.route if route.handler is play.send_command)
_COMMAND_PATH = re.compile(_COMMANDS.path.format(run="(?P<run>[^/]+)"))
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


class Edge:
    def __init__(self, app: Litestar, origins: Sequence[str]) -> None:
        self.app = app
        self._origins = None if "*" in origins else {origin.encode() for origin in origins}
        self._for_anyone = [*_ALWAYS, (b"access-control-allow-origin", b"*"), _EXPOSED]

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        added, method = self._headers_for(scope), scope["method"]
        if method == "OPTIONS" and b"access-control-request-method" in dict(scope["headers"]):
            await send({"type": "http.response.start", "status": 204, "headers": added + _PREFLIGHT})
            await send({"type": "http.response.body"})
            return None
        if method == "HEAD":  # The server leaves the body out.
            scope = scope | {"method": "GET"}
        started = time.perf_counter()
        logged: dict[str, Any] = {"route": "unknown"}
        scope["state"] = {"logged": logged}

        async def sending(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
                self._note(method, message["status"], logged, time.perf_counter() - started)
            await send(message)

        if method == "POST" and (command := _COMMAND_PATH.fullmatch(scope["path"])):
            # Nearly every write comes this way, and the router would add a tenth to its cost.
            scope["path_params"] = command.groupdict()
            given = await answer(_COMMANDS, Call(self.service, scope, receive))
            assert isinstance(given, Answer)
            return await given.send(sending)
        return await self.app(scope, receive, sending)

    @cached_property
    def service(self) -> Service:
        service: Service = self.app.state.service
        return service

    def _headers_for(self, scope: Any) -> _Headers:
        if self._origins is None:
            return self._for_anyone
        origin = dict(scope["headers"]).get(b"origin")
        allowed = [(b"access-control-allow-origin", origin), _EXPOSED] if origin in self._origins else []
        return [*_ALWAYS, (b"vary", b"Origin"), *allowed]

    def _note(self, method: str, status: int, logged: dict[str, Any], seconds: float) -> None:
        service = self.service
        method = method if method in _METHODS else "OTHER"
        service.metrics.requests(method, logged["route"], status).observe(seconds)
        line = {"at": written(), "level": "info", "method": method, "status": status, "ms": round(seconds * 1000, 1)}
        service.access_log.add(line | logged)
