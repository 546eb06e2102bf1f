"""What the tokens at a place could give a field."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import ceil
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.choices import Choice, words
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.places import Place
from shadowlog_domain.core.lines.dice import dice_at, rolls_at
from shadowlog_domain.core.lines.names import BEGUN, BY_ID, IN_PART, Named, Names, names_among
from shadowlog_domain.core.lines.numbers import Number, numbers_at, places_at
from shadowlog_domain.core.lines.pairs import path_of
from shadowlog_domain.core.lines.patterns import FLAVOUR, Given, Slot, field_at
from shadowlog_domain.core.lines.scenery import is_scenery
from shadowlog_domain.core.lines.tokens import Token, stems_of, tokens_of
from shadowlog_domain.core.lines.vocabulary import (
    ARTICLES,
    EVERYONE,
    EXCLAMATIONS,
    FILLERS,
    LEAD_INS,
    NEGATIONS,
    NOT_NAMES,
    ONESELF,
    PREPOSITIONS,
    SMALLER,
    THE_PARTY,
)
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.shared.chat import FreeRoll

A_WORD_OF_ONES_OWN = 6
"""What it costs, so that any phrase that can read it does."""
_REVEALING = ("reveal", "unhide", "show")
_LOOSENESS = (0, 1, 2, 4)
_AMOUNTS = (*SMALLER, "seconds", "months", "karma", "nuyen")
"""A plus before one of these changes nothing."""
_METRES_A_FOOT = Fraction(3048, 10_000)
_LONGEST_NAME = 8
_MOST_FILLERS = 4
_LONGEST_LIST = 100
_MOST_AFTER_PROSE = 40


Listed = tuple[int, tuple[str, ...], int]


class Each(NamedTuple):
    """Several values for a field that takes one. The line is then a batch."""

    values: tuple[Any, ...]


class Filled(NamedTuple):
    end: int
    given: Given
    cost: int = 0
    needs_more: bool = False
    """Whether the phrase must go on, as "half" needs its unit."""


@dataclass
class Allowance:
    """The steps of searching that are left for a line, its parts and whatever is tried in its place."""

    steps: int = 3000


class Line:
    """A line, and what its seat can name."""

    def __init__(self, text: str, asking: Asking[Any], allowance: Allowance | None = None) -> None:
        self.text = text
        self.allowance = allowance or Allowance()
        self.asking = asking
        self.tokens = _without_exclamations(tokens_of(text))
        self._characters_found: dict[object, list[Listed]] = {}
        self.verbs: frozenset[str] = frozenset()
        """Words that start a player's command, and so start no words of one's own."""
        self.any_verbs: Mapping[str, set[Kind]] = {}
        """The commands that can be said with each first word."""

    def another(self, text: str) -> "Line":
        return Line(text, self.asking, self.allowance)

    @cached_property
    def cast(self) -> Names:
        return self.asking.once(Names, lambda: names_among(tuple(self.asking.characters()), True))

    @cached_property
    def stems(self) -> set[str]:
        return {stem for it in self.tokens for stem in stems_of(it.key)}

    @cached_property
    def numbers(self) -> list[list[Number]]:
        """The ways to read one at each token."""
        return [list(numbers_at(self.tokens, at)) for at in range(len(self.tokens))]

    @cached_property
    def _reveals(self) -> bool:
        keys = (it.key for it in self.tokens if it.key not in LEAD_INS and it.key not in FILLERS)
        return self.asking.seat.is_gm and next(keys, "") in _REVEALING

    def past_fillers(self, at: int) -> int:
        last = min(len(self.tokens), at + _MOST_FILLERS)
        while at < last and self.tokens[at].key in FILLERS and not self._starts_a_name(at):
            at += 1
        return at

    def _starts_a_name(self, at: int) -> bool:
        """The "a" of "A1" is no article."""
        after = self.tokens[at + 1 : at + 2]
        return any(it.kind == "number" and it.joined and not it.before for it in after)

    def fill(self, kind: Kind, slot: Slot, at: int, asking: Asking[Any]) -> Iterator[Filled]:
        field, token = slot.field, self.tokens[at]
        if slot.path == FLAVOUR.path:
            yield from self._flavour(at)
        elif slot.takes in ("name", "prose"):
            yield from self._own_words(kind, slot, at)
        elif token.kind in ("pair", "comment"):
            return
        elif field.groups == (Place,):
            yield from (Filled(end, ((slot.path, place),)) for end, place in places_at(self.tokens, at))
        elif field.kind == "map" and slot.takes == "signed":
            yield from self._number_and_key(slot, at, asking)
        elif field.kind == "map":
            yield from self._key_and_number(slot, at, asking)
        elif field.id_of == "characters":
            yield from self._characters(slot, at, asking)
        elif kind is FreeRoll and field.kind == "notation":
            if rolls := rolls_at(self.text, self.tokens, at):
                yield Filled(rolls[0], ((slot.path, Each(tuple(rolls[1])) if rolls[1][1:] else rolls[1][0]),))
        elif field.kind == "notation" and (dice := dice_at(self.text, self.tokens, at)):
            yield Filled(dice[0], ((slot.path, dice[1]),))
        elif field.kind == "notation" and slot.is_loose and slot.path[1:]:
            return  # The 2 of "buy 2 beers" is no weapon's damage.
        else:
            if slot.takes != "choice" and (
                field.takes_numbers
                or field.kind in ("number", "notation")
                or (field.kind == "any" and not field.values)
            ):
                yield from self._numbers(kind, slot, at)
            if field.has_choices and field.kind != "number":
                yield from self._named(slot, at, asking)
                if field.lookup and kind.role == "gm" and not asking.character:
                    yield from self._of_someone_named_later(kind, slot, at, asking)

    # Names

    def _names(self, field: Field, asking: Asking[Any]) -> tuple[Names, set[str | int]]:
        """All that may be named, and what is on offer."""

        def look_up() -> tuple[Names, set[str | int]]:
            offered = asking.choices(field)
            aliases: list[Choice] = list(field.aliases(asking)) if field.aliases else []
            known = tuple(dict.fromkeys((*offered, *asking.of_its_type(field), *aliases)))
            return names_among(known), {it.value for it in offered}

        if not (field.lookup or field.id_of):
            return _words_named(field.values)
        return asking.once((Names, field.lookup, field.aliases, field.id_of, field.values, asking.character), look_up)

    def _offered(self, field: Field, asking: Asking[Any]) -> set[str | int]:
        return asking.once((set, field.lookup, asking.character), lambda: {it.value for it in asking.choices(field)})

    def _named(self, slot: Slot, at: int, asking: Asking[Any]) -> Iterator[Filled]:
        field = slot.field
        if self.tokens[at].key in PREPOSITIONS and field.kind != "word" and not self.tokens[at].text.istitle():
            return
        if self.tokens[at].kind == "quoted" and field.is_open and (field.required or not slot.is_loose):
            yield Filled(at + 1, ((slot.path, self.tokens[at].text),), A_WORD_OF_ONES_OWN)
        loosest = BY_ID if field.values and not field.lookup else BEGUN if field.required else IN_PART
        names, offered = self._names(field, asking)
        for it in names.at(self.tokens, at, BY_ID if field.kind == "word" else loosest):
            yield Filled(it.end, ((slot.path, it.value),), _LOOSENESS[it.how] + (it.value not in offered))

    def _of_someone_named_later(self, kind: Kind, slot: Slot, at: int, asking: Asking[Any]) -> Iterator[Filled]:
        """As in "take the knife from Vee"."""
        whose = fields_of(kind).get("character")
        if not (whose and whose.required):
            return
        ahead = range(at + 1, min(len(self.tokens), at + _LONGEST_NAME))
        for id in sorted({str(it.value) for later in ahead for it in self.cast.at(self.tokens, later, IN_PART)}):
            for filled in self._named(slot, at, asking.about(id, asking.given)):
                yield filled._replace(given=(*filled.given, (("character",), id)), cost=filled.cost + 1)

    def _characters(self, slot: Slot, at: int, asking: Asking[Any]) -> Iterator[Filled]:
        takes_several = slot.field.many or slot.path == ("character",)
        for end, ids, cost in self.characters_at(at, asking.character, sure=slot.is_sure, several=takes_several):
            cost += bool(slot.field.lookup) and not self._offered(slot.field, asking).issuperset(ids)
            if slot.field.many or len(ids) == 1:
                yield Filled(end, tuple((slot.path, id) for id in ids), cost)
            else:
                yield Filled(end, ((slot.path, Each(ids)),), cost + 2)

    def characters_at(
        self, at: int, speaker: str | None, *, sure: bool = True, several: bool = True
    ) -> Iterator[Listed]:
        """One, or a list. Each reading has its end and its cost."""
        if (key := (at, speaker, sure, several)) not in self._characters_found:
            self._characters_found[key] = list(self._list_at(at, speaker, sure=sure, several=several))
        return iter(self._characters_found[key])

    def _list_at(self, at: int, speaker: str | None, *, sure: bool, several: bool) -> Iterator[Listed]:
        ids: tuple[str, ...] = ()
        cost = 0
        for _ in range(_LONGEST_LIST):
            if at == len(self.tokens):
                return
            group = self._group_at(at) if several else None
            found = self.cast.at(self.tokens, at, BEGUN if sure else IN_PART)
            if speaker and self.tokens[at].key in ONESELF:
                found = found or [Named(at + 1, speaker, 0)]
            if group and not (found and found[0].how <= BY_ID and found[0].end >= group[0]):
                (at, more) = group
            elif len(found) == 1:
                at, more, cost = found[0].end, [str(found[0].value)], cost + _LOOSENESS[found[0].how]
            else:
                yield from ((it.end, (*ids, str(it.value)), cost + _LOOSENESS[it.how]) for it in found)
                return
            if set(more) <= set(ids):
                return
            ids = tuple(dict.fromkeys((*ids, *more)))
            yield at, ids, cost
            if not several or at == len(self.tokens):
                return
            if self.tokens[at].key != "and" and "," not in self.tokens[at].before:
                return
            at = self.past_fillers(at)

    def _group_at(self, at: int) -> tuple[int, list[str]] | None:
        """Those in sight, unless the line reveals them."""
        scene, are_hidden = self.asking.scene, self._reveals
        start = self.past_fillers(at + 1) if self.tokens[at].key in ("all", "both") else at
        plural = self.cast.in_the_plural(self.tokens[start].key) if start < len(self.tokens) else []
        if plural and (numbered := self._numbered_at(start)):
            return numbered
        if found := [str(id) for id in plural if scene.characters[id].hidden == are_hidden]:
            is_as_many = len(found) == 2 if self.tokens[at].key == "both" else len(found) > 1 or are_hidden
            return (start + 1, found) if is_as_many else None
        for length in (2, 1):
            keys = tuple(it.key for it in self.tokens[at : at + length])
            if len(keys) == length and (keys in EVERYONE or keys in THE_PARTY):
                everyone = [str(it.value) for it in self.asking.characters()]
                meant = [id for id in everyone if scene.characters[id].hidden == are_hidden]
                found = meant if keys in EVERYONE else [id for id in everyone if id in self.asking.party]
                return (at + length, found) if found else None
        return None

    def _numbered_at(self, at: int) -> tuple[int, list[str]] | None:
        """As in "guards 1, 2 and 4"."""
        ids: list[str] = []
        for i in range(at + 1, len(self.tokens)):
            if self.tokens[i].key == "and" and ids:
                continue
            found = self.cast.numbered(self.tokens[at].key, self.tokens[i].key)
            if self.tokens[i].kind != "number" or len(found) != 1:
                break
            ids.append(str(found[0]))
            if self.tokens[i - 1].key == "and":
                return i + 1, ids
        return None

    # Numbers

    def _numbers(self, kind: Kind, slot: Slot, at: int) -> Iterator[Filled]:
        field = slot.field
        for number in self.numbers[at]:
            is_a_change = ((field.least or 0) < 0 or (number.value > 0 and field.name in _AMOUNTS)) and slot.is_sure
            if (number.signed != (slot.takes in ("signed", "loss")) and not (number.signed and is_a_change)) or (
                slot.takes in ("signed", "loss") and not is_a_change and (number.value < 0) != (slot.takes == "loss")
            ):
                continue
            path, value = slot.path, abs(number.value) if slot.takes == "loss" else number.value
            # Without its unit, "3,4" may be a place.
            needs_a_unit = number.needs_a_unit or (value.denominator > 1 and "," in self.tokens[at].key)
            if field.unit == "m":  # A distance is rounded up.
                value = Fraction(ceil(value * (_METRES_A_FOOT if slot.takes == "feet" else 1)))
            if value.denominator > 1 and field.name in SMALLER:
                smaller, factor = SMALLER[field.name]
                if smaller in fields_of(field_at(kind, path[:-1]).groups[0] if path[:-1] else kind):
                    path, value = (*path[:-1], smaller), value * Fraction(factor)
            if value.denominator == 1:
                as_text = field.kind == "notation" and not field.takes_numbers
                yield Filled(
                    number.end,
                    ((path, str(value) if as_text else int(value)),),
                    needs_a_unit,
                    needs_a_unit,
                )

    def _key_and_number(self, slot: Slot, at: int, asking: Asking[Any]) -> Iterator[Filled]:
        """As in "handgun 5"."""
        key = slot.field.key
        assert key
        if key.has_choices:
            keys = [(it.end, it.value, 0) for it in self._names(key, asking)[0].at(self.tokens, at, BY_ID)]
        else:
            ends = (end for end in (at + 1, at + 2) if all(it.kind == "word" for it in self.tokens[at:end]))
            keys = [
                (end, self.typed(at, end), A_WORD_OF_ONES_OWN * (end - at) - 2)
                for end in ends
                if end < len(self.tokens)
            ]
        for end, name, cost in keys:
            for number in self.numbers[end] if end < len(self.tokens) else ():
                if number.value.denominator == 1 and not number.needs_a_unit:
                    yield Filled(number.end, (((*slot.path, str(name)), int(number.value)),), cost)

    def _number_and_key(self, slot: Slot, at: int, asking: Asking[Any]) -> Iterator[Filled]:
        """As in "+1 reaction"."""
        assert slot.field.key
        names = self._names(slot.field.key, asking)[0]
        for number in (it for it in self.numbers[at] if it.signed and it.value.denominator == 1):
            start = number.end + any(it.key in ("to", "on") for it in self.tokens[number.end : number.end + 1])
            for key in names.at(self.tokens, start, BY_ID) if start < len(self.tokens) else ():
                yield Filled(key.end, (((*slot.path, str(key.value)), int(number.value)),))

    # Words of one's own

    def _own_words(self, kind: Kind, slot: Slot, at: int) -> Iterator[Filled]:
        tokens = self.tokens
        if tokens[at].kind == "quoted":
            yield Filled(at + 1, ((slot.path, tokens[at].text),))
            if slot.field.name != "text":
                return
        if slot.takes == "name":
            if tokens[at].text in FILLERS and not slot.is_sure:
                return
            start = at + (tokens[at].text in ARTICLES and at + 1 < len(tokens))
            for end in range(start + 1, min(len(tokens), start + _LONGEST_NAME) + 1):
                if not _belongs_in_a_name(tokens[start:end]):
                    return
                if any(it.kind == "word" for it in tokens[start:end]) and tokens[end - 1].key not in FILLERS:
                    yield Filled(end, ((slot.path, self.typed(start, end)),), A_WORD_OF_ONES_OWN * (end - start))
            return
        fields = (i for i in range(at, len(tokens)) if tokens[i].kind == "pair" and path_of(kind, tokens[i].key))
        last = next(fields, len(tokens))
        for end in range(max(at + 1 + tokens[at].quoted, last - _MOST_AFTER_PROSE), last + 1):
            if end < last and tokens[end].joined and not tokens[end].before:
                continue
            if end < last == self.past_fillers(end) and slot.field.name == "text":  # "we leave now" keeps its "now".
                continue
            if end > at + 1 or tokens[at].kind != "comment":
                said = self._prose(at, end)
                said = said if slot.is_a_story else said.rstrip(".") or said
                yield Filled(end, ((slot.path, said),), A_WORD_OF_ONES_OWN * (end - at))

    def _flavour(self, at: int) -> Iterator[Filled]:
        """Scenery up to a comma or the end."""
        for end in range(at + 1, min(len(self.tokens), at + _LONGEST_NAME) + 1):
            last = self.tokens[end - 1]
            if last.kind != "word" or last.before not in ("", "-") or not is_scenery(self.tokens[at:end]):
                return
            runs_on = end < len(self.tokens) and not self.tokens[end].before
            yield Filled(end, (), A_WORD_OF_ONES_OWN * (end - at), needs_more=runs_on)

    def typed(self, start: int, end: int) -> str:
        text = self.text[self.tokens[start].start : self.tokens[end - 1].end]
        return text + ")" * (text.count("(") > text.count(")"))

    def _prose(self, start: int, end: int) -> str:
        """With its own punctuation, and without what sets it apart from the phrases around it."""
        text = self.text[
            self.tokens[start - 1].end if start else 0 : self.tokens[end].start if self.tokens[end:] else None
        ]
        text = re.sub(r"^[\s,:;)\]\uff1a]*([-\u2013\u2014]+\s+)?", "", text)
        return text.rstrip(" \t\r\n,:;([-\u2013\u2014" if self.tokens[end:] else None)


def _without_exclamations(tokens: list[Token]) -> list[Token]:
    """Those that punctuation sets off at either end. Words of one's own are cut from the text, and so keep them."""
    keys = [it.key for it in tokens]
    cuts = [at for at, it in enumerate(tokens) if at and set(it.before) & set(",.!")] or [len(tokens)]
    start = next((at for at in cuts[:1] if " ".join(keys[:at]).removeprefix("ok ") in EXCLAMATIONS), 0)
    end = next((at for at in cuts[-1:] if at > start and " ".join(keys[at:]) in EXCLAMATIONS), None)
    return tokens[start:end]


@cache
def _words_named(values: tuple[str, ...]) -> tuple[Names, set[str | int]]:
    return names_among(tuple(words(values))), set(values)


def _belongs_in_a_name(tokens: Sequence[Token]) -> bool:
    """Of the last token. Anything else needs quotes, or a stray phrase would become part of a name."""
    *first, last = tokens
    if last.kind not in ("word", "number") or (first and set(last.before) & set(",:;\u2014")):
        return False
    if last.kind == "number":
        is_named = len(first) < 2 or not first[-1].text.islower() or first[0].text.islower()
        return last.key[0].isdigit() and is_named and bool(first)
    if last.text in NOT_NAMES and not last.joined:
        return False
    is_small = last.key in PREPOSITIONS | NEGATIONS | {"and", "then", "please", "named", "called"}
    return not is_small or last.joined or (bool(first) and last.text.istitle())
