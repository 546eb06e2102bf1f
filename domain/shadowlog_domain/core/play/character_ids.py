"""The ids of new characters. They say nothing of a name, or of who else is there."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import count

from shadowlog_domain.core.log.run import AnyRun


def new_character_ids(run: AnyRun, address: str, first: Iterable[str] = ()) -> Iterator[str]:
    """No two runs have the same commitment. A preview and its commit get the same ids."""
    yield from first
    for number in count():
        yield "c" + hashlib.sha256(f"{run.commitment} {address} {number}".encode()).hexdigest()[:10]
