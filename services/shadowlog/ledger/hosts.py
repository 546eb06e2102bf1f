"""The hosts: one for each VTT, bot or league."""

import time
from collections.abc import Iterable

from shadowlog.ledger import keys
from shadowlog.ledger.books import Conflict
from shadowlog.ledger.facts import HostMade, HostRevoked, Row
from shadowlog.ledger.store import Store
from shadowlog_contracts.problems import Problem

TRUSTED_FOR = 1.0
"""Seconds for which a key is believed without asking the database whether another node revoked it."""


class Hosts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._checked = 0.0
        self.version = 0
        self.current: dict[str, HostMade] = {}

    async def find(self, id: str) -> HostMade | None:
        if id not in self.current or time.monotonic() - self._checked > TRUSTED_FOR:
            await self.catch_up()
        return self.current.get(id)

    async def catch_up(self) -> None:
        started, version = time.monotonic(), self.version
        self._fold(await self._store.read(lambda: list(self._store.books.read("hosts", version))))
        self._checked = started

    async def make(self, name: str) -> tuple[HostMade, str]:
        id = keys.new_id("h")
        key = keys.host_key(id)
        host = HostMade(id, name, keys.hash_of(key))
        await self._append(host)
        return host, key

    async def revoke(self, id: str) -> None:
        if not await self.find(id):
            raise Problem("not_found", "There is no such host.")
        await self._append(HostRevoked(id))

    async def _append(self, fact: HostMade | HostRevoked) -> None:
        while True:
            row = Row("hosts", self.version + 1, fact)
            try:
                await self._store.write([row])
            except Conflict:
                await self.catch_up()
            else:
                return self._fold([row])

    def _fold(self, rows: Iterable[Row]) -> None:
        for _, version, fact in rows:
            if version == self.version + 1:
                self.version = version
                if isinstance(fact, HostMade):
                    self.current[fact.id] = fact
                else:
                    self.current.pop(fact.id, None)
