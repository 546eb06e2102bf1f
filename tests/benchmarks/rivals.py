"""What Shadowlog is measured against: a bare Litestar echo, and a service on a stock eventsourcing Aggregate."""

import os
from uuid import NAMESPACE_URL, uuid5

from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.domain import Aggregate, event
from litestar import Litestar, post


@post("/{run:str}")
async def say_back(data: dict) -> dict:
    return data


def echo():
    return Litestar([say_back])


class Tally(Aggregate):
    """A toy: no rules, dice, hashes or auth."""

    def __init__(self, name):
        self.name = name
        self.tokens = 0

    @staticmethod
    def create_id(name):
        return uuid5(NAMESPACE_URL, name)

    @event("Spent")
    def spend(self, character, pool, tokens):
        self.tokens -= tokens


def tallies(database, **settings):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)} | settings

    class Tallies(Application):
        snapshotting_intervals = {Tally: 200} if settings else {}

    return Tallies(env)


def stock():
    """Tuned: cached, not copied, not fast-forwarded, and with snapshots."""
    tuning = {
        "AGGREGATE_CACHE_MAXSIZE": "1000",
        "AGGREGATE_CACHE_FASTFORWARD": "n",
        "DEEPCOPY_FROM_AGGREGATE_CACHE": "n",
    }
    application = tallies(os.environ["STOCK_DATABASE"], **tuning)

    @post("/{run:str}", sync_to_thread=os.environ["STOCK_THREADS"] == "y")
    def spend(run: str, data: dict) -> dict:
        try:
            tally = application.repository.get(Tally.create_id(run))
        except AggregateNotFoundError:
            tally = Tally(run)
        tally.spend(data["command"]["character"], "physical", 1)
        application.save(tally)
        return {"seq": tally.version}

    return Litestar([spend])
