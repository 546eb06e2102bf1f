"""Campaigns in memory, which catch up from the database."""

from collections import deque
from weakref import WeakValueDictionary

from shadowlog.errors import ServiceError
from shadowlog.runtime.roster import Roster
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.ids import is_id_of
from shadowlog.storage.records import CampaignInfo

Campaign = Roster[CampaignInfo]

_KEPT = 500


def no_such_campaign() -> ServiceError:
    return ServiceError("not_found", "There is no such campaign, or it is not yours.")


class CampaignCache:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        # One copy each, shared with its runs, so that a change to a member is seen at all of them at once.
        self._in_use: WeakValueDictionary[str, Campaign] = WeakValueDictionary()
        self._kept: deque[Campaign] = deque(maxlen=_KEPT)

    async def find(self, id: str) -> Campaign | None:
        """As the database now has it."""
        if not (campaign := self._in_use.get(id)):
            campaigns = self._scheduler.store.campaigns
            if not (is_id_of("c", id) and (info := await self._scheduler.read(lambda: campaigns.get(id=id)))):
                return None
            self._kept.append(campaign := self._in_use.setdefault(id, Roster(self._scheduler, info)))
        await campaign.catch_up()
        return campaign if campaign.version else None
