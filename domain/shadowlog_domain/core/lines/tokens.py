"""Splits a line into tokens, whatever quote marks, dashes and digits the keyboard made."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.lines.vocabulary import SPELLINGS

QUOTES = '"\u201c\u201d\u201e\u201f\u00ab\u00bb\u300c\u300d\uff02\u2033'
_ALIKE = {
    **dict.fromkeys(QUOTES, '"'),
    **dict.fromkeys("\u2018\u2019\u201a\u02bc\u00b4`", "'"),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\u3001\u060c", ","),
    **dict.fromkeys("\u2026\u3002", "."),
    "\u00d7": "x",
    "\uffe5": "\u00a5",
}
_INVISIBLE = "\x00"
_QUOTED = r"""(?:"(?P<double>(?:[^"\\]|\\.)*)"?|'(?P<single>\w[^"]{0,400}?)'(?!\w))"""
_TOKEN = re.compile(
    rf"""(?<![\w']){_QUOTED}
    |(?P<comment>\#(?![0-9]).*)
    |(?<!\w)(?P<dice>[0-9]*d[0-9%][^\s,;:"\#]*(?<![.?]))
    |(?<![\w.])(?P<pair>[^\W\d][\w.]{{0,200}})=(?=\S)
    |(?P<number>(?:(?:\+|(?<![\w)])-)\ ?|(?<!\S)\u2014|(?<!\S)(?=\.[0-9])\.)?[0-9]+(?:[.,'][0-9]+)*)
    |(?P<word>w/o?|km/h|(?<=\w)'(?:s|m|ll|d|re|ve)(?!\w)|[^\W\d_](?:[^\W\d_]|\x00|'(?!(?:s|m|ll|d|re|ve)(?!\w))(?=\w))*)
    |(?P<pause>[\s\x00,;:.!?()\[\]{{}}/_=*@'"\#\u2014-])
    |(?P<symbol>.)""",
    re.VERBOSE | re.DOTALL,
)
_VALUE = re.compile(rf"{_QUOTED}|(?P<bare>\S*[^\s,;])|", re.DOTALL)


class Token(NamedTuple):
    kind: Literal["word", "number", "dice", "quoted", "pair", "comment"]
    key: str
    """What it is compared by. A pair's is its field."""
    text: str
    """As it was typed, without quote marks. A pair's is its value."""
    start: int
    end: int
    before: str = ""
    """The punctuation since the last token."""
    joined: bool = False
    """Whether it follows the last token with no space."""
    quoted: bool = False


def tokens_of(line: str) -> list[Token]:
    return list(_tokens(line, "".join(map(_plain, line))))


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """Always one character, so that places in the line hold."""
    category, usual = unicodedata.category(character), unicodedata.normalize("NFKC", character).lower()
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Cf" or category.startswith("M"):  # They belong to the word that they stand in.
        return _INVISIBLE
    return _ALIKE.get(character) or (usual if len(usual) == 1 and category != "No" else character)


def _tokens(line: str, plain: str) -> Iterator[Token]:
    at, last = 0, 0
    while found := _TOKEN.match(plain, at):
        start, at, kind = at, found.end(), found.lastgroup
        if kind == "pause":
            continue
        gap = plain[last:start].replace(_INVISIBLE, "")
        token = Token(
            "word", found[0], line[start:at], start, at, "".join(gap.split()), bool(last) and not _has_space(gap)
        )
        if kind in ("double", "single"):
            token = token._replace(kind="quoted", key="", text=_unescaped(line, found, kind), quoted=True)
        elif kind == "pair":
            token = _with_value(token._replace(kind="pair", key=line[start : at - 1]), line, plain)
        elif kind == "comment":
            token = token._replace(kind="comment", key="", text=line[start + 1 :].strip())
        elif kind == "number":
            token = token._replace(kind="number", key=found[0].replace(" ", "").replace("\u2014", "-"))
        elif kind == "dice":
            token = token._replace(kind="dice")
        else:
            token = token._replace(key=_key(token.text, found[0]))
        at = last = token.end
        yield token


def _has_space(gap: str) -> bool:
    return any(map(str.isspace, gap))


@lru_cache(maxsize=8192)
def _key(text: str, plain: str) -> str:
    if plain in SPELLINGS or not plain[0].isalpha() or "/" in plain or plain == "x":
        return SPELLINGS.get(plain, plain)
    key = folded(text.replace("`", "").replace("\u00b4", "").replace("\u02bc", "")).replace(" ", "")
    return SPELLINGS.get(key, key)


def _unescaped(line: str, found: re.Match[str], group: str) -> str:
    return re.sub(rf"\\([\\{QUOTES}])", r"\1", line[found.start(group) : found.end(group)])


def _with_value(pair: Token, line: str, plain: str) -> Token:
    if line[pair.end] in "[{":
        try:
            end = json.JSONDecoder().raw_decode(line, pair.end)[1]
            return pair._replace(text=line[pair.end : end], end=end)
        except (ValueError, RecursionError):
            pass  # Reading the value says what is wrong with it.
    value = _VALUE.match(plain, pair.end)
    assert value
    if value.lastgroup in ("double", "single"):
        return pair._replace(text=_unescaped(line, value, value.lastgroup), end=value.end(), quoted=True)
    return pair._replace(text=line[pair.end : value.end()], end=value.end())


@lru_cache(maxsize=8192)
def keys_of(name: str) -> tuple[str, ...]:
    """Of a name or a label, to compare with a line's."""
    found: list[str] = []
    for token in tokens_of(re.sub(f"[{QUOTES}#=]", " ", name)):
        found += keys_of(token.text) if token.kind == "quoted" else [token.key]
    return tuple(found)


@lru_cache(maxsize=8192)
def stems_of(key: str) -> tuple[str, ...]:
    """The word itself, and what it may be a plural or a form of."""
    found = [key]
    if len(key) > 3 and key.endswith("s") and not key.endswith("ss"):
        found += [key[:-1], *([key[:-2]] if key.endswith("es") else []), *([key[:-3] + "y"] * key.endswith("ies"))]
    if len(key) > 4 and key.endswith("ing") and set(key[:-3]) & set("aeiouy"):  # "bring" is no form of "br".
        found += [key[:-3], key[:-3] + "e", *([key[:-4]] if key[-4] == key[-5] else [])]
    return tuple(found)


def present_of(key: str) -> tuple[str, ...]:
    """What a past participle may be of."""
    return (key[:-1], key[:-2], key[:-3]) if len(key) > 4 and key.endswith("ed") else ()
