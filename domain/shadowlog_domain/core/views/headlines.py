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
        if parts := list(dict.fromkeys(_parts(events, rank, scene, seat))):
            if len(" ".join(parts)) > MAX_LENGTH:
                gravest = sorted(
                    (it for it in events if seat.sees(it) and gravity_of(it)), key=gravity_of, reverse=True
                )
                parts = list(dict.fromkeys((*(" ".join(it.text.split()) for it in gravest), *parts)))
            return _fitted(parts)
    return ""


def _parts(events: Sequence[Event[Any]], rank: str, scene: Scene[Any], seat: Seat) -> Iterator[str]:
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
                yield " ".join(told.split())


def _fitted(parts: list[str]) -> str:
    if len(whole := " ".join(parts)) <= MAX_LENGTH:
        return whole
    room = MAX_LENGTH - len(f" ({len(parts)} more)")
    kept = max(1, sum(length <= room + 1 for length in accumulate(len(part) + 1 for part in parts)))
    told, more = " ".join(parts[:kept]), f" ({len(parts) - kept} more)" if kept < len(parts) else ""
    room = MAX_LENGTH - len(more)
    return (told if len(told) <= room else told[: room - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}") + more
