"""What happened, in a line. It is worked out when an entry is served, so old entries have one too."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.faults import report_fault
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.views.outcomes import gravity_of

MAX_LENGTH = 200


class _OutOfSight(LookupError):
    pass


def headline_of(events: Sequence[Event[Any]], scene: Scene[Any], seat: Seat) -> str:
    """From the results among the events that the seat sees, or with none from the details.

    If they do not all fit, the gravest come first.
    """
    for rank in ("result", "detail", "working"):
        if parts := dict(_parts(events, rank, scene, seat)):
            fits = len(" ".join(parts)) <= MAX_LENGTH
            return _fitted(list(parts) if fits else sorted(parts, key=lambda it: -max(map(gravity_of, parts[it]))))
    return ""


def _parts(
    events: Sequence[Event[Any]], rank: str, scene: Scene[Any], seat: Seat
) -> Iterator[tuple[str, list[Event[Any]]]]:
    """Each with the events that it tells of."""

    def name_of(character: str) -> str:
        if not scene.shows(character, seat):
            raise _OutOfSight
        return str(scene.characters[character].name)

    later, names = Later(filter(seat.sees, events)), Names(name_of)
    while later.events:
        event = later.events.pop(0)
        if event.rank == rank:
            rest = later.events
            try:
                told = event.headline(names, later)
            except _OutOfSight:  # They have gone since, and only the stored sentences know what they were called.
                told, later.events = event.text, rest
            except Exception:
                report_fault()
                told, later.events = event.text, rest
            if told:
                left = set(map(id, later.events)) if later.events is not rest else None
                taken = [] if left is None else [it for it in rest if id(it) not in left]
                yield " ".join(told.split()), [event, *taken]


def _fitted(parts: list[str]) -> str:
    if len(whole := " ".join(parts)) <= MAX_LENGTH:
        return whole
    room = MAX_LENGTH - len(f" ({len(parts)} more)")
    kept = max(1, sum(length <= room + 1 for length in accumulate(len(part) + 1 for part in parts)))
    told, more = " ".join(parts[:kept]), f" ({len(parts) - kept} more)" if kept < len(parts) else ""
    room = MAX_LENGTH - len(more)
    return (told if len(told) <= room else told[: room - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}") + more
