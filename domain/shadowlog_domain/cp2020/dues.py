"""Everything that falls due as the clock runs."""

from collections.abc import Iterator

from shadowlog_domain.cp2020.clinic.cyberware import ChippedIn, Rested
from shadowlog_domain.cp2020.harm.course import bodily_dues
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.street.shopping import SearchEnded
from shadowlog_domain.kit import Due, EachCharacter, due_event


def _dues(scene: Scene, punk: Punk) -> Iterator[Due[Scene]]:
    if not punk.dead:
        yield from bodily_dues(scene, punk)
    if punk.rested_at is not None:
        yield due_event(punk.rested_at, Rested(punk.id))
    for lesson in punk.chipping:
        yield due_event(lesson.ends_at, ChippedIn(punk.id, lesson.chip))
    for search in punk.searches:
        if search.ends_at is not None:
            yield due_event(search.ends_at, SearchEnded(punk.id, search.item, search.found))


schedule = EachCharacter(_dues)
