"""The conditions that a tabletop hangs on a token."""

from collections.abc import Iterator

from shadowlog_domain.kit import Condition, spaced
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.world import Fighter

_CONTROL = {"remote": "under remote control", "jumped_in": "jumped into"}


def conditions(runner: Runner, fighter: Fighter | None, *, is_own: bool) -> list[Condition]:
    """One of each id. Effects, and how long the dying have, are for whoever plays them."""
    found = {it.id: it for it in _effects(runner)} if is_own else {}
    seen = {it.id: it for it in _in_plain_sight(runner, fighter, is_own=is_own)}
    return [*seen.values(), *(it for id, it in found.items() if id not in seen)]


def _in_plain_sight(runner: Runner, fighter: Fighter | None, *, is_own: bool) -> Iterator[Condition]:
    state = runner.condition()
    if runner.dead:
        yield Condition("dead", state)
    elif state == "dying":
        yield Condition("unconscious", "out")
        yield Condition("dying", state, runner.dies_at if is_own else None)
    elif not runner.able:
        yield Condition("unconscious", state)
    else:
        if state != "unhurt":
            yield Condition(state.replace(" ", "_"), state)
        if fighter and fighter.running:
            yield Condition("running", "running")
        if runner.drone and runner.drone.control in _CONTROL:
            yield Condition(runner.drone.control, _CONTROL[runner.drone.control])


def _effects(runner: Runner) -> Iterator[Condition]:
    """Of those with the same adjective, the one that lasts longest comes last."""
    for active in sorted(runner.effects, key=lambda it: (it.until is None, it.until or 0)):
        yield Condition(active.effect.adjective, spaced(active.effect.adjective), active.until)
