"""Turns a character saved by Chummer (Shadowrun 4) into an add_character command. See docs/chummer.md."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from shadowlog.importers.chummer import to_sr4, to_universes
from shadowlog.importers.chummer.document import parse
from shadowlog.importers.chummer.saved import Saved
from shadowlog_domain.kit import Id, Refusal

__all__ = ["Imported", "read_character"]

_CONVERTERS: dict[str, Callable[[Saved], dict[str, Any]]] = {"sr4": to_sr4.convert, "universes": to_universes.convert}


@dataclass(frozen=True)
class Imported:
    command: dict[str, Any]
    left_out: tuple[str, ...]
    """A sentence for each thing in the file that the command does not carry as it stood."""


def read_character(data: bytes, *, ruleset: str, id: str) -> Imported:
    """Raises Refusal("invalid") for a file that cannot be read, and for a rule set that takes none."""
    if ruleset not in _CONVERTERS:
        raise Refusal("invalid", f"A Chummer file can be imported into an sr4 or a universes run, not {ruleset}.")
    try:
        msgspec.convert(id, Id)
    except (msgspec.ValidationError, UnicodeError):
        detail = "An id is up to 64 letters, digits, dots, dashes or underscores, and starts with a letter or digit."
        raise Refusal("invalid", detail, field="id") from None
    saved = Saved(parse(data))
    command = {"type": f"{ruleset}.add_character", "id": id, "name": saved.name(id)} | _CONVERTERS[ruleset](saved)
    return Imported(command, saved.left_out())
