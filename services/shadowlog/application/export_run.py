"""A run as a file."""

from collections.abc import Generator

import msgspec

from shadowlog.spool import Spool
from shadowlog.storage.stored_log import StoredLog
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.redaction.scrubbing import scrub
from shadowlog_domain.core.verify.chain import FORMAT, Header


def export_of(log: StoredLog, run: AnyRun, name: str, *, original: bool) -> Generator[bytes, None, None]:
    """Redacted words are in no export but the `original`."""
    if original or not run.redacted_upto:
        yield msgspec.json.encode(Header(FORMAT, run.seq, run.hash, log.id, name, log.rules.id))
        yield from log.lines(0, run.seq)
        return
    with Spool() as copy:
        head, since = scrub(History(log, run), log.lines(0, run.seq), copy)
        yield msgspec.json.encode(Header(FORMAT, run.seq, head, log.id, name, log.rules.id, since))
        yield from (copy[i] for i in range(len(copy)))
