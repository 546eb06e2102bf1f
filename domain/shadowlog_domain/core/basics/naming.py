"""Refusals for a name that means nothing, or more than one thing."""

from collections.abc import Sequence

from shadowlog_domain.core.basics.choices import MAX_NAMED, Choice, called, either, folded, suggestion
from shadowlog_domain.core.basics.refusal import Refusal


def ambiguous(text: str, found: Sequence[Choice], field: str) -> Refusal:
    alike = len({folded(it.label) for it in found}) < len(found)
    named = (f"{it.label} ({it.value})" if alike else it.label for it in found[:MAX_NAMED])
    return Refusal("ambiguous", f"{text[:80]!r} could mean {either(named)}. Say which.", field=field, choices=found)


def character_called(text: str, everyone: Sequence[Choice], field: str = "") -> str:
    """The id that an id or a name stands for."""
    if len(found := called(text, everyone)) > 1:
        raise ambiguous(text, found, field)
    if not found:
        detail = f"There is no character {text[:80]!r} here. {suggestion(text, everyone)}"
        raise Refusal("unknown_character", detail.strip(), field=field, choices=everyone)
    return str(found[0].value)
