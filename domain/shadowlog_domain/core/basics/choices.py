"""Things that can be named, and how what someone typed is matched to them."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from typing import Any

from slugify import slugify

from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.basics.words import listing, spaced

MAX_NAMED = 6


class Choice(Value):
    value: str | int
    label: str


def folded(text: object) -> str:
    """Without case, accents or punctuation, so that "Close Combat" is `close_combat`."""
    return _folded(str(text))


@lru_cache(maxsize=8192)
def _folded(text: str) -> str:
    letters = map(_bare, unicodedata.normalize("NFKC", text).casefold())
    return " ".join("".join(letters).split()) or text.strip()


def _bare(letter: str) -> str:
    """Only Latin letters lose their accents. In other scripts a mark makes another letter."""
    if letter in "'\u2019":
        return ""
    if not letter.isascii() and unicodedata.name(letter, "").startswith(("LATIN", "COMBINING")):
        return slugify(letter)
    return letter if unicodedata.category(letter)[0] in "LMN" else " "


def slug(name: str, taken: Collection[str] = (), *, joint: str = "-") -> str:
    """An id in ASCII, for something new that is no character."""
    if (base := _slug(name, joint)) not in taken:
        return base
    return next(id for n in count(2) if (id := f"{base}{joint}{n}") not in taken)


@lru_cache(maxsize=8192)
def _slug(name: str, joint: str) -> str:
    return slugify(folded(name), separator=joint, max_length=56) or "new"


def called(text: str, choices: Iterable[Choice], *, typed: bool = False) -> list[Choice]:
    """Those that it names. A program's exact id comes first, but what someone `typed` is a name before it is an id."""
    choices, wanted = list(choices), folded(text)
    by_id = [it for it in choices if it.value == text]
    by_name = [it for it in choices if wanted == folded(it.label)] or [
        it for it in choices if it.label.endswith(")") and wanted == folded(it.label.rpartition(" (")[0])
    ]
    found = (by_name or by_id if typed else by_id or by_name) or [it for it in choices if wanted == folded(it.value)]
    return list({it.value: it for it in found}.values())


def partly_called(text: str, choices: Iterable[Choice]) -> list[Choice]:
    """Those with a word that starts so."""
    wanted = f" {folded(text)}"
    return list({it.value: it for it in choices if wanted in f" {folded(it.label)}"}.values())


def suggestion(text: str, choices: Sequence[Choice]) -> str:
    """A sentence with the nearest match, or else with what there is."""
    labels = {folded(it.label): it.label for it in choices}
    parts = [folded(it.label) for it in partly_called(text, choices)]
    if near := parts or sorted(get_close_matches(folded(text), labels, 3)):
        return f"Did you mean {either(labels[it] for it in near[:MAX_NAMED])}?"
    if len(choices) == 1:
        return f"There is only {choices[0].label}."
    return f"The choices are {some_of(choices)}." if choices else ""


def either(items: Iterable[str]) -> str:
    return listing(items, "or")


def some_of(choices: Sequence[Choice]) -> str:
    more = [f"{len(choices) - MAX_NAMED} more"] if len(choices) > MAX_NAMED else []
    return listing([*(it.label for it in choices[:MAX_NAMED]), *more])


_INITIALS = ("dni", "gm")


def words(values: Iterable[str]) -> list[Choice]:
    """Choices whose names are their values, as they are spoken."""
    return list(map(_word, values))


@lru_cache(maxsize=8192)
def _word(value: str) -> Choice:
    return Choice(value, value.upper() if value in _INITIALS else spaced(value))


def named(things: Mapping[str, Any]) -> list[Choice]:
    """Choices of things that are kept by id, each going by its `name` if it has one."""
    return [Choice(id, getattr(thing, "name", None) or spaced(id)) for id, thing in things.items()]
