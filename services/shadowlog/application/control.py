"""Which seat controls which character. Control goes by id, so an id must never pass to someone else."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from shadowlog.runtime.run_cache import CachedRun, RunCache
from shadowlog.storage.records import SeatInfo
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.log.deciding import Decision, SeatChange
from shadowlog_domain.core.log.run import AnyRun
from shadowlog_domain.core.rules.shared.cast import CharacterAdded


def changed_seats(seats: Mapping[str, SeatInfo], changes: Sequence[SeatChange]) -> Iterable[SeatInfo]:
    changed: dict[str, SeatInfo] = {}
    for change in changes:
        if seat := changed.get(change.seat) or seats.get(change.seat):
            changed[seat.id] = _changed(seat, change)
    return changed.values()


def _changed(seat: SeatInfo, change: SeatChange) -> SeatInfo:
    if change.gains and change.gains in seat.characters:
        return replace(seat, reserved=tuple({*seat.reserved, change.gains}))
    if change.gains:
        return replace(seat, characters=(*seat.characters, change.gains))
    if change.loses and change.loses not in seat.reserved:
        return replace(seat, characters=tuple(id for id in seat.characters if id != change.loses))
    return replace(seat, name=change.name or seat.name)


async def require_own_ids(runs: RunCache, cached: CachedRun, before: AnyRun, decision: Decision) -> None:
    """Refuses an id that would show a seat another character of this run, or of its campaign."""
    gained = {it.gains: cached.seats[it.seat] for it in decision.seat_changes if it.gains and it.seat in cached.seats}
    for id, seat in gained.items():
        if before.character_ids.get(id, seat.id) != seat.id and id not in seat.characters:
            raise _taken(id, "this run")
    entry = decision.entry
    # A correction may play an earlier arrival again. Only what it inserts is new.
    own_events = chain(entry.events, *(it.events for it in entry.results if it.seq == entry.seq))
    for again in (it for it in own_events if isinstance(it, CharacterAdded) and it.character in before.character_ids):
        is_back = any(link.into == entry.seq and again.character in link.characters for link in decision.run.links)
        holders = (it for it in cached.seats.values() if again.character in it.characters)
        if not is_back and (holder := next(holders, None)):
            detail = (
                f"The id {again.character!r} was another character's, and {holder.name} still holds it. "
                "Leave the id out for someone new, or undo what took that character away."
            )
            raise Refusal("duplicate_id", detail, field="command")
    if not cached.campaign or decision.run.character_ids is before.character_ids:
        return
    ours = cached.campaign.runs
    added = {
        it.character
        for it in chain(entry.events, *(it.events for it in entry.results))
        if isinstance(it, CharacterAdded)
    }
    brought = {id for link in decision.run.links if cached.source_of(link) in ours for id in link.characters}
    controlled = {*gained, *(id for member in cached.campaign.seats.values() for id in member.characters)}
    if new := added & controlled - brought - before.character_ids.keys():
        for other in [await runs.find(id) for id in ours if id != cached.id]:
            if other and (taken := new & other.run.character_ids.keys()):
                raise _taken(min(taken), f"the run \u201c{other.info.name}\u201d")


def _taken(id: str, where: str) -> Refusal:
    detail = f"The id {id!r} belongs to a character in {where}. Bring that one in, or leave the id out for someone new."
    return Refusal("duplicate_id", detail, field="command")
