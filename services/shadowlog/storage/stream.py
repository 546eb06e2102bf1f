"""A repository for what is only ever appended to. Two writers of one version are a `Conflict`."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar, get_args

import msgspec
from eventsourcing.persistence import AggregateRecorder, StoredEvent

from shadowlog.storage.unit_of_work import EVENTS, Deletion, UnitOfWork
from shadowlog_domain.core.basics.values import tag_of

R = TypeVar("R")

PAGE = 1000
_ENTRY = "entry"


class Row(NamedTuple, Generic[R]):
    version: int
    record: R


class Stream(NamedTuple, Generic[R]):
    """Of records of one `kind`, or a union of kinds. An entry is stored as its bytes."""

    recorder: AggregateRecorder
    name: str
    kind: Any

    def append(self, work: UnitOfWork, version: int, record: R) -> None:
        work.rows[EVENTS].append((self.name, version, *_stored(record)))

    def next_version(self, work: UnitOfWork, known: int) -> int:
        """After the one that is known, and those that the unit of work holds already."""
        return known + 1 + sum(row[0] == self.name for row in work.rows.get(EVENTS, ()))

    def remove(self, work: UnitOfWork) -> None:
        work.deletions.append(Deletion(EVENTS, "originator_id = ?", (self.name,)))

    def page(self, after: int, limit: int, upto: int | None = None) -> list[Row[R]]:
        return list(map(self._row, self.recorder.select_events(self.name, gt=after, lte=upto, limit=limit)))

    def read(self, after: int = 0, upto: int | None = None) -> Iterator[Row[R]]:
        while upto is None or after < upto:
            yield from (rows := self.page(after, PAGE, upto))
            if len(rows) < PAGE:
                return
            after = rows[-1].version

    def at(self, version: int) -> R | None:
        return next((row.record for row in self.page(version - 1, 1, version)), None)

    def last(self, upto: int | None = None) -> Row[R] | None:
        return next(map(self._row, self.recorder.select_events(self.name, lte=upto, desc=True, limit=1)), None)

    def _row(self, stored: StoredEvent) -> Row[R]:
        record = stored.state if self.kind is bytes else _decoder(self.kind, stored.topic).decode(stored.state)
        return Row(stored.originator_version, record)  # type: ignore[arg-type]


def _stored(record: Any) -> tuple[str, bytes]:
    return (_ENTRY, record) if isinstance(record, bytes) else (tag_of(type(record)), msgspec.json.encode(record))


@cache
def _decoder(kind: Any, topic: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(next(it for it in get_args(kind) or (kind,) if tag_of(it) == topic))
