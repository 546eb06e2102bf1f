"""Declares a route once, for Litestar and for the OpenAPI document."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from litestar import Request, Response
from litestar.exceptions import MethodNotAllowedException, NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.types import Method

from shadowlog.api.call import Call
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.refusal import DiceNeeded, Refusal

JSON = "application/json"
REPLAYED = {"Idempotent-Replayed": "true"}

Handler = Callable[[Call], Awaitable[Any]]

log = logging.getLogger(__name__)


class Reply(NamedTuple):
    """For an answer that needs headers or another status. A route may also return a bare value, or a Response."""

    value: Any
    headers: Mapping[str, str] = {}
    status: int | None = None


class Route(NamedTuple):
    method: Method
    path: str
    handler: Handler
    status: int
    answer: Any
    """The answer's type, or a media type if it is not JSON."""
    body: Any
    query: Any
    headers: tuple[str, ...]
    public: bool


class Routes(list[Route]):
    def __init__(self, topic: str) -> None:
        super().__init__()
        self.topic = topic

    def __call__(
        self,
        method: Method,
        path: str,
        answer: Any = None,
        *,
        status: int = 200,
        body: Any = None,
        query: Any = None,
        headers: tuple[str, ...] = (),
        public: bool = False,
    ) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, status, answer, body, query, headers, public))
            return handler

        return declare


class Answer(NamedTuple):
    status: int
    media_type: str
    body: bytes
    headers: Mapping[str, str]

    def for_litestar(self) -> Response[Any]:
        return Response(self.body, status_code=self.status, headers=self.headers, media_type=self.media_type)

    async def send(self, send: Any) -> None:
        headers = [(b"content-type", self.media_type.encode()), (b"content-length", b"%d" % len(self.body))]
        headers += [(name.encode(), value.encode()) for name, value in self.headers.items()]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


async def answer(route: Route, call: Call) -> Answer | Response[Any]:
    call.logged["route"] = route.path
    try:
        given = await route.handler(call)
    except Exception as error:
        return failure(error)
    if isinstance(given, Response):
        return given
    value, headers, status = given if isinstance(given, Reply) else Reply(given)
    body = b"" if value is None else value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Answer(status or route.status, route.answer if isinstance(route.answer, str) else JSON, body, headers)


def for_litestar(route: Route) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        given = await answer(route, Call(request.app.state.service, request.scope, request.receive))
        return given.for_litestar() if isinstance(given, Answer) else given

    path = re.sub(r"\{(\w+)\}", r"{\1:str}", route.path)
    return HTTPRouteHandler(path, http_method=route.method, name=route.handler.__name__, status_code=200)(handle)


def failure(error: Exception) -> Answer:
    problem = _as_problem(error)
    headers = dict(error.headers or {}) if isinstance(error, MethodNotAllowedException) else {}
    if problem.retry_after:
        headers["retry-after"] = str(problem.retry_after)
    if problem.status == 401:
        headers["www-authenticate"] = "Bearer"
    return Answer(problem.status, "application/problem+json", msgspec.json.encode(problem.body()), headers)


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case DiceNeeded(label=label, count=count, sides=sides, explodes=explodes):
            more = {"label": label, "count": count, "sides": sides, "explodes": explodes}
            return Problem(error.code, error.detail, pointer=f"/{error.field}", more=more)
        case Refusal():
            return Problem(error.code, error.detail, pointer=f"/{error.field}" if error.field else None)
        case NotFoundException():
            return Problem("not_found", "There is no such route. See /docs.")
        case MethodNotAllowedException():
            return Problem("method_not_allowed", "This route takes other methods.")
    log.error("A request failed", exc_info=error)
    return Problem("internal", "Something went wrong in the service. Its log has the cause.")
