"""What the calls take, for type checkers. Each group is a route's own query parameters or body fields."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from shadowlog_domain.core.log.edits import Edit
from shadowlog_domain.core.rules.command import Command, Query

CommandLike = Mapping[str, object] | Command[Any]
EditLike = Mapping[str, object] | Edit[Any]
QueryLike = Mapping[str, object] | Query[Any]


class Paging(TypedDict, total=False):
    after: int | None
    limit: int | None


class EntryFilter(Paging, total=False):
    upto: int | None
    character: str | None
    event: str | None
    wait: float | None
    include: str | None


class RunSearch(Paging, total=False):
    q: str | None
    ref: str | None
    closed: bool | None
    disputed: bool | None
    order: Literal["oldest", "newest"] | None


class FeedPaging(Paging, total=False):
    wait: float | None


class Subscribing(TypedDict, total=False):
    view: Literal["table", "gm"] | None
    runs: Sequence[str] | None
    events: Sequence[str] | None


class When(TypedDict, total=False):
    at: int | None
    history: Literal["recorded", "corrected"] | None


class Referenced(TypedDict, total=False):
    ref: str | None


class Named(Referenced, total=False):
    name: str | None


class Opening(Referenced, total=False):
    options: Mapping[str, object] | None
    characters_from: str | Mapping[str, object] | Sequence[str | Mapping[str, object]] | None


class Founding(Referenced, total=False):
    options: Mapping[str, object] | None
    from_run: str | None


class Reconfiguring(Named, total=False):
    options: Mapping[str, object] | None


class Forking(Named, total=False):
    at: int | None
    scrub: bool
    original: bool


class Seating(Referenced, total=False):
    expires_at: str | None


class Sending(Referenced, total=False):
    secret: bool | None
    expect: int | None


class Playing(Sending, total=False):
    during: str
    character: str


class Correcting(Sending, total=False):
    reason: str | None
    confirm: str | None
    settles: Sequence[int] | None


class Importing(Referenced, total=False):
    hidden: bool | None


class Reseating(Named, Seating, total=False):
    """A `ref` of None clears it."""

    role: str | None
    characters: Sequence[str] | None
