"""Idempotency keys. A key is stored with its entry, so using it twice is a conflict like any other."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from shadowlog.errors import ServiceError
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.records import KeyUsed
from shadowlog_domain.core.log.entry import AnyEntry, canonical


class IdempotencyKey(NamedTuple):
    scope: str
    key: int
    request: str
    same_as: Callable[[AnyEntry], bool]
    """Whether an entry is this request's. Its digest alone changes when a later version adds a field with a default."""

    @classmethod
    def of(
        cls, scope: str, key: str, request: object, same_as: Callable[[AnyEntry], bool] = lambda entry: False
    ) -> "IdempotencyKey":
        number = (int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) >> 2) + 1
        return cls(scope, number, hashlib.sha256(canonical(request)).hexdigest()[:32], same_as)

    def used_for(self, run: str, seq: int) -> KeyUsed:
        return KeyUsed(self.scope, self.key, self.request, run, seq)

    async def earlier(self, scheduler: Scheduler) -> KeyUsed | None:
        return await scheduler.read(lambda: scheduler.store.keys_used.get(scope=self.scope, key=self.key))

    def require_same_request(self, used: KeyUsed, entry: AnyEntry | None = None) -> None:
        if used.request != self.request and not (entry and self.same_as(entry)):
            detail = "This Idempotency-Key came with a different request before. Use a new key for a new request."
            raise ServiceError("idempotency_key_reused", detail)
