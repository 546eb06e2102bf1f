"""Asks each table roll of its owner, and plays the command when the last has been thrown."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import DiceNeeded, DiceRefusal, Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.dice.derivation import Dice
from shadowlog_domain.core.dice.sources import TableDice
from shadowlog_domain.core.log.awaiting_dice import MAX_AWAITED_A_SEAT, AwaitDice, ReportRoll
from shadowlog_domain.core.log.deciding import CommandEnvelope, Decision, Stamp, decide
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.rehearsal import stand_in_table
from shadowlog_domain.core.rules.captions import purpose_of


def decide_with_owners(
    history: History, seat: Seat, envelope: CommandEnvelope[Any], party: Collection[str], secret: bytes, stamp: Stamp
) -> Decision:
    """The sender's own rolls are `dice_needed` as ever, until someone else's has made the command wait."""
    try:
        return decide(history, seat, envelope, secret, stamp)
    except DiceNeeded as needed:
        owner = None if envelope.secret or needed.audience == "gm" else needed.character
        if not envelope.continues:
            if not owner or (owner not in party if seat.is_gm else seat.controls(owner)):
                raise
            if sum(it.sender == seat.id for it in history.run.awaited) >= MAX_AWAITED_A_SEAT:
                detail = f"A seat may have {MAX_AWAITED_A_SEAT} commands waiting for dice. Call some off."
                raise Refusal("limit_exceeded", detail) from None
        waiting = AwaitDice(envelope.command, tuple(envelope.dice or ()), owner, *_wanted(needed), needed.audience)
        return decide(history, seat, replace(envelope, command=waiting, dice=None), secret, stamp)


def decide_report(
    history: History, seat: Seat, report: ReportRoll, party: Collection[str], secret: bytes, stamp: Stamp
) -> Decision:
    """The entry is its sender's, as it would have been with all the dice at once."""
    try:
        awaited = report.roll(history.run, seat)
    except Refusal as refusal:
        refusal.within("command")
        raise
    try:
        TableDice([report.faces]).take(awaited.what, Dice(awaited.count, awaited.sides, awaited.explodes))
    except DiceRefusal as refusal:
        raise Refusal(refusal.code, refusal.detail, field="command/faces") from None
    entry = history.entry(awaited.seq)
    waiting, sender = entry.command, replace(entry.by, via=None if seat.id == entry.by.id else seat.id)
    dice = (*waiting.dice, report.faces)
    envelope = CommandEnvelope(command=waiting.command, dice=dice, ref=entry.ref, continues=entry.seq)
    # Why it is refused may be the sender's secret.
    with suppress(Refusal):
        if _still_wants_it(history, sender, waiting):
            return decide_with_owners(history, sender, envelope, party, secret, stamp)._replace(refusal=None)
    detail = f"Things have changed, and entry {entry.seq} can no longer be played. Its sender or the GM calls it off."
    raise Refusal("against_the_rules", detail)


def _wanted(needed: DiceNeeded) -> tuple[str, int, int, int]:
    return purpose_of(needed.label), needed.count, needed.sides, needed.explodes


def _still_wants_it(history: History, sender: Seat, waiting: AwaitDice[Any]) -> bool:
    """Dice go by their order, so these faces must not become another roll's."""
    try:
        stand_in_table(history.log.rules, history.run, sender, dice=waiting.dice).play(waiting.command)
    except DiceNeeded as needed:
        is_alike = _wanted(needed) == (waiting.what, waiting.count, waiting.sides, waiting.explodes)
        return is_alike and waiting.character in (None, needed.character)
    return False
