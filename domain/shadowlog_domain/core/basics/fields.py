"""A type's fields as a player meets them: forms, names and typed lines all go by this."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, Struct, inspect

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.words import capitalised, spaced

FieldKind = Literal["text", "id", "notation", "number", "flag", "word", "group", "map", "any"]


class Field(NamedTuple):
    name: str
    label: str
    description: str
    kind: FieldKind
    required: bool = False
    default: Any = None
    many: bool = False
    """Whether it takes a list of its kind."""
    unit: str | None = None
    least: int | None = None
    most: int | None = None
    """Of a number, or of a text's length."""
    pattern: str | None = None
    values: tuple[str, ...] = ()
    """The listed values, in the order that they are declared."""
    groups: tuple[type[Struct], ...] = ()
    key: "Field | None" = None
    item: "Field | None" = None
    """With `key`, the two sides of a map."""
    id_of: str | None = None
    lookup: Callable[[Any], Iterable[Choice]] | None = None
    aliases: Callable[[Any], Iterable[Choice]] | None = None
    is_open: bool = False
    """Whether a value that `lookup` does not give is allowed too."""
    claim: bool = False
    is_moment: bool = False
    takes_numbers: bool = False
    say: Callable[[Any], str] | None = None
    decimals: int = 0

    def fits(self, id: str) -> bool:
        return len(id) <= (self.most or len(id)) and re.search(self.pattern or "", id) is not None

    @property
    def has_choices(self) -> bool:
        return bool(self.values or self.id_of or self.lookup)


@cache
def fields_of(kind: type[Struct]) -> dict[str, Field]:
    """By their names on the wire."""
    info: Any = inspect.type_info(kind)
    hints = {field.name: field.type for field in msgspec.structs.fields(kind)}
    found = {}
    for field in info.fields:
        made = _field(field.encode_name, field.type, hints[field.name])
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        found[made.name] = made._replace(required=field.required, default=None if default is NODEFAULT else default)
    return found


def _field(name: str, info: inspect.Type, hint: Any) -> Field:
    notes: dict[str, Any] = {}
    many = any(isinstance(part, inspect.CollectionType | inspect.TupleType) for part in _bare(info, notes, lists=False))
    leaves = _bare(info, notes, lists=True)
    kinds = {_kind(leaf, notes) for leaf in leaves}
    first: Any = leaves[0] if leaves else None
    is_map = kinds == {"map"}
    listed = [value for leaf in leaves if isinstance(leaf, inspect.LiteralType) for value in leaf.values]
    kinds -= {"number"} if "notation" in kinds else set()  # A number is dice notation too.
    return Field(
        name=name,
        label=notes.get("label") or capitalised(spaced(name)),
        description=notes.get("description", ""),
        kind=kinds.pop() if len(kinds) == 1 else "any",
        many=many,
        takes_numbers=any(isinstance(leaf, inspect.IntType) for leaf in leaves),
        unit=notes.get("unit"),
        least=getattr(first, "ge", None),
        most=getattr(first, "le", None) or getattr(first, "max_length", None),
        pattern=getattr(first, "pattern", None),
        values=tuple(
            value for value in dict.fromkeys((*_literals(hint), *listed)) if value in listed and isinstance(value, str)
        ),
        groups=tuple(get_origin(leaf.cls) or leaf.cls for leaf in leaves if isinstance(leaf, inspect.StructType)),
        key=_field(name, first.key_type, hint) if is_map else None,
        item=_field(name, first.value_type, hint) if is_map else None,
        id_of=notes.get("x-id-of"),
        lookup=notes.get("lookup"),
        aliases=notes.get("aliases"),
        is_open=notes.get("is_open", False),
        claim=notes.get("claim", False),
        is_moment=notes.get("is_moment", False),
        say=notes.get("say"),
        decimals=notes.get("decimals", 0),
    )


def _bare(info: inspect.Type, notes: dict[str, Any], *, lists: bool) -> list[inspect.Type]:
    """The types inside unions and annotations, and with `lists` inside those too. The outermost note wins."""
    match info:
        case inspect.Metadata():
            for key, note in ((info.extra_json_schema or {}) | (info.extra or {})).items():
                notes.setdefault(key, note)
            return _bare(info.type, notes, lists=lists)
        case inspect.UnionType(types=parts):
            return [leaf for part in parts for leaf in _bare(part, notes, lists=lists)]
        case inspect.TupleType(item_types=parts) if lists:
            return [leaf for part in parts for leaf in _bare(part, notes, lists=lists)]
        case inspect.CollectionType() if lists:
            return _bare(info.item_type, notes, lists=lists)
    return [] if isinstance(info, inspect.NoneType) else [info]


def _kind(info: inspect.Type, notes: dict[str, Any]) -> FieldKind:
    match info:
        case inspect.StrType():
            return "notation" if notes.get("is_notation") else "id" if info.pattern else "text"
        case inspect.LiteralType():
            return "word" if isinstance(info.values[0], str) else "number"
    kinds: dict[type, FieldKind] = {
        inspect.IntType: "number",
        inspect.BoolType: "flag",
        inspect.StructType: "group",
        inspect.DictType: "map",
    }
    return kinds.get(type(info), "any")


def _literals(hint: Any) -> Iterator[Any]:
    """msgspec sorts them, which would put "long" before "short"."""
    if get_origin(hint) is Literal:
        yield from get_args(hint)
    else:
        for part in get_args(hint):
            yield from _literals(part)
