from collections.abc import AsyncGenerator
from functools import cache
from itertools import islice
from typing import Any

from msgspec.json import Decoder

from shadowlog.api.call import Call
from shadowlog.api.components import GameCommand
from shadowlog.api.routes.play import reply_with
from shadowlog.api.routing import Reply, Routes
from shadowlog.api.streaming import Streamed
from shadowlog.ledger.access import Seated
from shadowlog.spool import Spool
from shadowlog_contracts.requests import CorrectionRequest
from shadowlog_domain.core.record.audit import Audit, audit
from shadowlog_domain.core.record.corrections import Preview
from shadowlog_domain.core.record.serving import Served
from shadowlog_domain.core.ruleset import RuleSet, applied
from shadowlog_domain.rulesets import RULESETS

route = Routes("Corrections and audit")


@cache
def _correction_request(rules: RuleSet) -> Decoder[CorrectionRequest[Any]]:
    return Decoder(applied(CorrectionRequest, rules.game_command))


async def _correction(call: Call) -> tuple[Seated, CorrectionRequest[Any]]:
    seated = await call.seated()
    seated.require("correct the record")
    return seated, await call.body(_correction_request(seated.live.rules))


@route("POST", "/v1/runs/{run}/corrections/preview", Preview, body=CorrectionRequest[GameCommand])
async def preview_correction(call: Call) -> Preview:
    """See what a correction would do (GM)

    Nothing is stored. Send its `confirm` with the same edits to commit it.
    """
    return await call.ledger.scribe.preview(*await _correction(call))


@route(
    "POST",
    "/v1/runs/{run}/corrections",
    Served,
    status=201,
    body=CorrectionRequest[GameCommand],
    headers=("Idempotency-Key",),
)
async def correct(call: Call) -> Reply:
    """Edit the past, and recompute what followed (GM)

    One that changes or drops other entries is refused with `preview_needed` and the report, unless `confirm` matches.
    """
    seated, request = await _correction(call)
    return await reply_with(call, seated, await call.ledger.scribe.correct(seated, request, call.idempotency_key))


@route("GET", "/v1/runs/{run}/audit", Audit)
async def audit_run(call: Call) -> Audit:
    """Verify the log, and list wherever a hand could have touched the dice (GM, auditor)"""
    seated = await call.seated()
    seated.require("audit the run", auditors=True)
    export = seated.live.log.export(seated.live.run)

    def check() -> Audit:
        with Spool() as spool:
            return audit(export, RULESETS, spool)

    return await call.ledger.store.bulk(check)


@route("GET", "/v1/runs/{run}/export", "application/x-ndjson")
async def export_run(call: Call) -> Streamed:
    """The whole record as JSON Lines, secrets and all (GM, auditor)"""
    seated = await call.seated()
    seated.require("export the run", auditors=True)
    export = seated.live.log.export(seated.live.run)

    async def pages() -> AsyncGenerator[bytes, None]:
        while lines := await call.ledger.store.work(lambda: list(islice(export, 200))):
            yield b"\n".join(lines) + b"\n"

    saved_as = f'attachment; filename="{seated.live.id}.jsonl"'
    return Streamed(pages(), "application/x-ndjson", {"content-disposition": saved_as})
