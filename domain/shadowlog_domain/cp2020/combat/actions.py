"""Counting actions, the penalty for taking several, and ending a turn."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import Actor, fighter_asked
from shadowlog_domain.cp2020.combat.zones import lift_fire
from shadowlog_domain.cp2020.scene import Fighter, Scene, TurnEvent
from shadowlog_domain.cp2020.sheet.effective import effective
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import (
    Asking,
    Command,
    Cost,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    count_of,
)


def fighter_of(scene: Scene, punk: Punk, field: str = "character") -> Fighter:
    if punk.id not in scene.fighters:
        raise Refusal("against_the_rules", f"{punk.name} is not in a fight.", field=field)
    return scene.fighters[punk.id]


def has_actions(scene: Scene, character: str, count: int = 1) -> bool:
    fighter = scene.fighters.get(character)
    return fighter is None or fighter.declared is None or fighter.actions + count <= fighter.declared


def require_turn(table: Table[Scene], punk: Punk) -> None:
    """The hidden hold nobody up, or the refusal would give them away."""
    scene = table.scene
    if not (scene.options.enforce_turn_order and table.checks_turns) or not (fighter := scene.fighters.get(punk.id)):
        return
    if fighter.turn == "ended":
        raise Refusal("too_soon", f"{punk.name}'s turn is over until the next round.")
    if fighter.actions or fighter.turn == "held":
        return
    for other in scene.still_to_act(table.seat):
        if other.initiative > fighter.initiative and not (quicker := scene.punk(other.character)).hidden:
            raise Refusal("too_soon", f"{quicker.name} goes before {punk.name}, and must act or end the turn first.")


def take_action(table: Table[Scene], punk: Punk, count: int = 1) -> tuple[Term, ...]:
    """Counts an action if a round is on, and gives its penalties."""
    fighter = table.scene.fighters.get(punk.id)
    if fighter is None:
        return ()
    require_turn(table, punk)
    if not has_actions(table.scene, punk.id, count):
        declared = count_of(fighter.declared or 0, "action")
        raise Refusal(
            "not_enough", f"{punk.name} has {declared} this round; this would make {fighter.actions + count}."
        )
    lift_fire(table, acting=punk.id)
    table.emit(ActionTaken(punk.id, count))
    return fighter.penalties(table.scene.options, count)


class ActionTaken(TurnEvent, tag="cp2020.action_taken"):
    seen_by = "owner"
    rank = "working"

    actions: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, actions=fighter.actions + self.actions)

    def told(self, name: str) -> str:
        return f"{name} uses {count_of(self.actions, 'action')}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.actions, "action")


class Declare(Command[Scene], tag="cp2020.declare"):
    """Say how many actions you will take in this round, before the first of them.

    It is needed to reload or draw and then do more. Otherwise actions are counted as they come.
    """

    role = "player"
    titled = "Declare actions"
    also_called = ("take <actions> action", "<actions> action this round|turn")
    phrases = ("this round|turn",)

    character: Actor
    actions: Annotated[int, Meta(ge=1, le=20), about("How many actions in this round.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (fighter := fighter_asked(asking)) and not fighter.actions:
            yield Offer("Declare two actions", {"actions": 2})
            yield Offer("Declare three actions", {"actions": 3})

    def play(self, table: Table[Scene]) -> None:
        punk = table.actor(self.character)
        if fighter_of(table.scene, punk).actions:
            raise Refusal("against_the_rules", f"{punk.name} has acted in this round already.", field="actions")
        table.emit(ActionsDeclared(punk.id, self.actions))


class ActionsDeclared(TurnEvent, tag="cp2020.actions_declared"):
    seen_by = "table"
    rank = "detail"

    actions: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, declared=self.actions)

    def told(self, name: str) -> str:
        return f"{name} will take {count_of(self.actions, 'action')} this round."


def can_move(scene: Scene, punk: Punk) -> bool:
    held = "restrained" in punk.conditions or punk.id in scene.shields.values()
    return not held and not punk.disabled() and effective(punk, "ma") > 0


class EndTurn(Command[Scene], tag="cp2020.end_turn"):
    """Let those who are slower go. Someone who has not acted is waiting, and may still cut in during the round.

    A whole round with no action and no move counts as a round of aim.
    """

    role = "player"
    also_called = (
        "done",
        "pass",
        "hold",
        "aim",
        "end|finish|skip turn",
        "turn done|over",
        "take_aim",
        "that|thats [is] turn [done|over]",
    )

    character: Actor

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (fighter := fighter_asked(asking)) and fighter.turn == "open":
            own_turn = asking.scene.whose_turn(asking.seat) == fighter.character
            yield Offer("End turn" if fighter.actions else "Wait, or take aim", now=own_turn)

    def play(self, table: Table[Scene]) -> None:
        end_turn(table, fighter_of(table.scene, table.actor(self.character)))


def end_turn(table: Table[Scene], fighter: Fighter) -> None:
    table.emit(TurnEnded(fighter.character, waiting=not fighter.actions))
    lift_fire(table, acting=fighter.character)


class TurnEnded(TurnEvent, tag="cp2020.turn_ended"):
    seen_by = "table"

    waiting: bool

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, turn="held" if self.waiting else "ended")

    def told(self, name: str) -> str:
        return f"{name} waits." if self.waiting else f"{name}'s turn is over."

    def headline(self, names: Names, later: Later) -> str:
        return f"{names[self.character]} waits, and may aim." if self.waiting else self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="waiting" if self.waiting else "ended")
