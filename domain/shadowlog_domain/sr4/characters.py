"""Making a character, and their money, Karma and contacts."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import fields, replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Name,
    Names,
    NewCharacter,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    charge,
    introduce,
    listing,
    one_of,
    require_capacity,
)
from shadowlog_domain.sr4.choices import active_skills, named_freely
from shadowlog_domain.sr4.revisions import MAX_KARMA, MAX_NUYEN, Changes
from shadowlog_domain.sr4.runner import Contact, ContactCharisma, ContactNegotiation, Runner
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.skills import is_active
from shadowlog_domain.sr4.training.learning import learn_what_is_ready
from shadowlog_domain.sr4.values import (
    MAX_LISTED,
    MAX_SKILLS,
    Attributes,
    Boxes,
    BoxesAWound,
    Essence,
    ExtraBoxes,
    FasterPercent,
    Karma,
    Metatype,
    NewSlug,
    Nuyen,
    PainTolerance,
    Passes,
    Rating,
    Shift,
    Slug,
)


class AddCharacter(NewCharacter[Scene], kw_only=True, tag="sr4.add_character"):
    """Add a character, with their attributes as augmented."""

    phrases = ("<initiative_passes> [initiative] pass|ip", "pass|ip <initiative_passes>")

    metatype: Annotated[Metatype, about("It sets how fast they walk and run.")]
    attributes: Annotated[Attributes, about("As augmented, but without drugs.")]
    skills: Annotated[
        dict[Annotated[Slug, one_of(active_skills, is_open=True)], Rating],
        Meta(max_length=MAX_SKILLS),
        about("Each active skill or skill group, with its rating."),
    ] = {}
    knowledge: Annotated[
        dict[Annotated[Slug, one_of(named_freely("knowledge"))], Rating],
        Meta(max_length=MAX_SKILLS),
        about("Each knowledge skill or language, with its rating."),
    ] = {}
    essence_hundredths: Essence = 600
    nuyen: Annotated[Nuyen, about("Their money.")] = 0
    karma: Annotated[Karma, about("Karma that is not yet spent.")] = 0
    physical: Annotated[Boxes, about("Boxes of Physical damage already taken.")] = 0
    stun: Annotated[Boxes, about("Boxes of Stun damage already taken.")] = 0
    contacts: Annotated[
        dict[Annotated[Slug, one_of(named_freely("contacts"))], Contact],
        Meta(max_length=MAX_LISTED),
        about("People who can look for trainers for them."),
    ] = {}
    skill_bonuses: Annotated[
        dict[Annotated[Slug, one_of(named_freely("skill_bonuses"))], Shift],
        Meta(max_length=MAX_SKILLS),
        about("Dice that ware, powers and qualities add to each skill or group."),
    ] = {}
    extra_physical_boxes: Annotated[ExtraBoxes, about("Added to the Physical track: one for each cyberlimb.")] = 0
    extra_stun_boxes: Annotated[ExtraBoxes, about("Added to the Stun track.")] = 0
    extra_overflow_boxes: Annotated[ExtraBoxes, about("Added to the overflow that they survive.")] = 0
    pain_tolerance: Annotated[PainTolerance, about("Boxes on each track that bring no wound modifier.")] = 0
    boxes_a_wound: Annotated[BoxesAWound, about("How many boxes on a track take a die off all actions.")] = 3
    faster_percent: Annotated[FasterPercent, about("How much further they walk and run, in per cent.")] = 0
    initiative_passes: Annotated[
        Passes | UnsetType, about("How many of a combat turn's four passes they act in. By default, one.")
    ] = UNSET

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """A stat line gives only what stands out."""
        return {f"attributes.{it.name}": 3 for it in fields(Attributes) if it.required} | {"metatype": "human"}

    def play(self, table: Table[Scene]) -> None:
        for skill in self.knowledge:
            if is_active(skill) or skill in self.skills:
                detail = f"{skill!r} is an active skill. Give the knowledge skill another name."
                raise Refusal("duplicate_id", detail, field="knowledge")
        runner = Runner(
            **self.identity(),
            metatype=self.metatype,
            attributes=self.attributes,
            essence_hundredths=self.essence_hundredths,
            skills=self.skills,
            knowledge=self.knowledge,
            physical=self.physical,
            stun=self.stun,
            nuyen=self.nuyen,
            karma=self.karma,
            contacts=self.contacts,
            skill_bonuses=self.skill_bonuses,
            extra_physical_boxes=self.extra_physical_boxes,
            extra_stun_boxes=self.extra_stun_boxes,
            extra_overflow_boxes=self.extra_overflow_boxes,
            pain_tolerance=self.pain_tolerance,
            boxes_a_wound=self.boxes_a_wound,
            faster_percent=self.faster_percent,
            initiative_passes=self.initiative_passes or 1,
        )
        introduce(table, runner)


def require_room_for(runner: Runner, id: str, listed: Collection[str], what: str) -> None:
    if id not in listed:
        require_capacity(len(listed), MAX_LISTED, what, on=runner)


class AddContact(Command[Scene], tag="sr4.add_contact"):
    """Give a character a contact who can look for trainers, or change one that they have."""

    also_called = ("give <character> [new] contact", "new contact")

    character: Annotated[CharacterId, about("Whose contact it is.")]
    id: NewSlug
    name: Annotated[Name, about("What the contact is called.")]
    charisma: ContactCharisma = 3
    negotiation: ContactNegotiation = 3

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        require_room_for(runner, self.id, runner.contacts, "contacts")
        table.emit(ContactAdded(self.character, self.id, Contact(self.name, self.charisma, self.negotiation)))


class ContactAdded(SheetEvent, tag="sr4.contact_added"):
    id: str
    contact: Contact

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, contacts={**runner.contacts, self.id: self.contact})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has {self.contact.name} as a contact."


class Award(Command[Scene], tag="sr4.award"):
    """Give a character nuyen, Karma or both. A finished course that waited for the Karma takes it at once."""

    also_called = (
        "pay",
        "give|reward|grant <character>",
        "<character> get|earn|gain|win|receive",
        "give <karma> karma",
        "give <nuyen> nuyen|\u00a5",
        "<karma> karma to|for <character>",
        "<nuyen> nuyen|\u00a5 to|for <character>",
        "<character> get_paid|is_paid|are_paid",
        "<character> <+karma> karma",
    )

    character: Annotated[CharacterId, about("Who has earned it.")]
    nuyen: Annotated[Nuyen, about("How much money.")] = 0
    karma: Annotated[Karma, about("How much Karma.")] = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer("Award nuyen", choose=("nuyen",))
        yield Offer("Award Karma", choose=("karma",))

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        if not (self.nuyen or self.karma):
            raise Refusal("invalid", "Give some nuyen or Karma.", field="nuyen")
        table.emit(Awarded(self.character, self.nuyen, self.karma))
        if not (runner.dead and table.has(Changes.BARS_THE_DEAD)):
            learn_what_is_ready(table, self.character)


class Awarded(SheetEvent, tag="sr4.awarded"):
    nuyen: int
    karma: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        nuyen, karma = min(runner.nuyen + self.nuyen, MAX_NUYEN), min(runner.karma + self.karma, MAX_KARMA)
        return replace(runner, nuyen=nuyen, karma=karma)

    def tell(self, names: Names) -> str:
        gains = (f"{amount:,} {what}" for amount, what in ((self.nuyen, "nuyen"), (self.karma, "Karma")) if amount)
        return f"{names[self.character]} gains {listing(gains)}."

    def outcomes(self) -> Iterable[Outcome]:
        if self.nuyen:
            yield Outcome("transfer", "", target=self.character, amount=self.nuyen)


def pay(table: Table[Scene], runner: Runner, nuyen: int, purchase: str) -> None:
    charge(table, runner, runner.nuyen, nuyen, "nuyen", Paid(runner.id, nuyen, purchase))


class Paid(SheetEvent, tag="sr4.paid"):
    rank = "detail"

    nuyen: int
    purchase: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, nuyen=max(0, runner.nuyen - self.nuyen))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} pays {self.nuyen:,} nuyen for {self.purchase}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.nuyen, "nuyen", f"{self.nuyen:,} nuyen")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("transfer", "", actor=self.character, amount=self.nuyen)
