"""A stim trades the net for the flesh."""

from typing import Annotated

from shadowlog_domain.kit import CharacterId, Command, Refusal, Table, about, d6
from shadowlog_domain.neon.harm import DamageTaken, Healed
from shadowlog_domain.neon.scene import Scene

REZ_COST = 2


class TakeStim(Command[Scene], tag="neon_league.take_stim"):
    """Pay 2 rez to heal 1d6 hp."""

    role = "player"

    character: Annotated[CharacterId, about("Who takes it.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.actor(self.character)
        if runner.rez < REZ_COST:
            raise Refusal("not_enough", f"{runner.name} has {runner.rez} rez; a stim takes {REZ_COST}.")
        (face,) = table.roll("stim", d6(), by=runner, seen_by="table")
        table.emit(DamageTaken(runner.id, "rez", REZ_COST))
        table.emit(Healed(runner.id, "hp", face))
