"""People that a runner can call on. Blade gives no rule for them, so this one joins SR4's two ratings to legwork."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    Command,
    Id,
    Name,
    Names,
    NewId,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    dropping,
    one_of,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import ClaimedDifficulty, SheetEvent, held, require_place, require_skill
from shadowlog_domain.universes.infiltration import LegworkDone
from shadowlog_domain.universes.state.basics import Slug, Subject, half_up
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import Contact, ContactRating
from shadowlog_domain.universes.state.world import Modifier
from shadowlog_domain.universes.trials.effort import Task
from shadowlog_domain.universes.trials.resolution import resolve
from shadowlog_domain.universes.trials.simple import Gamble

OwnContact = Annotated[Id, one_of(choices.contacts), about("Which of their contacts.")]


class AddContact(Command[Scene], tag="universes.add_contact"):
    """Give a character a contact, with a Connection and a Loyalty from 1 to 6."""

    also_called = ("new contact", "<character> know|meet")
    phrases = ("for|to <character>", "as <trade>")

    character: Subject
    id: NewId
    name: Annotated[Name, about("What they are called.")]
    connection: Annotated[ContactRating, about("How much they can find out or arrange.")]
    loyalty: Annotated[ContactRating, about("How far they will go for this character.")]
    trade: Annotated[Name | None, about("What they do, such as fixer or street doc.")] = None

    def play(self, table: Table[Scene]) -> None:
        require_place(table, table.target(self.character).known_contacts, self.id, "contact")
        table.emit(ContactMade(self.character, self.id, Contact(self.name, self.connection, self.loyalty, self.trade)))


class ContactMade(SheetEvent, tag="universes.contact_made"):
    id: str
    contact: Contact

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, contacts={**runner.known_contacts, self.id: self.contact})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} knows {self.contact.described}."


class LoseContact(Command[Scene], tag="universes.lose_contact"):
    """Strike a contact off a character's sheet."""

    also_called = ("remove|drop|burn contact",)

    character: Subject
    contact: OwnContact

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        contact = held(runner, runner.known_contacts, self.contact, "contact")
        table.emit(ContactLost(runner.id, self.contact, contact.name))


class ContactLost(SheetEvent, tag="universes.contact_lost"):
    id: str
    name: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, contacts=dropping(runner.known_contacts, self.id))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} can no longer call on {self.name}."


class CallContact(Gamble, tag="universes.call_contact"):
    """Ask a contact for help, once a mission: a social test, with half their Loyalty as a bonus.

    Each net hit is a legwork token for the team, up to half their Connection, rounded up.
    """

    open_difficulty = True
    titled = "Call a contact"
    also_called = ("call|phone|ring <contact>", "call_on <contact>")
    phrases = ("<contact>", "about <topic...>")

    contact: OwnContact
    topic: Annotated[Name, about("What they ask about.")]
    difficulty: ClaimedDifficulty
    skill: Annotated[Slug, one_of(choices.social_skills), about("The social skill that they use.")] = "etiquette"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(not choices.fighter(asking))

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        contact = held(runner, runner.known_contacts, self.contact, "contact")
        if table.scene.fighter(runner.id):
            raise Refusal("against_the_rules", "A fight leaves no time for legwork.")
        if contact.called:
            raise Refusal("too_soon", f"{contact.name} has been called on once this mission.", field="contact")
        if require_skill(runner, self.skill) != "social":
            raise Refusal("against_the_rules", "Calling on a contact takes a social skill.", field="skill")
        trial = self.begin(table, Task(self.skill, modifiers=(Modifier("Loyalty", contact.loyalty),)))
        table.emit(ContactCalled(runner.id, self.contact, contact.name))
        result = resolve(table, trial, Term("base", self.difficulty))
        if result.success:
            tokens = min(result.net_hits, half_up(contact.connection))
            table.emit(LegworkDone(f"a contact's word about {self.topic}", tokens))


class ContactCalled(SheetEvent, tag="universes.contact_called"):
    id: str
    name: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        contacts = runner.known_contacts
        return replace(runner, contacts={**contacts, self.id: replace(contacts[self.id], called=True)})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} calls on {self.name}."
