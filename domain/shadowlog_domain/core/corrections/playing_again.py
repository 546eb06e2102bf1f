"""Plays a recorded entry again, under its own revision and with the dice on record."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Interruption
from shadowlog_domain.core.corrections.proposal import Proposal
from shadowlog_domain.core.dice.derivation import Dice, Thrower
from shadowlog_domain.core.dice.sources import FreshDice, TableDice
from shadowlog_domain.core.log.deciding import Stamp, play
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import DiceSpent, SpendDice
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.options import require_table_dice


class MissingDice(Interruption):
    """The entry cannot be played with the dice on record."""


class Die(NamedTuple):
    address: str
    label: str
    kind: Dice
    number: int
    face: int
    by_hand: bool


def first_thrown(entry: AnyEntry) -> Iterator[Die]:
    """The dice that this entry threw, leaving out those that a correction only remembered."""
    for roll in entry.rolls:
        kind = Dice(1, roll.sides, roll.explodes)
        for i, face in enumerate(roll.faces):
            yield Die(str(entry.seq), roll.label, kind, i, face, roll.source == "table")
    for throw in entry.throws:
        kind = Dice(1, throw.sides, throw.explodes)
        for i, face in enumerate(throw.faces):
            if i >= throw.kept:
                yield Die(throw.address, throw.label, kind, i, face, i < throw.by_hand)


def play_again(history: History, entry: AnyEntry) -> tuple[AnyEntry, Scene[Any]]:
    """The entry with what the rules make of its command after this history, and the scene after it."""
    rules, run, thrower = history.log.rules, history.run, _recorded(entry)
    if entry.reach:
        proposal = Proposal(history, entry.by, entry.command, thrower, entry.played_under, secret=entry.secret)
        due = proposal.entry(Stamp("", "", b""))
        again = replace(entry, reach=due.reach, rolls=(), events=due.events, results=due.results, throws=due.throws)
        return again, proposal.scene
    by_hand = [roll.faces for roll in entry.rolls if roll.source == "table"]
    if by_hand:
        require_table_dice(run.scene.options, entry.by)
    dice = FreshDice(thrower, str(entry.seq), TableDice(by_hand) if by_hand else None)
    table = rules.table(run.scene, entry.by, dice, str(entry.seq), entry.played_under)
    if isinstance(entry.command, SpendDice):
        # Nothing came of it, so there is no ruling to check. Its dice are checked like any others.
        table.rolls = list(entry.rolls)
        table.emit(DiceSpent(cast(DiceSpent, entry.events[0]).refusal))
    else:
        play(table, run, entry.command, getattr(next(iter(entry.events), None), "commitment", ""), secret=entry.secret)
    return replace(entry, rolls=tuple(table.rolls), events=tuple(table.events)), table.scene


def _recorded(entry: AnyEntry) -> Thrower:
    """Sealed dice cannot be derived, so the rules are played with the faces on record."""
    faces = {(die.address, die.label, die.kind, die.number): die.face for die in first_thrown(entry) if not die.by_hand}

    def thrower(address: str, label: str, dice: Dice, index: int) -> int:
        if (face := faces.get((address, label, Dice(1, dice.sides, dice.explodes), index))) is None:
            raise MissingDice(f"The rules call for dice that it does not have: {label}.")
        return face

    return thrower
