"""Opens a new run."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from shadowlog.access import keys
from shadowlog.access.keys import Caller
from shadowlog.access.run_access import own_seat
from shadowlog.application.carrying import require_same_game, still_playing
from shadowlog.application.command_handler import stamp
from shadowlog.application.services import Services
from shadowlog.clock import microseconds
from shadowlog.errors import ServiceError
from shadowlog.storage.campaign_cache import Campaign
from shadowlog.storage.event_store import Conflict
from shadowlog.storage.idempotency import IdempotencyKey
from shadowlog.storage.ids import new_id
from shadowlog.storage.records import Pointer, Row, RunFiled, SeatFiled, SecretSealed
from shadowlog.storage.run_cache import CachedRun
from shadowlog.storage.run_rows import first_rows
from shadowlog_contracts.requests import Carry, NewRun
from shadowlog_domain.core.log import deciding
from shadowlog_domain.core.log.deciding import Decision
from shadowlog_domain.core.log.links import Departure
from shadowlog_domain.core.log.record_commands import OpenRun
from shadowlog_domain.core.rules.requirements import require_distinct
from shadowlog_domain.core.rules.ruleset import RuleSet


class RunCreator(NamedTuple):
    """Who makes a run, with the key from which its first GM key is made."""

    caller: Caller
    key: str


class Opened(NamedTuple):
    id: str
    replayed: bool = False
    """Whether the idempotency key had opened it before."""
    warnings: tuple[str, ...] = ()


async def open_run(services: Services, creator: RunCreator, wanted: NewRun, key: str | None = None) -> Opened:
    async def plan() -> NewRun:
        return wanted

    return await open_as_planned(
        services, creator, plan, IdempotencyKey.of(creator.caller.id, key, wanted) if key else None
    )


async def open_as_planned(
    services: Services,
    creator: RunCreator,
    plan: Callable[[], Awaitable[NewRun]],
    once: IdempotencyKey | None,
    campaign: Campaign | None = None,
) -> Opened:
    while True:
        if once and (used := await once.earlier(services.store)):
            once.require_same_request(used)
            return Opened(used.run, replayed=True)
        await services.quota.require_room(campaign.filed.host if campaign else creator.caller.id)
        id, stamped, wanted = new_id("r"), stamp(), await plan()
        rules = installed(services, wanted.ruleset)
        sources = [await _source(services, creator.caller, rules, carry) for carry in _carries(wanted)]
        decision = deciding.open_run(
            rules,
            own_seat(creator.caller, services.hosts, campaign.seats if campaign else {}),
            OpenRun(rules.id, wanted.name, sources[0][0].id if sources else None),
            stamped,
            options=rules.recommended_options | wanted.options,
            earlier=[departure for _, departure in sources],
        )
        rows = filing(id, creator, rules.id, wanted.ref, decision, stamped.next_secret, once, campaign)
        with suppress(Conflict):
            await services.store.write(rows)
            services.notifier.announce(id)
            left = zip(sources, decision.run.links, strict=True)
            return Opened(
                id, warnings=tuple(told for (live, _), link in left for told in still_playing(live, link.characters))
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
    live = (await services.authenticator.enter(caller, carry.run)).live
    require_same_game(live, rules, "/characters_from")
    return live, Departure(live.id, live.run, carry.characters)


def filing(
    id: str,
    creator: RunCreator,
    ruleset: str,
    ref: str | None,
    last: Decision,
    secret: bytes,
    once: IdempotencyKey | None,
    campaign: Campaign | None = None,
) -> list[Row]:
    """The rows that make a run exist."""
    entry, line, run = last[:3]
    host, name = campaign.filed.host if campaign else creator.caller.id, run.name
    key_row = once.version if once else None
    filed = RunFiled(
        id, ruleset, name, ref, host, entry.at, microseconds(), key_row, campaign.filed.id if campaign else None
    )
    rows = [
        Row(f"run:{id}", entry.seq, line),
        Row(f"secrets:{id}", entry.seq, SecretSealed(secret)),
        Row(f"roster:{id}", 1, filed),
        Row(f"listing:{host}", filed.listed_at, filed),
        Row("listing", filed.listed_at, filed),
        *first_rows(filed, run),
    ]
    if creator.caller.kind != "seat":  # A member is its GM already, and gets no key that would outlive their own.
        seat, key = keys.first_gm(id, creator.key)
        rows.append(Row(f"roster:{id}", 2, SeatFiled(seat, "GM", "gm", (), None, True, keys.hash_of(key))))
    return rows + ([once.row(id, 1)] if once else []) + ([campaign.row(Pointer(id))] if campaign else [])
