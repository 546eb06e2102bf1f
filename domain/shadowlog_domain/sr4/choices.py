"""What the commands' fields can name, the likeliest first."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, get_args

from shadowlog_domain.chummer.elements import slug
from shadowlog_domain.chummer.skill_groups import GROUPS
from shadowlog_domain.kit import Asking, Choice, one_of, words
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.skills import LINKED, label_of, members, talent_for
from shadowlog_domain.sr4.values import MAX_SKILLS, Attribute, Slug

Lookup = Callable[[Asking[Scene]], Iterable[Choice]]

_ACTIVE = {skill: Choice(skill, label_of(skill)) for skill in (*sorted(LINKED), *GROUPS)}
_TALENTS = {skill: talent for skill in _ACTIVE if (talent := talent_for(skill))}


def on_the_sheet(lookup: Callable[[Runner], Iterable[Choice]]) -> Lookup:
    return lambda asking: lookup(runner) if (runner := asking.actor()) else ()


def up_and_about(asking: Asking[Scene]) -> Runner | None:
    """The character, if they are in a state to be offered anything to do."""
    runner = asking.actor()
    return runner if runner and not runner.down else None


def given_text(asking: Asking[Scene], field: str) -> str:
    value = asking.given.get(field)
    return value if isinstance(value, str) else ""


def active_skills(asking: Asking[Scene]) -> Iterable[Choice]:
    """With the exotic ones that are given, since there is one for each weapon or vehicle."""
    given = named_freely("skills")(asking)
    return (*_ACTIVE.values(), *(skill for skill in given if str(skill.value).startswith("exotic_")))


def skills_within_reach(asking: Asking[Scene]) -> list[Choice]:
    """The sheet's best first, then all the others but those that take a talent which it lacks."""
    runner = asking.actor()
    if not runner:
        return list(_ACTIVE.values())
    ratings = {one: runner.rating(one) for skill in runner.skills for one in (*members(skill), skill)}
    own = sorted(ratings, key=lambda skill: (skill in GROUPS, skill not in LINKED, -ratings[skill], skill))
    others = (skill for skill in _ACTIVE if skill not in _TALENTS or runner.attributes.of(_TALENTS[skill]))
    skills = dict.fromkeys((*own, *sorted(runner.knowledge), *others))
    return [_ACTIVE.get(skill) or Choice(skill, label_of(skill)) for skill in skills]


def all_skills(asking: Asking[Scene]) -> list[Choice]:
    return list(dict.fromkeys((*skills_within_reach(asking), *_ACTIVE.values())))


def boostable(asking: Asking[Scene]) -> list[Choice]:
    return [
        *words(get_args(Attribute)),
        Choice("all", "all actions"),
        *words(("initiative", "initiative_passes")),
        *all_skills(asking),
    ]


def named_freely(field: str) -> Lookup:
    """For a map whose keys are the sender's own, so that "Seattle Gangs" may be written for its id."""

    def lookup(asking: Asking[Scene]) -> Iterable[Choice]:
        sent = asking.given.get(field)
        names = sent if isinstance(sent, dict) and len(sent) <= MAX_SKILLS else ()
        return [Choice(name if re.fullmatch("[a-z0-9_-]+", name) else slug(name) or name, name) for name in names]

    return lookup


AnySkill = Annotated[Slug, one_of(all_skills, is_open=True)]
