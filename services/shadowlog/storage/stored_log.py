"""One run's entries and snapshots, as the domain's `Log`."""

import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError

from shadowlog.abandonment import stop_if_abandoned
from shadowlog.errors import no_such_run
from shadowlog.storage.database import SNAPSHOTS
from shadowlog.storage.event_store import EventStore
from shadowlog.storage.records import Row, Snapshot
from shadowlog_domain.core.basics.unions import applied
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import load
from shadowlog_domain.core.log.in_memory import CHECKPOINT_EVERY, spacing
from shadowlog_domain.core.log.run import AnyRun, Run
from shadowlog_domain.core.rules.ruleset import RuleSet

_REBUILD_EVERY = 5 * CHECKPOINT_EVERY


class StoredLog:
    redacted_upto = 0

    def __init__(self, events: EventStore, id: str, rules: RuleSet) -> None:
        self.events = events
        self.id = id
        self.rules = rules
        self.stream = f"run:{id}"

    def lines(self, after: int, upto: int) -> Iterator[bytes]:
        for row in self.events.read(self.stream, after, upto):
            stop_if_abandoned()
            after = row.originator_version
            yield row.record
        if after < upto:  # It was erased as we read.
            raise no_such_run()

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        return map(codec_of(self.rules).entries.decode, self.lines(after, upto))

    def run_at(self, seq: int, known: AnyRun | None = None) -> AnyRun:
        """Folds on from a `known` run if that is near. A long fold leaves snapshots behind it."""
        run = known if known and seq - known.seq <= CHECKPOINT_EVERY else self.checkpoint(seq)
        run = run or Run(scene=self.rules.scene())
        far = seq - run.seq > CHECKPOINT_EVERY
        while run.seq < seq:
            run = load(self, min(seq, run.seq - run.seq % _REBUILD_EVERY + _REBUILD_EVERY), run)
            if far:
                with suppress(PersistenceError):
                    self.keep_unless_erased(run)
        return run

    def checkpoint(self, at_most: int) -> AnyRun | None:
        while rows := self.events.snapshots.recorder.select_events(self.stream, lte=at_most, desc=True, limit=1):
            at_most = rows[0].originator_version
            with suppress(msgspec.MsgspecError, ValueError, TypeError, KeyError):
                snapshot = self.events.mapper.to_domain_event(rows[0]).record
                if snapshot.build == _build(self.rules) and snapshot.checksum == zlib.crc32(snapshot.run):
                    run = _decoder(self.rules).decode(snapshot.run)
                    if run.seq == at_most:
                        return run
            at_most -= 1
        return None

    def keep_unless_erased(self, run: AnyRun) -> None:
        """Checked afterwards, since an erasure could come between a check and the write."""
        self.keep([run])
        # One that is not on the spacing spares a fold only while it is the latest.
        before = self.events.snapshots.recorder.select_events(self.stream, lte=run.seq - 1, desc=True, limit=4)
        if spent := [it.originator_version for it in before if it.originator_version % spacing(run)]:
            self.events.database.erase([(SNAPSHOTS, self.stream, version) for version in spent])
        if not self.events.at(f"roster:{self.id}", 1):
            self.events.database.erase([(SNAPSHOTS, self.stream, None)])
            self.events.database.purge()

    def keep(self, runs: Iterable[AnyRun]) -> None:
        """Writes snapshots, over any that could not be used."""
        rows = []
        for run in runs:
            data = msgspec.json.encode(run)
            rows.append(Row(self.stream, run.seq, Snapshot(_build(self.rules), zlib.crc32(data), msgspec.Raw(data))))
        try:
            self.events.snapshots.put(rows)
        except IntegrityError:
            self.events.database.erase([(SNAPSHOTS, self.stream, row.originator_version) for row in rows])
            with suppress(IntegrityError):  # Another node has just done the same.
                self.events.snapshots.put(rows)


@cache
def _decoder(rules: RuleSet) -> msgspec.json.Decoder[AnyRun]:
    return msgspec.json.Decoder(applied(Run, rules.scene, rules.game_command))


@cache
def _build(rules: RuleSet) -> str:
    """A digest of the code that folds this rule set, so that nobody has to remember to outdate old snapshots."""

    def sources(location: Path) -> Iterator[bytes]:
        return (file.read_bytes() for file in (sorted(location.rglob("*.py")) if location.is_dir() else [location]))

    kinds = (Run, rules.scene, *rules.events)
    packages = sorted({kind.__module__.partition(".")[0] for kind in kinds})
    return f"{zlib.crc32(b''.join(source for package in packages for source in sources(_location(package)))):08x}"


def _location(package: str) -> Path:
    file = Path(sys.modules[package].__file__ or "")
    return file.parent if file.name == "__init__.py" else file
