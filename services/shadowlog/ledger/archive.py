"""Whole runs: opening, listing, forking, importing and erasing them."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeVar

from eventsourcing.persistence import PersistenceError

from shadowlog.feed.feed import Feed
from shadowlog.ledger import keys
from shadowlog.ledger.access import Access, Seated, own_seat
from shadowlog.ledger.books import PAGE, Books, Conflict
from shadowlog.ledger.database import EVENTS, SNAPSHOTS
from shadowlog.ledger.facts import Row, RunFiled, SeatFiled, SecretSealed, Unfinished
from shadowlog.ledger.hosts import TRUSTED_FOR, Hosts
from shadowlog.ledger.keys import Caller
from shadowlog.ledger.once import Once
from shadowlog.ledger.scribe import require_readable, stamp
from shadowlog.ledger.store import Store
from shadowlog.ledger.stored_log import StoredLog
from shadowlog.spool import Spool
from shadowlog_contracts.answers import ListedRun, Runs
from shadowlog_contracts.problems import Problem
from shadowlog_contracts.requests import Carry, NewFork, NewRun, Page, RunImport
from shadowlog_domain.core.record.history import History, Log
from shadowlog_domain.core.record.motions import OpenRun, Reopen
from shadowlog_domain.core.record.referee import Decision, Order, Stamp, decide, open_run
from shadowlog_domain.core.record.run import AnyRun
from shadowlog_domain.core.record.verification import verify
from shadowlog_domain.core.seats import Seat
from shadowlog_domain.rulesets import RULESETS

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how much is done, and out of how much."""

ABANDONED_AFTER = 3600 * 10**6
"""Microseconds after which a run that is still being copied in must have lost its node."""


class Founder(NamedTuple):
    """A host or the admin, with the key from which a new run's first GM key is made."""

    caller: Caller
    key: str


class Archive:
    def __init__(self, store: Store, feed: Feed, access: Access, hosts: Hosts) -> None:
        self._store = store
        self._books = store.books
        self._feed = feed
        self._access = access
        self._hosts = hosts

    async def open(self, founder: Founder, wanted: NewRun, key: str | None = None) -> tuple[str, bool]:
        """The run's id, and whether this idempotency key had opened it before."""
        once = Once.of(founder.caller.id, key, wanted) if key else None
        while True:
            if once and (used := await once.earlier(self._store)):
                return used.run, True
            id, stamped = keys.new_id("r"), stamp()
            decision = await self._opening(founder.caller, wanted, stamped)
            with suppress(Conflict):
                rows = _filing(id, founder, wanted.ruleset, wanted.ref, decision, stamped.next_secret, once)
                await self._store.write(rows)
                return id, False

    async def _opening(self, caller: Caller, wanted: NewRun, stamped: Stamp) -> Decision:
        if not (rules := RULESETS.get(wanted.ruleset)):
            detail = f"There is no rule set {wanted.ruleset!r}. There are: {', '.join(RULESETS)}."
            raise Problem("invalid", detail, pointer="/ruleset")
        carry = Carry(wanted.characters_from) if isinstance(wanted.characters_from, str) else wanted.characters_from
        earlier = (await self._access.enter(caller, carry.run)).live if carry else None
        if earlier and earlier.rules is not rules:
            detail = f"Characters of a {earlier.rules.id} run cannot join a {rules.id} run."
            raise Problem("invalid", detail, pointer="/characters_from")
        decision = open_run(
            rules,
            own_seat(caller, self._hosts),
            OpenRun(rules.id, wanted.name, earlier.id if earlier else None),
            stamped,
            options=wanted.options,
            earlier=earlier.run.scene if earlier else None,
            carry=carry.characters if carry else None,
        )
        return require_readable(rules, decision)

    async def listed(self, caller: Caller, page: Page) -> Runs:
        stream = "listing" if caller.kind == "admin" else f"listing:{caller.id}"

        def read() -> Runs:
            rows = self._books.page(stream, page.after, page.limit + 1)
            shown = [row.fact for row in rows[: page.limit]]
            heads = self._books.database.heads([f"run:{run.id}" for run in shown])
            runs = tuple(listed_run(run, heads[f"run:{run.id}"]) for run in shown)
            return Runs(runs, shown[-1].listed_at if shown else page.after, len(rows) > page.limit)

        return await self._store.read(read)

    async def fork(self, founder: Founder, seated: Seated, wanted: NewFork) -> str:
        live, seat = seated.live, seated.seat()
        at = wanted.at or live.run.seq
        if at > live.run.seq:
            raise Problem("cursor_past_head", f"The last entry is {live.run.seq}.", pointer="/at")

        def copy() -> str:
            origin = History(live.log, live.log.run_at(at))
            reopen = Reopen(live.id, wanted.name or origin.run.name)
            return self._adopt(founder, seat, origin, live.log.lines(0, at), reopen, wanted.ref)

        return await self._store.bulk(copy)

    async def take_in(
        self, founder: Founder, export: Iterable[bytes], wanted: RunImport, progress: Progress = lambda *_: None
    ) -> str:
        seat = own_seat(founder.caller, self._hosts)

        def copy() -> str:
            with Spool() as spool:
                verdict, header, origin = verify(
                    export, RULESETS, lines=spool, on_entry=lambda entry, _: progress(entry.seq, len(spool))
                )
                if verdict.failure:
                    seq, reason = verdict.failure.seq, verdict.failure.reason
                    raise Problem("bad_export", f"Entry {seq} fails. {reason}" if seq else reason, more={"seq": seq})
                assert header and origin
                reopen = Reopen(header.run, wanted.name or origin.run.name)
                return self._adopt(founder, seat, origin, (spool[i] for i in range(len(spool))), reopen, wanted.ref)

        return await self._store.bulk(copy)

    def _adopt(
        self, founder: Founder, seat: Seat, origin: History, lines: Iterable[bytes], reopen: Reopen, ref: str | None
    ) -> str:
        """Copies in short commits, so as to hold up no one. The run exists only once the last has filed it."""
        id, stamped, rules = keys.new_id("r"), stamp(), origin.log.rules
        log = StoredLog(self._books, id, rules)
        decision = decide(rules, origin.run, seat, Order(command=reopen), b"", stamped)
        mark = _mark_unfinished(self._books, id)
        try:
            for chunk in _chunks(enumerate(lines, 1), PAGE // 2):
                self._books.write([Row(log.stream, seq, line) for seq, line in chunk])
            for runs in _chunks(_checkpoints(origin.log, origin.run.seq), 20):
                log.keep(runs)
            self._books.write(_filing(id, founder, rules.id, ref, decision, stamped.next_secret, None))
        finally:
            with suppress(PersistenceError):
                _tidy(self._books, id, mark)
        return id

    async def erase(self, seated: Seated) -> None:
        live, filed = seated.live, seated.live.filed
        rows = [(EVENTS, stream, filed.listed_at) for stream in ("listing", f"listing:{filed.host}")]
        rows += [(EVENTS, f"once:{filed.host}", filed.once)] if filed.once else []

        def erase() -> int:
            mark = _mark_unfinished(self._books, live.id)
            self._books.database.erase([*rows, *_rows_of(live.id)])
            return mark

        mark = await self._store.work(erase)
        live.forget()
        self._feed.announce(live.id)
        # A command already under way, here or on another node, may yet land.
        self._store.later(lambda: _tidy(self._books, live.id, mark), delay=3 * TRUSTED_FOR)

    def sweep(self) -> None:
        """Removes what a crash left of runs that were being copied in or erased."""
        upto = _now() - ABANDONED_AFTER
        for _, mark, unfinished in list(self._books.read("unfinished", upto=upto)):
            _tidy(self._books, unfinished.run, mark)


def listed_run(filed: RunFiled, seq: int) -> ListedRun:
    return ListedRun(filed.id, filed.ruleset, filed.name, filed.ref, filed.host, filed.opened_at, seq)


def _now() -> int:
    return time.time_ns() // 1000


def _filing(
    id: str, founder: Founder, ruleset: str, ref: str | None, last: Decision, secret: bytes, once: Once | None
) -> list[Row]:
    """The rows that make a run exist."""
    entry, line, run = last
    host = founder.caller.id
    filed = RunFiled(id, ruleset, run.name, ref, host, entry.at, _now(), once.version if once else None)
    seat, key = keys.first_gm(id, founder.key)
    return [
        Row(f"run:{id}", entry.seq, line),
        Row(f"secrets:{id}", entry.seq, SecretSealed(secret)),
        Row(f"roster:{id}", 1, filed),
        Row(f"roster:{id}", 2, SeatFiled(seat, "GM", "gm", (), None, True, keys.hash_of(key))),
        Row(f"listing:{host}", filed.listed_at, filed),
        Row("listing", filed.listed_at, filed),
        *([once.row(id, 1)] if once else []),
    ]


def _rows_of(run: str) -> list[tuple[str, str, int | None]]:
    streams = (f"{kind}:{run}" for kind in ("roster", "run", "secrets", "once"))
    return [*((EVENTS, stream, None) for stream in streams), (SNAPSHOTS, f"run:{run}", None)]


def _mark_unfinished(books: Books, run: str) -> int:
    while True:
        with suppress(Conflict):
            books.write([Row("unfinished", mark := _now(), Unfinished(run))])
            return mark


def _tidy(books: Books, run: str, mark: int) -> None:
    leftovers = [] if books.at(f"roster:{run}", 1) else _rows_of(run)
    books.database.erase([*leftovers, (EVENTS, "unfinished", mark)])


def _checkpoints(log: Log, at_most: int) -> Iterator[AnyRun]:
    while run := log.checkpoint(at_most):
        yield run
        at_most = run.seq - 1


def _chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk
