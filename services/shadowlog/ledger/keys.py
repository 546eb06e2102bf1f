"""Keys and tickets. A key names its holder, so that it can be checked against one stored hash."""

import hashlib
import hmac
import re
import secrets
import time
from typing import Literal, NamedTuple

from shadowlog_contracts.problems import Problem

ADMIN = "admin"
TICKET_SECONDS = 24 * 60 * 60

_ID = "[0-9a-f]{16}"
_RUN = re.compile(f"r{_ID}")
_KEY = re.compile(f"host_(?P<host>h{_ID})_[0-9a-f]+|seat_(?P<run>r{_ID})_(?P<seat>s{_ID})_[0-9a-f]+")


class Caller(NamedTuple):
    """Whose key a request carries."""

    kind: Literal["admin", "host", "seat"]
    id: str
    run: str | None = None


def new_id(prefix: Literal["h", "r", "s"]) -> str:
    return prefix + secrets.token_hex(8)


def is_run_id(text: str) -> bool:
    return _RUN.fullmatch(text) is not None


def host_key(host: str) -> str:
    return f"host_{host}_{secrets.token_hex(24)}"


def seat_key(run: str, seat: str) -> str:
    return f"seat_{run}_{seat}_{secrets.token_hex(24)}"


def first_gm(run: str, host_key: str) -> tuple[str, str]:
    """A new run's GM seat and key. They follow from the host's key, so a retry can be told them again."""
    seat = "s" + run[1:]
    return seat, f"seat_{run}_{seat}_{hmac.digest(host_key.encode(), run.encode(), 'sha256').hex()[:48]}"


def hash_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def claimed_by(key: str) -> Caller | None:
    if not (match := _KEY.fullmatch(key)):
        return None
    return Caller("host", match["host"]) if match["host"] else Caller("seat", match["seat"], match["run"])


def unauthorized(detail: str = "That key is unknown, or has been revoked.") -> Problem:
    return Problem("unauthorized", detail)


class Tickets:
    """A ticket stands for a key on one run's stream. It is signed rather than stored."""

    def __init__(self, signing_key: bytes) -> None:
        self._key = signing_key

    def issue(self, run: str, caller: Caller, acting_as: str | None) -> tuple[str, int]:
        expires = int(time.time()) + TICKET_SECONDS
        claims = f"{caller.kind}.{caller.id}.{acting_as or ''}.{expires}"
        return f"{claims}.{self._signature(run, claims)}", expires

    def redeem(self, run: str, ticket: str) -> tuple[Caller, str | None]:
        claims, _, signature = ticket.rpartition(".")
        if not hmac.compare_digest(signature.encode(), self._signature(run, claims).encode()):
            raise unauthorized("That ticket is not one for this stream.")
        kind, id, acting_as, expires = claims.split(".")
        if int(expires) < time.time():
            raise unauthorized("That ticket has expired. Ask for a new one.")
        caller = Caller("seat", id, run) if kind == "seat" else Caller("host" if kind == "host" else "admin", id)
        return caller, acting_as or None

    def _signature(self, run: str, claims: str) -> str:
        return hmac.digest(self._key, f"{run}.{claims}".encode(), "sha256").hex()[:40]
