"""The edits that a correction is made of."""

from typing import Annotated, Any, Generic

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.core.basics.values import MAX_LINE, Seq, Value, about
from shadowlog_domain.core.dice.derivation import MAX_DICE
from shadowlog_domain.core.rules.shared.batch import CommandT

SentFaces = Annotated[tuple[Annotated[int, Meta(ge=-(10**6), le=10**6)], ...], Meta(max_length=MAX_DICE)]
SentDice = Annotated[
    tuple[SentFaces, ...],
    Meta(max_length=5000, description="Dice thrown at the table: one list a roll, in the order the rule asks."),
]
Line = Annotated[str, Meta(max_length=MAX_LINE), about("In place of `command`, which it is stored as.")]


class Void(Value, tag_field="op", tag="void"):
    """As if the entry had never been sent."""

    seq: Seq


class Restore(Value, tag_field="op", tag="restore"):
    """Lift a void. The entry returns as last amended."""

    seq: Seq


class Amend(Value, Generic[CommandT], tag_field="op", tag="amend"):
    """As if this command had been sent instead, with the entry's own dice unless new ones are given."""

    seq: Seq
    command: CommandT = UNSET  # type: ignore[assignment]
    dice: SentDice | None = None
    line: Line | UnsetType = UNSET
    change: Annotated[dict[str, Any], about("In place of `command`: only the fields that differ.")] | UnsetType = UNSET


class Insert(Value, Generic[CommandT], tag_field="op", tag="insert"):
    """As if this command had been sent after that entry. It goes by the correction's seq."""

    after: Seq
    command: CommandT = UNSET  # type: ignore[assignment]
    dice: SentDice | None = None
    line: Line | UnsetType = UNSET


class Rewind(Value, tag_field="op", tag="rewind"):
    """Void every game entry after this one."""

    seq: Seq


class Revert(Value, tag_field="op", tag="revert"):
    """As if that correction had never been made."""

    seq: Seq


class Link(Value, kw_only=True):
    """Characters came from another run, as that run's entry `seq`, with this `hash`, had them just after entry `at`."""

    into: int
    """The entry that brought them in."""
    run: str
    seq: int
    hash: str
    at: int
    characters: tuple[str, ...]


class Carried(Value):
    link: Link
    clock: int
    sheets: dict[str, dict[str, Any]]


class Recarry(Value, tag_field="op", tag="recarry"):
    """As if the characters from earlier runs had arrived as those runs now have them."""

    carried: Annotated[tuple[Carried, ...], about("The service fills this in.")] = ()


class Undo(Value, tag_field="op", tag="undo"):
    """Take back the latest entries or corrections that stand. It is stored as the edits that it comes to."""

    count: Annotated[int, Meta(ge=1, le=100)] = 1


class Redo(Value, tag_field="op", tag="redo"):
    """Revert the latest undo, if nothing has been played since."""


class Accept(Value, tag_field="op", tag="accept"):
    """Amend a disputed entry to what its dispute says should have been played. It always needs `confirm`."""

    seq: Annotated[Seq, about("The dispute's own entry, or the disputed one.")]


Edit = Recarry | Void | Restore | Amend[CommandT] | Insert[CommandT] | Rewind | Revert
SentEdit = Recarry | Void | Restore | Amend[CommandT] | Insert[CommandT] | Rewind | Revert | Undo | Redo | Accept
