"""Spawned characters have opaque ids, so tests compare by name."""

import json
import re

from shadowlog_domain.testing import plain


def by_name(characters, value):
    """A copy in which each opaque id reads as its character's name does in a path: `guard-2`."""
    names = {id: it["name"] if isinstance(it, dict) else it.name for id, it in characters.items()}
    told = re.sub(
        "c[0-9a-f]{10}", lambda it: names.get(it[0], it[0]).lower().replace(" ", "-"), json.dumps(plain(value))
    )
    return json.loads(told)
