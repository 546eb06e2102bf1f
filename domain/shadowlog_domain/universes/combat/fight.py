"""The fight commands that every game shares, played by this game's rules."""

from collections.abc import Sequence

from shadowlog_domain.kit import Cover, FightRules, MovedTo, Place, Refusal, Table, metres_along, words
from shadowlog_domain.universes.combat.ground import COVERS
from shadowlog_domain.universes.combat.moving import PaceSpent, runs_to_cover, walker
from shadowlog_domain.universes.combat.turns import EndCombat, NextTurn, StartCombat
from shadowlog_domain.universes.common import require_able
from shadowlog_domain.universes.state.scene import Scene


class Fight(FightRules[Scene]):
    covers = tuple(words(COVERS))
    has_own_commands = True

    def start(self, table: Table[Scene], characters: Sequence[str]) -> None:
        StartCombat(tuple(characters)).play(table)

    def join(self, table: Table[Scene], character: str) -> None:
        StartCombat((character,)).play(table)

    def leave(self, table: Table[Scene], character: str) -> None:
        EndCombat((character,)).play(table)

    def end(self, table: Table[Scene]) -> None:
        EndCombat().play(table)

    def next_turn(self, table: Table[Scene], up: str | None) -> None:
        NextTurn().play(table)

    def set_initiative(self, table: Table[Scene], character: str, to: int) -> None:
        detail = "Everyone acts at once in this game, so there is no order. Contest the initiative to see who is first."
        raise Refusal("against_the_rules", detail)

    def move(self, table: Table[Scene], character: str, path: Sequence[Place]) -> None:
        runner, metres = walker(table, character), metres_along(*path)
        is_the_gms_say = runner.drone and table.seat.is_gm
        if table.scene.fighter(runner.id) and not is_the_gms_say:
            table.emit(PaceSpent(runner.id, metres, runs_to_cover(table, runner, metres, "at")))
        table.emit(MovedTo(runner.id, path[-1], metres))

    def cover(self, table: Table[Scene], character: str, cover: Cover) -> Cover:
        if cover.value not in COVERS:
            raise Refusal("invalid", "Cover is partial or good in this game.", field="cover", choices=self.covers)
        if cover.hides:
            raise Refusal("invalid", "Cover in this game is for the whole body, so name no parts.", field="hides")
        if not table.seat.is_gm:
            require_able(table.target(character))
        return cover
