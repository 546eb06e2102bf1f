"""Making keys. A key names its holder, so that it can be checked against one stored hash."""

import hashlib
import hmac
import re
import secrets
from typing import Literal, NamedTuple

from shadowlog.storage.ids import ID_DIGITS

ADMIN = "admin"

_KEY = re.compile(
    f"host_(?P<host>h{ID_DIGITS})_[0-9a-f]+|(?:seat|member)_(?P<at>[rc]{ID_DIGITS})_(?P<seat>s{ID_DIGITS})_[0-9a-f]+"
)


class Caller(NamedTuple):
    """Whose key a request carries."""

    kind: Literal["admin", "host", "seat"]
    id: str
    run: str | None = None
    campaign: str | None = None
    """A member is a seat at every run of its campaign."""
    proof: str = ""
    """The start of the key's hash, by which an open stream or a ticket notices that the key has been replaced."""


AS_ADMIN = Caller("admin", ADMIN)


def host_key(host: str) -> str:
    return f"host_{host}_{secrets.token_hex(24)}"


def seat_key(run_or_campaign: str, seat: str) -> str:
    return f"{'member' if run_or_campaign.startswith('c') else 'seat'}_{run_or_campaign}_{seat}_{secrets.token_hex(24)}"


def first_gm(run: str, host_key: str) -> tuple[str, str]:
    """A new run's GM seat and key. They follow from the host's key, so a retry can be told them again."""
    seat = "s" + run[1:]
    return seat, f"seat_{run}_{seat}_{hmac.digest(host_key.encode(), run.encode(), 'sha256').hex()[:48]}"


def repeatable_seat(run_or_campaign: str, maker_key: str, idempotency_key: str) -> tuple[str, str]:
    """A seat's id and key. They follow from its maker's key, so a retry can be told them again."""
    digest = hmac.digest(maker_key.encode(), f"{run_or_campaign} {idempotency_key}".encode(), "sha256").hex()
    seat = f"s{digest[:16]}"
    return seat, seat_key(run_or_campaign, seat)[:-48] + digest[16:]


def hash_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def claimed_by(key: str, digest: str) -> Caller | None:
    if not (match := _KEY.fullmatch(key)):
        return None
    proof = digest[:8]
    if match["host"]:
        return Caller("host", match["host"], proof=proof)
    run, campaign = (match["at"], None) if match["at"].startswith("r") else (None, match["at"])
    return Caller("seat", match["seat"], run, campaign, proof)
