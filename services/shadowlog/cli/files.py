"""Commands that work on an export, with no server and no database."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

import click
import msgspec
from msgspec.structs import replace

from shadowlog.cli.terminal import progress_bar
from shadowlog.cli.transcript import as_markdown, as_text
from shadowlog.registry import installed_rulesets
from shadowlog.spool import Spool, lines_of
from shadowlog.text import printable, recap_as_markdown
from shadowlog_domain.core.basics.seats import ALL_SEEING, ONLOOKER
from shadowlog_domain.core.basics.words import count_of
from shadowlog_domain.core.log.history import History, load
from shadowlog_domain.core.log.links import links_in_force
from shadowlog_domain.core.redaction.old_words import as_served, without_old_words
from shadowlog_domain.core.verify import verifier
from shadowlog_domain.core.verify.chain import Failure
from shadowlog_domain.core.verify.links import link_failure
from shadowlog_domain.core.verify.verifier import Checked, Verdict
from shadowlog_domain.core.views.recap import recap_of


@contextmanager
def _checked(file: IO[bytes], receipt: str | None = None) -> Iterator[Checked]:
    with Spool() as spool:
        with progress_bar("Verifying") as progress:
            checked = verifier.verify(
                lines_of(file),
                installed_rulesets(),
                lines=spool,
                receipt=receipt,
                on_entry=lambda entry, _: progress(entry.seq, len(spool)),
            )
        yield checked


def _failed(failure: Failure) -> str:
    return printable(f"FAILED at entry {failure.seq}. {failure.reason}" if failure.seq else f"FAILED. {failure.reason}")


def _receipt(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", value.strip()):
        raise click.BadParameter("a receipt is an entry's whole hash: 64 hexadecimal digits.")
    return value and value.strip().lower()


@click.command()
@click.argument("file", type=click.File("rb"))
@click.argument("sources", nargs=-1, type=click.File("rb"))
@click.option("--receipt", metavar="HASH", callback=_receipt, help="A hash that a seat was served during play.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def verify(file: IO[bytes], sources: tuple[IO[bytes], ...], receipt: str | None, as_json: bool) -> None:
    """Check an export's chain, its revealed dice and its rulings. Exits with 1 if anything fails.

    SOURCES are the exports of runs that it took characters from, to check those links too.
    """
    with ExitStack() as stack:
        first, *others = (stack.enter_context(_checked(it, receipt if it is file else None)) for it in (file, *sources))
        verdict, links = _with_links(first, others)
        if as_json:
            click.echo(json.dumps(msgspec.to_builtins(verdict)))
        else:
            click.echo(_failed(verdict.failure) if verdict.failure else "\n".join((*_report(verdict), *links)))
    sys.exit(0 if verdict.ok else 1)


def _with_links(first: Checked, others: list[Checked]) -> tuple[Verdict, list[str]]:
    """The exports may be given in any order."""
    runs = {it.header.run: it.history for it in (first, *others) if it.header and it.history}
    scrubbed = {it.header.run: it.header.scrubbed_from for it in (first, *others) if it.header}
    failures = [
        replace(it.verdict.failure, reason=f"In another export: {it.verdict.failure.reason}")
        for it in others
        if it.verdict.failure
    ]
    told = []
    for history in () if failures or not first.verdict.ok else runs.values():
        for link in links_in_force(history):
            if source := runs.get(link.run):
                failures += filter(None, [link_failure(history, link, source, scrubbed[link.run])])
                told.append(
                    f"Link:    {count_of(len(link.characters), 'character')} came from run {link.run} as it had them."
                )
            elif history is first.history:
                told.append(printable(f"Link:    not checked. Add the export of run {link.run}."))
    return replace(
        first.verdict, ok=False, failure=failures[0]
    ) if failures and first.verdict.ok else first.verdict, told


def _report(verdict: Verdict) -> Iterator[str]:
    dice = verdict.dice
    yield f"OK. The chain of {count_of(verdict.entries, 'entry', 'entries')} is whole, up to {verdict.head}."
    yield f"Rulings: {verdict.replayed:,} played again with the same outcome."
    yield f"Dice:    {dice.checked:,} checked against a revealed secret."
    if dice.sealed:
        yield f"         {dice.sealed:,} still sealed, and not checked. Send reveal_dice and export again."
    if dice.table:
        yield f"         {dice.table:,} thrown at the table, which nobody can check."
    if verdict.scrubbed_from:
        yield f"This copy is scrubbed, so receipts from entry {verdict.scrubbed_from} on fit only the original."
    if verdict.receipt_seq:
        yield f"Receipt: it is entry {verdict.receipt_seq}, so the log up to there is the one that was played."


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--at", type=click.IntRange(1), metavar="N", help="Stop after entry N, as the table saw it then.")
@click.option("--markdown", is_flag=True, help="Write Markdown, for a campaign wiki.")
@click.option("--public/--secrets", default=True, help="What the whole table saw, which is the default, or all of it.")
@click.option("--recap", is_flag=True, help="Tell only the story, as corrected, by game day, in Markdown.")
def replay(file: IO[bytes], at: int | None, markdown: bool, public: bool, recap: bool) -> None:
    """Tell an export as a transcript, followed by the sheets."""
    with _checked(file) as (verdict, header, history, _):
        if verdict.failure and not (at and at <= verdict.entries):
            sound = f" Use --at {verdict.entries} for the part before it." if verdict.entries else ""
            raise click.ClickException(_failed(verdict.failure) + sound)
        assert history
        if at and at > verdict.entries:
            raise click.ClickException(f"There is no entry {at}; the last is {verdict.entries}.")
        name = without_old_words(history, (header and header.name) or history.run.name)
        history, reader = as_served(history), ONLOOKER if public else ALL_SEEING
        history = History(history.log, load(history.log, at)) if at else history
        if recap:
            click.echo(recap_as_markdown(recap_of(history, reader, name)), nl=False)
            return
        for line in (as_markdown if markdown else as_text)(history, reader):
            click.echo(line)
