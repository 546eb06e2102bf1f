"""Keeps the parts of the runs' projections, in memory and within one bound for the node. The log can rebuild any."""

from collections.abc import Hashable
from threading import Lock
from typing import Any

from cachetools import LRUCache

MAX_ITEMS = 150_000
"""An item is a step of a gauge, a change to a sheet or a term of an index: 200 bytes to a kilobyte."""


class ProjectionCache:
    def __init__(self) -> None:
        self.parts: LRUCache[Hashable, tuple[Any, ...]] = LRUCache(MAX_ITEMS, lambda part: len(part) + 1)
        self.lock = Lock()


class RunProjections:
    """One run's share, as the domain's `Parts`. A new one starts empty."""

    def __init__(self, cache: ProjectionCache) -> None:
        self._cache = cache

    def get(self, key: Hashable) -> tuple[Any, ...] | None:
        with self._cache.lock:
            return self._cache.parts.get((self, key))

    def __setitem__(self, key: Hashable, part: tuple[Any, ...]) -> None:
        with self._cache.lock:
            self._cache.parts[self, key] = part

    def emptied(self) -> "RunProjections":
        return RunProjections(self._cache)
