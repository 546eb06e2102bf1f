"""Opens a new run."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from shadowlog.access import keys
from shadowlog.access.keys import Caller
from shadowlog.access.run_access import own_seat
from shadowlog.application.carrying import require_same_game, still_playing
from shadowlog.application.command_handler import stamp
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.services import Services
from shadowlog.clock import microseconds
from shadowlog.errors import ServiceError
from shadowlog.runtime.campaign_cache import Campaign
from shadowlog.runtime.roster import Roster
from shadowlog.runtime.run_cache import CachedRun
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import RunInfo, RunJoined, SeatInfo, SecretSealed
from shadowlog.storage.runs import publish
from shadowlog.storage.unit_of_work import Conflict, UnitOfWork
from shadowlog_contracts.requests import Carry, NewRun
from shadowlog_domain.core.log import deciding
from shadowlog_domain.core.log.deciding import Decision
from shadowlog_domain.core.log.links import Departure
from shadowlog_domain.core.log.record_commands import OpenRun
from shadowlog_domain.core.rules.requirements import require_distinct
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import Tally


class RunCreator(NamedTuple):
    """Who makes a run, with the key from which its first GM key is made."""

    caller: Caller
    key: str


class Planned(NamedTuple):
    run: NewRun
    counters: tuple[Tally, ...] = ()


class Opened(NamedTuple):
    id: str
    replayed: bool = False
    """Whether the idempotency key had opened it before."""
    warnings: tuple[str, ...] = ()


async def open_run(services: Services, creator: RunCreator, wanted: NewRun, key: str | None = None) -> Opened:
    async def plan() -> Planned:
        return Planned(wanted)

    return await open_as_planned(
        services, creator, plan, IdempotencyKey.of(creator.caller.id, key, wanted) if key else None
    )


async def open_as_planned(
    services: Services,
    creator: RunCreator,
    plan: Callable[[], Awaitable[Planned]],
    idempotency: IdempotencyKey | None,
    campaign: Campaign | None = None,
) -> Opened:
    while True:
        if idempotency and (used := await idempotency.earlier(services.scheduler)):
            idempotency.require_same_request(used)
            return Opened(used.run, replayed=True)
        await services.quota.require_room(campaign.info.host if campaign else creator.caller.id)
        id, stamped, (wanted, counters) = new_id("r"), stamp(), await plan()
        rules = installed(services, wanted.ruleset)
        sources = [await _source(services, creator.caller, rules, carry) for carry in _carries(wanted)]
        decision = deciding.open_run(
            rules,
            own_seat(creator.caller, services.hosts, campaign.seats if campaign else {}),
            OpenRun(rules.id, wanted.name, sources[0][0].id if sources else None),
            stamped,
            options=rules.recommended_options | wanted.options,
            earlier=[departure for _, departure in sources],
            counters=counters,
        )
        work = UnitOfWork()
        if campaign and campaign.info.options != wanted.options:
            campaign.describe(work, options=wanted.options)
        add_run(services, work, id, creator, rules.id, wanted.ref, decision, stamped.next_secret, campaign)
        if idempotency:
            services.store.keys_used.add(work, idempotency.used_for(id, 1))
        with suppress(Conflict):
            await services.scheduler.commit(work)
            services.notifier.announce(id)
            left = zip(sources, decision.run.links, strict=True)
            return Opened(
                id,
                warnings=tuple(told for (cached, _), link in left for told in still_playing(cached, link.characters)),
            )


def installed(services: Services, ruleset: str) -> RuleSet:
    if ruleset not in services.rulesets:
        detail = f"There is no rule set {ruleset!r}. There are: {', '.join(services.rulesets)}."
        raise ServiceError("invalid", detail, pointer="/ruleset")
    return services.rulesets[ruleset]


def _carries(wanted: NewRun) -> list[Carry]:
    given = wanted.characters_from
    carries = [
        Carry(it) if isinstance(it, str) else it for it in (given if isinstance(given, tuple) else [given]) if it
    ]
    require_distinct((carry.run for carry in carries), "characters_from")
    return carries


async def _source(services: Services, caller: Caller, rules: RuleSet, carry: Carry) -> tuple[CachedRun, Departure]:
    cached = (await services.authenticator.enter(caller, carry.run)).cached
    require_same_game(cached, rules, "/characters_from")
    return cached, Departure(cached.id, cached.run, carry.characters)


def add_run(
    services: Services,
    work: UnitOfWork,
    id: str,
    creator: RunCreator,
    ruleset: str,
    ref: str | None,
    last: Decision,
    secret: bytes,
    campaign: Campaign | None = None,
    name: str | None = None,
) -> None:
    """What makes a run exist, with its `last` entry."""
    store, (entry, line, run) = services.store, last[:3]
    host = campaign.info.host if campaign else creator.caller.id
    info = RunInfo(
        id, ruleset, name or run.name, ref, host, entry.at, microseconds(), campaign.info.id if campaign else None
    )
    store.entries(id).append(work, entry.seq, line)
    store.secrets(id).append(work, entry.seq, SecretSealed(secret))
    publish(store, work, info, None, run)
    (roster := Roster(services.scheduler, info)).describe(work)
    if creator.caller.kind != "seat":  # A member is its GM already, and gets no key that would outlive their own.
        seat, key = keys.first_gm(id, creator.key)
        roster.add(work, SeatInfo(seat, "GM", "gm", (), None, True, keys.hash_of(key)))
    if campaign:
        campaign.add(work, RunJoined(id))
