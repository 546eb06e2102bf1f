"""Refuses a word that may be a character's name or something else: an ordinary word, or a figure."""

from collections.abc import Iterator

from shadowlog_domain.core.lines.names import WHOLE
from shadowlog_domain.core.lines.own_words import Doubt
from shadowlog_domain.core.lines.search import Partial
from shadowlog_domain.core.lines.slots import Each, Line
from shadowlog_domain.core.lines.vocabulary import NUMBER_WORDS

_IDIOMS = (("at", "will"), ("the", "bill"), ("the", "mark"), ("the", "max"))
_IF_THE_CHARACTER = "For the character, put the name in quotes."


def doubts_about_namesakes(line: Line, partial: Partial) -> Iterator[Doubt]:
    tokens, values = line.tokens, (it.values if isinstance(it, Each) else (it,) for _, it in partial.given)
    given = {it for its in values for it in its if isinstance(it, str)} | set(partial.opening.subjects)
    yield from _two_by_number(line)
    for at, token in enumerate(tokens):
        if token.kind != "word" or partial.is_own_word(at):
            continue
        for named in line.cast.at(tokens, at, WHOLE):
            is_last = named.end == len(tokens) - 1 and tokens[-1].key == "'s"
            if named.value not in given:
                if token.key in NUMBER_WORDS or (at and at + 1 == partial.verb_end and token.text.istitle()):
                    yield at, at + 1, _IF_THE_CHARACTER
            elif is_last:
                yield at, len(tokens), "That is something of theirs, and not they."
            elif at and token.text.islower() and (tokens[at - 1].key, token.key) in _IDIOMS:
                yield at - 1, at + 1, _IF_THE_CHARACTER
            elif not at and token.text.islower() and token.key in line.any_verbs and _starts_a_story(line, partial):
                yield at, at + 1, "For the character, put a colon after it. For the command, put the rest in quotes."


def _two_by_number(line: Line) -> Iterator[Doubt]:
    """ "guard 1+2" may be two guards."""
    for at, (name, first, second) in enumerate(zip(line.tokens, line.tokens[1:], line.tokens[2:], strict=False)):
        is_a_sum = first.kind == "number" and second.key[:1] == "+" and (second.joined or " " in second.text)
        plural = f"{name.key.removesuffix('s')}s"
        if is_a_sum and line.cast.numbered(plural, first.key) and line.cast.numbered(plural, second.key[1:]):
            yield (
                at,
                at + 3,
                "For both of them, say: and. For a modifier, leave a space before its sign, and none after.",
            )


def _starts_a_story(line: Line, partial: Partial) -> bool:
    return partial.opening.at == 1 and bool(partial.own_words) and ":" not in line.tokens[1].before
