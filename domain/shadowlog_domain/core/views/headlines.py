"""What happened, in a line. It is worked out when an entry is served, so old entries have one too."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.words import count_of, listing
from shadowlog_domain.core.rules.event import Event, Later, Names
from shadowlog_domain.core.rules.faults import report_fault
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.adjust import NO_REASON
from shadowlog_domain.core.views.outcomes import FALLS, falls_in, outcomes_of

MAX_LENGTH = 200
_ROOM_FOR_NAMES = 70


class _OutOfSight(LookupError):
    pass


class _Part(NamedTuple):
    words: str
    events: list[Event[Any]]

    def gravity(self) -> tuple[int, bool]:
        """The less, the graver: by who falls, and then by whether anyone is hurt."""
        outcomes = outcomes_of(self.events)
        worst = min(map(FALLS.index, falls_in(outcomes).values()), default=len(FALLS))
        return worst, not any(it.kind == "harm" for it in outcomes)


def headline_of(events: Sequence[Event[Any]], scene: Scene[Any], seat: Seat) -> str:
    """From the results among the events that the seat sees, or with none from the details. The gravest comes first."""
    seen = list(filter(seat.sees, events))
    ranks = {it.rank for it in seen}
    for rank in ("result", "detail", "working"):
        if rank in ranks and (parts := list(_parts(seen, rank, scene, seat))):
            break
    else:
        return ""
    if rank != "result":  # Two results that read alike, as equal rolls do, are still two.
        parts = list({it.words: it for it in parts}.values())
    if len(parts) == 1 and len(parts[0].words) <= MAX_LENGTH:
        return parts[0].words
    if len(" ".join(it.words for it in parts)) <= MAX_LENGTH:
        return " ".join(it.words for it in sorted(parts, key=lambda it: it.gravity()[0]))
    told, falls = [it.words for it in sorted(parts, key=_Part.gravity)], falls_in(outcomes_of(seen))
    if len(falls) > 1 or (falls and len(told[0]) > MAX_LENGTH - len(f" ({len(told)} more)")):
        told = [*_toll(falls, scene, seat), *told]
    return _fitted(told)


def _parts(events: list[Event[Any]], rank: str, scene: Scene[Any], seat: Seat) -> Iterator[_Part]:
    def name_of(character: str) -> str:
        if not scene.shows(character, seat):
            raise _OutOfSight
        return str(scene.characters[character].name)

    later, names = Later(events), Names(name_of)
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
            if getattr(event, "reason", None) == NO_REASON:
                told = told.replace(f": {NO_REASON}.", ".")
            if told:
                left = set(map(id, later.events)) if later.events is not rest else None
                taken = [] if left is None else [it for it in rest if id(it) not in left]
                yield _Part(" ".join(told.split()), [event, *taken])


def _toll(falls: dict[str | None, str], scene: Scene[Any], seat: Seat) -> Iterator[str]:
    """As in "Mutt, Rex and 4 others are dead.", for a headline that has no room to tell of each."""
    for fall in FALLS:
        if who := [id for id, its in falls.items() if its == fall]:
            names = [" ".join(scene.characters[id].name.split()) for id in who if id and scene.shows(id, seat)]
            names = names[: _how_many_fit(names, _ROOM_FOR_NAMES)]
            others = [count_of(len(who) - len(names), "other" if names else "character")] * (len(who) > len(names))
            yield f"{listing([*names, *others])} {'are' if who[1:] else 'is'} {fall}."


def _how_many_fit(parts: list[str], room: int) -> int:
    return sum(length <= room + 1 for length in accumulate(len(part) + 1 for part in parts))


def _fitted(parts: list[str]) -> str:
    kept = max(1, _how_many_fit(parts, MAX_LENGTH - len(f" ({len(parts)} more)")))
    told, more = " ".join(parts[:kept]), f" ({len(parts) - kept} more)" if kept < len(parts) else ""
    room = MAX_LENGTH - len(more)
    return (told if len(told) <= room else told[: room - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}") + more
