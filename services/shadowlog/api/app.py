"""The Litestar application."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from litestar import Litestar
from litestar.config.compression import CompressionConfig

from shadowlog.api import guards, inputs
from shadowlog.api.bodies import MIB
from shadowlog.api.metrics import Metrics
from shadowlog.api.middleware import head_as_get, with_access_log, with_headers
from shadowlog.api.node import running
from shadowlog.api.problems import problem_response
from shadowlog.api.routes import TOPICS, foundry, owlbear, pages, planarally
from shadowlog.logs import AccessLog, log_as_json
from shadowlog.registry import installed_rulesets
from shadowlog.settings import Settings


def create_app() -> Any:
    """Each worker process calls this, and reads its settings from the environment."""
    settings, app = Settings.read(), served_app()
    log_as_json()
    # The event loop gives up the GIL at every system call. By default it would wait 5 ms behind a long audit each time.
    sys.setswitchinterval(0.0005)
    app.state.update(settings=settings, rulesets=installed_rulesets(), metrics=Metrics(), access_log=AccessLog())
    # Outside Litestar's own stack, which a request enters only once it has matched a route.
    return with_headers(
        with_access_log(head_as_get(app), app.state.access_log, app.state.metrics), settings.cors_origins
    )


@cache
def served_app() -> Litestar:
    """It depends on no setting, so a process can build it before it forks."""
    return build_app(lifespan=[_lifespan])


@asynccontextmanager
async def _lifespan(app: Litestar) -> AsyncIterator[None]:
    async with running(app.state.settings, app.state.rulesets) as services:
        app.state.services = services
        app.state.metrics.watch(services)
        # State is immutable and has no cycles, so the collector has little to find and need seldom look.
        gc.freeze()
        gc.set_threshold(20_000)
        yield
    app.state.access_log.flush()


def build_app(**more: Any) -> Litestar:
    return Litestar(
        [*TOPICS, foundry.router, pages.router, owlbear.router, planarally.router],
        dependencies=guards.DEPENDENCIES | inputs.DEPENDENCIES,
        before_request=inputs.refuse_unknown_parameters,
        # A command's answer is short, and the compressor is set up before its size is known.
        compression_config=CompressionConfig(
            "gzip", minimum_size=4096, gzip_compress_level=3, exclude="/commands$", exclude_opt_key="streams"
        ),
        exception_handlers={Exception: problem_response},
        request_max_body_size=MIB,
        openapi_config=None,
        logging_config=None,
        **more,
    )
