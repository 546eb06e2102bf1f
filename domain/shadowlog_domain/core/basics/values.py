"""The frozen base of every domain type, and the bounded strings that they share."""

import re
from collections.abc import Callable
from typing import Annotated, Any, dataclass_transform

import msgspec
from msgspec import Meta


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, compared by content, and its own wire format."""


MAX_LINE = 5000

# In Python `$` also matches before a final newline.
END = r"$(?!\n)"
_ID = rf"^[A-Za-z0-9][A-Za-z0-9_.-]*{END}"
# No capitals, spaces or ASCII punctuation but for - and _.
_KEY = rf"^[^\x00-\x2f\x3a-\x60\x7b-\x7f][^\x00-\x2c./\x3a-\x5e\x60\x7b-\x7f]*{END}"


def about(
    description: str = "",
    *,
    label: str | None = None,
    unit: str | None = None,
    claim: bool = False,
    say: Callable[[Any], str] | None = None,
    decimals: int = 0,
) -> Meta:
    """Describes a field to a player: `Annotated[Metres, about("How far off it is.", label="Distance", unit="m")]`.

    A `claim` is a player's word for something that the GM should judge. `say` puts a value into words.
    With `decimals=2`, a whole number counts hundredths of what people type.
    """
    notes = {"label": label, "unit": unit, "claim": claim, "say": say, "decimals": decimals}
    extra = {name: value for name, value in notes.items() if value}
    return Meta(description=description or None, extra=extra or None)


def id_of(kind: str) -> Meta:
    """Marks an id that refers to something in the state, so that a form can offer a list.

    `kind` is the field of the state that holds such things by id: "characters", "authorities".
    """
    return Meta(pattern=_ID, max_length=64, extra_json_schema={"x-id-of": kind})


Id = Annotated[str, Meta(pattern=_ID, max_length=64)]
NewId = Annotated[Id, about("A short id for it. One is made if it is left out.")]
Key = Annotated[str, Meta(pattern=_KEY, max_length=64)]
"""A word of the game or of the table's own, such as a skill: `close_combat`, in any script."""
CharacterId = Annotated[str, id_of("characters")]
PromptId = Annotated[str, id_of("prompts"), about("The question that this answers.")]

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Text = Annotated[str, Meta(min_length=1, max_length=4000)]
Ref = Annotated[str, Meta(max_length=200, description="The caller's own id for this. Stored and echoed.")]
Seq = Annotated[int, Meta(ge=1, le=2**31 - 1)]


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)


def is_id(text: str) -> bool:
    return len(text) <= 64 and re.match(_ID, text) is not None


def plain(value: object) -> Any:
    """As JSON's own types."""
    return msgspec.json.decode(msgspec.json.encode(value))
