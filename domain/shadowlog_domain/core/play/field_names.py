"""What a line may call a command's fields, and the kinds of field that it reads in their own way."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct

from shadowlog_domain.core.basics.choices import Choice, folded, suggestion
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.play.verbs import spellings

_PROSE = 1000


def field_called(kind: type[Struct], name: str) -> Field | None:
    return _fields_by_word(kind).get(folded(name))


@cache
def _fields_by_word(kind: type[Struct]) -> dict[str, Field]:
    fields = fields_of(kind).values()
    by_word = {folded(field.name): field for field in fields}
    for field in fields:
        for spelling in (*spellings(field.name), *spellings(field.label)):
            by_word.setdefault(spelling, field)
    for field in fields:
        if term_parts(field):  # "modifier" for `modifiers`
            by_word.setdefault(folded(field.name).removesuffix("s"), field)
    # "infosec" for `admin_infosec`
    endings = [(folded(it.name).split()[-1], it) for it in fields if it.kind == "number" and it.required]
    return {word: it for word, it in endings if [other for other, _ in endings].count(word) == 1} | by_word


def field_or_refusal(kind: type[Struct], name: str) -> Field:
    if field := field_called(kind, name):
        return field
    choices = [Choice(field, field) for field in fields_of(kind)]
    raise Refusal(
        "invalid",
        f"This takes nothing called {name[:80]!r}. {suggestion(name, choices)}",
        field="line",
        choices=choices,
    )


def counted_in(unit: str, fields: Iterable[Field]) -> Field | None:
    for field in fields:
        names = (*spellings(field.name), folded(field.label), folded(field.unit or ""))
        if field.kind == "number" and any(it in names for it in (folded(unit), f"{folded(unit)}s")):
            return field
    return None


def term_parts(field: Field) -> dict[str, str] | None:
    """For a list of numbers with their sources: what its two parts are called."""
    if not (field.many and len(field.groups) == 1):
        return None
    parts = {str(it.kind): it.name for it in fields_of(field.groups[0]).values() if it.required}
    return parts if set(parts) == {"text", "number"} else None


def term_of(field: Field, value: int, source: str = "") -> dict[str, Any]:
    parts = term_parts(field) or {}
    return {parts["text"]: source or "modifier", parts["number"]: value}


def is_prose(field: Field) -> bool:
    return (field.most or 0) > _PROSE
