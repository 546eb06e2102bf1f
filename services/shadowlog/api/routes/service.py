from shadowlog.api.call import Call
from shadowlog.api.catalogue import catalogue_of, summary_of
from shadowlog.api.routing import Routes
from shadowlog_contracts.answers import Catalogue, Health, Readiness, RuleSets
from shadowlog_contracts.problems import Problem
from shadowlog_domain.rulesets import RULESETS

route = Routes("Service")


@route("GET", "/v1/rulesets", RuleSets, public=True)
async def list_rulesets(_: Call) -> RuleSets:
    """The rule sets"""
    return RuleSets(tuple(map(summary_of, RULESETS.values())))


@route("GET", "/v1/rulesets/{ruleset}", Catalogue, public=True)
async def get_ruleset(call: Call) -> Catalogue:
    """A rule set's commands, each with its schema and an example, and its options"""
    if not (rules := RULESETS.get(call.path["ruleset"])):
        raise Problem("not_found", f"There is no such rule set. There are: {', '.join(RULESETS)}.")
    return await call.ledger.store.work(lambda: catalogue_of(rules))


@route("GET", "/healthz", Health, public=True)
async def health(_: Call) -> Health:
    """Whether the process is alive"""
    return Health()


@route("GET", "/readyz", Readiness, public=True)
async def readiness(call: Call) -> Readiness:
    """Whether this node can reach its database, and is not stopping"""
    ledger = call.ledger
    if ledger.feed.closing:
        raise Problem("unavailable", "This node is stopping.")
    await ledger.store.read(lambda: ledger.store.books.database.heads(["meta"]))
    return Readiness(redis="unused" if not ledger.relay else "ok" if ledger.relay.is_up else "down")


@route("GET", "/metrics", "text/plain")
async def metrics(call: Call) -> bytes:
    """Prometheus metrics (admin)"""
    await call.admin()
    return call.service.metrics.text()
