"""An action: a damage resistance test that stays open until the staffer accepts it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, get_args

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.flashpoint.draws import Inapplicable, require_rows, roll_action, roll_damage, rule_out
from shadowlog_domain.flashpoint.flashpoints import Challenge, Flashpoint, Half, Resistance
from shadowlog_domain.flashpoint.pools import Contributed, Pools, Share, pool_terms, shares_of, target_terms
from shadowlog_domain.flashpoint.rerolls import Budget, reroll_within, rest_of_the_test, roll_test, summed_up
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sr3 import Damage
from shadowlog_domain.flashpoint.tables import ACTIONS, TableAction, action_named, title
from shadowlog_domain.flashpoint.team import (
    TeamEvent,
    flashpoint_with,
    in_question,
    named,
    require_no_open_action,
)
from shadowlog_domain.kit import (
    Asking,
    Choice,
    Command,
    Later,
    Names,
    Offer,
    Refusal,
    Seat,
    Table,
    Value,
    about,
    one_of,
    reckon,
)


def table_actions(asking: Asking[Scene]) -> list[Choice]:
    """What is drawn, and then the table, with what has been done last."""
    meant = in_question(asking)
    drawn = [it.action for found in meant for it in found.drawn]
    rest = sorted(get_args(TableAction), key=lambda action: any(action in found.used for found in meant))
    return [Choice(action, title(action)) for action in dict.fromkeys((*drawn, *rest))]


OwnWords = Annotated[str, Meta(max_length=200, examples=[row.action for row in ACTIONS.values()])]
ABOUT_AN_ACTION = about("One from the table, or your own. Left out, it is the one drawn, or is rolled.")
ActionName = Annotated[OwnWords, one_of(table_actions, is_open=True), ABOUT_AN_ACTION]
Threat = Annotated[Damage | None, about("The damage to resist. Left out, it is the one drawn, or is rolled.")]


class Task(Value):
    """An action and who takes it on. What is left out comes from the draw, or is rolled."""

    pools: Pools
    action: ActionName | None = None
    damage: Threat = None
    budget: Budget = 0

    def chosen(self) -> str | None:
        return action_named(self.action) if self.action else None


class Action(Command[Scene], tag="flashpoint.action"):
    """Roll one action: each member in `pools` brings a skill and an attribute to resist its damage.

    `action` is one from the table, such as `melee`, `stealth` or `firearm`, or any name of the staffer's own;
    none can be done twice. An action or damage that is left out comes from the draw, or is rolled now. The pool
    is the best skill, the best attribute and 2 dice for each other member, against the Force plus the team's
    worst wound penalty. Rerolls are bought at once for up to `budget` Karma. The action stays open until accepted.
    """

    titled = "Action with each member's pool"
    phrases = ("<pools.character> <pools.skill> <pools.attribute>",)

    pools: Pools
    action: ActionName | None = None
    damage: Threat = None
    budget: Budget = 0
    inapplicable: Inapplicable = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if any(not found.open for found in in_question(asking)):
            yield Offer()

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        return what != "odds" or not self.budget

    def play(self, table: Table[Scene]) -> None:
        face(table, {"first": Task(self.pools, self.action, self.damage, self.budget)}, self.inapplicable)


class DoubleAction(Command[Scene], tag="flashpoint.double_action"):
    """Split a team between two actions that happen at once and count as one.

    Each half has its own pool, damage and rerolls, and no member is in both.
    """

    first: Annotated[Task, about("One action, and who takes it on.")]
    second: Annotated[Task, about("The other action, and who takes that on.")]
    inapplicable: Inapplicable = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if any(not found.open and len(found.team) > 1 for found in in_question(asking)):
            yield Offer()

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        """Two tests have no one outcome."""
        return what != "odds"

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
    if task.action is not None and not task.action.strip():
        raise Refusal("invalid", "Give the action a name, or leave it out.", field="action")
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
    wounds = (member.wounds() for member in table.scene.standing(flashpoint))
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

    def headline(self, names: Names, later: Later) -> str:
        karma, throws = rest_of_the_test(self, later)
        told = f"{self.subject(names, 'face')} {Challenge(self.action, self.damage)}"
        return f"{told}{f' with {karma} Karma' if karma else ''}: {summed_up(throws)}." if throws else self.text
