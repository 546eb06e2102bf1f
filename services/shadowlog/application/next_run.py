"""A campaign's roster of characters, and the run that it goes on with."""

from collections import defaultdict
from typing import Any

from shadowlog.access.run_access import CampaignAccess
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.open_run import Opened, Planned, RunCreator, open_as_planned
from shadowlog.application.services import Services
from shadowlog.runtime.campaign_cache import Campaign
from shadowlog.runtime.run_cache import CachedRun
from shadowlog_contracts.requests import Carry, NewRun, NextRun
from shadowlog_contracts.responses import CampaignRoster, RosterEntry
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.log.links import links_in_force
from shadowlog_domain.core.rules.asking import labelled
from shadowlog_domain.core.rules.scene import Scene

_GM = Seat("", "", "gm")


async def roster_of(services: Services, access: CampaignAccess) -> CampaignRoster:
    seat, found = access.seat(), []
    homes = await homes_of(services, access.campaign, seat)
    for cached in {cached.id: cached for cached in homes.values()}.values():
        scene = cached.run.scene
        for card in scene.view(seat).cards():
            if card.character and homes.get(card.character) is cached:
                in_party = _is_in_party(access.campaign, scene, card.character)
                condition = scene.characters[card.character].condition()
                found.append(
                    RosterEntry(
                        card.character, cached.id, card.title, condition, in_party and seat.owns(card.character), card
                    )
                )
    return CampaignRoster(tuple(found))


async def open_next_run(
    services: Services, access: CampaignAccess, creator: RunCreator, wanted: NextRun, key: str | None
) -> Opened:
    id = access.campaign.info.id

    async def plan() -> Planned:
        campaign = (await services.authenticator.enter_campaign(creator.caller, id)).campaign
        homes = await homes_of(services, campaign, _GM)
        party = [it for it, cached in homes.items() if _is_in_party(campaign, cached.run.scene, it)]
        by_run: dict[str, list[str]] = defaultdict(list)
        everyone = labelled([cached.run.scene.characters[it] for it, cached in homes.items()], _GM)
        for i, text in enumerate(party if wanted.characters is None else wanted.characters):
            character = character_called(text, everyone, f"characters/{i}")
            by_run[homes[character].id].append(character)
        carries = tuple(Carry(run, tuple(characters)) for run, characters in by_run.items())
        last = next(reversed(await runs_of(services, campaign)), None)
        options = campaign.info.options | await services.scheduler.work(lambda: _house_rules(campaign, last))
        counters = [it for it in last.run.scene.counters if not it.character] if last else []
        counters += (it for id, cached in homes.items() for it in cached.run.scene.counters if it.character == id)
        return Planned(NewRun(campaign.info.ruleset, wanted.name, options, carries, wanted.ref), tuple(counters))

    idempotency = IdempotencyKey.of(access.campaign.info.host, f"{id} {key}", wanted) if key else None
    return await open_as_planned(services, creator, plan, idempotency, access.campaign)


def _house_rules(campaign: Campaign, last: CachedRun | None) -> dict[str, Any]:
    """Those that were changed during the last run, unless the campaign's have been changed since it opened."""
    if not last:
        return {}
    first, now = (plain(scene.options) for scene in (last.history.scene_at(1), last.run.scene))
    return {name: it for name, it in now.items() if it != first[name] == campaign.info.options.get(name, first[name])}


async def runs_of(services: Services, campaign: Campaign) -> list[CachedRun]:
    return await services.runs.find_all(list(campaign.runs))


async def homes_of(services: Services, campaign: Campaign, seat: Seat) -> dict[str, CachedRun]:
    """Where each character last stood, as far as the seat knows: the latest run that they were not carried from."""
    runs = await runs_of(services, campaign)
    carried = [
        (cached, link, id) for cached in runs for link in links_in_force(cached.history) for id in link.characters
    ]
    left = {
        (cached.source_of(link), id)
        for cached, link, id in carried
        if seat.owns(id) or cached.run.scene.shows(id, seat)
    }
    seen = [(id, cached) for cached in runs for id in cached.run.scene.characters if cached.run.scene.shows(id, seat)]
    # One who went back to an earlier run has been carried on from both, and stands where they arrived last.
    arrivals = {(cached.id, id): link.into for cached, link, id in carried}
    returned = {id: cached for id, cached in seen if arrivals.get((cached.id, id), 1) > 1}
    return returned | {id: cached for id, cached in seen if (cached.id, id) not in left}


def _is_in_party(campaign: Campaign, scene: Scene[Any], character: str) -> bool:
    players = (Seat(it.id, it.name, "player", it.characters) for it in campaign.seats.values() if it.role == "player")
    is_dead = any(it.id == "dead" for it in scene.conditions_of(scene.characters[character], _GM))
    return not is_dead and any(scene.is_played_by(character, player) for player in players)
