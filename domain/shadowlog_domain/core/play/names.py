"""Turns a command as it was sent into the one that is stored, with an id in place of each name."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from shadowlog_domain.core.basics.choices import Choice, called, folded, slug, suggestion
from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.naming import ambiguous
from shadowlog_domain.core.basics.refusal import Refusal, RefusalCode
from shadowlog_domain.core.basics.seats import ALL_SEEING
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.dice import notation
from shadowlog_domain.core.log.entry import utf16
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.asking import Asking, Lookup
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.arrivals import (
    MAX_SPAWNED,
    BringCharacter,
    Spawn,
    UpdateCharacter,
    numbered,
    templates_of,
    unnumbered,
)
from shadowlog_domain.core.rules.shared.cast import NewCharacter
from shadowlog_domain.core.rules.shared.editing import EditSheet
from shadowlog_domain.core.rules.shared.options import SetOptions

Json = dict[str, Any]


class _Unmatched(NamedTuple):
    path: str
    text: str
    choices: list[Choice]


class Resolver:
    """For one request. A name that fits nothing is left for the rule to refuse, and `explained` adds the choices."""

    def __init__(self, rules: RuleSet, asking: Asking[Any], ids: Iterable[str] = (), *, amending: bool = False) -> None:
        """`ids` are for the characters that are given none."""
        self._rules = rules
        self._ids = iter(ids)
        self._amending = amending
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
            return msgspec.convert(_as_stored(resolved), shape)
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
        command = self._group(kind, sent | {"type": tag_of(kind)}, path, None)
        self._check_contents(command, kind, path)
        return self._with_ids(command) if kind is Spawn else command

    def _check_contents(self, command: Json, kind: type[Struct], path: str) -> None:
        """Of the fields that take any JSON. A request is stored without being played."""
        try:
            if kind is BringCharacter and isinstance(sheet := command.get(field := "sheet"), dict):
                identity = {name: command.get(name) for name in ("id", "name")}
                msgspec.convert(identity | sheet, self._rules.sheet)
                if _has_a_huge_number(sheet):
                    raise Refusal(
                        "invalid", "A number on that sheet is too large, or not whole.", field=f"{path}/sheet"
                    )
            elif kind is EditSheet and _has_a_huge_number(command.get(field := "changes")):
                raise Refusal("invalid", "A number on that sheet is too large, or not whole.", field=f"{path}/changes")
            elif kind is SetOptions and isinstance(options := command.get(field := "options"), dict):
                msgspec.convert(options, self._rules.options)
            elif kind is UpdateCharacter and isinstance(adding := command.get(field := "command"), dict):
                command[field] = self._command(adding | {"id": command.get("character")}, f"{path}/command")
                msgspec.convert(command[field], self._rules.game_command)
        except msgspec.ValidationError as error:
            refusal = refusal_for(error)
            refusal.detail = (
                f"That is not a sheet of this game. {refusal.detail}" if field == "sheet" else refusal.detail
            )
            refusal.within(f"{path}/{field}")
            raise refusal from None

    def _with_ids(self, spawn: Json) -> Json:
        spawn = Spawn.unsaid(self._asking.about(None, spawn)) | spawn
        ids = spawn.get("ids")
        count = spawn.setdefault("count", len(ids) if isinstance(ids, list) and ids else 1)
        if type(count) is not int or not 0 < count <= MAX_SPAWNED:
            return spawn
        if ids is None or (self._amending and isinstance(ids, list)):  # An amendment may change only the count.
            unused = (id for id in self._ids if id not in (ids or ()))
            spawn["ids"] = ids = list(islice(chain(ids or (), unused), count))
        known = [*self._asking.characters(), *self._new]
        usual = (
            it.label
            for it in (*known, *templates_of(self._asking))
            if it.value in (spawn.get("copy"), spawn.get("template"))
        )
        if isinstance(ids, list) and isinstance(base := spawn.get("name") or unnumbered(next(usual, "")), str):
            taken = [
                it.name
                for it in self._asking.scene.cast()
                if not it.hidden or (spawn.get("hidden") and self._asking.seat.is_gm)
            ]
            self._new += map(Choice, map(str, ids), numbered(base, count, [*taken, *(it.label for it in self._new)]))
        return spawn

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
            _require_one_meaning(value, path)
            if field.takes_numbers and value.isascii() and value.isdigit() and len(value) < 4:
                return int(value)
        return self._name(field, value, path, asking) if isinstance(value, str) and field.has_choices else value

    def _map(self, key: Field, item: Field, sent: Json, path: str, asking: Asking[Any]) -> Json:
        resolved = {}
        for name, value in sent.items():
            id = self._name(key, name, path, asking) if key.has_choices else name
            id = _as_id(key, id, path) if key.kind == "id" else id
            if id in resolved:
                raise Refusal("invalid", f"{name!r:.80} is given twice.", field=path)
            resolved[id] = self._value(item, value, f"{path}/{id}", asking)
        return resolved

    def _name(self, field: Field, text: str, path: str, asking: Asking[Any]) -> Any:
        if self._is_exact(field, text) or any(text == new.value for new in self._new):
            return text
        choices = asking.nameable(field)
        found = called(text, choices) or called(text, self._new if field.id_of == "characters" else ())
        if not found and field.aliases:
            found = [it for it in field.aliases(asking) if folded(it.label) == folded(text)]
        if len(found) > 1:
            raise ambiguous(text, found, path)
        if found:
            return found[0].value
        choices = list({it.value: it for it in choices}.values())
        if field.is_open:
            near = suggestion(text, choices)
            warning = f"This game has no {field.label.lower()} called {text[:80]!r}, so it is taken as one of your own."
            self.warnings.append(f"{warning} {near}" if near.startswith("Did") else warning)
            return _as_id(field, text, path) if field.kind == "id" else text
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
        return text in field.values or (not field.id_of and text in _games_own(self._rules, field.lookup))

    def _new_id(self, kind: type[Struct], given: Json, character: str | None) -> str:
        texts = (
            given.get(name) for name in ("name", *(it.name for it in fields_of(kind).values() if it.kind == "text"))
        )
        name = next((text for text in texts if isinstance(text, str)), tag_of(kind).rpartition(".")[2])
        if issubclass(kind, NewCharacter):
            self._new.append(Choice(next(self._ids), name))
            return str(self._new[-1].value)
        holders = (self._asking.view, self._asking.about(character).actor())
        maps = (part for holder in holders if holder for part in astuple(holder) if isinstance(part, dict))
        id = slug(name, {*chain.from_iterable(maps), *(str(new.value) for new in self._new)})
        self._new.append(Choice(id, name))
        return id


@cache
def _games_own(rules: RuleSet, lookup: Lookup | None) -> frozenset[str | int]:
    """What can be named even in an empty scene, such as the game's skills."""
    blank = rules.asking(rules.scene(), ALL_SEEING)
    return frozenset(it.value for it in or_else(list[Choice](), lambda: list(lookup(blank)))) if lookup else frozenset()


def _require_one_meaning(dice: str, path: str) -> None:
    ambiguity = ""
    with suppress(Refusal):  # The rule says what is wrong with it.
        ambiguity = notation.parse(dice[:200]).ambiguity
    if ambiguity:
        raise Refusal("ambiguous", ambiguity, field=path)


def _as_id(field: Field, text: str, path: str) -> str:
    """In its own script where the field allows that, since two words may sound alike."""
    if text.isascii() and field.fits(text):
        return text
    own = "_".join(folded(text).split())[: field.most]
    if not any(map(str.isalnum, own)):
        raise Refusal("invalid", f"{text[:80]!r} needs a letter or a digit in it.", field=path)
    return own if field.fits(own) else slug(text, joint="_")


def _as_stored(value: Any) -> Any:
    """With its keys in the order that the log will give them back in, so that it plays the same both times."""
    if isinstance(value, dict):
        return {key: _as_stored(value[key]) for key in sorted(value, key=utf16)}
    return list(map(_as_stored, value)) if isinstance(value, list) else value


def _has_a_huge_number(value: Any) -> bool:
    """One that JSON cannot carry exactly, and so no other program could hash."""
    if isinstance(value, dict | list):
        return any(map(_has_a_huge_number, value.values() if isinstance(value, dict) else value))
    return type(value) is float or (type(value) is int and abs(value) >= 2**53)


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
