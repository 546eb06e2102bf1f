"""Everything that the database holds, as events in streams, and the mapper that stores them.

| Stream | Version | Holds |
|---|---|---|
| `run:RUN` | seq | the entries, byte for byte as they are exported |
| `roster:RUN` | 1, 2... | whose run it is, then its seats |
| `secrets:RUN` | seq | the dice secret in force after that entry |
| `once:RUN`, `once:HOST` | from the key's hash | idempotency keys |
| `listing:HOST`, `listing` | time in microseconds | a host's runs, and everyone's |
| `unfinished` | time in microseconds | runs being copied in or erased, to sweep up after a crash |
| `hosts`, `meta` | 1, 2... | hosts; the format version and the key that signs tickets |

Whatever must be stored atomically with an entry goes in the same `insert_events` call.
"""

from typing import Any, NamedTuple

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from shadowlog_domain.core.seats import Role
from shadowlog_domain.core.values import Value, tag_of

DATABASE_FORMAT = 1


class Fact(Value, tag_field="topic"):
    """Its tag is the stored topic, so a tag is never changed or reused."""


class Formatted(Fact, tag="formatted"):
    format: int
    ticket_key: bytes
    restored: bool = False
    """Set in a backup: its dice secrets have been used for entries that it does not hold."""


class HostMade(Fact, tag="host_made"):
    id: str
    name: str
    key_hash: str


class HostRevoked(Fact, tag="host_revoked"):
    id: str


class RunFiled(Fact, tag="run_filed"):
    id: str
    ruleset: str
    name: str
    ref: str | None
    host: str
    opened_at: str
    listed_at: int
    once: int | None


class SeatFiled(Fact, tag="seat_filed"):
    """A seat is made, or changed."""

    id: str
    name: str
    role: Role
    characters: tuple[str, ...]
    ref: str | None
    made_by_host: bool
    key_hash: str


class SeatRevoked(Fact, tag="seat_revoked"):
    id: str


class SecretSealed(Fact, tag="secret_sealed"):
    secret: bytes


class KeyUsed(Fact, tag="key_used"):
    request: str
    run: str
    seq: int


class Unfinished(Fact, tag="unfinished"):
    run: str


class Snapshot(Fact, tag="snapshot"):
    """Disposable. One that another build wrote, or that fails its checksum, is passed over."""

    build: str
    checksum: int
    run: msgspec.Raw


class Row(NamedTuple):
    """The envelope that eventsourcing stores. An entry's fact is its line."""

    originator_id: str
    originator_version: int
    fact: Any


ENTRY = "entry"


class FactMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())
        self._decoders = {tag_of(kind): msgspec.json.Decoder(kind) for kind in Fact.__subclasses__()}

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Row)
        stream, version, fact = domain_event
        if isinstance(fact, bytes):
            return StoredEvent(stream, version, ENTRY, fact)
        return StoredEvent(stream, version, tag_of(type(fact)), msgspec.json.encode(fact))

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        topic, state = stored_event.topic, stored_event.state
        fact = state if topic == ENTRY else self._decoders[topic].decode(state)
        return Row(str(stored_event.originator_id), stored_event.originator_version, fact)
