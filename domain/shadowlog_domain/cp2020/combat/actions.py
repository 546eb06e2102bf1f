"""Counting actions, the penalty for taking several, and moving."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import Actor, fighter_asked
from shadowlog_domain.cp2020.combat.holding import require_no_unseen_hold
from shadowlog_domain.cp2020.harm.conditions import able, relieve
from shadowlog_domain.cp2020.scene import Fighter, Pace, Scene, TurnEvent
from shadowlog_domain.cp2020.sheet.effective import effective
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import (
    Asking,
    Command,
    Cost,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    capitalised,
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
    also_called = ("take <actions> action",)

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


class _Gait(NamedTuple):
    times_ma: int
    actions: int


_GAITS: dict[Pace, _Gait] = {"walk": _Gait(1, 0), "run": _Gait(2, 1), "sprint": _Gait(3, 3)}


def can_move(scene: Scene, punk: Punk) -> bool:
    held = "restrained" in punk.conditions or punk.id in scene.shields.values()
    return not held and not punk.disabled() and effective(punk, "ma") > 0


def _require_mobile(table: Table[Scene], punk: Punk) -> None:
    if punk.id in table.scene.shields.values():
        require_no_unseen_hold(table, punk.id)
    if not can_move(table.scene, punk):
        raise Refusal("incapacitated", f"{punk.name} cannot move.", field="character")


class Move(Command[Scene], tag="cp2020.move"):
    """Move once in a round: walk MA metres for free, run twice that for one action, or sprint thrice it for three."""

    role = "player"
    also_called = ("walk {pace=walk}", "run {pace=run}", "sprint|dash {pace=sprint}")
    phrases = ("for|to|into|behind cover", "away|forward|back")

    character: Actor
    pace: Annotated[Pace, about("A walk is free, a run one action and a sprint three.")] = "walk"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not ((fighter := fighter_asked(asking)) and fighter.pace):
            yield from (Offer(capitalised(pace), {"pace": pace}) for pace in _GAITS)

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        _require_mobile(table, punk)
        if (fighter := table.scene.fighters.get(punk.id)) and fighter.pace:
            raise Refusal("against_the_rules", f"{punk.name} has moved in this round already.", field="pace")
        require_turn(table, punk)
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
    also_called = ("stand", "get up", "get_back_up", "get [back] on|to feet")

    character: Actor

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and "prone" in punk.conditions:
            yield Offer(now=True)

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        if "prone" not in punk.conditions:
            raise Refusal("invalid", f"{punk.name} is standing already.", field="character")
        _require_mobile(table, punk)
        take_action(table, punk)
        relieve(table, punk.id, "prone")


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
        fighter = fighter_of(table.scene, table.actor(self.character))
        table.emit(TurnEnded(self.character, waiting=not fighter.actions))


class TurnEnded(TurnEvent, tag="cp2020.turn_ended"):
    seen_by = "table"

    waiting: bool

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, turn="held" if self.waiting else "ended")

    def told(self, name: str) -> str:
        return f"{name} waits." if self.waiting else f"{name}'s turn is over."
