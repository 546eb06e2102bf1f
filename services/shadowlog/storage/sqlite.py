"""SQLite: one file, one process."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from eventsourcing.persistence import AggregateRecorder, OperationalError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteDatastore

from shadowlog.storage.database import PREFIX, Execute, Result

T = TypeVar("T")

_FULL = 2
_LOCK_SECONDS = 4


class _Datastore(SQLiteDatastore):
    def __init__(self, path: Path) -> None:
        super().__init__(str(path), lock_timeout=_LOCK_SECONDS, pool_size=32, originator_id_type="text")
        self._durable: WeakSet[SQLiteConnection] = WeakSet()

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        try:
            with super().get_connection(commit=commit) as connection:
                if connection not in self._durable:
                    _make_durable(connection)
                    self._durable.add(connection)
                yield connection
        except sqlite3.Error as error:
            raise OperationalError(error) from error


def _make_durable(connection: SQLiteConnection) -> None:
    with connection.cursor() as cursor:
        # On macOS a plain fsync does not reach the disk.
        cursor.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON;")
        if cursor.execute("PRAGMA synchronous").fetchone()[0] != _FULL:
            raise OperationalError("this build of SQLite ignores PRAGMA synchronous=FULL")


class Sqlite:
    is_remote = False

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists():
            path.touch(mode=0o600)  # It holds the dice secrets.
        self._path = path
        self._datastore = _Datastore(path)

    def setting_up(self) -> AbstractContextManager[object]:
        return nullcontext()

    def recorder(self, table: str) -> AggregateRecorder:
        # Its table has a rowid, which suits rows of a kilobyte better than the aggregate recorder's.
        recorder = SQLiteApplicationRecorder(self._datastore, PREFIX + table)
        recorder.create_table()
        return recorder

    def create(self, table: str, statements: Sequence[str]) -> None:
        if not self.query("SELECT 1 FROM sqlite_master WHERE name = ?", (PREFIX + table,)):
            self.transaction(lambda execute: [execute(it, ()) for it in statements])

    def query(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
            return list(map(tuple, cursor.execute(statement.replace("@", PREFIX), values)))

    def transaction(self, work: Callable[[Execute], T], *, exclusive: bool = False) -> T:
        with self._datastore.transaction(commit=True) as cursor:

            def execute(statement: str, values: Sequence[Any]) -> Result:
                cursor.execute(statement.replace("@", PREFIX), values)
                return Result(list(map(tuple, cursor.fetchall())), cursor.sqlite_cursor.rowcount)

            if exclusive:
                execute("DELETE FROM @events WHERE 0", ())  # Any write takes the file's lock.
            return work(execute)

    def heads(self, streams: Sequence[str]) -> dict[str, int]:
        query = (
            "SELECT value, (SELECT max(originator_version) FROM @events WHERE originator_id = value) FROM json_each(?)"
        )
        return {stream: head or 0 for stream, head in self.query(query, (json.dumps(streams),))}

    def purge(self) -> bool:
        """secure_delete zeroes the pages, but their earlier versions stay in the write-ahead log."""
        # Briefly, since writers wait while the checkpoint waits for a reader.
        with self._datastore.get_connection(commit=True), closing(sqlite3.connect(self._path, timeout=0.25)) as own:
            own.execute("PRAGMA fullfsync=ON")
            is_busy, _, _ = own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not is_busy

    def identity(self) -> str:
        """A file does not know that it is a copy. `witness.py` does."""
        return ""

    def close(self) -> None:
        self._datastore.close()
