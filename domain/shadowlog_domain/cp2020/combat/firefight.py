"""The commands of a fight that every game has, played by these rules."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from shadowlog_domain.cp2020.combat.actions import end_turn
from shadowlog_domain.cp2020.combat.moving import move_along
from shadowlog_domain.cp2020.combat.rounds import Entrant, end_combat, enter, next_round
from shadowlog_domain.cp2020.combat.zones import lift_fire
from shadowlog_domain.cp2020.harm.conditions import able_or_helped
from shadowlog_domain.cp2020.harm.cover import COVER_PARTS, COVERS, settled
from shadowlog_domain.cp2020.scene import Fighter, Scene, SheetEvent, TurnEvent
from shadowlog_domain.kit import Cover, FightRules, Outcome, Place, Refusal, Table, dropping


class Firefight(FightRules[Scene]):
    covers = COVERS
    cover_parts = COVER_PARTS
    has_own_commands = True

    def start(self, table: Table[Scene], characters: Sequence[str]) -> None:
        enter(table, tuple(map(Entrant, characters)), "characters")

    def join(self, table: Table[Scene], character: str) -> None:
        if (punk := table.scene.punk(character)).dead:
            raise Refusal("invalid", f"{punk.name} is dead.", field="character")
        self.start(table, (character,))

    def leave(self, table: Table[Scene], character: str) -> None:
        table.emit(FighterLeft(character))
        lift_fire(table)

    def end(self, table: Table[Scene]) -> None:
        end_combat(table)

    def next_turn(self, table: Table[Scene], up: str | None) -> None:
        if up:
            end_turn(table, table.scene.fighters[up])
        if not table.scene.whose_turn(table.seat):
            # Which dice a player was asked for would tell whether someone hidden has a save to make.
            table.rolled_in_secret |= not table.seat.is_gm
            next_round(table)

    def set_initiative(self, table: Table[Scene], character: str, to: int) -> None:
        table.emit(InitiativeGiven(character, to))
        lift_fire(table)

    def move(self, table: Table[Scene], character: str, path: Sequence[Place]) -> None:
        move_along(table, character, path)

    def cover(self, table: Table[Scene], character: str, cover: Cover) -> Cover:
        return settled(able_or_helped(table, character), cover)


class FighterLeft(SheetEvent, tag="cp2020.fighter_left"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        openings = tuple(gap for gap in scene.openings if self.character not in (gap.character, gap.opponent))
        return replace(scene, fighters=dropping(scene.fighters, self.character), openings=openings)

    def told(self, name: str) -> str:
        return f"{name} leaves the fight."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="left")


class InitiativeGiven(TurnEvent, tag="cp2020.initiative_given"):
    seen_by = "table"

    initiative: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, initiative=self.initiative)

    def told(self, name: str) -> str:
        return f"{name} has initiative {self.initiative} for this round."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="initiative", amount=self.initiative)
