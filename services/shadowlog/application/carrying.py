"""Characters that go from one run to another, and what a correction of the earlier run means for the later."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from shadowlog.access.run_access import RunAccess
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog.runtime.run_cache import CachedRun
from shadowlog_contracts.responses import CarriedFrom
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.corrections.proposal import LaterRun
from shadowlog_domain.core.log.edits import Link, Recarry, SentEdit
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.links import carried_now, changed_since, links_in_force
from shadowlog_domain.core.rules.ruleset import RuleSet


def still_playing(source: CachedRun, characters: Iterable[str]) -> list[str]:
    sheets = source.run.scene.characters
    names = [sheets[id].name for id in characters if id in sheets]
    if source.run.closed or not names:
        return []
    where = f"{'is' if len(names) == 1 else 'are'} still in the open run \u201c{source.info.name}\u201d"
    return [f"{listing(names)} {where}. What happens there from now on will not follow."]


def require_same_game(source: CachedRun, rules: RuleSet, pointer: str) -> None:
    if source.rules.game != rules.game:
        raise ServiceError(
            "invalid", f"Characters of a {source.rules.id} run cannot join a {rules.id} run.", pointer=pointer
        )


async def carried_from(services: Services, access: RunAccess) -> tuple[CarriedFrom, ...]:
    """A player hears only of characters that they can see, and of changes to their own."""
    seat, scene, found = access.seat(), access.cached.run.scene, []
    for link in links_in_force(access.cached.history):
        if seen := tuple(id for id in link.characters if seat.sees_all or scene.shows(id, seat)):
            stale = any(map(seat.owns, await _stale(services, access.cached, link)))
            found.append(CarriedFrom(access.cached.source_of(link), link.seq, link.hash, stale, seen))
    return tuple(found)


async def is_stale(services: Services, cached: CachedRun) -> bool:
    return any([await _stale(services, cached, link) for link in links_in_force(cached.history)])


async def _stale(services: Services, cached: CachedRun, link: Link) -> set[str]:
    """The link's characters whom a correction has changed, in its source or in any run that they came through."""
    found: set[str] = set()
    seen: set[tuple[str, Link, str]] = set()
    waiting = [(cached, link, set(link.characters))]
    while waiting:
        cached, link, ids = waiting.pop()
        ids = {id for id in ids if (cached.id, link, id) not in seen}
        seen.update((cached.id, link, id) for id in ids)
        if ids and (source := await _source(services, cached, link)):
            found |= ids & await _changed(services, source, link)
            earlier = (it for it in links_in_force(source.history) if it.into <= link.at)
            waiting += ((source, it, ids & set(it.characters)) for it in earlier)
    return found


async def _source(services: Services, cached: CachedRun, link: Link) -> CachedRun | None:
    """None if it is gone, or is not the run that the link means: an import may name any."""
    source = await services.runs.find(cached.source_of(link))
    if not source or source.info.host != cached.info.host or not link.at <= link.seq <= source.run.seq:
        return None
    if link.seq == source.run.seq:
        return source if source.run.hash == link.hash else None
    named_entry = await services.scheduler.work(partial(source.history.entry, link.seq))
    return source if named_entry.hash == link.hash else None


async def _changed(services: Services, source: CachedRun, link: Link) -> set[str]:
    history = source.history
    return await services.scheduler.work(lambda: changed_since(history, link)) if history.run.corrections else set()


async def with_fresh_sheets(
    services: Services, cached: CachedRun, edits: Sequence[SentEdit[Any]]
) -> tuple[SentEdit[Any], ...]:
    """Fills in a `recarry`, whatever was sent in it."""
    carried = []
    for link in links_in_force(cached.history) if any(isinstance(edit, Recarry) for edit in edits) else ():
        if not (source := await _source(services, cached, link)):
            continue
        if await _changed(services, source, link):
            carried.append(await services.scheduler.work(partial(carried_now, source.history, link)))
        elif await _stale(services, cached, link):
            raise Refusal(
                "bad_edit",
                f"Recarry \u201c{source.info.name}\u201d first: it is stale itself.",
                field="edits",
            )
    return tuple(Recarry(tuple(carried)) if isinstance(edit, Recarry) else edit for edit in edits)


async def downstream(services: Services, cached: CachedRun, corrected: Callable[[], History]) -> tuple[LaterRun, ...]:
    """The runs, near and far, that took a character whom this correction changes."""
    found: dict[str, CachedRun] = {}
    waiting: list[tuple[CachedRun, Link]] = []
    for later, link in await _takers(services, cached):
        if changed := await services.scheduler.work(partial(_changed_by, cached.history, corrected, link)):
            waiting.append((later, replace(link, characters=tuple(changed))))
    seen = set()
    while waiting:
        run, link = waiting.pop(0)
        if (run.id, link) not in seen:
            seen.add((run.id, link))
            found[run.id] = run
            for later, onward in await _takers(services, run):
                if onward.at >= link.into and (shared := sorted(set(onward.characters) & set(link.characters))):
                    waiting.append((later, replace(onward, characters=tuple(shared))))
    return tuple(LaterRun(run.id, run.info.name) for run in found.values())


def _changed_by(now: History, corrected: Callable[[], History], link: Link) -> list[str]:
    return sorted(changed_since(corrected(), replace(link, seq=now.run.seq)))


async def _takers(services: Services, cached: CachedRun) -> list[tuple[CachedRun, Link]]:
    takers = await services.scheduler.read(lambda: services.store.carried_to.find(run=cached.id))
    runs = [run for it in takers if (run := await services.runs.find(it.later_run))]
    ours = (run for run in sorted(runs, key=lambda run: run.info.listed_at) if run.info.host == cached.info.host)
    return [
        (run, link)
        for run in ours
        for link in links_in_force(run.history)
        if run.source_of(link) == cached.id and link.at <= cached.run.seq
    ]
