"""One request, as a route reads it."""

from collections.abc import AsyncIterator
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar.types import HTTPScope, Receive
from msgspec.json import Decoder

from shadowlog.api import bodies
from shadowlog.api.service import Service
from shadowlog.ledger.access import Seated
from shadowlog.ledger.archive import Founder
from shadowlog.ledger.keys import Caller, unauthorized
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.reading import refusal_for

T = TypeVar("T")


class Call:
    def __init__(self, service: Service, scope: HTTPScope, receive: Receive) -> None:
        self.service = service
        self.ledger = service.ledger
        self.path: dict[str, str] = scope["path_params"]
        self._receive = receive
        self._headers = dict(scope["headers"])
        query = scope["query_string"].decode("latin-1")
        # An empty `as` is kept, to be refused: dropping it would show a player's client the GM's view.
        self._query = {k: v for k, v in parse_qsl(query, keep_blank_values=True) if v or k == "as"} if query else {}
        self.logged: dict[str, object] = scope["state"]["logged"]
        """What the access log says of this request besides its route."""

    def header(self, name: bytes) -> str | None:
        return value.decode("latin-1").strip() if (value := self._headers.get(name)) is not None else None

    def query(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self._query, kind, strict=False)
        except msgspec.ValidationError as error:
            raise Problem("invalid", f"In the query: {refusal_for(error).detail}") from None

    def chunks(self, limit: int) -> AsyncIterator[bytes]:
        return bodies.chunks(self._receive, self.header(b"content-length"), limit)

    async def data(self, limit: int = bodies.MIB) -> bytes:
        return b"".join([chunk async for chunk in self.chunks(limit)])

    async def body(self, kind: type[T] | Decoder[T]) -> T:
        return bodies.decode(await self.data(), kind if isinstance(kind, Decoder) else Decoder(kind))

    @property
    def idempotency_key(self) -> str | None:
        if (key := self.header(b"idempotency-key")) is None:
            return None
        if len(key) >= 2 and key[0] == key[-1] == '"':
            key = key[1:-1].replace('\\"', '"').replace("\\\\", "\\")
        if not 1 <= len(key) <= 255:
            raise Problem("malformed", "An Idempotency-Key has 1 to 255 characters.")
        return key

    @property
    def key(self) -> str:
        scheme, _, key = (self.header(b"authorization") or "").partition(" ")
        if scheme.lower() != "bearer" or not key.strip():
            raise unauthorized("Send a key in the header Authorization: Bearer KEY.")
        return key.strip()

    async def caller(self) -> Caller:
        return self.admit(await self.ledger.access.identify(self.key))

    def admit(self, caller: Caller) -> Caller:
        self.logged["by"] = caller.id
        self.service.rate_limit.spend(caller.id)
        return caller

    async def admin(self) -> None:
        if (await self.caller()).kind != "admin":
            raise Problem("forbidden", "This takes the admin key.")

    async def founder(self) -> Founder:
        if (caller := await self.caller()).kind == "seat":
            raise Problem("forbidden", "This takes a host key or the admin key. A seat belongs to one run.")
        return Founder(caller, self.key)

    async def seated(self, *, fresh: bool = True) -> Seated:
        """A write need not be `fresh`: if it is behind, it finds out when it is refused or loses its race."""
        if self._query.get("as") == "":
            raise Problem("invalid", "In the query: `as` is empty. Give a seat's id, or leave it out.")
        seated = await self.ledger.access.enter(
            await self.caller(), self.path["run"], self._query.get("as"), fresh=fresh
        )
        self.logged["run"] = seated.live.id
        return seated

    async def hosted(self, what: str) -> Seated:
        if not (seated := await self.seated()).is_host:
            raise Problem("forbidden", f"Only the run's host may {what}.")
        return seated


def require_reached(seq: int, head: int) -> None:
    if seq > head:
        raise Problem("cursor_past_head", f"There is no entry {seq} yet; the last is {head}.", more={"seq": head})
