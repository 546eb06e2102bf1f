"""How a rule set takes a character from another program's file."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Imported(NamedTuple):
    command: dict[str, Any]
    """A command that adds the character, as JSON."""
    left_out: tuple[str, ...]
    """A sentence for each thing in the file that the command does not carry as it stood."""


class Importer(NamedTuple):
    name: str
    """As in "a Chummer file"."""
    read: Callable[[bytes, str], Imported]
    """Takes the file and the new character's id. It refuses a file that it cannot read, and names the cause."""
    recognises: Callable[[bytes], bool] = lambda data: True
    """Needed only where a rule set has several."""


def read_with(importers: Sequence[Importer], data: bytes, id: str) -> Imported:
    return next((it for it in importers if it.recognises(data)), importers[0]).read(data, id)
