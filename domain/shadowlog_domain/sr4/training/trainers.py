"""Finding a trainer and beating the price down, or buying a tutorsoft instead."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Due,
    Event,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Query,
    Refusal,
    Table,
    Term,
    Value,
    about,
    dropping,
    named,
    one_of,
    spaced,
)
from shadowlog_domain.sr4.characters import pay, require_room_for
from shadowlog_domain.sr4.choices import AnySkill, all_skills, on_the_sheet, up_and_about
from shadowlog_domain.sr4.edge import close_test
from shadowlog_domain.sr4.extended import Step, roll_step, summed
from shadowlog_domain.sr4.pools import able, action, as_terms, require_talent, roll_pool, told
from shadowlog_domain.sr4.revisions import Changes
from shadowlog_domain.sr4.runner import Runner, TutorsoftRating
from shadowlog_domain.sr4.scene import Scene, SheetEvent
from shadowlog_domain.sr4.skills import talent_for
from shadowlog_domain.sr4.training.study import (
    LEAST_TO_TEACH,
    NUYEN_A_HAGGLED_HIT,
    NUYEN_A_TUTORSOFT_RATING,
    Search,
    Trainer,
    search_interval,
)
from shadowlog_domain.sr4.values import Glitch, Modifier, Modifiers, NewSlug, Pool, Progress, Rating, Slug, every

Charisma = Annotated[int, Meta(ge=1, le=50), about("The trainer's Charisma.")]
Instruction = Annotated[Rating, about("The trainer's Instruction skill.")]
_IN_THE_SKILL = about("The trainer's rating in the skill: 3 at least, and no less than the one to be learned.")
# What an id is made of when neither it nor a name is given.
_NAMELESS = re.compile("(find|add)-trainer(-[0-9]+)?")


def _found(runner: Runner) -> list[Choice]:
    return named(dict(sorted(runner.trainers.items())))


def _found_or_sought(runner: Runner) -> list[Choice]:
    return [*named({id: it.trainer for id, it in sorted(runner.searches.items())}), *_found(runner)]


OwnTrainer = Annotated[Slug, one_of(on_the_sheet(_found), aliases=on_the_sheet(_found_or_sought))]
OwnContact = Annotated[Slug, one_of(on_the_sheet(lambda runner: named(dict(sorted(runner.contacts.items())))))]


def require_fit_to_teach(teacher: str, rating: int, skill: str, new_rating: int, field: str) -> None:
    needed = max(LEAST_TO_TEACH, new_rating)
    if rating < needed:
        detail = f"Teaching {spaced(skill)} {new_rating} takes a rating of {needed}; {teacher} has {rating}."
        raise Refusal("against_the_rules", detail, field=field)


def _negotiation(runner: Runner, modifiers: tuple[Modifier, ...]) -> Iterable[Term]:
    return action(runner, Pool(("charisma",), "negotiation", modifiers=modifiers))


class Quote(Value):
    nuyen: int
    availability: int
    interval_ms: int


class TrainerQuote(Query[Scene], tag="sr4.trainer_quote"):
    """What a trainer would cost, how many hits it takes to find one, and how long each roll takes."""

    example = {"type": "sr4.trainer_quote", "rating": 4, "instruction": 3, "charisma": 4}

    rating: Annotated[int, Meta(ge=LEAST_TO_TEACH, le=50), _IN_THE_SKILL]
    instruction: Instruction
    charisma: Charisma

    def answer(self, table: Table[Scene]) -> Quote:
        trainer = Trainer("", "", self.rating, self.instruction, self.charisma)
        return Quote(trainer.price, trainer.availability, search_interval(trainer.price))


class NewTrainer(Command[Scene], kw_only=True):
    phrases: ClassVar[tuple[str, ...]] = ("<rating> <instruction> <charisma>",)

    character: Annotated[CharacterId, about("Who is to be taught.")]
    id: NewSlug
    skill: Annotated[AnySkill, about("The skill or group that the trainer teaches.")]
    rating: Annotated[Rating, _IN_THE_SKILL]
    instruction: Instruction
    charisma: Charisma
    name: Annotated[Name | None, about("What the trainer is called.")] = None

    def trainer_for(self, table: Table[Scene], runner: Runner) -> Trainer:
        known: dict[str, object] = {**runner.trainers, **runner.searches}
        if self.id in known:
            raise Refusal("duplicate_id", f"The trainer id {self.id!r} is taken.", field="id")
        require_room_for(runner, self.id, known, "trainers")
        require_talent(table, runner, talent_for(self.skill), spaced(self.skill), "skill")
        nameless = table.has(Changes.NAMES_TRAINERS_BY_SKILL) and _NAMELESS.fullmatch(self.id)
        name = self.name or spaced(f"{self.skill} trainer" if nameless else self.id).title()
        require_fit_to_teach(name, self.rating, self.skill, runner.rating(self.skill) + 1, "rating")
        return Trainer(name, self.skill, self.rating, self.instruction, self.charisma)


class FindTrainer(NewTrainer, kw_only=True, tag="sr4.find_trainer"):
    """Look for a trainer, yourself or through a contact, with Charisma + Negotiation as the game clock moves.

    It takes hits equal to the trainer's Instruction + Charisma + rating, and the price, 100 nuyen for each of
    those points, sets the interval. A glitch draws attention, and a critical glitch ends the search.
    """

    role = "player"

    contact: Annotated[OwnContact | None, about("A contact who does the looking instead.")] = None
    modifiers: Modifiers = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if runner := up_and_about(asking):
            yield Offer("Find a trainer")
            if runner.contacts:
                yield Offer("Ask a contact for a trainer", choose=("contact",))

    def play(self, table: Table[Scene]) -> None:
        runner = able(table, self.character)
        if self.contact:
            table.find(runner.contacts, self.contact, "contact")
        trainer = self.trainer_for(table, runner)
        quote = Quote(trainer.price, trainer.availability, search_interval(trainer.price))
        table.emit(SearchBegan(runner.id, self.id, trainer, self.contact, self.modifiers, quote))


class SearchBegan(SheetEvent, tag="sr4.search_began"):
    id: str
    trainer: Trainer
    contact: str | None
    modifiers: tuple[Modifier, ...]
    quote: Quote

    def change(self, runner: Runner, scene: Scene) -> Runner:
        progress = Progress.begun(self.quote.availability, self.quote.interval_ms, scene.clock)
        search = Search(self.trainer, self.contact, self.modifiers, progress)
        return replace(runner, searches={**runner.searches, self.id: search})

    def tell(self, names: Names) -> str:
        looks = "has a contact look" if self.contact else "looks"
        return (
            f"{names[self.character]} {looks} for a trainer in {spaced(self.trainer.skill)} at {self.quote.nuyen:,} "
            f"nuyen: Availability {self.quote.availability}, with a roll {every(self.quote.interval_ms)}."
        )


def due(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    for id, search in sorted(runner.searches.items()):
        if search.contact or not scene.is_laid_up(runner):
            yield Due(search.progress.next_roll_at, partial(_ask_around, character=runner.id, id=id))


def _ask_around(table: Table[Scene], character: str, id: str) -> None:
    runner = table.scene.characters[character]
    search = runner.searches[id]
    terms = _negotiation(runner, search.modifiers)
    if contact := runner.contacts.get(search.contact or ""):
        skill = Term("negotiation", contact.negotiation) if contact.negotiation else Term("defaulting", -1)
        terms = (Term(f"{contact.name}'s charisma", contact.charisma), skill, *as_terms(search.modifiers))
    diminishing = table.scene.options.diminishing_pools
    step = roll_step(table, runner, f"{id}_search", terms, search.progress, diminishing=diminishing, setbacks=False)
    table.emit(SearchRolled(character, id, search.trainer.skill, step))
    if step.ruinous:
        table.emit(TrainerLost(character, id, search.trainer.skill, "failure"))
    elif table.scene.characters[character].searches[id].progress.done:
        table.emit(TrainerFound(character, id, search.trainer))


class SearchRolled(SheetEvent, tag="sr4.search_rolled"):
    id: str
    skill: str
    step: Step

    def change(self, runner: Runner, scene: Scene) -> Runner:
        search = runner.searches[self.id]
        search = replace(search, progress=search.progress.rolled(self.step.gained, scene.clock))
        return replace(runner, searches={**runner.searches, self.id: search})

    def tell(self, names: Names) -> str:
        noticed = ", which draws attention" if self.step.glitch == "glitch" else ""
        return f"{names[self.character]}'s search for a trainer in {spaced(self.skill)} gets {self.step}{noticed}."

    def headline(self, names: Names, later: Later) -> str:
        steps = [it.step for it in (self, *later.take(SearchRolled, character=self.character, id=self.id))]
        ended: list[Event[Scene]] = [
            *later.take(TrainerFound, character=self.character, id=self.id),
            *later.take(TrainerLost, character=self.character, id=self.id),
        ]
        looks = f"{names[self.character]} looks for a trainer in {spaced(self.skill)}"
        told = ended[0].text if ended else f"{looks}: {summed(it.gained for it in steps)}."
        return told + (" The search draws attention." if any(it.glitch == "glitch" for it in steps) else "")

    def outcomes(self) -> Iterable[Outcome]:
        yield self.step.outcome(self.character)


class DropTrainer(Command[Scene], tag="sr4.drop_trainer"):
    """Call off a search, or strike a trainer from the sheet. A course that is paid for goes on."""

    role = "player"

    character: Annotated[CharacterId, about("Whose trainer it is.")]
    trainer: Annotated[Slug, one_of(on_the_sheet(_found_or_sought)), about("A trainer who is found or looked for.")]

    def play(self, table: Table[Scene]) -> None:
        runner = table.actor(self.character)
        sought = {id: search.trainer for id, search in runner.searches.items()}
        trainer = table.find(runner.trainers | sought, self.trainer, "trainer")
        table.emit(TrainerLost(runner.id, self.trainer, trainer.skill, "abandoned"))


class TrainerLost(SheetEvent, tag="sr4.trainer_lost"):
    id: str
    skill: str
    outcome: Literal["failure", "abandoned"]

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, searches=dropping(runner.searches, self.id), trainers=dropping(runner.trainers, self.id))

    def tell(self, names: Names) -> str:
        verb = "fails to find" if self.outcome == "failure" else "gives up on"
        return f"{names[self.character]} {verb} a trainer in {spaced(self.skill)}."


class AddTrainer(NewTrainer, kw_only=True, tag="sr4.add_trainer"):
    """Give a character a trainer whom they need not look for."""

    def play(self, table: Table[Scene]) -> None:
        table.emit(TrainerFound(self.character, self.id, self.trainer_for(table, table.target(self.character))))


class TrainerFound(SheetEvent, tag="sr4.trainer_found"):
    id: str
    trainer: Trainer

    def change(self, runner: Runner, scene: Scene) -> Runner:
        trainers = {**runner.trainers, self.id: self.trainer}
        return replace(runner, searches=dropping(runner.searches, self.id), trainers=trainers)

    def tell(self, names: Names) -> str:
        offer = f"teaches {spaced(self.trainer.skill)} for {self.trainer.price:,} nuyen"
        return f"{names[self.character]} finds {self.trainer.name}, who {offer}."


def found_trainer(table: Table[Scene], runner: Runner, id: str) -> Trainer:
    if id in runner.searches:
        raise Refusal("too_soon", f"{runner.name} has not found that trainer yet.", field="trainer")
    return table.find(runner.trainers, id, "trainer")


def with_discount(runner: Runner, id: str, discount: int | None) -> Runner:
    return replace(runner, trainers={**runner.trainers, id: replace(runner.trainers[id], discount=discount)})


class Haggle(Command[Scene], tag="sr4.haggle"):
    """Roll Charisma + Negotiation, once for each course, to take 50 nuyen a hit off a trainer's fee."""

    role = "player"
    also_called = ("negotiate", "bargain")
    phrases = ("over|on|about price|fee", "down")

    character: Annotated[CharacterId, about("Who haggles.")]
    trainer: Annotated[OwnTrainer, about("A trainer who has been found.")]
    modifiers: Modifiers = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if runner := up_and_about(asking):
            for id, trainer in sorted(runner.trainers.items()):
                if trainer.discount is None:
                    yield Offer(f"Haggle with {trainer.name}", {"trainer": id}, now=trainer.skill not in runner.courses)

    def play(self, table: Table[Scene]) -> None:
        runner = able(table, self.character)
        trainer = found_trainer(table, runner, self.trainer)
        if trainer.discount is not None:
            raise Refusal("against_the_rules", f"The fee is settled at {trainer.fee:,} nuyen.", field="trainer")
        _, hits, glitch = roll_pool(table, runner, "haggling", _negotiation(runner, self.modifiers))
        discount = min(hits * NUYEN_A_HAGGLED_HIT, trainer.price)
        table.emit(Haggled(runner.id, self.trainer, trainer.name, hits, glitch, discount))
        close_test(table, runner)


class Haggled(SheetEvent, tag="sr4.haggled"):
    trainer: str
    name: str
    hits: int
    glitch: Glitch
    discount: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return with_discount(runner, self.trainer, self.discount)

    def tell(self, names: Names) -> str:
        result = f"{told(self.hits, self.glitch)}, and {self.discount:,} nuyen off"
        return f"{names[self.character]} haggles with {self.name}: {result}."

    def verdict(self) -> str:
        return f"{self.discount:,} nuyen off"


def _tutorsoft_ratings(asking: Asking[Scene]) -> Iterable[Choice]:
    return [Choice(rating, f"rating {rating}, {NUYEN_A_TUTORSOFT_RATING * rating:,} nuyen") for rating in range(1, 6)]


def _teachable_by_software(asking: Asking[Scene]) -> Iterable[Choice]:
    return sorted(all_skills(asking), key=lambda skill: talent_for(str(skill.value)) is not None)


class BuyTutorsoft(Command[Scene], tag="sr4.buy_tutorsoft"):
    """Buy a tutorsoft for 500 nuyen a rating, up to 5. There are none for Magic or Resonance skills."""

    role = "player"
    doubts = {"buy <rating>": "One is bought at a time. Give its rating by name: rating 3."}
    also_called = ("buy", "tutorsoft")

    character: Annotated[CharacterId, about("Who buys it.")]
    skill: Annotated[Slug, one_of(_teachable_by_software, is_open=True), about("The skill or group that it teaches.")]
    rating: Annotated[TutorsoftRating, one_of(_tutorsoft_ratings), about("It teaches with twice as many dice.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return (Offer(),) if up_and_about(asking) else ()

    def play(self, table: Table[Scene]) -> None:
        runner, skill = able(table, self.character), spaced(self.skill)
        if talent_for(self.skill):
            raise Refusal(
                "against_the_rules", f"No tutorsoft teaches Magic or Resonance skills such as {skill}.", field="skill"
            )
        if (owned := runner.tutorsofts.get(self.skill, 0)) >= self.rating:
            raise Refusal("duplicate_id", f"{runner.name} has a rating {owned} tutorsoft for {skill}.", field="rating")
        require_room_for(runner, self.skill, runner.tutorsofts, "tutorsofts")
        pay(table, runner, NUYEN_A_TUTORSOFT_RATING * self.rating, "a tutorsoft")
        table.emit(TutorsoftBought(runner.id, self.skill, self.rating))


class TutorsoftBought(SheetEvent, tag="sr4.tutorsoft_bought"):
    skill: str
    rating: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, tutorsofts={**runner.tutorsofts, self.skill: self.rating})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} now has a rating {self.rating} tutorsoft for {spaced(self.skill)}."
