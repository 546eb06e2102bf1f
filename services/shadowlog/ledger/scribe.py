"""Appends commands and corrections to a run, exactly once."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from shadowlog.clock import written
from shadowlog.feed.feed import Feed
from shadowlog.ledger.access import Seated
from shadowlog.ledger.books import Conflict
from shadowlog.ledger.facts import Row, SecretSealed
from shadowlog.ledger.live import LiveRun
from shadowlog.ledger.once import Once
from shadowlog.ledger.store import PATIENCE, Store, overloaded
from shadowlog_contracts.problems import Problem
from shadowlog_contracts.requests import CommandRequest, CorrectionRequest
from shadowlog_domain.core.dice import derive
from shadowlog_domain.core.record.corrections import Preview, Proposal
from shadowlog_domain.core.record.entry import AnyEntry
from shadowlog_domain.core.record.history import History
from shadowlog_domain.core.record.memory import worth_keeping
from shadowlog_domain.core.record.motions import Correct
from shadowlog_domain.core.record.referee import Decision, Stamp, conclude, decide
from shadowlog_domain.core.refusal import Refusal
from shadowlog_domain.core.ruleset import RuleSet
from shadowlog_domain.core.seats import Seat
from shadowlog_domain.core.shared.batch import Batch
from shadowlog_domain.core.shared.clock import AdvanceTime

_Decide = Callable[[History, Seat, bytes, Stamp], Decision]


class Written(NamedTuple):
    entry: AnyEntry
    replayed: bool


def stamp() -> Stamp:
    noise = os.urandom(48)
    return Stamp(written(), noise[:16].hex(), noise[16:])


def require_readable(rules: RuleSet, decision: Decision) -> Decision:
    """An entry that broke its own bounds could never be loaded again, and would take the run with it."""
    try:
        rules.entries.decode(decision.line)
    except msgspec.ValidationError as error:
        raise Refusal("limit_exceeded", f"The result would be out of range: {error}.") from None
    return decision


class Scribe:
    def __init__(self, store: Store, feed: Feed) -> None:
        self._store = store
        self._feed = feed

    def send(self, seated: Seated, request: CommandRequest[Any], key: str | None = None) -> Awaitable[Written]:
        rules = seated.live.rules

        def play(history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
            return decide(rules, history.run, seat, request, secret, stamp)

        once = Once.of(seated.live.id, key, replace(request, expect=None)) if key else None
        return self._append(seated, play, once, request.expect, slow=isinstance(request.command, Batch | AdvanceTime))

    async def preview(self, seated: Seated, request: CorrectionRequest[Any]) -> Preview:
        history, seat, secret = seated.live.history, seated.seat(), seated.live.secret
        return await self._store.work(lambda: _propose(history, seat, secret, request).preview())

    def correct(self, seated: Seated, request: CorrectionRequest[Any], key: str | None = None) -> Awaitable[Written]:
        def play(history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
            proposal = _propose(history, seat, secret, request)
            if (proposal.needs_confirm or request.confirm) and request.confirm != proposal.confirm:
                why = "Its effects have changed since that preview." if request.confirm else "It has knock-on effects."
                detail = f"{why} Look them over, and send it again with this `confirm`."
                raise Problem("preview_needed", detail, more=asdict(proposal.preview()))
            return conclude(history.run, proposal.entry(stamp, secret=request.secret, ref=request.ref), proposal.scene)

        once = Once.of(seated.live.id, key, replace(request, expect=None, confirm=None)) if key else None
        return self._append(seated, play, once, request.expect, slow=True)

    async def _append(
        self, seated: Seated, play: _Decide, once: Once | None, expect: int | None, *, slow: bool
    ) -> Written:
        live, now = seated.live, asyncio.get_running_loop().time
        deadline = now() + PATIENCE
        await live.take_turn(deadline)
        try:
            while True:
                tried = (live.run.seq, live.roster_version)
                try:
                    if expect is not None and expect != live.run.seq:
                        detail = f"The run is at entry {live.run.seq}, not {expect}."
                        raise Problem("stale", detail, more={"seq": live.run.seq})
                    secret, stamped = live.secret, stamp()
                    attempt = partial(_checked, play, live.history, seated.seat(), secret, stamped)
                    if slow:
                        started = now()
                        decision = await self._store.work(attempt)
                        deadline += now() - started
                    else:
                        decision = attempt()
                    await self._commit(live, decision, stamped.next_secret, secret, once, deadline)
                    return Written(decision.entry, replayed=False)
                except (Refusal, Problem, Conflict) as setback:
                    if isinstance(setback, Problem) and setback.status == 503:
                        raise
                    # The key is looked up only now, so that a first attempt costs no query.
                    if once and (entry := await self._sent_before(seated, once)):
                        return Written(entry, replayed=True)
                    await live.catch_up()
                    if tried == (live.run.seq, live.roster_version) and not isinstance(setback, Conflict):
                        raise
                    if now() > deadline:
                        raise overloaded() from None
        finally:
            live.end_turn()

    async def _commit(
        self, live: LiveRun, decision: Decision, next_secret: bytes, secret: bytes, once: Once | None, deadline: float
    ) -> None:
        entry, line, run = decision
        rows = [Row(live.log.stream, entry.seq, line)]
        if once:
            rows.append(once.row(live.id, entry.seq))
        if entry.revealed:
            secret = next_secret
            rows.append(Row(f"secrets:{live.id}", entry.seq, SecretSealed(secret)))
        await self._store.write(rows, deadline)
        live.advance(run, secret, (entry,))
        self._feed.announce(live.id)
        if worth_keeping(run):
            self._store.later(partial(live.log.keep, [run]))

    async def _sent_before(self, seated: Seated, once: Once) -> AnyEntry | None:
        if seated.seat().role == "spectator" or not (used := await once.earlier(self._store)):
            return None
        await seated.live.catch_up()
        return await self._store.work(partial(seated.live.history.entry, used.seq))


def _checked(play: _Decide, history: History, seat: Seat, secret: bytes, stamp: Stamp) -> Decision:
    return require_readable(history.log.rules, play(history, seat, secret, stamp))


def _propose(history: History, seat: Seat, secret: bytes, request: CorrectionRequest[Any]) -> Proposal:
    return Proposal(history, seat, Correct(request.edits, request.reason), partial(derive, secret))
