"""Playing: commands, questions to the rules, and characters from files."""

from typing import Any, cast

from litestar import Response, Router, get, post
from litestar.params import FromPath
from msgspec.structs import asdict

from shadowlog.access.run_access import RunAccess
from shadowlog.api.bodies import MIB
from shadowlog.api.guards import Injected
from shadowlog.api.inputs import IdempotencyHeader, unquoted_key
from shadowlog.api.placeholders import AnyQuery, SentCommand
from shadowlog.api.routers import entry_response, run_router
from shadowlog.application import advise, correct_run
from shadowlog.application import import_character as importing
from shadowlog.application import send_command as sending
from shadowlog.application.services import Services
from shadowlog_contracts.requests import (
    ActionsFor,
    CharacterImport,
    CheckOptions,
    CommandRequest,
    DraftRequest,
    QueryRequest,
    TypedSoFar,
)
from shadowlog_contracts.responses import (
    Actions,
    CharacterFile,
    Check,
    Completions,
    Help,
    ImportedCharacter,
    Pickers,
    QueryAnswer,
)
from shadowlog_domain.core.sending.commands import answer_query
from shadowlog_domain.core.views.serving import Served


@post("/commands", opt={"may_lag": True, "also_answers": {200: Help}})
async def send_command(
    services: Injected[Services],
    access: Injected[RunAccess],
    payload: Injected[CommandRequest[SentCommand]],
    idempotency: IdempotencyHeader = None,
) -> Response[Served]:
    """Play a command

    It is accepted whole and answered once it is durable, or refused with nothing stored.
    `GET /v1/rulesets/{ruleset}` lists what a run takes.
    """
    if told := await advise.answer_to(services, access, payload):
        return Response(cast(Served, Help(told)), status_code=200)
    if typed := correct_run.typed_correction(access, payload):
        committed = await correct_run.commit_typed(services, access, payload, typed, unquoted_key(idempotency))
    else:
        committed = await sending.send_command(services, access, payload, unquoted_key(idempotency))
    return await entry_response(services, access, committed)


@post("/commands/check", status_code=200)
async def check_command(
    services: Injected[Services],
    access: Injected[RunAccess],
    params: Injected[CheckOptions],
    payload: Injected[CommandRequest[SentCommand]],
) -> Check:
    """See whether a command or a line is legal, what it costs and its odds

    Nothing is stored and nothing is rolled. A player is told only what follows from what they can see.
    """
    return await advise.check_command(services, access, payload, odds=params.odds)


@get("/actions")
async def list_actions(access: Injected[RunAccess], params: Injected[ActionsFor]) -> Actions:
    """What a character, or this seat, can do now, the most useful first"""
    return advise.list_actions(access, params.character)


@post("/commands/choices", status_code=200)
async def list_choices(
    services: Injected[Services], access: Injected[RunAccess], payload: Injected[DraftRequest]
) -> Pickers:
    """What each field of a half-filled command could name, for the pickers of a form"""
    return await advise.list_choices(services, access, payload)


@get("/completions")
async def complete_line(access: Injected[RunAccess], params: Injected[TypedSoFar]) -> Completions:
    """Up to 25 ways to go on with a line"""
    return advise.complete_line(access, params.line)


@post("/queries", status_code=200)
async def send_query(
    services: Injected[Services], access: Injected[RunAccess], payload: Injected[QueryRequest[AnyQuery]]
) -> QueryAnswer:
    """Ask the rules a question

    Nothing is stored and nothing is rolled.
    """
    rules, run, seat, query = access.cached.rules, access.cached.run, access.seat(), cast(dict[str, Any], payload.query)
    return QueryAnswer(run.seq, await services.scheduler.work(lambda: answer_query(rules, run, seat, query)))


@post("/characters/import", request_max_body_size=16 * MIB)
async def import_character(
    services: Injected[Services],
    access: Injected[RunAccess],
    params: Injected[CharacterImport],
    payload: Injected[bytes],
    idempotency: IdempotencyHeader = None,
) -> Response[ImportedCharacter]:
    """Add a character from a file, or update one

    The body is a file of up to 16 MiB, of a kind that the catalogue lists under `imports`. It is recorded as an
    ordinary command, or from a player as a request.
    """
    committed, left_out = await importing.import_character(services, access, payload, params, unquoted_key(idempotency))
    response = await entry_response(services, access, committed)
    return Response(ImportedCharacter(**asdict(response.content), left_out=left_out), headers=response.headers)


@get("/characters/{character:str}/file")
async def save_character(access: Injected[RunAccess], character: FromPath[str]) -> CharacterFile:
    """A character as a file, to import into another run or server (GM, its player)"""
    return importing.character_file(access, character)


router = Router(
    "/",
    tags=["Play"],
    route_handlers=[
        run_router(
            send_command,
            check_command,
            list_choices,
            list_actions,
            complete_line,
            send_query,
            import_character,
            save_character,
        )
    ],
)
