from shadowlog.api.call import Call
from shadowlog.api.routing import Routes
from shadowlog.ledger.access import own_seat
from shadowlog_contracts.answers import Host, Hosts, HostWithKey, Me
from shadowlog_contracts.requests import NewHost

route = Routes("Keys")


@route("GET", "/v1/me", Me)
async def me(call: Call) -> Me:
    """What this key is"""
    caller = await call.caller()
    live = await call.ledger.runs.get(caller.run, fresh=True) if caller.run else None
    seat = own_seat(caller, call.ledger.hosts, live)
    return Me(caller.kind, seat.id, seat.name, seat.role, caller.run, seat.characters)


@route("POST", "/v1/hosts", HostWithKey, status=201, body=NewHost)
async def create_host(call: Call) -> HostWithKey:
    """Make a host (admin)

    A host's key creates runs and is GM in its own. Make one for each VTT, bot or league.
    """
    await call.admin()
    host, key = await call.ledger.hosts.make((await call.body(NewHost)).name)
    return HostWithKey(host.id, host.name, key)


@route("GET", "/v1/hosts", Hosts)
async def list_hosts(call: Call) -> Hosts:
    """List the hosts (admin)"""
    await call.admin()
    await call.ledger.hosts.catch_up()
    return Hosts(tuple(Host(host.id, host.name) for host in call.ledger.hosts.current.values()))


@route("DELETE", "/v1/hosts/{host}", status=204)
async def revoke_host(call: Call) -> None:
    """Revoke a host's key (admin)

    Its runs and their seats go on, and the admin is still GM in them.
    """
    await call.admin()
    await call.ledger.hosts.revoke(call.path["host"])
    call.ledger.feed.wake_all()
