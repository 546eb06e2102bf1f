"""`field=value`, by which any field of any command can be given."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from shadowlog_domain.core.basics.choices import Choice, called, partly_called
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.lines.grammar import labels_of, term_parts
from shadowlog_domain.core.lines.numbers import numbers_at
from shadowlog_domain.core.lines.patterns import Given, Path, field_at
from shadowlog_domain.core.lines.tokens import Token, keys_of, tokens_of
from shadowlog_domain.core.lines.vocabulary import UNITS

_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Whole(msgspec.Struct):
    """A value for the whole of a field, and not one more item of its list."""

    value: Any


@cache
def fields_by_word(kind: type[Struct]) -> dict[str, Field]:
    fields = fields_of(kind).values()
    return {label: it for it in fields for label in labels_of(it)} | {" ".join(keys_of(it.name)): it for it in fields}


def path_of(kind: type[Struct], name: str) -> Path | None:
    path: Path = ()
    for step in name.split("."):
        outer = field_at(kind, path) if path else None
        if outer and not outer.groups:
            if outer.kind not in ("map", "any"):
                return None
            path += (step,)
        elif field := fields_by_word(outer.groups[0] if outer else kind).get(" ".join(keys_of(step))):
            path += (field.name,)
        else:
            return None
    return path


def readings_of(kind: type[Struct], pair: Token, choices: Callable[[Field], list[Choice]]) -> list[Given]:
    """More than one, if its name fits more than one thing."""
    if not (path := path_of(kind, pair.key)) or (not pair.text and not pair.quoted):
        return []
    field = field_at(kind, path)
    if not pair.quoted and pair.text[0] in "[{":
        try:
            return [((path, Whole(msgspec.json.decode(pair.text))),)]
        except (msgspec.DecodeError, RecursionError):
            return []
    if not pair.quoted and pair.text.lower() in ("none", "null") and pair.text.lower() not in field.values:
        return [((path, Whole([] if field.many else None)),)]
    if (parts := term_parts(field)) and (number := _number(field, pair.text)) is not None:
        return [(((*path, parts["number"]), number),)]
    texts = [it.strip() for it in pair.text.split(",") if it.strip()] if field.many else [pair.text]
    values = [_values(field, text, choices, quoted=pair.quoted) for text in texts]
    unsure = next((i for i, its in enumerate(values) if len(its) > 1), 0)
    return [
        tuple((path, value if i == unsure else its[0]) for i, its in enumerate(values))
        for value in (values[unsure] if values else ())
    ]


def _values(field: Field, text: str, choices: Callable[[Field], list[Choice]], *, quoted: bool) -> list[Any]:
    may_be_a_number = not quoted and (field.takes_numbers or field.kind in ("number", "any"))
    if may_be_a_number and (number := _number(field, text)) is not None:
        return [number]
    if field.has_choices and field.kind != "number":
        known = choices(field)
        found = called(text, known, typed=True) or ([] if field.is_open else partly_called(text, known))
        return [it.value for it in found] or [text]
    return [_FLAGS.get(text.lower(), text) if field.kind in ("flag", "any") and not quoted else text]


def _number(field: Field, text: str) -> int | None:
    tokens = tokens_of(text)
    for number in numbers_at(tokens, 0) if tokens and tokens[0].kind == "number" else ():
        rest = [it.key for it in tokens[number.end :]]
        if number.value.denominator == 1 and (
            not rest or " ".join(rest) in (field.unit, *UNITS.get(field.unit or "", ()))
        ):
            return int(number.value)
    return None
