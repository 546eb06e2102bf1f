"""Whose a run or a campaign is, and who sits at it."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from shadowlog.runtime.folded import Folded
from shadowlog.runtime.scheduler import Scheduler
from shadowlog.storage.records import CampaignInfo, RunHeld, RunInfo, RunJoined, SeatInfo, SeatRevoked
from shadowlog.storage.store import RosterRecord
from shadowlog.storage.unit_of_work import UnitOfWork

Info = TypeVar("Info", RunInfo, CampaignInfo)


class Roster(Folded[RosterRecord], Generic[Info]):
    def __init__(self, scheduler: Scheduler, info: Info) -> None:
        super().__init__(scheduler, scheduler.store.roster(info.id))
        self.info: Info = info
        self.held_until = 0.0
        self.seats: dict[str, SeatInfo] = {}
        self.revoked: set[str] = set()
        self.runs: list[str] = []
        """A campaign's, oldest first."""

    def apply(self, record: Any) -> None:
        match record:
            case SeatInfo():
                self.seats[record.id] = record
            case SeatRevoked():
                self.seats.pop(record.id, None)
                self.revoked.add(record.id)
            case RunHeld():
                self.held_until = record.until
            case RunJoined():
                self.runs.append(record.id)
            case _:
                self.info = record

    def reset(self) -> None:
        self.version, self.seats, self.revoked, self.runs = 0, {}, set(), []

    def describe(self, work: UnitOfWork, **changes: Any) -> None:
        """Stores its `info`, with these changes, here and in the list of them all."""
        info, store = replace(self.info, **changes), self.scheduler.store
        self.add(work, info)
        if isinstance(info, RunInfo):
            store.runs.put(work, info)
        else:
            store.campaigns.put(work, info)
