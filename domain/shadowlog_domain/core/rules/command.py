"""What a seat sends: a command, or a query that changes nothing."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import Role, Seat
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import Value, tag_of
from shadowlog_domain.core.basics.words import capitalised, spaced
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.event import S
from shadowlog_domain.core.rules.table import Table


class Command(Value, Generic[S], tag_field="type"):
    """What a seat asks for. Its docstring states the rule, and the catalogue shows it."""

    role: ClassVar[Role] = "gm"
    """Set it to "player" if players may send this as well as the GM."""
    titled: ClassVar[str] = ""
    """What a button says, if its tag does not say it well."""
    also_called: ClassVar[tuple[str, ...]] = ()
    """Other verbs for a typed line, as patterns: "open_fire|blast", "burst {mode=burst}"."""
    phrases: ClassVar[tuple[str, ...]] = ()
    """How its fields are said, besides by their labels: "[at] <target>". A base class's count too."""
    doubts: ClassVar[Mapping[str, str]] = {}
    """Words that get a line refused, each with what to tell the typist."""
    doubts_in: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    """The same for one text field's unquoted words, each as a regular expression."""
    known_beforehand: ClassVar[tuple[str, ...]] = ()
    """For one that reads secrets, what a check may show a player all the same: "costs", "odds", or a sum's name."""
    takes_long: ClassVar[bool] = False
    """Set it if much can happen in one of these, as when days pass. Other tables then need not wait for it."""

    @classmethod
    def title(cls) -> str:
        return cls.titled or capitalised(spaced(tag_of(cls).rpartition(".")[2]))

    @classmethod
    def offers(cls, asking: Asking[S]) -> Iterable[Offer]:
        """The ways to use it that make sense now. Each is tried before it is offered, so repeat no rule here."""
        return (Offer(),)

    @classmethod
    def unsaid(cls, asking: Asking[S]) -> Mapping[str, Any]:
        """What a line means by the fields that it leaves out, by dotted path, where that is not their default.

        `...` has the line refused until it gives that field.
        """
        return {}

    def claims(self, scene: S) -> bool:
        """Whether it asserts something that the GM should judge: by default, if it sets a field marked as a claim."""
        return _sets_a_claim(self)

    def as_foreseen(self, scene: S, seat: Seat) -> "Command[S]":
        """What a check plays for its costs and working, where the sender has left a choice to a secret."""
        return self

    def is_known_beforehand(self, what: str, scene: S, seat: Seat) -> bool:
        """Override it where that depends on the scene."""
        return what in self.known_beforehand or not self.reads_secrets(seat)

    def play(self, table: Table[S]) -> None:
        """Refuses first, then rolls, then emits."""
        raise NotImplementedError

    def keeps_to_itself(self, scene: S) -> bool:
        """Whether it reads and changes no sheet but its `character`'s. A correction of others then passes it by."""
        return False

    def reads_secrets(self, seat: Seat) -> bool:
        """Whether what this comes to could depend on something that the sender may not see.

        It is taken to if it names anything but the sender's own characters. Override it for one that reaches
        a secret without naming it. The answer itself must not depend on any secret.
        """
        return not seat.sees_all and not (
            mentions(self, None) == (characters := mentions(self)) and all(map(seat.controls, characters))
        )


def _sets_a_claim(value: object) -> bool:
    if isinstance(value, Struct):
        given = zip(fields_of(type(value)).values(), astuple(value), strict=True)
        return any(it != field.default if field.claim else _sets_a_claim(it) for field, it in given)
    return isinstance(value, tuple | dict) and any(
        map(_sets_a_claim, value.values() if isinstance(value, dict) else value)
    )


class Query(Value, Generic[S], tag_field="type"):
    """A question about the scene. It stores and rolls nothing."""

    example: ClassVar[dict[str, Any]]
    """For the catalogue. It must be valid at the end of the tour, which is where commands get theirs."""

    def answer(self, table: Table[S]) -> Value:
        raise NotImplementedError


def read_command(table: Table[Any], command: object) -> Command[Any]:
    """For one that was kept as JSON."""
    assert table.content
    try:
        return cast(Command[Any], msgspec.convert(command, table.content.game_command))
    except msgspec.ValidationError as error:
        raise Refusal("invalid", refusal_for(error).detail) from None
