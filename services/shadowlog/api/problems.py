"""Answers any exception as an RFC 9457 problem."""

import logging
from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import MethodNotAllowedException, NotFoundException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge

from shadowlog.api.bodies import MIB
from shadowlog.errors import ServiceError
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.basics.refusal import BrokenRule, DiceNeeded, Refusal

log = logging.getLogger(__name__)


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = as_problem(request, error)
    headers = dict(error.headers or {}) if isinstance(error, MethodNotAllowedException) else {}
    if problem.retry_after:
        headers["retry-after"] = str(problem.retry_after)
    if problem.status == 401:
        headers["www-authenticate"] = "Bearer"
    body = msgspec.json.encode(problem.body())
    return Response(body, status_code=problem.status, headers=headers, media_type="application/problem+json")


def as_problem(request: Request[Any, Any, Any], error: Exception) -> Problem:
    match error:
        case ServiceError():
            return Problem(
                error.code, error.detail, pointer=error.pointer, retry_after=error.retry_after, more=error.more
            )
        case DiceNeeded(label=label, count=count, sides=sides, explodes=explodes):
            more: dict[str, Any] = {"label": label, "count": count, "sides": sides, "explodes": explodes}
            more |= {"caption": error.caption, "character": error.character}
            return Problem(error.code, error.detail, pointer=f"/{error.field}", more=more)
        case Refusal():
            more = {name: it for name in ("choices", "span", "marked", "needs") if (it := getattr(error, name))}
            return Problem(error.code, error.detail, pointer=f"/{error.field}" if error.field else None, more=more)
        case BrokenRule():
            log.error("A rule failed", exc_info=error)
            detail = "This game's rules have a fault, so nothing was played. The server's log has the cause."
            return Problem("broken_rule", detail)
        case RequestEntityTooLarge():
            limit = request.route_handler.resolve_request_max_body_size() or 0
            return Problem("too_large", f"The body is larger than {limit // MIB} MiB.")
        case NotFoundException():
            return Problem("not_found", "There is no such route. See /docs.")
        case MethodNotAllowedException():
            return Problem("method_not_allowed", "This route takes other methods.")
    log.error("A request failed", exc_info=error)
    return Problem("internal", "Something went wrong in the service. Its log has the cause.")
