"""Shadowrun Denver's Flashpoints, on Shadowrun 3. See docs/rules/flashpoint.md."""

from shadowlog_domain.flashpoint import (
    accepting,
    actions,
    belongings,
    characters,
    draws,
    ending,
    entry,
    odds,
    payments,
    pools,
    prospects,
    requests,
    rerolls,
    resisting,
    rewards,
    teaming,
    wounds,
)
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.kit import RuleSet, Template, Tour, read_data

FLASHPOINT = RuleSet(
    id="flashpoint",
    name="Shadowrun Denver Flashpoints",
    summary="Name a goal and a Force, then soak the damage of each action with a skill, an attribute and Karma.",
    revision=2,
    scene=Scene,
    tour=read_data(__name__, "tour.json", Tour),
    topics={
        "Actions": (accepting, rerolls, resisting, actions, draws, pools),
        "Flashpoints": (entry, teaming, ending, odds, prospects),
        "Rewards": (requests, rewards, payments),
        "Characters": (characters, wounds, belongings),
    },
    belongings=belongings.Possessions(),
    templates=read_data(__name__, "templates.json", tuple[Template, ...]),
    recommended_options={"binding_draws": True},
)
