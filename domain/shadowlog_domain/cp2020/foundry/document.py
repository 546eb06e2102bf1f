"""An actor or an item as Foundry writes it, where any figure may be text, or missing."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeVar

T = TypeVar("T")

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20}|[0-9]{1,3}(?:,[0-9]{3}){1,4})")
_MAX_NAME = 180


def bare(text: object) -> str:
    """So that "Dodge & Escape", "DodgeEscape" and "dodge and escape" are one."""
    return "".join(
        word for word in re.findall("[a-z0-9]+", unicodedata.normalize("NFKC", str(text)).lower()) if word != "and"
    )


def number_in(value: object) -> Fraction | None:
    text = str(value).strip().replace("\N{MINUS SIGN}", "-")
    return Fraction(text.replace(",", "")) if _NUMBER.fullmatch(text) else None


class Document:
    """Whatever cannot be taken as it stands adds a sentence to `notes`."""

    def __init__(self, raw: Mapping[str, Any], notes: list[str]) -> None:
        self.notes = notes
        self.type = bare(raw.get("type"))
        self.name = _clean(raw.get("name"))[:_MAX_NAME].strip() or "Unnamed"
        self._fields = raw.get("system", raw.get("data"))  # It was "data" before Foundry 10.
        self.id = _clean(raw.get("_id"))
        sources = (_at(raw, "_stats.compendiumSource"), _at(raw, "flags.core.sourceId"))
        self.ids = (self.id, *(_clean(source).rpartition(".")[2] for source in sources))
        """Its own, and that of the pack's item of which it is a copy."""

    def get(self, path: str) -> Any:
        return _at(self._fields, path)

    def part(self, path: str, name: str) -> "Document":
        """A group of its fields, as a document of that name."""
        return Document({"name": name, "system": self.get(path)}, self.notes)

    def words(self, path: str) -> set[str]:
        """Of a list, or of one word where a list should be."""
        value = self.get(path)
        return {bare(it) for it in (value if isinstance(value, list) else [value or ""])} - {""}

    def figures(self, path: str) -> dict[str, int]:
        """A table of whole numbers, without its zeros."""
        table = self.get(path)
        read = ((key, number_in(value)) for key, value in table.items()) if isinstance(table, dict) else ()
        return {_clean(key)[:60]: round(number) for key, number in read if number and round(number)}

    def text(self, path: str) -> str:
        text = _clean(self.get(path))
        return "" if text == "undefined" else text

    def flag(self, path: str, usual: bool = False) -> bool:
        return bare(text) in ("true", "1", "on", "yes") if (text := self.text(path)) else usual

    def note(self, what: str) -> None:
        self.notes.append(f"{self.name}: {what}.")

    def instead(self, label: str, path: str, taken: object) -> None:
        self.note(f"its {label}, \u201c{self.text(path)[:60]}\u201d, is taken as {taken}")

    def number(self, path: str, label: str, usual: int, least: int, most: int) -> int:
        if not self.text(path):
            return usual
        read = number_in(self.get(path))
        taken = usual if read is None else min(max(least, round(read)), most)
        if taken != read:
            self.instead(label, path, taken)
        return taken

    def word(self, path: str, label: str, meanings: Mapping[str, T], usual: T) -> T:
        if (word := bare(self.text(path))) and word not in meanings:
            self.instead(label, path, str(usual).replace("_", " ") if usual else "not given")
        return meanings.get(word, usual)


def _at(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _clean(value: object) -> str:
    return "" if value is None else " ".join(str(value).encode(errors="replace").decode().split())
