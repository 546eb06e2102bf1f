"""The parts of a scene that are not characters."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.kit import CharacterId, Name, Term, Value, about
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import AdjectiveList, AuthorityRef, NodeRef, PoolName, Speed
from shadowlog_domain.universes.state.effects import ActiveEffects, Effect
from shadowlog_domain.universes.state.runner import Runner


class Modifier(Value):
    """Something that bears on a test. Penalties are negative."""

    source: Annotated[Name, about("Where it comes from.")]
    value: Annotated[int, Meta(ge=-20, le=20), about("What it adds, or with a minus takes off.")]
    halve: Annotated[
        bool,
        about("SR4's modifiers are halved toward zero. Turn this off for one that is already on this game's scale."),
    ] = True
    countered_by: Annotated[AdjectiveList, about("The adjectives that cancel it, if it is a penalty.")] = ()
    boost: Annotated[
        bool, about("Whether it comes from gear, an implant, a power or a spell, and so counts toward their +2.")
    ] = False


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=20)]


class Trial(Value, kw_only=True):
    """A test that has been checked and not yet made: one side's secret commitment."""

    character: CharacterId
    skill: str
    pool: PoolName | None
    terms: tuple[Term, ...]
    spend: int | None = 0
    legwork: int = 0
    resonance: int = 0
    system: int = 0
    """The rating of the system that resonance tokens are turned on."""
    edge: bool = False
    edge_reach: int | None = None
    """The most that Edge can add to the score, where there is a limit."""
    risk: bool = False
    botch: str | None = None
    options_used: tuple[str, ...] = ()
    # These are left out unless they are set, since a prompt of revision 1 holds a trial as it was written then.
    authority: str | UnsetType = UNSET
    """Whose node it is made against."""
    drawback: Effect | UnsetType = UNSET


# The Matrix

Stage = Literal["unnoticed", "suspected", "located", "locked_out"]
STAGES: dict[Stage, int] = {"unnoticed": 0, "suspected": 1, "located": 2, "locked_out": 4}
"""The multiple of a hacker's Infosec at which each begins."""


class Authority(Value):
    id: str
    name: str
    security: int
    admin_infosec: int
    indexes: dict[CharacterId, int] = {}

    def stage_reached(self, hacker: Runner) -> Stage:
        """By the index alone."""
        multiple = self.indexes.get(hacker.id, 0) // max(1, hacker.skill("infosec"))
        return max(
            (stage for stage in STAGES if multiple >= STAGES[stage]), key=STAGES.__getitem__, default="unnoticed"
        )

    def stage(self, hacker: Runner) -> Stage:
        """A lock-out is something done to the hacker, and stays when the index falls."""
        if self.id in hacker.barred_from:
            return "locked_out"
        reached = self.stage_reached(hacker)
        return "located" if reached == "locked_out" else reached


Wireless = Annotated[
    Literal["on", "off", "rare", "occasional", "frequent"], about("On, off, or how often it connects.")
]


class Node(Value, kw_only=True):
    id: str
    name: str
    authority: AuthorityRef | None
    security: int
    owner: CharacterId | None = None
    """Whose deck it is. While they have one, its rating stands in for `security`."""
    wireless: Wireless
    setup: int
    """How well its wireless was set up."""
    services: dict[str, NodeRef] = {}
    """The node that runs each of its remote services."""
    protector: CharacterId | None = None
    codes: dict[CharacterId, int] = {}
    found_by: tuple[CharacterId, ...] = ()
    hacked_by: tuple[CharacterId, ...] = ()
    admin_defence: int = 0
    """What its authority's admin adds to its security."""
    effects: ActiveEffects = ()


Style = Annotated[Literal["charisma", "logic", "intuition"], about("The attribute that it appeals to.")]


class Plan(Value, kw_only=True):
    """A big hack on a node, or a long con on a mark."""

    id: str
    name: str
    impact: int
    node: NodeRef | None = None
    mark: CharacterId | None = None
    style: Style = "charisma"
    tokens: int = 0


# Infiltration


class Obstacle(Value):
    id: str
    name: str
    rating: int
    cleared: bool = False
    passed_by: tuple[CharacterId, ...] = ()
    advice: dict[CharacterId, int] = {}
    """How much easier each runner who knows its security makes it for the others."""
    flashbacks: tuple[CharacterId, ...] = ()
    effects: ActiveEffects = ()

    def advice_for(self, character: str) -> int:
        return max((ease for adviser, ease in self.advice.items() if adviser != character), default=0)


# Combat


class Fighter(Value):
    intent: str | None = None
    simple_actions: int = revision_1.SIMPLE_ACTIONS
    """Left this turn. A complex action takes both."""
    may_defend: bool = True
    """Whether tokens can go to defence now: at the start, or just after getting new ones."""
    done: tuple[str, ...] = ()
    targets: tuple[CharacterId, ...] = ()
    nodes: tuple[str, ...] = ()
    """These two are of the latest action."""
    moved_m: int = 0
    running: bool = False


class Combat(Value):
    turn: int = 1
    fighters: dict[CharacterId, Fighter] = {}


# Chases


class Road(Value):
    """The conditions of a chase. Speeds are in km/h, for an ordinary vehicle."""

    safe: Annotated[Speed, about("Anyone can drive up to this speed.", label="Safe speed")]
    excessive: Annotated[Speed, about("Above this even a good driver is taking risks.", label="Excessive speed")]
    limit: Annotated[
        Speed | None, about("The most that the conditions allow. Each vehicle has its own limit as well.")
    ] = None
    hazards: Annotated[Modifiers, about("Penalties that fall on every driver.")] = ()
    helpful: Annotated[AdjectiveList, about("Adjectives that take points off the penalty for speed.")] = ()
    ideal: Annotated[
        AdjectiveList, about("Adjectives that let a driver ignore the speed and the hazards altogether.")
    ] = ()


Conditions = Annotated[Road, about("The speeds and hazards of the road.")]


class Manoeuvre(Value):
    """A bid for an edge in a chase. `set_back` and `ram` need a `target`, and `change_road` a `road`."""

    description: Annotated[Name, about("What the driver tries.")]
    difficulty: Annotated[int, Meta(ge=1, le=20), about("How hard it is, and so what it is worth.", claim=True)]
    bonus: Annotated[Literal["gain", "set_back", "ram", "change_road", "end_chase"], about("What it wins.")] = "gain"
    target: Annotated[CharacterId | None, about("The rival who is set back or rammed.")] = None
    road: Annotated[Road | None, about("The road that it leads to.")] = None
    on_failure: Annotated[Literal["lose_ground", "take_damage"], about("The price of failing.")] = "lose_ground"


class Move(Value):
    speed: int
    manoeuvre: Manoeuvre | None
    trial: Trial


class Racer(Value):
    vehicle: str
    score: int
    move: Move | None = None


class Chase(Value):
    road: Road
    racers: dict[CharacterId, Racer]
    end_score: int | None
    end_gap: int | None
    round: int = 1


class Movement(Value):
    """A spirit's Movement power, kept up on a driver."""

    target: CharacterId
    slows: bool
