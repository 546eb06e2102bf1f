"""The connection to Redis, which only hurries things: nothing is lost when it is away."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import MovedError, RedisClusterException, RedisError

REDIS_ERRORS = (RedisError, RedisClusterException, OSError)
_SOON: dict[str, Any] = {"socket_timeout": 2, "socket_connect_timeout": 2, "retry": Retry(NoBackoff(), 1)}


def connect_to_redis(url: str) -> Redis:
    client: Redis = Redis.from_url(url, **_SOON)
    return client


class Script:
    """A Lua script whose keys share a slot. Any node of a cluster carries messages, but only one can run this."""

    def __init__(self, url: str, source: str) -> None:
        self._url = url
        self._source = source
        self._client: Any = connect_to_redis(url)

    async def __call__(self, keys: Sequence[str], arguments: Sequence[int]) -> Any:
        try:
            return await self._client.register_script(self._source)(keys, arguments)
        except MovedError:
            await self.close()
            self._client = RedisCluster.from_url(self._url, **_SOON)
            return await self._client.register_script(self._source)(keys, arguments)

    async def close(self) -> None:
        with suppress(*REDIS_ERRORS):
            await self._client.aclose()
