"""Reading one value from a Chummer file's XML, and making ids of its names."""

import re
from collections.abc import Iterable
from itertools import count
from typing import TypeVar
from xml.etree.ElementTree import Element

from slugify import slugify

from shadowlog_domain.kit import Refusal

T = TypeVar("T")

_WHOLE = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]00?)?")


def text(element: Element, tag: str) -> str:
    """On one line, and no longer than a name may be."""
    return " ".join((element.findtext(tag) or "").strip()[:1000].split())[:200].rstrip()


def checked(element: Element, tag: str) -> bool:
    return text(element, tag).lower() == "true"


def whole(element: Element, tag: str, what: str) -> int:
    """A figure that the character rests on. It is 0 where it is empty, and refused where it is not a number."""
    found = _WHOLE.fullmatch(text(element, tag) or "0")
    if not found:
        raise Refusal("invalid", f"{what} is {text(element, tag)[:40]!r} in this file, which is not a whole number.")
    return int(found[1])


def plain_number(element: Element, tag: str) -> int | None:
    """A figure of a piece of gear, which may well be a formula or a dash instead."""
    found = _WHOLE.fullmatch(text(element, tag))
    return int(found[1]) if found else None


def label(element: Element) -> str:
    name, extra = text(element, "name") or "one with no name", text(element, "extra")
    return f"{name} ({extra})" if extra else name


def slug(name: str) -> str:
    """As in "pilot_ground_craft". It is empty for a name with no letter or digit."""
    return slugify(name, separator="_", max_length=50, replacements=[("'", "")])


def by_id(things: Iterable[tuple[str, T]], kind: str) -> dict[str, T]:
    """Gives each an id made from its name: fixer, fixer_2."""
    found: dict[str, T] = {}
    for name, thing in things:
        stem = slug(name) or kind
        ids = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        found[next(id for id in ids if id not in found)] = thing
    return found
