"""The story of a run: its headlines by game day, as corrected, with notes as narration."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History, Outcome
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.game_time import DAY
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.cast import CharacterAdded
from shadowlog_domain.core.rules.shared.chat import Noted
from shadowlog_domain.core.rules.shared.requests import CharacterAssigned, RequestClosed, Requested, RequestHeld
from shadowlog_domain.core.views.headlines import headline_of
from shadowlog_domain.core.views.present_names import with_present_names


class Beat(Value, omit_defaults=True):
    seq: int
    kind: Literal["narration", "remark", "action"]
    """Narration is a GM's note, and a remark a player's."""
    text: str
    speaker: str | None = None


class Day(Value):
    day: int
    beats: tuple[Beat, ...]


class Recap(Value):
    name: str
    seq: int
    days: tuple[Day, ...]


def recap_of(history: History, seat: Seat, name: str) -> Recap:
    days: dict[int, list[Beat]] = defaultdict(list)
    scene, now = history.log.rules.scene(), history.run.scene
    for state in history.timeline(0, history.run.seq):
        before, scene = scene, state.effect.applied_to(scene)
        entry = state.entry
        events = list(with_present_names(Outcome((), state.effect.events).seen_by(seat), history.run, seat).events)
        if entry.seq == 1:
            events = [event for event in events if isinstance(event, CharacterAdded)]
        if seat.sees_all or not entry.secret:
            # Those who leave in this entry are still named in it.
            cast = before.characters | scene.characters
            renamed = (id for id in history.run.renamed if id in cast and now.shows(id, seat))
            cast |= {id: replace(cast[id], name=now.characters[id].name) for id in renamed}
            everyone = replace(scene, characters=cast)
            if beats := list(_beats(entry, events, everyone, seat)):
                days[scene.clock // DAY + 1] += beats
    return Recap(name, history.run.seq, tuple(Day(day, tuple(beats)) for day, beats in days.items()))


def _beats(entry: AnyEntry, events: list[Event[Any]], scene: Scene[Any], seat: Seat) -> Iterator[Beat]:
    for note in (event for event in events if isinstance(event, Noted)):
        yield (
            Beat(entry.seq, "narration", note.note)
            if entry.by.is_gm
            else Beat(entry.seq, "remark", note.note, entry.by.name)
        )
    story = [
        event
        for event in events
        if not isinstance(event, Noted | Requested | RequestHeld | RequestClosed | CharacterAssigned)
    ]
    if any(event.rank == "result" for event in story):
        yield Beat(entry.seq, "action", headline_of(story, scene, seat))
