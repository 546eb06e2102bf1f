"""A request in words, for the GM who is to grant it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.words import said, spaced
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.rules.scene import Character, Scene
from shadowlog_domain.core.rules.shared.arrivals import Spawn
from shadowlog_domain.core.rules.shared.editing import EditSheet
from shadowlog_domain.core.rules.table import Table


def summary_of(parts: Sequence[Command[Any]], table: Table[Scene[Any]]) -> str:
    """Nothing is left out, and the sender's own words are in quotes, so that they cannot pass for a command."""
    whole = table.has(CoreChange.WHOLE_REQUESTS)
    told = "; ".join(_described(part, table.scene, whole) for part in parts)
    if not whole:
        return told[:400]
    return f"{len(parts)} things: {told}" if len(parts) > 1 else told


def _described(command: Command[Any], scene: Scene[Any], whole: bool) -> str:
    """As in "Shoot: character Vee, target Mutt, modifier 10"."""
    if isinstance(command, Spawn) and command.template and command.count == 1 and not command.hidden:
        name = _quoted(command.name) if whole and command.name else command.name
        return f"a ready-made {spaced(command.template)}" + (f" called {name}" if name else "")
    if isinstance(command, EditSheet) and command.character in scene.characters:
        sheet: Character = scene.characters[command.character]
        fields = fields_of(type(sheet))
        changes = (
            f"{fields[name].label if name in fields else name}: {_edit(fields.get(name), it)}"
            for name, it in command.changes.items()
        )
        return f"a change to {sheet.name}'s sheet ({'; '.join(changes)})"
    told = []
    for name, value in msgspec.to_builtins(command).items():
        field = fields_of(type(command)).get(name)
        if not field or (name in ("id", "ids", "left_out") and not (whole and field.has_choices)):
            continue
        if field.required or value != msgspec.to_builtins(field.default):
            told.append(f"{field.label.lower()} {_in_words(value, field, scene, whole)}")
    return f"{command.title()}: {', '.join(told)}" if told else command.title()


def _edit(field: Field | None, value: Any) -> str:
    if field and field.decimals and type(value) is int:
        return f"{Decimal(value).scaleb(-field.decimals):,}"
    if isinstance(value, dict):
        return ", ".join(
            f"{spaced(key) if key.isidentifier() else _quoted(key)} {_edit(None, it)}" for key, it in value.items()
        )
    return "removed" if value is None else _quoted(said(value)) if isinstance(value, str | list) else said(value)


def _in_words(value: Any, field: Field, scene: Scene[Any], whole: bool) -> str:
    if isinstance(value, str) and field.id_of == "characters" and value in scene.characters:
        return str(scene.characters[value].name)
    if not whole:
        return value if isinstance(value, str) and field.kind == "text" else said(value)
    if isinstance(value, list | tuple) and value:
        return ", ".join(_in_words(item, field, scene, whole) for item in value)
    if isinstance(value, dict) and len(field.groups) == 1:
        parts = ((it, value.get(name)) for name, it in fields_of(field.groups[0]).items())
        given = (
            f"{spaced(it.name)} {_in_words(part, it, scene, whole)}"
            for it, part in parts
            if part is not None and (it.required or part != msgspec.to_builtins(it.default))
        )
        return ", ".join(given)
    is_typed = isinstance(value, str) and field.kind in ("text", "any") and not field.has_choices
    return _quoted(value) if is_typed else " ".join(said(value).split())


def _quoted(text: str) -> str:
    return "\u201c" + " ".join(text.replace("\u201d", '"').split()) + "\u201d"
