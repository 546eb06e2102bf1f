"""What the routes about one run have in common."""

from collections.abc import AsyncGenerator, Iterator
from itertools import islice

from litestar import Response, Router
from litestar.types import ControllerRouterHandler
from msgspec.structs import asdict, replace

from shadowlog.access.keys import first_gm
from shadowlog.access.run_access import RunAccess
from shadowlog.api.guards import seat_at_run
from shadowlog.api.streaming import Streamed
from shadowlog.application.command_handler import Committed
from shadowlog.application.list_runs import summarise_run
from shadowlog.application.open_run import Opened, RunCreator
from shadowlog.application.read_run import served_entry
from shadowlog.application.services import Services
from shadowlog_contracts.responses import RunWithKey
from shadowlog_domain.core.views.serving import Served

RUN = "/v1/runs/{run:str}"
REPLAYED = {"Idempotent-Replayed": "true"}


def run_router(*handlers: ControllerRouterHandler) -> Router:
    return Router(RUN, route_handlers=handlers, guards=[seat_at_run])


async def entry_response(services: Services, access: RunAccess, committed: Committed) -> Response[Served]:
    served = await served_entry(services, access, committed.entry)
    served = replace(served, warnings=committed.warnings) if committed.warnings else served
    served = replace(served, line=committed.line) if committed.line else served
    return Response(served, headers=REPLAYED if committed.replayed else {})


async def run_with_key(services: Services, creator: RunCreator, id: str) -> RunWithKey:
    """A member who opens a run is its GM with their own key."""
    seat, key = (creator.caller.id, creator.key) if creator.caller.kind == "seat" else first_gm(id, creator.key)
    access = await services.authenticator.enter(creator.caller, id)
    return RunWithKey(**asdict(await summarise_run(services, access)), gm_key=key, gm_seat=seat)


async def opened_response(services: Services, creator: RunCreator, opened: Opened) -> Response[RunWithKey]:
    run = replace(await run_with_key(services, creator, opened.id), warnings=opened.warnings)
    return Response(run, headers=REPLAYED if opened.replayed else {})


def as_a_file(services: Services, export: Iterator[bytes], name: str) -> Streamed:
    async def pages() -> AsyncGenerator[bytes, None]:
        while lines := await services.scheduler.work(lambda: list(islice(export, 200))):
            yield b"\n".join(lines) + b"\n"

    return Streamed(pages(), "application/x-ndjson", {"content-disposition": f'attachment; filename="{name}.jsonl"'})
