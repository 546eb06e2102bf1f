"""The hosts: one for each VTT, bot or league."""

import time

from shadowlog.access import keys
from shadowlog.errors import ServiceError
from shadowlog.runtime.folded import Directory
from shadowlog.runtime.run_cache import TRUSTED_FOR
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import HostInfo, HostRevoked
from shadowlog.storage.witness import Witness


class Hosts(Directory[HostInfo, HostRevoked]):
    def __init__(self, scheduler: Scheduler, witness: Witness) -> None:
        super().__init__(scheduler, scheduler.store.hosts, HostInfo)
        self._witness = witness
        self._checked = 0.0

    async def find(self, id: str) -> HostInfo | None:
        if id not in self.current or time.monotonic() - self._checked > TRUSTED_FOR:
            await self.catch_up()
        return self.current.get(id)

    async def catch_up(self) -> None:
        started = time.monotonic()
        await super().catch_up()
        self._checked = started

    async def make(self, name: str, id: str | None = None) -> tuple[HostInfo, str]:
        id = id or new_id("h")
        key = keys.host_key(id)
        host = HostInfo(id, name, keys.hash_of(key))
        await self.change(lambda work: self.add(work, host))
        return host, key

    async def rekey(self, id: str) -> str:
        old = await self._existing(id)
        _, key = await self.make(old.name, id)
        self._witness.key_ended(id, old.key_hash, revoked=False)
        return key

    async def revoke(self, id: str) -> None:
        old = await self._existing(id)
        await self.change(lambda work: self.add(work, HostRevoked(id)))
        self._witness.key_ended(id, old.key_hash, revoked=True)

    async def _existing(self, id: str) -> HostInfo:
        await self.catch_up()
        if id not in self.current:
            raise ServiceError("not_found", "There is no such host.")
        return self.current[id]
