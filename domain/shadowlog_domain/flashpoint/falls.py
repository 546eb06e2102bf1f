"""A headline opens with whoever has died or gone down, since its end may be cut off."""

from shadowlog_domain.flashpoint.wounds import Fell
from shadowlog_domain.kit import Later, Names, listing

_GRAVEST_FIRST = ("dead", "dying", "out cold")


def falls_in(later: Later, names: Names) -> list[str]:
    """A sentence for each condition."""
    return [_told(fell, names) for it in _GRAVEST_FIRST if (fell := later.take(Fell, condition=it))]


def _told(fell: list[Fell], names: Names) -> str:
    fell = list({it.character: it for it in fell}.values())  # In a batch, one can fall twice.
    if len(fell) == 1:
        return fell[0].text
    try:
        return f"{len(fell)} are {fell[0].condition}: {listing(names[it.character] for it in fell)}."
    except LookupError:  # The fallen are often removed, and then only the stored sentences name them.
        return " ".join(it.text for it in fell)
