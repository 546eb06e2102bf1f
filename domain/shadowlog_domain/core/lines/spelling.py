"""Writes a command out as a line, in words or field by field."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.lines.drafts import NO_REASON
from shadowlog_domain.core.lines.grammar import UNSPOKEN, declared, term_parts
from shadowlog_domain.core.lines.tokens import QUOTES
from shadowlog_domain.core.play.names import Json, subject_of
from shadowlog_domain.core.play.verbs import Kind, verb_of
from shadowlog_domain.core.rules.asking import Asking


def quoted(text: str) -> str:
    return '"' + re.sub(rf"([\\{QUOTES}])", r"\\\1", text) + '"'


def spoken(label: str) -> str:
    """A name needs quotes only if its punctuation would be read."""
    return label if re.fullmatch(r"\w[\w .'\u2019()/-]*", label) else quoted(label)


def in_words(kind: Kind, command: Json, asking: Asking[Any], *, with_ids: bool = False) -> str:
    """As in `Razor: shoot at Guard 2 with Ares Predator, range long`."""
    subject = command.get("character") or subject_of(asking, "prompt", command.get("prompt"))
    asking, parts = asking.about(subject if isinstance(subject, str) else None, command), list[str]()
    names = {it.value: it.label for it in asking.characters()}
    is_actor = asking.character in names and (kind.role == "player" or "prompt" in command)
    for field in _given(kind, command, asking):
        if (field.name in UNSPOKEN and not with_ids) or (field.name == "character" and is_actor):
            continue
        words = list(_words(kind, field, command[field.name], asking))
        is_close = (field.required or field.name in ("character", "template", "name")) and not any(
            "," in it[:1] for it in parts
        )
        parts += [f"{' ' if is_close or not parts else ', '}{it}" for it in words]
    return (
        (f"{spoken(names[asking.character])}: " if is_actor and asking.character else "")
        + verb_of(kind)
        + "".join(parts)
    )


def field_by_field(kind: Kind, command: Json, asking: Asking[Any]) -> str:
    asking = asking.about(command.get("character"), command)
    return " ".join((tag_of(kind), *(_pair(it, command[it.name], asking) for it in _given(kind, command, asking))))


def _given(kind: Kind, command: Json, asking: Asking[Any]) -> list[Field]:
    unsaid = {name.partition(".")[0] for name in kind.unsaid(asking)}
    fields = (it for it in fields_of(kind).values() if it.name in command)
    told = (it for it in fields if it.required or it.name in unsaid or command[it.name] != _as_json(it.default))
    return sorted(told, key=lambda it: (it.name != "character", not it.required, it.id_of != "characters"))


def _as_json(value: object) -> Any:
    return None if value is msgspec.UNSET else msgspec.json.decode(msgspec.json.encode(value))


def _words(kind: Kind, field: Field, value: Any, asking: Asking[Any]) -> Iterator[str]:
    label, parts = spaced(field.name), term_parts(field)
    items = value if isinstance(value, list) else [value]
    if field.name in UNSPOKEN or not items or value is None:
        yield _pair(field, value, asking)
    elif field.kind == "flag":
        yield label if value else f"no {label}"
    elif parts and all(_is_a_plain_term(field, it) for it in items):
        for it in items:
            source = it[parts["text"]]
            yield f"{it[parts['number']]:+}" + ("" if source == "modifier" else f" {quoted(source)}")
    elif (
        field.has_choices
        and all(it in _labels(field, asking) for it in items if not isinstance(it, dict | list))
        and field.kind not in ("number", "group")
    ):
        named = " and ".join(spoken(_labels(field, asking)[it]) for it in items)
        yield lead_of(kind, field) + named
    elif type(value) is int:
        unit = f" {field.unit}" if field.unit and field.unit != field.name else ""
        yield f"{value}{unit}" if unit and field.required else f"{field.label.lower()} {value}{unit}"
    elif field.kind == "notation" and isinstance(value, str):
        yield value if "#" not in value else _pair(field, value, asking)
    elif field.kind == "text" and isinstance(value, str) and (field.required or field.name in ("name", "reason")):
        lead = "named " if field.name == "name" and not field.required else "for " if field.name == "reason" else ""
        yield from [lead + quoted(value)] * (value != NO_REASON or not field.required)
    else:
        yield _pair(field, value, asking)


def _is_a_plain_term(field: Field, term: Any) -> bool:
    inner = fields_of(field.groups[0])
    return isinstance(term, dict) and all(
        inner[name].required or it == _as_json(inner[name].default) for name, it in term.items() if name in inner
    )


@cache
def _leads(kind: Kind) -> dict[str, str]:
    """The word that the command's first plain phrase for a field puts before it."""
    found = (re.fullmatch(r"(?:\[?([a-z]+)\S* )?<(\w+)>", it) for it in reversed(declared(kind, "phrases")))
    return {it[2]: f"{it[1]} " if it[1] else "" for it in found if it}


def lead_of(kind: Kind, field: Field) -> str:
    is_bare = field.required or (field.name == "character" and kind.role == "gm")
    return _leads(kind).get(field.name, "" if is_bare else f"{spaced(field.name)} ")


def _labels(field: Field, asking: Asking[Any]) -> dict[Any, str]:
    return {it.value: it.label for it in reversed(asking.nameable(field))} if field.id_of != "prompts" else {}


def _pair(field: Field, value: Any, asking: Asking[Any]) -> str:
    if not isinstance(value, str):
        return f"{field.name}={msgspec.json.encode(value).decode()}"
    # What is typed is a name before it is an id, and someone else may be called what this one's id is.
    text = _labels(field, asking).get(value, value) if field.id_of == "characters" else value
    is_plain = re.fullmatch(r"[A-Za-z][\w.-]*", text) and field.kind != "any" and text.lower() not in ("none", "null")
    return f"{field.name}={text if is_plain else quoted(text)}"
