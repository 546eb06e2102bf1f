"""A repository for records that are looked up, replaced or removed. The fields that it is searched by are columns."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from shadowlog.storage.database import Database
from shadowlog.storage.unit_of_work import Deletion, UnitOfWork

R = TypeVar("R", bound=msgspec.Struct)

_AT_ONCE = 500


class Table(Generic[R]):
    """`key` and each of `indexes` name fields of the record, which hold ids or whole numbers."""

    def __init__(
        self,
        database: Database,
        name: str,
        kind: type[R],
        key: tuple[str, ...],
        indexes: Sequence[tuple[str, ...]] = (),
    ) -> None:
        self._database = database
        self._name = name
        self._decoder = msgspec.json.Decoder(kind)
        self.key = key
        self._columns = tuple(dict.fromkeys(column for columns in (key, *indexes) for column in columns))
        types = {it.name: "BIGINT" if it.type is int else "TEXT" for it in msgspec.structs.fields(kind)}
        columns = ", ".join(f'"{it}" {types[it]}' for it in self._columns)
        statements = [f"CREATE TABLE @{name} ({columns}, record TEXT NOT NULL, PRIMARY KEY ({_listed(key)}))"]
        statements += (f"CREATE INDEX shadowlog_{name}_by_{it[0]} ON @{name} ({_listed(it)})" for it in indexes)
        database.create(name, statements)

    def add(self, work: UnitOfWork, record: R) -> None:
        """A key that is taken is a `Conflict`."""
        values = (getattr(record, column) for column in self._columns)
        work.rows[self._name].append((*values, msgspec.json.encode(record).decode()))

    def put(self, work: UnitOfWork, record: R) -> None:
        """In place of any with the same key."""
        self.remove(work, **{column: getattr(record, column) for column in self.key})
        self.add(work, record)

    def remove(self, work: UnitOfWork, *, must_match: bool = False, **equal: str | int) -> None:
        """With `must_match`, finding nothing to remove is a `Conflict`."""
        work.deletions.append(Deletion(self._name, _where(equal), tuple(equal.values()), must_match))

    def get(self, **equal: str | int) -> R | None:
        return next(iter(self.find(**equal)), None)

    def find(self, **equal: str | int) -> list[R]:
        """In the order of their keys."""
        return self._select(f"{_where(equal)} ORDER BY {_listed(self.key)}", *equal.values())

    def among(self, column: str, values: Sequence[str]) -> Iterator[R]:
        for start in range(0, len(values), _AT_ONCE):
            some = values[start : start + _AT_ONCE]
            yield from self._select(f'"{column}" IN ({",".join("?" * len(some))})', *some)

    def page(self, by: str, after: int, limit: int, *, backwards: bool = False, **equal: str | int) -> list[R]:
        """In the order of a column. Going `backwards`, an `after` of 0 starts from the end."""
        beyond, order = ("<", "DESC") if backwards else (">", "ASC")
        start = after or (2**62 if backwards else 0)
        return self._select(
            f'{_where(equal)} AND "{by}" {beyond} ? ORDER BY "{by}" {order} LIMIT ?', *equal.values(), start, limit
        )

    def __iter__(self) -> Iterator[R]:
        """All of them, a few at a time."""
        key, after, values = _listed(self.key), "1 = 1", list[Any]()
        while some := self._select(f"{after} ORDER BY {key} LIMIT {_AT_ONCE}", *values):
            yield from some
            after, values = f"({key}) > ({','.join('?' * len(self.key))})", [getattr(some[-1], it) for it in self.key]

    def _select(self, where: str, *values: Any) -> list[R]:
        rows = self._database.query(f"SELECT record FROM @{self._name} WHERE {where}", values)
        return [self._decoder.decode(record) for (record,) in rows]


def _where(equal: dict[str, str | int]) -> str:
    return " AND ".join(f'"{column}" = ?' for column in equal) or "1 = 1"


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
