"""Reads a run's state, and what is projected from it, as a seat sees them."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from shadowlog.access.run_access import RunAccess
from shadowlog.application.services import Services
from shadowlog.delivery.paging import filling_a_page
from shadowlog.errors import ServiceError, require_reached
from shadowlog.storage.stored_charts import kept_trends
from shadowlog_contracts.codes import Code
from shadowlog_contracts.requests import Moment, Page
from shadowlog_contracts.responses import GaugeHistory, SheetHistory, Trends
from shadowlog_domain.core.basics.choices import Choice, called
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.values import is_id
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.rules.asking import labelled
from shadowlog_domain.core.rules.scene import Character, Glimpse, Scene, View
from shadowlog_domain.core.views.gauge_history import gauge_steps
from shadowlog_domain.core.views.serving import Served, serve
from shadowlog_domain.core.views.sheet_history import sheet_changes
from shadowlog_domain.core.views.trends import viewer_of


async def view_at(services: Services, access: RunAccess, moment: Moment) -> tuple[int, View]:
    history, seat = access.cached.history, access.seat()
    at = moment.at or history.run.seq
    require_reached(at, history.run.seq)
    scene: Scene[Any] = history.run.scene
    if at < history.run.seq and moment.history == "corrected":
        scene = await services.scheduler.work(lambda: history.scene_at(at))
    elif at < history.run.seq:
        scene = (await services.scheduler.work(lambda: access.cached.run_at(history, at))).scene
    return at, scene.view(seat)


async def character_at(services: Services, access: RunAccess, id: str, moment: Moment) -> Character | Glimpse:
    _, view = await view_at(services, access, moment)
    return view.characters[id_among(id, labelled(list(view.characters.values()), access.seat()))]


def id_among(text: str, everyone: Sequence[Choice]) -> str:
    """For an id or a name in a path."""
    if not called(text, everyone):
        raise _no_such_character()
    return character_called(text, everyone)


def id_in_log(access: RunAccess, text: str, unknown: Code = "not_found") -> str:
    """One who has left is known only by id."""
    run, seat = access.cached.run, access.seat()
    everyone = access.cached.rules.asking(run.scene, seat).characters()
    has_left = text in run.character_ids and seat.owns(text)
    if called(text, everyone) and not has_left:
        return character_called(text, everyone)
    if not is_id(text):
        raise ServiceError(unknown, "Nobody here has that name.")
    return text


async def character_history(services: Services, access: RunAccess, id: str, page: Page) -> SheetHistory:
    history, seat, projections = access.cached.history, access.seat(), access.cached.projections
    require_reached(page.after, history.run.seq)
    id = id_in_log(access, id)

    def read() -> SheetHistory:
        changes = sheet_changes(history, id, seat, projections, page.after)
        shown, is_full = filling_a_page(changes, page.limit)
        more = is_full and next(changes, None) is not None
        return SheetHistory(tuple(shown), history.run.seq, shown[-1].seq if shown else page.after, more)

    shown = history.run.scene.shows(id, seat)
    # A character who has left still has a history for the GM, and for the seat that played them.
    if shown or seat.owns(id):
        found = await services.scheduler.work(read)
        if shown or found.history or page.after:
            return found
    raise _no_such_character()


async def gauge_history(services: Services, access: RunAccess, id: str, gauge: str) -> GaugeHistory:
    history, seat, projections = access.cached.history, access.seat(), access.cached.projections
    id = id_among(id, access.cached.rules.asking(history.run.scene, seat).characters())
    steps = await services.scheduler.work(lambda: deque(gauge_steps(history, id, gauge, seat, projections), 200))
    if not steps:
        raise ServiceError("not_found", "That character's card has no such figure.")
    return GaugeHistory(tuple(steps), history.run.seq)


async def read_trends(services: Services, access: RunAccess) -> Trends:
    id, history, viewer = access.cached.id, access.cached.history, viewer_of(access.seat())
    return Trends(
        history.run.seq, await services.scheduler.work(lambda: kept_trends(services.store, id, history, viewer))
    )


async def served_entry(services: Services, access: RunAccess, entry: AnyEntry) -> Served:
    """A corrected entry needs its corrections, and those may have to be read."""
    history, seat = access.cached.history, access.seat()
    if entry.reach or entry.seq in history.run.corrected:
        return await services.scheduler.work(lambda: serve(history, entry, seat))
    return serve(history, entry, seat)


def _no_such_character() -> ServiceError:
    return ServiceError("not_found", "There is no such character here.")
