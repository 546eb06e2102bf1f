"""Refuses a reading that takes every word, and still may not be what was meant."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines.grammar import labels_of, term_parts
from shadowlog_domain.core.lines.patterns import given_by, ways_of
from shadowlog_domain.core.lines.search import OwnWords, Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import stems_of
from shadowlog_domain.core.lines.vocabulary import NEGATIONS, UNITS
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.shared.chat import FreeRoll

Doubt = tuple[int, int, str]
"""The tokens that it is about, and what to say."""

_EDGE = 4
_IN_QUOTES = "If it is part of your own words, put those in quotes."


def doubts_about(line: Line, partial: Partial) -> Iterator[Doubt]:
    kind = partial.opening.kind
    for pattern, detail in _declared(kind).items():
        if not set(map(repr, given_by(kind, pattern))) & set(map(repr, partial.given)):
            yield from ((start, end, detail) for start, end in _places(line, partial, pattern))
    if "." in tag_of(kind) or kind is FreeRoll:
        for words in partial.own_words:
            yield from _figures_among(line, kind, words)
    for words in (it for it in partial.own_words if it.end < len(line.tokens)):
        if line.tokens[words.end - 1].key in NEGATIONS and line.tokens[words.end].kind == "word":
            yield words.end - 1, words.end + 1, "Leave out what is not meant."


@cache
def _declared(kind: Kind) -> Mapping[str, str]:
    return {pattern: detail for it in kind.__mro__ for pattern, detail in vars(it).get("doubts", {}).items()}


@cache
def _ways(kind: Kind, pattern: str) -> list[list[object]]:
    return [list(it) for it in ways_of(kind, pattern)]


def _places(line: Line, partial: Partial, pattern: str) -> Iterator[tuple[int, int]]:
    """The middle of a remark is the writer's own affair."""
    remarks = [range(it.start + _EDGE, it.end - 2) for it in partial.own_words if it.slot.field.name == "text"]
    for at, token in enumerate(line.tokens):
        if token.kind == "word" and not any(at in it for it in remarks):
            for way in _ways(partial.opening.kind, pattern):
                if way[0] == token.key or (way[1:] and way[0] in stems_of(token.key)):
                    end = at + 1
                    for word in way[1:]:
                        end = line.past_fillers(end) + 1
                        if end > len(line.tokens) or word not in stems_of(line.tokens[end - 1].key):
                            break
                    else:
                        yield at, end


@cache
def _words_for_figures(kind: Kind) -> frozenset[str]:
    figures = [it for it in fields_of(kind).values() if it.takes_numbers or term_parts(it)]
    return frozenset(word for it in figures for word in (*labels_of(it), it.unit or "", *UNITS.get(it.unit or "", ())))


def _figures_among(line: Line, kind: Kind, words: OwnWords) -> Iterator[Doubt]:
    """A figure in the middle of a goal or a reason would be lost."""
    tokens, labels = line.tokens, _words_for_figures(kind)
    for at in range(words.start, words.end):
        token = tokens[at]
        if token.kind == "dice" or (token.kind == "number" and token.key[0] in "+-" and not token.joined):
            yield at, at + 1, f"That would count for nothing there. {_IN_QUOTES}"
        elif token.kind == "number":
            before = tokens[at - 1].key if at > words.start and not token.before else ""
            after = tokens[at + 1].key if at + 1 < words.end and not tokens[at + 1].before else ""
            if len(before) > 2 and get_close_matches(before, labels, 1, 0.8):
                yield at - 1, at + 1, f"That reads like a figure. Give it last, and spelt as in help. {_IN_QUOTES}"
            elif after and labels.intersection(stems_of(after)):
                yield at, at + 2, f"That reads like a figure. Give it last. {_IN_QUOTES}"
