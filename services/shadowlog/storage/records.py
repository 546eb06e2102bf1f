"""Each kind of record that is stored. `store.py` says where each is kept."""

from datetime import datetime
from typing import Any, Literal

import msgspec

from shadowlog_contracts.responses import DeliveryFailure
from shadowlog_domain.core.basics.seats import Role
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.dice.derivation import Roll

DATABASE_FORMAT = 3


class Record(Value, tag_field="topic", forbid_unknown_fields=False):
    """Its tag is stored, and so is never changed or reused. A field that is added later needs a default."""


class Formatted(Record, tag="formatted"):
    format: int
    ticket_key: bytes
    restored: bool = False
    """Set in a backup: its dice secrets have been used for entries that it does not hold."""
    identity: str = ""
    """Of the database that it was last served from."""


class HostInfo(Record, tag="host_made"):
    id: str
    name: str
    key_hash: str


class HostRevoked(Record, tag="host_revoked"):
    id: str


class RunInfo(Record, tag="run_filed"):
    id: str
    ruleset: str
    name: str
    ref: str | None
    host: str
    opened_at: str
    listed_at: int
    campaign: str | None = None

    @property
    def is_demo(self) -> bool:
        return (self.host, self.ref) == ("admin", "demo")


class SeatInfo(Record, tag="seat_filed"):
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
    expires_at: datetime | None = None
    request: str = ""
    """The digest of the request that made it, if that had an idempotency key."""


class SeatRevoked(Record, tag="seat_revoked"):
    id: str


class RunHeld(Record, tag="run_held"):
    """In a run's roster. Until this time other nodes commit nothing to it, so that a slow decision can land."""

    until: float


class SecretSealed(Record, tag="secret_sealed"):
    secret: bytes


class KeyUsed(Record, tag="key_used"):
    """An idempotency key, with the digest of its request and the entry that it made."""

    scope: str
    """The run that it was sent to, or the host for whom it opened one."""
    key: int
    request: str
    run: str
    seq: int


class RunStatus(Record, tag="run_status"):
    """What a list of runs shows, so that none need be loaded."""

    run: str
    closed: bool = False
    disputes: int = 0
    secret_disputes: int = 0
    redacted: bool = False


class CarriedTo(Record, tag="carried_to"):
    run: str
    later_run: str


class DiceShown(Record, tag="dice_shown"):
    """Dice that a preview threw."""

    run: str
    id: str
    head: int
    seat: str
    address: str
    roll: Roll


class Adoption(Record, tag="adoption"):
    """A run's seats became this campaign's members. Their keys still name the run, and outlive it."""

    first_run: str
    campaign: str


class Outdated(Record, tag="outdated"):
    """A run that was stored in an earlier format, and has yet to be brought up to date."""

    run: str
    format: int


class CampaignInfo(Record, tag="campaign_filed"):
    id: str
    name: str
    ruleset: str
    options: dict[str, Any]
    ref: str | None
    host: str
    listed_at: int
    former_ids: dict[str, str] = {}
    """For an imported campaign, whose links name its runs by the ids that they had elsewhere: each one's id here."""


class Prepared(Record, tag="prepared"):
    """In a campaign's library: the commands that bring it into a run."""

    campaign: str
    id: str
    name: str
    contents: tuple[str, ...]
    commands: tuple[dict[str, Any], ...]
    run: str = ""
    seq: int = 0
    """Where it was kept from, so that a redaction there can follow it."""


class ChartsKept(Record, tag="charts"):
    """A checkpoint of a run's trends, for all seats that see alike. It is disposable."""

    run: str
    viewer: str
    build: str
    charts: msgspec.Raw


class RunJoined(Record, tag="pointer"):
    """In a campaign's roster."""

    id: str


class EntryRange(Record, tag="stretch"):
    """Entries `first` to `last` of a run."""

    host: str
    run: str
    first: int
    last: int


class WebhookInfo(Record, tag="webhook_filed"):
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
    webhook: str
    version: int
    cursor: int
    held_until: float = 0
    """No other node sends before this time."""
    retry_at: float = 0
    tries: int = 0
    off: str | None = None
    """Why it has been turned off."""
    failures: tuple[DeliveryFailure, ...] = ()
    delivered_at: str | None = None


class Unfinished(Record, tag="unfinished"):
    """A run that is being copied in or erased, whose rows a crash could leave behind."""

    id: str
    since: int


class Snapshot(Record, tag="snapshot"):
    """Disposable. One that another build wrote, or that fails its checksum, is passed over."""

    build: str
    checksum: int
    run: msgspec.Raw
