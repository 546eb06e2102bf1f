"""Everything that falls due as the game clock moves."""

from collections.abc import Iterator

from shadowlog_domain.kit import Due, EachCharacter, Timetable
from shadowlog_domain.sr4 import extended, initiative
from shadowlog_domain.sr4.addiction import cravings, effects, ladder, programs, timed_use
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene
from shadowlog_domain.sr4.training import courses, learning, trainers


def _dues(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    """In the order for things that fall due together.

    A week's work is rolled before the craving that ends the week, and a month of rehab covers its last test.
    """
    if not runner.dead:
        yield from effects.due(runner)
        yield from learning.due(scene, runner)
        yield from extended.due(scene, runner)
        yield from trainers.due(scene, runner)
        yield from courses.due(scene, runner)
        yield from cravings.due(runner)
        yield from timed_use.due(scene, runner)
        yield from ladder.due(scene, runner)
        yield from programs.due(runner)


schedule = Timetable(initiative.due, EachCharacter(_dues))
