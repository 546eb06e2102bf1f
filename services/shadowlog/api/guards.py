"""Litestar guards: they check a request's key and seat before its handler, and before its body is read."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.datastructures import State
from litestar.di import NamedDependency, Provide
from litestar.handlers import BaseRouteHandler
from litestar.params import SkipValidation

from shadowlog.access.keys import Caller
from shadowlog.access.run_access import RunAccess
from shadowlog.application.open_run import RunCreator
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError, unauthorized
from shadowlog.runtime.fair_share import Requester, requester

Connection = ASGIConnection[Any, Caller, RunAccess, State]
Guard = Callable[[Connection, BaseRouteHandler], Awaitable[None]]

T = TypeVar("T")
Injected = NamedDependency[SkipValidation[T]]
"""A handler's parameter that the dependency of the same name provides."""


def services_of(connection: Connection) -> Services:
    services: Services = connection.app.state.services
    return services


def bearer_key(connection: Connection) -> str:
    scheme, _, key = connection.headers.get("authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise unauthorized("Send a key in the header Authorization: Bearer KEY.")
    return key.strip()


def _admit(connection: Connection, caller: Caller) -> None:
    connection.scope["user"] = caller
    services_of(connection).rate_limit.spend(caller.id)


async def any_key(connection: Connection, _: BaseRouteHandler) -> None:
    _admit(connection, await services_of(connection).authenticator.check_key(bearer_key(connection)))


async def admin_key(connection: Connection, handler: BaseRouteHandler) -> None:
    await any_key(connection, handler)
    if connection.user.kind != "admin":
        raise ServiceError("forbidden", "This takes the admin key.")


async def host_key(connection: Connection, handler: BaseRouteHandler) -> None:
    await any_key(connection, handler)
    if connection.user.kind == "seat":
        raise ServiceError("forbidden", "This takes a host key or the admin key. A seat belongs to one run.")


async def seat_at_run(connection: Connection, handler: BaseRouteHandler) -> None:
    """A handler with `may_lag` need not be up to date: it finds out when it is refused or loses its race."""
    acting_as = connection.query_params.get("as")
    if acting_as == "":  # Dropping it would show a player's client the GM's view.
        raise ServiceError("invalid", "In the query: `as` is empty. Give a seat's id, or leave it out.")
    await any_key(connection, handler)
    await _enter(connection, acting_as, fresh=not handler.opt.get("may_lag"))


async def member_of_campaign(connection: Connection, handler: BaseRouteHandler) -> None:
    await any_key(connection, handler)
    authenticator = services_of(connection).authenticator
    connection.scope["auth"] = await authenticator.enter_campaign(connection.user, connection.path_params["campaign"])


async def seat_or_ticket(connection: Connection, handler: BaseRouteHandler) -> None:
    if not (ticket := connection.query_params.get("ticket")):
        return await seat_at_run(connection, handler)
    caller, acting_as = services_of(connection).tickets.redeem(connection.path_params["run"], ticket)
    _admit(connection, caller)
    return await _enter(connection, acting_as, fresh=True)


async def _enter(connection: Connection, acting_as: str | None, *, fresh: bool) -> None:
    authenticator, run = services_of(connection).authenticator, connection.path_params["run"]
    connection.scope["auth"] = await authenticator.enter(connection.user, run, acting_as, fresh=fresh)
    requester.set(Requester(connection.user.id, run, partial(_has_gone, connection)))


async def _has_gone(connection: Connection) -> bool:
    """Only a read is given up, since whoever sent a write may be counting on it. A stream notices by itself."""
    if connection.scope.get("method") == "GET" and not connection.route_handler.opt.get("streams"):
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                while (await connection.receive())["type"] != "http.disconnect":
                    pass
                return True
    return False


def gm_to(what: str, *, auditors: bool = False) -> Guard:
    async def guard(connection: Connection, _: BaseRouteHandler) -> None:
        connection.auth.require(what, auditors=auditors)

    return guard


def open_record_to(what: str) -> Guard:
    async def guard(connection: Connection, _: BaseRouteHandler) -> None:
        if not connection.auth.cached.run.record_open:
            connection.auth.require(f"{what} until its record is opened", auditors=True)

    return guard


def host_to(what: str) -> Guard:
    async def guard(connection: Connection, _: BaseRouteHandler) -> None:
        if not connection.auth.is_host:
            raise ServiceError("forbidden", f"Only the host may {what}.")

    return guard


async def _services(request: Request[Any, Any, State]) -> Services:
    return services_of(request)


async def _access(request: Request[Any, Any, State], services: Injected[Services]) -> Any:
    # It asks for `services` only to come after it: Litestar starts a task for each of two that could run together.
    return request.scope.get("auth")


async def _creator(request: Request[Caller, Any, State]) -> RunCreator:
    return RunCreator(request.user, bearer_key(request))


DEPENDENCIES = {"services": Provide(_services), "access": Provide(_access), "creator": Provide(_creator)}
