"""The defence pool: how much a character cares about not being hit."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    total_of,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.combat.turns import fighter_of
from shadowlog_domain.universes.common import SheetEvent, free_actor, played, require_able
from shadowlog_domain.universes.guards import set_aside
from shadowlog_domain.universes.state import tokens
from shadowlog_domain.universes.state.basics import Actor, SomeTokens, half_up
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.tokens import GUARDS, Guard
from shadowlog_domain.universes.state.world import Trial
from shadowlog_domain.universes.trials.resolution import Feat, Result, hindrances, judge, make_score
from shadowlog_domain.universes.trials.tokens import good_tokens
from shadowlog_domain.universes.wounds import aftermath, gravity


class Defending(Command[Scene], kw_only=True):
    role = "player"

    character: Actor
    drone: Annotated[bool, about("Use rigging tokens, to defend the drone that the character controls.")] = False

    @property
    def guard(self) -> Guard:
        return "drone_defence" if self.drone else "defence"


class Defend(Defending, tag="universes.defend"):
    """Move combat tokens to defence, where each makes every attack one point harder and none is used up.

    It can be done on entering a fight or just after refilling the pool, before any other action.
    """

    also_called = (
        "dodge",
        "put|set_aside|commit|move <tokens> [token] into|in|on|to|for defence",
        "defence <tokens>",
        "<tokens> token into|in|on|to|for defence",
    )
    phrases = ("with <tokens>",)

    tokens: Annotated[SomeTokens, about("How many go to defence.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        runner, fighter = asking.actor(), choices.fighter(asking)
        if runner and fighter and fighter.may_defend:
            if in_hand := runner.tokens("combat"):
                given = {"tokens": half_up(in_hand)}
                yield Offer("Put half into defence", given, now=not runner.set_aside("defence"))
                yield Offer()
            if choices.controlled_drones(asking) and runner.tokens("rigging"):
                yield Offer("Guard the drone", {"drone": True})

    def play(self, table: Table[Scene]) -> None:
        runner = require_able(free_actor(table, self.character))
        if not fighter_of(table.scene, runner).may_defend:
            detail = f"It is too late for {runner.name} to share out tokens. Refill the pool, or go on full defence."
            raise Refusal("against_the_rules", detail)
        set_aside(table, runner, self.guard, self.tokens)


class FullDefence(Defending, tag="universes.full_defence"):
    """Put every combat token into defence. It can be done at any time, even with an attack waiting."""

    also_called = ("go [on|in|into] full_defence", "full_def")
    phrases = ("this_turn|this_round",)

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.fighter(asking) and not choices.has(asking, lambda runner: runner.drone))

    def play(self, table: Table[Scene]) -> None:
        runner = require_able(played(table, self.character))
        fighter_of(table.scene, runner)
        table.emit(WentOnFullDefence(runner.id))
        set_aside(table, runner, self.guard, runner.tokens(GUARDS[self.guard]))


class WentOnFullDefence(Event[Scene], tag="universes.went_on_full_defence"):
    seen_by = "table"

    character: CharacterId

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} goes on full defence."


def _defender(scene: Scene, target: Runner) -> tuple[Runner, Guard]:
    """Whose tokens guard a target: its own, or those of the rigger who controls it."""
    rigger = scene.rigger_of(target)
    return (rigger, "drone_defence") if rigger else (target, "defence")


def beat_defences(table: Table[Scene], trial: Trial, targets: Sequence[tuple[Runner, Sequence[Term]]]) -> list[Result]:
    """One score against each target's defence, and whatever else makes that target hard to hit."""
    guards = [_defender(table.scene, target) for target, _ in targets]
    others = [(*difficulty, *hindrances(table, target, trial.skill)) for target, difficulty in targets]
    needed = (total_of(terms) + who.guarding(guard) for terms, (who, guard) in zip(others, guards, strict=True))
    score = make_score(table, trial, *needed)
    results = []
    for terms, (who, guard) in zip(others, guards, strict=True):
        defence = Term("defence", _holding(table, who.id, guard))
        results.append(Result(score, judge(table, trial, score, (*terms, defence), secret=True)))
    return results


def _holding(table: Table[Scene], defender: str, guard: Guard) -> int:
    runner = table.scene.characters[defender]
    held = runner.guarding(guard)
    valid = good_tokens(table, runner, "defence", held) if table.scene.options.check_defence_tokens else held
    if valid < held:
        table.emit(DefenceFaltered(defender, guard, held - valid))
    return valid


class DefenceFaltered(SheetEvent, tag="universes.defence_faltered"):
    rank = "detail"

    guard: Guard
    tokens: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, lots=tokens.spent(runner.lots, GUARDS[self.guard], self.tokens, self.guard))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} loses {count_of(self.tokens, 'invalid defence token')}."


class AttackResolved(Feat, Event[Scene], tag="universes.attack_resolved"):
    seen_by = "table"

    character: CharacterId
    target: CharacterId
    weapon: str
    hit: bool
    critical_failure: bool = False

    def tell(self, names: Names) -> str:
        badly = ", a critical failure" if self.critical_failure else ""
        return (
            f"{names[self.character]} {'hits' if self.hit else 'misses'} {names[self.target]} ({self.weapon}){badly}."
        )

    def verdict(self) -> str:
        return "hit" if self.hit else "critical failure" if self.critical_failure else "miss"

    def headline(self, names: Names, later: Later) -> str:
        """Of several attacks, the gravest comes first."""
        told, attack = [], self
        while True:
            told.append((gravity(later, attack.target) * attack.hit, attack._sentence(names, later)))
            if (following := next((it for it in later.events if isinstance(it, AttackResolved)), None)) is None:
                break
            attack, later.events = following, [it for it in later.events if it is not following]
        return " ".join(text for _, text in sorted(told, key=lambda it: -it[0]))

    def _sentence(self, names: Names, later: Later) -> str:
        how = self.weapon if self.weapon == "unarmed" else f"with {self.weapon}"
        result = aftermath(later, self.target, AttackResolved) if self.hit else ""
        result = "a critical failure" if self.critical_failure else result
        told = f"{names[self.character]} {'hits' if self.hit else 'misses'} {names[self.target]} {how}"
        return f"{told}: {result}." if result else f"{told}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("attack", "", actor=self.character, target=self.target, result="hit" if self.hit else "miss")
