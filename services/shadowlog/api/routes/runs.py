"""Whole runs: opening, listing, importing, forking and erasing."""

from typing import IO

from litestar import Response, Router, delete, get, patch, post

from shadowlog.access.run_access import RunAccess
from shadowlog.api.bodies import MIB
from shadowlog.api.guards import Injected, gm_to, host_key, host_to
from shadowlog.api.inputs import IdempotencyHeader, unquoted_key
from shadowlog.api.routers import opened_response, run_router, run_with_key
from shadowlog.application import copy_run
from shadowlog.application import list_runs as listing
from shadowlog.application.erase_run import erase_run
from shadowlog.application.open_run import RunCreator, open_run
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.spool import lines_of
from shadowlog_contracts.requests import Erasing, NewFork, NewRun, RunChanges, RunFilter, RunImport, given_in
from shadowlog_contracts.responses import Runs, RunSummary, RunWithKey


@post("/v1/runs", guards=[host_key])
async def create_run(
    services: Injected[Services],
    creator: Injected[RunCreator],
    payload: Injected[NewRun],
    idempotency: IdempotencyHeader = None,
) -> Response[RunWithKey]:
    """Open a run (host)"""
    return await opened_response(
        services, creator, await open_run(services, creator, payload, unquoted_key(idempotency))
    )


@get("/v1/runs", guards=[host_key])
async def list_runs(services: Injected[Services], creator: Injected[RunCreator], params: Injected[RunFilter]) -> Runs:
    """List or find the host's runs

    The admin key lists every host's.
    """
    return await listing.list_runs(services, creator.caller, params)


@post("/v1/runs/import", guards=[host_key], request_max_body_size=256 * MIB)
async def import_run(
    services: Injected[Services],
    creator: Injected[RunCreator],
    params: Injected[RunImport],
    upload: Injected[IO[bytes]],
) -> RunWithKey:
    """Make a new run from an export (host)

    The export, of up to 256 MiB, is verified first. If any entry fails, nothing is stored.
    """
    try:
        id = await copy_run.import_run(services, creator, lines_of(upload), params)
    except OSError:
        raise ServiceError("unavailable", "The server has no room to check this export.") from None
    return await run_with_key(services, creator, id)


@get("/")
async def get_run(services: Injected[Services], access: Injected[RunAccess]) -> RunSummary:
    """A run's head and its open disputes"""
    return await listing.summarise_run(services, access)


@patch("/", guards=[gm_to("rename the run")])
async def change_run(
    services: Injected[Services], access: Injected[RunAccess], payload: Injected[RunChanges]
) -> RunSummary:
    """Rename a run, or change its `ref` (GM)"""
    await listing.relabel_run(services, access.cached, given_in(payload))
    return await listing.summarise_run(services, access)


@delete("/", guards=[host_to("erase it")])
async def delete_run(services: Injected[Services], access: Injected[RunAccess], params: Injected[Erasing]) -> None:
    """Erase a run for good (host)"""
    await erase_run(services, access, roll_back=params.roll_back)


@post("/forks", guards=[host_to("fork it")], opt={"body_is_optional": True})
async def fork_run(
    services: Injected[Services], access: Injected[RunAccess], creator: Injected[RunCreator], payload: Injected[NewFork]
) -> RunWithKey:
    """Make a new run from this one's entries up to some seq (host)

    It inherits no seat and no dice secret. Redacted words are really gone from it, unless it is the `original`.
    """
    return await run_with_key(services, creator, await copy_run.fork_run(services, creator, access, payload))


router = Router(
    "/",
    tags=["Runs"],
    route_handlers=[create_run, list_runs, import_run, run_router(get_run, change_run, delete_run, fork_run)],
)
