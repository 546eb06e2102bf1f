"""Idempotency keys. A key is a row stored with its entry, so using it twice is a conflict like any other."""

import hashlib
from typing import NamedTuple

from shadowlog.ledger.facts import KeyUsed, Row
from shadowlog.ledger.store import Store
from shadowlog_contracts.problems import Problem
from shadowlog_domain.core.record.entry import canonical


class Once(NamedTuple):
    stream: str
    version: int
    request: str

    @classmethod
    def of(cls, scope: str, key: str, request: object) -> "Once":
        version = (int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) >> 2) + 1
        return cls(f"once:{scope}", version, hashlib.sha256(canonical(request)).hexdigest()[:32])

    def row(self, run: str, seq: int) -> Row:
        return Row(self.stream, self.version, KeyUsed(self.request, run, seq))

    async def earlier(self, store: Store) -> KeyUsed | None:
        used: KeyUsed | None = await store.read(lambda: store.books.at(self.stream, self.version))
        if used and used.request != self.request:
            detail = "This Idempotency-Key came with a different request before. Use a new key for a new request."
            raise Problem("idempotency_key_reused", detail)
        return used
