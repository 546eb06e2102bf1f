"""PostgreSQL, shared by any number of nodes. The aggregate recorder takes no lock that runs would share."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import (
    AggregateRecorder,
    InterfaceError,
    InternalError,
    NotSupportedError,
    OperationalError,
    ProgrammingError,
)
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.errors import InsufficientPrivilege
from psycopg.rows import dict_row
from psycopg.sql import Identifier
from psycopg_pool import PoolTimeout

from shadowlog.storage.database import PREFIX, Execute, Result

T = TypeVar("T")

_SETUP_LOCK = 0x5AD0_7106
_POOL_SECONDS = 2
# Unless the URL says otherwise, a server that has gone is noticed in seconds.
_DEFAULTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5, "application_name": "shadowlog"}
# Text would come back as bytes from an SQL_ASCII database, and a standby is of no use.
_DEFAULTS |= {"client_encoding": "utf8", "target_session_attrs": "read-write"}

log = logging.getLogger(__name__)


def _settings(url: str) -> dict[str, Any]:
    return _DEFAULTS | conninfo_to_dict(url)


def _schema_of(url: str) -> str:
    """The first on the search path. Release 1 used `public` whatever that said, and its data must stay in reach."""
    with psycopg.connect(**_settings(url)) as connection:
        holding = "SELECT schemaname FROM pg_tables WHERE tablename = %s"
        used = {name for (name,) in connection.execute(holding, (PREFIX + "events",))}
        ((own,),) = connection.execute("SELECT coalesce(current_schema(), 'public')")
        if own in used or "public" not in used:
            return str(own)
        with suppress(InsufficientPrivilege):
            first = f"SELECT state FROM public.{PREFIX}events WHERE originator_id = 'meta' AND originator_version = 1"
            if any(json.loads(state)["format"] == 1 for (state,) in connection.execute(first)):
                log.warning("The search path names %s, but release 1's data is in public, so that is used.", own)
                return "public"
        return str(own)


class _Datastore(PostgresDatastore):
    def __init__(self, url: str) -> None:
        super().__init__(
            "",
            "",
            "",
            "",
            "",
            connect_timeout=_POOL_SECONDS,
            pool_size=2,
            max_overflow=8,
            originator_id_type="text",
            schema=_schema_of(url),
        )
        # The library takes no URL, and so no sslmode.
        self.pool.kwargs = _settings(url) | {"row_factory": dict_row}
        # Give up soon and let the next request try, rather than backing off for minutes.
        self.pool.reconnect_timeout = _POOL_SECONDS

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        def after_connect(connection: psycopg.Connection[Any]) -> None:
            connection.autocommit = True
            # A pooler makes up a process id. Behind it, a statement might be prepared on one server and run on another.
            (server,) = connection.execute("SELECT pg_backend_pid() AS pid")
            if server["pid"] != connection.info.backend_pid:
                connection.prepare_threshold = None
            connection.execute(
                "SELECT set_config('synchronous_commit', 'on', false) "
                "WHERE current_setting('synchronous_commit') = 'off'"
            )

        return after_connect

    def retried(self, attempt: Callable[[], T]) -> T:
        """A restart or a failover leaves dead or read-only connections."""
        try:
            return attempt()
        except (InterfaceError, InternalError, OperationalError) as error:
            if isinstance(error.__cause__, PoolTimeout):
                raise
            self.pool.drain()
            return attempt()


class Postgres:
    is_remote = True

    def __init__(self, url: str) -> None:
        self._url = url
        self._datastore = _Datastore(url)
        self._prefix = f"{Identifier(self._datastore.schema).as_string()}.{PREFIX}"

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        # A transaction's lock, since a session's would outlive us behind a pooler.
        with psycopg.connect(**_settings(self._url)) as connection:
            connection.execute("SELECT pg_advisory_xact_lock(%s)", (_SETUP_LOCK,))
            yield

    def recorder(self, table: str) -> AggregateRecorder:
        recorder = PostgresAggregateRecorder(self._datastore, events_table_name=PREFIX + table)
        if self._lacks(table):
            recorder.create_table()
        return recorder

    def create(self, table: str, statements: Sequence[str]) -> None:
        if self._lacks(table):
            self.transaction(lambda execute: [execute(it, ()) for it in statements])

    def _lacks(self, table: str) -> bool:
        """Asked first, so that a role with no right to create tables can use those that are there."""
        return bool(self.query("SELECT 1 WHERE to_regclass(?) IS NULL", (self._prefix + table,)))

    def query(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        def select() -> list[Any]:
            with self._datastore.cursor() as cursor:
                return self._execute(cursor, statement, values).rows

        return self._datastore.retried(select)

    def transaction(self, work: Callable[[Execute], T], *, exclusive: bool = False) -> T:
        def attempt() -> T:
            with self._datastore.transaction(commit=True) as cursor:
                if exclusive:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", (_SETUP_LOCK + 1,))
                return work(partial(self._execute, cursor))

        return self._datastore.retried(attempt)

    def _execute(self, cursor: psycopg.Cursor[Any], statement: str, values: Sequence[Any]) -> Result:
        cursor.execute(statement.replace("?", "%s").replace("@", self._prefix.replace("%", "%%")), values)
        return Result([tuple(row.values()) for row in cursor.fetchall()] if cursor.description else [], cursor.rowcount)

    def heads(self, streams: Sequence[str]) -> dict[str, int]:
        head = "SELECT max(originator_version) FROM @events WHERE originator_id = stream"
        rows = self.query(f"SELECT stream, ({head}) AS head FROM unnest(?::text[]) AS stream", (list(streams),))
        return {stream: head or 0 for stream, head in rows}

    def purge(self) -> bool:
        """Nothing short of the operator's VACUUM FULL would; see docs/operations.md."""
        return True

    def identity(self) -> str:
        """A dump is loaded into new tables, often on a new cluster. Recovery to a point in time starts a timeline."""
        parts = self.query("SELECT to_regclass(?)::oid::bigint", (self._prefix + "events",))
        parts += self.query("SELECT xmin::text FROM @events WHERE originator_id = 'meta' AND originator_version = 1")
        for asked in ("system_identifier FROM pg_control_system()", "left(pg_walfile_name(pg_current_wal_lsn()), 8)"):
            with suppress(ProgrammingError, NotSupportedError):  # A hosted database may not say.
                parts += self.query(f"SELECT {asked}")
        return " ".join(str(part) for (part,) in parts)

    def close(self) -> None:
        self._datastore.close()
