"""Everything that falls due as the clock runs."""

from collections.abc import Iterator

from shadowlog_domain.cp2020.harm.course import bodily_dues
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.kit import Due


def schedule(scene: Scene) -> Iterator[Due[Scene]]:
    for punk in scene.cast():
        if not punk.dead:
            yield from bodily_dues(scene, punk)
