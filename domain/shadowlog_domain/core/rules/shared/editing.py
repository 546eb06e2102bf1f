"""Changing a sheet as one would on paper."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import CharacterId, about, plain
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.scene import Character, Scene
from shadowlog_domain.core.rules.shared.arrivals import SheetUpdated
from shadowlog_domain.core.rules.shared.cast import SheetFiled
from shadowlog_domain.core.rules.table import Table


def editable_fields(sheet: type[Character]) -> list[tuple[str, Field]]:
    """Each with its box on the paper sheet."""
    return [(box, fields_of(sheet)[name]) for box, names in sheet.editable.items() for name in names]


class EditSheet(Command[Any], tag="edit_sheet"):
    """Change parts of a sheet: add a skill, change gear. The catalogue's `sheet_fields` lists them.

    A group or a map keeps what is not named, and null takes a key out of it. A list is replaced whole.
    """

    character: Annotated[CharacterId, about("Whose sheet it is.")]
    changes: Annotated[dict[str, Any], about("Only what differs.")]

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        return ()

    def play(self, table: Table[Scene[Any]]) -> None:
        old = table.target(self.character)
        editable = [it.name for _, it in editable_fields(type(old))]
        if not self.changes or self.changes.keys() - set(editable):
            detail = f"What can be edited: {listing(editable)}." if editable else "This game has no editor."
            raise Refusal("invalid", detail, field="changes")
        try:
            new = msgspec.convert(_merged(plain(old), self.changes), type(old))
            table.emit(SheetFiled(old.id, new))
            view = table.scene.view(table.seat)
            view.card(view.characters[old.id])
        except msgspec.ValidationError as error:
            refusal = refusal_for(error)
            refusal.within("changes")
            raise refusal from None
        except (LookupError, ArithmeticError, ValueError):
            detail = f"{old.name}'s sheet would contradict itself. Something on it still needs what you took away."
            raise Refusal("invalid", detail, field="changes") from None
        table.emit(SheetUpdated(old.id))


def _merged(old: Any, changes: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(changes, dict)):
        return changes
    merged = old | {key: _merged(old.get(key), it) for key, it in changes.items()}
    return {key: it for key, it in merged.items() if changes.get(key, ...) is not None}
