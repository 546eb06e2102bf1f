"""The notation in which a command declares how it is said, and the tree that it is compiled to.

`shoot|open_fire [at|on] <target> {mode=burst}` has a choice of words, optional words, a slot for a field, and a value
that the phrase itself gives. docs/writing-a-rule-set.md has the rest.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.refusal import BrokenRule
from shadowlog_domain.core.lines.tokens import keys_of

Path = tuple[str, ...]
Given = tuple[tuple[Path, Any], ...]
"""What a line has said so far, in its order."""

_MARKS = {"+": "signed", "-": "loss", "'": "feet", "=": "choice"}
_LONGEST_GOAL = 200
_PART = re.compile(r"\{[^}]*\}|\S+")


class Slot(NamedTuple):
    path: Path
    field: Field
    takes: Literal["value", "choice", "signed", "loss", "feet", "name", "prose"] = "value"
    is_sure: bool = True
    """Whether something else in the phrase says which field is meant. If not, a name must be given more fully."""
    is_loose: bool = False
    """Whether the phrase is one that the field has only by its type."""

    @property
    def is_a_story(self) -> bool:
        """Whether it takes more than a goal or a reason does, so that anything may be said in it."""
        return (self.field.most or 0) > _LONGEST_GOAL


FLAVOUR = Slot(("flavour",), Field("flavour", "Words", "", "text", required=False), "prose")
"""`<...>`: a few words that go to no field, as in "run for the door"."""


class Implied(NamedTuple):
    """`{weapon?=blade}`: the one thing that has this alias, unless the line names another. Else it must name one."""

    alias: str


class Ending(NamedTuple):
    given: Given
    cost: int
    """Of two readings the cheaper is meant. Two that cost the same are ambiguous."""
    is_verb: bool
    is_marked: bool
    """Whether it has a word of its own, and so can be told from the end of someone's own words."""
    is_required: bool


class Node:
    def __init__(self) -> None:
        self.words: dict[str, Node] = {}
        self.marks: dict[str, Node] = {}
        self.slots: list[tuple[Slot, Node]] = []
        self.endings: list[Ending] = []

    def add(self, steps: list[str | Slot], ending: Ending) -> None:
        node = self
        for step in steps:
            if isinstance(step, str):
                node = (node.marks if step in "(:," else node.words).setdefault(step, Node())
            elif not (known := [it for slot, it in node.slots if (slot.path, *slot[2:]) == (step.path, *step[2:])]):
                node.slots.append((step, node := Node()))
            else:
                node = known[0]
        node.endings.append(ending)


def compile_into(tree: Node, kind: type[Struct], pattern: str, cost: int = 0, *, is_verb: bool = False) -> None:
    for steps in ways_of(kind, pattern):
        slots = [it for it in steps if isinstance(it, Slot)]
        is_marked = len(steps) > 1 or not slots or slots[0].takes in ("signed", "loss")
        if not is_marked and not slots[0].field.required:
            steps = [slots[0]._replace(is_sure=False)]
        steps = [it._replace(is_loose=cost > 0) if isinstance(it, Slot) else it for it in steps]
        is_required = any(it.field.required for it in slots)
        tree.add(steps, Ending(given_by(kind, pattern), cost, is_verb, is_marked, is_required))


def ways_of(kind: type[Struct], pattern: str) -> Iterator[list[str | Slot]]:
    parts = [_choices(kind, part) for part in _PART.findall(pattern) if part[0] != "{"]
    return filter(None, ([step for steps in way for step in steps] for way in product(*parts)))


def _choices(kind: type[Struct], part: str) -> list[tuple[str | Slot, ...]]:
    if part[0] == "[":
        return [*_choices(kind, part[1:-1]), ()]
    if part[0] == "<":
        return [(_slot(kind, it),) for it in part[1:-1].split("|")]
    return [(it,) if it in ("(", ":", ",", "'s") else keys_of(it) for it in part.split("|")]


def _slot(kind: type[Struct], text: str) -> Slot:
    if text == "...":
        return FLAVOUR
    path = tuple(text.strip("+-*.'=").split("."))
    field = field_at(kind, path)
    if text.endswith("..."):
        return Slot(path, field, "prose")
    is_name = text.endswith("*") or (field.kind in ("text", "id") and not field.has_choices)
    return Slot(path, field, "name" if is_name else _MARKS.get(text[0], "value"))  # type: ignore[arg-type]


def given_by(kind: type[Struct], pattern: str) -> Given:
    found = []
    for setting in (it for part in _PART.findall(pattern) if part[0] == "{" for it in part[1:-1].split()):
        name, _, text = setting.partition("=")
        field_at(kind, path := tuple(name.removesuffix("?").split(".")))
        try:
            found.append((path, Implied(text) if name.endswith("?") else msgspec.json.decode(text or "true")))
        except msgspec.DecodeError:
            found.append((path, text))
    return tuple(found)


@lru_cache(maxsize=8192)
def fields_along(kind: type[Struct], path: Path) -> tuple[Field, ...]:
    """A step into a map is one of its keys."""
    found = []
    field: Field | None = None
    for step in path:
        if field and not field.groups:
            field = (field.item or Field(step, step, "", "any"))._replace(name=step, required=False)
        elif not (field := fields_of(field.groups[0] if field else kind).get(step)):
            raise BrokenRule(f"A phrase of {kind.__name__} names {'.'.join(path)}, which is not one of its fields.")
        found.append(field)
    return tuple(found)


def field_at(kind: type[Struct], path: Path) -> Field:
    return fields_along(kind, path)[-1]


def words_in(pattern: str) -> str:
    """Its first way, for help: `shoot at TARGET`."""
    told = []
    for part in (it for it in _PART.findall(pattern) if it[0] != "{"):
        first = part.strip("[]").split("|")[0]
        word = first.strip("<>+-*.=").split(".")[-1].upper() if first[0] == "<" else first.replace("_", " ")
        word = word or "..."
        told.append(f"[{word}]" if part[0] == "[" else word)
    return " ".join(told)
