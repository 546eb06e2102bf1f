"""What some well-known spells and powers do, when nobody says otherwise."""

from shadowlog_domain.kit import Table
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.effects import Effect
from shadowlog_domain.universes.state.scene import Scene

_ATTACKS = ("firearms", "heavy_weapons", "throwing", "close_combat", "gunnery")
_INVISIBLE = Effect(adjective="invisible", hinders=3, skills=("perception", *_ATTACKS), sustained=True)
_CONFUSED = Effect(adjective="confused", modifier=-2, sustained=True)

_BY_NAME = {
    "invisibility": _INVISIBLE,
    "improved invisibility": _INVISIBLE,
    "confusion": _CONFUSED,
    "mass confusion": _CONFUSED,
    "concealment": Effect(adjective="concealed", hinders=2, skills=("perception",), sustained=True),
}


def usual_effect(table: Table[Scene], name: str) -> Effect | None:
    return _BY_NAME.get(name.casefold()) if table.has(Changes.GIVES_USUAL_EFFECTS) else None
