"""PostgreSQL, shared by any number of nodes. The aggregate recorder takes no lock that runs would share."""

import inspect
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import AggregateRecorder, InterfaceError, InternalError, OperationalError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.errors import InsufficientPrivilege
from psycopg.rows import dict_row
from psycopg.sql import Identifier
from psycopg_pool import PoolTimeout

from shadowlog.storage.database import EVENTS, Execute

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
        used = {name for (name,) in connection.execute(holding, (EVENTS,))}
        ((own,),) = connection.execute("SELECT coalesce(current_schema(), 'public')")
        if own in used or "public" not in used:
            return str(own)
        with suppress(InsufficientPrivilege):
            first = f"SELECT state FROM public.{EVENTS} WHERE originator_id = 'meta' AND originator_version = 1"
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

    def once_more(self, attempt: Callable[[], T]) -> T:
        """In place of the library's ten retries. A restart or a failover leaves dead or read-only connections."""
        try:
            return attempt()
        except (InterfaceError, InternalError, OperationalError) as error:
            if isinstance(error.__cause__, PoolTimeout):
                raise
            self.pool.drain()
            return attempt()


class _Recorder(PostgresAggregateRecorder):
    datastore: _Datastore

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        insert = inspect.unwrap(PostgresAggregateRecorder.insert_events)
        self.datastore.once_more(lambda: insert(self, stored_events))

    def select_events(self, originator_id: Any, **bounds: Any) -> Sequence[StoredEvent]:
        select: Callable[..., Sequence[StoredEvent]] = inspect.unwrap(PostgresAggregateRecorder.select_events)
        return self.datastore.once_more(lambda: select(self, originator_id, **bounds))


class Postgres:
    is_remote = True

    def __init__(self, url: str) -> None:
        self._url = url
        self._datastore = _Datastore(url)
        self._schema = Identifier(self._datastore.schema).as_string()
        self._events = f"{self._schema}.{EVENTS}"

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        # A transaction's lock, since a session's would outlive us behind a pooler.
        with psycopg.connect(**_settings(self._url)) as connection:
            connection.execute("SELECT pg_advisory_xact_lock(%s)", (_SETUP_LOCK,))
            yield

    def recorder(self, table: str) -> AggregateRecorder:
        recorder = _Recorder(self._datastore, events_table_name=table)
        # Only when it must, so that a role with no right to create tables can use those that are there.
        wanted = (f"{self._schema}.{table}", f"{self._schema}.{recorder.stored_event_type_name}")
        if not self._select("SELECT 1 WHERE to_regclass(%s) IS NOT NULL AND to_regtype(%s) IS NOT NULL", *wanted):
            recorder.create_table()
        return recorder

    def heads(self, streams: Sequence[str]) -> dict[str, int]:
        query = (
            f"SELECT stream, (SELECT max(originator_version) FROM {self._events} WHERE originator_id = stream) AS head"
            " FROM unnest(%s::text[]) AS stream"
        )
        return {row["stream"]: row["head"] or 0 for row in self._select(query, list(streams))}

    def latest(self, streams: Sequence[str]) -> list[StoredEvent]:
        query = (
            "SELECT last.* FROM unnest(%s::text[]) AS stream, LATERAL (SELECT originator_id, originator_version, topic,"
            f" state FROM {self._events} WHERE originator_id = stream ORDER BY originator_version DESC LIMIT 1)"
            " AS last"
        )
        return [StoredEvent(**row) for row in self._select(query, list(streams))]

    def exclusively(self, work: Callable[[Execute], T]) -> T:
        def attempt() -> T:
            with self._datastore.transaction(commit=True) as cursor:

                def execute(statement: str, values: Sequence[Any]) -> list[Any]:
                    cursor.execute(statement.format(events=self._events).replace("?", "%s"), values)
                    return [tuple(row.values()) for row in cursor.fetchall()] if cursor.description else []

                execute("SELECT pg_advisory_xact_lock(?)", (_SETUP_LOCK + 1,))
                return work(execute)

        return self._datastore.once_more(attempt)

    def erase(self, rows: Sequence[tuple[str, str, int | None]]) -> None:
        def delete() -> None:
            with self._datastore.transaction(commit=True) as cursor:
                for table, stream, version in rows:
                    cursor.execute(
                        f"DELETE FROM {self._schema}.{table}"
                        " WHERE originator_id = %s AND originator_version BETWEEN %s AND %s",
                        (stream, version or 0, version or 2**63 - 1),
                    )

        self._datastore.once_more(delete)

    def purge(self) -> None:
        """Nothing short of the operator's VACUUM FULL would; see docs/operations.md."""

    def streams(self) -> Iterator[str]:
        return (row["originator_id"] for row in self._select(f"SELECT DISTINCT originator_id FROM {self._events}"))

    def _select(self, query: str, *values: object) -> list[dict[str, Any]]:
        def select() -> list[dict[str, Any]]:
            with self._datastore.cursor() as cursor:
                return cursor.execute(query, values).fetchall()

        return self._datastore.once_more(select)

    def close(self) -> None:
        self._datastore.close()
