"""The scene as a seat is served it. A field that may be unset is the GM's, and absent for anyone else."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from msgspec import UNSET, UnsetType

from shadowlog_domain import kit
from shadowlog_domain.kit import (
    Card,
    CharacterId,
    Gauge,
    Glimpse,
    Section,
    Turn,
    Value,
    about,
    count_of,
    listing,
    spaced,
)
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import PoolName
from shadowlog_domain.universes.state.effects import ActiveEffects
from shadowlog_domain.universes.state.options import Options
from shadowlog_domain.universes.state.sheet import Sheet
from shadowlog_domain.universes.state.traits import Drone, Spirit, SpiritKind
from shadowlog_domain.universes.state.world import STAGES, Movement, Node, Plan, Road, Stage


class Detection(Value):
    index: int
    stage: Stage


class AuthorityView(Value):
    id: str
    name: str
    security: int | UnsetType = UNSET
    admin_infosec: int | UnsetType = UNSET
    detection: dict[CharacterId, Detection] | UnsetType = UNSET


class NodeView(Value):
    id: str
    name: str
    authority: str | None
    services: tuple[str, ...]
    security: int | UnsetType = UNSET
    """With its protector's tokens."""
    details: Node | UnsetType = UNSET
    codes: dict[CharacterId, int] | UnsetType = UNSET
    hacked_by: tuple[CharacterId, ...] | UnsetType = UNSET
    """These two are a player's share of `details`, and are absent while there are none."""
    effects: ActiveEffects | UnsetType = UNSET


class PlanView(Value):
    id: str
    name: str
    tokens: int
    details: Plan | UnsetType = UNSET


class ObstacleView(Value):
    id: str
    name: str
    rating: int
    cleared: bool
    passed_by: tuple[CharacterId, ...]
    eased_by: dict[CharacterId, int] = {}
    """What the others' advice is worth to each of a player's characters."""
    effects: ActiveEffects = ()


class FighterView(Value):
    intent: str | None
    simple_actions: int
    moved_m: Annotated[int, about(label="Ground covered", unit="m")]


class CombatView(Value):
    turn: int
    fighters: dict[CharacterId, FighterView]
    running: tuple[CharacterId, ...] = ()
    may_defend: Annotated[tuple[CharacterId, ...], about(label="List of who may still defend")] = ()
    """Those of the seat's own who can put tokens into defence now."""


class RacerView(Value):
    vehicle: str
    score: int
    speed: int | None
    manoeuvre: str | None
    """These two are as declared for this round."""


class ChaseView(Value):
    round: int
    road: Road
    end_score: int | None
    end_gap: int | None
    racers: dict[CharacterId, RacerView]


class ServantView(Value):
    """What a master needs to play a drone or a spirit."""

    spirit: Spirit | None
    drone: Drone | None
    tokens: dict[PoolName, int]
    sheet: Sheet

    def facts(self) -> Iterator[str]:
        if spirit := self.spirit:
            yield f"Force {spirit.force}"
            yield count_of(spirit.services, "service") + ", bound" * spirit.bound
        yield from (count_of(tokens, f"{pool} token") for pool, tokens in self.tokens.items())
        if self.drone and self.drone.control != "orders":
            yield spaced(self.drone.control)
        elif bond := self.spirit or self.drone:
            yield bond.orders or "no orders"


class View(kit.View, kw_only=True):
    characters: Mapping[str, Sheet | Glimpse]
    options: Options
    authorities: dict[str, AuthorityView]
    nodes: dict[str, NodeView]
    plans: dict[str, PlanView]
    obstacles: dict[str, ObstacleView]
    legwork_done: bool
    legwork_tokens: int
    combat: CombatView | None
    chase: ChaseView | None
    servants: dict[CharacterId, ServantView]
    """The drones and spirits that the seat plays only through their master."""
    spirits: dict[CharacterId, SpiritKind]
    """Anyone can tell a spirit or a sprite from a person."""
    offers: dict[CharacterId, CharacterId]
    """Whom each character stands ready to help."""
    counterspelling: dict[CharacterId, tuple[CharacterId, ...]]
    """Whom each of the seat's magicians covers."""
    leaders: dict[CharacterId, CharacterId] | UnsetType = UNSET
    movements: dict[CharacterId, Movement] | UnsetType = UNSET

    def turn_order(self) -> Turn | None:
        """Everyone acts at once, so it is nobody's turn in particular."""
        if not self.combat:
            return None
        return Turn(
            self.combat.turn, tuple(sorted(self.combat.fighters, key=lambda id: self.characters[id].name)), None
        )

    def more_sections(self, character: str) -> Iterable[Section]:
        if self.combat and (fighter := self.combat.fighters.get(character)):
            gauges = [Gauge("tokens", "Simple actions left", fighter.simple_actions, revision_1.SIMPLE_ACTIONS)]
            if fighter.moved_m:
                pace = ", running" if character in self.combat.running else ""
                gauges.append(Gauge("line", "Moved", text=f"{fighter.moved_m} m{pace}"))
            if fighter.intent:
                gauges.append(Gauge("line", "Intent", text=fighter.intent))
            yield Section("This turn", tuple(gauges))
        if isinstance(sheet := self.characters[character], Sheet):
            yield Section("Hacking tokens", tuple(self._tied_tokens(sheet)))

    def _tied_tokens(self, sheet: Sheet) -> Iterator[Gauge]:
        for id, authority in sorted(self.authorities.items()):
            if tied := sum(lot.tokens for lot in sheet.lots if lot.authority == id and not lot.guard):
                yield Gauge("tokens", f"For {authority.name}", tied)

    def other_cards(self) -> Iterable[Card]:
        yield from self._combat()
        yield from self._chase()
        authorities = (self._authority(authority) for _, authority in sorted(self.authorities.items()))
        yield from (card for card in authorities if card.sections)
        sections = _filled(
            Section("Legwork", tuple(self._legwork())),
            Section("Obstacles", tuple(self._obstacle(obstacle) for _, obstacle in sorted(self.obstacles.items()))),
            Section("Other nodes", self._nodes(None)),
            Section("Spirits and drones", tuple(self._servants())),
            Section("Ready to help", tuple(self._offers())),
        )
        if sections:
            yield Card("The job", sections=sections)

    def _name(self, character: str) -> str:
        return self.characters[character].name

    def _combat(self) -> Iterator[Card]:
        if self.combat:
            fighters = sorted(self.combat.fighters.items())
            intents = tuple(Gauge("line", self._name(id), text=f.intent) for id, f in fighters if f.intent)
            actions = tuple(Gauge("figure", self._name(id), f.simple_actions) for id, f in fighters)
            sections = _filled(Section("Intents", intents), Section("Simple actions left", actions))
            yield Card("Combat", f"turn {self.combat.turn}", sections)

    def _chase(self) -> Iterator[Card]:
        if chase := self.chase:
            racers = sorted(chase.racers.items())
            finish = chase.end_score or max([1, *(racer.score for _, racer in racers)])
            scores = tuple(Gauge("meter", self._name(id), max(0, r.score), finish, text=r.vehicle) for id, r in racers)
            speeds = {"Safe": chase.road.safe, "Excessive": chase.road.excessive, "Limit": chase.road.limit}
            road = tuple(Gauge("figure", label, speed) for label, speed in speeds.items() if speed)
            yield Card("Chase", f"round {chase.round}", (Section("Scores", scores), Section("Speeds in km/h", road)))

    def _authority(self, authority: AuthorityView) -> Card:
        steps = tuple(map(spaced, STAGES))
        ladders = tuple(
            Gauge("ladder", self._name(id), steps.index(spaced(seen.stage)), text=f"index {seen.index}", steps=steps)
            for id, seen in sorted((authority.detection or {}).items())
            if seen.index or seen.stage != "unnoticed"
        )
        sections = _filled(Section("Detection", ladders), Section("Nodes", self._nodes(authority.id)))
        subtitle = f"security {authority.security}" if authority.security else "authority"
        return Card(authority.name, self._marked("authorities", authority.id, subtitle), sections)

    def _nodes(self, authority: str | None) -> tuple[Gauge, ...]:
        return tuple(
            Gauge(
                "line",
                node.name,
                text=self._marked(
                    "nodes", id, _with_effects(node.security and f"security {node.security}", node.effects or ())
                ),
            )
            for id, node in sorted(self.nodes.items())
            if node.authority == authority
        )

    def _marked(self, kind: str, id: str, text: str) -> str:
        return ", ".join(filter(None, (text, "hidden" * ((kind, id) in self.hidden_things))))

    def _legwork(self) -> Iterator[Gauge]:
        if self.legwork_tokens:
            yield Gauge("tokens", "One-shot tokens", self.legwork_tokens)
        yield from (Gauge("tokens", plan.name, plan.tokens) for _, plan in sorted(self.plans.items()))

    def _obstacle(self, obstacle: ObstacleView) -> Gauge:
        passed = f", passed by {listing(map(self._name, obstacle.passed_by))}" if obstacle.passed_by else ""
        text = "dealt with" if obstacle.cleared else f"rating {obstacle.rating}{passed}"
        return Gauge(
            "line", obstacle.name, text=self._marked("obstacles", obstacle.id, _with_effects(text, obstacle.effects))
        )

    def _servants(self) -> Iterator[Gauge]:
        return (Gauge("line", self._name(id), text=", ".join(s.facts())) for id, s in sorted(self.servants.items()))

    def _offers(self) -> Iterator[Gauge]:
        return (Gauge("line", self._name(id), text=self._name(leader)) for id, leader in sorted(self.offers.items()))


def _filled(*sections: Section) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.gauges)


def _with_effects(text: object, effects: ActiveEffects) -> str:
    return "; ".join(str(part) for part in (text, *(it.described for it in effects)) if part)
