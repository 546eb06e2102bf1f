"""Entering a Flashpoint: a goal, a Force, and the number of actions that it takes."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.flashpoint.ending import end_if_over
from shadowlog_domain.flashpoint.fates import Entrant
from shadowlog_domain.flashpoint.flashpoints import Flashpoint, Force, actions_at
from shadowlog_domain.flashpoint.prospects import Rehearsal
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import MAX_LISTED, MAX_MEMBERS, Runner
from shadowlog_domain.flashpoint.tables import BEST_PAID_FORCE
from shadowlog_domain.flashpoint.team import FlashpointCommand, TeamEvent, named, require_standing
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Event,
    Id,
    Names,
    Offer,
    Refusal,
    Seat,
    Table,
    TellingRefusal,
    Text,
    about,
    count_of,
    one_of,
    sentence,
)

MAX_FLASHPOINTS = 1000

ActionCount = Annotated[int, Meta(ge=1, le=50)]


def free_to_enter(scene: Scene) -> list[Runner]:
    """The hidden are among them."""
    busy = {member for found in scene.under_way() for member in found.team}
    return [it for it in scene.cast() if it.id not in busy and not it.is_down()]


def require_free(table: Table[Scene], runner: Runner, field: str) -> None:
    require_standing(runner, field)
    if table.scene.flashpoint_of(runner.id):
        raise Refusal("against_the_rules", f"{runner.name} is in a Flashpoint already.", field=field)


def _free(asking: Asking[Scene]) -> list[Runner]:
    return [it for it in free_to_enter(asking.scene) if asking.seat.controls(it.id)]


def _entrants(asking: Asking[Scene]) -> list[Choice]:
    """A line that is one character's enters that character."""
    if asking.character:
        return [it for it in asking.characters() if it.value == asking.character]
    return [Choice(it.id, it.name) for it in _free(asking)]


def _forces(asking: Asking[Scene]) -> list[Choice]:
    """As far as the rewards rise."""
    return [Choice(force, f"Force {force}") for force in range(1, BEST_PAID_FORCE + 1)]


ChosenForce = Annotated[Force, one_of(_forces)]
Goal = Annotated[Text, about("What they want to achieve. The staffer fills in whatever is vague.")]


class Begin(Command[Scene], tag="flashpoint.begin"):
    """Enter a Flashpoint, alone or as a team, with a goal described in detail and a Force.

    The Force is the target number of every action and sets the reward. There is one action for every two points
    of it, rounded up, unless the staffer gives `actions`. The members' Karma Pools are refreshed and put together.
    A player may enter the characters that they control, and proposes any other team with `flashpoint.team_up`.
    """

    role = "player"
    titled = "Begin a Flashpoint"
    also_called = (
        "enter",
        "start",
        "flashpoint",
        "start|enter|run|open|new flashpoint",
        "go after <goal...>",
        "[run|do] force <force> flashpoint|run|job",
        "go in [solo|alone]",
        "go solo|alone",
    )
    phrases = ("<team>", "with|for <team>", "f <force>", "at <force>", "[to] <goal...>")
    doubts_in = {"goal": {"(helps|joins|too)$": "Name the team after a comma and: with."}}

    team: Annotated[
        tuple[CharacterId, ...], Meta(min_length=1, max_length=MAX_MEMBERS), one_of(_entrants), about("Who goes in.")
    ]
    force: ChosenForce
    goal: Goal
    actions: Annotated[ActionCount | None, about("The staffer's count, in place of half the Force.")] = None
    id: Annotated[Id | None, about("A short id for it. One is made up if it is left out.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        free = [it for it in _free(asking) if asking.character in (None, it.id)]
        if len(free) == 1:
            is_owed = any(not claim.column for claim in free[0].claims.values())
            is_next = not asking.seat.is_gm or (asking.character is not None and not asking.scene.under_way())
            yield Offer(given={"team": [free[0].id]}, now=is_next and not is_owed)
        elif free:
            yield Offer(now=not asking.seat.is_gm)

    def as_foreseen(self, scene: Scene, seat: Seat) -> Command[Scene]:
        """A check gives the chances of one who goes in alone."""
        if len(self.team) > 1 or not (entrant := Entrant.of(scene.characters[self.team[0]])).pools:
            return self
        return Rehearsal(self.team[0], self.force, self.actions or actions_at(self.force), entrant)

    def play(self, table: Table[Scene]) -> None:
        if self.actions is not None:
            table.require_gm("set the number of actions", "actions")
        # Hidden Flashpoints take up room and ids too.
        if len(table.scene.flashpoints) >= MAX_FLASHPOINTS:
            raise TellingRefusal("limit_exceeded", f"A run has room for {MAX_FLASHPOINTS:,} Flashpoints at most.")
        if self.id in table.scene.flashpoints:
            raise TellingRefusal("duplicate_id", f"The Flashpoint id {self.id!r} is taken.", field="id")
        id = self.id or self.unused_id(table)
        members = [self.entrant(table, i, id) for i in range(len(self.team))]
        in_sight = named(table, self.team)
        table.emit(Begun(id, in_sight, self.goal, self.force, self.actions or actions_at(self.force)))
        for member in self.team:
            if member not in in_sight:
                table.emit(JoinedUnseen(id, member))
        table.emit(KarmaPooled(id, in_sight, sum(member.karma_pool for member in members)))

    def unused_id(self, table: Table[Scene]) -> str:
        """A reward from an earlier run keeps the id that its Flashpoint had there."""
        members = (runner for runner in table.scene.cast() if runner.id in self.team)
        taken = {*table.scene.flashpoints, *(id for runner in members for id in runner.claims)}
        while (id := table.new_id("f")) in taken:
            pass
        return id

    def entrant(self, table: Table[Scene], i: int, id: str) -> Runner:
        field = f"team/{i}"
        if not table.seat.controls((runner := table.target(self.team[i], field)).id):
            detail = f"This seat does not control {runner.name}. To propose a team, say \u201cteam up with\u201d them."
            raise Refusal("forbidden", detail, field=field)
        require_free(table, table.actor(runner.id, field), field)
        if runner.id in self.team[:i]:
            raise Refusal("invalid", f"{runner.name} is on the team twice.", field=field)
        if id in runner.claims:
            detail = f"{runner.name} has a reward from an earlier run's Flashpoint {id!r}. Give this one another id."
            raise Refusal("duplicate_id", detail, field="id")
        if len(runner.claims) >= MAX_LISTED:
            raise Refusal("limit_exceeded", f"{runner.name} must use up an earlier reward first.", field=field)
        return runner


class Begun(TeamEvent, tag="flashpoint.begun"):
    goal: str
    force: int
    actions: int

    def apply(self, scene: Scene) -> Scene:
        begun = Flashpoint(id=self.flashpoint, goal=self.goal, force=self.force, actions=self.actions, team=self.team)
        return scene.with_flashpoint(begun)

    def tell(self, names: Names) -> str:
        what = f"a Force {self.force} Flashpoint of {count_of(self.actions, 'action')}"
        return sentence(f"{self.subject(names, 'enter')} {what}. The goal: {self.goal}")


class JoinedUnseen(Event[Scene], tag="flashpoint.joined_unseen"):
    seen_by = "owner"

    flashpoint: str
    character: CharacterId

    def apply(self, scene: Scene) -> Scene:
        flashpoint = scene.flashpoints[self.flashpoint]
        return scene.with_flashpoint(replace(flashpoint, team=(*flashpoint.team, self.character)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} goes along unseen."


class KarmaPooled(TeamEvent, tag="flashpoint.karma_pooled"):
    seen_by = "owner"
    rank = "detail"

    karma: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_karma(self.flashpoint, self.karma)

    def tell(self, names: Names) -> str:
        return f"{self.subject(names, 'start')} with a Karma Pool of {self.karma}."


class SetActions(FlashpointCommand, tag="flashpoint.set_actions"):
    """Change how many actions a Flashpoint takes in all, because its goal needs more of them or fewer.

    Cutting it to the number already done ends it as achieved. The reward stays that of the Force.
    """

    phrases = ("to <actions>",)
    also_called = (
        "make|set <character> flashpoint [to] <actions> action [long]",
        "make it <actions> action [long|total]",
        "make|set <character> run [to] <actions> action [long]",
    )

    actions: Annotated[ActionCount, about("How many in all, with those that are done.")]
    reason: Annotated[Text | None, about("Why the goal needs more or fewer.")] = None

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table)
        faced = flashpoint.actions_done + bool(flashpoint.open)
        if self.actions < faced:
            raise Refusal("against_the_rules", f"{faced} actions have been rolled already.", field="actions")
        table.emit(ActionsSet(flashpoint.id, named(table, flashpoint.team), self.actions, self.reason))
        end_if_over(table, flashpoint.id)


class ActionsSet(TeamEvent, tag="flashpoint.actions_set"):
    actions: int
    reason: str | None

    def apply(self, scene: Scene) -> Scene:
        return scene.with_flashpoint(replace(scene.flashpoints[self.flashpoint], actions=self.actions))

    def tell(self, names: Names) -> str:
        why = f": {self.reason}" if self.reason else ""
        return sentence(f"{self.subject(names, 'need')} {count_of(self.actions, 'action')} in all{why}")
