"""Spirits, sprites and drones are characters of their own, played by the GM or by their master's player."""

from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from shadowlog_domain.kit import Refusal, Table, introduce, require_room
from shadowlog_domain.universes.combat.turns import FighterJoined
from shadowlog_domain.universes.common import require_able
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import Attributes
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene


def new_servant_id(table: Table[Scene], chosen: str | None, kind: str, master: Runner) -> str:
    # A player who could choose the id would find out the hidden characters by trying theirs.
    if chosen:
        table.require_gm(f"choose a {kind}'s id", "id")
    id = chosen or (_unused_id(table, kind, master) if table.has(Changes.SERVANT_IDS_ARE_FREE) else table.new_id(kind))
    require_room(table, id)
    return id


def _unused_id(table: Table[Scene], kind: str, master: Runner) -> str:
    """Every run of a campaign has the same seqs, so the id is made of the master's too, without giving that away.

    A servant that the same master brought from an earlier run may still have it.
    """
    mark = sha256(f"{master.id} {table.address}".encode()).hexdigest()[:8]
    return next(id for _ in count() if (id := table.new_id(f"{kind}-{mark}-")) not in table.scene.characters)


def enlist(table: Table[Scene], servant: Runner, master: Runner) -> None:
    """Brings a servant into play, and into its master's fight."""
    # A hidden servant would be out of its own master's reach, so only the GM's arrive hidden.
    introduce(table, replace(servant, hidden=master.hidden and table.seat.is_gm))
    if table.scene.fighter(master.id):
        table.emit(FighterJoined(servant.id))


def all_at(rating: int) -> Attributes:
    return Attributes(rating, rating, rating, rating, rating, rating)


def servant_of(table: Table[Scene], master: Runner, id: str, field: str) -> Runner:
    servant = table.opponent(id, field)
    if servant.master != master.id:
        raise Refusal("against_the_rules", f"{servant.name} does not serve {master.name}.", field=field)
    return servant


def conscious_master(table: Table[Scene], character: str) -> Runner:
    """The GM may send a servant away whatever state its master is in."""
    master = table.actor(character)
    return require_able(master) if table.has(Changes.STRICT) and not table.seat.is_gm else master
