"""Two views compared field by field, and told in plain sentences."""

from collections.abc import Iterator
from typing import Any

import msgspec

from shadowlog_domain.core.values import Value
from shadowlog_domain.core.words import spaced


class Difference(Value):
    path: str
    before: Any
    after: Any
    text: str


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def between_states(before: object, after: object) -> tuple[Difference, ...]:
    old, new = plain(before), plain(after)
    cast = old["characters"] | new["characters"]

    def subject(path: tuple[str, ...]) -> str:
        if path[0] == "characters":
            return _of(cast[path[1]]["name"], path[2:])
        return "The " + spaced(" ".join(path))

    return tuple(_told(subject(path), path, was, now) for path, was, now in _unlike(old, new, ()))


def between_sheets(before: Any, after: Any) -> tuple[Difference, ...]:
    """Takes plain JSON values, with None for a character who is not there."""
    name = (after or before or {}).get("name", "")
    return tuple(_told(_of(name, path), path, was, now) for path, was, now in _unlike(before, after, ()))


def _of(name: str, path: tuple[str, ...]) -> str:
    return f"{name}'s {spaced(' '.join(path))}" if path else name


def _unlike(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _unlike(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for i, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from _unlike(was, now, (*path, str(i)))
    else:
        yield path, old, new


def _told(subject: str, path: tuple[str, ...], was: Any, now: Any) -> Difference:
    if now is None:
        text = f"{subject} is gone."
    elif was is None:
        text = f"{subject} is new." if isinstance(now, dict | list) else f"{subject} becomes {_said(now)}."
    else:
        text = f"{subject} goes from {_said(was)} to {_said(now)}."
    return Difference(".".join(path), was, now, text)


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict | list):
        return f"{len(value)} listed" if value else "none"
    return str(value)
