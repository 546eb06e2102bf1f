"""Keys: whose one is, and the hosts that hold them."""

from typing import Any

from litestar import Request, Router, delete, get, post
from litestar.datastructures import State
from litestar.params import FromPath

from shadowlog.access.keys import Caller
from shadowlog.access.run_access import own_seat
from shadowlog.api.guards import Injected, admin_key, any_key, host_key
from shadowlog.application.open_run import RunCreator
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog_contracts.requests import NewHost
from shadowlog_contracts.responses import Host, Hosts, HostWithKey, Me, NewKey


@get("/v1/me", guards=[any_key])
async def me(request: Request[Caller, Any, State], services: Injected[Services]) -> Me:
    """What this key is"""
    caller = request.user
    cached = await services.runs.get(caller.run, fresh=True) if caller.run else None
    campaign = await services.runs.campaigns.find(caller.campaign) if caller.campaign else None
    seat = own_seat(caller, services.hosts, cached.seats if cached else campaign.seats if campaign else {})
    return Me(
        "member" if campaign else caller.kind,
        seat.id,
        seat.name,
        seat.role,
        caller.run,
        seat.characters,
        caller.campaign,
        services.settings.public_url,
    )


@post("/v1/hosts", guards=[admin_key])
async def create_host(services: Injected[Services], payload: Injected[NewHost]) -> HostWithKey:
    """Make a host (admin)

    A host's key creates runs and is GM in its own. Make one for each VTT, bot or league.
    """
    host, key = await services.hosts.make(payload.name)
    return HostWithKey(host.id, host.name, key)


@get("/v1/hosts", guards=[admin_key])
async def list_hosts(services: Injected[Services]) -> Hosts:
    """List the hosts (admin)"""
    await services.hosts.catch_up()
    return Hosts(tuple(Host(host.id, host.name) for host in services.hosts.current.values()))


@post("/v1/hosts/{host:str}/key", guards=[host_key])
async def rekey_host(services: Injected[Services], creator: Injected[RunCreator], host: FromPath[str]) -> NewKey:
    """Give a host a new key (admin, that host)

    The old one stops working. Its runs, campaigns and webhooks stay its own.
    """
    if creator.caller.kind != "admin" and creator.caller.id != host:
        raise ServiceError("forbidden", "This takes the admin key, or the host's own.")
    key = await services.hosts.rekey(host)
    services.notifier.wake_all()
    return NewKey(key)


@delete("/v1/hosts/{host:str}", guards=[admin_key])
async def revoke_host(services: Injected[Services], host: FromPath[str]) -> None:
    """Revoke a host's key (admin)

    Its runs and their seats go on, and the admin is still GM in them.
    """
    await services.hosts.revoke(host)
    services.notifier.wake_all()


router = Router("/", tags=["Keys"], route_handlers=[me, create_host, list_hosts, rekey_host, revoke_host])
