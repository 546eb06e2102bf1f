"""A sheet as its owner is served it, with the derived figures filled in, and how it is drawn."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec.structs import asdict

from shadowlog_domain.kit import Gauge, Section, Value, about, count_of, spaced
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import ATTRIBUTES, POOLS, AttributeName, PoolName
from shadowlog_domain.universes.state.gear import Gear
from shadowlog_domain.universes.state.options import Options
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.tokens import GUARDS, Guard
from shadowlog_domain.universes.state.traits import MAX_EDGE, QUARTERS

HEALTH_GAUGES = {"stun": "health-stun", "physical": "health-worst-wound"}
"""The id of the gauge that each kind of damage marks."""


class Pool(Value):
    rating: int
    tokens: int
    """Ready to spend."""
    set_aside: dict[Guard, int]


class Derived(Value):
    attributes: Annotated[dict[AttributeName, int], about(label="Augmented")]
    """With implants."""
    armor: Annotated[int, about(label="Armour")]
    passes: int
    edge_left: int
    stun_monitor: int
    physical_monitor: int
    wound_modifier: int
    token_loss: int
    encumbrance: int
    most_encumbrance: int
    walk_m: Annotated[int, about(label="Walking pace", unit="m")]
    run_m: Annotated[int, about(label="Running pace", unit="m")]
    """In a turn."""
    dormant_implants: tuple[str, ...]
    lost_humanity: bool


class Sheet(Runner, kw_only=True, tag="sheet"):
    status: str
    """The condition that others see."""
    pools: Annotated[dict[PoolName, Pool], about(label=" ")]
    derived: Annotated[Derived, about(label=" ")]

    def sections(self) -> Iterable[Section]:
        yield Section("Pools", tuple(self._pools()))
        yield Section("Health", tuple(self._health()))
        yield Section("Effects", _lines(self._effects()))
        yield Section("Attributes", _figures(self._attributes()))
        yield Section("Skills", _figures(dict(sorted(self.skills.items()))))
        yield Section("Means", () if self.spirit or self.drone else tuple(self._means()))
        yield Section("Gear", _lines(self._gear()))
        yield Section("Under way", _lines(self._under_way()))
        yield Section("Story", _lines(self._story()))

    def _pools(self) -> Iterator[Gauge]:
        trained, usable = self.trained_pools(), self.usable_pools()
        for name, pool in self.pools.items():
            if name in usable and (pool.tokens or pool.set_aside or (pool.rating and name in trained)):
                yield Gauge("tokens", name.title(), pool.tokens, pool.rating)
            yield from (Gauge("tokens", _label(guard), n) for guard, n in pool.set_aside.items())
        if self.edge.points:
            yield Gauge("tokens", "Edge", self.edge.left, self.edge.points)

    def _health(self) -> Iterator[Gauge]:
        each = ", ".join(str(wound.boxes) for wound in self.wounds) if len(self.wounds) > 1 else ""
        worst = min(self.worst_wound, self.physical_monitor)
        if not self.drone:
            yield Gauge("boxes", "Stun", min(self.stun, self.stun_monitor), self.stun_monitor, row=revision_1.ROW)
        yield Gauge(
            "boxes", "Worst wound", worst, self.physical_monitor, text=each and f"wounds: {each}", row=revision_1.ROW
        )
        lost = 0 if self.drone else self.token_loss
        yield from _figures({"armour": self.worn_armor, "wound_modifier": self.wound_modifier, "tokens_lost": lost})
        if lost:
            yield Gauge("line", "Wounds cost", text=f"{count_of(lost, 'token')} from every pool, and from each refill")

    def _effects(self) -> Iterator[tuple[str, str]]:
        yield from ((it.name, it.described) for it in self.effects)
        yield from (("Keeping up, at -1 each", it.name) for it in self.sustaining)

    def _attributes(self) -> Mapping[str, int]:
        if self.spirit:
            return {"force": self.spirit.force, "services": self.spirit.services}
        if self.drone:
            return {"pilot": self.drone.pilot, "physical": self.attribute("physical")}
        passes = self.derived.passes
        return {**{str(name): n for name, n in self.derived.attributes.items()}, "passes": passes if passes > 1 else 0}

    def _means(self) -> Iterator[Gauge]:
        yield from _figures({"karma": self.karma, "nuyen": self.nuyen, "deck": self.deck})
        if self.derived.encumbrance:
            yield Gauge("meter", "Encumbrance", self.derived.encumbrance, self.most_encumbrance)

    def _gear(self) -> Iterator[tuple[str, str]]:
        for _, gear in sorted(self.gear.items()):
            yield (gear.name, state) if (state := _state_of(gear, self.attribute("physical"))) else ("Also", gear.name)
        for implant in (fitting.implant for fitting in self.implants):
            yield "Implants", implant.name + " (dormant)" * (implant.id in self.derived.dormant_implants)
        yield from (("Options", option.described) for _, option in sorted(self.options.items()))
        yield from (("Shortcuts", f"{cut.pool} {cut.rating}") for _, cut in sorted(self.shortcuts.items()))
        yield from (("Spells", spell.name) for _, spell in sorted(self.spells.items()))

    def _under_way(self) -> Iterator[tuple[str, str]]:
        if self.drone and self.drone.control != "orders":
            yield "Control", spaced(self.drone.control)
        elif (servant := self.spirit or self.drone) and servant.orders:
            yield "Orders", servant.orders
        yield from (("Work", work.task) for _, work in sorted(self.work.items()))
        yield from (
            ("Programs", f"{program.name or id} {program.rating}") for id, program in sorted(self.programs.items())
        )
        yield from (("Fields", f"{f.effect} ({f.rating})") for _, f in sorted(self.resonance_fields.items()))
        yield from (("Shut out by", authority) for authority in self.barred_from)

    def _story(self) -> Iterator[tuple[str, str]]:
        yield from (("Edge is tied to", tie) for tie in self.edge.ties)
        yield from (("Implant points", philosophy) for philosophy in self.edge.implant_points)
        yield from (("Rumours", f"{r.label} in {r.place} ({r.impact})") for _, r in sorted(self.rumours.items()))
        yield from (("Contacts", it.described) for _, it in sorted(self.known_contacts.items()))
        yield from (("Lasting effects", lasting.effect) for lasting in self.lasting_effects)
        if self.spirit:
            yield from (("Powers", spaced(power)) for power in self.spirit.powers)
        if self.spirit and self.spirit.bound:
            yield "Bound", "outlasts the mission"
        if self.tradition:
            yield "Tradition", self.tradition.name
        if self.lifestyle:
            yield "Lifestyle", self.lifestyle.name


def _figures(figures: Mapping[str, int]) -> tuple[Gauge, ...]:
    """A zero says nothing, so it is left out."""
    return tuple(Gauge("figure", _label(name), figure) for name, figure in figures.items() if figure)


def _label(slug: str) -> str:
    return spaced(slug).capitalize()


def _lines(pairs: Iterable[tuple[str, str]]) -> tuple[Gauge, ...]:
    texts: dict[str, list[str]] = {}
    for label, text in pairs:
        texts.setdefault(label, []).append(text)
    return tuple(Gauge("line", label, text="; ".join(each)) for label, each in texts.items())


def _state_of(gear: Gear, physical: int) -> str:
    facts = (
        gear.arms and f"DV {gear.arms.damage + gear.arms.strength(physical)}",
        gear.armor and f"armour {gear.armor}",
        gear.kit and f"kit {gear.kit.rating}",
        gear.vehicle and f"{gear.vehicle.top_speed} km/h",
        gear.vehicle and gear.vehicle.damage and f"{gear.vehicle.damage} of {gear.vehicle.boxes} boxes marked",
        gear.drone and f"pilot {gear.drone.pilot}",
        gear.uses and f"{count_of(max(0, gear.uses - gear.used), 'use')} left",
        gear.stowed and "stowed",
        gear.broken and "out of use",
    )
    return ", ".join(str(fact) for fact in facts if fact)


def filled_in(runner: Runner, options: Options) -> Sheet:
    pace = runner.pace(options)
    working = tuple(runner.working_fittings())
    derived = Derived(
        attributes={name: runner.attribute(name) for name in ATTRIBUTES},
        armor=runner.worn_armor,
        passes=runner.targets_per_action,
        edge_left=runner.edge.left,
        stun_monitor=runner.stun_monitor,
        physical_monitor=runner.physical_monitor,
        wound_modifier=runner.wound_modifier,
        token_loss=runner.token_loss,
        encumbrance=runner.encumbrance(options),
        most_encumbrance=runner.most_encumbrance,
        walk_m=pace.walk,
        run_m=pace.run,
        dormant_implants=tuple(fitting.implant.id for fitting in runner.implants if fitting not in working),
        lost_humanity=runner.edge.essence_lost_quarters >= MAX_EDGE * QUARTERS,
    )
    aside = {guard: tokens for guard in GUARDS if (tokens := runner.set_aside(guard))}
    pools = {
        pool: Pool(runner.rating(pool, options), runner.tokens(pool), {g: aside[g] for g in aside if GUARDS[g] == pool})
        for pool in POOLS
    }
    return Sheet(**asdict(runner), status=runner.condition(), pools=pools, derived=derived)
