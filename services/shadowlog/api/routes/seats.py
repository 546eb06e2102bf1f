"""A run's seats."""

from litestar import Router, delete, get, patch, post
from litestar.params import FromPath
from msgspec.structs import asdict

from shadowlog.access.run_access import RunAccess
from shadowlog.api.guards import Injected, bearer_key, gm_to
from shadowlog.api.inputs import AnyRequest, IdempotencyHeader, unquoted_key
from shadowlog.api.routers import run_router
from shadowlog.application import seats
from shadowlog.application.services import Services
from shadowlog_contracts.requests import NewSeat, SeatChanges, SeatFilter
from shadowlog_contracts.responses import NewKey, Seats, SeatSummary, SeatWithKey


@post("/seats")
async def create_seat(
    services: Injected[Services],
    access: Injected[RunAccess],
    request: AnyRequest,
    payload: Injected[NewSeat],
    idempotency: IdempotencyHeader = None,
) -> SeatWithKey:
    """Make a seat (GM)

    A player controls the `characters` named, which need not be in the run yet.
    """
    seat, key = await seats.create_seat(services, access, payload, bearer_key(request), unquoted_key(idempotency))
    return SeatWithKey(**asdict(seat), key=key)


@get("/seats", guards=[gm_to("list the seats", auditors=True)])
async def list_seats(access: Injected[RunAccess], params: Injected[SeatFilter]) -> Seats:
    """List the seats, with the campaign's members (GM, auditor)"""
    return Seats(seats.list_seats(access, params.ref))


@patch("/seats/{seat:str}")
async def change_seat(
    services: Injected[Services], access: Injected[RunAccess], seat: FromPath[str], payload: Injected[SeatChanges]
) -> SeatSummary:
    """Change a seat (GM)"""
    return await seats.change_seat(services, access, seat, payload)


@post("/seats/{seat:str}/key")
async def rekey_seat(services: Injected[Services], access: Injected[RunAccess], seat: FromPath[str]) -> NewKey:
    """Give a seat a new key (GM)

    The old one stops working, and its streams end.
    """
    return NewKey(await seats.rekey_seat(services, access, seat))


@delete("/seats/{seat:str}")
async def revoke_seat(services: Injected[Services], access: Injected[RunAccess], seat: FromPath[str]) -> None:
    """Revoke a seat (GM)

    Its open streams end. Only the host may revoke a seat that the host made.
    """
    await seats.revoke_seat(services, access, seat)


router = Router(
    "/", tags=["Seats"], route_handlers=[run_router(create_seat, list_seats, change_seat, rekey_seat, revoke_seat)]
)
