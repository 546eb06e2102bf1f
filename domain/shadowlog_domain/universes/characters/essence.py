"""What implants and Magic cost in Edge, and what each kind of implant costs in nuyen."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.kit import Refusal
from shadowlog_domain.universes.common import require_skill, require_space
from shadowlog_domain.universes.state.gear import (
    AttributeImplant,
    Fitting,
    Implant,
    Option,
    OptionImplant,
    PassImplant,
    PoolImplant,
    SkillImplant,
)
from shadowlog_domain.universes.state.options import Options
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.traits import QUARTERS, Edge, in_points

Cause = Literal["implants", "magic"]


class Cost(NamedTuple):
    quarters: int
    nuyen: int


SKILL_COSTS = {1: Cost(4, 10_000), 2: Cost(4, 50_000)}
PASS_COSTS = {0: Cost(0, 0), 1: Cost(4, 10_000), 2: Cost(12, 50_000), 3: Cost(20, 100_000)}
QUICK_POOL_COST, SLOW_POOL_COST = Cost(2, 10_000), Cost(2, 5_000)
ATTRIBUTE_COST = Cost(1, 5_000)
DEFINED_OPTION_COST, UNDEFINED_OPTION_COST = Cost(1, 1_000), Cost(2, 1_000)
MAX_POOL_IMPLANTS = 4


def cost_of(runner: Runner, implant: Implant, options: Options) -> Cost:
    """Refuses an implant that this body cannot take."""
    fitted = [fitting.implant for fitting in runner.implants]
    match implant:
        case SkillImplant():
            for skill in implant.skills:
                require_skill(runner, skill, "implant")
            if len(implant.skills) > 1 and implant.condition is None:
                raise _unfit("An implant helps several skills only under a condition.")
            return SKILL_COSTS[implant.rating]
        case PassImplant():
            had = max((old.rating for old in fitted if isinstance(old, PassImplant)), default=0)
            if implant.rating <= had:
                raise _unfit(f"{runner.name} has reflexes at least that good already.")
            new, old = PASS_COSTS[implant.rating], PASS_COSTS[had]
            return Cost(new.quarters - old.quarters, new.nuyen - old.nuyen)
        case PoolImplant():
            had = sum(isinstance(old, PoolImplant) and old.pool == implant.pool for old in fitted)
            if had >= MAX_POOL_IMPLANTS:
                raise _unfit(f"A pool takes {MAX_POOL_IMPLANTS} implants at most.")
            first = QUICK_POOL_COST if implant.pool in options.quick_pools else SLOW_POOL_COST
            return Cost(first.quarters, first.nuyen * 2**had)
        case AttributeImplant(attribute=attribute):
            had = sum(isinstance(old, AttributeImplant) and old.attribute == attribute for old in fitted)
            if runner.attributes.of(attribute) + had >= runner.augmented_maximum(attribute):
                raise _unfit(f"{runner.name}'s {attribute} cannot go above {runner.augmented_maximum(attribute)}.")
            return ATTRIBUTE_COST
        case OptionImplant():
            return DEFINED_OPTION_COST if implant.perk else UNDEFINED_OPTION_COST


def _unfit(detail: str) -> Refusal:
    return Refusal("against_the_rules", detail, field="implant")


def fitting_for(runner: Runner, implant: Implant, options: Options) -> Fitting:
    require_space(runner.implants, "implant")
    if implant.id in runner.options or any(fitting.implant.id == implant.id for fitting in runner.implants):
        raise Refusal("duplicate_id", f"{runner.name} has an implant or option {implant.id!r}.", field="implant")
    quarters = cost_of(runner, implant, options).quarters
    if options.universe != "post_cyberpunk":
        require_edge(runner, quarters)
        return Fitting(implant, quarters, on_implant_points=False)
    room = len(runner.edge.implant_points) * QUARTERS - sum(f.quarters for f in runner.implants if f.on_implant_points)
    if room < quarters:
        detail = f"{runner.name} has {in_points(max(0, room))} Implant points free; this needs {in_points(quarters)}."
        raise Refusal("not_enough", detail)
    return Fitting(implant, quarters, on_implant_points=True)


def fitted_with(runner: Runner, fitting: Fitting) -> Runner:
    implant, options = fitting.implant, runner.options
    if isinstance(implant, OptionImplant):
        defined = implant.perk is not None
        options = {**options, implant.id: Option(1, implant.perk, undefined=not defined, active=defined)}
    edge = runner.edge if fitting.on_implant_points else burned(runner.edge, fitting.quarters, "implants")
    return replace(runner, implants=(*runner.implants, fitting), options=options, edge=edge)


def require_edge(runner: Runner, quarters: int) -> None:
    if runner.edge.quarters < quarters:
        detail = f"{runner.name} has {in_points(runner.edge.quarters)} Edge; this needs {in_points(quarters)}."
        raise Refusal("not_enough", detail)


def burned(edge: Edge, quarters: int, cause: Cause) -> Edge:
    """Edge that was never lost goes first. What was won back once goes for good."""
    first_time = min(quarters, max(0, edge.quarters - edge.regained_quarters))
    for_good = min(quarters - first_time, edge.regained_quarters)
    return replace(
        lessened(edge, quarters),
        essence_lost_quarters=edge.essence_lost_quarters + quarters * (cause == "implants"),
        lost_to_implants_quarters=edge.lost_to_implants_quarters + first_time * (cause == "implants"),
        lost_to_magic_quarters=edge.lost_to_magic_quarters + first_time * (cause == "magic"),
        regained_quarters=edge.regained_quarters - for_good,
        lost_for_good_quarters=edge.lost_for_good_quarters + for_good,
    )


def lessened(edge: Edge, quarters: int) -> Edge:
    """A point takes what it was tied to with it, the last one first."""
    left = max(0, edge.quarters - quarters)
    return replace(edge, quarters=left, ties=edge.ties[: left // QUARTERS])
