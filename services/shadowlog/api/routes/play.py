from functools import cache
from typing import Any

import msgspec
from msgspec.json import Decoder
from msgspec.structs import asdict

from shadowlog.api.bodies import MIB
from shadowlog.api.call import Call
from shadowlog.api.components import AnyQuery, SentCommand
from shadowlog.api.routing import REPLAYED, Reply, Routes
from shadowlog.importers.chummer import read_character
from shadowlog.ledger.access import Seated
from shadowlog.ledger.scribe import Written
from shadowlog_contracts.answers import ImportedCharacter, QueryAnswer
from shadowlog_contracts.problems import Problem
from shadowlog_contracts.requests import CharacterImport, CommandRequest, QueryRequest
from shadowlog_domain.core.record.referee import answer
from shadowlog_domain.core.record.serving import Served, serve
from shadowlog_domain.core.ruleset import RuleSet, applied, union

route = Routes("Play")


@cache
def _command_request(rules: RuleSet) -> Decoder[CommandRequest[Any]]:
    return Decoder(applied(CommandRequest, rules.command))


async def reply_with(call: Call, seated: Seated, written: Written) -> Reply:
    """An entry that was just written, or written before under the same idempotency key."""
    history, seat = seated.live.history, seated.seat()
    if written.entry.reach or written.entry.seq in history.run.corrected:
        served = await call.ledger.store.work(lambda: serve(history, written.entry, seat))
    else:
        served = serve(history, written.entry, seat)
    return Reply(served, REPLAYED if written.replayed else {})


@route(
    "POST",
    "/v1/runs/{run}/commands",
    Served,
    status=201,
    body=CommandRequest[SentCommand],
    headers=("Idempotency-Key",),
)
async def send_command(call: Call) -> Reply:
    """Play a command

    It is accepted whole and answered once it is durable, or refused with nothing stored.
    `GET /v1/rulesets/{ruleset}` lists what a run takes.
    """
    seated = await call.seated(fresh=False)
    request = await call.body(_command_request(seated.live.rules))
    return await reply_with(call, seated, await call.ledger.scribe.send(seated, request, call.idempotency_key))


@route("POST", "/v1/runs/{run}/queries", QueryAnswer, body=QueryRequest[AnyQuery])
async def send_query(call: Call) -> QueryAnswer:
    """Ask the rules a question

    Nothing is stored and nothing is rolled.
    """
    seated = await call.seated()
    rules, run, seat = seated.live.rules, seated.live.run, seated.seat()
    if not rules.queries:
        raise Problem("invalid", f"The rule set {rules.id} has no queries.", pointer="/query/type")
    request = await call.body(applied(QueryRequest, union(rules.queries)))
    return QueryAnswer(run.seq, await call.ledger.store.work(lambda: answer(rules, run, seat, request.query)))


@route(
    "POST",
    "/v1/runs/{run}/characters/import",
    ImportedCharacter,
    status=201,
    body="application/octet-stream",
    query=CharacterImport,
    headers=("Idempotency-Key",),
)
async def import_character(call: Call) -> Reply:
    """Add a character from a Chummer file (GM)

    The body is a Shadowrun 4 `.chum` file of up to 16 MiB. It is recorded as an ordinary `add_character`.
    """
    seated = await call.seated()
    seated.require("add a character")
    rules, wanted, data = seated.live.rules, call.query(CharacterImport), await call.data(16 * MIB)
    read = await call.ledger.store.bulk(lambda: read_character(data, ruleset=rules.id, id=wanted.id))
    command = msgspec.convert(read.command | {"hidden": wanted.hidden, "ref": wanted.ref}, rules.command)
    written = await call.ledger.scribe.send(seated, CommandRequest(command=command), call.idempotency_key)
    reply = await reply_with(call, seated, written)
    return reply._replace(value=ImportedCharacter(**asdict(reply.value), left_out=read.left_out))
