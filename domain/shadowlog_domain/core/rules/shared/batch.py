"""Several commands as one entry."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import about
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.rules.table import Table

CommandT = TypeVar("CommandT", bound=Command[Any])


class Batch(Command[Any], Generic[CommandT], tag="batch"):
    """Play up to 100 game commands as one entry, all or none.

    A player's batch that only the dice or a secret could make illegal stops there, and what was played is kept.
    """

    takes_long = True
    role = "player"

    commands: Annotated[
        tuple[CommandT, ...], Meta(min_length=1, max_length=100), about("The commands, in the order of play.")
    ]

    def play(self, table: Table[Any]) -> None:
        for i, command in enumerate(self.commands):
            try:
                if table.rolled_in_secret and not table.has(CoreChange.BATCH_GOES_ON):
                    raise Refusal("invalid", "The command before this one rolls in secret, so it must come last.")
                table.play(command)
            except Refusal as refusal:
                refusal.within(f"commands/{i}")
                refusal.may_follow_dice = True
                refusal.in_batch_at = i
                raise

    def claims(self, scene: Any) -> bool:
        return any(command.claims(scene) for command in self.commands)

    def reads_secrets(self, seat: Seat) -> bool:
        return any(command.reads_secrets(seat) for command in self.commands)
