"""Requests a second, for each key.

Each node spends from its own copy of a token bucket, and squares it with the one in Redis ten times a second.
That keeps Redis off the request path, at the price of a burst being counted a moment late.
"""

import asyncio
import math
import time
from collections import Counter
from contextlib import suppress

from shadowlog.errors import ServiceError
from shadowlog.runtime.redis import REDIS_ERRORS, Script

BURST_SECONDS = 2
_SQUARE_EVERY = 0.1

_SPEND = """
local rate, burst = tonumber(ARGV[1]), tonumber(ARGV[2])
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local left = {}
for i, key in ipairs(KEYS) do
  local bucket = redis.call('HMGET', key, 'tokens', 'at')
  local tokens = math.min(burst, (bucket[1] or burst) + (now - (bucket[2] or now)) * rate) - ARGV[i + 2]
  redis.call('HSET', key, 'tokens', tokens, 'at', now)
  redis.call('EXPIRE', key, 60)
  left[i] = tostring(tokens)
end
return left
"""


class RateLimit:
    def __init__(self, rate: int, deployment: str) -> None:
        # In braces, so that a Redis cluster keeps a deployment's keys in one slot, as a script needs.
        self._prefix = f"shadowlog:{{{deployment}}}:rate:"
        self._rate = rate
        self._burst = rate * BURST_SECONDS
        self._buckets: dict[str, tuple[float, float]] = {}
        self._spent: Counter[str] = Counter()

    def spend(self, holder: str) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        tokens = self._tokens(holder, now)
        if tokens < 1:
            detail = f"This key may make {self._rate} requests a second."
            raise ServiceError("rate_limited", detail, retry_after=math.ceil((1 - tokens) / self._rate))
        self._buckets[holder] = (tokens - 1, now)
        self._spent[holder] += 1

    def _tokens(self, holder: str, now: float) -> float:
        tokens, at = self._buckets.get(holder, (self._burst, now))
        return min(self._burst, tokens + (now - at) * self._rate)

    async def keep_square(self, redis_url: str | None) -> None:
        spend = Script(redis_url, _SPEND) if redis_url else None
        try:
            await self._keep_square(spend)
        finally:
            if spend:
                await spend.close()

    async def _keep_square(self, spend: Script | None) -> None:
        while self._rate:
            await asyncio.sleep(_SQUARE_EVERY)
            now = time.monotonic()
            spent, self._spent = self._spent, Counter()
            self._buckets = {
                holder: bucket
                for holder, bucket in self._buckets.items()
                if holder in spent or self._tokens(holder, now) < self._burst
            }
            if spend and (holders := list(self._buckets)):
                with suppress(*REDIS_ERRORS):
                    keys = [self._prefix + holder for holder in holders]
                    left = await spend(keys, [self._rate, self._burst, *(spent[holder] for holder in holders)])
                    now = time.monotonic()
                    for holder, tokens in zip(holders, left, strict=True):
                        self._buckets[holder] = (float(tokens) - self._spent[holder], now)
