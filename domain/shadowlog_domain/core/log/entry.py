"""An entry as it is stored and exported. docs/record.md is the specification."""

import hashlib
import re
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import RefusalCode
from shadowlog_domain.core.basics.seats import Audience, Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.dice.derivation import Faces, Roll
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.revisions import Revision
from shadowlog_domain.core.rules.shared.batch import CommandT

EventT = TypeVar("EventT", bound=Event[Any])
Status = Literal["standing", "voided", "amended", "changed", "dropped"]

NO_HASH = "0" * 64
MAX_ENTRY_BYTES = 40 * 2**20


class Refused(Value):
    code: RefusalCode
    detail: str


class Result(Value, Generic[EventT], kw_only=True, omit_defaults=True):
    """How an entry comes out after a correction. Its audience is whoever can tell the difference."""

    seq: int
    status: Status
    audience: Audience
    owners: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    events: tuple[EventT, ...] = ()
    refusal: Refused | None = None
    drifted: bool = False

    @property
    def in_play(self) -> bool:
        return self.status not in ("voided", "dropped")


class Throw(Value, kw_only=True):
    """A roll that a correction threw, lengthened or relabelled, as it is remembered from then on.

    The first `kept` faces were known before, under the label `origin`, and the first `by_hand` came from the table.
    The rest are derived at `address`. `amendment` is the correction whose table dice these are, or 0.
    """

    seq: int
    address: str
    label: str
    origin: str
    sides: int
    explodes: int
    faces: Faces
    kept: int
    by_hand: int
    amendment: int

    @property
    def derived(self) -> range:
        """The indexes of the dice that the service threw here."""
        return range(max(self.kept, self.by_hand), len(self.faces))


class Stopped(Refused):
    """Why a player's batch ended early. `at` is the index of the command that could not be played."""

    at: int


class Mask(Value):
    """From now on, entry `seq` is read with `value` at `path`."""

    seq: int
    path: tuple[str | int, ...]
    value: Any


class Redaction(Value, omit_defaults=True):
    """The places that are no longer served as they were stored."""

    masks: tuple[Mask, ...] = ()
    lasting: bool = False
    """Whether the state had some of the words too, and so has to be folded again."""
    words: tuple[str, ...] = ()
    """Before core revision 3, a redaction stored its words, and those of them that were also `ids`."""
    ids: tuple[str, ...] = ()


class Entry(Value, Generic[CommandT, EventT], kw_only=True, omit_defaults=True):
    """One accepted command, with its rolls and events."""

    seq: int
    at: str
    by: Seat
    revision: int
    core_revision: int = 1
    command: CommandT
    rolls: tuple[Roll, ...]
    events: tuple[EventT, ...]
    secret: bool = False
    ref: str | None = None
    reach: int = 0
    """In a correction: the earliest seq whose aftermath was played again."""
    results: tuple[Result[EventT], ...] = ()
    throws: tuple[Throw, ...] = ()
    revealed: str | None = None
    """The dice secret that this entry reveals, in hex. It is served nowhere but in the export."""
    redacts: Redaction | None = None
    """Like `revealed`, it is served nowhere but in the export."""
    stopped: Stopped | None = None
    continues: int = 0
    """The `await_dice` entry whose roll has now been thrown."""
    prev: str
    salt: str
    hash: str = ""

    @property
    def played_under(self) -> Revision:
        return Revision(self.revision, self.core_revision)


AnyEntry = Entry[Any, Event[Any]]


class Sealed(NamedTuple):
    entry: AnyEntry
    line: bytes


def seal(entry: AnyEntry) -> Sealed:
    digest, line = hashed(entry)
    return Sealed(replace(entry, hash=digest), line)


def hashed(unhashed: object) -> tuple[str, bytes]:
    """The hash of an entry that has none yet, and the line that is stored for it."""
    body = canonical(unhashed)
    digest = hashlib.sha256(body).hexdigest()
    return digest, b'%s,"hash":"%s"}' % (body[:-1], digest.encode())


_sorted = msgspec.json.Encoder(order="sorted")
_BEYOND_THE_BMP = re.compile(b"[\xf0-\xf4]")


def canonical(value: object) -> bytes:
    """RFC 8785, for JSON whose numbers are integers below 2^53."""
    data = _sorted.encode(value)
    if data.isascii() or not _BEYOND_THE_BMP.search(data):
        return data
    return msgspec.json.encode(_in_utf16_order(msgspec.json.decode(data)))


def utf16(key: str) -> bytes:
    """RFC 8785 sorts keys by this."""
    return key.encode("utf-16-be")


def _in_utf16_order(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_utf16_order(value[key]) for key in sorted(value, key=utf16)}
    return [_in_utf16_order(item) for item in value] if isinstance(value, list) else value
