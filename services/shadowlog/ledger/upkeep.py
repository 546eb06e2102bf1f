"""An operator's jobs: backing up, resuming from a backup, and moving to another database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from shadowlog.ledger.archive import Progress
from shadowlog.ledger.books import PAGE, Books, Conflict
from shadowlog.ledger.database import EVENTS
from shadowlog.ledger.facts import Formatted, Row
from shadowlog.ledger.keys import ADMIN, Caller
from shadowlog.ledger.ledger import Ledger
from shadowlog.settings import SetupError
from shadowlog_contracts.requests import CommandRequest
from shadowlog_domain.core.record.motions import RevealDice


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
            source.execute(f"SELECT 1 FROM {EVENTS} LIMIT 1").fetchall()
            source.backup(target, pages=1024, progress=lambda _, left, total: progress(total - left, total))
        with closing(Books.open(str(draft))) as books:
            _set_restored(books, True)
        draft.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"Cannot back up {database} to {copy}: {error}") from None
    finally:
        draft.unlink(missing_ok=True)


async def renew_secrets(ledger: Ledger, progress: Progress) -> int:
    """Reveals every run's dice secret and seals a new one.

    A restored run would otherwise throw again the dice that its table saw after the backup was made.
    """
    books = ledger.store.books
    runs = [row.fact.id for row in books.read("listing")]
    for done, run in enumerate(runs, 1):
        seated = await ledger.access.enter(Caller("admin", ADMIN), run)
        await ledger.scribe.send(seated, CommandRequest(command=RevealDice()))
        progress(done, len(runs))
    _set_restored(books, False)
    return len(runs)


def _set_restored(books: Books, restored: bool) -> None:
    formatted: Formatted = books.last("meta")
    if formatted.restored != restored:
        books.write([Row("meta", books.database.heads(["meta"])["meta"] + 1, replace(formatted, restored=restored))])


def move(source: Books, target: Books, progress: Progress) -> int:
    """Copies every row, so ids, keys and tickets stay good. If it is cut short, running it again goes on."""
    streams = sorted(set(source.database.streams()) - {"meta"})
    if set(target.database.streams()) - {"meta", *streams}:
        raise SetupError("The target database holds other runs or hosts. Move into an empty one.")
    heads = source.database.heads(streams)
    # Rosters and listings come last: they are what makes a run exist.
    streams.sort(key=lambda stream: stream.startswith(("roster", "listing")))
    copied = 0
    for done, stream in enumerate(streams, 1):
        after = 0
        while rows := source.page(stream, after, PAGE):
            there = set(target.page(stream, after, PAGE))
            after = rows[-1].originator_version
            try:
                target.write([row for row in rows if row not in there])
            except Conflict:
                raise SetupError("The target database has been played on since an earlier move.") from None
            copied += len(rows)
        progress(done, len(streams))
    if source.database.heads(list(source.database.streams())) != heads | source.database.heads(["meta"]):
        raise SetupError("The source changed while it was copied. Stop its server, and run this again.")
    target.write([Row("meta", target.database.heads(["meta"])["meta"] + 1, source.last("meta"))])
    return copied
