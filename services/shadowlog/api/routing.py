"""Declares a route once, for Litestar and for the OpenAPI document."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from litestar import Request, Response
from litestar.handlers import HTTPRouteHandler
from litestar.types import Method

from shadowlog.api.call import Call
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.refusal import DiceNeeded, Refusal

JSON = "application/json"
REPLAYED = {"Idempotent-Replayed": "true"}

Handler = Callable[[Call], Awaitable[Any]]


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


def for_litestar(route: Route) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
        call = Call(request.app.state.service, request.scope, request.receive)
        call.logged["route"] = route.path
        try:
            answer = await route.handler(call)
        except Refusal as refusal:
            return problem_response(_as_problem(refusal))
        except Problem as problem:
            return problem_response(problem)
        if isinstance(answer, Response):
            return answer
        value, headers, status = answer if isinstance(answer, Reply) else Reply(answer)
        content = b"" if value is None else value if isinstance(value, bytes) else msgspec.json.encode(value)
        media_type = route.answer if isinstance(route.answer, str) else JSON
        return Response(content, status_code=status or route.status, headers=headers, media_type=media_type)

    path = re.sub(r"\{(\w+)\}", r"{\1:str}", route.path)
    return HTTPRouteHandler(path, http_method=route.method, name=route.handler.__name__, status_code=200)(handle)


def _as_problem(refusal: Refusal) -> Problem:
    more = None
    if isinstance(refusal, DiceNeeded):
        more = {"label": refusal.label, "count": refusal.count, "sides": refusal.sides, "explodes": refusal.explodes}
    return Problem(refusal.code, refusal.detail, pointer=f"/{refusal.field}" if refusal.field else None, more=more)


def problem_response(problem: Problem, headers: Mapping[str, str] | None = None) -> Response[Any]:
    headers = dict(headers or {})
    if problem.retry_after:
        headers["retry-after"] = str(problem.retry_after)
    if problem.status == 401:
        headers["www-authenticate"] = "Bearer"
    body = msgspec.json.encode(problem.body())
    return Response(body, status_code=problem.status, headers=headers, media_type="application/problem+json")
