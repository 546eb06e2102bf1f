"""How much a host's runs may store."""

import time

from shadowlog.errors import ServiceError
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.stream import Stream

_RECOUNT_SECONDS = 2


class Quota:
    """It is counted from the database every few seconds, so a host can overshoot by what it stores in that time."""

    def __init__(self, scheduler: Scheduler, megabytes: int) -> None:
        self._scheduler = scheduler
        self._megabytes = megabytes
        self._counted_at: dict[str, float] = {}
        self._used: dict[str, int] = {}
        self._runs: dict[str, dict[Stream[bytes], tuple[int, int]]] = {}
        """By host and run: the seq counted up to, and the bytes."""

    async def require_room(self, host: str) -> None:
        if not self._megabytes or host == "admin":
            return
        if time.monotonic() > self._counted_at.get(host, 0) + _RECOUNT_SECONDS:
            self._counted_at[host] = time.monotonic()
            self._used[host] = await self._scheduler.work.unshared(lambda: self._count(host))
        if self._used.get(host, 0) >= self._megabytes * 2**20:
            detail = f"This host's runs have filled their {self._megabytes} MB. Export and erase one, or ask for more."
            raise ServiceError("limit_exceeded", detail)

    def _count(self, host: str) -> int:
        store, before, now = self._scheduler.store, self._runs.get(host, {}), {}
        for entries, head in store.heads(store.entries(run.id) for run in store.runs.find(host=host)).items():
            seq, size = before.get(entries, (0, 0))
            now[entries] = (head, size + sum(len(row.record) for row in entries.read(seq, head)))
        self._runs[host] = now
        return sum(size for _, size in now.values())
