"""Wall time, as the record writes it."""

import time
from functools import lru_cache
from threading import Lock

_lock, _last = Lock(), [0]


def written(moment: float | None = None) -> str:
    """RFC 3339 in UTC, to the millisecond."""
    second, ms = divmod(int((moment or time.time()) * 1000), 1000)
    return f"{_to_the_second(second)}.{ms:03}Z"


@lru_cache(maxsize=2)
def _to_the_second(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


def microseconds() -> int:
    """Never the same twice in one process, even on a coarse clock, since lists are paged by it."""
    with _lock:
        _last[0] = max(_last[0] + 1, time.time_ns() // 1000)
        return _last[0]
