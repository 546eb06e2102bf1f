"""Why a figure is what it is: each event that moved one gauge of one character's card, in corrected history."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.log.history import EntryState, History, Outcome
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.views.headlines import headline_of
from shadowlog_domain.core.views.present_names import with_present_names
from shadowlog_domain.core.views.projection import Parts, Walk, blocks, kept
from shadowlog_domain.core.views.sheet_history import basis_of, view_of_one


class GaugeStep(Value):
    seq: int
    before: Annotated[str | None, about("Its reading. Null while the card did not have it.")]
    after: str | None
    text: Annotated[str, about("The event that moved it. It is empty if this seat did not see that.")]
    headline: Annotated[str, about("Of the whole entry.")]


def gauge_steps(history: History, character: str, gauge: str, seat: Seat, parts: Parts) -> Iterator[GaugeStep]:
    walk = Walk(history)
    for start, upto in blocks(history, 0):
        work = partial(_steps_in, history, walk, start, upto, character, seat)
        yield from (step for id, step in kept(parts, history, ("gauges", character, seat), upto, work) if id == gauge)


def _steps_in(
    history: History, walk: Walk, after: int, upto: int, character: str, seat: Seat
) -> tuple[tuple[str, GaugeStep], ...]:
    scene, found = walk.scene_at(after), []
    basis, was = basis_of(scene, character), _readings(scene, character, seat)
    for state, end in walk.steps(upto):
        if basis != (basis := basis_of(end, character)):
            for text, headline, then in _moments(history, state, scene, end, seat):
                now = _readings(then, character, seat)
                moved = (id for id in was | now if was.get(id) != now.get(id))
                found += [(id, GaugeStep(state.entry.seq, was.get(id), now.get(id), text, headline)) for id in moved]
                was = now
        scene = end
    return tuple(found)


def _moments(
    history: History, state: EntryState, scene: Scene[Any], end: Scene[Any], seat: Seat
) -> Iterator[tuple[str, str, Scene[Any]]]:
    """The scene after each event that the seat saw and that changed something, and last after them all."""
    events = state.effect.events if seat.sees_all or not state.entry.secret else ()
    seen = with_present_names(Outcome((), events).seen_by(seat), history.run, seat).events
    headline, texts = headline_of(seen, history.run.scene, seat), (it.text for it in seen)
    for event in events:
        before, scene = scene, event.apply(scene)
        if seat.sees(event) and (text := next(texts)) and scene is not before:
            yield text, headline, scene
    yield "", headline, end


def _readings(scene: Scene[Any], character: str, seat: Seat) -> dict[str, str]:
    view = view_of_one(scene, character, seat)
    if seat.sees_all:
        view = replace(view, counters=scene.counters)
    if character not in view.characters:
        return {}
    card = next(it for it in view.cards() if it.character == character)
    return {gauge.id: gauge.reading for section in card.sections for gauge in section.gauges}
