"""Copies a log with its redacted words really gone. Its dice and rulings verify as the original's do."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from shadowlog_domain.core.log.entry import NO_HASH, seal
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.in_memory import Lines


class Scrubbed(NamedTuple):
    head: str
    since: int | None
    """The first entry that has another hash."""


def scrub(history: History, stored: Iterable[bytes], copy: Lines) -> Scrubbed:
    """`stored` is as many of the log's lines as are to be copied. Those before the first mask stay as they are."""
    head, since = NO_HASH, None
    for line, entry in zip(stored, history.log.entries(0, history.run.seq), strict=False):
        is_masked = entry.seq in history.run.masked
        since = since or (entry.seq if is_masked or entry.redacts else None)
        if since:
            # With the old salt, a guess at the words could be checked against the old receipt.
            salt = hashlib.sha256(entry.salt.encode()).hexdigest()[:32] if is_masked else entry.salt
            entry, line = seal(replace(entry, redacts=None, prev=head, salt=salt, hash=""))
        head = entry.hash
        copy.append(line)
    return Scrubbed(head, since)
