"""One run's entries and snapshots, as the domain's `Log`."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import resources
from typing import Any

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError

from shadowlog.ledger.books import Books
from shadowlog.ledger.database import SNAPSHOTS
from shadowlog.ledger.facts import Row, Snapshot
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.record.chain import FORMAT, Header
from shadowlog_domain.core.record.entry import AnyEntry
from shadowlog_domain.core.record.history import load
from shadowlog_domain.core.record.memory import CHECKPOINT_EVERY
from shadowlog_domain.core.record.run import AnyRun, Run
from shadowlog_domain.core.ruleset import RuleSet, applied

_REBUILD_EVERY = 5 * CHECKPOINT_EVERY


def no_such_run() -> Problem:
    return Problem("not_found", "There is no such run, or it is not yours.")


class StoredLog:
    def __init__(self, books: Books, id: str, rules: RuleSet) -> None:
        self.books = books
        self.id = id
        self.rules = rules
        self.stream = f"run:{id}"

    def lines(self, after: int, upto: int) -> Iterator[bytes]:
        for row in self.books.read(self.stream, after, upto):
            after = row.originator_version
            yield row.fact
        if after < upto:  # It was erased as we read.
            raise no_such_run()

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        return map(self.rules.entries.decode, self.lines(after, upto))

    def header(self, run: AnyRun) -> bytes:
        return msgspec.json.encode(Header(FORMAT, run.seq, run.hash, self.id, run.name, self.rules.id))

    def export(self, run: AnyRun) -> Iterator[bytes]:
        yield self.header(run)
        yield from self.lines(0, run.seq)

    def run_at(self, seq: int, known: AnyRun | None = None) -> AnyRun:
        """Folds on from a `known` run if that is near. A long fold leaves snapshots behind it."""
        run = known if known and seq - known.seq <= CHECKPOINT_EVERY else self.checkpoint(seq)
        run = run or Run(scene=self.rules.scene())
        far = seq - run.seq > CHECKPOINT_EVERY
        while run.seq < seq:
            run = load(self, min(seq, run.seq - run.seq % _REBUILD_EVERY + _REBUILD_EVERY), run)
            if far:
                with suppress(PersistenceError):
                    self.keep([run])
        return run

    def checkpoint(self, at_most: int) -> AnyRun | None:
        while rows := self.books.snapshots.recorder.select_events(self.stream, lte=at_most, desc=True, limit=1):
            at_most = rows[0].originator_version
            with suppress(msgspec.MsgspecError, ValueError, TypeError, KeyError):
                snapshot = self.books.mapper.to_domain_event(rows[0]).fact
                if snapshot.build == _build(self.rules.id) and snapshot.checksum == zlib.crc32(snapshot.run):
                    run = _decoder(self.rules).decode(snapshot.run)
                    if run.seq == at_most:
                        return run
            at_most -= 1
        return None

    def keep(self, runs: Iterable[AnyRun]) -> None:
        """Writes snapshots, over any that could not be used."""
        rows = []
        for run in runs:
            data = msgspec.json.encode(run)
            rows.append(Row(self.stream, run.seq, Snapshot(_build(self.rules.id), zlib.crc32(data), msgspec.Raw(data))))
        try:
            self.books.snapshots.put(rows)
        except IntegrityError:
            self.books.database.erase([(SNAPSHOTS, self.stream, row.originator_version) for row in rows])
            with suppress(IntegrityError):  # Another node has just done the same.
                self.books.snapshots.put(rows)


@cache
def _decoder(rules: RuleSet) -> msgspec.json.Decoder[AnyRun]:
    return msgspec.json.Decoder(applied(Run, rules.scene, rules.game_command))


@cache
def _build(ruleset: str) -> str:
    """A digest of the code that folds this rule set, so that nobody has to remember to outdate old snapshots."""

    def sources(folder: Any) -> Iterator[bytes]:
        for item in sorted(folder.iterdir(), key=lambda item: item.name):
            if item.is_dir():
                yield from sources(item)
            elif item.name.endswith(".py"):
                yield item.read_bytes()

    domain = resources.files("shadowlog_domain")
    return f"{zlib.crc32(b''.join((*sources(domain / 'core'), *sources(domain / ruleset)))):08x}"
