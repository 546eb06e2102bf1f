"""Pay-day, and what is wiped clean between one mission and the next."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    dismiss,
    one_of,
    require_distinct,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import SheetEvent, amounts, pay, richer, some
from shadowlog_domain.universes.gear.belongings import CreditMoved, GearReplaced
from shadowlog_domain.universes.gear.catalogue import karma_for, replacement_cost
from shadowlog_domain.universes.state.basics import Karma, Nuyen, Subject
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Lifestyle
from shadowlog_domain.universes.state.world import Node

Usage = Literal["light", "usual", "heavy"]
BUNDLES: dict[Usage, int] = {"light": 0, "usual": 1, "heavy": 2}


_OUT_OF_POCKET = "If it comes out of a character's pocket, say it as: Razor hands 500 nuyen to Wren."


class Award(Command[Scene], tag="universes.award"):
    """Give each of some characters the same karma and nuyen."""

    also_called = (
        "give|pay|reward <characters>",
        "<characters> get|earn|gain|win|receive",
        "give <karma> karma",
        "give|pay <nuyen> nuyen|\u00a5",
        "<karma> karma to|for <characters>",
        "<nuyen> nuyen|\u00a5 to|for <characters>",
        "<characters> get_paid|is_paid|are_paid",
        "<karma> karma <nuyen> nuyen|\u00a5 to|for <characters>",
        "<nuyen> nuyen|\u00a5 <karma> karma to|for <characters>",
    )
    doubts: ClassVar[Mapping[str, str]] = {
        "gives|pays|awards|rewards": _OUT_OF_POCKET,
        "from|by|out_of <characters*>": _OUT_OF_POCKET,
        "split|between|among": "Give what each one gets.",
    }

    characters: Annotated[
        tuple[CharacterId, ...], Meta(min_length=1, max_length=100), one_of(choices.team_first), about("Who is paid.")
    ]
    karma: Annotated[Karma, about("The karma that each gets.")] = 0
    nuyen: Annotated[Nuyen, about("The nuyen that each gets.")] = 0
    reason: Annotated[Name, about("What it is for.")] = "the run"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if party := choices.party(asking):
            yield Offer("Award the party", {"characters": party}, ("karma", "nuyen"))
        if any(it.able for it in asking.scene.cast()):
            yield Offer(choose=("karma", "nuyen"))

    def play(self, table: Table[Scene]) -> None:
        if not (self.karma or self.nuyen):
            raise Refusal("invalid", "Give some karma, some nuyen or both.", field="karma")
        require_distinct(self.characters, "characters")
        for id in self.characters:
            table.emit(Awarded(table.target(id, "characters").id, self.reason, self.nuyen, self.karma))


class Awarded(SheetEvent, tag="universes.awarded"):
    reason: str
    nuyen: int
    karma: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return richer(runner, self.nuyen, self.karma)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} gets {amounts(self.nuyen, self.karma)} for {self.reason}."

    def headline(self, names: Names, later: Later) -> str:
        alike = later.take(Awarded, reason=self.reason, nuyen=self.nuyen, karma=self.karma)
        paid = [it.character for it in (self, *alike)]
        return (
            f"{some(names, paid)} each get {amounts(self.nuyen, self.karma)} for {self.reason}."
            if paid[1:]
            else self.text
        )

    def outcomes(self) -> Iterable[Outcome]:
        return [Outcome("transfer", "", target=self.character, amount=self.nuyen)] * bool(self.nuyen)


class SettleUp(Command[Scene], tag="universes.settle_up"):
    """Pay a character's bills at the end of a run: their consumables, then their lifestyle.

    The consumables that are investments are restocked as one bundle, for a fifth of their price: nothing after
    `light` use, and double after `heavy`. Outside a campaign the character holds on to `keep` nuyen, at a point
    of karma per 1,000, spends the rest, and starts the next run with what the lifestyle gives.
    """

    character: Subject
    consumables: Annotated[Usage, about("How heavily they used their consumables.")] = "usual"
    lifestyle: Annotated[Lifestyle | None, about("The one on the sheet, unless another is given.")] = None
    keep: Annotated[Nuyen, about("What they hold on to, outside a campaign.", unit="nuyen")] = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(
            choices.has(asking, lambda runner: not (runner.spirit or runner.drone)), Offer(choose=("consumables",))
        )

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if self.keep and table.scene.options.campaign:
            raise Refusal("invalid", "In a campaign, all money is kept for nothing.", field="keep")
        bundle = {id: gear for id, gear in sorted(runner.gear.items()) if gear.uses and gear.invested}
        pay(table, runner, "consumables", nuyen=BUNDLES[self.consumables] * sum(map(replacement_cost, bundle.values())))
        for id, gear in bundle.items():
            if gear.used or gear.broken:
                table.emit(GearReplaced(runner.id, id, gear.name))
        if lifestyle := self.lifestyle or runner.lifestyle:
            pay(table, runner, f"the {lifestyle.name} lifestyle", nuyen=lifestyle.cost)
        if not table.scene.options.campaign:
            self._start_afresh(table, table.scene.characters[runner.id], lifestyle)
        table.emit(SettledUp(runner.id, lifestyle))

    def _start_afresh(self, table: Table[Scene], runner: Runner, lifestyle: Lifestyle | None) -> None:
        if self.keep > runner.nuyen:
            raise Refusal("not_enough", f"{runner.name} has {runner.nuyen:,} nuyen left to keep.", field="keep")
        if self.keep:
            pay(table, runner, f"keeping {self.keep:,} nuyen", karma=karma_for(self.keep))
            table.emit(CreditMoved(runner.id, karma_for(self.keep)))
        pay(table, runner, "the good life", nuyen=runner.nuyen - self.keep)
        if lifestyle and lifestyle.starting_nuyen:
            table.emit(Awarded(runner.id, "the next run", lifestyle.starting_nuyen, 0))


class SettledUp(SheetEvent, tag="universes.settled_up"):
    lifestyle: Lifestyle | None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, lifestyle=self.lifestyle)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has settled up."


class EndMission(Command[Scene], tag="universes.end_mission"):
    """End a mission, so that the next can be played in the same run.

    Detection indexes, lock-outs, footholds in nodes, legwork and obstacles are cleared, and any fight or chase
    ends. Spent Edge returns, undefined options are free again, and spirits leave unless they are bound and still
    owe a service. Wounds, tokens, money and plans stay.
    """

    also_called = ("finish mission", "mission [is] over|complete|end")

    def play(self, table: Table[Scene]) -> None:
        for runner in table.scene.cast():
            if runner.spirit and not (runner.spirit.bound and runner.spirit.services):
                dismiss(table, runner.id)
        table.emit(MissionEnded())


class MissionEnded(Event[Scene], tag="universes.mission_ended"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        nodes = scene.nodes.items()
        return Scene(
            characters={id: runner.between_missions() for id, runner in scene.characters.items()},
            clock=scene.clock,
            prompts=scene.prompts,
            options=scene.options,
            requests=scene.requests,
            counters=scene.counters,
            hidden_things=tuple(it for it in scene.hidden_things if it[0] != "obstacles"),
            authorities={id: replace(authority, indexes={}) for id, authority in scene.authorities.items()},
            nodes={id: _as_it_was(node) for id, node in nodes},
            plans=scene.plans,
            leaders=scene.leaders,
            stances=scene.stances,
            fights=scene.fights,
        )

    def tell(self, names: Names) -> str:
        return "The mission is over."


def _as_it_was(node: Node) -> Node:
    return replace(node, protector=None, codes={}, found_by=(), hacked_by=(), admin_defence=0, effects=())
