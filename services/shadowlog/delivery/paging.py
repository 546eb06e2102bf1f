"""Bounds a page in bytes as well as in items."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

MAX_PAGE_BYTES = 4 * 2**20
T = TypeVar("T")


def filling_a_page(items: Iterable[T], limit: int) -> tuple[list[T], bool]:
    """Takes items until the page is full, and says whether it is."""
    page, size = [], 0
    for item in items:
        page.append(item)
        size += len(msgspec.json.encode(item))
        if len(page) == limit or size >= MAX_PAGE_BYTES:
            return page, True
    return page, False
