"""An operator's jobs: backing up, and moving to another database."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from msgspec.structs import asdict

from shadowlog.settings import SetupError
from shadowlog.storage.database import PREFIX
from shadowlog.storage.store import Store, open_store
from shadowlog.storage.stream import PAGE
from shadowlog.storage.unit_of_work import EVENTS, Conflict, UnitOfWork
from shadowlog.storage.witness import Witness

_MOVED = "moved"
"""No database has this identity, so serving the one left behind gives it dice of its own."""

Progress = Callable[[int, int], None]
"""Told how much is done, and out of how much."""


def back_up(database: Path, copy: Path, progress: Progress) -> None:
    """Copies a SQLite database that may be in use, and marks the copy so that serving from it changes the dice."""
    if copy.exists():
        raise SetupError(f"{copy} exists already. Choose another name.")
    draft = copy.with_name(copy.name + ".partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as target:
            # Inside one read transaction, or every command played meanwhile would start the copy again.
            source.execute("BEGIN")
            source.execute(f"SELECT 1 FROM {PREFIX}{EVENTS} LIMIT 1").fetchall()
            source.backup(target, pages=1024, progress=lambda _, left, total: progress(total - left, total))
        with closing(open_store(str(draft))) as store:
            store.change_meta(restored=True)
        draft.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Cannot copy {database} to {copy}: {error}") from None
    finally:
        draft.unlink(missing_ok=True)


def restore(copy: Path, database: Path, progress: Progress) -> Path | None:
    """Puts a backup in the database's place. Gives the path that the database was moved to, if there was one."""
    aside, draft = (database.with_name(database.name + suffix) for suffix in (".replaced", ".restoring"))
    existed = database.exists()
    if existed and aside.exists():
        raise SetupError(f"{aside} is left from an earlier restore. Move or delete it first.")
    if existed:
        require_unused(database)
    database.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft.unlink(missing_ok=True)
    back_up(copy, draft, progress)
    # A write-ahead log that stayed would bring the later entries back.
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{aside}{suffix}")
    draft.rename(database)
    return aside if existed else None


def require_unused(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
    except sqlite3.DatabaseError as error:  # Any other means damage, which is what a restore is for.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise SetupError(f"{database} is in use. Stop its server first.") from None


def was_put_back(store: Store, witness: Witness) -> bool:
    """A server would notice, but one on the target of a move no longer could."""
    if store.formatted.identity not in ("", _MOVED, store.identity()) or witness.is_a_copy():
        return True
    return witness.cursor() > store.heads([feed := store.feed.of("admin")])[feed]


def stream_names(store: Store) -> list[str]:
    return [name for (name,) in store.database.query("SELECT DISTINCT originator_id FROM @events ORDER BY 1")]


def move(source: Store, target: Store, progress: Progress) -> int:
    """Copies every row, so ids, keys and tickets stay good. If it is cut short, running it again goes on."""
    names = [name for name in stream_names(source) if name != "meta"]
    if set(stream_names(target)) - {"meta", *names}:
        raise SetupError("The target database holds other runs or hosts. Move into an empty one.")
    heads = source.database.heads(names)
    names.sort(key=lambda name: name.startswith("roster"))  # Last, since they are what makes a run exist.
    copied = 0
    for done, name in enumerate(names, 1):
        copied += _copy_stream(source, target, name)
        progress(done, len(names))
    for theirs, ours in zip(source.tables, target.tables, strict=True):
        records = iter(theirs)
        while some := list(islice(records, PAGE)):
            work = UnitOfWork()
            for record in some:
                ours.put(work, record)
            target.commit(work)
            copied += len(some)
    if source.database.heads([name for name in stream_names(source) if name != "meta"]) != heads:
        raise SetupError("The source changed while it was copied. Stop its server, and run this again.")
    target.change_meta(**asdict(source.formatted) | {"identity": ""})
    source.change_meta(identity=_MOVED)
    return copied


def _copy_stream(source: Store, target: Store, name: str) -> int:
    page = "originator_id = ? AND originator_version > ? ORDER BY originator_version LIMIT ?"
    select, after, copied = f"SELECT originator_id, originator_version, topic, state FROM @events WHERE {page}", 0, 0
    while rows := source.database.query(select, (name, after, PAGE)):
        work, there = UnitOfWork(), set(target.database.query(select, (name, after, PAGE)))
        work.rows[EVENTS] += (row for row in rows if row not in there)
        try:
            target.commit(work)
        except Conflict:
            raise SetupError("The target database has been played on since an earlier move.") from None
        after, copied = rows[-1][1], copied + len(rows)
    return copied
