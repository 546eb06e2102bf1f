"""Reads an export, and checks that its lines form the chain that its header promises."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from shadowlog_domain.core.basics.validation import refusal_for, repeated_key
from shadowlog_domain.core.basics.values import Id, Value
from shadowlog_domain.core.dice.derivation import commitment
from shadowlog_domain.core.log.entry import MAX_ENTRY_BYTES, NO_HASH, hashed
from shadowlog_domain.core.log.in_memory import Lines

FORMAT = "shadowlog/1"


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    """The first line of an export. No hash covers it, so `name` and `ruleset` are only a courtesy."""

    format: str
    entries: Annotated[int, Meta(ge=1)]
    head: str
    run: Id = "unknown"
    name: str = ""
    ruleset: str = ""
    scrubbed_from: int | None = None


class Failure(Value):
    """`seq` is the first entry that fails, or 0 where no one entry is at fault."""

    seq: int
    reason: str


class VerificationError(Exception):
    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(reason)
        self.failure = Failure(seq, reason)


class Chain:
    """Takes the sound part of an export into `lines`, each in its stored form whatever its spacing or key order."""

    def __init__(self, export: Iterable[bytes], lines: Lines, receipt: str | None = None) -> None:
        self.lines = lines
        self.head = NO_HASH
        self.ruleset = ""
        self.secrets: dict[str, bytes] = {}
        self.receipt_seq: int | None = None
        self.failure: Failure | None = None
        self._receipt = receipt
        self.take(export)

    def take(self, export: Iterable[bytes]) -> None:
        """A header, and the lines that follow those taken so far."""
        text = (line for line in (raw.strip() for raw in export) if line)
        self.header = _header(next(text, b""))
        for seq, raw in enumerate(text, len(self.lines) + 1):
            entry = _parsed(raw)
            # Secrets past a break are still worth having: they may show up an earlier forgery.
            self._note_secret(entry)
            try:
                if not self.failure:
                    self._link(seq, entry, raw)
            except VerificationError as error:
                self.failure = error.failure
            if len(raw) > MAX_ENTRY_BYTES:
                break
        self.failure = self.failure or self._ending()

    def _link(self, seq: int, entry: dict[str, Any] | None, raw: bytes) -> None:
        if len(raw) > MAX_ENTRY_BYTES:
            raise VerificationError(seq, f"Its line is longer than {MAX_ENTRY_BYTES >> 20} MiB, which no entry is.")
        if entry is None:
            raise VerificationError(seq, "Its line is cut off, or is not a JSON object.")
        if entry.get("seq") != seq:
            raise VerificationError(
                seq, f"It is missing or out of order: in its place stands {entry.get('seq')!r:.40}."
            )
        if seq > self.header.entries:
            raise VerificationError(seq, f"The header promises only {self.header.entries} entries.")
        claimed = entry.pop("hash", None)
        try:
            digest, line = hashed(entry)
            if raw != line:  # The stored form has none, and is the usual case.
                _refuse_repeated_keys(seq, raw)
        except RecursionError:
            raise VerificationError(seq, "It is nested deeper than any entry.") from None
        if claimed != digest:
            raise VerificationError(seq, "Its content does not match its hash.")
        if entry.get("prev") != self.head:
            raise VerificationError(seq, "It does not follow from the entry before it.")
        if seq == 1 and isinstance(opening := entry.get("command"), dict):
            self.ruleset = str(opening.get("ruleset"))
        if digest == self._receipt:
            self.receipt_seq = seq
        self.head = digest
        self.lines.append(line)

    def _note_secret(self, entry: dict[str, Any] | None) -> None:
        if entry and "revealed" in entry:
            try:
                secret = bytes.fromhex(entry["revealed"])
            except (TypeError, ValueError):
                return  # The entry itself fails, when its turn comes.
            self.secrets[commitment(secret)] = secret

    def _ending(self) -> Failure | None:
        read = len(self.lines)
        if read < self.header.entries:
            return Failure(read + 1, f"The file ends before it; the header promises {self.header.entries} entries.")
        if self.head != self.header.head:
            return Failure(read, "Its hash is not the head that the header promises.")
        if self._receipt and self.receipt_seq is None and (since := self.header.scrubbed_from):
            why = f"This copy says that it was hashed afresh from entry {since} on, so ask the GM for the original."
            return Failure(0, f"No entry has the receipt's hash. {why}")
        if self._receipt and self.receipt_seq is None:
            return Failure(0, "No entry has the receipt's hash, so this is not the log that was played.")
        return None


def _header(line: bytes) -> Header:
    try:
        named = msgspec.json.decode(line if len(line) < 2**20 else b"")["format"]
        if named == FORMAT:
            _refuse_repeated_keys(0, line)
            return msgspec.json.decode(line, type=Header)
    except msgspec.ValidationError as error:
        raise VerificationError(
            0, f"The first line is not the header of an export. {refusal_for(error).detail}"
        ) from None
    except (ValueError, msgspec.DecodeError, RecursionError, LookupError, TypeError):
        raise VerificationError(
            0, f'This is not a Shadowlog export, whose first line has "format": "{FORMAT}".'
        ) from None
    if str(named).startswith("shadowlog-campaign/"):
        raise VerificationError(0, "This is a campaign's export, and not a run's. Importing it verifies every run.")
    raise VerificationError(0, f"This export's format is {named!r:.40}, and this version reads {FORMAT}.")


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        entry = msgspec.json.decode(line if len(line) <= MAX_ENTRY_BYTES else b"")
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def _refuse_repeated_keys(seq: int, line: bytes) -> None:
    """The hash covers the last of two, while a person or another parser may read the first."""
    if (key := repeated_key(line.decode())) is not None:
        raise VerificationError(seq, f"The field {key!r:.80} is given twice.")
