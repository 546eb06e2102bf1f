"""Tries a command with stand-in dice, so that refusing it tells nothing of the real ones, or of any secret."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Interruption, Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.dice.derivation import Faces, Thrower, derive
from shadowlog_domain.core.dice.sources import FreshDice, TableDice, highest, lowest, stand_in
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.batch import Batch
from shadowlog_domain.core.rules.shared.hiding import require_no_giveaway
from shadowlog_domain.core.rules.shared.requests import Grant
from shadowlog_domain.core.rules.table import Table

_SAMPLES = 4


def stand_in_table(
    rules: RuleSet, run: AnyRun, seat: Seat, thrower: Thrower = stand_in, dice: Sequence[Faces] | None = None
) -> Table[Any]:
    address = str(run.seq + 1)
    return rules.table(run.scene, seat, FreshDice(thrower, address, None if dice is None else TableDice(dice)), address)


class _WouldRoll(Interruption):
    pass


def _stop(*_: object) -> int:
    raise _WouldRoll


def require_playable(rules: RuleSet, run: AnyRun, seat: Seat, command: Command[Any]) -> None:
    """Raises what sending it would. A rule refuses before it rolls, so a single command is played no further."""
    if isinstance(command, Batch | Grant):
        rehearse(rules, run, seat, command, None)
    else:
        with suppress(_WouldRoll):
            (table := stand_in_table(rules, run, seat, _stop)).play(command)
            if table.scene.hidden_things and seat.sees_all:
                require_no_giveaway(table.scene)


def rehearse(rules: RuleSet, run: AnyRun, seat: Seat, batch: Command[Any], dice: Sequence[Faces] | None) -> None:
    """Raises the refusal of a batch that is not worth throwing real dice for. A grant may hold a batch."""
    if seat.is_gm or not isinstance(batch, Batch):
        _legal_with_any_dice(rules, run, seat, batch, dice)
        return
    for i, command in enumerate(batch.commands):
        try:
            stand_in_table(rules, run, seat).require_role(command)
        except Refusal as refusal:
            refusal.within(f"commands/{i}")
            raise
    for thrower in (lowest, highest):
        stand_in_table(rules, run, seat, thrower, dice).play(foreseeable(batch, seat))


def foreseeable(batch: Batch[Any], seat: Seat) -> Batch[Any]:
    """Up to the first command that reads a secret. Whether those after it are legal could give that secret away."""
    first = next((i for i, command in enumerate(batch.commands) if command.reads_secrets(seat)), len(batch.commands))
    return replace(batch, commands=batch.commands[: first + 1])


def _legal_with_any_dice(
    rules: RuleSet, run: AnyRun, seat: Seat, batch: Command[Any], dice: Sequence[Faces] | None
) -> None:
    refusals = []
    samples: list[Thrower] = [partial(derive, bytes([seed])) for seed in range(_SAMPLES)]
    for thrower in (*samples, lowest, highest):
        table = stand_in_table(rules, run, seat, thrower, dice)
        try:
            return table.play(batch)
        except Refusal as refusal:
            refusals.append(refusal)
            if not threw_real_dice(table):
                break
    raise refusals[0]


def threw_real_dice(table: Table[Any]) -> bool:
    """Whether the service threw any. Table dice are known to the sender already."""
    return any(roll.source == "service" for roll in table.rolls)
