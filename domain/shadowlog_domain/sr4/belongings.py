"""What one character can hand another: nuyen, and tutorsofts, which are the only gear on a sheet."""

from collections.abc import Iterable

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    Belongings,
    Choice,
    Cost,
    Names,
    Refusal,
    Table,
    dropping,
    require_funds,
    spaced,
)
from shadowlog_domain.sr4.revisions import MAX_NUYEN
from shadowlog_domain.sr4.runner import Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent


class NuyenAndTutorsofts(Belongings[Scene]):
    currency = "nuyen"

    def gear(self, asking: Asking[Scene]) -> Iterable[Choice]:
        runner = asking.actor()
        return [Choice(skill, f"{spaced(skill)} tutorsoft") for skill in sorted(runner.tutorsofts if runner else ())]

    def give_money(self, table: Table[Scene], giver: str, receiver: str, amount: int) -> None:
        payer = table.target(giver)
        require_funds(payer, payer.nuyen, amount, "nuyen", "money")
        table.emit(NuyenChangedHands(giver, -amount))
        table.emit(NuyenChangedHands(receiver, amount))

    def give_gear(self, table: Table[Scene], giver: str, receiver: str, gear: str) -> None:
        owner = table.target(giver)
        if gear not in owner.tutorsofts:
            raise Refusal("unknown_id", f"{owner.name} has no tutorsoft for {gear!r}.", field="gear")
        table.emit(TutorsoftGiven(giver, gear))
        table.emit(TutorsoftReceived(receiver, gear, owner.tutorsofts[gear]))


class NuyenChangedHands(SheetEvent, tag="sr4.nuyen_changed_hands"):
    rank = "detail"

    by: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, nuyen=max(0, min(runner.nuyen + self.by, MAX_NUYEN)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has {abs(self.by):,} nuyen {'more' if self.by > 0 else 'less'}."

    def spends(self) -> Iterable[Cost]:
        if self.by < 0:
            yield Cost(-self.by, "nuyen", f"{-self.by:,} nuyen")


class TutorsoftGiven(SheetEvent, tag="sr4.tutorsoft_given"):
    rank = "detail"

    skill: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, tutorsofts=dropping(runner.tutorsofts, self.skill))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} parts with the tutorsoft for {spaced(self.skill)}."


class TutorsoftReceived(SheetEvent, tag="sr4.tutorsoft_received"):
    """Of two for one skill the better is kept, since a refusal would tell what is on the sheet."""

    rank = "detail"

    skill: str
    rating: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        rating = max(self.rating, runner.tutorsofts.get(self.skill, 0))
        return replace(runner, tutorsofts={**runner.tutorsofts, self.skill: rating})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} gets a rating {self.rating} tutorsoft for {spaced(self.skill)}."
