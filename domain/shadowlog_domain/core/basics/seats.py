"""Who sits at the table, and what each of them may see."""

from typing import Literal, Protocol

from msgspec import field

from shadowlog_domain.core.basics.values import Value

Role = Literal["gm", "player", "spectator", "auditor"]
Audience = Literal["table", "owner", "gm"]


class Addressed(Protocol):
    @property
    def audience(self) -> Audience: ...
    @property
    def owners(self) -> tuple[str, ...]: ...


class Seat(Value):
    """The authority with which a command is sent, or a view is asked for."""

    id: str = field(name="seat")
    name: str
    role: Role
    characters: tuple[str, ...] = ()
    via: str | None = None
    """The GM key that spoke for this seat, if one did."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def sees_all(self) -> bool:
        return self.role in ("gm", "auditor")

    def controls(self, character: str) -> bool:
        return self.is_gm or (self.role == "player" and character in self.characters)

    def owns(self, character: str) -> bool:
        """Whether this seat sees the character's whole sheet."""
        return self.sees_all or self.controls(character)

    def sees(self, thing: Addressed) -> bool:
        return thing.audience == "table" or self.sees_all or any(map(self.controls, thing.owners))


ONLOOKER = Seat("", "", "spectator")
"""Sees what the whole table sees."""
ALL_SEEING = Seat("", "", "auditor")


def narrow(audience: Audience, owners: tuple[str, ...], hidden: set[str]) -> tuple[Audience, tuple[str, ...]]:
    """Settles who sees something, given the hidden characters that it concerns.

    It goes to the hidden character's owner at most. With two of them, or with a secret of someone
    else's in it, no player is entitled to all of it.
    """
    if not hidden:
        return audience, owners if audience == "owner" else ()
    if len(hidden) == 1 and (audience == "table" or (audience == "owner" and hidden <= set(owners))):
        return "owner", tuple(hidden)
    return "gm", ()
