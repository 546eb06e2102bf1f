"""Walking, running and sprinting, with a map or without."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import Actor, fighter_asked
from shadowlog_domain.cp2020.combat.actions import can_move, require_turn, take_action
from shadowlog_domain.cp2020.combat.geometry import first_metres
from shadowlog_domain.cp2020.combat.holding import require_no_unseen_hold
from shadowlog_domain.cp2020.combat.suppression import fire_across, run_the_gauntlet
from shadowlog_domain.cp2020.combat.zones import lift_fire
from shadowlog_domain.cp2020.harm.conditions import able, relieve
from shadowlog_domain.cp2020.scene import Fighter, Pace, Scene, TurnEvent
from shadowlog_domain.cp2020.sheet.effective import effective
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import (
    HEADING_PHRASE,
    MOVING_DOUBTS,
    Asking,
    Command,
    MovedTo,
    Offer,
    Outcome,
    Place,
    Refusal,
    Table,
    about,
    capitalised,
    metres_along,
)


class _Gait(NamedTuple):
    times_ma: int
    actions: int


_GAITS: dict[Pace, _Gait] = {"walk": _Gait(1, 0), "run": _Gait(2, 1), "sprint": _Gait(3, 3)}


def _require_mobile(table: Table[Scene], punk: Punk) -> None:
    if punk.id in table.scene.shields.values():
        require_no_unseen_hold(table, punk.id)
    if not can_move(table.scene, punk):
        raise Refusal("incapacitated", f"{punk.name} cannot move.", field="character")


def _take_pace(table: Table[Scene], punk: Punk, pace: Pace, field: str, *, paid: Pace = "walk") -> None:
    require_turn(table, punk)
    if pace != "walk" and (punk.legs < 2 or "prone" in punk.conditions):
        raise Refusal("incapacitated", f"{punk.name} must be standing on two sound legs to {pace}.", field=field)
    if (actions := _GAITS[pace].actions - _GAITS[paid].actions) > 0:
        take_action(table, punk, actions)


class Move(Command[Scene], tag="cp2020.move"):
    """Move once in a round: walk MA metres for free, run twice that for one action, or sprint thrice it for three."""

    role = "player"
    also_called = ("walk {pace=walk}", "run {pace=run}", "sprint|dash {pace=sprint}")
    phrases = ("for|to|into|behind cover", "away|forward|back", HEADING_PHRASE)
    doubts = MOVING_DOUBTS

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
        lift_fire(table, acting=punk.id)
        _take_pace(table, punk, self.pace, "pace")
        table.emit(Moved(punk.id, self.pace, _GAITS[self.pace].times_ma * effective(punk, "ma")))


class Moved(TurnEvent, tag="cp2020.moved"):
    seen_by = "table"

    pace: Pace
    metres: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, pace=self.pace)

    def told(self, name: str) -> str:
        return f"{name} {self.pace}s up to {self.metres} m."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("move", "", actor=self.character, result=self.pace, amount=self.metres)


def move_along(table: Table[Scene], character: str, path: Sequence[Place]) -> None:
    """In a fight, a round's moves add up, and cost what the slowest pace that covers them all does."""
    punk, metres = able(table, character), metres_along(*path)
    _require_mobile(table, punk)
    lift_fire(table, acting=character)
    zones = fire_across(table.scene, character, path)
    if fighter := table.scene.fighters.get(character):
        pace, paid = _pace_for(punk, fighter, metres), fighter.pace or "walk"
        _take_pace(table, punk, pace, "at", paid=paid)
    for metre, zone in zones:
        so_far = first_metres(path, metre)
        run_the_gauntlet(table, character, zone, so_far[-1])
        if _is_stopped(table.scene, character):
            path, metres = so_far, metre
            break
    if fighter:
        table.emit(GroundCovered(character, max(pace, paid, key=_GAITS.__getitem__), metres))
    table.emit(MovedTo(character, path[-1], metres))
    if (shield := table.scene.shields.get(character)) and table.scene.stance(shield).at:
        table.emit(MovedTo(shield, path[-1], metres))
    lift_fire(table)


def _pace_for(punk: Punk, fighter: Fighter, metres: int) -> Pace:
    ma = effective(punk, "ma")
    for pace, gait in _GAITS.items():
        if fighter.metres + metres <= gait.times_ma * ma:
            return pace
    left = max(0, _GAITS["sprint"].times_ma * ma - fighter.metres)
    detail = f"That is {metres} m. Even at a sprint, {punk.name} has {left} m left in this round."
    raise Refusal("against_the_rules", detail, field="at")


def _is_stopped(scene: Scene, character: str) -> bool:
    """Wounds that wait on Luck stop a move too, since they may stun. The rest of it can be made afterwards."""
    waiting = any(character in prompt.blocks for prompt in scene.prompts.values())
    return waiting or not can_move(scene, scene.punk(character))


class GroundCovered(TurnEvent, tag="cp2020.ground_covered"):
    seen_by = "table"
    rank = "detail"

    pace: Pace
    metres: int

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, pace=self.pace, metres=fighter.metres + self.metres)

    def told(self, name: str) -> str:
        return f"{name} covers {self.metres} m at a {self.pace}."


class StandUp(Command[Scene], tag="cp2020.stand_up"):
    """Get up off the ground, which takes an action."""

    role = "player"
    also_called = ("stand", "get up", "get_back_up", "get [back] on|to feet", "scramble|climb|jump [back] to feet")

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
