"""Summoning, binding and banishing. A technomancer's sprites follow the same rules under other names."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Id,
    Name,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    dismiss,
    one_of,
    reckon,
    words,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import OwnSpirit, SheetEvent
from shadowlog_domain.universes.magic.spells import require_score
from shadowlog_domain.universes.magic.traditions import forbid, require_gift
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.servants import all_at, enlist, new_servant_id, servant_of
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import Gift, Slugs
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Edge, Spirit, SpiritKind
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.opposed import UNRESISTING, Challenge, Response
from shadowlog_domain.universes.trials.resolution import TestResolved, make_score, resolve, with_edge
from shadowlog_domain.universes.trials.simple import Attempt, Gamble
from shadowlog_domain.universes.trials.tokens import highest_token, suffer_drain
from shadowlog_domain.universes.wounds import hurt


class Art(NamedTuple):
    gift: Gift
    summon: str
    bind: str
    banish: str


ARTS: dict[SpiritKind, Art] = {
    "spirit": Art("magic", "summoning", "binding", "banishing"),
    "sprite": Art("resonance", "compiling", "registering", "decompiling"),
}


COMMON_POWERS = ("movement", "concealment", "confusion", "engulf", "fear", "guard", "search")


def spirit_in(runner: Runner, field: str = "spirit") -> Spirit:
    if runner.spirit is None:
        raise Refusal("against_the_rules", f"{runner.name} is neither a spirit nor a sprite.", field=field)
    return runner.spirit


class Summon(Attempt, tag="universes.summon"):
    """Summon a spirit or compile a sprite, splitting the score between its Force and its services.

    The highest token spent is the drain, up to Force plus services: physical if it is 3 or more and the Force
    is above Magic. It joins the run as a character whose attributes and skills are its Force; a sprite has
    Hacking and Infosec alone.
    """

    open_difficulty = True
    also_called = ("call_up|conjure", "compile {kind=sprite}")
    doubts = {"summon|conjure|compile <services>": "One is summoned at a time. Give its services by name: 2 services."}

    name: Annotated[Name, about("What it is called.")]
    force: Annotated[int, Meta(ge=1, le=15), about("How strong it is.")]
    services: Annotated[int, Meta(ge=1, le=15), about("How many services it owes.")]
    kind: Annotated[SpiritKind, about("A magician's spirit, or a technomancer's sprite.")] = "spirit"
    powers: Annotated[
        Slugs, one_of(lambda _: words(COMMON_POWERS), is_open=True), about("The powers that it has.", claim=True)
    ] = ()
    id: Annotated[Id | None, about("The GM may choose its id.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        runner = asking.actor()
        for kind, art in ARTS.items():
            if runner and not runner.spirit and runner.attributes.of(art.gift):
                yield Offer("Compile" if kind == "sprite" else "", {"kind": kind})

    def play(self, table: Table[Scene]) -> None:
        runner, art, needed = self.actor(table), ARTS[self.kind], self.force + self.services
        gift = require_gift(runner, art.gift)
        if runner.spirit:
            raise Refusal("against_the_rules", f"A {runner.spirit.kind} has no servants of its own.", field="character")
        if self.kind == "spirit":
            forbid(runner, "no_summoning", "summoning")
        id = new_servant_id(table, self.id, self.kind, runner)
        trial = self.begin(table, Task(art.summon))
        require_score(table.scene, trial, needed, "force")
        result = resolve(table, trial, Term("Force", self.force), Term("services after the first", self.services - 1))
        if result.success:
            enlist(table, self._sheet(id, runner), runner)
        used = needed if result.success else result.score.total
        suffer_drain(table, runner.id, result.score.tokens, cap=used, overreach=self.force > gift)

    def _sheet(self, id: str, master: Runner) -> Runner:
        return Runner(
            id=id,
            name=self.name,
            attributes=replace(all_at(self.force), **{ARTS[self.kind].gift: self.force}),
            edge=Edge(quarters=0),
            deck=self.force if self.kind == "sprite" else 0,
            spirit=Spirit(self.kind, master.id, self.force, self.services, self.powers),
        )


class Bind(Attempt, tag="universes.bind"):
    """Bind a spirit or register a sprite: Binding against its Force, with a drawn token added to each side.

    The summoner's token counts up to Magic and the spirit's up to its Force. Each net hit is one more service,
    and a bound spirit outlasts the mission. The drain is both tokens, each up to the Force, and is physical if
    the Force is above Magic.
    """

    open_difficulty = True
    also_called = ("register",)

    spirit: OwnSpirit

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        spirit = spirit_in(servant_of(table, runner, self.spirit, "spirit"))
        art = ARTS[spirit.kind]
        gift = require_gift(runner, art.gift)
        if spirit.kind == "spirit":
            forbid(runner, "no_binding", "binding")
        trial = self.begin(table, Task(art.bind))

        own, its = (highest_token(table, runner, what, 1) for what in ("binder_token", "spirit_token"))
        score = make_score(table, replace(trial, terms=(*trial.terms, Term("drawn token", min(own, gift)))))
        resistance = (Term("Force", spirit.force), Term("drawn token", min(its, spirit.force)))
        net_hits = with_edge(table, trial, score.total - reckon(table, runner, "difficulty", resistance))
        table.emit(TestResolved(runner.id, art.bind, net_hits > 0, net_hits, critical_failure=False))
        if net_hits > 0:
            table.emit(ServicesChanged(self.spirit, net_hits, bound=True))
        drain = min(own, spirit.force) + min(its, spirit.force)
        hurt(table, runner.id, "physical" if spirit.force > gift else "stun", drain, drain=True)


class Banish(Gamble, tag="universes.banish"):
    """Banish a spirit or decompile a sprite: each net hit over its Force takes a service, and with none it is gone.

    A spirit that has tokens may add two to its Force, in `response` or by answering a prompt.
    The highest token spent is the drain, up to the score: physical if it is 3 or more and the Force is above Magic.
    """

    also_called = ("decompile",)
    known_beforehand = ()  # Whether anything is spent at once tells whether the spirit has tokens.

    spirit: Annotated[CharacterId, one_of(choices.banishable), about("The spirit or sprite.")]
    response: Annotated[Response | None, about("The tokens that the spirit resists with, if you play it too.")] = None

    def play(self, table: Table[Scene]) -> None:
        runner, target = self.actor(table), table.target(self.spirit, "spirit")
        spirit = spirit_in(target)
        if target.id == runner.id:
            raise Refusal("invalid", "A spirit cannot banish itself.", field="spirit")
        art = ARTS[spirit.kind]
        require_gift(runner, art.gift)
        may_resist = table.has(Changes.LETS_SPIRITS_RESIST)
        if may_resist:
            table.opponent(target.id, "spirit")
        banishment = Banishment(self.begin(table, Task(art.banish)), target.id)
        if may_resist and (self.response or target.tokens(art.gift)):
            banishment.put(table, self.response)
        else:
            banishment.settle(table, UNRESISTING)


class Banishment(Challenge, tag="universes.banishment"):
    tokens_only = True

    def question(self, names: Names) -> str:
        return (
            f"{names[self.trial.character]} tries to banish {names[self.target]}. How many tokens does it resist with?"
        )

    def task(self, table: Table[Scene], response: Response) -> Task:
        return Task("active_defence", pool=ARTS[spirit_in(table.scene.characters[self.target]).kind].gift)

    def settle(self, table: Table[Scene], response: Response) -> None:
        banisher, spirit = table.scene.characters[self.trial.character], spirit_in(table.scene.characters[self.target])
        score, net_hits = self.overcome(table, response, Term("Force", spirit.force))
        table.emit(TestResolved(banisher.id, self.trial.skill, net_hits > 0, None, score.critical_failure))
        if net_hits > 0:
            table.emit(ServicesChanged(self.target, -net_hits))
            if net_hits >= spirit.services:
                dismiss(table, self.target)
        overreach = spirit.force > banisher.attribute(ARTS[spirit.kind].gift)
        suffer_drain(table, banisher.id, score.tokens, cap=score.total, overreach=overreach)


class ServicesChanged(SheetEvent, tag="universes.services_changed"):
    seen_by = "table"

    services: int
    bound: bool = False

    def change(self, runner: Runner, scene: Scene) -> Runner:
        if (spirit := runner.spirit) is None:
            return runner
        services = min(max(0, spirit.services + self.services), revision_1.MAX_SERVICES)
        return replace(runner, spirit=replace(spirit, services=services, bound=spirit.bound or self.bound))

    def tell(self, names: Names) -> str:
        change = f"{count_of(abs(self.services), 'service')} {'more' if self.services > 0 else 'fewer'}"
        return f"{names[self.character]} {'is bound, and ' if self.bound else ''}owes {change}."
