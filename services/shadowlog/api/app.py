"""The Litestar application."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar

from shadowlog.api.edge import Edge
from shadowlog.api.routes import API, pages
from shadowlog.api.routing import failure, for_litestar
from shadowlog.api.service import running
from shadowlog.logs import log_as_json
from shadowlog.settings import Settings


def create_app() -> Edge:
    """Each worker process calls this, and reads its settings from the environment."""
    settings = Settings.read()
    log_as_json()
    # The event loop gives up the GIL at every system call. By default it would wait 5 ms behind a long audit each time.
    sys.setswitchinterval(0.0005)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with running(settings) as app.state.service:
            # State is immutable and has no cycles, so the collector has little to find and need seldom look.
            gc.freeze()
            gc.set_threshold(20_000)
            yield

    app = Litestar(
        [for_litestar(route) for routes in (*API, pages.route) for route in routes],
        lifespan=[lifespan],
        exception_handlers={Exception: lambda _, error: failure(error).for_litestar()},
        openapi_config=None,
        logging_config=None,
    )
    return Edge(app, settings.cors_origins)
