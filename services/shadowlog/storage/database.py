"""What SQLite and PostgreSQL each provide."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, TypeVar

from eventsourcing.persistence import AggregateRecorder

PREFIX = "shadowlog_"

T = TypeVar("T")


class Result(NamedTuple):
    rows: list[Any]
    changed: int


Execute = Callable[[str, Sequence[Any]], Result]
"""Runs one statement, with ? for each value and @ before each table's name."""


class Database(Protocol):
    is_remote: bool

    def setting_up(self) -> AbstractContextManager[object]:
        """Keeps other nodes from creating or migrating the tables at the same moment."""

    def recorder(self, table: str) -> AggregateRecorder: ...

    def create(self, table: str, statements: Sequence[str]) -> None:
        """Unless it is there."""

    def query(self, statement: str, values: Sequence[Any] = ()) -> list[Any]: ...

    def transaction(self, work: Callable[[Execute], T], *, exclusive: bool = False) -> T:
        """No two `exclusive` ones overlap, on any node."""

    def heads(self, streams: Sequence[str]) -> dict[str, int]:
        """Each stream's last version, or 0."""

    def purge(self) -> bool:
        """Gets deleted rows out of the database's files as far as it can. False if that has to be tried again."""

    def identity(self) -> str:
        """It differs in a database that was restored from this one, where the database can tell."""

    def close(self) -> None: ...
