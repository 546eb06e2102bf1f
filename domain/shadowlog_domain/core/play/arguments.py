"""Gives the words after a verb to its command's fields: by name, by type, and never by a guess."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import takewhile
from typing import Any

import msgspec
from msgspec import Struct

from shadowlog_domain.core.basics import choices
from shadowlog_domain.core.basics.choices import Choice, folded, partly_called, suggestion
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.naming import ambiguous
from shadowlog_domain.core.basics.refusal import Refusal, RefusalCode
from shadowlog_domain.core.dice import notation
from shadowlog_domain.core.play.field_names import (
    counted_in,
    field_called,
    field_or_refusal,
    is_prose,
    term_of,
    term_parts,
)
from shadowlog_domain.core.play.names import subject_of
from shadowlog_domain.core.play.tokens import LONGEST_NAME, Token, as_typed, is_filler, number_in, phrases_in, tokens_of
from shadowlog_domain.core.rules.asking import Asking

_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_DAMAGE_CODES = {"p": "physical", "s": "stun"}

called = partial(choices.called, typed=True)

_Fill = tuple[int, Field, Any]
"""How many tokens were read, and the value that they give a field."""


class Arguments:
    def __init__(self, kind: type[Struct], asking: Asking[Any], given: Mapping[str, Any]) -> None:
        self.kind = kind
        self.given = dict(given)
        self.asking = asking.about(asking.character, self.given)
        # Required fields take a name first, and whose command it is before any other.
        self.fields = sorted(fields_of(kind).values(), key=lambda it: (it.name != "character", not it.required))
        self._known: dict[str, list[Choice]] = {}

    def tokens(self, text: str) -> list[Token]:
        """In a note, in dice or in their comment, an equals sign after an unknown word is no mistake."""
        is_free = any(it.required and (is_prose(it) or (it.kind == "notation" and "#" in text)) for it in self.fields)

        def is_field(name: str) -> bool:
            is_known = field_called(self.kind, name.partition(".")[0]) is not None
            return is_known or not (is_free or is_notation(f"{name}=1"))

        return tokens_of(text, is_field)

    def read(self, text: str) -> None:
        words = []
        for token in self.tokens(text):
            if token.field:
                self._assign(token.field, token)
            else:
                words += self._spelt_out(token)
        required = self.free_text(required=True)
        if required and not any(word.quoted for word in words):
            self._read_around_text(words, required, text)
        elif left := self._read_names(words, text):
            self._read_as_text(left, text)

    def free_text(self, *, required: bool = False) -> Field | None:
        """The next field that takes words of the sender's own."""
        texts = (
            it for it in self.open() if it.is_open or (it.kind == "text" and not it.has_choices and it.name != "ref")
        )
        return next((it for it in texts if not it.many and ((it.required and it.kind == "text") or not required)), None)

    def open(self) -> list[Field]:
        return [field for field in self.fields if field.name not in self.given or field.many]

    def fill(self, field: Field, value: Any) -> None:
        if field.many and field.has_choices and value in self.given.get(field.name, ()):
            return
        if field.kind == "group" and not field.many:
            value = self.given.get(field.name, {}) | value
        self.given[field.name] = [*self.given.get(field.name, ()), value] if field.many else value
        self.asking.character = subject_of(self.asking, field.name, value) or self.asking.character
        self._known = {}

    def choices(self, field: Field) -> list[Choice]:
        if field.name not in self._known:
            self._known[field.name] = self.asking.nameable(field) if field.id_of != "prompts" else []
        return self._known[field.name]

    # Words with no field named

    def _spelt_out(self, word: Token) -> list[Token]:
        """A damage code, as in "4P"."""
        size, letter = number_in(word) or (0, "")
        kind = _DAMAGE_CODES.get(letter)
        if kind and any(kind in it.values for it in self.fields):
            return [word._replace(text=str(size)), word._replace(text=kind)]
        return [word]

    def _read_names(self, words: list[Token], text: str) -> list[Token]:
        """Gives the words that no field takes."""
        left: list[Token] = []
        at = 0
        while at < len(words):
            if 0 < len(left) < LONGEST_NAME and left[-1] is words[at - 1] and self._ends_an_unknown_name(words[at:]):
                left.append(words[at])
                at += 1
            elif fill := self._match(words[at:], text, partly=False):
                self.fill(*fill[1:])
                at += fill[0]
            elif words[at].quoted and (field := self.free_text()):
                self.fill(field, words[at].text)
                at += 1
            elif not left and not is_filler(words[at]) and (fill := self._match(words[at:], text, partly=True)):
                self.fill(*fill[1:])
                at += fill[0]
            else:
                left += [words[at]] if left or not is_filler(words[at]) or self._opens_text(words[at:], text) else []
                at += 1
        while left and is_filler(left[-1]):
            left.pop()
        if left and self.free_text() and words.index(left[-1]) - words.index(left[0]) >= len(left):
            detail = f"It is not clear which words of {as_typed(words, text)[:80]!r} are your own. Put those in quotes."
            raise Refusal("ambiguous", detail, field="line")
        return left

    def _missing_names(self) -> list[Field]:
        return [it for it in self.open() if it.required and it.has_choices and it.name not in self.given]

    def _ends_an_unknown_name(self, words: list[Token]) -> bool:
        """The 2 of "shoot gaurd 2", where a numbered name is needed and none follows."""
        missing = [it for it in self._missing_names() if not it.is_open] if number_in(words[0]) else []
        fields = [
            field for field in missing if any(it.label.endswith(f" {words[0].text}") for it in self.choices(field))
        ]
        return bool(fields) and not any(self._named(words[at:], fields, called) for at in range(len(words)))

    def _opens_text(self, words: list[Token], text: str) -> bool:
        """An article before something that is no name: "the bank is closed"."""
        if words[0].text.lower() not in ("a", "an", "the") or len(words) < 2 or not self.free_text():
            return False
        return not (self._match(words[1:], text, partly=False) or self._match(words[1:], text, partly=True))

    def _read_around_text(self, words: list[Token], field: Field, text: str) -> None:
        """Names are looked for only at the two ends, so that one in the middle of a sentence stays there."""
        while len(words) > 1:
            lacking = any(it.required and it.name not in self.given for it in self.fields if it != field)
            skipped = int(lacking and len(words) > 2 and is_filler(words[0]))
            fill = self._match(words[skipped:-1], text, partly=False)
            if not fill or not (fill[1].required or type(fill[2]) is int or not is_prose(field)):
                break
            self.fill(*fill[1:])
            words = words[skipped + fill[0] :]
        # As in "hack camera": the name of something that is needed is no goal.
        needed = [it for it in self.fields if it.required and it.name not in self.given]
        if words and (fill := self._named(words, needed, called)) and fill[0] == len(words):
            self.fill(*fill[1:])
            return
        if field.name in self.given:
            self._read_as_text(self._read_names(words, text), text)
            return
        for end in range(max(1, len(words) - 2 * LONGEST_NAME), 0 if is_prose(field) else len(words)):
            trial = Arguments(self.kind, self.asking, self.given | {field.name: as_typed(words[:end], text)})
            if trial._reads_exactly(words[end:], text):
                self.given.update(trial.given)
                return
        if words:
            self.fill(field, as_typed(words, text))

    def _reads_exactly(self, words: list[Token], text: str) -> bool:
        # Of two small words in a row, the first belongs to the text: "break in with the deck".
        if len(words) > 1 and all(map(is_filler, words[:2])) and words[1].text.lower() not in ("a", "an", "the"):
            return False
        fill = None
        while words:
            if fill := self._match(words, text, partly=False, bare_numbers=False):
                self.fill(*fill[1:])
            elif not is_filler(words[0]):
                return False
            words = words[fill[0] if fill else 1 :]
        return fill is not None

    def _read_as_text(self, left: list[Token], text: str) -> None:
        if not left:
            return
        phrase, field = " ".join(word.text for word in left), self.free_text()
        missing = self._missing_names()
        if field and (field in missing or not missing) and folded(phrase) == folded(as_typed(left, text)):
            self.fill(field, as_typed(left, text))
            return
        choices = list({it.label: it for field in missing or self.open() for it in self.choices(field)}.values())
        near = suggestion(phrase, choices) if missing or suggestion(phrase, choices).startswith("Did") else ""
        code: RefusalCode = (
            "invalid" if not missing else "unknown_character" if missing[0].id_of == "characters" else "unknown_id"
        )
        raise Refusal(code, f"Nothing here is called {phrase[:80]!r}. {near}".strip(), field="line", choices=choices)

    def _match(self, words: list[Token], text: str, *, partly: bool, bare_numbers: bool = True) -> _Fill | None:
        """The reading of the first words that takes the most of them."""
        if partly:
            # As in "2 guards".
            singular = [words[0]._replace(text=words[0].text.removesuffix("s"))] if "count" in self.given else []
            fill = self._named(words, self.open(), partly_called) or self._named(singular, self.open(), called)
            return fill if len(words[0].text) > 1 else None
        readings = [self._named(words, self.open(), called)]
        if not words[0].quoted:
            readings += [
                self._after_its_name(words, text),
                self._flag(words),
                self._dice(words, text),
                self._measure(words),
                self._signed_term(words),
            ]
        best = max(filter(None, readings), key=lambda fill: fill[0], default=None)
        return best or (self._bare_number(words[0]) if bare_numbers else None)

    def _named(
        self, words: list[Token], fields: Iterable[Field], match: Callable[[str, list[Choice]], list[Choice]]
    ) -> _Fill | None:
        fields = [field for field in fields if field.has_choices]
        for length, phrase in phrases_in(words):
            if is_filler(words[length - 1]) and match is partly_called:
                continue
            fits = [(field, found) for field in fields if (found := match(phrase, self.choices(field)))]
            # A name that the likeliest field offers beats one that another merely knows.
            offered = [(it, ours) for it, found in fits if (ours := [c for c in found if c in self.asking.choices(it)])]
            if fits := offered or fits:
                (field, found), *others = fits
                rivals = [it for other, its in others if other.required == field.required for it in its]
                if len(meanings := list({it.value: it for it in (*found, *rivals)}.values())) > 1:
                    raise ambiguous(phrase, meanings, "line")
                return length, field, found[0].value
        return None

    def _after_its_name(self, words: list[Token], text: str) -> _Fill | None:
        """As in "spend 2" and "range long"."""
        for length, phrase in phrases_in(words[:-1]):
            if (field := field_called(self.kind, phrase)) and field in self.open():
                rest = words[length:]
                if field.kind in ("number", "any") and (number := number_in(rest[0])) and number[1] in ("", field.unit):
                    has_unit = len(rest) > 1 and folded(rest[1].text) == field.unit
                    return length + 1 + has_unit, field, number[0]
                if term_parts(field) and (number := number_in(rest[0])) and not number[1]:
                    return length + 1, field, term_of(field, number[0])
                if fill := self._named(rest, [field], called):
                    return length + fill[0], field, fill[2]
        return None

    def _flag(self, words: list[Token]) -> _Fill | None:
        negated = len(words) > 1 and folded(words[0].text) in ("no", "not")
        for length, phrase in phrases_in(words[negated:]):
            if (field := field_called(self.kind, phrase)) and field.kind == "flag" and field in self.open():
                return length + negated, field, not negated
        return None

    def _dice(self, words: list[Token], text: str) -> _Fill | None:
        if field := next((it for it in self.open() if it.kind == "notation"), None):
            for length in range(min(len(words), 100), 0, -1):
                if is_notation(dice := as_typed(words[:length], text), needs_a_die=False):
                    number = number_in(words[0]) if field.takes_numbers and length == 1 else None
                    return length, field, number[0] if number and not number[1] else dice
        return None

    def _measure(self, words: list[Token]) -> _Fill | None:
        """As in "15m", "8 hours", "2 tokens" and "x5"."""
        if not (number := number_in(words[0])):
            return None
        units = [(1, number[1])] if number[1] else [(length + 1, phrase) for length, phrase in phrases_in(words[1:])]
        for length, unit in units:
            if field := counted_in(unit, self.open()):
                return None if self._names_the_next(field, unit, words[length:]) else (length, field, number[0])
            # A length of time is a group of numbers, of which a required one is the likeliest.
            for group in (it for it in self.fields if len(it.groups) == 1 and not it.many):
                if part := counted_in(unit, (it for it in fields_of(group.groups[0]).values() if it.unit)):
                    return length, group, {part.name: number[0]}
        return None

    def _names_the_next(self, field: Field, name: str, rest: list[Token]) -> bool:
        """In "4 spend 2" the name goes with the 2, though in "8 hours 30 minutes" the unit goes with the 8."""
        is_a_name = field_called(self.kind, name) is field and folded(name).rstrip("s") != (field.unit or "").rstrip(
            "s"
        )
        return is_a_name and bool(rest) and number_in(rest[0]) is not None and not self._measure(rest)

    def _signed_term(self, words: list[Token]) -> _Fill | None:
        """As in "-2 partial light", for a list of modifiers with their sources."""
        if not (words[0].text[0] in "+-\N{MINUS SIGN}" and (number := number_in(words[0]))):
            return None
        if field := next(filter(term_parts, self.fields), None):
            source = list(takewhile(lambda word: not number_in(word), words[1:]))
            return 1 + len(source), field, term_of(field, number[0], " ".join(it.text for it in source).rstrip(","))
        return None

    def _bare_number(self, word: Token) -> _Fill | None:
        if not (number := number_in(word)) or number[1]:
            return None
        numbers = [field for field in self.open() if field.takes_numbers]
        # One that takes a word or a number, such as a difficulty, is what a number is likeliest to mean.
        likeliest = [it for it in numbers if it.required][:1] or [it for it in numbers if it.kind == "any"]
        fitting = likeliest or numbers
        if len(fitting) > 1:
            meanings = [Choice(it.name, f"{it.label.lower()} {number[0]}") for it in fitting]
            raise ambiguous(word.text, meanings, "line")
        return (1, fitting[0], number[0]) if fitting else None

    # field=value

    def _assign(self, path: str, token: Token) -> None:
        holder, kind, (*steps, last) = self.given, self.kind, path.split(".")
        field: Field | None = None
        for step in (*steps, last):
            if field:
                if not isinstance(holder := holder.setdefault(field.name, {}), dict):
                    raise Refusal("invalid", f"{field.label} is given twice.", field="line")
                kind = field.groups[0] if field.groups else kind
            field = _part_of(field, step) if field and not field.groups else field_or_refusal(kind, step)
        assert field
        holder[field.name] = value = self._value(field, token)
        if holder is self.given:
            self.asking.character = subject_of(self.asking, field.name, value) or self.asking.character
            self._known = {}

    def _value(self, field: Field, token: Token) -> Any:
        if not token.quoted and token.text[0] in "[{":
            try:
                return msgspec.json.decode(token.text)
            except (msgspec.DecodeError, RecursionError):
                raise Refusal(
                    "invalid", f"A bracket or a quote is out of place in {field.label.lower()}.", field="line"
                ) from None
        if not token.quoted and token.text.lower() in ("none", "null") and "none" not in field.values:
            return [] if field.many else None
        if field.many:
            return [
                self._single(field, token._replace(text=part.strip())) for part in token.text.split(",") if part.strip()
            ]
        return self._single(field, token)

    def _single(self, field: Field, token: Token) -> Any:
        if field.has_choices and field.kind != "number":
            choices = self.choices(field)
            found = called(token.text, choices) or ([] if field.is_open else partly_called(token.text, choices))
            if len(found) > 1:
                raise ambiguous(token.text, found, "line")
            return found[0].value if found else token.text
        if term_parts(field) and (number := number_in(token)) and not number[1]:
            return term_of(field, number[0])
        if field.kind in ("number", "any") and (number := number_in(token)) and number[1] in ("", field.unit):
            return number[0]
        return (
            _FLAGS.get(token.text.lower(), token.text)
            if field.kind in ("flag", "any") and not token.quoted
            else token.text
        )


def is_notation(text: str, *, needs_a_die: bool = True) -> bool:
    try:
        return len(text) <= 200 and (bool(notation.parse(text).dice) or not needs_a_die)
    except Refusal:
        return False


def _part_of(field: Field, key: str) -> Field:
    return (field.item or Field(key, key, "", "any"))._replace(name=key)
