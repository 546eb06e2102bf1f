"""Dice in a line: where the notation ends, and how often it is rolled."""

import re
from collections.abc import Sequence

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.dice import notation
from shadowlog_domain.core.lines.tokens import Token
from shadowlog_domain.core.lines.vocabulary import NUMBER_WORDS

MAX_REPEATS = 100
_MOST_TOKENS = 60
_CHUNK = re.compile(r"(?:\[[^\[\]]*\]|\{[^{}]*\}|[^\s,;:])+")
_OPERATORS = tuple("+-*/<>=(\u2013\u2212\u00d7\u00f7\u2264\u2265\uff0b\uff0d")
_MODIFIER = re.compile(r"(k[hl]?|d[hl]|r[ro]?|cs|!)[<>=0-9].*|k[hl]|d[hl]|\)|\[.*|x[0-9]*$", re.IGNORECASE)
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""From the full-width forms that an East Asian keyboard makes."""
_TIMES = {"twice": 2, "thrice": 3}


def is_notation(text: str) -> bool:
    try:
        return len(text) <= 200 and bool(notation.parse(text).dice)
    except Refusal:
        return False


def dice_at(line: str, tokens: Sequence[Token], at: int) -> tuple[int, str] | None:
    """The next token after it, and the notation. Only an operator or a modifier carries it over a space."""
    if not any(it.kind == "dice" for it in tokens[at : at + 6]):
        return None
    start = end = (
        len(line[: tokens[at].start].rstrip("([{ ")) if set(tokens[at].before) & set("([{") else tokens[at].start
    )
    if at and tokens[at].joined and tokens[at - 1].kind != "word" and tokens[at].before != "#":
        return None
    found, last = None, ""
    for chunk in _CHUNK.finditer(line, start, start + 220):
        if last and (line[end : chunk.start()].strip() or not _carries_on(last, chunk[0])):
            break
        end, last = chunk.end(), chunk[0]
        text = line[start:end].strip().rstrip(".?")
        text = text[2:-2] if text.startswith("[[") and text.endswith("]]") else text
        if is_notation(text):
            found = (
                next((i for i in range(at, len(tokens)) if tokens[i].start >= end), len(tokens)),
                text.translate(_NARROW),
            )
    return found


def _carries_on(last: str, chunk: str) -> bool:
    if chunk.lower().startswith("x"):  # "2d6 x3" may be three rolls, or three times one.
        return False
    return last.endswith(_OPERATORS) or chunk.startswith(_OPERATORS) or _MODIFIER.fullmatch(chunk) is not None


def rolls_at(line: str, tokens: Sequence[Token], at: int) -> tuple[int, list[str]] | None:
    """As in "3x 1d10+5", "1d6 twice" and "1d20+5, 2d6"."""
    rolls: list[str] = []
    end = at
    while at < len(tokens) and len(rolls) <= MAX_REPEATS:
        before, at = _times(tokens, at, ("x", "times"))
        if at == len(tokens) or not (found := dice_at(line, tokens, at)):
            break
        after, end = (1, found[0]) if before != 1 else _times(tokens, found[0], ("times",))
        rolls += [found[1]] * min(before * after, MAX_REPEATS + 1)
        at = end + (end < len(tokens) and tokens[end].key in ("and", "then"))
    return (end, rolls) if rolls else None


def _times(tokens: Sequence[Token], at: int, words: tuple[str, ...]) -> tuple[int, int]:
    keys = [it.key for it in tokens[at : at + 2]]
    if keys and keys[0] in _TIMES:
        return _TIMES[keys[0]], at + 1
    count = NUMBER_WORDS.get(keys[0]) or (keys[0].isdigit() and len(keys[0]) < 9 and int(keys[0])) if keys else 0
    if count and keys[1:] and keys[1] in words:
        return count, at + 2
    if count and keys[1:] and "x" in words and tokens[at + 1].before == "#":
        return count, at + 1
    return 1, at
