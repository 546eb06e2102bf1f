"""Counting actions, the penalty for taking several, and moving."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.harm.conditions import able, relieve
from shadowlog_domain.cp2020.scene import Fighter, Pace, Scene, TurnEvent
from shadowlog_domain.cp2020.sheet.effective import effective
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import CharacterId, Command, Refusal, Table, Term, count_of


def fighter_of(scene: Scene, punk: Punk, field: str = "character") -> Fighter:
    if punk.id not in scene.fighters:
        raise Refusal("against_the_rules", f"{punk.name} is not in a fight.", field=field)
    return scene.fighters[punk.id]


def has_actions(scene: Scene, character: str, count: int = 1) -> bool:
    fighter = scene.fighters.get(character)
    return fighter is None or fighter.declared is None or fighter.actions + count <= fighter.declared


def take_action(table: Table[Scene], punk: Punk, count: int = 1) -> tuple[Term, ...]:
    """Counts an action if a round is on, and gives its penalties.

    Each after the first is 3 harder, less 1 in all for every full 5 of initiative over 10.
    """
    fighter = table.scene.fighters.get(punk.id)
    if fighter is None:
        return ()
    if not has_actions(table.scene, punk.id, count):
        declared = count_of(fighter.declared or 0, "action")
        raise Refusal(
            "not_enough", f"{punk.name} has {declared} this round; this would make {fighter.actions + count}."
        )
    table.emit(ActionTaken(punk.id, count))
    actions = fighter.actions + count
    if table.scene.options.multiple_actions == "every_action":
        actions = fighter.declared or actions
    penalty = 3 * (actions - 1)
    relief = min(penalty, max(0, (fighter.initiative - 10) // 5))
    return Term("multiple actions", -penalty), Term("high initiative", relief), Term("hasty", -3 * fighter.hasty)


class ActionTaken(TurnEvent, tag="cp2020.action_taken"):
    seen_by = "owner"

    actions: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, actions=fighter.actions + self.actions)

    def told(self, name: str) -> str:
        return f"{name} uses {count_of(self.actions, 'action')}."


class Declare(Command[Scene], tag="cp2020.declare"):
    """Say how many actions you will take in this round, before the first of them.

    It is needed to reload or draw and then do more. Otherwise actions are counted as they come.
    """

    role = "player"

    character: CharacterId
    actions: Annotated[int, Meta(ge=1, le=20)]

    def play(self, table: Table[Scene]) -> None:
        punk = table.actor(self.character)
        if fighter_of(table.scene, punk).actions:
            raise Refusal("against_the_rules", f"{punk.name} has acted in this round already.", field="actions")
        table.emit(ActionsDeclared(punk.id, self.actions))


class ActionsDeclared(TurnEvent, tag="cp2020.actions_declared"):
    seen_by = "table"

    actions: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, declared=self.actions)

    def told(self, name: str) -> str:
        return f"{name} will take {count_of(self.actions, 'action')} this round."


class _Gait(NamedTuple):
    times_ma: int
    actions: int


_GAITS: dict[Pace, _Gait] = {"walk": _Gait(1, 0), "run": _Gait(2, 1), "sprint": _Gait(3, 3)}


def can_move(scene: Scene, punk: Punk) -> bool:
    held = "restrained" in punk.conditions or punk.id in scene.shields.values()
    return not held and not punk.disabled() and effective(punk, "ma") > 0


def _require_mobile(scene: Scene, punk: Punk) -> None:
    if not can_move(scene, punk):
        raise Refusal("incapacitated", f"{punk.name} cannot move.", field="character")


class Move(Command[Scene], tag="cp2020.move"):
    """Move once in a round: walk MA metres for free, run twice that for one action, or sprint thrice it for three."""

    role = "player"

    character: CharacterId
    pace: Pace = "walk"

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        _require_mobile(table.scene, punk)
        if (fighter := table.scene.fighters.get(punk.id)) and fighter.pace:
            raise Refusal("against_the_rules", f"{punk.name} has moved in this round already.", field="pace")
        gait = _GAITS[self.pace]
        if gait.actions:
            if punk.legs < 2 or "prone" in punk.conditions:
                detail = f"{punk.name} must be standing on two sound legs to {self.pace}."
                raise Refusal("incapacitated", detail, field="pace")
            take_action(table, punk, gait.actions)
        table.emit(Moved(punk.id, self.pace, gait.times_ma * effective(punk, "ma")))


class Moved(TurnEvent, tag="cp2020.moved"):
    seen_by = "table"

    pace: Pace
    metres: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, pace=self.pace)

    def told(self, name: str) -> str:
        return f"{name} {self.pace}s up to {self.metres} m."


class StandUp(Command[Scene], tag="cp2020.stand_up"):
    """Get up off the ground, which takes an action."""

    role = "player"

    character: CharacterId

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        if "prone" not in punk.conditions:
            raise Refusal("invalid", f"{punk.name} is standing already.", field="character")
        _require_mobile(table.scene, punk)
        take_action(table, punk)
        relieve(table, punk.id, "prone")
