"""What the shared commands of a fight do here. The core's tracker holds the scores, and who has gone in this pass."""

from collections.abc import Sequence

from shadowlog_domain.kit import FightJoined, FightRules, MovedTo, Place, RoundStarted, Table, metres_along
from shadowlog_domain.sr4.distance import Distance
from shadowlog_domain.sr4.initiative import TurnEnded, end_turn_of, roll_initiative
from shadowlog_domain.sr4.movement import MovementUsed, gait_for
from shadowlog_domain.sr4.pools import able
from shadowlog_domain.sr4.scene import Scene


class Passes(FightRules[Scene]):
    def start(self, table: Table[Scene], characters: Sequence[str]) -> None:
        table.emit(TurnEnded())
        table.emit(RoundStarted())
        for character in characters:
            table.emit(FightJoined(character))
        roll_initiative(table, characters)

    def join(self, table: Table[Scene], character: str) -> None:
        super().join(table, character)
        roll_initiative(table, (character,))

    def end(self, table: Table[Scene]) -> None:
        super().end(table)
        table.emit(TurnEnded())

    def next_turn(self, table: Table[Scene], up: str | None) -> None:
        end_turn_of(table, up)

    def move(self, table: Table[Scene], character: str, path: Sequence[Place]) -> None:
        runner, metres, fight = able(table, character), metres_along(*path), table.scene.tracker
        if fight and fight.of(character):
            distance = Distance.of(metres)
            table.emit(MovementUsed(character, distance, gait_for(table.scene, runner, distance, "at")))
        table.emit(MovedTo(character, path[-1], metres))
