"""Spending Luck, and getting it back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Event,
    Later,
    Names,
    Offer,
    Refusal,
    Table,
    about,
    listing,
)


def require_luck(punk: Punk, points: int, field: str = "luck") -> None:
    if points > punk.luck:
        raise Refusal("not_enough", f"{punk.name} has {punk.luck} Luck left; this needs {points}.", field=field)


def spend_luck(table: Table[Scene], character: str, most: int, on: str) -> int:
    """Spends up to so many points, and says how many there were."""
    points = min(most, table.scene.punk(character).luck)
    if points <= 0:
        return 0
    table.emit(LuckSpent(character, points, on))
    return points


@contextmanager
def unforeseen(table: Table[Scene]) -> Iterator[None]:
    """Keeps the Luck that is spent in here out of a check's costs, where it would tell of someone else's fire."""
    start = len(table.events)
    yield
    table.events[start:] = [
        replace(it, unforeseen=True) if isinstance(it, LuckSpent) else it for it in table.events[start:]
    ]


class LuckSpent(SheetEvent, tag="cp2020.luck_spent"):
    seen_by = "owner"
    rank = "detail"

    points: int
    on: str
    unforeseen: bool | UnsetType = UNSET

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, luck_spent=min(punk.luck_spent + self.points, punk.stats.luck))

    def told(self, name: str) -> str:
        return f"{name} spends {self.points} Luck ({self.on})."

    def spends(self) -> Iterable[Cost]:
        if not self.unforeseen:
            yield Cost(self.points, "Luck point", f"{self.points} Luck")


class PlanLuck(Command[Scene], tag="cp2020.plan_luck"):
    """Say beforehand how much Luck to spend on dodging, against wounds and on saves.

    Each figure is the most to spend each time, while Luck lasts. With `ask`, an attack's wounds wait in a prompt
    until you have seen the damage.
    """

    role = "player"

    character: Annotated[CharacterId, about("Whose Luck it is.")]
    plan: Annotated[LuckPlan, about("The most to spend each time.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and punk.stats.luck and not punk.dead:
            plan = asdict(punk.luck_plan)
            label = "Take wounds without being asked" if plan["ask"] else "Ask me about Luck when wounded"
            yield Offer(label, {"plan": plan | {"ask": not plan["ask"]}})
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        table.own(self.character)
        table.emit(LuckPlanned(self.character, self.plan))


class LuckPlanned(SheetEvent, tag="cp2020.luck_planned"):
    seen_by = "owner"

    plan: LuckPlan

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, luck_plan=self.plan)

    def told(self, name: str) -> str:
        plan = self.plan
        uses = {
            "a dodge": plan.dodge,
            "wounds": plan.wounds,
            "a stun save": plan.stun_save,
            "a death save": plan.death_save,
        }
        spends = [f"{points} on {use}" for use, points in uses.items() if points]
        told = f"{name} will spend Luck: up to {listing(spends)}" if spends else f"{name} will spend no Luck unasked"
        return told + (", and wants a say when wounded." if plan.ask else ".")


class RestoreLuck(Command[Scene], tag="cp2020.restore_luck"):
    """Give back spent Luck, as at the end of a session: everyone's, or one character's."""

    also_called = (
        "restore|refresh|reset [everyone|everybody|all] luck",
        "everyone|everybody get luck back",
        "<character> get luck back",
        "give <character> luck back",
        "[everyone|everybody|all] luck refresh|reset|come_back",
    )

    character: Annotated[CharacterId | None, about("Whose, if not everyone's.")] = None

    def play(self, table: Table[Scene]) -> None:
        cast = [table.target(self.character)] if self.character else table.scene.cast()
        spent = [punk for punk in cast if punk.luck_spent]
        if not self.character:
            table.emit(SessionEnded())
        for punk in cast if self.character else spent:
            table.emit(LuckRestored(punk.id))


class SessionEnded(Event[Scene], tag="cp2020.session_ended"):
    seen_by = "table"

    def tell(self, names: Names) -> str:
        return "The session ends, and Luck returns."

    def headline(self, names: Names, later: Later) -> str:
        later.take(LuckRestored)
        return self.text


class LuckRestored(SheetEvent, tag="cp2020.luck_restored"):
    seen_by = "owner"

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, luck_spent=0)

    def told(self, name: str) -> str:
        return f"{name}'s Luck is full again."
