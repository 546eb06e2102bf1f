"""Finds, by their declared types, the fields in which people write freely, and rewrites them."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.dice.notation import with_asides
from shadowlog_domain.core.log.dispute_commands import Dispute
from shadowlog_domain.core.log.edits import Carried
from shadowlog_domain.core.log.entry import Throw
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.arrivals import BringCharacter, UpdateCharacter
from shadowlog_domain.core.rules.shared.editing import EditSheet

T = TypeVar("T")
Role = Literal["text", "reference", "notation", "fixed", "other"]
"""Text is written freely. A reference names something that was written elsewhere. Fixed is an id or a game's word."""

_FIXED = {"address", "character", "commitment", "hash", "id", "origin", "owners", "run", "seat", "via"}
_PROSE = {"action", "goal", "name", "note", "reason", "reply", "title"}


class Place(NamedTuple):
    holder: Any
    field: str
    role: Role

    @property
    def kind(self) -> Any:
        return type(self.holder)


Rewrite = Callable[[Place, str], str]


def rewritten(rules: RuleSet, value: T, rewrite: Rewrite) -> T:
    """A copy in which `rewrite` has had each typed text, reference, and label or comment of dice."""

    def visit(place: Place, text: str) -> str:
        if place.role == "notation":  # A label cannot hold brackets, and the dice must still be read.
            new = with_asides(text, lambda aside: _without_brackets(aside, rewrite(place, aside)))
        elif place.role == "other" or text.casefold() in _listed(place.kind, place.field):
            return text
        else:
            new = rewrite(place, text)
        return new if new == text else new[: _longest(place.kind, place.field)]

    return _copy(rules, value, Place(None, "", "fixed"), visit)  # type: ignore[no-any-return]


def without_words(value: T) -> T:
    """What is left when only ids, figures and the games' own words count."""
    return _copy(None, value, Place(None, "", "fixed"), lambda place, text: "")  # type: ignore[no-any-return]


def _without_brackets(old: str, new: str) -> str:
    return new if new == old else new.replace("[", "").replace("]", "")


def _copy(rules: RuleSet | None, value: Any, place: Place, visit: Rewrite) -> Any:
    if isinstance(value, Struct):
        parts = {
            name: _copy(rules, getattr(value, name), Place(value, name, role), visit)
            for name, role in _roles(type(value)).items()
        }
        return replace(value, **parts | (_payload(rules, value, visit) if rules else {}))
    if isinstance(value, dict):
        return {key: _copy(rules, item, place, visit) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return type(value)(_copy(rules, item, place, visit) for item in value)
    return visit(place, value) if isinstance(value, str) and place.role != "fixed" else value


def _payload(rules: RuleSet, holder: Struct, visit: Rewrite) -> dict[str, Any]:
    """For the fields that hold a sheet or a command as plain JSON."""

    def through(kind: Any, document: dict[str, Any], id: str) -> Any:
        try:
            typed = msgspec.convert(document | {"id": id}, kind)
        except msgspec.ValidationError:  # Release 2 stored a request whatever was in it.
            return _copy(rules, document, Place(holder, "sheet", "text"), visit)
        return _merged(document, plain(_copy(rules, typed, Place(None, "", "fixed"), visit))) | _only(document, "id")

    match holder:
        case BringCharacter():
            return {"sheet": through(rules.sheet, holder.sheet, holder.id)}
        case UpdateCharacter():
            return {"command": through(rules.game_command, holder.command, holder.character)}
        case Dispute(instead=dict() as instead):
            typed = msgspec.convert(instead, rules.game_command)
            return {"instead": _merged(instead, plain(_copy(rules, typed, Place(None, "", "fixed"), visit)))}
        case EditSheet():
            return {"changes": _copy(rules, holder.changes, Place(holder, "changes", "text"), visit)}
        case Carried():
            return {"sheets": {id: through(rules.sheet, sheet, id) for id, sheet in holder.sheets.items()}}
    return {}


def _only(document: dict[str, Any], key: str) -> dict[str, Any]:
    return {key: document[key]} if key in document else {}


def _merged(old: Any, new: Any) -> Any:
    """The new texts in the old shape, which may leave out defaults."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _merged(item, new.get(key, item)) for key, item in old.items()}
    if isinstance(old, list) and isinstance(new, list):
        return list(map(_merged, old, new))
    return new if isinstance(old, str) else old


@cache
def _longest(kind: type[Struct], name: str) -> int:
    field = fields_of(kind).get(name)
    return field.most if field and field.most and field.kind in ("text", "notation") else 200


@cache
def _listed(kind: type[Struct], name: str) -> set[str]:
    """The game's own names for a field that also takes a sender's. The rules need them, so they stay."""
    info: Any = inspect.type_info(kind)
    field = next(it for it in info.fields if it.name == name)
    parts = getattr(field.type, "types", (field.type,))
    schemas = (it.extra_json_schema or {} for it in (field.type, *parts) if isinstance(it, inspect.Metadata))
    return {str(example).casefold() for schema in schemas for example in schema.get("examples", ())}


@cache
def _roles(kind: type[Struct]) -> dict[str, Role]:
    info: Any = inspect.type_info(kind)
    fixed = _FIXED | ({"label"} if kind in (Roll, Throw) else set())
    roles: dict[str, Role] = {it.name: "fixed" if it.name in fixed else _role(it.type) for it in info.fields}
    return {name: "text" if role == "other" and name in _PROSE else role for name, role in roles.items()}


def _role(info: inspect.Type) -> Role:
    match info:
        case inspect.Metadata(extra={"is_notation": True}):
            return "notation"
        case inspect.Metadata(extra={"lookup": _, "is_open": False}) if _role(info.type) == "text":
            return "reference"
        case (
            inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner) | inspect.DictType(value_type=inner)
        ):
            return _role(inner)
        case inspect.UnionType():
            roles = set(map(_role, info.types))
            return next((role for role in get_args(Role) if role in roles), "other")
        case inspect.LiteralType() | inspect.StrType(pattern=str()):
            return "fixed"
        case inspect.StrType(max_length=int()):
            return "text"
    return "other"
