"""Turns msgspec's validation errors into refusals that point at the field."""

import json
import re
from collections import Counter
from typing import Any

import msgspec

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.words import listing, sentence, spaced

_PLACE = re.compile(r" - at `(?:key` in `)?\$(.*)`$")
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_NAMED = re.compile(r"^Object (?:contains unknown|missing required) field `(.*)`$", re.DOTALL)


_KINDS = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a group of fields",
    "null": "empty",
}
_TRANSLATIONS = (
    ("Object missing required field", "{0} is missing."),
    ("Object contains unknown field", "{0} is an unknown field here."),
    ("Expected (`.*?`), got (`.*?`)", "{0} must be {1}, not {2}."),
    ("Expected `(?:int|float)` >= (.*)", "{0} must be at least {1}."),
    ("Expected `(?:int|float)` <= (.*)", "{0} must be at most {1}."),
    ("Expected `.*?` of length >= 1$", "{0} cannot be empty."),
    ("Expected `str` of length <= (.*)", "{0} can have {1} characters at most."),
    ("Expected `.*?` of length >= (.*)", "{0} needs at least {1} items."),
    ("Expected `.*?` of length <= (.*)", "{0} can have {1} items at most."),
    ("Expected `.*?` of length (.*)", "{0} needs exactly {1} items."),
    (
        r"Expected `str` matching regex '\^\[A-Za-z0-9\]",
        "{0} can have only letters, digits, dots, dashes and underscores.",
    ),
    ("Expected `str` matching regex", "{0} can have only small letters, digits and underscores, and no spaces."),
    ("Invalid (?:enum )?value (.*)", "{0} cannot be {1}."),
    ("(?:Integer value|Number) out of range", "{0} is too large a number."),
    ("Expected `", "{0} is not of the right kind."),
)


def refusal_for(error: msgspec.ValidationError) -> Refusal:
    message = str(error)
    steps: list[str] = []
    if place := _PLACE.search(message):
        message = message[: place.start()]
        for step in _STEP.finditer(place[1]):
            if not step.lastindex:  # msgspec does not say which key of a mapping
                break
            steps.append(step[step.lastindex])
    if named := _NAMED.match(message):
        steps.append(named[1][:200].replace("~", "~0").replace("/", "~1"))
    subject = next((f"\u201c{spaced(step)}\u201d" for step in reversed(steps) if not step.isdigit()), "The request")
    return Refusal("invalid", _in_plain_words(message, subject), field="/".join(steps))


def _in_plain_words(message: str, subject: str) -> str:
    for pattern, told in _TRANSLATIONS:
        if found := re.match(pattern, message, re.DOTALL):
            parts = [_kinds(part) if part.startswith("`") else part[:80] for part in found.groups()]
            return told.format(subject, *parts)
    return sentence(f"{subject}: {message[:400]}")  # from a type's own check, which is in plain words already


def _kinds(quoted: str) -> str:
    kinds = [_KINDS.get(kind, kind) for kind in quoted.strip("`").split(" | ")]
    return listing([kind for kind in kinds if kind != "empty"] or kinds, "or")


def repeated_key(text: str) -> str | None:
    """The first key that a JSON text gives twice in one object, which msgspec lets pass. Bad JSON is a ValueError."""
    try:
        _KEY_CHECKER.decode(text)
    except KeyError as repeated:
        return str(repeated.args[0])
    return None


def _require_distinct(pairs: list[tuple[str, Any]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])


_KEY_CHECKER = json.JSONDecoder(object_pairs_hook=_require_distinct, parse_int=len)
