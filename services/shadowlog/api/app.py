"""The Litestar application."""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Request, Response
from litestar.exceptions import MethodNotAllowedException, NotFoundException

from shadowlog.api.edge import Edge
from shadowlog.api.routes import API, pages
from shadowlog.api.routing import for_litestar, problem_response
from shadowlog.api.service import running
from shadowlog.logs import log_as_json
from shadowlog.settings import Settings
from shadowlog_contracts.problems import Problem

log = logging.getLogger(__name__)


def create_app() -> Edge:
    """Each worker process calls this, and reads its settings from the environment."""
    settings = Settings.read()
    log_as_json()
    # The event loop gives up the GIL at every system call. By default it would wait 5 ms behind a long audit each time.
    sys.setswitchinterval(0.0005)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with running(settings) as app.state.service:
            yield

    app = Litestar(
        [for_litestar(route) for routes in (*API, pages.route) for route in routes],
        lifespan=[lifespan],
        exception_handlers={Exception: _unhandled},
        openapi_config=None,
        logging_config=None,
    )
    return Edge(app, settings.cors_origins)


def _unhandled(_: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, NotFoundException):
        return problem_response(Problem("not_found", "There is no such route. See /docs."))
    if isinstance(error, MethodNotAllowedException):
        return problem_response(Problem("method_not_allowed", "This route takes other methods."), error.headers)
    log.error("A request failed", exc_info=error)
    return problem_response(Problem("internal", "Something went wrong in the service. Its log has the cause."))
