"""Everything that the database holds, as events in streams, and the mapper that stores them.

| Stream | Version | Holds |
|---|---|---|
| `run:RUN` | seq | the entries, byte for byte as they are exported |
| `roster:RUN` | 1, 2... | whose run it is and what it is called, and its seats |
| `label:RUN`, `status:RUN` | the roster's; 1, then seq | for the listing: a new name; closed or disputed |
| `carried:RUN` | time in microseconds | the later runs that took characters from it |
| `campaign:ID` | 1, 2... | a campaign, its members and its runs |
| `adopted:RUN` | 1 | the campaign that its seats' keys now belong to |
| `campaigns:HOST`, `campaigns` | time in microseconds | a host's campaigns, and everyone's |
| `outbox` | from the run and the seq | entries that are not yet in the feed |
| `feed:HOST`, `feed` | the cursor of its last entry | a stretch of one run's entries |
| `webhooks`, `webhook:ID` | 1, 2... | webhooks; how far one has got, and which node is sending it |
| `secrets:RUN` | seq | the dice secret in force after that entry |
| `once:RUN`, `once:HOST` | from the key's hash | idempotency keys |
| `listing:HOST`, `listing` | time in microseconds | a host's runs, and everyone's |
| `unfinished` | time in microseconds | runs being copied in or erased, to sweep up after a crash |
| `hosts`, `meta` | 1, 2... | hosts; the format version and the key that signs tickets |

Whatever must be stored atomically with an entry goes in the same `insert_events` call.
"""

from typing import Any, Literal, NamedTuple

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from shadowlog_contracts.answers import DeliveryFailure
from shadowlog_domain.core.basics.seats import Role
from shadowlog_domain.core.basics.values import Value, tag_of

DATABASE_FORMAT = 2


class Record(Value, tag_field="topic"):
    """Its tag is the stored topic, so a tag is never changed or reused."""


class Formatted(Record, tag="formatted"):
    format: int
    ticket_key: bytes
    restored: bool = False
    """Set in a backup: its dice secrets have been used for entries that it does not hold."""


class HostMade(Record, tag="host_made"):
    id: str
    name: str
    key_hash: str


class HostRevoked(Record, tag="host_revoked"):
    id: str


class RunFiled(Record, tag="run_filed"):
    id: str
    ruleset: str
    name: str
    ref: str | None
    host: str
    opened_at: str
    listed_at: int
    once: int | None
    campaign: str | None = None

    @property
    def is_demo(self) -> bool:
        return (self.host, self.ref) == ("admin", "demo")


class SeatFiled(Record, tag="seat_filed"):
    """A seat, or a campaign's member, is made or changed."""

    id: str
    name: str
    role: Role
    characters: tuple[str, ...]
    ref: str | None
    made_by_host: bool
    key_hash: str
    reserved: tuple[str, ...] = ()
    """Those of its characters that it had before a grant gave them, and so keeps if that grant is taken back."""


class SeatRevoked(Record, tag="seat_revoked"):
    id: str


class RunHeld(Record, tag="run_held"):
    """In a run's roster. Until this time other nodes commit nothing to it, so that a slow decision can land."""

    until: float


class SecretSealed(Record, tag="secret_sealed"):
    secret: bytes


class KeyUsed(Record, tag="key_used"):
    request: str
    run: str
    seq: int


class RunStatus(Record, tag="run_status"):
    closed: bool = False
    disputes: int = 0
    secret_disputes: int = 0
    redacted: bool = False


class CampaignFiled(Record, tag="campaign_filed"):
    id: str
    name: str
    ruleset: str
    options: dict[str, Any]
    ref: str | None
    host: str
    listed_at: int


class Pointer(Record, tag="pointer"):
    """The id of a run or a campaign, in a stream that lists such things."""

    id: str


class Stretch(Record, tag="stretch"):
    """Entries `first` to `last` of a run."""

    host: str
    run: str
    first: int
    last: int


class WebhookFiled(Record, tag="webhook_filed"):
    id: str
    host: str
    url: str
    view: Literal["table", "gm"]
    runs: tuple[str, ...] | None
    events: tuple[str, ...] | None
    secret: str


class WebhookDeleted(Record, tag="webhook_deleted"):
    id: str


class WebhookProgress(Record, tag="webhook_progress"):
    cursor: int
    held_until: float = 0
    """No other node sends before this time."""
    retry_at: float = 0
    tries: int = 0
    off: str | None = None
    """Why it has been turned off."""
    failures: tuple[DeliveryFailure, ...] = ()


class Unfinished(Record, tag="unfinished"):
    run: str


class Snapshot(Record, tag="snapshot"):
    """Disposable. One that another build wrote, or that fails its checksum, is passed over."""

    build: str
    checksum: int
    run: msgspec.Raw


class Row(NamedTuple):
    """The envelope that eventsourcing stores. An entry's record is its line."""

    originator_id: str
    originator_version: int
    record: Any


ENTRY = "entry"


class RecordMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())
        self._decoders = {tag_of(kind): msgspec.json.Decoder(kind) for kind in Record.__subclasses__()}

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Row)
        stream, version, record = domain_event
        if isinstance(record, bytes):
            return StoredEvent(stream, version, ENTRY, record)
        return StoredEvent(stream, version, tag_of(type(record)), msgspec.json.encode(record))

    def to_domain_event(self, stored_event: StoredEvent) -> Row:
        topic, state = stored_event.topic, stored_event.state
        record = state if topic == ENTRY else self._decoders[topic].decode(state)
        return Row(str(stored_event.originator_id), stored_event.originator_version, record)
