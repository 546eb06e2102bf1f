"""Snapshots of runs, by seq. They are disposable, and so are written on their own."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from shadowlog.storage.database import Database
from shadowlog.storage.records import Snapshot
from shadowlog.storage.unit_of_work import Deletion, UnitOfWork, write

_TABLE = "snapshots"


class Snapshots:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recorder = database.recorder(_TABLE)

    def latest(self, run: str, at_most: int) -> tuple[int, Snapshot | None] | None:
        """Its seq, and the snapshot unless it is damaged."""
        for stored in self._recorder.select_events(f"run:{run}", lte=at_most, desc=True, limit=1):
            with suppress(msgspec.MsgspecError, ValueError, TypeError):
                return stored.originator_version, msgspec.json.decode(stored.state, type=Snapshot)
            return stored.originator_version, None
        return None

    def seqs_before(self, run: str, seq: int, limit: int) -> list[int]:
        before = "originator_id = ? AND originator_version < ? ORDER BY originator_version DESC LIMIT ?"
        return [
            it
            for (it,) in self._database.query(
                f"SELECT originator_version FROM @{_TABLE} WHERE {before}", (f"run:{run}", seq, limit)
            )
        ]

    def keep(self, run: str, snapshots: Mapping[int, Snapshot]) -> None:
        """Over any that could not be used."""
        rows = [StoredEvent(f"run:{run}", seq, "snapshot", msgspec.json.encode(it)) for seq, it in snapshots.items()]
        try:
            self._recorder.insert_events(rows)
        except IntegrityError:
            self.drop(run, snapshots)
            with suppress(IntegrityError):  # Another node has just done the same.
                self._recorder.insert_events(rows)

    def drop(self, run: str, seqs: Iterable[int]) -> None:
        work, where = UnitOfWork(), "originator_id = ? AND originator_version = ?"
        work.deletions += (Deletion(_TABLE, where, (f"run:{run}", seq)) for seq in seqs)
        if work.deletions:
            self._database.transaction(lambda execute: write([work], execute))

    def remove(self, work: UnitOfWork, run: str) -> None:
        work.deletions.append(Deletion(_TABLE, "originator_id = ?", (f"run:{run}",)))
