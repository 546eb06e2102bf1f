"""Range bands, and how far an arm reaches."""

from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Range, Scene
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import Refusal, Table, Term, spaced

REACH = 3
"""In metres. It takes in the next square of any usual grid, corner to corner."""


def band_at(long_range: int, metres: int) -> Range | None:
    """None past twice the long range."""
    limits: dict[Range, int] = {
        "point_blank": 1,
        "close": long_range // 4,
        "medium": long_range // 2,
        "long": long_range,
        "extreme": 2 * long_range,
    }
    return next((band for band, limit in limits.items() if metres <= limit), None)


def range_term(scene: Scene, band: Range) -> Term:
    return Term(f"{spaced(band)} range", getattr(scene.options.range_modifiers, band))


def require_reach(table: Table[Scene], punk: Punk, other: Punk) -> None:
    """It blames the one who reaches, so that an action does not turn to a nearer friend."""
    metres = table.scene.metres_between(punk.id, other.id)
    if metres is not None and metres > REACH and table.has(Changes.MELEE_NEEDS_REACH):
        detail = f"{other.name} is {metres} m away, and {punk.name} reaches {REACH} m."
        raise Refusal("against_the_rules", detail, field="character")
