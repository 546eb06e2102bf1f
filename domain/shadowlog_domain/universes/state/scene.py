"""Everything that a run's log folds to."""

from collections.abc import Iterable, Mapping
from typing import Self, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import CharacterId, Condition, Seat, dropping
from shadowlog_domain.universes.state.basics import POOLS, PoolName
from shadowlog_domain.universes.state.conditions import conditions
from shadowlog_domain.universes.state.effects import ActiveEffect, ActiveEffects
from shadowlog_domain.universes.state.options import Options
from shadowlog_domain.universes.state.refiling import refiled
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.sheet import Sheet, filled_in
from shadowlog_domain.universes.state.view import (
    AuthorityView,
    ChaseView,
    CombatView,
    Detection,
    FighterView,
    NodeView,
    ObstacleView,
    PlanView,
    RacerView,
    ServantView,
    View,
)
from shadowlog_domain.universes.state.world import (
    Authority,
    Chase,
    Combat,
    Fighter,
    Movement,
    Node,
    Obstacle,
    Plan,
    Racer,
)

T = TypeVar("T")

Bearer = Runner | Node | Obstacle


class Scene(kit.Scene[Runner], kw_only=True):
    hideable = ("authorities", "nodes", "obstacles", "plans")

    options: Options = Options()
    authorities: dict[str, Authority] = {}
    nodes: dict[str, Node] = {}
    plans: dict[str, Plan] = {}
    obstacles: dict[str, Obstacle] = {}
    legwork_done: bool = False
    legwork_tokens: int = 0
    combat: Combat | None = None
    chase: Chase | None = None
    counterspelling: dict[CharacterId, tuple[CharacterId, ...]] = {}
    """Whom each magician covers, besides themselves."""
    leaders: dict[CharacterId, CharacterId] = {}
    """Whose Leadership protects each follower."""
    movements: dict[CharacterId, Movement] = {}
    """By the spirit that keeps it up."""
    offers: dict[CharacterId, CharacterId] = {}
    """Whom each character stands ready to help."""

    def fighter(self, character: str) -> Fighter | None:
        return self.combat.fighters.get(character) if self.combat else None

    def is_jumped_in(self, rigger: str) -> bool:
        return any(
            body.drone and (body.master, body.drone.control) == (rigger, "jumped_in") and body.able
            for body in self.characters.values()
        )

    def rigger_of(self, body: Runner) -> Runner | None:
        """Whoever has this drone under direct control. One whose rigger is down falls back on its orders."""
        rigger = self.characters.get(body.master or "")
        controlled = body.drone and body.drone.control != "orders" and body.able
        return rigger if controlled and rigger and rigger.able else None

    def protection(self, node: Node) -> int:
        protector = self.characters.get(node.protector or "")
        return protector.guarding("matrix_defence") if protector else 0

    def effects_on(self, node: Node) -> ActiveEffects:
        """Its own, and those of the fields that sway it."""
        fields = (it for runner in self.cast() for it in sorted(runner.resonance_fields.items()))
        swaying = (ActiveEffect(id, it.effect, it.carries) for id, it in fields if it.carries and node.id in it.nodes)
        return (*node.effects, *swaying)

    def bearers(self) -> list[Bearer]:
        """Whatever has an effect on it."""
        kinds: tuple[Mapping[str, Bearer], ...] = (self.characters, self.nodes, self.obstacles)
        return [things[id] for things in kinds for id in sorted(things) if things[id].effects]

    def with_effects(self, bearer: Bearer, effects: ActiveEffects) -> Self:
        if isinstance(bearer, Runner):
            return self.with_character(replace(bearer, effects=effects))
        if isinstance(bearer, Node):
            return self.with_node(replace(bearer, effects=effects))
        return self.with_obstacle(replace(bearer, effects=effects))

    def without_loose_ends(self) -> Self:
        """A sustained effect ends with its maker's part in the run, and its upkeep with its last bearer's."""
        scene, kept_up = self, {it.id for runner in self.characters.values() for it in runner.sustaining}
        for bearer in self.bearers():
            left = tuple(it for it in bearer.effects if it.id in kept_up or not it.effect.sustained)
            scene = scene.with_effects(bearer, left)
        borne = {it.id for bearer in scene.bearers() for it in bearer.effects}
        for maker in scene.cast():
            if maker.sustaining:
                upkeep = tuple(it for it in maker.sustaining if it.id in borne)
                scene = scene.with_character(replace(maker, sustaining=upkeep))
        return scene

    def security(self, node: Node) -> int:
        owner = self.characters.get(node.owner or "")
        return (owner.deck if owner and owner.deck else node.security) + max(node.admin_defence, self.protection(node))

    def exerting(self, runner: Runner, pool: PoolName) -> Runner:
        """Starts a pool's rest afresh, in a run that counts rests."""
        if not self.options.refills_take_rest or pool == "hacking":
            return runner
        return replace(runner, resting_since={**runner.resting_since, pool: self.clock})

    def with_authority(self, authority: Authority) -> Self:
        return replace(self, authorities={**self.authorities, authority.id: authority})

    def with_node(self, node: Node) -> Self:
        return replace(self, nodes={**self.nodes, node.id: node})

    def with_plan(self, plan: Plan) -> Self:
        return replace(self, plans={**self.plans, plan.id: plan})

    def with_obstacle(self, obstacle: Obstacle) -> Self:
        return replace(self, obstacles={**self.obstacles, obstacle.id: obstacle})

    def with_fighter(self, character: str, fighter: Fighter) -> Self:
        combat = self.combat or Combat()
        return replace(self, combat=replace(combat, fighters={**combat.fighters, character: fighter}))

    def out_of_cover(self, character: str) -> Self:
        stance = self.stance(character)
        return replace(self, stances={**self.stances, character: replace(stance, cover=None)}) if stance.cover else self

    def with_racer(self, character: str, racer: Racer) -> Self:
        return replace(self, chase=self.chase and replace(self.chase, racers={**self.chase.racers, character: racer}))

    def conditions_of(self, character: Runner, seat: Seat) -> Iterable[Condition]:
        return conditions(character, self.fighter(character.id), is_own=self.is_played_by(character.id, seat))

    def carried(self, character: Runner) -> Runner:
        return character.between_missions()

    def refiled(self, old: Runner, new: Runner) -> Runner:
        return refiled(old, new)

    def is_played_by(self, character: str, seat: Seat) -> bool:
        """A seat plays its characters' drones and spirits too, unless the GM has hidden them."""
        runner = self.characters.get(character)
        return seat.owns(character) or bool(runner and not runner.hidden and seat.owns(runner.master or ""))

    def without(self, character: str) -> Self:
        gone, combat, chase = character, self.combat, self.chase
        return replace(
            super().without(gone),
            characters={id: _freed(r) if r.master == gone else r for id, r in self.characters.items() if id != gone},
            authorities={id: replace(a, indexes=dropping(a.indexes, gone)) for id, a in self.authorities.items()},
            nodes={id: _node_without(node, gone) for id, node in self.nodes.items()},
            plans={id: plan for id, plan in self.plans.items() if plan.mark != gone},
            obstacles={id: _obstacle_without(obstacle, gone) for id, obstacle in self.obstacles.items()},
            combat=combat and replace(combat, fighters=dropping(combat.fighters, gone)),
            chase=chase and replace(chase, racers=dropping(chase.racers, gone)),
            counterspelling={id: _but(ids, gone) for id, ids in self.counterspelling.items() if id != gone},
            leaders={id: leader for id, leader in self.leaders.items() if gone not in (id, leader)},
            offers={id: leader for id, leader in self.offers.items() if gone not in (id, leader)},
            movements={id: power for id, power in self.movements.items() if gone not in (id, power.target)},
        ).without_loose_ends()

    def view(self, seat: Seat) -> View:
        return _Viewer(self, seat).view()


def _but(characters: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(id for id in characters if id != gone)


def _freed(servant: Runner) -> Runner:
    spirit, drone = servant.spirit, servant.drone
    return replace(
        servant,
        spirit=spirit and replace(spirit, master=None),
        drone=drone and replace(drone, master=None, control="orders"),
    )


def _node_without(node: Node, gone: str) -> Node:
    return replace(
        node,
        owner=None if node.owner == gone else node.owner,
        protector=None if node.protector == gone else node.protector,
        codes=dropping(node.codes, gone),
        found_by=_but(node.found_by, gone),
        hacked_by=_but(node.hacked_by, gone),
    )


def _obstacle_without(obstacle: Obstacle, gone: str) -> Obstacle:
    return replace(
        obstacle,
        passed_by=_but(obstacle.passed_by, gone),
        advice=dropping(obstacle.advice, gone),
        flashbacks=_but(obstacle.flashbacks, gone),
    )


class _Viewer:
    def __init__(self, scene: Scene, seat: Seat) -> None:
        self.scene = scene
        self.seat = seat

    def view(self) -> View:
        scene, seat, is_gm = self.scene, self.seat, self.seat.sees_all
        others = (runner for id, runner in self._among(scene.characters).items() if not seat.owns(id))
        return scene.view_as(
            View,
            seat,
            sheet=self._sheet,
            authorities={id: self._authority(authority) for id, authority in scene.authorities.items()},
            nodes={id: self._node(node) for id, node in scene.nodes.items()},
            plans={id: PlanView(id, p.name, p.tokens, p if is_gm else UNSET) for id, p in scene.plans.items()},
            obstacles={id: self._obstacle(obstacle) for id, obstacle in scene.obstacles.items()},
            legwork_done=scene.legwork_done,
            legwork_tokens=scene.legwork_tokens,
            combat=scene.combat and self._combat(scene.combat),
            chase=scene.chase and self._chase(scene.chase),
            servants={runner.id: self._servant(runner) for runner in others if seat.owns(runner.master or "")},
            spirits={id: it.spirit.kind for id, it in self._among(scene.characters).items() if it.spirit},
            offers={id: leader for id, leader in self._among(scene.offers).items() if scene.shows(leader, seat)},
            counterspelling={id: self._shown(ids) for id, ids in scene.counterspelling.items() if seat.owns(id)},
            leaders=scene.leaders if is_gm else UNSET,
            movements=scene.movements if is_gm else UNSET,
        )

    def _shown(self, characters: Iterable[str]) -> tuple[str, ...]:
        return tuple(id for id in characters if self.scene.shows(id, self.seat))

    def _among(self, things: Mapping[str, T]) -> dict[str, T]:
        return {id: things[id] for id in self._shown(things)}

    def _sheet(self, runner: Runner) -> Sheet:
        unseen_master = runner.master and not self.scene.shows(runner.master, self.seat)
        return filled_in(_freed(runner) if unseen_master else runner, self.scene.options)

    def _authority(self, authority: Authority) -> AuthorityView:
        if not self.seat.sees_all:
            return AuthorityView(authority.id, authority.name)
        detection = {
            id: Detection(authority.indexes.get(id, 0), authority.stage(hacker))
            for id, hacker in self.scene.characters.items()
            if id in authority.indexes or "hacking" in hacker.skills
        }
        return AuthorityView(authority.id, authority.name, authority.security, authority.admin_infosec, detection)

    def _servant(self, runner: Runner) -> ServantView:
        tokens = {pool: held for pool in POOLS if (held := runner.tokens(pool))}
        return ServantView(runner.spirit, runner.drone, tokens, self._sheet(runner))

    def _node(self, node: Node) -> NodeView:
        seen = NodeView(node.id, node.name, node.authority, tuple(sorted(node.services)))
        if self.seat.sees_all:
            return replace(
                seen, security=self.scene.security(node), details=node, effects=self.scene.effects_on(node) or UNSET
            )
        codes = {id: ease for id, ease in node.codes.items() if self._plays(id)}
        return replace(
            seen, codes=codes or UNSET, hacked_by=self._shown(node.hacked_by) or UNSET, effects=node.effects or UNSET
        )

    def _obstacle(self, obstacle: Obstacle) -> ObstacleView:
        advised = filter(self._plays, self.scene.characters) if obstacle.advice and not self.seat.sees_all else ()
        eased = {id: ease for id in advised if (ease := obstacle.advice_for(id))}
        passed_by = self._shown(obstacle.passed_by)
        return ObstacleView(
            obstacle.id, obstacle.name, obstacle.rating, obstacle.cleared, passed_by, eased, obstacle.effects
        )

    def _plays(self, character: str) -> bool:
        return self.scene.is_played_by(character, self.seat)

    def _combat(self, combat: Combat) -> CombatView:
        fighters = sorted(self._among(combat.fighters).items())
        return CombatView(
            combat.turn,
            {id: FighterView(f.intent, f.simple_actions, f.moved_m) for id, f in fighters},
            running=tuple(id for id, f in fighters if f.running),
            may_defend=tuple(id for id, f in fighters if f.may_defend and self._plays(id)),
        )

    def _chase(self, chase: Chase) -> ChaseView:
        racers = {}
        for id, racer in self._among(chase.racers).items():
            vehicle, move = self.scene.characters[id].gear.get(racer.vehicle), racer.move
            manoeuvre = move.manoeuvre.description if move and move.manoeuvre else None
            name = vehicle.name if vehicle else racer.vehicle
            racers[id] = RacerView(name, racer.score, move.speed if move else None, manoeuvre)
        return ChaseView(chase.round, chase.road, chase.end_score, chase.end_gap, racers)
