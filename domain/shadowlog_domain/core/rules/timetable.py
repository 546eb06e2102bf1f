"""A schedule in parts, so that passing time costs what falls due and not that times the size of the cast."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, Generic, NamedTuple

from shadowlog_domain.core.rules.event import Event, S
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.table import Table


class Due(NamedTuple, Generic[S]):
    """Something that happens when the clock reaches `at`. It must emit an event that takes it off the schedule."""

    at: int
    happen: Callable[[Table[S]], None]


def due_event(at: int, event: Event[S]) -> Due[S]:
    """For something that falls due and needs no ruling."""
    return Due(at, lambda table: table.emit(event))


Schedule = Callable[[Any], Iterable[Due[Any]]]


class EachCharacter:
    """`dues(scene, sheet)` for everyone, by id.

    While time passes it is asked again only for a character whose sheet has changed or whom an event has named.
    """

    def __init__(self, dues: Callable[[Any, Any], Iterable[Due[Any]]]) -> None:
        self.dues = dues

    def __call__(self, scene: Scene[Any]) -> Iterator[Due[Any]]:
        return (due for sheet in scene.cast() for due in self.dues(scene, sheet))


class Timetable:
    """What falls due at the same moment happens in the order of the parts."""

    def __init__(self, *parts: Schedule) -> None:
        self.parts = parts

    def __call__(self, scene: Scene[Any]) -> Iterator[Due[Any]]:
        return (due for part in self.parts for due in part(scene))


_Slot = tuple[int, str]
"""A part's place in the timetable, and the character that it was asked about."""


class Agenda:
    """Follows a schedule while time passes."""

    def __init__(self, schedule: Schedule) -> None:
        self._parts = schedule.parts if isinstance(schedule, Timetable) else (schedule,)
        self._sheets: dict[str, Any] = {}
        self._soonest: dict[_Slot, Due[Any] | None] = {}
        self._queue: list[tuple[int, _Slot, int, Due[Any]]] = []
        self._serials = count()

    def next(self, scene: Scene[Any], named: Collection[str]) -> Due[Any] | None:
        """`named` are the characters in the events since the last call."""
        before, sheets = self._sheets, scene.characters
        changed = {id for id, sheet in sheets.items() if before.get(id) is not sheet}
        changed.update(named, before.keys() - sheets.keys())
        self._sheets = sheets
        for place, part in enumerate(self._parts):
            if isinstance(part, EachCharacter):
                for id in changed:
                    self._enter((place, id), part.dues(scene, sheets[id]) if id in sheets else ())
            else:
                self._enter((place, ""), part(scene))
        while self._queue:
            _, slot, _, due = self._queue[0]
            if self._soonest[slot] is due:
                return due
            heappop(self._queue)
        return None

    def _enter(self, slot: _Slot, dues: Iterable[Due[Any]]) -> None:
        due = self._soonest[slot] = min(dues, key=lambda due: due.at, default=None)
        if due:
            heappush(self._queue, (due.at, slot, next(self._serials), due))
