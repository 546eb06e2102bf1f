"""Follows removed words from where they were typed to wherever the rules took them.

The entries after them are played again with the dice on record, for as long as the state differs. So no text is
searched, the same words typed elsewhere stay, and the masked log is one that the rules would have made.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.corrections.playing_again import MissingDice, play_again
from shadowlog_domain.core.log.edits import Amend, Insert
from shadowlog_domain.core.log.entry import AnyEntry, Mask, Redaction
from shadowlog_domain.core.log.history import History, fold, load
from shadowlog_domain.core.log.in_memory import worth_keeping
from shadowlog_domain.core.log.masking import masks_between
from shadowlog_domain.core.log.record_commands import Correct, DiceSpent, SpendDice
from shadowlog_domain.core.log.rehearsal import stand_in_table
from shadowlog_domain.core.log.run import AnyRun, advance
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.redaction.typed_text import Place, rewritten, without_words
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.narration import facts
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.rules.scene import Character, Scene
from shadowlog_domain.core.rules.shared.arrivals import Spawn
from shadowlog_domain.core.rules.shared.batch import Batch
from shadowlog_domain.core.rules.shared.cast import CharacterAdded, NewCharacter
from shadowlog_domain.core.rules.shared.counters import CounterSet
from shadowlog_domain.core.rules.shared.requests import Grant


class NeedsTheWords(Exception):
    """The rules read some of the words, so the game would not be the same without them."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


class Followed(NamedTuple):
    redaction: Redaction
    run: AnyRun
    """At the head, without the words."""
    log: Log


class _Draft:
    """The log with the entries that have been masked so far."""

    def __init__(self, log: Log, first: int) -> None:
        self.rules = log.rules
        self.redacted_upto = log.redacted_upto
        self.changed: dict[int, AnyEntry] = {}
        self.checkpoints: list[AnyRun] = []
        self._log = log
        self._first = first

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        return (self.changed.get(entry.seq, entry) for entry in self._log.entries(after, upto))

    def checkpoint(self, at_most: int) -> AnyRun | None:
        found = bisect_right(self.checkpoints, at_most, key=lambda run: run.seq)
        return self.checkpoints[found - 1] if found else self._log.checkpoint(min(at_most, self._first - 1))


def follow(history: History, erased: Mapping[int, AnyEntry], renames: Mapping[str, str] = {}) -> Followed:
    """`erased` are entries without the words in what was typed. `renames` is for later commands that name them."""
    log, head, first, last = history.log, history.run, min(erased), max(erased)
    draft, masks, lasting = _Draft(log, first), list[Mask](), False
    old = new = load(log, first - 1)
    for entry in log.entries(first - 1, head.seq):
        if (
            old is new
            and entry.seq > last
            and not any(it.seq >= entry.seq and it.reach <= last for it in head.corrections)
        ):
            return Followed(Redaction(tuple(masks), lasting), head, draft)
        was, old = old, fold(log, old, [entry])
        if was is new and entry.seq not in erased and not 0 < entry.reach <= last:
            new = old
        else:
            again, scene = _played(History(draft, new), erased.get(entry.seq, entry), entry, renames)
            if found := masks_between(entry, again):
                masks += found
                draft.changed[entry.seq], last = again, max(last, entry.seq)
            new = advance(new, again, scene)
            new = old if new == old else new
            lasting = lasting or new is not old
        draft.checkpoints += [new] if worth_keeping(new) else []
    if new is not old and without_words(new.scene) != without_words(old.scene):
        raise NeedsTheWords(first)
    return Followed(Redaction(tuple(masks), lasting), new, draft)


def _played(past: History, entry: AnyEntry, old: AnyEntry, renames: Mapping[str, str]) -> tuple[AnyEntry, Scene[Any]]:
    if entry.stopped:
        entry = replace(entry, stopped=replace(entry.stopped, detail=_renamed_in(entry.stopped.detail, renames)))
    if entry.seq == 1:
        return _opened(past, entry)
    command = entry.command if entry.played_under.has(CoreChange.OPAQUE_IDS) else _with_old_ids(past, entry)
    if isinstance(command, SpendDice) and isinstance(spent := entry.events[0], DiceSpent):
        refusal = replace(spent.refusal, detail=_renamed_in(spent.refusal.detail, renames))
        entry = replace(entry, events=(replace(spent, refusal=refusal),))

    def renamed(place: Place, text: str) -> str:
        return renames.get(text.casefold(), text) if _names_something(place) else text

    # Another character's gun may have the same name, and has kept it.
    for attempt in (rewritten(past.log.rules, command, renamed), command):
        with suppress(Refusal, MissingDice, msgspec.ValidationError):
            again, scene = play_again(past, replace(entry, command=attempt))
            if _game_in(again) == _game_in(old):
                return again, scene
    raise NeedsTheWords(entry.seq)


def _names_something(place: Place) -> bool:
    if place.field == "name":
        return not isinstance(place.holder, NewCharacter | Spawn | Character)
    field = fields_of(place.kind).get(place.field)
    return field is not None and field.lookup is not None


def _renamed_in(detail: str, renames: Mapping[str, str]) -> str:
    """A stored refusal cannot be worked out again, and may quote a name."""
    for old in sorted(renames, key=len, reverse=True):
        detail = re.sub(
            rf"(?<!\w){re.escape(old)}(?!\w)", renames[old].replace("\\", r"\\"), detail, flags=re.IGNORECASE
        )
    return detail


def _game_in(entry: AnyEntry) -> object:
    results = [(it.seq, it.in_play, it.rolls, without_words(facts(it.events))) for it in entry.results]
    return entry.rolls, entry.throws, without_words(facts(entry.events)), results


def _opened(past: History, entry: AnyEntry) -> tuple[AnyEntry, Scene[Any]]:
    """No rule decides an opening, so its events are told again."""
    table = stand_in_table(past.log.rules, past.run, entry.by)
    for event in entry.events:
        if isinstance(event, CharacterAdded):
            sheet = table.scene.characters[event.character]
            event = replace(event, name=sheet.name, ref=sheet.ref)
        table.emit(event, seen_by=event.shown_to if isinstance(event, CounterSet) else None)
    return replace(entry, events=tuple(table.events)), table.scene


def _with_old_ids(past: History, entry: AnyEntry) -> Any:
    """An old `spawn` made its ids from its name. They have to stay, since the dice were derived from them."""

    def pinned(command: Any, events: tuple[Event[Any], ...]) -> Any:
        return _pinned(past, command, (it.character for it in events if isinstance(it, CharacterAdded)))

    if not isinstance(entry.command, Correct):
        return pinned(entry.command, entry.events)
    told = {result.seq: result.events for result in entry.results}
    edits = (
        replace(it, command=pinned(it.command, told.get(it.seq if isinstance(it, Amend) else entry.seq, ())))
        if isinstance(it, Amend | Insert)
        else it
        for it in entry.command.edits
    )
    return replace(entry.command, edits=tuple(edits))


def _pinned(past: History, command: Any, ids: Iterator[str]) -> Any:
    match command:
        case Spawn():
            own = tuple(id for _, id in zip(range(command.count), ids, strict=False))
            return replace(command, ids=own) if own else command
        case NewCharacter():
            next(ids, None)
        case Batch():
            return replace(command, commands=tuple(_pinned(past, it, ids) for it in command.commands))
        case Grant() if command.command or command.request in past.run.scene.requests:
            requests, kind = past.run.scene.requests, past.log.rules.game_command
            asked = command.command or msgspec.convert(requests[command.request].command, kind)
            return command if (pinned := _pinned(past, asked, ids)) == asked else replace(command, command=pinned)
    return command
