"""The outbox, and the sequencer that numbers it into the feed.

An entry's outbox row is written in the entry's own commit. Only one sequencer runs at a time, on any node, so the
feed's cursors are committed in order, which a clock or a database sequence could not promise.
"""

import time
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from shadowlog.storage.database import Database, Execute
from shadowlog.storage.records import EntryRange
from shadowlog.storage.stream import Stream
from shadowlog.storage.table import Table
from shadowlog.storage.unit_of_work import Deletion, UnitOfWork, write

_BATCH = 200
_CURSORS_A_SECOND = 100_000
_HEAD = "SELECT max(originator_version) FROM @events WHERE originator_id = ?"


class Feed:
    def __init__(
        self, database: Database, outbox: Table[EntryRange], stream: Callable[[str, Any], Stream[Any]]
    ) -> None:
        self._database = database
        self._outbox = outbox
        self._stream = stream

    def of(self, host: str) -> Stream[EntryRange]:
        """Each range is at the cursor of its last entry. The admin's has every host's entries."""
        return self._stream("feed" if host == "admin" else f"feed:{host}", EntryRange)

    def announce(self, work: UnitOfWork, entries: EntryRange) -> None:
        self._outbox.add(work, entries)

    def sequence(self) -> bool:
        """Empties the outbox into the feed, and says whether there was anything in it."""
        if not self._database.query("SELECT 1 FROM @outbox LIMIT 1"):
            return False
        while self._database.transaction(self._sequence_some, exclusive=True) == _BATCH:
            pass
        return True

    def skip_ahead(self, hosts: Iterable[str]) -> None:
        """After a restore, past any cursor that a reader can have been given, so that none hides new entries."""

        def skip(execute: Execute) -> None:
            work, now = UnitOfWork(), int(time.time() * _CURSORS_A_SECOND)
            for host in {"admin", *hosts}:
                self.of(host).append(work, max(now, _head(execute, self.of(host)) + 1), EntryRange(host, "", 1, 0))
            write([work], execute)

        self._database.transaction(skip, exclusive=True)

    def _sequence_some(self, execute: Execute) -> int:
        rows = execute('SELECT record FROM @outbox ORDER BY "run", "last" LIMIT ?', (_BATCH,)).rows
        waiting = [msgspec.json.decode(record, type=EntryRange) for (record,) in rows]
        work, heads = UnitOfWork(), dict[Stream[EntryRange], int]()
        for entries in _joined(waiting):
            for feed in {self.of("admin"), self.of(entries.host)}:
                heads[feed] = (heads.get(feed) or _head(execute, feed)) + entries.last - entries.first + 1
                feed.append(work, heads[feed], entries)
        if waiting:
            taken = f'("run", "last") IN (VALUES {",".join(["(?, CAST(? AS BIGINT))"] * len(waiting))})'
            work.deletions.append(Deletion("outbox", taken, tuple(it for row in waiting for it in (row.run, row.last))))
        write([work], execute)
        return len(waiting)


def _head(execute: Execute, stream: Stream[Any]) -> int:
    return execute(_HEAD, (stream.name,)).rows[0][0] or 0


def _joined(ranges: list[EntryRange]) -> list[EntryRange]:
    joined: list[EntryRange] = []
    for entries in ranges:
        if joined and (joined[-1].run, joined[-1].last + 1) == (entries.run, entries.first):
            joined[-1] = replace(joined[-1], last=entries.last)
        else:
            joined.append(entries)
    return joined
