"""A reward from one column: cash at face value, or twice that in gear and contacts."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from shadowlog_domain.flashpoint.flashpoints import FlashpointId
from shadowlog_domain.flashpoint.payments import CashPaid, ContactMade, ContactRaised, GearGained, RewardUsedUp
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import (
    HIGHEST_CONTACT_LEVEL,
    MAX_LISTED,
    Claim,
    ContactLevel,
    Gear,
    Price,
    Runner,
)
from shadowlog_domain.flashpoint.tables import COLUMNS, HIGHEST_AVAILABILITY, Column, rewards_at
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Name,
    Offer,
    Refusal,
    Table,
    Value,
    about,
    one_of,
    require_capacity,
    require_distinct,
    words,
)

MAX_PICKS = 50
_CLAIMS_OFFERED = 3

ContactName = Annotated[Name, about("A new contact, or a known one to raise.")]
Levels = Annotated[ContactLevel, about("How many levels are gained.")]


class Favour(Value):
    """A new contact, or more `levels` with a known one. `cost` is the staffer's price for it all."""

    name: ContactName
    levels: Levels = 1
    cost: Annotated[Price | None, about("The staffer's price for it all.")] = None

    def price(self, scene: Scene) -> int:
        return self.levels * scene.options.contact_level_nuyen if self.cost is None else self.cost

    def __str__(self) -> str:
        return f"the contact {self.name}" if self.levels == 1 else f"{self.levels} levels with {self.name}"


class Pick(Value):
    """What a character takes from one Flashpoint's reward. With no gear and no contacts, it is the cash."""

    character: CharacterId
    flashpoint: str
    column: Column
    gear: tuple[Gear, ...]
    contacts: tuple[Favour, ...]

    def is_cash(self) -> bool:
        return not self.gear and not self.contacts

    def check(self, scene: Scene) -> Claim:
        runner = scene.characters[self.character]
        claim = runner.claims.get(self.flashpoint)
        if not claim:
            raise Refusal("against_the_rules", f"{runner.name} has no such reward to claim.", field="flashpoint")
        if self.column not in rewards_at(claim.force):
            raise Refusal("against_the_rules", f"Force {claim.force} has no {self.column} reward.", field="column")
        if claim.column and (self.is_cash() or self.column != claim.column):
            raise Refusal("against_the_rules", f"This reward is partly taken. There is {claim}.", field="column")
        self._check_gear(runner)
        self._check_contacts(runner)
        cost = sum(gear.street_price() for gear in self.gear) + sum(favour.price(scene) for favour in self.contacts)
        if cost > (budget := claim.budget(self.column)):
            detail = f"That comes to {cost:,} nuyen at street prices, and the budget is {budget:,}."
            raise Refusal("not_enough", detail, field="gear" if self.gear else "contacts")
        return claim

    def _check_gear(self, runner: Runner) -> None:
        for i, gear in enumerate(self.gear):
            if gear.availability > (highest := HIGHEST_AVAILABILITY.get(self.column, gear.availability)):
                detail = f"The {self.column} column goes up to Availability {highest}, short of {gear.name}."
                raise Refusal("against_the_rules", detail, field=f"gear/{i}/availability")
        require_capacity(len(runner.gear), MAX_LISTED, "gear", on=runner, adding=len(self.gear), field="gear")

    def _check_contacts(self, runner: Runner) -> None:
        require_distinct((favour.name.casefold() for favour in self.contacts), "contacts", code="duplicate_id")
        known = [runner.contact(favour.name) for favour in self.contacts]
        for i, (favour, contact) in enumerate(zip(self.contacts, known, strict=True)):
            if contact and COLUMNS.index(contact.column) > COLUMNS.index(self.column):
                detail = f"It takes the {contact.column} column to raise {contact.name}."
                raise Refusal("against_the_rules", detail, field=f"contacts/{i}/name")
            if contact and contact.level + favour.levels > HIGHEST_CONTACT_LEVEL:
                detail = f"{contact.name} is at level {contact.level} of {HIGHEST_CONTACT_LEVEL}."
                raise Refusal("against_the_rules", detail, field=f"contacts/{i}/levels")
        require_capacity(
            len(runner.contacts), MAX_LISTED, "contacts", on=runner, adding=known.count(None), field="contacts"
        )

    def grant(self, table: Table[Scene]) -> None:
        claim, runner = self.check(table.scene), table.scene.characters[self.character]
        source = (self.character, self.flashpoint, self.column)
        if self.is_cash():
            table.emit(CashPaid(*source, rewards_at(claim.force)[self.column]))
            return
        for gear in self.gear:
            table.emit(GearGained(*source, gear.street_price(), gear))
        for favour in self.contacts:
            known = runner.contact(favour.name)
            kind = ContactRaised if known else ContactMade
            table.emit(kind(*source, favour.price(table.scene), (known or favour).name, favour.levels))
        if not table.scene.characters[self.character].claims[self.flashpoint].budget(self.column):
            table.emit(RewardUsedUp(self.character, self.flashpoint))


def latest_claim(runner: Runner) -> str:
    if not runner.claims:
        raise Refusal("against_the_rules", f"{runner.name} has no reward to claim.", field="character")
    return runner.claims_by_age()[0][0]


def offers_by_claim(asking: Asking[Scene], offers: Callable[[Runner, Claim], Iterable[Offer]]) -> Iterator[Offer]:
    """For the latest few. A label says which reward it is, unless it is the latest."""
    if runner := asking.actor():
        for i, (id, claim) in enumerate(runner.claims_by_age()[:_CLAIMS_OFFERED]):
            for label, given, choose, now in offers(runner, claim):
                label += f" from the earlier {claim.name}" if i else ""
                yield Offer(label, {"flashpoint": id, **given}, choose, now and not i and not asking.seat.is_gm)


def _claims(asking: Asking[Scene]) -> list[Choice]:
    runner = asking.actor()
    return [Choice(id, claim.name) for id, claim in runner.claims_by_age()] if runner else []


def _columns(asking: Asking[Scene]) -> list[Choice]:
    runner = asking.actor()
    claims = runner.claims_by_age() if runner else []
    meant = next((claim for id, claim in claims if asking.given.get("flashpoint") in (None, id)), None)
    return words([meant.column] if meant.column else rewards_at(meant.force)) if meant else []


Claimant = Annotated[CharacterId, about("Whose reward it is.")]
RewardColumn = Annotated[Column, one_of(_columns), about("A higher column pays less, and reaches rarer things.")]
WhichReward = Annotated[FlashpointId | None, one_of(_claims), about("Which reward. Left out, it is the latest.")]


class Picking(Command[Scene], kw_only=True):
    character: Claimant
    column: RewardColumn = "standard"
    gear: Annotated[tuple[Gear, ...], Meta(max_length=MAX_PICKS), about("Items, in place of the cash.")] = ()
    contacts: Annotated[tuple[Favour, ...], Meta(max_length=MAX_PICKS), about("Contacts, in place of the cash.")] = ()
    flashpoint: WhichReward = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        def cash(runner: Runner, claim: Claim) -> Iterable[Offer]:
            # No other column pays as much.
            if not claim.column:
                verb = "Pay" if cls.role == "gm" else "Ask for"
                yield Offer(f"{verb} {rewards_at(claim.force)['standard']:,} nuyen in cash", now=True)

        if asking.seat.is_gm == (cls.role == "gm"):
            yield from offers_by_claim(asking, cash)

    def pick(self, runner: Runner) -> Pick:
        latest = latest_claim(runner)
        return Pick(runner.id, self.flashpoint or latest, self.column, self.gear, self.contacts)


class Reward(Picking, tag="flashpoint.reward"):
    """Pay a character's reward from one column: its cash, or up to twice as much in `gear` and `contacts`.

    Gear is charged at its price times its Street Index, up to Availability 9 in the standard column and 19 in the
    advanced. A contact is new, or raised if the name is known. What is left of the budget can be spent later,
    but never as cash. Without `flashpoint`, it is the latest reward.
    """

    also_called = ("pay|give <character> [<column>] reward", "pay_out", "<character> get [<column>] payout|reward")
    phrases = ("in cash",)

    def play(self, table: Table[Scene]) -> None:
        self.pick(table.actor(self.character)).grant(table)
