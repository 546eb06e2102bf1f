"""How the cards' gauges have moved over corrected history. It is made from a seat's own views, so needs no filter."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.rules.cards import Card, Shape
from shadowlog_domain.core.rules.scene import Scene, View
from shadowlog_domain.core.views.projection import Walk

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


def trends(history: History, viewer: Seat, known: Charts) -> tuple[tuple[Trend, ...], Charts]:
    """The gauges that ever moved, and the checkpoint to go on from, which is `known` itself if nothing is new.

    An evening is sampled at every entry, and a longer run at 75 to 150 even steps.
    """
    run = history.run
    step = 1 if run.seq <= MAX_SAMPLES else 2 << ((run.seq - 1) // MAX_SAMPLES).bit_length()
    upto = _still_true_upto(history, known) if known.step == step else 0
    due = [seq for seq in sorted({1, *range(step, run.seq, step)}) if upto < seq < run.seq]
    drawing, samples = _Drawing(known.charts, upto), _changed_cards(history, viewer, (*due, run.seq))
    for seq in due:
        drawing.add(seq, next(samples))
    if due or upto != known.upto:
        known = Charts(run.seq, run.hash, step, upto := max((upto, *due)), drawing.charts())
        drawing = _Drawing(known.charts, upto)
    drawing.add(run.seq, next(samples))
    lines = ((chart, gauge, line.points) for chart in drawing.charts() for gauge, line in chart.lines)
    return tuple(
        Trend(it.title, it.character, *gauge, tuple(points)) for it, gauge, points in lines if points[1:]
    ), known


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
        scene = history.run.scene if seq == history.run.seq and not last else walk.scene_at(seq)
        for inserted in history.plan.inserted_after(seq):
            scene = history.state_of(history.entry(inserted)).effect.applied_to(scene)
        if last and viewer.sees_all and (changed := _few_changed(last[0], scene)) is not None:
            own = _sheets_of(changed, scene)
            view = replace(last[1], characters={**last[1].characters, **{id: own[id] for id in changed}})
            yield view.cards_without_ids(changed)
        else:
            yield (view := scene.view(viewer)).cards_without_ids()
        last = scene, view


def _sheets_of(ids: tuple[str, ...], scene: Scene[Any]) -> Mapping[str, Any]:
    """As their owner is served them. The others are hidden, so that the view need not work them out."""
    sheets = {id: it if id in ids else replace(it, hidden=True) for id, it in scene.characters.items()}
    return replace(scene, characters=sheets).view(Seat("", "", "player", ids)).characters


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
