"""The short ways to roll an action, in which each member brings their best skill and attribute for it."""

from collections.abc import Iterable
from typing import Annotated, get_args

from msgspec import Meta

from shadowlog_domain.flashpoint.actions import ABOUT_AN_ACTION, OwnWords, Task, face, table_actions
from shadowlog_domain.flashpoint.fitting import best_attribute, best_skill, best_split
from shadowlog_domain.flashpoint.flashpoints import Flashpoint
from shadowlog_domain.flashpoint.pools import Pool, by_rating
from shadowlog_domain.flashpoint.rerolls import Budget
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import MAX_MEMBERS, Runner, Skill, titled
from shadowlog_domain.flashpoint.sr3 import Attribute, Damage, DamageLevel, DamageTrack
from shadowlog_domain.flashpoint.tables import action_named, title, usual_attributes
from shadowlog_domain.flashpoint.team import FlashpointCommand, in_question, require_no_open_action
from shadowlog_domain.kit import Asking, Choice, Offer, Refusal, Seat, Table, about, listing, one_of


def _members(asking: Asking[Scene]) -> list[Runner]:
    return [runner for found in in_question(asking) for runner in asking.scene.standing(found)]


def _skills(asking: Asking[Scene]) -> list[Choice]:
    return by_rating(item for runner in _members(asking) for item in runner.skills.items())


def _attributes(asking: Asking[Scene]) -> list[Choice]:
    return by_rating((name, runner.attribute(name)) for runner in _members(asking) for name in get_args(Attribute))


def _actions(asking: Asking[Scene]) -> list[Choice]:
    """Once an action is drawn, "stealth" in a line is the skill to face it with, and not another action."""
    drawn = {it.action for found in in_question(asking) for it in found.drawn}
    skills = {it.value for it in _skills(asking)} - drawn if drawn else set()
    return [it for it in table_actions(asking) if it.value not in skills]


class Resist(FlashpointCommand, tag="flashpoint.resist"):
    """Roll the drawn action, or a named one, for the whole team.

    Each member brings their best of `skills` and their best of `attributes`. Left out, those are the ones that
    suit the action. With `stand_in`, whoever has none of the skills counts their attribute twice. The rest is as
    for `flashpoint.action`, which takes each member's pool by itself and can leave a member out.
    """

    also_called = (
        "face",
        "[roll|do] <action> action",
        "roll <skills> + <attributes>",
        "roll <skills> <attributes>",
        "<action> , <level> <track>",
    )
    phrases = (
        "l {level=L}",
        "m {level=M}",
        "s {level=S}",
        "d {level=D}",
        "damage",
        "<action>",
        "with|using [<skills|attributes>] [<skills|attributes>] <skills>",
        "+ <attributes>",
        "against <level> <track>",
    )

    action: Annotated[OwnWords | None, one_of(_actions, is_open=True), ABOUT_AN_ACTION] = None
    skills: Annotated[
        tuple[Skill, ...], Meta(max_length=MAX_MEMBERS), one_of(_skills), about("The skills that apply.")
    ] = ()
    attributes: Annotated[
        tuple[Attribute, ...], Meta(max_length=MAX_MEMBERS), one_of(_attributes), about("The attributes that apply.")
    ] = ()
    stand_in: Annotated[
        bool, about("Whether an attribute stands in for a skill that a member lacks.", label="Attribute standing in")
    ] = False
    level: DamageLevel | None = None
    track: DamageTrack | None = None
    budget: Budget = 0

    @classmethod
    def offers_in(cls, flashpoint: Flashpoint, scene: Scene) -> Iterable[Offer]:
        if flashpoint.open:
            return
        team = scene.standing(flashpoint)
        if len(flashpoint.drawn) == 1 or (flashpoint.drawn and len(team) == 1):
            action = flashpoint.drawn[0].action
            label, given = f"Resist {title(action)}", {"action": action}
            yield Offer(label, given, now=True)
            if not all(best_skill(runner, action) for runner in team):
                yield Offer(f"{label} with an attribute standing in", {**given, "stand_in": True}, now=True)
            yield Offer(f"{label} with another skill", {**given, "stand_in": True}, ("skills", "attributes"))
        elif not flashpoint.drawn:
            choose = ("action", "skills", "attributes", "level", "track")
            yield Offer("Choose an action", {"stand_in": True}, choose)

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        return what != "odds" or not self.budget

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table)
        require_no_open_action(flashpoint)
        if (self.level is None) != (self.track is None):
            raise Refusal("invalid", "Damage takes a level and a track, as in Serious Stun.", field="level")
        action = action_named(self.action) if self.action else next((it.action for it in flashpoint.drawn), "")
        if not self.attributes and not usual_attributes(action):
            detail = "Draw an action first, or name the skills and attributes that apply."
            raise Refusal("invalid", detail, field="attributes")
        if not (team := table.scene.standing(flashpoint)):
            raise Refusal("incapacitated", "Nobody in this Flashpoint is left standing.")
        for i, skill in enumerate(self.skills):
            if not any(runner.skills.get(skill) for runner in team):
                raise Refusal("unknown_id", f"Nobody on the team has the {titled(skill)} skill.", field=f"skills/{i}")
        pools = tuple(self.pool_of(runner, action) for runner in team)
        damage = Damage(self.level, self.track) if self.level and self.track else None
        face(table, {"first": Task(pools, self.action, damage, self.budget)}, ())

    def pool_of(self, runner: Runner, action: str) -> Pool:
        if not (attribute := best_attribute(runner, action, self.attributes)):
            lacking = listing(map(titled, self.attributes or usual_attributes(action)), "or")
            raise Refusal("unknown_id", f"{runner.name} has no {lacking} rating.", field="attributes")
        skill = best_skill(runner, action, self.skills)
        if not skill and not self.stand_in:
            detail = f"{runner.name} has no skill that applies. Name one, or add \u201cstand in\u201d for an attribute."
            raise Refusal("unknown_id", detail, field="skills")
        return Pool(runner.id, skill or attribute, attribute)


class SplitUp(FlashpointCommand, tag="flashpoint.split_up"):
    """Roll the two drawn actions as a double action, with each member where their skills suit best.

    Each half gets someone, and an attribute stands in for a missing skill. `flashpoint.double_action` takes any
    other split.
    """

    @classmethod
    def offers_in(cls, flashpoint: Flashpoint, scene: Scene) -> Iterable[Offer]:
        if len(flashpoint.drawn) == 2 and len(scene.standing(flashpoint)) > 1 and not flashpoint.open:
            yield Offer("Split up", now=True)

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        return what != "odds"

    def play(self, table: Table[Scene]) -> None:
        flashpoint = self.meant(table)
        team = table.scene.standing(flashpoint)
        if len(flashpoint.drawn) != 2 or len(team) < 2:
            raise Refusal("against_the_rules", "It takes a team and a drawn double action to split up.")
        first, second = (drawn.action for drawn in flashpoint.drawn)
        if not (halves := best_split(team, first, second)):
            raise Refusal("against_the_rules", "Someone has none of the usual attributes. Give each member's pool.")
        face(table, {"first": Task(halves[0], first), "second": Task(halves[1], second)}, ())
