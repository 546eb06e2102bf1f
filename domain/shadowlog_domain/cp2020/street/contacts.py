"""Contacts: buying them with points, and calling on them."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck, spend_luck
from shadowlog_domain.cp2020.checks.rolling import open_d10
from shadowlog_domain.cp2020.checks.skills import Grade, number_of
from shadowlog_domain.cp2020.choices import fighter_asked
from shadowlog_domain.cp2020.harm.conditions import able, dealer
from shadowlog_domain.cp2020.scene import Difficulty, Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.effective import contact_points
from shadowlog_domain.cp2020.sheet.gear import MAX_THINGS
from shadowlog_domain.cp2020.sheet.punk import Capability, Contact, Influence, Loyalty, Presence, Punk
from shadowlog_domain.cp2020.sheet.stats import CheckLuck
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Cost,
    Id,
    Name,
    NewId,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    d10,
    dropping,
    one_of,
    reckon,
    require_capacity,
    spaced,
)

# What each grade costs in contact points, and for two of them the figure that it rolls with.
_CAPABILITY: dict[Capability, tuple[int, int]] = {
    "worthless": (1, 5),
    "incapable": (2, 10),
    "capable": (4, 15),
    "very_capable": (8, 20),
    "super_capable": (16, 25),
}
_PRESENCE: dict[Presence, tuple[int, int]] = {
    "rarely": (0, 18),
    "sometimes": (2, 12),
    "usually": (4, 8),
    "always": (8, 5),
}
_LOYALTY: dict[Loyalty, int] = {"unreliable": 0, "reliable": 2, "very_reliable": 4, "super_reliable": 8}
_INFLUENCE: dict[Influence, int] = {"none": 0, "limited": 2, "typical": 4, "wide": 8, "vast": 16}


def _require_new(table: Table[Scene], punk: Punk, id: str) -> None:
    table.require_new(punk.contacts, id, "contact")
    if id not in punk.lifepath_points:
        require_capacity(len(punk.contacts) + len(punk.lifepath_points), MAX_THINGS, "contacts", on=punk)


class RollLifepathContact(Command[Scene], tag="cp2020.roll_lifepath_contact"):
    """Roll 2d10 x 2 points for a contact from the lifepath. Adding a contact with the same `id` spends them."""

    character: Annotated[CharacterId, about("Whose contact it is.")]
    id: Annotated[Id, about("A short id for the contact.")]

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        _require_new(table, punk, self.id)
        table.require_new(punk.lifepath_points, self.id, "contact")
        points = 2 * sum(table.roll("lifepath_contact", d10(2), by=punk, seen_by="owner"))
        table.emit(LifepathRolled(punk.id, self.id, points))


class LifepathRolled(SheetEvent, tag="cp2020.lifepath_rolled"):
    seen_by = "owner"

    contact: str
    points: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, lifepath_points={**punk.lifepath_points, self.contact: self.points})

    def told(self, name: str) -> str:
        return f"{name} has {self.points} points for a contact from the lifepath."


class AddContact(Command[Scene], tag="cp2020.add_contact"):
    """Buy a contact with contact points: twice COOL, twice ATTR, and Streetwise or twice Streetdeal.

    If lifepath points were rolled for this `id`, they pay for it instead, and any left over are lost.
    """

    role = "player"

    character: Annotated[CharacterId, about("Who knows them.")]
    id: NewId
    name: Annotated[Name, about("What they are called.")]
    capability: Annotated[Capability, about("How good they are at what they do.")]
    loyalty: Annotated[Loyalty, about("How far they can be trusted.")] = "unreliable"
    availability: Annotated[Presence, about("How often they can be reached.")] = "rarely"
    influence: Annotated[Influence, about("How much weight they carry.")] = "none"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and not fighter_asked(asking):
            grades = ("loyalty", "availability", "influence")
            for id, points in sorted(punk.lifepath_points.items()):
                yield Offer(f"Add a lifepath contact of {points} points", {"id": id}, grades)
            if contact_points(punk):
                yield Offer(choose=grades)

    def play(self, table: Table[Scene]) -> None:
        punk = dealer(table, self.character)
        _require_new(table, punk, self.id)
        cost = _CAPABILITY[self.capability][0] + _PRESENCE[self.availability][0]
        cost += _LOYALTY[self.loyalty] + _INFLUENCE[self.influence]
        points = punk.lifepath_points.get(self.id, contact_points(punk))
        if cost > points:
            raise Refusal("not_enough", f"{self.name} costs {count_of(cost, 'point')}; {punk.name} has {points}.")
        lifepath = self.id in punk.lifepath_points
        contact = Contact(self.name, self.capability, self.loyalty, self.availability, self.influence, cost, lifepath)
        table.emit(ContactMade(punk.id, self.id, contact))


class ContactMade(SheetEvent, tag="cp2020.contact_made"):
    seen_by = "owner"

    id: str
    contact: Contact

    def change(self, punk: Punk, scene: Scene) -> Punk:
        contacts = {**punk.contacts, self.id: self.contact}
        return replace(punk, contacts=contacts, lifepath_points=dropping(punk.lifepath_points, self.id))

    def told(self, name: str) -> str:
        return f"{name} knows {self.contact.name}, for {count_of(self.contact.points, 'point')}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.contact.points, "contact point")


def _contacts(asking: Asking[Scene]) -> list[Choice]:
    contacts = punk.contacts if (punk := asking.actor()) else {}
    return [Choice(id, contacts[id].name) for id in sorted(contacts)]


class CallContact(Command[Scene], tag="cp2020.call_contact"):
    """Try to reach a contact, with LUCK + 1d10 against their availability.

    With a `difficulty`, a contact who answers then rolls their capability + 1d10 for the favour.
    """

    role = "player"
    also_called = ("call", "phone|ring|contact", "ring|call|hit up")

    character: Annotated[CharacterId, about("Who calls.")]
    contact: Annotated[Id, one_of(_contacts), about("Whom to call.")]
    difficulty: Annotated[Difficulty | Grade | None, about("How hard the favour is, if one is asked.", claim=True)] = (
        None
    )
    luck: CheckLuck = 0

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        contact = table.find(punk.contacts, self.contact, "contact")
        require_luck(punk, self.luck)
        luck = Term("Luck", 2 * spend_luck(table, punk.id, self.luck, "call"))
        die = Term("d10", open_d10(table, "availability", punk, "owner"))
        total = reckon(table, punk, "call", (Term("LUCK", punk.stats.luck), luck, die))
        needed = _PRESENCE[contact.availability][1]
        table.emit(ContactCalled(punk.id, contact.name, total, needed, reached=total >= needed))
        if total >= needed and self.difficulty is not None:
            skill = Term(spaced(contact.capability), _CAPABILITY[contact.capability][1])
            total = reckon(table, punk, "favour", (skill, Term("d10", open_d10(table, "capability", punk, "owner"))))
            needed = number_of(self.difficulty)
            table.emit(FavorTried(punk.id, contact.name, total, needed, done=total >= needed))


class ContactCalled(SheetEvent, tag="cp2020.contact_called"):
    seen_by = "owner"

    contact: str
    total: int
    difficulty: int
    reached: bool

    def told(self, name: str) -> str:
        outcome = "reaches" if self.reached else "cannot reach"
        return f"{name} {outcome} {self.contact}: {self.total} against {self.difficulty}."

    def verdict(self) -> str:
        return "reached" if self.reached else "not reached"


class FavorTried(SheetEvent, tag="cp2020.favor_tried"):
    seen_by = "owner"

    contact: str
    total: int
    difficulty: int
    done: bool

    def told(self, name: str) -> str:
        outcome = "comes through for" if self.done else "can do nothing for"
        return f"{self.contact} {outcome} {name}: {self.total} against {self.difficulty}."
