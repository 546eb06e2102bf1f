"""One run's entries and snapshots, as the domain's `Log`."""

import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from eventsourcing.persistence import PersistenceError

from shadowlog.abandonment import stop_if_abandoned
from shadowlog.errors import no_such_run
from shadowlog.storage.records import Snapshot
from shadowlog.storage.store import Store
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

    def __init__(self, store: Store, id: str, rules: RuleSet) -> None:
        self._store = store
        self.id = id
        self.rules = rules
        self.stream = store.entries(id)

    def lines(self, after: int, upto: int) -> Iterator[bytes]:
        for row in self.stream.read(after, upto):
            stop_if_abandoned()
            after = row.version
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
        while found := self._store.snapshots.latest(self.id, at_most):
            seq, snapshot = found
            if snapshot and (snapshot.build, snapshot.checksum) == (build_of(self.rules), zlib.crc32(snapshot.run)):
                with suppress(msgspec.MsgspecError, ValueError):
                    if (run := _decoder(self.rules).decode(snapshot.run)).seq == seq:
                        return run
            at_most = seq - 1
        return None

    def keep_unless_erased(self, run: AnyRun) -> None:
        """Checked afterwards, since an erasure could come between a check and the write."""
        self.keep([run])
        # One that is not on the spacing spares a fold only while it is the latest.
        snapshots = self._store.snapshots
        snapshots.drop(self.id, [seq for seq in snapshots.seqs_before(self.id, run.seq, 4) if seq % spacing(run)])
        if not self._store.roster(self.id).at(1):
            self._store.write(lambda work: snapshots.remove(work, self.id))
            self._store.database.purge()

    def keep(self, runs: Iterable[AnyRun]) -> None:
        encoded = {run.seq: msgspec.json.encode(run) for run in runs}
        snapshots = {
            seq: Snapshot(build_of(self.rules), zlib.crc32(it), msgspec.Raw(it)) for seq, it in encoded.items()
        }
        self._store.snapshots.keep(self.id, snapshots)


@cache
def _decoder(rules: RuleSet) -> msgspec.json.Decoder[AnyRun]:
    return msgspec.json.Decoder(applied(Run, rules.scene, rules.game_command))


@cache
def build_of(rules: RuleSet) -> str:
    """A digest of the code that folds this rule set, so that nobody has to remember to outdate old snapshots."""

    def sources(location: Path) -> Iterator[bytes]:
        return (file.read_bytes() for file in (sorted(location.rglob("*.py")) if location.is_dir() else [location]))

    kinds = (Run, rules.scene, *rules.events)
    packages = sorted({kind.__module__.partition(".")[0] for kind in kinds})
    return f"{zlib.crc32(b''.join(source for package in packages for source in sources(_location(package)))):08x}"


def _location(package: str) -> Path:
    file = Path(sys.modules[package].__file__ or "")
    return file.parent if file.name == "__init__.py" else file
