"""Checks a key, and lets its holder into a run."""

import hmac
from functools import partial

from shadowlog.access import keys
from shadowlog.access.hosts import Hosts
from shadowlog.access.keys import AS_ADMIN, Caller
from shadowlog.access.run_access import CampaignAccess, RunAccess
from shadowlog.errors import no_such_run, unauthorized
from shadowlog.runtime.campaign_cache import no_such_campaign
from shadowlog.runtime.run_cache import RunCache
from shadowlog.runtime.scheduler import Scheduler


class Authenticator:
    def __init__(self, admin_key: str, scheduler: Scheduler, hosts: Hosts, runs: RunCache) -> None:
        self._admin_hash = keys.hash_of(admin_key)
        self._scheduler = scheduler
        self._hosts = hosts
        self._runs = runs

    async def check_key(self, key: str) -> Caller:
        digest = keys.hash_of(key)
        if hmac.compare_digest(digest, self._admin_hash):
            return AS_ADMIN
        if caller := keys.claimed_by(key, digest):
            caller, stored = await self._holder(caller, digest)
            if hmac.compare_digest(digest, stored):
                return caller
        raise unauthorized()

    async def _holder(self, caller: Caller, digest: str) -> tuple[Caller, str]:
        """Whom a key that claims to be this caller's would belong to, and the hash that is stored for them."""
        if caller.kind == "host":
            host = await self._hosts.find(caller.id)
            if host and host.key_hash != digest:  # It may just have been given a new key on another node.
                await self._hosts.catch_up()
                host = self._hosts.current.get(caller.id)
            return caller, host.key_hash if host else ""
        if caller.run:
            cached = await self._runs.find(caller.run, reaching=0)
            if cached and getattr(cached.seats.get(caller.id), "key_hash", None) != digest:
                cached = await self._runs.find(caller.run)
            if cached and (seat := cached.seats.get(caller.id)):
                is_member = cached.roster_of(caller.id) is cached.campaign
                return caller._replace(campaign=cached.info.campaign if is_member else None), seat.key_hash
            # A seat that became a member outlives the run that its key names.
            adopted = await self._scheduler.read(partial(self._scheduler.store.adoptions.get, first_run=caller.run))
            caller = caller._replace(run=None, campaign=adopted.campaign if adopted else None)
        campaign = await self._runs.campaigns.find(caller.campaign or "")
        return caller, campaign.seats[caller.id].key_hash if campaign and caller.id in campaign.seats else ""

    async def enter_campaign(self, caller: Caller, id: str) -> CampaignAccess:
        campaign = await self._runs.campaigns.find(id)
        if not campaign or not (caller.kind == "admin" or caller.id == campaign.info.host or caller.campaign == id):
            raise no_such_campaign()
        return CampaignAccess(campaign, caller, self._hosts)

    async def enter(self, caller: Caller, run: str, acting_as: str | None = None, *, fresh: bool = True) -> RunAccess:
        """Another's run is refused exactly like one that does not exist."""
        if caller.kind == "seat" and caller.run != run and not caller.campaign:
            raise no_such_run()
        cached = await self._runs.get(run, fresh=fresh)
        if caller.kind == "seat" and caller.run != run and cached.info.campaign != caller.campaign:
            await cached.catch_up()
            if cached.info.campaign != caller.campaign:
                raise no_such_run()
        if caller.kind == "host":
            if cached.info.host != caller.id:
                raise no_such_run()
            await self._hosts.find(caller.id)
        if acting_as and not fresh and acting_as not in cached.seats:
            await cached.catch_up()
        access = RunAccess(cached, caller, acting_as, self._hosts)
        access.seat()
        return access
