"""Finds what the words at a place in a line could name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.lines.tokens import Token, keys_of, stems_of
from shadowlog_domain.core.lines.vocabulary import NEGATIONS, NUMBER_WORDS, ORDINALS, SMALL_WORDS

WHOLE, BY_ID, IN_PART, BEGUN = range(4)
"""How a name was given, the surest first."""

_SMALL = SMALL_WORDS | NEGATIONS
_SMALL_UNITS = {"centimes", "quarters", "hundredths", "percent"}
"""To leave one out of a figure's name would change what its number means."""
_SPELT_OUT = str.maketrans({"\u00e4": "ae", "\u00f6": "oe", "\u00fc": "ue", "\u00f8": "oe", "\u00e5": "aa"})
"""As they are typed on a keyboard that lacks them: Juergen, Soeren."""
_NO_PARTS = frozenset((*ORDINALS, "box", "boxes"))
_LONGEST_PART = 4
_SHORTEST_START = 3


class Named(NamedTuple):
    end: int
    value: str | int
    how: int


class _Entry(NamedTuple):
    how: int
    value: str | int
    is_numbered: bool = False
    """Whether a number comes next in the whole name, as in "Guard 2" for "guard"."""


def _joined(keys: Sequence[str]) -> str:
    """Spaces count only between numbers, so that "first aid" is "firstaid"."""
    return "".join(f" {key}" if key[:1].isdigit() else key for key in keys)


@lru_cache(maxsize=8192)
def _forms(choice: Choice) -> tuple[tuple[str, _Entry], ...]:
    keys = keys_of(choice.label)
    whole = [keys, keys_of(choice.label.rpartition(" (")[0] if choice.label.endswith(")") else "")]
    found = [(_joined(it), _Entry(WHOLE, choice.value)) for it in whole if it]
    found.append((_joined(keys_of(str(choice.value))), _Entry(BY_ID, choice.value)))
    if (spelt_out := choice.label.lower().translate(_SPELT_OUT)) != choice.label.lower():
        found += [(form, it._replace(how=max(it.how, BY_ID))) for form, it in _forms(Choice(choice.value, spelt_out))]
    for start, end in combinations(range(min(len(keys), 12) + 1), 2):
        part = keys[start:end]
        if (
            len(part) <= _LONGEST_PART
            and not _SMALL & {part[0], part[-1]}
            and len("".join(part)) > 1
            and "".join(part) not in _NO_PARTS
            and part[0][0].isalpha()
        ):
            if _SMALL_UNITS.intersection(keys[end:]):
                continue
            found.append((_joined(part), _Entry(IN_PART, choice.value, keys[end:][:1] != () and keys[end].isdigit())))
    return tuple(found)


class Names:
    def __init__(self, choices: tuple[Choice, ...], are_counted: bool = False) -> None:
        """Of those that `are_counted`, as guards are, a number after part of a name is no other figure."""
        self._are_counted = are_counted
        self._entries: dict[str, list[_Entry]] = defaultdict(list)
        self._longest = max((len(keys_of(str(text))) for it in choices for text in (it.label, it.value)), default=0)
        for choice in choices:
            for form, entry in _forms(choice):
                self._entries[form].append(entry)
        self._starts = {form.strip()[:length] for form in self._entries for length in (1, 2)}

    def at(self, tokens: Sequence[Token], at: int, loosest: int) -> list[Named]:
        """The longest reading only: with a Guard and a Guard 2, "guard 2" is never the first and a number."""
        if tokens[at].kind == "quoted":
            return self._best(at + 1, [_joined(keys_of(tokens[at].text))], loosest, None)
        key = tokens[at].key
        if key[:2] not in self._starts and key not in ORDINALS and not key.isdigit():
            return []
        end = at
        while end < min(len(tokens), at + self._longest + 2) and _goes_on(tokens[end], first=end == at):
            end += 1
        for stop in range(end, at, -1):
            keys = [it.key for it in tokens[at:stop]]
            if keys[1:] and key.isdigit() and tokens[at + 1].before == ".":  # "the 2. guard"
                keys.insert(1, "th")
            forms = list(_spellings(keys))
            if found := self._best(stop, forms, loosest, tokens[stop] if stop < end else None):
                return found
        if (
            loosest < BEGUN
            or len(key) < _SHORTEST_START
            or tokens[at].kind != "word"
            or key in _SMALL
            or key in ORDINALS
        ):
            return []
        begun = [
            it
            for form, its in self._entries.items()
            if form.startswith(key) and not _is_in_small_units(form)
            for it in its
            if it.how != BY_ID
        ]
        if at + 1 < end and tokens[at + 1].kind == "number" and any(it.is_numbered for it in begun):
            return []
        return [Named(at + 1, value, BEGUN) for value in dict.fromkeys(it.value for it in begun)]

    def _best(self, end: int, forms: list[str], loosest: int, after: Token | None) -> list[Named]:
        is_numbered = self._are_counted and after is not None and after.kind == "number" and after.key.isdigit()
        for form in forms:
            entries = [it for it in self._entries.get(form, ()) if it.how <= loosest]
            if entries := [it for it in entries if not (it.is_numbered and is_numbered)]:
                how = min(it.how for it in entries)
                return [Named(end, value, how) for value in dict.fromkeys(it.value for it in entries if it.how == how)]
        return []

    def numbered(self, plural: str, number: str) -> list[str | int]:
        found = (it for stem in stems_of(plural)[1:] for it in self._entries.get(_joined([stem, number]), ()))
        return list(dict.fromkeys(it.value for it in found))

    def in_the_plural(self, key: str) -> list[str | int]:
        """As in "the guards": all whose name is that word and a number."""
        found = (it for stem in stems_of(key)[1:] if key.endswith("s") for it in self._entries.get(stem, ()))
        values = list(dict.fromkeys(it.value for it in found if it.is_numbered or it.how == WHOLE))
        return values if len(values) > 1 else []


names_among = lru_cache(maxsize=512)(Names)


def _is_in_small_units(form: str) -> bool:
    return form.endswith(tuple(_SMALL_UNITS))


def _goes_on(token: Token, *, first: bool) -> bool:
    return token.kind in ("word", "number", "dice") and (first or not {",", ":", ";"} & set(token.before))


def _spellings(keys: list[str]) -> Iterator[str]:
    yield _joined(keys)
    *first, last = keys
    yield from (_joined([*first, stem]) for stem in stems_of(last)[1:] if last.endswith("s"))
    yield _joined([*first, last + "s"])
    number = NUMBER_WORDS.get(last, last)
    if first and str(number).isdigit():  # "guard two", "guard number 2"
        yield _joined([*(first[:-1] if first[-1] in ("number", "no") else first), str(number)])
    if first and keys[0] in ORDINALS:
        yield _joined([*keys[1:], str(ORDINALS[keys[0]])])
    if len(keys) > 2 and keys[1] in ("st", "nd", "rd", "th", "o", "\u00ba"):
        yield _joined([*keys[2:], keys[0]])
