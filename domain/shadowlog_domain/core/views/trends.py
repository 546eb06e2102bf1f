"""How the cards' gauges have moved over corrected history. It is made from a seat's own views, so needs no filter."""

from functools import lru_cache, partial
from typing import NamedTuple

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.rules.cards import Card, Shape
from shadowlog_domain.core.views.projection import Parts, Walk, kept

MAX_SAMPLES = 300
_CHARTED = ("tokens", "boxes", "meter", "ladder")

_Gauge = tuple[str, str, Shape]


class _Reading(NamedTuple):
    """One card at one moment."""

    card: tuple[str, str | None]
    gauges: tuple[_Gauge, ...]
    values: tuple[int, ...]


class Trend(Value):
    """One gauge of one card over the run: `[seq, value]` wherever it moved."""

    card: str
    character: str | None
    section: str
    label: str
    shape: Shape
    points: tuple[tuple[int, int], ...]


def trends(history: History, seat: Seat, parts: Parts) -> tuple[Trend, ...]:
    """The gauges that ever moved. A long run is sampled at even steps."""
    head, walk = history.run.seq, Walk(history)
    step = 1 << ((head - 1) // MAX_SAMPLES).bit_length()  # Doubling it keeps half of the samples in use.
    lines: dict[tuple[str, str | None], _Lines] = {}
    for seq in sorted({1, *range(step, head, step), head}):
        for reading in kept(parts, history, ("trends", seat), seq, partial(_sample, history, walk, seq, seat)):
            if reading.card not in lines:
                lines[reading.card] = _Lines(seq)
            lines[reading.card].add(seq, reading)
    return tuple(
        Trend(title, character, *gauge, tuple(points))
        for (title, character), its in lines.items()
        for gauge, points in its.points.items()
        if len(points) > 1
    )


def _sample(history: History, walk: Walk, seq: int, seat: Seat) -> tuple[_Reading, ...]:
    scene = history.run.scene if seq == history.run.seq else walk.scene_at(seq)
    for inserted in history.plan.inserted_after(seq):
        scene = history.state_of(history.entry(inserted)).effect.applied_to(scene)
    return tuple(map(_reading, scene.view(seat).cards()))


def _reading(card: Card) -> _Reading:
    gauges = ((section.title, gauge) for section in card.sections for gauge in section.gauges)
    values = {(section, it.label, it.shape): it.value for section, it in gauges if it.shape in _CHARTED}
    return _Reading((card.title, card.character), _one_copy(tuple(values)), tuple(values.values()))


@lru_cache(maxsize=1024)
def _one_copy(gauges: tuple[_Gauge, ...]) -> tuple[_Gauge, ...]:
    """Thousands of readings are kept, and most have the same gauges."""
    return gauges


class _Lines:
    """One card's gauges, from the seq at which it was first seen."""

    def __init__(self, first_seen: int) -> None:
        self.points: dict[_Gauge, list[tuple[int, int]]] = {}
        self._first_seen = first_seen
        self._last: _Reading | None = None

    def add(self, seq: int, reading: _Reading) -> None:
        last, self._last = self._last, reading
        if last and last.gauges is reading.gauges:
            values = {
                it: now for it, was, now in zip(last.gauges, last.values, reading.values, strict=True) if now != was
            }
        else:  # Cards leave out what is empty, so a gauge that is missing reads 0.
            values = dict.fromkeys(self.points, 0) | dict(zip(reading.gauges, reading.values, strict=True))
        for gauge, value in values.items():
            if (points := self.points.get(gauge)) is None:
                points = self.points[gauge] = [(self._first_seen, 0)] if seq > self._first_seen else []
            if not points or points[-1][1] != value:
                points.append((seq, value))
