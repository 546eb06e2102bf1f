"""Group actions. One character makes the test, and the others' skill adds to it."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    dropping,
    require_distinct,
)
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import able_actor, plays, require_able, require_duty
from shadowlog_domain.universes.state.basics import Actor
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene

GROUP_CAP = 2


class OfferHelp(Command[Scene], tag="universes.offer_help"):
    """Let another character list this one in `helpers` for one test. With no `to`, take the offer back."""

    role = "player"
    also_called = ("assist", "help|assist <to>")
    phrases = ("with that|it|this", "out")

    character: Actor
    to: Annotated[CharacterId | None, about("Whom they will help. Left out, the offer is taken back.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and asking.scene.shows(asking.scene.offers.get(runner.id, ""), asking.seat):
            yield Offer("Withdraw help")
        else:
            yield Offer(choose=("to",))

    def play(self, table: Table[Scene]) -> None:
        helper = able_actor(table, self.character)
        if self.to and table.target(self.to, "to").id == helper.id:
            raise Refusal("invalid", "Help goes to someone else.", field="to")
        table.emit(HelpOffered(helper.id, self.to))


class HelpOffered(Event[Scene], tag="universes.help_offered"):
    seen_by = "table"

    character: CharacterId
    to: CharacterId | None

    def apply(self, scene: Scene) -> Scene:
        offer = {self.character: self.to} if self.to else {}
        return replace(scene, offers=dropping(scene.offers, self.character) | offer)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} stands ready to help {names[self.to] if self.to else 'nobody'}."


def help_from(table: Table[Scene], ids: tuple[str, ...], leader: Runner, skill: str, rating: int) -> Iterator[Term]:
    """Helpers add their ratings together, and the leader gains a point for each multiple of their own."""
    require_distinct((leader.id, *ids), "helpers")
    helpers = [_call_on(table, table.target(id, "helpers"), leader) for id in ids]
    drone_cap = (rating if leader.drone else leader.deck) // 2
    for source, drones, cap in (("helpers", False, GROUP_CAP), ("drones", True, max(0, drone_cap))):
        total = sum(max(0, helper.skill(skill)) for helper in helpers if bool(helper.drone) == drones)
        yield Term(source, min(cap, total // max(1, rating)))


def _call_on(table: Table[Scene], helper: Runner, leader: Runner) -> Runner:
    if table.scene.offers.get(helper.id) != leader.id:
        if not plays(table, helper):
            raise Refusal("forbidden", f"{helper.name} has not offered to help {leader.name}.", field="helpers")
        require_duty(table, helper, "helpers")
    take_action(table, require_able(helper, "helpers"), "complex", "helping")
    table.emit(HelpGiven(helper.id, leader.id))
    return helper


class HelpGiven(Event[Scene], tag="universes.help_given"):
    seen_by = "table"
    rank = "detail"

    character: CharacterId
    to: CharacterId

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, offers=dropping(scene.offers, self.character))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} lends {names[self.to]} a hand."
