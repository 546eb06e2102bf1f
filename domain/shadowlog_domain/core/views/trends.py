"""How the cards' gauges have moved over corrected history. It is made from a seat's own views, so needs no filter."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.rules.cards import Card, Shape
from shadowlog_domain.core.rules.scene import Scene, View
from shadowlog_domain.core.views.projection import Walk
from shadowlog_domain.core.views.sheet_history import view_of_some

MAX_SAMPLES = 300
_CHARTED = ("tokens", "boxes", "meter", "ladder")
_FEW_SHEETS = 8

_Point = tuple[int, int]
_Gauge = tuple[str, str, Shape]


class Trend(Value):
    """One gauge of one card over the run: `[seq, value]` wherever it moved."""

    card: str
    character: str | None
    section: str
    label: str
    shape: Shape
    points: tuple[_Point, ...]


class _Line(Value, array_like=True):
    since: int
    """The sample at which the card first had this gauge."""
    points: list[_Point]


class _Chart(Value, array_like=True):
    title: str
    character: str | None
    since: int
    lines: list[tuple[_Gauge, _Line]]


class Charts(Value):
    """A checkpoint: the samples up to `upto`, as the log had them when its head was `seq`."""

    seq: int = 0
    hash: str = ""
    step: int = 0
    upto: int = 0
    charts: tuple[_Chart, ...] = ()


def viewer_of(seat: Seat) -> Seat:
    """All seats that are shown the same cards have the same."""
    if seat.sees_all:
        return Seat("", "", "gm")
    return Seat("", "", "player", tuple(sorted(filter(seat.owns, seat.characters))))


def caught_up(history: History, viewer: Seat, known: Charts) -> Charts:
    """It gives `known` itself if nothing is new. A long run is sampled at even steps, short of its head."""
    run = history.run
    step = 1 << ((run.seq - 1) // MAX_SAMPLES).bit_length()
    upto = _still_true_upto(history, known) if known.step == step else 0
    due = [seq for seq in sorted({1, *range(step, run.seq, step)}) if upto < seq < run.seq]
    if not due and upto == known.upto:
        return known
    drawing = _Drawing(known.charts, upto)
    for seq, cards in zip(due, _changed_cards(history, viewer, due), strict=True):
        drawing.add(seq, cards)
    return Charts(run.seq, run.hash, step, due[-1] if due else upto, drawing.charts())


def trends(history: History, viewer: Seat, charts: Charts) -> tuple[Trend, ...]:
    """The gauges that ever moved, from charts that have caught up."""
    drawing = _Drawing(charts.charts, charts.upto)
    drawing.add(history.run.seq, history.run.scene.view(viewer).cards())
    return tuple(
        Trend(chart.title, chart.character, *gauge, tuple(line.points))
        for chart in drawing.charts()
        for gauge, line in chart.lines
        if len(line.points) > 1
    )


def _still_true_upto(history: History, known: Charts) -> int:
    run = history.run
    if known.seq > run.seq or history.entry(known.seq).hash != known.hash:  # The database was put back since.
        return 0
    reaches = [it.reach for it in run.corrections if it.seq > known.seq]
    reaches += [first for by, first in run.lasting_redactions if by > known.seq]
    return min([known.upto, *(reach - 1 for reach in reaches)])


def _changed_cards(history: History, viewer: Seat, seqs: Iterable[int]) -> Iterator[Iterable[Card]]:
    """At each seq, at least those that differ from the one before."""
    walk = Walk(history)
    last: tuple[Scene[Any], View] | None = None
    for seq in seqs:
        scene = walk.scene_at(seq)
        for inserted in history.plan.inserted_after(seq):
            scene = history.state_of(history.entry(inserted)).effect.applied_to(scene)
        if last and viewer.sees_all and (changed := _few_changed(last[0], scene)) is not None:
            own = view_of_some(scene, changed, viewer).characters
            view = replace(last[1], characters={**last[1].characters, **{id: own[id] for id in changed}})
            yield view.cards(of=changed)
        else:
            yield (view := scene.view(viewer)).cards()
        last = scene, view


def _few_changed(before: Scene[Any], after: Scene[Any]) -> tuple[str, ...] | None:
    """The characters whose sheets differ, if they are few and nothing else does."""
    was, now = before.characters, after.characters
    if len(now) <= _FEW_SHEETS or was.keys() != now.keys() or replace(after, characters=was) != before:
        return None
    changed = tuple(id for id, sheet in now.items() if sheet is not was[id])
    return changed if len(changed) <= _FEW_SHEETS else None


class _Drawing:
    def __init__(self, charts: Iterable[_Chart], upto: int) -> None:
        """It goes on from a copy of the charts, as they were at that sample."""
        self._cards = {
            (it.title, it.character): (
                it.since,
                {gauge: _cut(line, upto) for gauge, line in it.lines if line.since <= upto},
            )
            for it in charts
            if it.since <= upto
        }

    def add(self, seq: int, cards: Iterable[Card]) -> None:
        for card in cards:
            since, lines = self._cards.setdefault((card.title, card.character), (seq, {}))
            gauges = ((section.title, gauge) for section in card.sections for gauge in section.gauges)
            values = {(section, it.label, it.shape): it.value for section, it in gauges if it.shape in _CHARTED}
            # Cards leave out what is empty, so a gauge that is missing reads 0.
            for gauge, value in (dict.fromkeys(lines, 0) | values).items():
                if gauge not in lines:
                    lines[gauge] = _Line(seq, [(since, 0)] if seq > since else [])
                if not (points := lines[gauge].points) or points[-1][1] != value:
                    points.append((seq, value))

    def charts(self) -> tuple[_Chart, ...]:
        return tuple(_Chart(*card, since, list(lines.items())) for card, (since, lines) in self._cards.items())


def _cut(line: _Line, upto: int) -> _Line:
    return _Line(line.since, [it for it in line.points if it[0] <= upto])
