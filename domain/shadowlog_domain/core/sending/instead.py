"""Reads what a dispute says should have been played, as its author could have sent it then."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.corrections.standing import as_played, scene_before, standing_command
from shadowlog_domain.core.lines.reading import read_line
from shadowlog_domain.core.log.dispute_commands import Dispute
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.play.character_ids import new_character_ids
from shadowlog_domain.core.play.names import Json, Resolver
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.cast import NewCharacter
from shadowlog_domain.core.rules.shared.requests import Grant, parts_asked

_AT = "command/instead"


def with_instead_read(history: History, seat: Seat, dispute: Dispute, party: Collection[str]) -> Dispute:
    if not dispute.instead or dispute.seq > history.run.seq:
        return dispute
    rules, scene = history.log.rules, scene_before(history, dispute.seq)
    asking, sent = rules.asking(scene, seat, party), dispute.instead
    if isinstance(sent, str):
        own = _own_command(history, seat, dispute.seq, scene)
        try:
            sent = read_line(rules, asking, sent, own)
        except Refusal as refusal:
            detail = "What should have been played must be a command. Leave it out, and say it in the reason instead."
            why = refusal.detail if own else f"Another's entry cannot be changed in part. {refusal.detail}"
            raise Refusal(refusal.code, f"{detail} {why}", field=_AT) from None
    resolver = Resolver(rules, asking, new_character_ids(history.run, str(history.run.seq + 1)))
    command = resolver.decoded(sent, rules.game_command, _AT)
    new = {it.id for it in parts_asked(command) if isinstance(it, NewCharacter)}
    for character in mentions(command):
        if character not in new and not scene.shows(character, seat):
            raise resolver.explained(Refusal("unknown_character", f"There was no {character!r} there.", field=_AT))
    return replace(dispute, instead=plain(command))


def _own_command(history: History, seat: Seat, seq: int, before: Scene[Any]) -> Json | None:
    """Only one that the seat may read can be the ground for a change."""
    entry = history.entry(seq)
    if isinstance(standing := standing_command(history.plan, entry), RecordCommand):
        return None
    if seat.sees_all:
        return as_played(standing, before)
    if isinstance(entry.command, Grant) and not entry.secret:
        request = before.requests.get(entry.command.request)
        return dict(request.command) if request and request.seat == seat.id else None
    return plain(entry.command) if entry.by.id == seat.id and not entry.reach else None
