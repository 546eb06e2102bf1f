"""Skill checks, against a number or against someone."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from shadowlog_domain.cp2020.checks.lighting import sight_terms
from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import Result, attempt, roll_check
from shadowlog_domain.cp2020.choices import Actor, Other, fighter_asked
from shadowlog_domain.cp2020.combat.actions import take_action
from shadowlog_domain.cp2020.harm.conditions import able, require_able, require_sane
from shadowlog_domain.cp2020.harm.saves import insensible
from shadowlog_domain.cp2020.revisions import Changes, refuse_idle
from shadowlog_domain.cp2020.scene import Difficulty, Scene, SheetEvent, require_another
from shadowlog_domain.cp2020.sheet.effective import stat_terms
from shadowlog_domain.cp2020.sheet.gear import Quality
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.stats import (
    STAT_OF,
    CheckLuck,
    ClaimedModifier,
    Skill,
    Stat,
    stat_for,
)
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Names,
    Offer,
    Outcome,
    Prompt,
    PromptId,
    Refusal,
    Seat,
    Table,
    Term,
    Value,
    about,
    answer,
    ask,
    count_of,
    d10,
    spaced,
)

Grade = Literal["easy", "average", "difficult", "very_difficult", "nearly_impossible"]
_GRADES: dict[Grade, int] = {"easy": 10, "average": 15, "difficult": 20, "very_difficult": 25, "nearly_impossible": 30}
_TWO_GRADES = 10

Dress = Literal["fitting", "neutral", "out_of_place"]
_DRESS: dict[Dress, int] = {"fitting": 1, "neutral": 0, "out_of_place": -1}
_QUALITY: dict[Quality, int] = {
    "sub_average": -2,
    "average": -1,
    "good": 0,
    "very_good": 1,
    "designer": 2,
    "superchic": 3,
}

ClaimedDifficulty = Annotated[
    Difficulty | Grade, about("The number to meet, or a grade from easy (10) to nearly impossible (30).", claim=True)
]


def number_of(difficulty: int | Grade) -> int:
    return difficulty if isinstance(difficulty, int) else _GRADES[difficulty]


class Approach(Value, kw_only=True):
    """What a check, or one side of a contest, is rolled with."""

    phrases: ClassVar[tuple[str, ...]] = (
        "<skill>",
        "<stat>",
        "<+luck> luck",
    )

    skill: Annotated[Skill | None, about("The skill to roll.")] = None
    stat: Annotated[Stat | None, about("The stat to roll, if not the skill's own.")] = None
    luck: CheckLuck = 0
    modifier: ClaimedModifier = 0
    dress: Annotated[Dress, about("For Wardrobe and Style: how the clothes suit the company.", claim=True)] = "neutral"
    by_ear: Annotated[bool, about("For Awareness: lighting does not count, and deafness does.")] = False
    in_combat: Annotated[bool, about("For Awareness: add Combat Sense although no round has begun.", claim=True)] = (
        False
    )

    @property
    def what(self) -> str:
        return f"{spaced(self.skill) if self.skill else stat_for(None, self.stat).upper()} check"

    def terms(self, table: Table[Scene], punk: Punk) -> list[Term]:
        """Refuses an approach that the character cannot take."""
        require_luck(punk, self.luck)
        for field, given in (("by_ear", self.by_ear), ("in_combat", self.in_combat)):
            refuse_idle(table, field, given and self.skill != "awareness", "That counts only for Awareness.")
        dressed = self.dress != "neutral" and self.skill != "wardrobe_and_style"
        refuse_idle(table, "dress", dressed, "Dress counts only for Wardrobe and Style.")
        terms = stat_terms(punk, stat_for(self.skill, self.stat))
        if self.skill:
            terms.append(Term(spaced(self.skill), punk.skill(self.skill)))
        if self.skill == "awareness":
            terms += self._senses(table, punk)
        if self.skill == "wardrobe_and_style":
            terms += [Term("clothes", _clothes(punk)), Term(spaced(self.dress), _DRESS[self.dress])]
        if self.skill in ("endurance", "resist_torture") and table.has(Changes.PAIN_EDITORS_HELP_TO_ENDURE):
            terms.append(Term("pain editor", _TWO_GRADES if punk.boost("pain_editor") else 0))
        return [*terms, Term("modifier", self.modifier)]

    def _senses(self, table: Table[Scene], punk: Punk) -> list[Term]:
        if self.by_ear and ("deafened" in punk.conditions or punk.suffers("deaf")):
            raise Refusal("incapacitated", f"{punk.name} cannot hear.", field="by_ear")
        fighting = self.in_combat or punk.id in table.scene.fighters
        sense = Term("combat sense", punk.skill("combat_sense") if fighting else 0)
        return [sense] if self.by_ear else [sense, *sight_terms(table, punk)]


def _clothes(punk: Punk) -> int:
    """The finest thing worn sets the tone."""
    worn = [piece.quality for piece in punk.armor if piece.worn] + [item.quality for item in punk.items if item.active]
    return max((_QUALITY[quality] for quality in worn if quality), default=0)


class Trying(Command[Scene], Approach, kw_only=True):
    role = "player"

    def claims(self, scene: Scene) -> bool:
        unusual_stat = self.skill is not None and self.stat not in (None, STAT_OF.get(self.skill))
        return unusual_stat or super().claims(scene)

    def begin(self, table: Table[Scene], character: str, *, reaction: bool = False) -> list[Term]:
        """A reaction takes no action, and even the stunned and the surprised have one. Noticing is always one."""
        punk = table.actor(character)
        require_sane(table, punk)
        reaction = reaction or self.skill == "awareness"
        if not reaction or insensible(punk):
            require_able(punk)
        return [*self.terms(table, punk), *(() if reaction else take_action(table, punk))]


class Check(Trying, tag="cp2020.check", kw_only=True):
    """Roll stat + skill + 1d10 to meet a difficulty, with +2 for each point of Luck.

    A 10 is rolled again and added. A 1 is a critical failure unless LUCK + 1d10 makes 12. Awareness takes lighting
    and Combat Sense, and Wardrobe and Style the clothes' quality. In a fight a check is an action,
    unless it is Awareness or some other `reaction`.
    """

    titled = "Skill check"
    also_called = (
        "test|roll",
        "<skill>",
        "roll|check|test for <skill|stat>",
        "use <skill>",
        "notice {skill=awareness}",
        "c",
        "<...> , [roll] <skill>",
        "roll on <skill>",
    )
    doubts = {"give <character> first_aid": "Say who treats whom, as in: Doc treats Vee."}
    phrases = (
        "[against|at] <difficulty>",
        "hard {difficulty=difficult}",
        "very_hard {difficulty=very_difficult}",
        "to <...>",
        "from <character>",
        "it [is] <=difficulty> [one]",
    )

    character: Actor
    difficulty: ClaimedDifficulty = "average"
    reaction: Annotated[bool, about("Whether it is a reaction, which takes no action.", claim=True)] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("skill", "difficulty"), now=not fighter_asked(asking))
        yield Offer("Stat check", choose=("stat", "difficulty"))
        yield Offer("Notice something", {"skill": "awareness"}, choose=("difficulty",))

    def keeps_to_itself(self, scene: Scene) -> bool:
        return not scene.fighters

    def play(self, table: Table[Scene]) -> None:
        terms = self.begin(table, self.character, reaction=self.reaction)
        result = attempt(table, self.character, self.what, terms, number_of(self.difficulty), self.luck)
        _mishap(table, self.character, result)


def _mishap(table: Table[Scene], character: str, result: Result) -> None:
    if result.fumbled:
        (face,) = table.roll("fumble", d10(), by=table.scene.punk(character), seen_by="table")
        table.emit(MishapRolled(character, face, harmless=face <= 4))


class MishapRolled(SheetEvent, tag="cp2020.mishap_rolled"):
    seen_by = "table"

    face: int
    harmless: bool

    def told(self, name: str) -> str:
        return (
            f"{name}'s fumble is a {self.face}: {'no harm done' if self.harmless else 'the GM says what goes wrong'}."
        )


class Contest(Trying, tag="cp2020.contest", kw_only=True):
    """Roll a check against someone else's. The opponent wins a tie.

    The GM may give the opponent's side in `against`. Otherwise a prompt asks for it, and nothing is rolled till then.
    """

    titled = "Opposed check"
    known_beforehand = ("costs",)
    also_called = (
        "opposed [check|roll]",
        "[check|roll|test] <skill|stat> [check|roll] against <opponent>",
        "intimidate <opponent> {skill=intimidate}",
        "persuade <opponent> {skill=persuasion}",
        "[check|roll|test] <skill|stat> against <opponent> 's <against.skill|against.stat>",
    )
    phrases = ("[on|against] <opponent>", "against <opponent> 's <against.skill|against.stat>")

    character: Actor
    opponent: Annotated[Other, about("Who opposes it.")]
    against: Annotated[Approach | None, about("What the opponent rolls. It is the GM's to give.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("skill",))

    def play(self, table: Table[Scene]) -> None:
        terms = self.begin(table, self.character)
        opponent = table.opponent(self.opponent, "opponent")
        require_another(opponent, self.character, "opponent")
        if opponent.dead and table.has(Changes.THE_HELPLESS_DO_NOTHING):
            raise Refusal("incapacitated", f"{opponent.name} is dead.", field="opponent")
        challenge = Challenge(self.character, self.opponent, self.what, tuple(terms), self.luck)
        if self.against:
            table.require_gm("choose for the opponent", "against")
            challenge.settle(table, self.against)
        else:
            ask(table, self.opponent, challenge, answers=(Resist,))


class Challenge(Prompt, tag="cp2020.challenge"):
    character: CharacterId
    opponent: CharacterId
    what: str
    terms: tuple[Term, ...]
    luck: int

    def question(self, names: Names) -> str:
        return f"How does {names[self.opponent]} oppose {names[self.character]}'s {self.what}?"

    def settle(self, table: Table[Scene], against: Approach) -> None:
        terms = against.terms(table, table.scene.punk(self.opponent))
        # The side that answers rolls first, since the other may be hidden and roll in secret.
        theirs = roll_check(table, self.opponent, against.what, terms, against.luck)
        _mishap(table, self.opponent, theirs)
        ours = roll_check(table, self.character, self.what, self.terms, self.luck)
        _mishap(table, self.character, ours)
        table.emit(Contested(self.character, self.opponent, self.what, ours.total, theirs.total, ours.beats(theirs)))


class Resist(Trying, tag="cp2020.resist", kw_only=True):
    """Say what you oppose a contest with, and roll both sides."""

    also_called = ("oppose",)

    prompt: PromptId

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        return what in ("costs", self.what) or super().is_known_beforehand(what, scene, seat)

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer("Resist with a skill", choose=("skill",))
        yield Offer("Resist with a stat", choose=("stat",))

    def play(self, table: Table[Scene]) -> None:
        answer(table, self.prompt, Challenge).settle(table, self)


class Contested(Event[Scene], tag="cp2020.contested"):
    seen_by = "table"

    character: CharacterId
    opponent: CharacterId
    what: str
    total: int
    against: int
    won: bool

    def tell(self, names: Names) -> str:
        outcome = f"{'beats' if self.won else 'does not beat'} {names[self.opponent]}"
        return f"{names[self.character]}'s {self.what} {outcome}: {self.total} against {self.against}."

    def verdict(self) -> str:
        return "won" if self.won else "lost"

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("test", "", actor=self.character, target=self.opponent, result=self.verdict())


class Lead(Command[Scene], tag="cp2020.lead"):
    """Sway an audience with COOL + Charismatic Leadership. One listener is enough.

    The most is 200 times the square of the level.
    """

    role = "player"
    titled = "Sway a crowd"
    also_called = ("sway",)

    character: Actor
    audience: Annotated[int, Meta(ge=1, le=1_000_000), about("How many are listening.", unit="listeners")] = 1
    difficulty: ClaimedDifficulty = "average"
    luck: CheckLuck = 0
    modifier: ClaimedModifier = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and punk.skill("charismatic_leadership"):
            yield Offer(choose=("difficulty",))

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        if not punk.skill("charismatic_leadership"):
            raise Refusal("against_the_rules", f"{punk.name} has no Charismatic Leadership.", field="character")
        most = 200 * punk.skill("charismatic_leadership") ** 2
        if self.audience > most and table.has(Changes.AUDIENCES_HAVE_A_LIMIT):
            raise Refusal("against_the_rules", f"{punk.name} can sway {most:,} people at most.", field="audience")
        approach = Approach(skill="charismatic_leadership", luck=self.luck, modifier=self.modifier)
        terms = (*approach.terms(table, punk), *take_action(table, punk))
        result = attempt(table, punk.id, approach.what, terms, number_of(self.difficulty), self.luck)
        if result.made:
            table.emit(Swayed(punk.id, self.audience))
        _mishap(table, punk.id, result)


class Swayed(SheetEvent, tag="cp2020.swayed"):
    seen_by = "table"

    listeners: int

    def told(self, name: str) -> str:
        return f"{name} wins over {count_of(self.listeners, 'listener')}."
