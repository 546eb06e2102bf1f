"""Turns a command as it was sent into the one that is stored, with an id in place of each name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from shadowlog_domain.core.basics.choices import MAX_NAMED, Choice, called, either, folded, slug, suggestion
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import Refusal, RefusalCode
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.dice import notation
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.asking import Asking
from shadowlog_domain.core.rules.rule import Command
from shadowlog_domain.core.rules.ruleset import RuleSet

Json = dict[str, Any]


class _Unmatched(NamedTuple):
    path: str
    text: str
    choices: list[Choice]


class Resolver:
    """For one request. A name that fits nothing is left for the rule to refuse, and `explained` adds the choices."""

    def __init__(self, rules: RuleSet, asking: Asking[Any]) -> None:
        self._verbs = verbs_of(rules)
        self._shapes = rules.shapes
        self._asking = asking
        self._unmatched: list[_Unmatched] = []
        self._new: list[Choice] = []
        """What earlier commands of a batch bring in."""
        self.warnings: list[str] = []

    def decoded(self, sent: Json, shape: Any, at: str, kinds: Mapping[str, type[Struct]] | None = None) -> Any:
        """`at` is where it sits in the request. `kinds` is for what is not a command, by tag."""
        if kinds is None:
            resolved = self._command(sent, at)
            # msgspec works through a union again at each call, which for all commands costs more than the rule.
            if known := self._verbs.by_tag.get(str(resolved.get("type"))):
                shape = self._shapes.get(known, shape)
        else:
            kind = kinds.get(str(sent.get("type")))
            resolved = self._group(kind, sent, at, None) if kind else sent
        try:
            return msgspec.convert(resolved, shape)
        except msgspec.ValidationError as error:
            refusal = refusal_for(error)
            refusal.within(at)
            raise self.explained(refusal) from None

    def explained(self, refusal: Refusal) -> Refusal:
        exact = [it for it in self._unmatched if it.path == refusal.field]
        quoted = [it for it in self._unmatched if repr(it.text) in refusal.detail]
        if (found := exact or quoted) and not refusal.choices:
            refusal.choices = tuple(found[0].choices)
            refusal.detail = f"{refusal.detail} {suggestion(found[0].text, found[0].choices)}".strip()
        return refusal

    def _command(self, sent: Json, path: str) -> Json:
        if not isinstance(tag := sent.get("type"), str):
            return sent
        kind = self._verbs.by_tag.get(tag) or ("." not in tag and self._verbs.by_word.get(folded(tag)))
        if not kind:
            raise self._verbs.unknown(tag, self._asking.seat, f"{path}/type")
        return self._group(kind, sent | {"type": tag_of(kind)}, path, None)

    def _group(self, kind: type[Struct], sent: Json, path: str, character: str | None) -> Json:
        fields, given = fields_of(kind), dict(sent)
        if unknown := sent.keys() - fields.keys() - {kind.__struct_config__.tag_field}:
            raise _unknown_field(min(unknown), fields, path)
        for name in _in_order(kind):
            if name in given:
                asking = self._asking.about(character, given)
                given[name] = self._value(fields[name], given[name], f"{path}/{name}", asking)
                character = subject_of(asking, name, given[name]) or character
        if takes_id_from_name(kind) and "id" not in given:
            given["id"] = self._new_id(kind, given, character)
        return given

    def _value(self, field: Field, value: Any, path: str, asking: Asking[Any]) -> Any:
        if isinstance(value, list) and field.many:
            return [self._value(field, item, f"{path}/{i}", asking) for i, item in enumerate(value)]
        if isinstance(value, dict):
            if field.key and field.item:
                return self._map(field.key, field.item, value, path, asking)
            if Command in field.groups:
                self._new += _brought_in(command := self._command(value, path))
                return command
            tagged = (
                it for it in field.groups if value.get(it.__struct_config__.tag_field) == it.__struct_config__.tag
            )
            kind = field.groups[0] if len(field.groups) == 1 else next(tagged, None)
            return self._group(kind, value, path, asking.character) if kind else value
        if type(value) in (int, float) and field.kind == "notation" and not field.takes_numbers:
            return str(value)
        if isinstance(value, str) and field.kind == "notation":
            with suppress(Refusal):
                self.warnings += filter(None, [notation.parse(value[:200]).ambiguity])
        return self._name(field, value, path, asking) if isinstance(value, str) and field.has_choices else value

    def _map(self, key: Field, item: Field, sent: Json, path: str, asking: Asking[Any]) -> Json:
        resolved = {}
        for name, value in sent.items():
            id = self._name(key, name, path, asking) if key.has_choices else name
            id = slug(id, joint="_") if key.kind == "id" and not key.fits(id) else id
            if id in resolved:
                raise Refusal("invalid", f"{name!r:.80} is given twice.", field=path)
            resolved[id] = self._value(item, value, f"{path}/{id}", asking)
        return resolved

    def _name(self, field: Field, text: str, path: str, asking: Asking[Any]) -> Any:
        if self._is_exact(field, text) or any(text == new.value for new in self._new):
            return text
        choices = asking.nameable(field)
        found = called(text, choices) or called(text, self._new if field.id_of == "characters" else ())
        if len(found) > 1:
            raise ambiguous(text, found, path)
        if found:
            return found[0].value
        choices = list({it.value: it for it in choices}.values())
        if field.is_open:
            near = suggestion(text, choices)
            warning = f"This game has no {field.label.lower()} called {text[:80]!r}, so it is taken as one of your own."
            self.warnings.append(f"{warning} {near}" if near.startswith("Did") else warning)
            return slug(text, joint="_") if field.kind == "id" and not field.fits(text) else text
        self._unmatched.append(_Unmatched(path, text, choices))
        if field.kind == "id" and not field.fits(text):
            code: RefusalCode = "unknown_character" if field.id_of == "characters" else "unknown_id"
            what = "character" if field.id_of == "characters" else field.label.lower()
            raise self.explained(Refusal(code, f"There is no {what} {text[:80]!r} here.", field=path))
        return text

    def _is_exact(self, field: Field, text: str) -> bool:
        """The usual case, which needs no list of choices."""
        scene = self._asking.scene
        if field.id_of == "characters":
            return bool(scene.shows(text, self._asking.seat))
        return text in field.values

    def _new_id(self, kind: type[Struct], given: Json, character: str | None) -> str:
        texts = (
            given.get(name) for name in ("name", *(it.name for it in fields_of(kind).values() if it.kind == "text"))
        )
        name = next((text for text in texts if isinstance(text, str)), tag_of(kind).rpartition(".")[2])
        holders = (self._asking.view, self._asking.about(character).actor())
        maps = (part for holder in holders if holder for part in astuple(holder) if isinstance(part, dict))
        id = slug(name, {*chain.from_iterable(maps), *(str(new.value) for new in self._new)})
        self._new.append(Choice(id, name))
        return id


def takes_id_from_name(kind: type[Struct]) -> bool:
    id = fields_of(kind).get("id")
    return id is not None and id.required and not id.has_choices


def subject_of(asking: Asking[Any], field: str, value: object) -> str | None:
    """Whom a command is for, if this field says."""
    if (
        field == "prompt"
        and isinstance(value, str)
        and (prompt := asking.scene.prompts_seen_by(asking.seat).get(value))
    ):
        return cast(str, prompt.character or next(iter(prompt.blocks), None))
    return value if field == "character" and isinstance(value, str) else None


def ambiguous(text: str, found: Sequence[Choice], field: str) -> Refusal:
    alike = len({folded(it.label) for it in found}) < len(found)
    named = (f"{it.label} ({it.value})" if alike else it.label for it in found[:MAX_NAMED])
    return Refusal("ambiguous", f"{text[:80]!r} could mean {either(named)}. Say which.", field=field, choices=found)


@cache
def _in_order(kind: type[Struct]) -> list[str]:
    """The fields that may hold a name. Whose command it is comes first, since the other choices depend on it."""
    names = (
        it.name for it in fields_of(kind).values() if it.has_choices or it.kind in ("group", "map", "notation", "any")
    )
    return sorted(names, key=lambda name: name not in ("character", "prompt"))


def _brought_in(value: object) -> Iterator[Choice]:
    if isinstance(value, dict):
        if isinstance(id := value.get("id"), str):
            yield Choice(id, str(value.get("name", id)))
        for key, part in value.items():
            if isinstance(part, dict) and isinstance(part.get("name"), str):
                yield Choice(key, part["name"])
            yield from _brought_in(part)
    elif isinstance(value, list):
        for part in value:
            yield from _brought_in(part)


def _unknown_field(name: str, fields: Mapping[str, Field], path: str) -> Refusal:
    choices = [Choice(field, field) for field in fields]
    step = name[:200].replace("~", "~0").replace("/", "~1")
    detail = f"{name[:80]!r} is an unknown field here. {suggestion(name, choices)}".strip()
    return Refusal("invalid", detail, field=f"{path}/{step}", choices=choices)
