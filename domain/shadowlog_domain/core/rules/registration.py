"""Finds the mistakes in a rule set when it is made, so that they never reach a table."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import inspect

from shadowlog_domain.core.basics.refusal import BrokenRule
from shadowlog_domain.core.basics.type_parts import parts_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.rules.command import Command, Query
from shadowlog_domain.core.rules.event import Event, SheetEvent
from shadowlog_domain.core.rules.scene import Character, Scene
from shadowlog_domain.core.rules.shared.prompts import Prompt

_UNSTORABLE: dict[type, str] = {
    inspect.FloatType: "a float, which the record cannot hash. Count in a smaller unit",
    inspect.SetType: "a set, whose order would change the hash. Use a tuple",
    inspect.FrozenSetType: "a set, whose order would change the hash. Use a tuple",
    **dict.fromkeys(
        (inspect.NamedTupleType, inspect.TypedDictType, inspect.DataclassType, inspect.CustomType),
        "a type in which a hidden character would go unnoticed. Use a Value",
    ),
}


def check_rule_set(id: str, own: Sequence[type[Any]], scene: type[Scene[Any]], sheet: type[Character]) -> None:
    """`own` is the commands, events and queries of its topics."""
    if mistakes := [
        *_in_tags(id, own),
        *_in_classes(own),
        *_in_types(id, own, scene),
        *_unlisted(id, own),
        *_in_scene(scene, sheet),
    ]:
        raise BrokenRule(f"The rule set {id} cannot be used. " + " ".join(mistakes))


def _in_tags(id: str, own: Sequence[type[Any]]) -> Iterator[str]:
    taken: dict[tuple[bool, str], type] = {}
    for kind in own:
        if not tag_of(kind).startswith(f"{id}."):
            yield f"The tag of {kind.__name__} must start with '{id}.'."
        if (other := taken.setdefault((issubclass(kind, Event), tag_of(kind)), kind)) is not kind:
            yield f"{kind.__name__} has the same tag as {other.__name__}."


def _in_classes(own: Sequence[type[Any]]) -> Iterator[str]:
    for kind in own:
        name = kind.__name__
        if issubclass(kind, Command) and kind.play is Command.play:
            yield f"{name} has no `play`."
        for expression in (it for its in getattr(kind, "doubts_in", {}).values() for it in its):
            try:
                re.compile(expression)
            except re.error:
                yield f"{name}.doubts_in has {expression!r}, which is not a regular expression."
        if issubclass(kind, Query) and kind.answer is Query.answer:
            yield f"{name} has no `answer`."
        if issubclass(kind, Event) and not hasattr(kind, "seen_by"):
            yield f"{name} does not say who sees it."
        if issubclass(kind, Event) and kind.tell is Event.tell:
            yield f"{name} has no `tell`."
        if issubclass(kind, SheetEvent) and (kind.tell, kind.told) == (SheetEvent.tell, SheetEvent.told):
            yield f"{name} has neither `tell` nor `told`."


def _in_scene(scene: type[Scene[Any]], sheet: type[Character]) -> Iterator[str]:
    if scene.view is Scene.view:
        yield f"{scene.__name__} has no `view`."
    elif "return" not in scene.view.__annotations__:
        yield f"{scene.__name__}.view needs its return type, which the API's schema is made from."
    if not isinstance(sheet, type):
        yield f"{scene.__name__} must be a class of your own, based on Scene[YourSheet]."
    elif sheet.condition is Character.condition:
        yield f"{sheet.__name__} has no `condition`."
    for kind in scene.hideable:
        if kind not in scene.__struct_fields__:
            yield f"{scene.__name__}.hideable names {kind!r}, which is not one of its fields."


def _in_types(id: str, own: Sequence[type[Any]], scene: type) -> Iterator[str]:
    for where, info in parts_of((*own, *_beside(Prompt, id, own), scene)):
        if type(info) in _UNSTORABLE:
            yield f"{where} is {_UNSTORABLE[type(info)]}."
        elif isinstance(info, inspect.StructType) and issubclass(info.cls, Event):
            for field in info.fields:
                if field.name == "character" and isinstance(field.type, inspect.StrType):
                    yield f"{info.cls.__name__}.character must be a CharacterId, or it would announce a hidden one."


def _unlisted(id: str, own: Sequence[type[Any]]) -> Iterator[str]:
    listed = set(map(tag_of, own))
    for kind in _beside(Event, id, own):
        if tag_of(kind) not in listed:
            yield f"{kind.__name__} is in {kind.__module__}, which is not among the topics."


def _beside(base: type[Any], id: str, own: Sequence[type[Any]]) -> Iterator[type[Any]]:
    """The loaded classes with this rule set's prefix, in the package that its topics come from."""
    packages = {kind.__module__.partition(".")[0] for kind in own}
    for kind in base.__subclasses__():
        if tag_of(kind).startswith(f"{id}.") and kind.__module__.partition(".")[0] in packages:
            yield kind
        yield from _beside(kind, id, own)
