"""The story of a run, to post: the GM's narration, and between it each stretch of play told by its results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value, tag_of
from shadowlog_domain.core.basics.words import count_of, listing
from shadowlog_domain.core.log.history import EntryState, History, Outcome
from shadowlog_domain.core.log.in_memory import CHECKPOINT_EVERY
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.game_time import DAY
from shadowlog_domain.core.rules.outcomes import Outcome as TabletopOutcome
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.chat import Noted
from shadowlog_domain.core.views.headlines import headline_of
from shadowlog_domain.core.views.outcomes import falls_in, outcomes_of
from shadowlog_domain.core.views.present_names import with_present_names

_MOST_DEEDS, _MOST_DEALS, _MOST_FIGHTERS = 2, 4, 6
"""Of one stretch. Whoever falls is always told."""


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


class _Moment(NamedTuple):
    """Something that may be told. A stretch of play is a row of those with one day and one count of fights."""

    day: int
    fights: int
    kind: Literal["words", "fall", "deal", "attack", "deed"]
    beat: Beat
    hit: bool = False
    headline: Callable[[], str] | None = None
    """The beat's text, which is worked out only for the few that are told."""

    def told(self) -> Beat:
        return Beat(self.beat.seq, "action", self.headline()) if self.headline else self.beat


def recap_of(history: History, seat: Seat, name: str, last_days: int | None = None) -> Recap:
    """With `last_days`, only so many game days, up to the clock's."""
    first_day = history.run.scene.clock // DAY + 2 - last_days if last_days else 1
    days: dict[int, list[Beat]] = defaultdict(list)
    for (day, _, is_words), found in groupby(
        _moments(history, seat, first_day),
        lambda it: (it.day, it.fights, it.kind == "words"),
    ):
        stretch = list(found)
        days[day] += [it.beat for it in stretch] if is_words else _by_its_results(stretch)
    return Recap(name, history.run.seq, tuple(Day(day, tuple(beats)) for day, beats in days.items()))


def _by_its_results(stretch: list[_Moment]) -> list[Beat]:
    def of(kind: str) -> list[_Moment]:
        return [it for it in stretch if it.kind == kind]

    fight = [_fight(of("attack"))] if of("attack") else []
    others = (*of("fall"), *of("deal")[-_MOST_DEALS:], *([] if fight else of("deed")[-_MOST_DEEDS:]))
    return sorted((*fight, *map(_Moment.told, others)), key=lambda beat: beat.seq)


def _fight(attacks: list[_Moment]) -> Beat:
    first = attacks[0].beat
    if attacks[-1].beat.seq == first.seq:
        return attacks[0].told()
    made, hits = Counter(it.beat.speaker for it in attacks), Counter(it.beat.speaker for it in attacks if it.hit)
    told = [f"{who} lands {hits[who]} of {count_of(n, 'attack')}" for who, n in made.most_common(_MOST_FIGHTERS)]
    more = [f"{len(made) - len(told)} more join in"] if len(made) > len(told) else []
    return Beat(first.seq, "action", f"A fight: {listing((*told, *more))}.")


def _before_day(history: History, day: int) -> tuple[int, Scene[Any]]:
    """A checkpoint's seq and scene. The clock never runs back, so the search goes back in growing steps."""
    seq, tries = history.run.seq - history.run.seq % CHECKPOINT_EVERY if day > 1 else 0, 0
    while (scene := history.scene_at(seq)).clock // DAY + 1 >= day and seq > 0:
        seq, tries = max(0, seq - (CHECKPOINT_EVERY << tries // 4)), tries + 1
    return seq, scene


def _moments(history: History, seat: Seat, first_day: int) -> Iterator[_Moment]:
    after, scene = _before_day(history, first_day)
    for state in history.timeline(after, history.run.seq):
        before, scene = scene, state.effect.applied_to(scene)
        if state.entry.seq > 1 and scene.clock // DAY + 1 >= first_day and (seat.sees_all or not state.entry.secret):
            yield from _in_entry(history, state, before, scene, seat)


def _with_everyone_named(history: History, before: Scene[Any], scene: Scene[Any], seat: Seat) -> Scene[Any]:
    """By their present names, and with those who have just left."""
    cast, now = before.characters | scene.characters, history.run.scene
    renamed = (id for id in history.run.renamed if id in cast and now.shows(id, seat))
    return replace(scene, characters=cast | {id: replace(cast[id], name=now.characters[id].name) for id in renamed})


def _in_entry(
    history: History, state: EntryState, before: Scene[Any], scene: Scene[Any], seat: Seat
) -> Iterator[_Moment]:
    seq, by, when = state.entry.seq, state.entry.by, (scene.clock // DAY + 1, scene.fights)
    if not (events := tuple(filter(seat.sees, state.effect.events))):
        return
    if history.run.renamed:
        events = with_present_names(Outcome((), events), history.run, seat).events
    for note in (it.note for it in events if isinstance(it, Noted)):
        yield _Moment(*when, "words", Beat(seq, "narration", note) if by.is_gm else Beat(seq, "remark", note, by.name))
    story = [(it, its) for it in events if not _is_bookkeeping(it, its := outcomes_of([it]))]
    if not any(it.rank == "result" for it, _ in story):
        return
    named, outcomes = _with_everyone_named(history, before, scene, seat), [it for _, its in story for it in its]
    beat, headline = Beat(seq, "action", ""), partial(headline_of, [it for it, _ in story], named, seat)
    attacks, falls = [it for it in outcomes if it.kind == "attack"], [it for it, its in story if falls_in(its)]
    if attacks and not any(it.actor for it in attacks):  # A blast is nobody's attack, and is always told.
        yield _Moment(*when, "fall", beat, False, headline)
        return
    for it in attacks:
        attacker = named.characters[it.actor].name if it.actor and named.shows(it.actor, seat) else "Someone"
        yield _Moment(*when, "attack", replace(beat, speaker=attacker), it.result == "hit", headline)
    yield from (_Moment(*when, "fall", Beat(seq, "action", it.text)) for it in falls)
    if not (attacks or falls):
        yield _Moment(*when, "deal" if any(it.kind == "transfer" for it in outcomes) else "deed", beat, False, headline)


def _is_bookkeeping(event: Event[Any], outcomes: Sequence[TabletopOutcome]) -> bool:
    """Turns, moves, and what no game's own rule says: arrivals, options, requests, the clock."""
    kinds = {it.kind for it in outcomes}
    if "." not in tag_of(type(event)):
        return not (falls_in(outcomes) or "transfer" in kinds)
    return bool(kinds) and kinds <= {"turn", "move"}
