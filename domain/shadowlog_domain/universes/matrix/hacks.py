"""Quick hacks, by a hacker or by a program left to run on its own."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    DAY,
    Asking,
    CharacterId,
    Command,
    Due,
    Id,
    Later,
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
    dropping,
    due_event,
    one_of,
    sentence,
    spaced,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import ExtraPass, take_action, take_on
from shadowlog_domain.universes.common import (
    ObstacleId,
    SheetEvent,
    able_actor,
    held,
    played,
    require_place,
    require_tokens,
    require_tokens_for,
)
from shadowlog_domain.universes.effects import Carried, bearer_among, lay, require_unsustained
from shadowlog_domain.universes.matrix.nodes import NodeEvent, Wired, node_of, require_access
from shadowlog_domain.universes.revisions import Changes, refuse_if
from shadowlog_domain.universes.state.basics import Actor, AuthorityId, NodeId, Slug, SomeTokens
from shadowlog_domain.universes.state.effects import hindering
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Bearer, Scene
from shadowlog_domain.universes.state.traits import Program
from shadowlog_domain.universes.state.world import Node, Trial
from shadowlog_domain.universes.trials.effort import Task, weighed_unaided
from shadowlog_domain.universes.trials.resolution import Feat, resolve
from shadowlog_domain.universes.trials.simple import Gamble
from shadowlog_domain.universes.trials.tokens import TokenSpent

Impact = Literal["minor", "moderate", "major", "lasting"]
IMPACTS: dict[Impact, int] = {"minor": -2, "moderate": 0, "major": 2, "lasting": 4}

Purpose = Annotated[Slug | None, one_of(choices.purposes, is_open=True)]

SINGLE_PURPOSE = 2
ACCOUNT_IN_HAND = 2


class QuickHack(Gamble, tag="universes.quick_hack"):
    """Hack a node during a run: Hacking against its security, moved by the hack's `impact`.

    `minor` is -2 (a small modifier), `moderate` 0 (a drone for one action), `major` +2 (a real obstacle) and
    `lasting` +4 (a drone for a day). A `link` to another node uses the higher security of the two. A remote
    `service` uses its operator's, with +2 for a hacker who has been into this node. With `program`, that
    program's rating and the modifiers are the whole score. An effect that it `carries` lies on the node, or on the
    character or the obstacle named.
    """

    also_called = ("hack", "hack|break into", "quickhack", "pop|crack|slice <node>", "jack into <node>")
    phrases = ("<node>", "[to] <goal...>", "over|via|by|through|with cable|wire {wired}")

    node: Annotated[NodeId, about("What is hacked.")]
    goal: Annotated[Name, about("What the hack is to do.")]
    impact: Annotated[Impact, about("How much it changes, from a small modifier to a day's control.", claim=True)] = (
        "moderate"
    )
    link: Annotated[NodeId | None, about("The node at the other end, to listen to their traffic.")] = None
    service: Annotated[
        Slug | None, one_of(choices.services), about("The remote service of this node that is hacked.")
    ] = None
    wired: Wired = False
    clever_idea: Annotated[int, Meta(ge=0, le=4), about("How much easier the approach makes it.", claim=True)] = 0
    program: Annotated[Id | None, one_of(choices.programs), about("The program that does it in their place.")] = None
    purpose: Annotated[Purpose, about("What kind of hack this is, for a program that has a single purpose.")] = None
    extra_pass: ExtraPass = False
    carries: Carried = None
    affects: Annotated[CharacterId | None, about("The character that its effect lies on, if not the node.")] = None
    obstacle: Annotated[ObstacleId | None, about("The obstacle that its effect lies on, if not the node.")] = None

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        return {"goal": "get in"}

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if choices.is_hacker(asking):
            yield Offer(choose=("impact",), now=not choices.fighter(asking))
        if runner := asking.actor():
            for id, program in sorted(runner.programs.items()):
                yield Offer(
                    f"Set {program.name or spaced(id)} to work",
                    {"program": id, "purpose": program.purpose},
                    ("impact",),
                )

    def play(self, table: Table[Scene]) -> None:
        runner, scene = played(table, self.character) if self.program else self.actor(table), table.scene
        device = node_of(table, self.node)
        node = self._operator(table, device) if self.service else device
        ends = [node, node_of(table, self.link, "link")] if self.link else [node]
        require_access(node, runner, wired=self.wired)
        bearer = self._bearer(table, node)
        guarded = max(ends, key=scene.security)
        security = scene.security(guarded)
        account = Term("account in hand", ACCOUNT_IN_HAND if self.service and runner.id in device.hacked_by else 0)
        if self.program:
            trial = self._by_program(table, runner, guarded, account)
        else:
            refuse_if(table, self.purpose, "invalid", "Only a program has a purpose.", "purpose")
            trial = self.begin(
                table, Task("hacking", terms=(account,), system=security, authority=guarded.authority), "free"
            )
            take_on(table, runner, "hacking", device, extra_pass=self.extra_pass)
        difficulty = (
            Term("security", security),
            Term(f"{self.impact} impact", IMPACTS[self.impact]),
            Term("access codes", -node.codes.get(runner.id, 0)),
            Term("clever idea", -self.clever_idea),
            *hindering(scene.effects_on(guarded), "hacking"),
        )
        if resolve(table, trial, *difficulty, secret=True).success:
            # Listening to a link, or to one account, gives no hold on the node itself.
            table.emit(NodeHacked(node.id, node.name, runner.id, self.goal, inside=not (self.link or self.service)))
            if self.carries:
                lay(table, self.carries, self.goal, [bearer], runner.id)

    def _bearer(self, table: Table[Scene], node: Node) -> Bearer:
        idle = self.carries and self.carries.modifier and not self.affects
        detail = "Only a character makes tests. Say whom it affects, or how much it hinders instead."
        refuse_if(table, idle, "invalid", detail, "carries")
        if not (self.affects or self.obstacle):
            return node
        if not self.carries:
            raise Refusal("invalid", "Say what effect the hack carries.", field="carries")
        return bearer_among(table, self.affects, self.obstacle, None, "affects")

    def _operator(self, table: Table[Scene], device: Node) -> Node:
        return node_of(table, table.find(device.services, self.service or "", "service"))

    def _by_program(self, table: Table[Scene], runner: Runner, node: Node, account: Term) -> Trial:
        program = held(runner, runner.programs, self.program or "", "program")
        if self.spend or self.legwork or self.resonance or self.edge or self.risk:
            raise Refusal("against_the_rules", "A program has no tokens and no Edge.", field="program")
        aided = self.brings("modifiers") or self.extra_pass
        refuse_if(table, aided, "against_the_rules", "A program works alone, on one node at a time.", "program")
        require_unsustained(self.carries, "carries")
        if program.purpose and program.purpose != self.purpose:
            detail = f"That program's only purpose is {spaced(program.purpose)}."
            raise Refusal("against_the_rules", detail, field="purpose")
        if program.authority and node.authority not in (None, program.authority):
            detail = "That program was written for another authority's systems."
            raise TellingRefusal("against_the_rules", detail, field="node")
        terms = (
            Term(f"program {self.program}", program.rating),
            Term("single purpose", SINGLE_PURPOSE if program.purpose else 0),
            account,
            *weighed_unaided(runner, "hacking", self.modifiers if table.has(Changes.PROGRAMS_TAKE_MODIFIERS) else ()),
        )
        return self.staked(Trial(character=runner.id, skill="hacking", pool=None, terms=terms))


class NodeHacked(Feat, NodeEvent, tag="universes.node_hacked"):
    seen_by = "table"

    character: CharacterId
    goal: str
    inside: bool

    def change(self, node: Node) -> Node:
        return replace(node, hacked_by=tuple(sorted({*node.hacked_by, self.character}))) if self.inside else node

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} hacks {self.name}: {self.goal}")


class WriteProgram(Command[Scene], tag="universes.write_program"):
    """Put hacking tokens, as many as Software at most, into a program that does quick hacks for a day.

    Its rating is the tokens put in. With a single `purpose` it has +2, and does nothing else. Like the
    tokens in it, it is no good against any `authority` but its own.
    """

    role = "player"
    known_beforehand = ("costs",)

    character: Actor
    id: NewId
    tokens: Annotated[SomeTokens, about("How many hacking tokens go in, which is its rating.")]
    name: Annotated[Name | None, about("What it is called.")] = None
    purpose: Annotated[Purpose, about("The one kind of hack that it does, for +2.")] = None
    authority: Annotated[
        AuthorityId | None, about("Whose systems it is for. Left out, it is those that the oldest tokens came from.")
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.has(asking, lambda runner: runner.skill("software") > 0))

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        require_place(table, runner.programs, self.id, "program")
        if self.tokens > runner.skill("software"):
            most = count_of(max(0, runner.skill("software")), "token")
            raise Refusal("against_the_rules", f"{runner.name}'s software allows {most} in a program.", field="tokens")
        require_tokens(runner, "hacking", self.tokens, "tokens")
        if self.authority:
            table.find(table.scene.authorities, self.authority, "authority")
        authority = self.authority or next(
            (lot.authority for lot in runner.lots if lot.authority and not lot.guard), None
        )
        require_tokens_for(table.scene, runner, "hacking", authority, self.tokens, "tokens")
        take_action(table, runner, "complex", "software")
        table.emit(TokenSpent(runner.id, "hacking", self.tokens, authority))
        table.emit(ProgramWritten(runner.id, self.id, self.tokens, self.purpose, DAY, authority, self.name))


class ProgramWritten(SheetEvent, tag="universes.program_written"):
    program: str
    rating: int
    purpose: str | None
    lasts_ms: int
    authority: str | None = None
    name: str | None = None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        program = Program(self.rating, self.purpose, scene.clock + self.lasts_ms, self.authority, self.name)
        return replace(runner, programs={**runner.programs, self.program: program})

    def tell(self, names: Names) -> str:
        purpose = f" for {spaced(self.purpose)}" if self.purpose else ""
        return (
            f"{names[self.character]} starts {self.name or self.program}, a program of rating {self.rating}{purpose}."
        )


def expiries(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    for id, program in sorted(runner.programs.items()):
        yield due_event(program.expires, ProgramExpired(runner.id, id))


class ProgramExpired(SheetEvent, tag="universes.program_expired"):
    program: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, programs=dropping(runner.programs, self.program))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s program {self.program} has run its course."

    def headline(self, names: Names, later: Later) -> str:
        others = later.take(ProgramExpired)
        return f"{len(others) + 1} programs have run their course." if others else self.text
