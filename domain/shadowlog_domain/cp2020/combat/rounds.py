"""Starting a fight, initiative, and going from round to round."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.combat.actions import fighter_of
from shadowlog_domain.cp2020.combat.holding import WeaponReadied, require_within_reach
from shadowlog_domain.cp2020.harm.conditions import afflict, relieve
from shadowlog_domain.cp2020.scene import ROUND, Fighter, Scene, SheetEvent, TurnEvent, require_each_once
from shadowlog_domain.cp2020.sheet.effective import initiative_dice, stat_terms
from shadowlog_domain.cp2020.sheet.punk import possession
from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    Refusal,
    Table,
    Term,
    Value,
    d6,
    pass_time,
    reckon,
)

Readiness = Literal["none", "drawn", "aimed"]
_READINESS: dict[Readiness, int] = {"none": 0, "drawn": 3, "aimed": 6}


class Entrant(Value):
    """Someone who enters a fight. `weapon` is one that they have drawn already."""

    character: CharacterId
    weapon: Name | None = None
    aimed: bool = False
    hasty: bool = False
    surprised: bool = False


Entrants = Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=100)]


def _ready(table: Table[Scene], entrants: Sequence[Entrant]) -> list[Readiness]:
    """Checks the entrants and puts their weapons in their hands."""
    require_each_once(table, [entrant.character for entrant in entrants], "combatants")
    readiness: list[Readiness] = []
    for i, entrant in enumerate(entrants):
        punk, field = table.scene.punk(entrant.character), f"combatants/{i}"
        if punk.dead or punk.id in table.scene.fighters:
            raise Refusal("invalid", f"{punk.name} is {'dead' if punk.dead else 'in the fight already'}.", field=field)
        if entrant.weapon:
            weapon = possession(punk, punk.weapons, entrant.weapon, "weapon", f"{field}/weapon")
            require_within_reach(punk, weapon, f"{field}/weapon")
            table.emit(WeaponReadied(punk.id, weapon.name, held=True))
        if entrant.surprised:
            afflict(table, punk.id, "surprised", ROUND)
        drawn = entrant.weapon or any(weapon.held for weapon in punk.weapons)
        readiness.append("aimed" if entrant.aimed else "drawn" if drawn else "none")
    return readiness


def _roll_initiative(table: Table[Scene], character: str, *, hasty: bool, readiness: Readiness = "none") -> None:
    punk = table.scene.punk(character)
    faces = table.roll("initiative", d6(initiative_dice(punk)), by=punk, seen_by="table")
    terms = (
        Term(f"{len(faces)}d6", sum(faces)),
        *stat_terms(punk, "ref"),
        Term("combat sense", punk.skill("combat_sense") // 2),
        Term(readiness, _READINESS[readiness]),
        Term("hasty", 3 * hasty),
    )
    table.emit(InitiativeRolled(character, reckon(table, punk, "initiative", terms), hasty))


def require_fight(scene: Scene) -> None:
    if not scene.round:
        raise Refusal("against_the_rules", "There is no fight on.")


class StartCombat(Command[Scene], tag="cp2020.start_combat"):
    """Begin the first round, and roll initiative: 1d6, a d6 for each level of boost, REF and half of Combat Sense.

    A drawn weapon adds 3 and an aimed one 6, unless everybody has the same bonus. A hasty action adds 3. The
    surprised can neither act nor defend in this round.
    """

    combatants: Entrants

    def play(self, table: Table[Scene]) -> None:
        if table.scene.round:
            raise Refusal("against_the_rules", "A fight is on already. Join it, or end it first.")
        table.emit(RoundBegan())
        readiness = _ready(table, self.combatants)
        alike = len(set(readiness)) == 1
        for entrant, ready in zip(self.combatants, readiness, strict=True):
            _roll_initiative(table, entrant.character, hasty=entrant.hasty, readiness="none" if alike else ready)


class JoinCombat(Command[Scene], tag="cp2020.join_combat"):
    """Roll initiative for latecomers. A drawn or aimed weapon counts only in the first round."""

    combatants: Entrants

    def play(self, table: Table[Scene]) -> None:
        require_fight(table.scene)
        first = table.scene.round == 1
        for entrant, ready in zip(self.combatants, _ready(table, self.combatants), strict=True):
            _roll_initiative(table, entrant.character, hasty=entrant.hasty, readiness=ready if first else "none")


class NextRound(Command[Scene], tag="cp2020.next_round"):
    """Let 3.2 seconds pass, with any bleeding and saves that fall due, and roll initiative afresh.

    Those listed in `hasty`, and those who said they would hurry, take a hasty action.
    """

    hasty: Annotated[tuple[CharacterId, ...], Meta(max_length=100)] = ()

    def play(self, table: Table[Scene]) -> None:
        require_fight(table.scene)
        for character in self.hasty:
            fighter_of(table.scene, table.target(character, "hasty"), "hasty")
        fighters = table.scene.fighters
        pass_time(table, ROUND)
        table.emit(RoundBegan())
        for id in sorted(fighters):
            if not table.scene.punk(id).dead:
                _roll_initiative(table, id, hasty=fighters[id].hasty_next or id in self.hasty)


class RoundBegan(Event[Scene], tag="cp2020.round_began"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, round=scene.round + 1, fighters={})

    def tell(self, names: Names) -> str:
        return "A round begins."


class InitiativeRolled(SheetEvent, tag="cp2020.initiative_rolled"):
    seen_by = "table"

    initiative: int
    hasty: bool

    def apply(self, scene: Scene) -> Scene:
        fighter = Fighter(self.character, self.initiative, self.hasty)
        return replace(scene, fighters={**scene.fighters, self.character: fighter})

    def told(self, name: str) -> str:
        return f"{name} has initiative {self.initiative}{', in haste' if self.hasty else ''}."


class Hurry(Command[Scene], tag="cp2020.hurry"):
    """Take a hasty action in the next round: +3 initiative, -3 to every action, and a weapon drawn for free."""

    role = "player"

    character: CharacterId
    hasty: bool = True

    def play(self, table: Table[Scene]) -> None:
        fighter_of(table.scene, table.own(self.character))
        table.emit(HasteDeclared(self.character, self.hasty))


class HasteDeclared(TurnEvent, tag="cp2020.haste_declared"):
    seen_by = "table"

    hasty: bool

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, hasty_next=self.hasty)

    def told(self, name: str) -> str:
        return f"{name} will {'' if self.hasty else 'not '}act in haste next round."


class EndCombat(Command[Scene], tag="cp2020.end_combat"):
    """Stop counting rounds and actions. The wounded go on bleeding as the clock runs."""

    def play(self, table: Table[Scene]) -> None:
        require_fight(table.scene)
        table.emit(CombatEnded())
        for punk in table.scene.cast():
            relieve(table, punk.id, "surprised")


class CombatEnded(Event[Scene], tag="cp2020.combat_ended"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, round=0, fighters={}, openings=())

    def tell(self, names: Names) -> str:
        return "The fight is over."
