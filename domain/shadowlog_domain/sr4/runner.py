"""A character as the log stores it."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import GameTime, HealthBar, Name, Value, about
from shadowlog_domain.sr4.addiction.habit import Habit, Program
from shadowlog_domain.sr4.distance import Rates, rates
from shadowlog_domain.sr4.skills import GROUP_OF, members
from shadowlog_domain.sr4.training.study import Course, Search, Trainer
from shadowlog_domain.sr4.values import (
    MAX_LISTED,
    MAX_SKILLS,
    PASSES,
    UNSAID,
    Attribute,
    Attributes,
    Boxes,
    BoxesAWound,
    Essence,
    ExtraBoxes,
    FasterPercent,
    Karma,
    Metatype,
    Nuyen,
    PainTolerance,
    Passes,
    Pool,
    Progress,
    Rating,
    Ratings,
    Shift,
    Slug,
    Track,
)

TutorsoftRating = Annotated[int, Meta(ge=1, le=5)]
ContactCharisma = Annotated[Rating, about("The contact's Charisma, for looking for trainers.")]
ContactNegotiation = Annotated[Rating, about("The contact's Negotiation, for the same.")]


class Contact(Value):
    """Somebody who can look for a trainer on a character's behalf."""

    name: Annotated[Name, about("What they are called.")]
    charisma: ContactCharisma = 3
    negotiation: ContactNegotiation = 3


Contacts = Annotated[dict[Slug, Contact], Meta(max_length=MAX_LISTED)]


class Task(Value):
    """An extended test that is under way."""

    pool: Pool
    most_rolls: int
    diminishing: bool
    progress: Annotated[Progress, UNSAID]
    name: str | None = None


class Runner(kit.Character, kw_only=True):
    editable = {
        "Personal data": ("metatype", "nuyen", "karma"),
        "Attributes": ("attributes", "essence_hundredths", "initiative_passes"),
        "Skills": ("skills", "knowledge"),
        "Contacts": ("contacts",),
    }

    metatype: Metatype
    attributes: Annotated[Attributes, UNSAID]
    essence_hundredths: Essence = 600
    skills: Annotated[Ratings, UNSAID] = {}
    """Active skills and skill groups."""
    knowledge: Annotated[Ratings, about(label="Knowledge of")] = {}
    physical: Annotated[Boxes, about(label="Boxes of Physical damage")] = 0
    stun: Annotated[Boxes, about(label="Boxes of Stun damage")] = 0
    nuyen: Nuyen = 0
    karma: Karma = 0
    contacts: Annotated[Contacts, about(label="Contact")] = {}
    tasks: Annotated[dict[str, Task], about(label="Work on")] = {}
    searches: Annotated[dict[str, Search], about(label="Search for")] = {}
    trainers: Annotated[dict[str, Trainer], about(label="Trainer")] = {}
    tutorsofts: Annotated[dict[Slug, TutorsoftRating], about(label="Tutorsoft for")] = {}
    courses: Annotated[dict[str, Course], about(label="Course in")] = {}
    habits: Annotated[dict[str, Habit], UNSAID] = {}
    programs: Annotated[dict[Program, GameTime], about(label="Next payment for")] = {}
    """Each program that the character is in, and when it is next paid for."""
    overdose_risk: bool = False
    skill_bonuses: Annotated[dict[Slug, Shift], Meta(max_length=MAX_SKILLS), about(label="Bonus dice for")] = {}
    extra_physical_boxes: ExtraBoxes = 0
    extra_stun_boxes: ExtraBoxes = 0
    extra_overflow_boxes: ExtraBoxes = 0
    pain_tolerance: PainTolerance = 0
    boxes_a_wound: Annotated[BoxesAWound, about(label="Boxes for each wound modifier")] = 3
    faster_percent: Annotated[FasterPercent, about(label="Extra speed", unit="per cent")] = 0
    initiative_passes: Passes = 1
    edge_spent: Annotated[Rating, about(label="Edge spent")] = 0

    def rating(self, skill: str) -> int:
        """A skill is as good as its group at least, and a group as good as its weakest skill."""
        return min(
            max(self.skills.get(one, 0), self.skills.get(GROUP_OF.get(one, ""), 0), self.knowledge.get(one, 0))
            for one in members(skill)
        )

    def boxes(self, track: Track) -> int:
        if track == "physical":
            return 8 + (self.attributes.body + 1) // 2 + self.extra_physical_boxes
        return 8 + (self.attributes.willpower + 1) // 2 + self.extra_stun_boxes

    def wounds(self) -> int:
        """The wound modifier: as a rule a die for every three boxes, on each track apart."""
        return -sum(max(0, boxes - self.pain_tolerance) // self.boxes_a_wound for boxes in (self.physical, self.stun))

    def bonus_dice(self, skill: str) -> int:
        """A group has what all of its skills have."""
        bonus = self.skill_bonuses.get
        return min(bonus(one, 0) + bonus(GROUP_OF.get(one, ""), 0) for one in members(skill))

    def rates(self, sprint_hits: int = 0) -> Rates:
        return rates(self.metatype, sprint_hits, self.faster_percent)

    def drug_bonus(self, to: str) -> int:
        return sum(habit.bonus(to) for habit in self.habits.values())

    def augmented(self, attribute: Attribute) -> int:
        """With drugs."""
        return max(0, self.attributes.of(attribute) + self.drug_bonus(attribute))

    def initiative(self) -> int:
        return self.augmented("reaction") + self.augmented("intuition") + self.drug_bonus("initiative")

    def passes(self) -> int:
        """How many of a turn's passes they act in."""
        return max(1, min(self.initiative_passes + self.drug_bonus("initiative_passes"), PASSES))

    def in_a_tie(self) -> tuple[int, int, int]:
        """Of two with one initiative score, the higher goes first."""
        return self.augmented("edge"), self.initiative(), self.augmented("reaction")

    def edge_left(self) -> int:
        return max(0, self.attributes.edge - self.edge_spent)

    def points_in_training(self) -> int:
        return sum(course.points for course in self.courses.values())

    @property
    def dead(self) -> bool:
        overflow = max(0, self.attributes.body + self.extra_overflow_boxes)
        return self.physical > self.boxes("physical") + overflow or self.essence_hundredths == 0

    @property
    def down(self) -> bool:
        return self.dead or self.physical >= self.boxes("physical") or self.stun >= self.boxes("stun")

    def condition(self) -> str:
        if self.dead:
            return "dead"
        if self.down:
            return "dying" if self.physical >= self.boxes("physical") else "out cold"
        return "hurt" if self.physical or self.stun else "unhurt"

    def health(self) -> HealthBar:
        boxes = self.boxes("physical")
        return HealthBar(max(0, boxes - self.physical), boxes)

    def with_habit(self, substance: str, habit: Habit) -> Self:
        return replace(self, habits={**self.habits, substance: habit})
