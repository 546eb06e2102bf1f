"""An action: a damage resistance test that stays open until the staffer accepts it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.flashpoint.draws import Inapplicable, require_rows, roll_action, roll_damage, rule_out
from shadowlog_domain.flashpoint.ending import end_if_over
from shadowlog_domain.flashpoint.flashpoints import Challenge, Flashpoint, Half, Resistance
from shadowlog_domain.flashpoint.pools import Contributed, Pools, Share, pool_terms, shares_of, target_terms
from shadowlog_domain.flashpoint.rerolls import reroll_within, roll_test
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Karma
from shadowlog_domain.flashpoint.sr3 import Damage, Level, Track, code
from shadowlog_domain.flashpoint.tables import ACTIONS, action_named, title
from shadowlog_domain.flashpoint.team import (
    FlashpointCommand,
    TeamEvent,
    flashpoint_with,
    named,
    require_no_open_action,
)
from shadowlog_domain.flashpoint.wounds import wound
from shadowlog_domain.kit import Command, Names, Refusal, Table, Value, dropping, reckon

ActionName = Annotated[str, Meta(pattern=r"\S", max_length=200, examples=[row.action for row in ACTIONS.values()])]


class Task(Value):
    """An action and who takes it on. What is left out comes from the draw, or is rolled."""

    pools: Pools
    action: ActionName | None = None
    damage: Damage | None = None
    budget: Karma = 0

    def chosen(self) -> str | None:
        return action_named(self.action) if self.action else None


class Action(Command[Scene], tag="flashpoint.action"):
    """Roll one action: each member in `pools` brings a skill and an attribute to resist its damage.

    `action` is one from the table, such as `melee`, `stealth` or `firearm`, or any name of the staffer's own;
    none can be done twice. An action or damage that is left out comes from the draw, or is rolled now. The pool
    is the best skill, the best attribute and 2 dice for each other member, against the Force plus the team's
    worst wound penalty. Rerolls are bought at once for up to `budget` Karma. The action stays open until accepted.
    """

    pools: Pools
    action: ActionName | None = None
    damage: Damage | None = None
    budget: Karma = 0
    inapplicable: Inapplicable = ()

    def play(self, table: Table[Scene]) -> None:
        face(table, {"first": Task(self.pools, self.action, self.damage, self.budget)}, self.inapplicable)


class DoubleAction(Command[Scene], tag="flashpoint.double_action"):
    """Split a team between two actions that happen at once and count as one.

    Each half has its own pool, damage and rerolls, and no member is in both.
    """

    first: Task
    second: Task
    inapplicable: Inapplicable = ()

    def play(self, table: Table[Scene]) -> None:
        face(table, {"first": self.first, "second": self.second}, self.inapplicable)


def face(table: Table[Scene], tasks: dict[Half, Task], inapplicable: Inapplicable) -> None:
    flashpoint, shares = _line_up(table, tasks)
    flashpoint = rule_out(table, flashpoint, inapplicable)
    challenges = _challenges(table, flashpoint, list(tasks.values()))
    for (half, task), challenge in zip(tasks.items(), challenges, strict=True):
        _resist(table, flashpoint, half, challenge, shares[half])
        reroll_within(table, flashpoint.id, half, task.budget)


def _line_up(table: Table[Scene], tasks: dict[Half, Task]) -> tuple[Flashpoint, dict[Half, list[Share]]]:
    """Checks who does what. The first member named says which Flashpoint this is."""
    flashpoint: Flashpoint | None = None
    shares: dict[Half, list[Share]] = {}
    for half, task in tasks.items():
        try:
            team = shares_of(table, task.pools)
            flashpoint = flashpoint or flashpoint_with(table, team[0].runner, "pools/0/character")
            _check(flashpoint, task, team, tasks["first"] if half == "second" else None)
        except Refusal as refusal:
            if len(tasks) > 1:
                refusal.within(half)
            raise
        shares[half] = team
    assert flashpoint
    return flashpoint, shares


def _check(flashpoint: Flashpoint, task: Task, team: Sequence[Share], other: Task | None) -> None:
    require_no_open_action(flashpoint)
    for i, runner in enumerate(share.runner for share in team):
        field = f"pools/{i}/character"
        if runner.id not in flashpoint.team:
            raise Refusal("against_the_rules", f"{runner.name} is not in this Flashpoint.", field=field)
        if other and any(pool.character == runner.id for pool in other.pools):
            raise Refusal("against_the_rules", f"{runner.name} cannot be in both halves.", field=field)
    if (action := task.chosen()) and (action in flashpoint.used or (other and action == other.chosen())):
        raise Refusal("against_the_rules", f"The {title(action)} action cannot be done twice.", field="action")


def _challenges(table: Table[Scene], flashpoint: Flashpoint, tasks: Sequence[Task]) -> list[Challenge]:
    """Each task's action and damage: as the staffer gives them, else as they were drawn, else rolled now."""
    drawn = {challenge.action: challenge.damage for challenge in flashpoint.drawn}
    taken = [action for task in tasks if (action := task.chosen())]
    waiting = [action for action in drawn if action not in taken]
    require_rows(flashpoint, len(tasks) - len(taken) - len(waiting), taken)
    challenges = []
    for task in tasks:
        action = task.chosen() or (waiting.pop(0) if waiting else roll_action(table, flashpoint, taken).action)
        taken.append(action)
        challenges.append(Challenge(action, task.damage or drawn.get(action) or roll_damage(table, flashpoint)))
    return challenges


def _resist(table: Table[Scene], flashpoint: Flashpoint, half: Half, what: Challenge, shares: Sequence[Share]) -> None:
    runners = [share.runner for share in shares]
    table.emit(Faced(flashpoint.id, named(table, [runner.id for runner in runners]), half, what.action, what.damage))
    for runner, skill, attribute, stand_in in shares:
        table.emit(Contributed(flashpoint.id, half, runner.id, skill, attribute, stand_in))
    # A team's working has figures from several sheets in it, so it is no one player's to see.
    alone = runners[0] if len(runners) == 1 else None
    pool = reckon(table, alone, "pool", pool_terms(shares))
    members = (table.scene.characters[member] for member in flashpoint.team)
    wounds = (member.wounds() for member in members if not member.is_down())
    terms = target_terms(flashpoint.force, what.damage.force_shift, wounds)
    in_sight = any(not runner.hidden for runner in runners)
    target_number = reckon(table, alone, "target number", terms, seen_by="table" if in_sight else "owner")
    roll_test(table, flashpoint.id, half, pool, target_number)


class Faced(TeamEvent, tag="flashpoint.faced"):
    half: Half
    action: str
    damage: Damage

    def apply(self, scene: Scene) -> Scene:
        before = scene.flashpoints[self.flashpoint]
        drawn = tuple(drawn for drawn in before.drawn if drawn.action != self.action)
        scene = scene.with_flashpoint(replace(before, used=(*before.used, self.action), drawn=drawn))
        return scene.with_test(self.flashpoint, self.half, Resistance(self.action, self.damage))

    def tell(self, names: Names) -> str:
        return f"{self.subject(names, 'face')} the {title(self.action)} action, with {self.damage} to resist."


class Accept(FlashpointCommand, tag="flashpoint.accept"):
    """Close the open action: every two successes take a level off its damage, and each who took part takes the rest.

    A full track ends a member's part. After the last action, those still in have earned the reward.
    """

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table, with_open_action=True)
        for half, test in flashpoint.open.items():
            left, track = test.left(), test.damage.track
            table.emit(Accepted(flashpoint.id, named(table, test.team), half, test.action, left, track))
            if left:
                for member in test.team:
                    wound(table, member, left, track)
        end_if_over(table, flashpoint.id)


class Accepted(TeamEvent, tag="flashpoint.accepted"):
    half: Half
    action: str
    left: Level | None
    track: Track

    def apply(self, scene: Scene) -> Scene:
        before = scene.flashpoints[self.flashpoint]
        still_open = dropping(before.open, self.half)
        done = before.actions_done + (0 if still_open else 1)
        return scene.with_flashpoint(replace(before, open=still_open, actions_done=done))

    def tell(self, names: Names) -> str:
        result = f"{code(self.left, self.track)} gets through" if self.left else "its damage is soaked"
        return f"The {title(self.action)} action is over: {result}."
