"""Writes that are stored together or not at all. Repositories add to one, and `Store.commit` stores it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from shadowlog.storage.database import Execute

EVENTS = "events"
_ROWS_A_STATEMENT = 200


class Conflict(Exception):
    """Someone else has written first."""


class Deletion(NamedTuple):
    table: str
    where: str
    values: tuple[Any, ...]
    must_match: bool = False


class UnitOfWork:
    def __init__(self) -> None:
        self.deletions: list[Deletion] = []
        self.rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self.after_commit: list[Callable[[], None]] = []
        """For caches. `Scheduler.commit` calls them."""


def write(units: Sequence[UnitOfWork], execute: Execute) -> None:
    """Streams first, and all in a fixed order, so that two nodes cannot deadlock."""
    tables = {table for unit in units for table in (*unit.rows, *(it.table for it in unit.deletions))}
    for table in sorted(tables, key=lambda table: (table != EVENTS, table)):
        for it in sorted(it for unit in units for it in unit.deletions if it.table == table):
            if not execute(f"DELETE FROM @{table} WHERE {it.where}", it.values).changed and it.must_match:
                raise Conflict
        rows = sorted(row for unit in units for row in unit.rows.get(table, ()))
        columns = "(originator_id, originator_version, topic, state)" if table == EVENTS else ""
        # Many rows a statement, because each statement gives up the GIL and waits to get it back.
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            execute(f"INSERT INTO @{table} {columns} VALUES {marks}", [value for row in some for value in row])
