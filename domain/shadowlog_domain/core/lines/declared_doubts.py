"""Finds in a line the `doubts` and `doubts_in` that its command declares."""

from collections.abc import Iterator, Mapping
from functools import cache

from shadowlog_domain.core.lines.own_words import Doubt, found_among
from shadowlog_domain.core.lines.patterns import Slot, given_by, ways_of
from shadowlog_domain.core.lines.search import OwnWords, Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import Token, stems_of
from shadowlog_domain.core.lines.vocabulary import FILLERS
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.shared.chat import FreeRoll

_LONGEST_HEADING = 8


def declared_doubts(line: Line, partial: Partial) -> Iterator[Doubt]:
    kind = partial.opening.kind
    for pattern, detail in _declared(kind).items():
        places = [it for it in _places(line, partial, pattern) if not _repeats_a_roll(line, partial, it[0])]
        if places and not set(map(repr, given_by(kind, pattern))) & set(map(repr, partial.given)):
            yield from ((start, end, detail) for start, end in places)
    for words in partial.own_words:
        for expression, detail in kind.doubts_in.get(".".join(words.slot.path), {}).items():
            if found := found_among(line, words, rf"\b(?:{expression})\b"):
                yield *found, detail


def _repeats_a_roll(line: Line, partial: Partial, at: int) -> bool:
    is_read = not partial.is_own_word(at)
    return partial.opening.kind is FreeRoll and is_read and line.tokens[at].key in ("twice", "times")


@cache
def _declared(kind: Kind) -> Mapping[str, str]:
    return {pattern: detail for it in kind.__mro__ for pattern, detail in vars(it).get("doubts", {}).items()}


@cache
def _ways(kind: Kind, pattern: str) -> list[tuple[set[str], list[str | Slot]]]:
    """Each with the words that a line must have for it."""
    return [({it for it in way if isinstance(it, str)} - {","}, way) for way in ways_of(kind, pattern)]


def _places(line: Line, partial: Partial, pattern: str) -> Iterator[tuple[int, int]]:
    remarks = [it for it in partial.own_words if it.slot.field.name == "text"]
    ways = [way for words, way in _ways(partial.opening.kind, pattern) if words <= line.stems]
    for at, token in enumerate(line.tokens) if ways else ():
        if token.kind in ("word", "number") and not any(_is_in_the_middle(line, it, at) for it in remarks):
            for way in ways:
                if (way[1:] or way[0] == token.key) and (end := _end_of(line, partial, way, at)):
                    yield at, end


def _end_of(line: Line, partial: Partial, way: list[str | Slot], at: int) -> int | None:
    """`<target>` is what the line gives for that field, and `<target*>` any character. A comma sets it apart,
    unless the pattern has one there.
    """
    has_a_name = any(isinstance(it, Slot) for it in way)
    for i, step in enumerate(way):
        at = line.past_fillers(at) if i and step not in FILLERS else at
        if step == ",":
            has_a_name = False
            continue
        if at == len(line.tokens) or (i and has_a_name and set(",:") & set(line.tokens[at].before)):
            return None
        if isinstance(step, Slot):
            at = next(ends_of_a_value(line, partial, step, at), 0)
        else:
            at = at + 1 if step in stems_of(line.tokens[at].key) else 0
        if not at:
            return None
    return at


def ends_of_a_value(line: Line, partial: Partial, slot: Slot, at: int) -> Iterator[int]:
    if slot.takes == "name":
        return (end for end, _, _ in line.characters_at(at, None, several=False))
    found = line.fill(partial.opening.kind, slot, at, partial.opening.asking(partial.given))
    return (it.end for it in found if not it.needs_more and all(said in partial.given for said in it.given))


def _is_in_the_middle(line: Line, remark: OwnWords, at: int) -> bool:
    """That is the writer's own affair. Its two ends, and a heading before a colon or a bracket, may be meant for us."""
    heading = line.tokens[at + 1 : min(remark.end, remark.start + _LONGEST_HEADING)]
    return remark.start < at < remark.end - 1 and not any(_ends_a_heading(it) for it in heading)


def _ends_a_heading(token: Token) -> bool:
    return bool(set(":)]") & set(token.before)) or token.text in (")", "]")
