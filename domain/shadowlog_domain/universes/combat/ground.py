"""What the map says of a fight: how far off a target is, what covers them, and who is in an area."""

from typing import Annotated

from shadowlog_domain.kit import Place, Refusal, Table, about
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene

REACH_M = 2
COVERS = {"partial_cover": 1, "good_cover": 2}
"""What each adds to the difficulty of a shot: SR4's figures, halved."""

Centre = Annotated[Place, about("The middle of the area. In a line it is two figures: 3, 7.5.", label="Place")]


def measured(table: Table[Scene], one: Runner, other: Runner) -> int | None:
    """In metres, where both have a place."""
    return table.scene.metres_between(one.id, other.id) if table.has(Changes.USES_THE_MAP) else None


def cover_of(table: Table[Scene], target: Runner) -> str | None:
    cover = table.scene.stance(target.id).cover
    return str(cover.value) if cover and table.has(Changes.USES_THE_MAP) else None


def require_reach(table: Table[Scene], attacker: Runner, target: Runner) -> None:
    if (metres := measured(table, attacker, target) or 0) > REACH_M:
        detail = f"{target.name} is {metres} m away, and close combat reaches {REACH_M} m. Move closer first."
        # An action that was told to try another target would settle on whoever is near, friend or foe.
        raise Refusal("against_the_rules", detail, field="character")


def caught(scene: Scene, at: Place, radius_m: int) -> list[Runner]:
    """Friends and the hidden too. The dead are past harm."""
    return [runner for runner, _ in scene.within(radius_m, at) if not runner.dead]
