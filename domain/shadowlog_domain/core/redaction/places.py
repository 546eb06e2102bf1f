"""Takes words out of the places where they were typed. What followed from them is for `following.py`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from shadowlog_domain.core.log.edits import Amend
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.record_commands import RunOpened
from shadowlog_domain.core.redaction.typed_text import Place, rewritten
from shadowlog_domain.core.rules.scene import Character
from shadowlog_domain.core.rules.shared.adjust import Adjust
from shadowlog_domain.core.rules.shared.arrivals import Spawn, id_from_name
from shadowlog_domain.core.rules.shared.cast import NewCharacter, SheetFiled
from shadowlog_domain.core.rules.shared.requests import Grant

REMOVED = "[removed]"
PLACEHOLDER = re.compile(r"\[?removed(?: [0-9.]+)?\]?")

T = TypeVar("T")
Picks = Callable[[Place, str], bool]


class Eraser:
    """Rewrites entries, and keeps what it has rewritten.

    With a `number`, each text gets a placeholder of its own, for when the rules need two names to stay apart.
    """

    def __init__(self, history: History, words: Sequence[str], number: int | None, *, whole: bool = False) -> None:
        self._history = history
        self._number = number
        self._placeholders: dict[str, str] = {}
        self._patterns = {word: _pattern(word, whole) for word in sorted(words, key=len, reverse=True)}
        self.unseen = list(words)
        self.entries: dict[int, AnyEntry] = {}
        self.renames: dict[str, str] = {}
        """Each text, in small letters, with what it has become."""

    def erased(self, text: str) -> str:
        new = text if self._patterns or PLACEHOLDER.fullmatch(text) else self._placeholder(text)
        for word, pattern in self._patterns.items():
            new, found = pattern.subn(lambda it: it[1] or self._placeholder(it[0]), new)
            if found and word in self.unseen and new != text:
                self.unseen.remove(word)
        if new != text:
            self.renames[text.casefold()] = new
        return new

    def _placeholder(self, text: str) -> str:
        if self._number is None:
            return REMOVED
        return self._placeholders.setdefault(text.casefold(), f"[removed {self._number}.{len(self._placeholders) + 1}]")

    def in_entry(self, seq: int) -> None:
        """In each version of it, and in the request that it granted."""
        entry = self._history.entry(seq)
        self.erase(entry, lambda place, text: True, ref=True)
        for by in self._history.run.corrections:
            if any(isinstance(edit, Amend) and edit.seq == seq for edit in by.edits):
                self._in_amendments(self.entries.get(by.seq) or self._history.entry(by.seq), seq)
        if isinstance(entry.command, Grant) and (asked := re.match("q([0-9]+)($|[.])", entry.command.request)):
            self.in_entry(int(asked[1]))

    def _in_amendments(self, correction: AnyEntry, seq: int) -> None:
        edits = (
            self._typed(edit, lambda place, text: True) if isinstance(edit, Amend) and edit.seq == seq else edit
            for edit in correction.command.edits
        )
        self._keep(correction, replace(correction, command=replace(correction.command, edits=tuple(edits))))

    def erase(self, entry: AnyEntry, picks: Picks, *, ref: bool = False, sender: bool = False) -> None:
        entry = self.entries.get(entry.seq, entry)
        new = replace(entry, command=self._typed(entry.command, picks))
        if entry.seq == 1:  # Its sheets came from another run, and are in no command.
            events = (self._typed(it, picks) if isinstance(it, SheetFiled | RunOpened) else it for it in entry.events)
            new = replace(new, events=tuple(events))
        new = replace(new, ref=self.erased(new.ref)) if ref and new.ref else new
        new = replace(new, by=replace(new.by, name=self.erased(new.by.name))) if sender else new
        self._keep(entry, new)

    def _typed(self, value: T, picks: Picks) -> T:
        def rewrite(place: Place, text: str) -> str:
            return self.erased(text) if place.role != "reference" and picks(place, text) else text

        return rewritten(self._history.log.rules, value, rewrite)

    def _keep(self, old: AnyEntry, new: AnyEntry) -> None:
        if new != old:
            self.entries[new.seq] = new


def _pattern(word: str, whole: bool) -> re.Pattern[str]:
    """Its first group is a placeholder, which stays as it is."""
    spelled = r"\s+".join(map(re.escape, word.split()))
    if whole:
        starts, ends = (edge.isascii() and edge.isalnum() for edge in (word[0], word[-1]))
        spelled = "(?<![A-Za-z0-9])" * starts + spelled + "(?![A-Za-z0-9])" * ends
    return re.compile(rf"(\[removed(?: [0-9.]+)?\])|{spelled}", re.IGNORECASE)


def names_the_character(place: Place, character: str) -> bool:
    holder: Any = place.holder
    if isinstance(holder, Adjust):
        return (holder.character, holder.figure, place.field) == (character, "name", "to")
    if isinstance(holder, Spawn) and place.field == "name":
        if holder.ids:
            return character in holder.ids
        return re.fullmatch(f"{id_from_name(holder.name or '')}(-[0-9]+)*", character) is not None
    return isinstance(holder, NewCharacter | Character) and (holder.id, place.field) == (character, "name")


def names_typed_for(history: History, entries: Iterable[AnyEntry], character: str) -> Iterator[str]:
    for entry in entries:
        found: list[str] = []

        def note(place: Place, text: str, found: list[str] = found) -> str:
            found += [text] if names_the_character(place, character) else []
            return text

        rewritten(history.log.rules, (entry.command, entry.events if entry.seq == 1 else ()), note)
        yield from found
