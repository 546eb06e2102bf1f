"""Redis, as a carrier of hints between nodes. Nothing is lost when it is away."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from shadowlog.runtime.redis import REDIS_ERRORS, connect_to_redis

CHANNEL = "shadowlog:moved"

_GATHER_SECONDS = 0.01

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, url: str) -> None:
        self._redis = connect_to_redis(url)
        self.is_up = False
        self._node = secrets.token_hex(8)
        self._moved: set[str] = set()
        self._some_moved = asyncio.Event()

    def announce(self, run: str) -> None:
        self._moved.add(run)
        self._some_moved.set()

    def jobs(self, on_moved: Callable[[str], None]) -> list[Coroutine[Any, Any, None]]:
        return [self._publish(), self._listen(on_moved)]

    async def _publish(self) -> None:
        while await self._some_moved.wait():
            self._some_moved.clear()
            moved, self._moved = self._moved, set()
            with suppress(*REDIS_ERRORS):
                await self._redis.publish(CHANNEL, " ".join((self._node, *moved)))
            # Under load one message then carries many runs.
            await asyncio.sleep(_GATHER_SECONDS)

    async def _listen(self, on_moved: Callable[[str], None]) -> None:
        warned = False
        while True:
            try:
                async with self._redis.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(CHANNEL)
                    self.is_up, warned = True, False
                    while True:
                        if not (message := await channel.get_message(timeout=1.5)):
                            await self._redis.ping()
                            continue
                        node, *runs = message["data"].decode(errors="replace").split(" ")
                        for run in runs if node != self._node else ():
                            on_moved(run)
            except REDIS_ERRORS as error:
                if not warned:
                    log.warning("Redis is away, so nodes poll and limit rates on their own: %s", error)
                self.is_up, warned = False, True
                await asyncio.sleep(0.5)

    async def close(self) -> None:
        with suppress(*REDIS_ERRORS):
            await self._redis.aclose()
