"""Reads a run's state, and what is projected from it, as a seat sees them."""

from typing import Any

from shadowlog.access.run_access import RunAccess
from shadowlog.application.services import Services
from shadowlog.delivery.paging import filling_a_page
from shadowlog.errors import ServiceError, require_reached
from shadowlog_contracts.answers import SheetHistory
from shadowlog_contracts.requests import Moment, Page
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.rules.scene import Character, Glimpse, Scene, View
from shadowlog_domain.core.views.serving import Served, serve
from shadowlog_domain.core.views.sheet_history import sheet_changes


async def view_at(services: Services, access: RunAccess, moment: Moment) -> tuple[int, View]:
    history, seat = access.live.history, access.seat()
    at = moment.at or history.run.seq
    require_reached(at, history.run.seq)
    scene: Scene[Any] = history.run.scene
    if at < history.run.seq and moment.history == "corrected":
        scene = await services.store.work(lambda: history.scene_at(at))
    elif at < history.run.seq:
        scene = (await services.store.work(lambda: access.live.log.run_at(at))).scene
    return at, scene.view(seat)


async def character_at(services: Services, access: RunAccess, id: str, moment: Moment) -> Character | Glimpse:
    _, view = await view_at(services, access, moment)
    if id not in view.characters:
        raise _no_such_character()
    return view.characters[id]


async def character_history(services: Services, access: RunAccess, id: str, page: Page) -> SheetHistory:
    history, seat, projections = access.live.history, access.seat(), access.live.projections
    require_reached(page.after, history.run.seq)

    def read() -> SheetHistory:
        changes = sheet_changes(history, id, seat, projections, page.after)
        shown, is_full = filling_a_page(changes, page.limit)
        more = is_full and next(changes, None) is not None
        return SheetHistory(tuple(shown), history.run.seq, shown[-1].seq if shown else page.after, more)

    shown = history.run.scene.shows(id, seat)
    # A character who has left still has a history for the GM, and for the seat that played them.
    if shown or seat.owns(id):
        found = await services.store.work(read)
        if shown or found.history or page.after:
            return found
    raise _no_such_character()


async def served_entry(services: Services, access: RunAccess, entry: AnyEntry) -> Served:
    """A corrected entry needs its corrections, and those may have to be read."""
    history, seat = access.live.history, access.seat()
    if entry.reach or entry.seq in history.run.corrected:
        return await services.store.work(lambda: serve(history, entry, seat))
    return serve(history, entry, seat)


def _no_such_character() -> ServiceError:
    return ServiceError("not_found", "There is no such character here.")
