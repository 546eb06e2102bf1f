"""The catalogue, the probes and the metrics."""

from litestar import Router, get
from litestar.datastructures import State
from litestar.params import FromPath

from shadowlog.api.catalogue import catalogue_of, summary_of
from shadowlog.api.guards import Injected, admin_key
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog_contracts.responses import Catalogue, Health, Readiness, RuleSets


@get("/v1/rulesets")
async def list_rulesets(services: Injected[Services]) -> RuleSets:
    """The rule sets"""
    return RuleSets(tuple(map(summary_of, services.rulesets.values())))


@get("/v1/rulesets/{ruleset:str}")
async def get_ruleset(services: Injected[Services], ruleset: FromPath[str]) -> Catalogue:
    """A rule set's commands, each with its schema and an example, and its options"""
    if not (rules := services.rulesets.get(ruleset)):
        raise ServiceError("not_found", f"There is no such rule set. There are: {', '.join(services.rulesets)}.")
    return await services.scheduler.work(lambda: catalogue_of(rules))


@get("/healthz")
async def health() -> Health:
    """Whether the process is alive"""
    return Health()


@get("/readyz")
async def readiness(services: Injected[Services]) -> Readiness:
    """Whether this node can reach its database, and is not stopping"""
    if services.notifier.closing:
        raise ServiceError("unavailable", "This node is stopping.")
    await services.scheduler.read(lambda: services.store.head(services.store.meta))
    return Readiness(redis="unused" if not services.relay else "ok" if services.relay.is_up else "down")


@get("/metrics", guards=[admin_key], media_type="text/plain")
async def metrics(state: State) -> bytes:
    """Prometheus metrics (admin)"""
    text: bytes = state.metrics.text()
    return text


router = Router("/", tags=["Service"], route_handlers=[list_rulesets, get_ruleset, health, readiness, metrics])
