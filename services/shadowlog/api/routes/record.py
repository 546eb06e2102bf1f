"""Correcting the record, and checking it."""

from itertools import islice

from litestar import Response, Router, get, post

from shadowlog.access.run_access import RunAccess
from shadowlog.api.guards import Injected, gm_to, open_record_to
from shadowlog.api.inputs import IdempotencyHeader, unquoted_key
from shadowlog.api.placeholders import GameCommand
from shadowlog.api.routers import as_a_file, entry_response, run_router
from shadowlog.api.streaming import Streamed
from shadowlog.application import correct_run
from shadowlog.application.audit_run import audit_of
from shadowlog.application.export_run import export_of
from shadowlog.application.services import Services
from shadowlog.errors import require_reached
from shadowlog_contracts.requests import CorrectionRequest, ExportFormat, WordSearch
from shadowlog_contracts.responses import FoundWords
from shadowlog_domain.core.corrections.proposal import Preview
from shadowlog_domain.core.redaction.finding import words_to_remove
from shadowlog_domain.core.verify.audit import Audit
from shadowlog_domain.core.views.serving import Served

Correction = Injected[CorrectionRequest[GameCommand]]


@post("/corrections/preview", status_code=200, guards=[gm_to("correct the record")])
async def preview_correction(services: Injected[Services], access: Injected[RunAccess], payload: Correction) -> Preview:
    """See what a correction would do (GM)

    The run is not changed, but any new dice that it shows are noted for the audit.
    Send its `confirm` with the same edits to commit it.
    """
    return await correct_run.preview_correction(services, access, payload)


@post("/corrections", guards=[gm_to("correct the record")])
async def correct(
    services: Injected[Services],
    access: Injected[RunAccess],
    payload: Correction,
    idempotency: IdempotencyHeader = None,
) -> Response[Served]:
    """Edit the past, and recompute what followed (GM)

    One that changes or drops other entries is refused with `preview_needed` and the report, unless `confirm` matches.
    """
    committed = await correct_run.commit_correction(services, access, payload, unquoted_key(idempotency))
    return await entry_response(services, access, committed)


@post("/redactions/preview", status_code=200, guards=[gm_to("remove words")])
async def find_words(
    services: Injected[Services], access: Injected[RunAccess], payload: Injected[WordSearch]
) -> FoundWords:
    """Find where words were typed, and see what `redact` would leave (GM)"""
    words, history = (payload.words or "").strip(), access.cached.history
    require_reached(payload.seq or 0, history.run.seq)
    found = words_to_remove(history, words, payload.seq) if words or payload.seq else iter(())
    return FoundWords(await services.scheduler.bulk(lambda: tuple(islice(found, 100))))


@get("/audit", guards=[open_record_to("audit the run")])
async def audit_run(services: Injected[Services], access: Injected[RunAccess]) -> Audit:
    """Verify the log, and list wherever a hand could have touched the dice (GM, auditor, open record)"""
    return await audit_of(services, access.cached)


@get("/export", guards=[open_record_to("export the run")], media_type="application/x-ndjson", opt={"streams": True})
async def export_run(
    services: Injected[Services], access: Injected[RunAccess], params: Injected[ExportFormat]
) -> Streamed:
    """The whole record as JSON Lines, secrets and all (GM, auditor, open record)

    Redacted words are left out, and the entries from the first of them on are hashed afresh.
    """
    if params.original:
        access.require("export the original")
    export = export_of(access.cached.log, access.cached.run, access.cached.info.name, original=params.original)
    return as_a_file(services, export, access.cached.id)


router = Router(
    "/",
    tags=["Corrections and audit"],
    route_handlers=[run_router(preview_correction, correct, find_words, audit_run, export_run)],
)
