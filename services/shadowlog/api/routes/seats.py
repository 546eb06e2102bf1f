from msgspec.structs import asdict

from shadowlog.api.call import Call
from shadowlog.api.routing import Routes
from shadowlog.ledger.facts import SeatFiled
from shadowlog_contracts.answers import Seats, SeatSummary, SeatWithKey
from shadowlog_contracts.requests import NewSeat, SeatChanges

route = Routes("Seats")


def _summary(seat: SeatFiled) -> SeatSummary:
    return SeatSummary(seat.id, seat.name, seat.role, seat.characters, seat.ref, seat.made_by_host)


@route("POST", "/v1/runs/{run}/seats", SeatWithKey, status=201, body=NewSeat)
async def create_seat(call: Call) -> SeatWithKey:
    """Make a seat (GM)

    A player controls the `characters` named, which need not be in the run yet.
    """
    seat, key = await call.ledger.seats.make(await call.seated(), await call.body(NewSeat))
    return SeatWithKey(**asdict(_summary(seat)), key=key)


@route("GET", "/v1/runs/{run}/seats", Seats)
async def list_seats(call: Call) -> Seats:
    """List the seats (GM, auditor)"""
    seated = await call.seated()
    seated.require("list the seats", auditors=True)
    return Seats(tuple(map(_summary, seated.live.seats.values())))


@route("PATCH", "/v1/runs/{run}/seats/{seat}", SeatSummary, body=SeatChanges)
async def change_seat(call: Call) -> SeatSummary:
    """Change a seat (GM)"""
    return _summary(
        await call.ledger.seats.change(await call.seated(), call.path["seat"], await call.body(SeatChanges))
    )


@route("DELETE", "/v1/runs/{run}/seats/{seat}", status=204)
async def revoke_seat(call: Call) -> None:
    """Revoke a seat (GM)

    Its open streams end. Only the host may revoke a seat that the host made.
    """
    await call.ledger.seats.revoke(await call.seated(), call.path["seat"])
