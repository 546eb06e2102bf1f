import tempfile

from msgspec.json import Decoder
from msgspec.structs import asdict

from shadowlog.api.bodies import MIB, decode
from shadowlog.api.call import Call
from shadowlog.api.routing import REPLAYED, Reply, Routes
from shadowlog.ledger.access import Seated
from shadowlog.ledger.archive import Founder, listed_run
from shadowlog.ledger.keys import first_gm
from shadowlog.spool import lines_of
from shadowlog_contracts.answers import Runs, RunSummary, RunWithKey
from shadowlog_contracts.problems import Problem
from shadowlog_contracts.requests import NewFork, NewRun, Page, RunImport

route = Routes("Runs")


def _summary(seated: Seated) -> RunSummary:
    run, seat = seated.live.run, seated.seat()
    return RunSummary(
        **asdict(listed_run(seated.live.filed, run.seq)),
        hash=run.hash,
        closed=run.closed,
        commitment=run.commitment,
        disputes=tuple(dispute for dispute in run.disputes if seat.sees_all or not dispute.secret),
    )


async def _founded(call: Call, founder: Founder, id: str) -> RunWithKey:
    seat, key = first_gm(id, founder.key)
    return RunWithKey(**asdict(_summary(await call.ledger.access.enter(founder.caller, id))), gm_key=key, gm_seat=seat)


@route("POST", "/v1/runs", RunWithKey, status=201, body=NewRun, headers=("Idempotency-Key",))
async def create_run(call: Call) -> Reply:
    """Open a run (host)"""
    founder = await call.founder()
    id, replayed = await call.ledger.archive.open(founder, await call.body(NewRun), call.idempotency_key)
    return Reply(await _founded(call, founder, id), REPLAYED if replayed else {})


@route("GET", "/v1/runs", Runs, query=Page)
async def list_runs(call: Call) -> Runs:
    """List the host's runs, oldest first

    The admin key lists every host's.
    """
    return await call.ledger.archive.listed((await call.founder()).caller, call.query(Page))


@route("POST", "/v1/runs/import", RunWithKey, status=201, body="application/octet-stream", query=RunImport)
async def import_run(call: Call) -> RunWithKey:
    """Make a new run from an export (host)

    The export, of up to 256 MiB, is verified first. If any entry fails, nothing is stored.
    """
    founder, wanted = await call.founder(), call.query(RunImport)
    with tempfile.TemporaryFile() as file:
        try:
            async for chunk in call.chunks(256 * MIB):
                file.write(chunk)
            file.seek(0)
            id = await call.ledger.archive.take_in(founder, lines_of(file), wanted)
        except OSError:
            raise Problem("unavailable", "The server has no room to check this export.") from None
    return await _founded(call, founder, id)


@route("GET", "/v1/runs/{run}", RunSummary)
async def get_run(call: Call) -> RunSummary:
    """A run's head and its open disputes"""
    return _summary(await call.seated())


@route("DELETE", "/v1/runs/{run}", status=204)
async def delete_run(call: Call) -> None:
    """Erase a run for good (host)"""
    await call.ledger.archive.erase(await call.hosted("erase it"))


@route("POST", "/v1/runs/{run}/forks", RunWithKey, status=201, body=NewFork)
async def fork_run(call: Call) -> RunWithKey:
    """Make a new run from this one's entries up to some seq (host)

    It inherits no seat and no dice secret.
    """
    seated = await call.hosted("fork it")
    founder = Founder(seated.caller, call.key)
    wanted = decode(await call.data() or b"{}", Decoder(NewFork))
    return await _founded(call, founder, await call.ledger.archive.fork(founder, seated, wanted))
