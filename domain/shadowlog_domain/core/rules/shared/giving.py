"""Handing money and gear to another character."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic

from msgspec import Meta

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import ALL_SEEING
from shadowlog_domain.core.basics.values import CharacterId, Name, about
from shadowlog_domain.core.basics.words import listing
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Names, S
from shadowlog_domain.core.rules.outcomes import Outcome
from shadowlog_domain.core.rules.table import Table


class Belongings(Generic[S]):
    """What a game's characters can hand over. The command has checked the sender's rights."""

    currency: str | None = None
    """The unit of `money`, if the game has any."""

    def gear(self, asking: Asking[S]) -> Iterable[Choice]:
        """The giver's."""
        return ()

    def aliases(self, asking: Asking[S]) -> Iterable[Choice]:
        """Other words for the giver's gear."""
        return ()

    def is_a_pack(self, asking: Asking[S], gear: str) -> bool:
        """Whether it is several things that change hands only together."""
        return False

    def give_money(self, table: Table[S], giver: str, receiver: str, amount: int) -> None:
        raise Refusal("against_the_rules", "This game keeps no money.", field="money")

    def give_gear(self, table: Table[S], giver: str, receiver: str, gear: str) -> None:
        raise Refusal("against_the_rules", "This game keeps no gear.", field="gear")

    def refiled(self, table: Table[S], old: Any, new: Any) -> Any:
        """The last word on a sheet that is imported again, for gear that the file cannot describe or no longer has."""
        return new


def _belongings(holder: Table[Any] | Asking[Any]) -> Belongings[Any]:
    assert holder.content
    belongings: Belongings[Any] = holder.content.belongings
    return belongings


def _others(asking: Asking[Any]) -> list[Choice]:
    return sorted(
        (it for it in asking.characters() if it.value != asking.character), key=lambda it: it.value not in asking.party
    )


_Gear = Annotated[Name, one_of(lambda it: _belongings(it).gear(it), aliases=lambda it: _belongings(it).aliases(it))]


class Give(Command[Any], tag="give"):
    """Hand money, a piece of gear or both to another character."""

    role = "player"
    also_called = (
        "hand|pass|lend|send|wire",
        "hand_over",
        "transfer",
        "toss|throw <gear> to <to>",
        "toss|slip <to> <gear>",
        "slip <to> <money> [nuyen|\u00a5]",
        "pay <to> <money> [nuyen|\u00a5]",
        "pay <money> [nuyen|\u00a5] to <to>",
    )
    doubts = {
        "<money> <gear>": "Gear is handed over one piece at a time. For money as well, put a comma after it.",
        "<gear> [to] [<to>] for": "A trade is two lines, one from each side.",
    }
    phrases = ("<gear>", "[\u00a5] <money> [nuyen|\u00a5]", "for <...>")

    character: Annotated[CharacterId, about("Who gives.")]
    to: Annotated[CharacterId, one_of(_others), about("Who gets it.")]
    money: Annotated[Annotated[int, Meta(ge=1, le=10**12)] | None, about("How much, in the game's own currency.")] = (
        None
    )
    gear: Annotated[_Gear | None, about("Which piece of gear.")] = None

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        if _belongings(asking).currency:
            yield Offer("Hand over money", choose=("money",))
        if list(_belongings(asking).gear(asking)):
            yield Offer("Hand over gear", choose=("gear",))

    def play(self, table: Table[Any]) -> None:
        giver, receiver = table.actor(self.character), table.target(self.to, "to")
        if giver.id == receiver.id:
            raise Refusal("invalid", f"Say whom {giver.name} gives it to.", field="to")
        if not (self.money or self.gear):
            raise Refusal("invalid", "Say what is handed over: money or gear.", field="money")
        owned = _belongings(table).gear(Asking(table.scene, ALL_SEEING, table.content).about(giver.id))
        named = next((it.label for it in owned if it.value == self.gear), self.gear)
        if self.money:
            _belongings(table).give_money(table, giver.id, receiver.id, self.money)
        if self.gear:
            _belongings(table).give_gear(table, giver.id, receiver.id, self.gear)
        table.emit(Given(giver.id, receiver.id, self.money, _belongings(table).currency, named))


class Given(Event[Any], tag="given"):
    """The game's own events change the two sheets."""

    seen_by = "owner"

    character: CharacterId
    to: CharacterId
    money: int | None
    currency: str | None
    gear: str | None

    def whose(self) -> tuple[str, ...]:
        return self.character, self.to

    def tell(self, names: Names) -> str:
        things = [f"{self.money:,} {self.currency}"] if self.money else []
        return f"{names[self.character]} hands {names[self.to]} {listing([*things, *filter(None, [self.gear])])}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("transfer", "", actor=self.character, target=self.to, result=self.gear, amount=self.money)
