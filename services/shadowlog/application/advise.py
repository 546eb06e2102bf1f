"""Answers what a seat may ask for free: what it can do, what a command would come to, how a line may go on."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.arrivals import with_arrivals
from shadowlog.application.correct_run import marking, typed_correction
from shadowlog.application.services import Services
from shadowlog_contracts.requests import CommandRequest, DraftRequest
from shadowlog_contracts.responses import Actions, Check, Completions, Objection, Pickers
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.corrections.edit_checks import plan_with
from shadowlog_domain.core.lines.completing import completions_of
from shadowlog_domain.core.lines.help import first_word, help_for
from shadowlog_domain.core.lines.record_lines import reading_asked_for
from shadowlog_domain.core.log.deciding import CommandEnvelope, require_rights
from shadowlog_domain.core.play.actions import actions_of
from shadowlog_domain.core.play.checks import forecast
from shadowlog_domain.core.play.pickers import pickers_for
from shadowlog_domain.core.play.sheet_preview import sheet_preview
from shadowlog_domain.core.sending.commands import understanding_in
from shadowlog_domain.core.sending.edits import understood_correction
from shadowlog_domain.core.sending.typed import told_from_the_log


def list_actions(access: RunAccess, character: str | None) -> Actions:
    rules, run = access.cached.rules, access.cached.run
    asking = rules.asking(run.scene, access.seat(), access.party)
    character = character and character_called(character, asking.characters())
    return Actions(run.seq, tuple(actions_of(rules, run, asking, character)))


async def list_choices(services: Services, access: RunAccess, request: DraftRequest) -> Pickers:
    rules, history, seat = access.cached.rules, access.cached.history, access.seat()
    if request.at and not seat.is_gm:
        raise Refusal("forbidden", "Only the GM can fill in a command for an earlier moment.", field="at")

    def pickers() -> Pickers:
        scene = history.scene_at(min(request.at, history.run.seq)) if request.at else history.run.scene
        return Pickers(pickers_for(rules, rules.asking(scene, seat), request.command))

    return await services.scheduler.work(pickers)


def complete_line(access: RunAccess, line: str) -> Completions:
    rules, run = access.cached.rules, access.cached.run
    return Completions(tuple(completions_of(rules, run, rules.asking(run.scene, access.seat(), access.party), line)))


async def answer_to(services: Services, access: RunAccess, request: CommandRequest[Any]) -> str | None:
    """Of a line that only asks: `help`, `log` or `recap`."""
    cached, seat, line = access.cached, access.seat(), request.line
    if not line or request.command:
        return None
    if reading_asked_for(line):
        return await services.scheduler.work(partial(told_from_the_log, cached.history, seat, line, cached.info.name))
    is_help = first_word(line) in ("help", "?")
    return help_for(cached.rules, cached.rules.asking(cached.run.scene, seat), line) if is_help else None


async def check_command(services: Services, access: RunAccess, request: CommandRequest[Any], *, odds: bool) -> Check:
    history, seat, party = access.cached.history, access.seat(), access.party
    rules, run = history.log.rules, history.run
    nothing = Check(seq=run.seq, ok=False, command=None, costs=(), working=())
    try:
        if told := await answer_to(services, access, request):
            return replace(nothing, help=told)
        request, _ = await with_arrivals(services, access, request)
    except Refusal as refusal:
        return replace(nothing, problem=_objection(refusal))

    def check() -> Check:
        command, line = None, None
        try:
            if typed := typed_correction(access, request):  # Its effects are a preview's to show, with their dice.
                with marking(typed, request.line or ""):
                    correct, written = understood_correction(history, seat, [typed.edit], party)
                plan_with(history, correct.edits, rules.newest)
                return replace(nothing, ok=True, command=replace(correct, reason=typed.reason), line=written())
            with understanding_in(history, seat, request.command, request.line, party, request.character or None) as it:
                command, warnings, write = it
                line = write()
                require_rights(run, seat, CommandEnvelope(command=command, dice=request.dice, secret=request.secret))
                found = forecast(rules, run, seat, command, odds=odds)
                sheet = sheet_preview(rules, run, seat, command)
        except Refusal as refusal:
            return replace(nothing, command=command, line=line, problem=_objection(refusal))
        chances, margin = found.odds or (None, None)
        warnings += ("This will wait for the GM's word.",) if found.waits_for_the_gm else ()
        return Check(
            seq=run.seq,
            ok=True,
            command=command,
            costs=found.costs,
            working=found.working,
            odds=chances,
            margin_ppm=margin,
            warnings=(*warnings, *found.warnings, *sheet.warnings),
            card=sheet.card,
            changes=sheet.changes,
            line=line,
        )

    return await services.scheduler.work(check)


def _objection(refusal: Refusal) -> Objection:
    pointer = f"/{refusal.field}" if refusal.field else None
    return Objection(
        refusal.code, refusal.detail, pointer, refusal.choices, refusal.span, refusal.marked, refusal.needs
    )
