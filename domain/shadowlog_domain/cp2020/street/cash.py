"""Money coming in and going out."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.cp2020.harm.conditions import dealer
from shadowlog_domain.cp2020.scene import Scene, SheetEvent, require_another
from shadowlog_domain.cp2020.sheet.currency import Currency, centimes_of, money
from shadowlog_domain.cp2020.sheet.folding import MAX_CENTIMES_R1
from shadowlog_domain.cp2020.sheet.gear import Livre
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import STAT_OF
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Name,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    sentence,
)

Sum = Annotated[int, Meta(ge=1, le=10**9)]


def charge(table: Table[Scene], punk: Punk, centimes: int, reason: str, field: str) -> None:
    kit.charge(table, punk, punk.cash_centimes, centimes, money, CashChanged(punk.id, -centimes, reason), field)


class Pay(Command[Scene], tag="cp2020.pay"):
    """Pay a character in Livre, Yen or Rand. Lv1 is 100 Yen or R1.2."""

    also_called = (
        "give|award|reward <character>",
        "<character> get_paid|is_paid|earn|get|receive",
        "give|award <amount>",
    )
    phrases = ("[lv] <amount> [lv|cash|eddies|eb] [each]", "[for] <reason...>")
    doubts = {
        "from|by|out_of <character*>": "If it comes out of a character's pocket, say it as: Max pays Vee 500.",
        "split|between|among": "Give what each one gets.",
    }

    character: Annotated[CharacterId, about("Who is paid.")]
    amount: Annotated[Sum, about("How much.")]
    reason: Annotated[Name, about("What it is for.")]
    currency: Currency = "livre"

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        table.emit(CashChanged(self.character, centimes_of(self.amount, self.currency), self.reason))


class SetCash(Command[Scene], tag="cp2020.set_cash"):
    """Change what a character has, `to` an amount or `by` one, in Livre, Yen or Rand."""

    titled = "Adjust cash"
    also_called = (
        "adjust|set|change <character> cash|money",
        "set <character> cash|money <to>",
        "adjust|set|change cash|money [of|for] <character>",
    )
    phrases = ("to [lv] <to> [lv]", "<+by> [lv]", "by [lv] <by> [lv]")

    character: Annotated[CharacterId, about("Whose cash it is.")]
    reason: Annotated[Name, about("Why, for the record.")]
    to: Annotated[Livre | None, about("What they now have.")] = None
    by: Annotated[
        Annotated[int, Meta(ge=-(10**9), le=10**9)] | None, about("How much to add, or with a minus to take off.")
    ] = None
    currency: Currency = "livre"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("to",))

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        if (self.to is None) == (self.by is None):
            raise Refusal("invalid", "Give either the new amount or the amount to change it by.", field="to")
        if self.to is not None:
            table.emit(CashSet(punk.id, centimes_of(self.to, self.currency), self.reason))
        elif (centimes := centimes_of(self.by or 0, self.currency)) < 0:
            charge(table, punk, -centimes, self.reason, "by")
        elif centimes:
            table.emit(CashChanged(punk.id, centimes, self.reason))
        else:
            raise Refusal("invalid", "That would change nothing.", field="by")


class CashSet(SheetEvent, tag="cp2020.cash_set"):
    seen_by = "owner"

    centimes: int
    reason: str

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, cash_centimes=self.centimes)

    def told(self, name: str) -> str:
        return sentence(f"{name} now has {money(self.centimes)}: {self.reason}")


class Spend(Command[Scene], tag="cp2020.spend"):
    """Spend Livre, Yen or Rand on something that does not go on the sheet, or hand it `to` another character."""

    role = "player"
    known_beforehand = ("costs",)
    also_called = ("pay|give|bribe|tip|hand|slip <to>", "pay|give|hand <amount>", "pay lv <amount>")
    phrases = ("[lv] <amount> [lv|cash|eddies|eb]", "to <to>", "for|on <reason...>")
    doubts = {
        "from <character*>": "If they get the money, say: pay NAME 200.",
        f"spend <amount> on|for {'|'.join(STAT_OF)}|luck|roll|check|shot|attack": (
            "To spend Luck, add it to the roll, as in: awareness, luck 2. For money, put the reason in quotes."
        ),
        "split|between|among": "Give what each one gets.",
    }

    character: Annotated[CharacterId, about("Who pays.")]
    amount: Annotated[Sum, about("How much.")]
    reason: Annotated[Name, about("What it is for.")]
    currency: Currency = "livre"
    to: Annotated[CharacterId | None, about("Who gets it, if they are in the run.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and punk.cash_centimes:
            yield Offer("Spend money")

    def play(self, table: Table[Scene]) -> None:
        centimes = centimes_of(self.amount, self.currency)
        charge(table, dealer(table, self.character), centimes, self.reason, "amount")
        if self.to:
            require_another(table.target(self.to, "to"), self.character, "to")
            table.emit(CashChanged(self.to, centimes, self.reason))


class CashChanged(SheetEvent, tag="cp2020.cash_changed"):
    seen_by = "owner"

    centimes: int
    reason: str

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, cash_centimes=min(max(0, punk.cash_centimes + self.centimes), MAX_CENTIMES_R1))

    def told(self, name: str) -> str:
        return sentence(f"{name} {'gets' if self.centimes > 0 else 'pays'} {money(abs(self.centimes))}: {self.reason}")

    def spends(self) -> Iterable[Cost]:
        if self.centimes < 0:
            yield Cost(-self.centimes, "centime", money(-self.centimes))

    def outcomes(self) -> Iterable[Outcome]:
        """The amount is in whole Livre. The label has any centimes."""
        payer, payee = (self.character, None) if self.centimes < 0 else (None, self.character)
        yield Outcome("transfer", "", actor=payer, target=payee, amount=abs(self.centimes) // 100)
