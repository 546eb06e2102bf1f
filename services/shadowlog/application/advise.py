"""Answers what a seat may ask for free: what it can do, what a command would come to, how a line may go on."""

from typing import Any

from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.services import Services
from shadowlog_contracts.requests import CommandRequest, DraftRequest
from shadowlog_contracts.responses import Actions, Check, Completions, Objection, Pickers
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.log.deciding import CommandEnvelope, require_rights
from shadowlog_domain.core.play.actions import actions_of
from shadowlog_domain.core.play.checks import forecast
from shadowlog_domain.core.play.completions import completions_of
from shadowlog_domain.core.play.help import help_for
from shadowlog_domain.core.play.pickers import pickers_for
from shadowlog_domain.core.play.sending import understanding


def list_actions(access: RunAccess, character: str | None) -> Actions:
    rules, run = access.cached.rules, access.cached.run
    asking = rules.asking(run.scene, access.seat())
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
    return Completions(tuple(completions_of(rules, run, rules.asking(run.scene, access.seat()), line)))


def help_in(access: RunAccess, request: CommandRequest[Any]) -> str | None:
    rules = access.cached.rules
    return help_for(rules, rules.asking(access.cached.run.scene, access.seat()), request.line) if request.line else None


async def check_command(services: Services, access: RunAccess, request: CommandRequest[Any], *, odds: bool) -> Check:
    rules, run, seat = access.cached.rules, access.cached.run, access.seat()
    nothing = Check(seq=run.seq, ok=False, command=None, costs=(), working=())

    def check() -> Check:
        command = None
        try:
            if told := help_in(access, request):
                return replace(nothing, help=told)
            with understanding(rules, run, seat, request.command, request.line) as (command, warnings):
                require_rights(run, seat, CommandEnvelope(command=command, dice=request.dice, secret=request.secret))
                found = forecast(rules, run, seat, command, odds=odds)
        except Refusal as refusal:
            pointer = f"/{refusal.field}" if refusal.field else None
            return replace(
                nothing, command=command, problem=Objection(refusal.code, refusal.detail, pointer, refusal.choices)
            )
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
            warnings=warnings,
        )

    return await services.scheduler.work(check)
