"""Shadowrun: Universes, by Blade: tokens drawn in the lulls and spent in the action. See docs/rules/universes.md."""

from collections.abc import Iterator

from shadowlog_domain.kit import Due, RuleSet
from shadowlog_domain.universes import actions, common, pools, wounds
from shadowlog_domain.universes.characters import creation
from shadowlog_domain.universes.matrix import detection
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.trials import resolution, simple, tokens


def _schedule(scene: Scene) -> Iterator[Due[Scene]]:
    yield from wounds.deaths(scene)
    yield from pools.expiries(scene)
    yield from simple.deadlines(scene)


UNIVERSES = RuleSet(
    id="universes",
    name="Shadowrun: Universes",
    summary="Roll your pools in the lulls, then spend tokens in the action and watch them run out.",
    revision=1,
    scene=Scene,
    schedule=_schedule,
    topics=(creation, common, pools, tokens, simple, resolution, actions, wounds, detection),
)
