"""Nodes, the things that get hacked, however large or small. Reaching one, and defending one."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    NewId,
    Offer,
    Refusal,
    Table,
    TellingRefusal,
    Term,
    about,
    count_of,
    require_distinct,
    spaced,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import Announced, SheetEvent, able_actor, require_place
from shadowlog_domain.universes.guards import set_aside
from shadowlog_domain.universes.state.basics import (
    NEURAL,
    Actor,
    AuthorityId,
    Interface,
    NodeId,
    NodeRef,
    Rating,
    Security,
    Slug,
    Subject,
    Tokens,
)
from shadowlog_domain.universes.state.effects import hindering
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Node, Wireless
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import Feat, resolve
from shadowlog_domain.universes.trials.simple import Gamble

Nodes = Annotated[tuple[NodeId, ...], Meta(max_length=50)]

Wired = Annotated[bool, about("Whether the hacker is plugged into the node.", claim=True)]

TRAFFIC: dict[Wireless, int] = {"rare": -1, "occasional": 0, "frequent": 1}


def node_of(table: Table[Scene], id: str, field: str = "node") -> Node:
    return table.find(table.scene.nodes, id, "node", field)


def require_access(node: Node, hacker: Runner, *, wired: bool) -> None:
    if wired or node.wireless == "on" or (node.wireless in TRAFFIC and hacker.id in node.found_by):
        return
    advice = "It takes a wired connection." if node.wireless == "off" else "Find its signal first, or plug in."
    raise TellingRefusal("against_the_rules", f"{node.name} cannot be reached. {advice}", field="node")


class AddNode(Command[Scene], tag="universes.add_node"):
    """Add something to hack. Players learn its name, its authority and the names of its services.

    Its security is its `owner`'s deck or else its authority's, unless it is given. `wireless` is `on`, `off`,
    or how often it connects. Finding such a connection is as hard as the better of Infosec and Logic - 1 of
    whoever set it up: the figures given, or else its owner's, or else its authority's admin's.
    """

    also_called = ("new|create node",)
    phrases = ("<authority>", "for|under|owned_by <authority>")

    id: NewId
    name: Annotated[Name, about("What it is called.")]
    authority: Annotated[AuthorityId | None, about("Who handles its security.")] = None
    owner: Annotated[CharacterId | None, about("Whose deck or commlink it is.")] = None
    security: Annotated[
        Security | None, about("Its own rating. Left out, it is its owner's deck or its authority's.")
    ] = None
    wireless: Wireless = "on"
    setup_infosec: Annotated[Rating | None, about("The Infosec of whoever set up its wireless.")] = None
    setup_logic: Annotated[Rating | None, about("The Logic of whoever set up its wireless.")] = None
    services: Annotated[
        dict[Slug, NodeId], Meta(max_length=20), about("The node that runs each of its remote services.")
    ] = {}

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("authority" if asking.scene.authorities else "security",))

    def play(self, table: Table[Scene]) -> None:
        require_place(table, table.scene.nodes, self.id, "node")
        for _, operator in sorted(self.services.items()):
            node_of(table, operator, "services")
        security, infosec, logic = 0, 0, 0
        if self.authority:
            authority = table.find(table.scene.authorities, self.authority, "authority")
            security, infosec = authority.security, authority.admin_infosec
        if self.owner:
            owner = table.target(self.owner, "owner")
            security, infosec, logic = owner.deck, owner.skill("infosec"), owner.attribute("logic")
        if not (security := self.security or security):
            raise Refusal("invalid", "Give a security rating, an authority, or an owner with a deck.", field="security")
        infosec = infosec if self.setup_infosec is None else self.setup_infosec
        logic = logic if self.setup_logic is None else self.setup_logic
        node = Node(
            id=self.id,
            name=self.name,
            authority=self.authority,
            security=security,
            owner=None if self.security else self.owner,
            wireless=self.wireless,
            setup=max(infosec, logic - 1),
            services=self.services,
        )
        table.emit(Announced("node", self.id, self.name))
        table.emit(NodeAdded(node))


class NodeAdded(Event[Scene], tag="universes.node_added"):
    seen_by = "gm"
    rank = "detail"

    node: Node

    def apply(self, scene: Scene) -> Scene:
        return scene.with_node(self.node)

    def tell(self, names: Names) -> str:
        return f"{self.node.name} has security {self.node.security}; its wireless is {self.node.wireless}."


class NodeEvent(Event[Scene]):
    node: NodeRef
    name: str

    def change(self, node: Node) -> Node:
        raise NotImplementedError

    def apply(self, scene: Scene) -> Scene:
        return scene.with_node(self.change(scene.nodes[self.node]))


class SetWireless(Command[Scene], tag="universes.set_wireless"):
    """Throw a node's switch. Whoever had found its signal must find it again."""

    also_called = ("turn|switch <wireless> wireless", "turn|switch wireless <wireless>")

    node: Annotated[NodeId, about("Which node.")]
    wireless: Wireless

    def play(self, table: Table[Scene]) -> None:
        table.emit(WirelessSet(self.node, node_of(table, self.node).name, self.wireless))


class WirelessSet(NodeEvent, tag="universes.wireless_set"):
    seen_by = "gm"

    wireless: Wireless

    def change(self, node: Node) -> Node:
        return replace(node, wireless=self.wireless, found_by=())

    def tell(self, names: Names) -> str:
        return f"{self.name}'s wireless is now {self.wireless}."


class FindSignal(Gamble, tag="universes.find_signal"):
    """Catch a node that connects only now and then: Infosec against its setup, at -1 if rare and +1 if frequent."""

    known_beforehand = ("costs",)  # The score tells how often the node connects.

    node: Annotated[NodeId, about("The node to listen for.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.is_hacker(asking))

    def play(self, table: Table[Scene]) -> None:
        self.actor(table)
        node = node_of(table, self.node)
        if node.wireless not in TRAFFIC or self.character in node.found_by:
            state = "gives off no signal" if node.wireless == "off" else "can be reached already"
            raise TellingRefusal("against_the_rules", f"{node.name} {state}.", field="node")
        traffic = Term(f"{node.wireless} traffic", TRAFFIC[node.wireless])
        trial = self.begin(table, Task("infosec", terms=(traffic,), system=table.scene.security(node)))
        difficulty = (Term("setup", node.setup), *hindering(table.scene.effects_on(node), "infosec"))
        if resolve(table, trial, *difficulty, secret=True).success:
            table.emit(SignalFound(node.id, node.name, self.character))


class SignalFound(Feat, NodeEvent, tag="universes.signal_found"):
    seen_by = "table"

    character: CharacterId

    def change(self, node: Node) -> Node:
        return replace(node, found_by=(*node.found_by, self.character))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} catches the signal of {self.name}."


class GiveAccessCodes(Command[Scene], tag="universes.give_access_codes"):
    """Give a hacker codes or a security chip, which lower the difficulty of quick hacks on a node by `ease`.

    An `ease` of 0 revokes them.
    """

    character: Subject
    node: Annotated[NodeId, about("What the codes open.")]
    ease: Annotated[int, Meta(ge=0, le=8), about("How much easier they make a quick hack.")] = 2

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        table.emit(AccessCodesGiven(self.node, node_of(table, self.node).name, self.character, self.ease))


class AccessCodesGiven(NodeEvent, tag="universes.access_codes_given"):
    seen_by = "owner"

    character: CharacterId
    ease: int

    def change(self, node: Node) -> Node:
        return replace(node, codes={**node.codes, self.character: self.ease})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has codes worth {self.ease} for {self.name}."


class ProtectNodes(Command[Scene], tag="universes.protect_nodes"):
    """Set hacking tokens aside to raise the security of some nodes, each token counting on all of them.

    Infosec limits both the tokens and the nodes. `nodes` replaces the earlier list, and a node has one protector.
    To protect an authority's node, a player's hacker must have hacked it or hold its codes.
    """

    role = "player"

    character: Actor
    nodes: Annotated[Nodes, about("The nodes to watch over from now on.")]
    tokens: Annotated[Tokens, about("How many more hacking tokens to set aside.")] = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.is_hacker(asking), Offer(given={"tokens": 1}))

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        require_distinct(self.nodes, "nodes")
        if len(self.nodes) > (most := max(0, runner.skill("infosec"))):
            raise Refusal("against_the_rules", f"{runner.name} can protect {count_of(most, 'node')}.", field="nodes")
        for node in (node_of(table, id, "nodes") for id in self.nodes):
            if node.authority and runner.id not in node.hacked_by and not node.codes.get(runner.id):
                table.require_gm(f"have {node.name} protected by a hacker with no way into it", "nodes")
            if node.protector != runner.id and table.scene.protection(node):
                raise TellingRefusal("against_the_rules", f"Another hacker protects {node.name}.", field="nodes")
        set_aside(table, runner, "matrix_defence", self.tokens, up_to="infosec")
        table.emit(NodesProtected(runner.id, self.nodes))


class NodesProtected(Event[Scene], tag="universes.nodes_protected"):
    seen_by = "owner"

    character: CharacterId
    nodes: tuple[NodeRef, ...]

    def apply(self, scene: Scene) -> Scene:
        for node in scene.nodes.values():
            if node.id in self.nodes or node.protector == self.character:
                scene = scene.with_node(replace(node, protector=self.character if node.id in self.nodes else None))
        return scene

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} watches over {count_of(len(self.nodes), 'node')}."


class SetInterface(Command[Scene], tag="universes.set_interface"):
    """Choose how a character meets the Matrix and their drones: by hand, by cyberterminal, by DNI or in hot sim."""

    role = "player"
    also_called = ("go|switch_to|jack_in|use <interface>",)

    character: Actor
    interface: Annotated[Interface, about("How they connect.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        connects = choices.is_hacker(asking) or choices.has(asking, lambda runner: runner.skill("pilot") > 0)
        return choices.offer_if(connects)

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        unequipped = not (runner.deck or runner.attribute("resonance"))
        if self.interface == "hot_sim" and table.scene.options.hot_sim_needs_deck and unequipped:
            raise Refusal("against_the_rules", "In this run hot sim takes a deck.", field="interface")
        if self.interface not in NEURAL and table.scene.is_jumped_in(runner.id):
            raise Refusal("against_the_rules", f"{runner.name} must jump out of the drone first.", field="interface")
        table.emit(InterfaceSet(runner.id, self.interface))


class InterfaceSet(SheetEvent, tag="universes.interface_set"):
    interface: Interface

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, interface=self.interface)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} switches interface: {spaced(self.interface)}."
