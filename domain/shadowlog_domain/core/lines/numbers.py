"""Numbers as people type them: 5,000, 5.000, 1 500, 2k, 2 grand, two, half an."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from shadowlog_domain.core.lines.tokens import Token
from shadowlog_domain.core.lines.vocabulary import MULTIPLES, NUMBER_WORDS, SMALLER

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'])[0-9]{3}(\1[0-9]{3}){0,4}")
_PLAIN = re.compile(r"[0-9]{1,15}([.,][0-9]{1,2})?|\.[0-9]{1,2}")
_SIGNS = {"plus": 1, "minus": -1}


class Number(NamedTuple):
    end: int
    value: Fraction
    signed: bool = False
    needs_a_unit: bool = False


def numbers_at(tokens: Sequence[Token], at: int) -> Iterator[Number]:
    """Each way to read a number that starts there."""
    for number in _figures_at(tokens, at):
        yield _times(_times(number, tokens, {"hundred": 100}), tokens, MULTIPLES)


def _times(number: Number, tokens: Sequence[Token], multiples: Mapping[str, int]) -> Number:
    """By the next word, if it is one of these."""
    if number.end == len(tokens) or (after := tokens[number.end]).before or after.key not in multiples:
        return number
    return Number(number.end + 1, number.value * multiples[after.key], number.signed)


def _figures_at(tokens: Sequence[Token], at: int) -> Iterator[Number]:
    token, after = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
    if token.kind == "word":
        if token.key in NUMBER_WORDS:
            units = NUMBER_WORDS.get(after.key, 0) if after and after.before in ("", "-") else 0
            units *= NUMBER_WORDS[token.key] >= 20 and units < 10
            yield Number(at + 1 + bool(units), Fraction(NUMBER_WORDS[token.key] + units))
        elif token.key in ("a", "an"):
            # In "a force 3 spirit" the word has a figure of its own. In "an hour 30 minutes" it has not.
            has_its_own = any(it.kind == "number" and not it.before for it in tokens[at + 2 : at + 3])
            if not (after and has_its_own) or f"{after.key}s" in SMALLER:
                yield Number(at + 1, Fraction(1), needs_a_unit=True)
        elif token.key == "half":
            yield Number(at + 1, Fraction(1, 2), needs_a_unit=True)
        elif token.key in _SIGNS and after and after.key not in _SIGNS:
            unsigned = (it for it in numbers_at(tokens, at + 1) if not it.signed)
            yield from (it._replace(value=it.value * _SIGNS[token.key], signed=True) for it in unsigned)
        return
    # In "awareness-2" and "1/2" the number is not one on its own.
    if token.kind != "number" or (token.joined and token.before[-1:] in ("-", "/", ".", "*")) or "#" in token.before:
        return
    signed, digits = token.key[0] in "+-", token.key.lstrip("+-")
    sign = -1 if token.key[0] == "-" else 1
    if _GROUPED.fullmatch(digits):
        value = Fraction(re.sub("[.,']", "", digits))
    elif _PLAIN.fullmatch(digits):
        value = Fraction(digits.replace(",", "."))
    else:
        return
    yield Number(at + 1, sign * value, signed)
    for end in range(at + 1, min(len(tokens), at + 4)) if digits.isdigit() and len(digits) < 4 else ():
        if tokens[end].before or not re.fullmatch("[0-9]{3}", tokens[end].key):
            break
        value = value * 1000 + int(tokens[end].key)
        yield Number(end + 1, sign * value, signed)


def places_at(tokens: Sequence[Token], at: int) -> Iterator[tuple[int, dict[str, int]]]:
    """Two figures in metres: "3, 7.5" or "(3,7)"."""
    keys = [it.key for it in tokens[at : at + 2] if it.kind == "number" and tokens[at].kind == "number"]
    for end, figures in ((at + 1, "".join(keys[:1]).split(",")), (at + 2, keys)):
        if len(figures) == 2 and all(re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]{1,2})?", it) for it in figures):
            x, y = (int(Fraction(it) * 100) for it in figures)
            yield end, {"x_cm": x, "y_cm": y}
