"""Fills in what a command brings from outside its run: a character from another, or something from the library."""

from typing import Any

from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.carrying import require_same_game, still_playing
from shadowlog.application.library import items_of
from shadowlog.application.next_run import homes_of
from shadowlog.application.services import Services
from shadowlog_contracts.requests import CommandRequest
from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.lines.arrivals import Arrival, arrival_in
from shadowlog_domain.core.play.preparing import brought_in
from shadowlog_domain.core.rules.asking import labelled

Json = dict[str, Any]

_HOLDERS = ("batch", "request", "grant")


async def with_arrivals(
    services: Services, access: RunAccess, request: CommandRequest[Any]
) -> tuple[CommandRequest[Any], list[str]]:
    """With any warnings. A request that brings nothing is given back as it is."""
    if not request.command and (arrival := arrival_in(request.line or "")):
        request = await _as_a_command(services, access, request, arrival)
    warnings: list[str] = []
    command = await filled(services, access, request.command, warnings)
    return request if command is request.command else replace(request, command=command), warnings


async def _as_a_command(
    services: Services, access: RunAccess, request: CommandRequest[Any], arrival: Arrival
) -> CommandRequest[Any]:
    """A line that names nothing in the library or the campaign is left to the game, for its own templates."""
    cached, seat, name, run = access.cached, access.seat(), arrival.words, arrival.run
    campaign = cached.campaign if access.caller.kind != "seat" or access.caller.campaign else None
    if campaign and seat.is_gm and not run:
        items = {it.name: it.commands for it in await items_of(services, campaign.info.id)}
        if found := (name, 1) if name in items else arrival.among(items):
            return replace(
                request, line=None, command=brought_in(cached.history, items[found[0]] * found[1]), secret=True
            )
    homes = await homes_of(services, campaign, seat) if campaign and not run else {}
    absent = (home.run.scene.characters[id] for id, home in homes.items() if home is not cached and seat.owns(id))
    if not (run or any(folded(name) in (folded(it.name), folded(it.id)) for it in absent)):
        return request
    command: Json = {"type": "bring_character", "character": name} | ({"run": run} if run else {})
    return replace(request, line=None, command=command if seat.is_gm else {"type": "request", "command": command})


async def filled(services: Services, access: RunAccess, command: Any, warnings: list[str], depth: int = 0) -> Any:
    if not isinstance(command, dict) or depth > 2:
        return command
    if command.get("type") in _HOLDERS and isinstance(parts := command.get("commands"), list) and len(parts) <= 100:
        return command | {"commands": [await filled(services, access, it, warnings, depth + 1) for it in parts]}
    if command.get("type") in _HOLDERS and "command" in command:
        return command | {"command": await filled(services, access, command["command"], warnings, depth + 1)}
    if command.get("type") == "bring_character" and (command.get("run") or "sheet" not in command):
        return await _with_sheet(services, access, command, warnings)
    return command


async def _with_sheet(services: Services, access: RunAccess, command: Json, warnings: list[str]) -> Json:
    wanted, run_id, seat = str(command.get("character") or command.get("id") or ""), command.get("run"), access.seat()
    if not run_id and (campaign := access.cached.campaign):
        await services.authenticator.enter_campaign(access.caller, campaign.info.id)
        homes = await homes_of(services, campaign, seat)
        absent = [it.run.scene.characters[id] for id, it in homes.items() if it is not access.cached and seat.owns(id)]
        wanted = character_called(wanted, labelled(absent, seat), "command/character")
        run_id = homes[wanted].id
    if not isinstance(run_id, str):
        return command
    there = await services.authenticator.enter(access.caller, run_id, access.acting_as)
    if there.seat().role not in ("gm", "player"):
        raise Refusal("forbidden", "Only the GM, or its own player, may take a character from that run.")
    require_same_game(source := there.cached, access.cached.rules, "/command/run")
    run, own = source.run, [it for it in source.run.scene.cast() if there.seat().owns(it.id)]
    sheet = run.scene.carried(run.scene.characters[character_called(wanted, labelled(own, seat), "command/character")])
    warnings += still_playing(source, [sheet.id])
    found = {"id": sheet.id, "name": sheet.name, "character": sheet.id, "sheet": plain(sheet), "clock": run.scene.clock}
    link = {"run": source.id, "seq": run.seq, "hash": run.hash}
    return {"hidden": sheet.hidden, "ref": sheet.ref} | command | found | link
