"""Every repository, and the commit. Its calls block; `runtime/scheduler.py` keeps them off the event loop."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError
from msgspec.structs import replace

from shadowlog.settings import SetupError, is_postgres
from shadowlog.storage import records
from shadowlog.storage.database import Database
from shadowlog.storage.feed import Feed
from shadowlog.storage.records import DATABASE_FORMAT, Formatted
from shadowlog.storage.snapshots import Snapshots
from shadowlog.storage.sqlite import Sqlite
from shadowlog.storage.stream import Stream
from shadowlog.storage.table import R, Table
from shadowlog.storage.unit_of_work import EVENTS, Conflict, UnitOfWork, write

StorageError = PersistenceError
"""The database is away, full or damaged."""

RosterRecord = (
    records.RunInfo
    | records.CampaignInfo
    | records.SeatInfo
    | records.SeatRevoked
    | records.RunHeld
    | records.RunJoined
)


class Store:
    """To keep a new kind of record, declare it in `records.py` and give it a table here.

    The table is made at the next start, and moves with the database.
    If its key starts with `run`, its rows are erased with their run.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.tables: list[Table[Any]] = []
        with database.setting_up():
            self._events = database.recorder(EVENTS)
            self.meta: Stream[Formatted] = self.stream("meta", Formatted)
            self.formatted = self._checked_format()
            self.hosts: Stream[records.HostInfo | records.HostRevoked] = self.stream(
                "hosts", records.HostInfo | records.HostRevoked
            )
            self.webhooks: Stream[records.WebhookInfo | records.WebhookDeleted] = self.stream(
                "webhooks", records.WebhookInfo | records.WebhookDeleted
            )
            self.snapshots = Snapshots(database)
            self.runs = self._table("runs", records.RunInfo, ("id",), ("listed_at",), ("host", "listed_at"))
            self.statuses = self._table("statuses", records.RunStatus, ("run",))
            self.carried_to = self._table("carried_to", records.CarriedTo, ("run", "later_run"))
            self.dice_shown = self._table("dice_shown", records.DiceShown, ("run", "id"))
            self.charts = self._table("charts", records.ChartsKept, ("run", "viewer"))
            self.outdated = self._table("outdated", records.Outdated, ("run",))
            self.unfinished = self._table("unfinished", records.Unfinished, ("id",))
            self.keys_used = self._table("keys_used", records.KeyUsed, ("scope", "key"))
            self.campaigns = self._table(
                "campaigns", records.CampaignInfo, ("id",), ("listed_at",), ("host", "listed_at")
            )
            self.library = self._table("library", records.Prepared, ("campaign", "id"))
            self.adoptions = self._table("adoptions", records.Adoption, ("first_run",))
            self.webhook_progress = self._table("webhook_progress", records.WebhookProgress, ("webhook", "version"))
            self.feed = Feed(database, self._table("outbox", records.EntryRange, ("run", "last")), self.stream)

    def entries(self, run: str) -> Stream[bytes]:
        """By seq, byte for byte as they are exported."""
        return self.stream(f"run:{run}", bytes)

    def secrets(self, run: str) -> Stream[records.SecretSealed]:
        """By the seq after which each is in force."""
        return self.stream(f"secrets:{run}", records.SecretSealed)

    def roster(self, id: str) -> Stream[RosterRecord]:
        """Whose a run or a campaign is, and who sits at it. Its first record is what makes it exist."""
        return self.stream(f"{'campaign' if id.startswith('c') else 'roster'}:{id}", RosterRecord)

    def heads(self, streams: Iterable[Stream[Any]]) -> dict[Stream[Any], int]:
        """Each one's last version, or 0."""
        by_name = {stream.name: stream for stream in streams}
        return {by_name[name]: head for name, head in self.database.heads(list(by_name)).items()}

    def head(self, stream: Stream[Any]) -> int:
        return self.heads([stream])[stream]

    def commit(self, *units: UnitOfWork) -> None:
        try:
            self.database.transaction(partial(write, units))
        except (IntegrityError, Conflict):
            # A lost reply to COMMIT looks like a conflict when the transaction is tried again.
            events = [row for unit in units for row in unit.rows.get(EVENTS, ())]
            if not events or not all(map(self._holds, events)):
                raise Conflict from None

    def _holds(self, event: Sequence[Any]) -> bool:
        return self.stream(event[0], bytes).at(event[1]) == bytes(event[3])

    def write(self, add: Callable[[UnitOfWork], object]) -> None:
        """For a unit of work that is made in one step."""
        add(work := UnitOfWork())
        self.commit(work)

    def change_meta(self, **changes: Any) -> None:
        while True:
            last = self.meta.last()
            assert last
            self.formatted = replace(last.record, **changes)
            with suppress(Conflict):
                if self.formatted != last.record:
                    self.meta.append(work := UnitOfWork(), last.version + 1, self.formatted)
                    self.commit(work)
                return

    def purge(self) -> bool:
        """Gets removed records out of the database's files. False if a reader is in the way for now."""
        return self.database.purge()

    def identity(self) -> str:
        return self.database.identity()

    def close(self) -> None:
        self.database.close()

    def stream(self, name: str, kind: Any) -> Stream[Any]:
        return Stream(self._events, name, kind)

    def _table(self, name: str, kind: type[R], key: tuple[str, ...], *indexes: tuple[str, ...]) -> Table[R]:
        self.tables.append(table := Table(self.database, name, kind, key, indexes))
        return table

    def _checked_format(self) -> Formatted:
        if not self.head(self.meta):
            with suppress(Conflict):
                self.write(lambda work: self.meta.append(work, 1, Formatted(DATABASE_FORMAT, secrets.token_bytes(32))))
        stored = self.stream("meta", bytes).last()
        assert stored
        if (found := msgspec.json.decode(stored.record)["format"]) > DATABASE_FORMAT:  # It may have other fields.
            self.close()
            raise SetupError(f"The database has format {found}, and this version knows {DATABASE_FORMAT}. Upgrade.")
        return msgspec.json.decode(stored.record, type=Formatted)


def open_store(location: str) -> Store:
    try:
        return _open_postgres(location) if is_postgres(location) else Store(Sqlite(Path(location).expanduser()))
    except (PersistenceError, OSError) as error:
        where = "the PostgreSQL database" if is_postgres(location) else location
        raise SetupError(f"Cannot open {where}: {error}") from None


def _open_postgres(url: str) -> Store:
    import psycopg  # Only here, to spare a SQLite user its start-up time.

    from shadowlog.storage.postgres import Postgres

    try:
        return Store(Postgres(url))
    except psycopg.ProgrammingError:  # Its message would quote the URL, password and all.
        raise SetupError("The PostgreSQL URL cannot be read. Percent-encode any odd characters in it.") from None
    except psycopg.Error as error:
        raise PersistenceError(error) from None
