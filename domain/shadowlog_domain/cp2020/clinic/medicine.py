"""Stopping the bleeding, and care that speeds healing."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import roll_check
from shadowlog_domain.cp2020.choices import fighter_asked
from shadowlog_domain.cp2020.combat.actions import take_action
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.harm.injuries import REGULAR_MENDING
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import FRACTURES, MORTAL, Injury
from shadowlog_domain.cp2020.sheet.currency import centimes_of
from shadowlog_domain.cp2020.sheet.effective import skill_terms
from shadowlog_domain.cp2020.sheet.folding import ORGANS_R1
from shadowlog_domain.cp2020.sheet.gear import Livre
from shadowlog_domain.cp2020.sheet.punk import Care, Punk
from shadowlog_domain.cp2020.sheet.stats import CheckLuck, ClaimedModifier
from shadowlog_domain.cp2020.street.cash import charge
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    about,
    dropping,
    duration,
    listing,
    one_of,
)

Facility = Literal["none", "ambulance", "cryotank", "hospital"]
_FACILITIES: dict[Facility, int] = {"none": 0, "ambulance": 3, "cryotank": 3, "hospital": 5}


def require_alive(punk: Punk, field: str) -> None:
    if punk.dead:
        raise Refusal("incapacitated", f"{punk.name} is dead.", field=field)


def _patients(asking: Asking[Scene]) -> list[Choice]:
    """The worst hurt first, as far as anyone can see."""
    hurt = {
        it.value: min(punk.level, MORTAL)
        for it in asking.characters()
        if not (punk := asking.scene.punk(str(it.value))).dead
    }
    return sorted((it for it in asking.characters() if hurt.get(it.value)), key=lambda it: -hurt[it.value])


class Stabilize(Command[Scene], tag="cp2020.stabilize"):
    """Treat someone's wounds: TECH + First Aid or Medical Tech + 1d10 against the boxes marked.

    A hospital adds 5, an ambulance or a cryotank 3. Success stops bleeding and death saves, relieves ruined organs,
    wakes the unconscious and starts the healing, until the next wound. The mortally wounded cannot treat themselves.
    """

    role = "player"
    titled = "Treat wounds"
    known_beforehand = ("costs", "treatment")
    also_called = (
        "treat",
        "patch_up|bandage",
        "patch <patient> up",
        "first_aid {skill=first_aid}",
        "medtech|medical_tech {skill=medical_tech}",
    )
    doubts = {"give <character>": "Say who treats whom, as in: Doc treats Vee."}
    phrases = ("[on|to] <patient>",)

    character: Annotated[CharacterId, about("The medic.")]
    patient: Annotated[CharacterId, one_of(_patients), about("Whom to treat.")]
    skill: Annotated[Care | None, about("Which skill, if not the best that they have.")] = None
    facility: Annotated[Facility, about("Where it is done.", claim=True)] = "none"
    luck: CheckLuck = 0
    modifier: ClaimedModifier = 0

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """ "Oda stabilises" may mean that she is the patient."""
        return {"patient": ...}

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        punk = asking.actor()
        medic = punk is not None and bool(punk.skill("medical_tech") or punk.skill("first_aid"))
        yield Offer(now=medic and not fighter_asked(asking))

    def play(self, table: Table[Scene]) -> None:
        medic, patient = able(table, self.character), table.target(self.patient, "patient")
        require_alive(patient, "patient")
        require_luck(medic, self.luck)
        if not medic.arms and table.has(Changes.THE_HELPLESS_DO_NOTHING):
            raise Refusal("incapacitated", f"{medic.name} has no hand to do it with.", field="character")
        if patient.id == medic.id and patient.real_level >= MORTAL:
            raise Refusal("against_the_rules", "The mortally wounded cannot stabilise themselves.", field="patient")
        if not patient.level and not patient.disabled():
            raise Refusal("invalid", f"{patient.name} is unhurt.", field="patient")
        trained = medic.skill("medical_tech")
        if self.skill == "medical_tech" and not trained:
            raise Refusal("against_the_rules", f"{medic.name} has no Medical Tech.", field="skill")
        care: Care = self.skill or ("medical_tech" if trained else "first_aid")
        terms = (
            *skill_terms(medic, care),
            Term(self.facility, _FACILITIES[self.facility]),
            Term("modifier", self.modifier),
            *take_action(table, medic),
        )
        result = roll_check(table, medic.id, "treatment", terms, self.luck)
        table.emit(TreatmentTried(medic.id, patient.id, result.total, made := result.meets(patient.wounds)))
        if made:
            table.emit(Treated(patient.id, care))


class TreatmentTried(Event[Scene], tag="cp2020.treatment_tried"):
    """The difficulty is left out, since it is a figure on the patient's sheet."""

    seen_by = "table"

    character: CharacterId
    patient: CharacterId
    total: int
    made: bool

    def tell(self, names: Names) -> str:
        outcome = "enough" if self.made else "not enough"
        return f"{names[self.character]} works on {names[self.patient]}: {self.total}, {outcome}."

    def verdict(self) -> str:
        return "success" if self.made else "failure"

    def headline(self, names: Names, later: Later) -> str:
        later.take(Treated, character=self.patient)
        medic, patient = (
            names[self.character],
            "their own wounds" if self.patient == self.character else names[self.patient],
        )
        return f"{medic} {'stabilises' if self.made else 'fails to stabilise'} {patient}, with a roll of {self.total}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("test", "", actor=self.character, target=self.patient, result=self.verdict())


class Treated(Aftermath, tag="cp2020.treated"):
    """First aid never takes the place of better care."""

    seen_by = "table"

    care: Care

    def change(self, punk: Punk, scene: Scene) -> Punk:
        awake = (injury for injury in punk.injuries if injury.kind != "coma")
        return replace(
            punk,
            care="medical_tech" if punk.care == "medical_tech" else self.care,
            injuries=tuple(replace(injury, tended=True) if injury.kind in ORGANS_R1 else injury for injury in awake),
            timers=dropping(dropping(punk.timers, "bleeding"), "death_save"),
        )

    def told(self, name: str) -> str:
        return f"{name} is stable."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("care", "stable")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="stable")


class GiveCare(Command[Scene], tag="cp2020.give_care"):
    """Have a clinic look after a character, with no roll, for a `price` in Livre.

    Wounds heal by half a box a day under first aid and by one under medical care; `speed_drugs` and `nanotech` each
    add one. `bone_glue` mends broken bones in 8 days instead of 40.
    """

    also_called = ("care",)

    character: Annotated[CharacterId, about("The patient.")]
    care: Annotated[Care, about("How good the care is.")] = "medical_tech"
    speed_drugs: Annotated[bool, about("Heal one more box a day.")] = False
    nanotech: Annotated[bool, about("Heal one more box a day.")] = False
    bone_glue: Annotated[bool, about("Mend broken bones in 8 days.")] = False
    price: Annotated[Livre, about("What the patient pays.", unit="Lv")] = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not (punk := asking.actor()) or punk.wounds or punk.injuries:
            yield Offer(choose=("care",))

    def play(self, table: Table[Scene]) -> None:
        punk = table.target(self.character)
        require_alive(punk, "character")
        charge(table, punk, centimes_of(self.price), "medical care", "price")
        table.emit(Treated(punk.id, self.care))
        if self.speed_drugs or self.nanotech:
            table.emit(HealingSped(punk.id, self.speed_drugs, self.nanotech))
        if self.bone_glue and any(injury.kind in FRACTURES for injury in punk.injuries):
            table.emit(BonesGlued(punk.id, REGULAR_MENDING))


class HealingSped(SheetEvent, tag="cp2020.healing_sped"):
    seen_by = "owner"

    speed_drugs: bool
    nanotech: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return replace(punk, speed_drugs=punk.speed_drugs or self.speed_drugs, nanotech=punk.nanotech or self.nanotech)

    def told(self, name: str) -> str:
        return f"{name} is given {listing(['speed drugs'] * self.speed_drugs + ['nanotech'] * self.nanotech)}."


class BonesGlued(SheetEvent, tag="cp2020.bones_glued"):
    seen_by = "owner"

    mends_in: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        def glued(injury: Injury) -> Injury:
            if injury.mends_at is None:
                return injury
            return replace(injury, tended=True, mends_at=min(injury.mends_at, scene.clock + self.mends_in))

        return replace(punk, injuries=tuple(map(glued, punk.injuries)))

    def told(self, name: str) -> str:
        return f"{name}'s bones are glued, and will mend within {duration(self.mends_in)}."
