"""Runs in memory: a bounded cache of immutable state, which catches up from the database."""

import asyncio
import time
from collections import ChainMap, deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from shadowlog.errors import ServiceError, no_such_run, overloaded
from shadowlog.registry import Registry
from shadowlog.runtime.campaign_cache import Campaign, CampaignCache
from shadowlog.runtime.projections import ProjectionCache, RunProjections
from shadowlog.runtime.roster import Roster
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.ids import is_id_of
from shadowlog.storage.records import RunInfo, SeatInfo
from shadowlog.storage.stored_log import StoredLog
from shadowlog.storage.stream import Stream
from shadowlog_domain.core.dice.derivation import commitment
from shadowlog_domain.core.log.edits import Link
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History, fold, load
from shadowlog_domain.core.log.masking import as_redacted
from shadowlog_domain.core.log.run import AnyRun, Run
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.rules.ruleset import RuleSet

MAX_WAITING_ON_A_RUN = 256
RECENT = 32
TRUSTED_FOR = 1.0
"""Seconds for which what is in memory is believed without asking the database what other nodes have done."""


class CachedRun:
    """One run as this node last knew it. Only the event loop changes it."""

    def __init__(
        self, scheduler: Scheduler, campaigns: CampaignCache, info: RunInfo, rules: RuleSet, projections: RunProjections
    ) -> None:
        self._scheduler = scheduler
        self.id = info.id
        self._campaigns = campaigns
        self.rules = rules
        self.log = StoredLog(scheduler.store, info.id, self.rules)
        self._masked: Log = self.log
        self.roster = Roster(scheduler, info)
        self.campaign: Campaign | None = None
        self.run: AnyRun = Run(scene=self.rules.scene())
        self.projections = projections
        self.secret = b""
        self.erased = False
        self.is_charting = False
        self.checked = 0.0
        self.readers: dict[asyncio.Event, str] = {}
        """Each stream or long poll, with the id of its key's holder."""
        self.recent: deque[AnyEntry] = deque(maxlen=RECENT)
        """The last entries, kept only while someone is listening, to spare each reader a query."""
        self._turn = asyncio.Lock()
        self._loading = asyncio.Lock()
        self._waiting = 0

    @property
    def info(self) -> RunInfo:
        return self.roster.info

    @property
    def seats(self) -> Mapping[str, SeatInfo]:
        """Its own, and its campaign's members."""
        return ChainMap(self.campaign.seats, self.roster.seats) if self.campaign else self.roster.seats

    def source_of(self, link: Link) -> str:
        """The id, on this server, of the run that a link names."""
        return self.campaign.info.former_ids.get(link.run, link.run) if self.campaign else link.run

    def roster_of(self, seat: str) -> Roster[Any]:
        return self.campaign if self.campaign and seat in self.campaign.seats else self.roster

    @property
    def versions(self) -> dict[Stream[Any], int]:
        """How far it has read each stream that it is folded from."""
        rosters = (self.roster, self.campaign) if self.campaign else (self.roster,)
        return {self.log.stream: self.run.seq, **{roster.stream: roster.version for roster in rosters}}

    @property
    def history(self) -> History:
        if self._masked.redacted_upto != self.run.redacted_upto:
            self._masked = as_redacted(self.log, self.run)
        return History(self._masked, self.run)

    def run_at(self, history: History, seq: int) -> AnyRun:
        """As the table saw it then, but for words that have been redacted since."""
        is_masked_later = any(first <= seq < by for by, first in history.run.lasting_redactions)
        return load(history.log, seq) if is_masked_later else self.log.run_at(seq)

    async def take_turn(self, deadline: float) -> None:
        """Writers on one run go one at a time. Follow this with `end_turn`."""
        if self._waiting >= MAX_WAITING_ON_A_RUN:
            raise overloaded()
        self._waiting += 1
        try:
            async with asyncio.timeout_at(deadline) if self._waiting > 1 else nullcontext():
                await self._turn.acquire()
        except BaseException as error:
            self._waiting -= 1
            if isinstance(error, TimeoutError):
                raise overloaded() from None
            raise

    def end_turn(self) -> None:
        self._waiting -= 1
        self._turn.release()

    def wake(self) -> None:
        for reader in self.readers:
            reader.set()

    def advance(self, run: AnyRun, secret: bytes, entries: Iterable[AnyEntry] = ()) -> None:
        if run.seq > self.run.seq:
            fresh = [entry for entry in entries if entry.seq > self.run.seq] if self.readers else []
            if len(fresh) != run.seq - self.run.seq:
                self.recent.clear()
            self.recent.extend(fresh)
            if run.redacted_upto != self.run.redacted_upto:
                self.recent.clear()
            self.run, self.secret = run, secret
            self.wake()

    def forget(self) -> None:
        self.erased = True
        self.wake()

    async def catch_up(self) -> None:
        started, known = time.monotonic(), self.versions
        heads = await self._scheduler.read(lambda: self._scheduler.store.heads(known))
        if any(heads[stream] < known[stream] for stream in (self.log.stream, self.roster.stream)):
            # The database was put back to an earlier time. Going on from memory would leave a gap in the log.
            self.run = Run(scene=self.rules.scene())
            self.projections = self.projections.emptied()
            self.roster.reset()
            self.recent.clear()
        await self.reach(heads)
        self.checked = started

    async def reach(self, heads: dict[Stream[Any], int]) -> None:
        """Folds whatever the database had beyond us when it gave these heads."""
        if self.erased or not heads[self.roster.stream]:
            self.forget()
            raise no_such_run()
        before = self.versions
        await self.roster.reach(heads[self.roster.stream])
        if not self.info.campaign:
            self.campaign = None
        elif not self.campaign or heads.get(self.campaign.stream) != self.campaign.version:
            self.campaign = await self._campaigns.find(self.info.campaign)
        if self.versions != before:
            self.wake()
        if (head := heads[self.log.stream]) > self.run.seq:
            async with self._loading:
                if head > self.run.seq:
                    run, secret, listening = self.run, self.secret, bool(self.readers)
                    self.advance(*await self._scheduler.work.unshared(lambda: self._load(run, secret, head, listening)))

    def _load(self, known: AnyRun, secret: bytes, head: int, listening: bool) -> tuple[AnyRun, bytes, list[AnyEntry]]:
        entries: list[AnyEntry] = []
        if listening and head - known.seq <= RECENT:
            entries = list(self.log.entries(known.seq, head))
            run = fold(self.log, known, entries)
        else:
            run = self.log.run_at(head, known)
        if commitment(secret) != run.commitment:
            if not (sealed := self._scheduler.store.secrets(self.id).last(head)):
                raise no_such_run()
            secret = sealed.record.secret
        return run, secret, entries


class RunCache:
    def __init__(self, scheduler: Scheduler, rulesets: Registry, capacity: int) -> None:
        self._rulesets = rulesets
        self.campaigns = CampaignCache(scheduler)
        self._scheduler = scheduler
        self._projections = ProjectionCache()
        self._kept: LRUCache[str, CachedRun] = LRUCache(capacity)
        # A run that is still in use outlives its place in the cache, so that there is never a second copy.
        self._in_use: WeakValueDictionary[str, CachedRun] = WeakValueDictionary()

    def __len__(self) -> int:
        return len(self._kept)

    async def get(self, id: str, *, fresh: bool) -> CachedRun:
        """Unless `fresh`, a run checked in the last second is taken as it is: a write would find out soon enough."""
        cached = self._kept.get(id) or self._in_use.get(id) or await self._load(id)
        self._kept[id] = cached
        if fresh or cached.erased or time.monotonic() - cached.checked > TRUSTED_FOR:
            await cached.catch_up()
        return cached

    async def find(self, id: str, *, reaching: int | None = None) -> CachedRun | None:
        """None if it has been erased. It is fresh, or else at least `reaching` some entry."""
        try:
            cached = await self.get(id, fresh=reaching is None)
            if cached.run.seq < (reaching or 0):
                await cached.catch_up()
        except ServiceError as error:
            if error.code == "not_found":
                return None
            raise
        return cached

    async def find_all(self, ids: Sequence[str]) -> list[CachedRun]:
        """Fresh, and without the erased. One query does for all that have not moved."""
        known = {id: (it, it.versions) for id in ids if (it := self._in_use.get(id)) and not it.erased}
        streams = [stream for _, versions in known.values() for stream in versions]
        heads = await self._scheduler.read(lambda: self._scheduler.store.heads(streams))
        unmoved = {id: it for id, (it, versions) in known.items() if versions.items() <= heads.items()}
        return [cached for id in ids if (cached := unmoved.get(id) or await self.find(id))]

    async def _load(self, id: str) -> CachedRun:
        info = await self._scheduler.read(lambda: self._scheduler.store.runs.get(id=id)) if is_id_of("r", id) else None
        if not info:
            raise no_such_run()
        if info.ruleset not in self._rulesets:
            detail = f"This run is played under the rule set {info.ruleset}, which is not installed on this server."
            raise ServiceError(
                "unavailable", f"{detail} Its record is safe; install that rule set's package and restart."
            )
        rules, projections = self._rulesets[info.ruleset], RunProjections(self._projections)
        return self._in_use.setdefault(id, CachedRun(self._scheduler, self.campaigns, info, rules, projections))
