"""The sheet that a command would make or change, for whoever is to send or grant it."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.log.rehearsal import stand_in_table
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.cards import Card
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.adjust import Adjust
from shadowlog_domain.core.rules.shared.arrivals import Spawn, UpdateCharacter
from shadowlog_domain.core.rules.shared.cast import NewCharacter
from shadowlog_domain.core.rules.shared.editing import EditSheet
from shadowlog_domain.core.rules.shared.requests import Request
from shadowlog_domain.core.views.differences import between_states


class SheetPreview(NamedTuple):
    card: Card | None = None
    changes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def sheet_preview(rules: RuleSet, run: AnyRun, seat: Seat, command: Command[Any]) -> SheetPreview:
    """A player is shown only their own edit or their own new character."""
    command = command.command if isinstance(command, Request) else command
    if isinstance(command, Adjust | EditSheet | UpdateCharacter) and seat.owns(command.character):
        id = command.character
    elif isinstance(command, NewCharacter):
        id = command.id
        if not seat.is_gm:  # In an empty scene, since what a new one would meet depends on who is hidden.
            run, seat = replace(run, scene=rules.scene(options=run.scene.options)), replace(seat, role="gm")
    elif isinstance(command, Spawn) and command.ids and seat.is_gm:
        id = command.ids[0]
    else:
        return SheetPreview()
    try:
        command.play(table := stand_in_table(rules, run, seat))
    except Refusal as refusal:
        return SheetPreview(warnings=(refusal.detail,))
    if table.rolls:
        return SheetPreview()
    before, after = (scene.view(seat) for scene in (run.scene, table.scene))
    card = next(it for it in after.cards() if it.character == id)
    over = (it for part in card.sections for it in part.gauges if it.limit is not None and it.value > it.limit)
    return SheetPreview(
        card,
        tuple(it.text for it in between_states(before, after)) if id in before.characters else (),
        tuple(f"{it.label} would be {it.value:,}, over its maximum of {it.limit:,}." for it in over),
    )
