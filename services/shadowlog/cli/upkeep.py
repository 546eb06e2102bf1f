"""Commands on the database that SHADOWLOG_DATABASE names. All but `move` and `restore` may run beside a server."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, TypeVar

import click
import msgspec

from shadowlog.access.keys import AS_ADMIN, Caller, first_gm
from shadowlog.application.after_restore import recover
from shadowlog.application.copy_run import import_run
from shadowlog.application.export_run import export_of
from shadowlog.application.open_run import RunCreator
from shadowlog.application.services import Services
from shadowlog.application.startup import opened
from shadowlog.cli.terminal import progress_bar
from shadowlog.registry import installed_rulesets
from shadowlog.settings import Settings, SetupError, is_postgres
from shadowlog.spool import lines_of
from shadowlog.storage import backup as backups
from shadowlog.storage import runs
from shadowlog.storage.migration import migrate
from shadowlog.storage.records import RunInfo
from shadowlog.storage.store import Store, open_store
from shadowlog.storage.stored_log import StoredLog
from shadowlog.storage.witness import Witness
from shadowlog.text import printable
from shadowlog_contracts.requests import RunImport
from shadowlog_domain.core.basics.words import count_of
from shadowlog_domain.core.log.history import load
from shadowlog_domain.core.verify.chain import FORMAT, Header

T = TypeVar("T")
_PURGE_TRIES = 40


def _existing() -> Settings:
    settings = Settings.read()
    if not is_postgres(settings.database) and not Path(settings.database).expanduser().is_file():
        raise SetupError(f"There is no database at {settings.database}. Set SHADOWLOG_DATABASE.")
    return settings


def _with_services(settings: Settings, work: Callable[[Services], Awaitable[T]]) -> T:
    async def run() -> T:
        # The operator holds the database itself and needs no key, so none is made.
        async with opened(
            settings._replace(admin_key=settings.admin_key or os.urandom(24).hex()),
            installed_rulesets(),
        ) as services:
            return await work(services)

    return asyncio.run(run())


@click.command()
@click.argument("run")
@click.argument("file", type=click.File("wb", atomic=True, lazy=True), default="-")
@click.option("--original", is_flag=True, help="Keep redacted words, so that every receipt fits.")
def export(run: str, file: IO[bytes], original: bool) -> None:
    """Write a run's record to FILE, or to standard output."""
    with closing(open_store(_existing().database)) as store, progress_bar("Exporting") as progress:
        info, entries = _info(store, run), store.entries(run)
        head = store.head(entries)
        is_redacted = not original and any(b'"redacts":' in row.record for row in entries.read(upto=head))
        for done, line in enumerate(_scrubbed(store, info, head) if is_redacted else _as_stored(store, info, head)):
            file.write(line + b"\n")
            progress(done, head)


def _as_stored(store: Store, info: RunInfo, head: int) -> Iterator[bytes]:
    """Straight from the rows, so that a run that cannot be folded can still be saved."""
    entries, last_hash = store.entries(info.id), ""
    with suppress(msgspec.MsgspecError, KeyError):
        last_hash = msgspec.json.decode(entries.at(head) or b"")["hash"]
    yield msgspec.json.encode(Header(FORMAT, head, last_hash, info.id, info.name, info.ruleset))
    yield from (row.record for row in entries.read(upto=head))


def _scrubbed(store: Store, info: RunInfo, head: int) -> Iterator[bytes]:
    with suppress(msgspec.MsgspecError, LookupError):
        log = StoredLog(store, info.id, installed_rulesets()[info.ruleset])
        if not (run := load(log, head)).unmasked_words:
            return export_of(log, run, info.name, original=False)
    raise SetupError("Its redacted words cannot be left out until a server has read the run. --original keeps them.")


@click.command()
@click.argument("run")
@click.confirmation_option(prompt="Its log and its seats will be gone for good. Go on?")
def erase(run: str) -> None:
    """Erase a run, even one that cannot be read."""
    with closing(open_store(_existing().database)) as store:
        migrate(store)
        runs.erase(store, _info(store, run))
        if not any(runs.tidy(store, run) for _ in range(_PURGE_TRIES)):
            raise SetupError(f"{run} is erased, but a reader keeps its rows in the -wal file until the next start.")
    click.echo(f"Erased {run}.")


def _info(store: Store, run: str) -> RunInfo:
    versions = [row.record for row in store.roster(run).read() if isinstance(row.record, RunInfo)]
    if not versions:
        raise SetupError(f"There is no such run as {run!r}.")
    return versions[-1]


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--host", metavar="ID", help="The host to give the run to. Otherwise it is the admin's.")
def import_(file: IO[bytes], host: str | None) -> None:
    """Verify an export, and make a new run of it. Prints the run's id and GM key as JSON."""

    async def read(services: Services) -> dict[str, str]:
        if host and not await services.hosts.find(host):
            raise SetupError(f"There is no host {host}.")
        creator = RunCreator(Caller("host", host) if host else AS_ADMIN, os.urandom(24).hex())
        with progress_bar("Importing") as progress:
            id = await import_run(services, creator, lines_of(file), RunImport(), progress)
        return {"id": id, "gm_key": first_gm(id, creator.key)[1]}

    click.echo(json.dumps(_with_services(Settings.read(), read)))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The server may be running."""
    settings = _existing()
    if is_postgres(settings.database):
        raise SetupError("This backs up SQLite. For PostgreSQL use pg_dump.")
    with progress_bar("Backing up") as progress:
        backups.back_up(Path(settings.database).expanduser(), file, progress)
    click.echo(printable(f"Backed up to {file}. `shadowlog restore` puts it back."))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup FILE in the SQLite database's place. Stop the server first."""
    database = Settings.read().database
    if is_postgres(database):
        raise SetupError("This restores SQLite. For PostgreSQL use pg_restore.")
    with progress_bar("Restoring") as progress:
        aside = backups.restore(file, Path(database).expanduser(), progress)
    click.echo(printable(f"Restored {file}." + (f" What was there is now {aside}." if aside else "")))


@click.command()
def rekey() -> None:
    """Give every run a new dice secret, after a restore that the server could not notice."""
    renewed = _with_services(_existing(), recover)
    click.echo(f"Gave {count_of(renewed, 'run')} a new dice secret.")


async def _notices(services: Services) -> str:
    """Opening the services has recovered from a restore."""
    return " ".join(services.notices)


@click.command()
@click.argument("target")
def move(target: str) -> None:
    """Copy everything to the empty database TARGET, a postgresql:// URL or a path. Ids and keys stay good."""
    settings = _existing()
    if target == settings.database:
        raise SetupError("The target is the database itself.")
    if not is_postgres(settings.database):
        backups.require_unused(Path(settings.database).expanduser())
    with closing(open_store(settings.database)) as source:
        was_put_back = backups.was_put_back(source, Witness(settings.database, source.formatted.ticket_key))
    if was_put_back:
        click.echo(_with_services(settings, _notices))
    with (
        closing(open_store(settings.database)) as source,
        closing(open_store(target)) as store,
        progress_bar("Moving") as progress,
    ):
        rows = backups.move(source, store, progress)
    click.echo(f"Copied {count_of(rows, 'row')}. Set SHADOWLOG_DATABASE to the target.")
    if not settings.admin_key and settings.key_file.exists():
        click.echo(printable(f"To keep the admin key, set SHADOWLOG_ADMIN_KEY to the one in {settings.key_file}."))
