"""What a redaction would take out, for the GM to look over first."""

from collections.abc import Iterator
from typing import Any

from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.redaction.places import Eraser
from shadowlog_domain.core.redaction.typed_text import Place, rewritten


class TypedWords(Value):
    seq: int
    before: str
    after: str


def words_to_remove(history: History, words: str | None, seq: int | None) -> Iterator[TypedWords]:
    """In one entry or in all, by the same eraser that a redaction uses."""
    for entry in history.log.entries(seq - 1, seq) if seq else history.log.entries(0, history.run.seq):
        eraser = Eraser(history, [words] if words else [], None)
        if seq:
            eraser.in_entry(seq)
        else:
            eraser.erase(entry, lambda place, text: True, ref=True)
        for at, erased in eraser.entries.items():
            texts = zip(_texts(history, history.entry(at)), _texts(history, erased), strict=False)
            yield from (TypedWords(entry.seq, *pair) for pair in dict.fromkeys(texts) if pair[0] != pair[1])


def _texts(history: History, entry: AnyEntry) -> list[str]:
    found = [entry.ref or ""]

    def note(place: Place, text: str) -> str:
        found.append(text)
        return text

    typed: Any = (entry.command, entry.events if entry.seq == 1 else ())
    rewritten(history.log.rules, typed, note)
    return found
