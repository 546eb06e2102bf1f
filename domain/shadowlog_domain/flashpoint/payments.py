"""What a reward puts on a sheet."""

from collections.abc import Iterable

from msgspec.structs import replace

from shadowlog_domain.flashpoint.revisions import CONTACT_LIMIT_1, NUYEN_LIMIT_1
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import Contact, Gear, Runner
from shadowlog_domain.flashpoint.tables import Column
from shadowlog_domain.kit import CharacterId, Event, Later, Names, Outcome, count_of, dropping, listing


class Payment(Event[Scene]):
    seen_by = "owner"

    character: CharacterId
    flashpoint: str
    column: Column
    nuyen: int

    def charged(self, scene: Scene) -> Runner:
        runner = scene.characters[self.character]
        claim = runner.claims[self.flashpoint]
        claim = replace(claim, column=self.column, spent=claim.spent + self.nuyen)
        return replace(runner, claims={**runner.claims, self.flashpoint: claim})

    def charge(self, nuyen: int | None = None) -> str:
        return f"for {self.nuyen if nuyen is None else nuyen:,} nuyen of the {self.column} reward"

    def what(self) -> str:
        return "cash"

    def headline(self, names: Names, later: Later) -> str:
        if not (others := later.take(Payment, character=self.character, flashpoint=self.flashpoint)):
            return self.text
        got, nuyen = listing(it.what() for it in (self, *others)), sum(it.nuyen for it in (self, *others))
        return f"{names[self.character]} gets {got}, {self.charge(nuyen)}."


class CashPaid(Payment, tag="flashpoint.cash_paid"):
    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        nuyen = min(runner.nuyen + self.nuyen, NUYEN_LIMIT_1)
        return scene.with_character(replace(runner, nuyen=nuyen, claims=dropping(runner.claims, self.flashpoint)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes the {self.column} reward in cash: {self.nuyen:,} nuyen."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("transfer", "", target=self.character, amount=self.nuyen, gauge="rewards-nuyen")


class GearGained(Payment, tag="flashpoint.gear_gained"):
    gear: Gear

    def apply(self, scene: Scene) -> Scene:
        runner = self.charged(scene)
        return scene.with_character(replace(runner, gear=(*runner.gear, self.gear)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} gets {self.gear}, {self.charge()}."

    def what(self) -> str:
        return str(self.gear)

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("transfer", "", target=self.character, result=str(self.gear))


class ContactMade(Payment, tag="flashpoint.contact_made"):
    name: str
    levels: int

    def apply(self, scene: Scene) -> Scene:
        runner, contact = self.charged(scene), Contact(self.name, self.levels, self.column)
        return scene.with_character(replace(runner, contacts=(*runner.contacts, contact)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} gains {self.name} as a level {self.levels} contact, {self.charge()}."

    def what(self) -> str:
        return f"the contact {self.name}"


class ContactRaised(Payment, tag="flashpoint.contact_raised"):
    name: str
    levels: int

    def apply(self, scene: Scene) -> Scene:
        runner = self.charged(scene)
        contacts = tuple(
            replace(known, level=min(known.level + self.levels, CONTACT_LIMIT_1)) if known.name == self.name else known
            for known in runner.contacts
        )
        return scene.with_character(replace(runner, contacts=contacts))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} raises {self.name} by {count_of(self.levels, 'level')}, {self.charge()}."

    def what(self) -> str:
        return f"closer ties to {self.name}"


class RewardUsedUp(Event[Scene], tag="flashpoint.reward_used_up"):
    seen_by = "owner"
    rank = "detail"

    character: CharacterId
    flashpoint: str

    def apply(self, scene: Scene) -> Scene:
        runner = scene.characters[self.character]
        return scene.with_character(replace(runner, claims=dropping(runner.claims, self.flashpoint)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has used up the reward."
