"""Writes a command out as a line, in words or field by field."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.places import Place
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.basics.words import count_of, spaced
from shadowlog_domain.core.lines.drafts import only_character
from shadowlog_domain.core.lines.grammar import UNSPOKEN, declared, term_parts
from shadowlog_domain.core.lines.patterns import given_by, words_in
from shadowlog_domain.core.lines.tokens import QUOTES
from shadowlog_domain.core.lines.vocabulary import PREPOSITIONS
from shadowlog_domain.core.play.names import Json, subject_of
from shadowlog_domain.core.play.verbs import Kind, verb_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.shared.adjust import NO_REASON

_CLOSE = ("character", "template", "name", "roll")
_LEADS = PREPOSITIONS | {"about", "helped_by", "in_place_of"}
_LENGTHS = {"weeks", "days", "hours", "minutes", "seconds"}


def quoted(text: str) -> str:
    return '"' + re.sub(rf"([\\{QUOTES}])", r"\\\1", text) + '"'


def spoken(label: str) -> str:
    """A name needs quotes only if its punctuation would be read. A street name is found without its own."""
    bare = re.sub(f"[{QUOTES}]", "", label)
    return bare if re.fullmatch(r"\w[\w .'\u2019()/-]*", bare) else quoted(label)


def in_words(kind: Kind, command: Json, asking: Asking[Any], *, with_ids: bool = False) -> str:
    """As in `Razor: shoot at Guard 2 with Ares Predator, range long`."""
    subject = command.get("character") or subject_of(asking, "prompt", command.get("prompt"))
    asking, parts = asking.about(subject if isinstance(subject, str) else None, command), list[str]()
    names = {it.value: it.label for it in asking.characters()}
    is_actor = asking.character in names and (kind.role == "player" or "prompt" in command)
    verb, implied = _verb_for(kind, command)
    is_close, told = True, _given(kind, command, asking)
    if any(it.name == "unit" for it in told):  # "8 feet", and not "8 m, unit feet"
        told = [it._replace(unit=command["unit"]) if it.unit else it for it in told if it.name != "unit"]
    for field in told:
        is_said = field.name in implied or (field.name == "character" and is_actor)
        if not is_said and (with_ids or field.name not in UNSPOKEN or (field.name == "id" and field.has_choices)):
            is_close = is_close and (field.required or bool(_leads(kind).get(field.name)) or field.name in _CLOSE)
            for words in _words(kind, field, _terse(field, command[field.name]), asking):
                parts.append(f"{' ' if is_close or not parts else ', '}{words}")
    return (f"{spoken(names[asking.character or ''])}: " if is_actor else "") + verb + "".join(parts)


def _verb_for(kind: Kind, command: Json) -> tuple[str, set[str]]:
    """The one that says most, as "reveal" does for `set_hidden`, and the fields that it says."""
    plain = ((it, given_by(kind, it)) for it in kind.also_called if "<" not in it and "{skill" not in it)
    fitting = [(it, given) for it, given in plain if all(command.get(path[0], ...) == value for path, value in given)]
    pattern, given = max(fitting, key=lambda it: (len(it[1]), -it[0].count(" ")), default=("", ()))
    return (re.sub(r" ?\[[^]]*]", "", words_in(pattern)) if given else verb_of(kind)), {path[0] for path, _ in given}


def _terse(field: Field, value: Any) -> Any:
    """Without the parts of a group that are at their defaults."""
    if isinstance(value, list):
        return [_terse(field, it) for it in value]
    if not isinstance(value, dict) or len(field.groups) != 1 or not (inner := fields_of(field.groups[0])):
        return (
            {key: _terse(field.item, it) for key, it in value.items()}
            if field.item and isinstance(value, dict)
            else value
        )
    told = {
        name: it
        for name, it in value.items()
        if name not in inner or inner[name].required or it != _as_json(inner[name].default)
    }
    return {name: _terse(inner[name], it) if name in inner else it for name, it in told.items()}


def field_by_field(kind: Kind, command: Json, asking: Asking[Any]) -> str:
    asking = asking.about(command.get("character"), command)
    return " ".join(
        (tag_of(kind), *(_pair(it, _terse(it, command[it.name]), asking) for it in _given(kind, command, asking)))
    )


def _given(kind: Kind, command: Json, asking: Asking[Any]) -> list[Field]:
    unsaid = {name.partition(".")[0] for name in kind.unsaid(asking)}
    unsaid |= {"character"} if kind.role == "player" and only_character(asking) else set()
    fields = (it for it in fields_of(kind).values() if it.name in command)
    told = (
        it
        for it in fields
        if it.required
        or it.name in unsaid
        or it.name in _unset_by_default(kind)
        or command[it.name] != _as_json(it.default)
    )
    return sorted(
        told,
        key=lambda it: (
            it.name != "character",
            it.name != "through",  # It decides whose weapons can be named.
            not (it.required and it.name == "name"),
            not it.required,
            it.id_of != "characters",
        ),
    )


@cache
def _unset_by_default(kind: Kind) -> set[str]:
    return {it.encode_name for it in msgspec.structs.fields(kind) if it.default is msgspec.UNSET}


def _as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _words(kind: Kind, field: Field, value: Any, asking: Asking[Any]) -> Iterator[str]:
    label, parts = spaced(field.name), term_parts(field)
    items = value if isinstance(value, list) else [value]
    if value is None and (words := words_for_none(kind, field)):
        yield words
    elif (field.name in UNSPOKEN and not field.has_choices) or field.name == "prompt" or not items or value is None:
        yield _pair(field, value, asking)
    elif field.groups == (Place,):
        lead = "" if field.name == "at" and verb_of(kind).endswith(" to") else f"{label} "
        yield from (f"{lead}{Place(**it)}" for it in items)
    elif field.kind == "flag":
        yield label if value else f"no {label}"
    elif parts and all(isinstance(it, dict) and it.keys() == set(parts.values()) for it in items):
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
        is_the_one = [it for it in fields_of(kind).values() if it.required and it.takes_numbers] == [field]
        if field.unit == field.name or (field.required and unit) or (is_the_one and field.name in ("amount", "value")):
            yield f"{value} {field.unit or ''}".strip()
        else:
            yield f"{field.label.lower()} {value}{unit * (field.label.lower() != field.unit)}"
    elif field.kind == "notation" and isinstance(value, str):
        lead = "" if field.required or field.name in _CLOSE else f"{label} "
        yield lead + value if "#" not in value else _pair(field, value, asking)
    elif field.kind == "text" and isinstance(value, str) and (field.required or field.name in ("name", "reason")):
        lead = "named " if field.name == "name" and not field.required else "for " if field.name == "reason" else ""
        lead = lead or _leads(kind).get(field.name, "")
        yield from [lead + quoted(value)] * (value != NO_REASON or not field.required)
    elif field.kind == "text" and isinstance(value, str):
        yield f"{label} {quoted(value)}"
    elif isinstance(value, dict) and value and value.keys() <= _LENGTHS:
        yield " ".join(count_of(it, unit[:-1]) for unit, it in value.items())
    elif isinstance(value, dict) and any(f"<+{field.name}>" in it for it in declared(kind, "phrases")):
        yield from (f"{it:+} {spaced(key)}" for key, it in value.items())
    else:
        yield _pair(field, value, asking)


@cache
def _leads(kind: Kind) -> dict[str, str]:
    """The word that the command's first plain phrase for a field puts before it."""
    found = (re.fullmatch(r"(?:\[?([a-z_]+)\S* )?<(\w+)(?:\.\.\.)?>", it) for it in reversed(declared(kind, "phrases")))
    return {it[2]: f"{spaced(it[1])} " if it[1] in _LEADS else "" for it in found if it}


def words_for_none(kind: Kind, field: Field) -> str | None:
    """As "unarmed" is for no weapon."""
    found = (it for it in declared(kind, "phrases") if given_by(kind, it) == (((field.name,), None),))
    return next(map(words_in, found), None)


def lead_of(kind: Kind, field: Field) -> str:
    is_bare = field.required or (field.name == "character" and kind.role == "gm")
    return _leads(kind).get(field.name, "" if is_bare else f"{spaced(field.name)} ")


def _labels(field: Field, asking: Asking[Any]) -> dict[Any, str]:
    return {it.value: it.label for it in reversed(asking.nameable(field))} if field.id_of != "prompts" else {}


def _with_names(field: Field, value: Any, asking: Asking[Any]) -> Any:
    """In place of characters' ids. What is typed is a name before it is an id, and nobody knows the ids."""
    if isinstance(value, list):
        return [_with_names(field, it, asking) for it in value]
    if isinstance(value, dict) and len(field.groups) == 1:
        inner = fields_of(field.groups[0])
        return {name: _with_names(inner[name], it, asking) if name in inner else it for name, it in value.items()}
    return _labels(field, asking).get(value, value) if field.id_of == "characters" and type(value) is str else value


def _pair(field: Field, value: Any, asking: Asking[Any]) -> str:
    if not isinstance(text := _with_names(field, value, asking), str):
        return f"{field.name}={msgspec.json.encode(text).decode()}"
    is_plain = re.fullmatch(r"[A-Za-z][\w.-]*", text) and field.kind != "any" and text.lower() not in ("none", "null")
    return f"{field.name}={text if is_plain else quoted(text)}"
