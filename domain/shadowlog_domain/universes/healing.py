"""Getting better, or living with it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from shadowlog_domain.kit import (
    HEALING_VERBS,
    Asking,
    CharacterId,
    Command,
    ConditionChanged,
    Event,
    Id,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    about,
    count_of,
    listing,
    one_of,
    sentence,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import SheetEvent, held, require_space
from shadowlog_domain.universes.effects import lay, require_unsustained
from shadowlog_domain.universes.revisions import Changes, refuse_if
from shadowlog_domain.universes.state.basics import Boxes, Subject
from shadowlog_domain.universes.state.effects import Effect
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.sheet import HEALTH_GAUGES
from shadowlog_domain.universes.state.traits import LastingEffect, Wound, rows

MORTAL_SEVERITY = 4

OwnWound = Annotated[Id | None, one_of(choices.wounds), about("Which wound. Left out, it is the worst.")]


class Care(Command[Scene], kw_only=True):
    character: Subject

    def patient(self, table: Table[Scene]) -> Runner:
        runner = table.target(self.character)
        if runner.dead:
            raise Refusal("against_the_rules", f"{runner.name} is dead.", field="character")
        return runner


def _wound_of(runner: Runner, id: str | None) -> Wound:
    if id:
        return held(runner, {wound.id: wound for wound in runner.wounds}, id, "wound")
    if not runner.wounds:
        raise Refusal("against_the_rules", f"{runner.name} has no physical wound.", field="wound")
    return max(runner.wounds, key=lambda wound: wound.boxes)


def _rally(table: Table[Scene], before: Runner) -> None:
    now = table.scene.characters[before.id]
    if now.overwhelmed and now.wound_modifier <= table.scene.options.out_at:
        return
    if not before.able and replace(now, overwhelmed=False).able:
        table.emit(Recovered(now.id))


def heal_by_magic(table: Table[Scene], patient: str, boxes: int) -> None:
    """It treats the worst wound that no spell has treated yet."""
    runner = table.scene.characters[patient]
    fresh = (wound for wound in runner.wounds if not wound.healed_by_magic)
    if (wound := max(fresh, key=lambda it: it.boxes, default=None)) and not (runner.dead or runner.drone):
        table.emit(Healed(patient, 0, boxes, wound.id, by_magic=True))
        _rally(table, runner)
    elif table.has(Changes.SAYS_WHEN_NOTHING_HEALS):
        table.emit(NothingHealed(patient))


class NothingHealed(Event[Scene], tag="universes.nothing_healed"):
    seen_by = "owner"

    character: CharacterId

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} has no wound that a spell can still treat."


class Heal(Care, tag="universes.heal"):
    """Clear boxes of `stun`, and `physical` boxes of one wound: the worst, unless `wound` names another.

    Treating a wound counts as care for the dying.
    """

    also_called = HEALING_VERBS
    phrases = (
        "<stun> box [of] stun",
        "<physical> box [of] physical",
        "damage",
        "from|off|of <character>",
        "for <stun> stun",
        "for <physical> physical",
        "<stun> stun box",
        "<physical> physical box",
    )

    stun: Annotated[Boxes, about("Boxes of stun to clear.")] = 0
    physical: Annotated[Boxes, about("Boxes of one wound to clear.")] = 0
    wound: OwnWound = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) and runner.stun:
            yield Offer("Clear all stun", {"stun": runner.stun})
        if runner and runner.wounds:
            yield Offer("Treat a wound", choose=("wound", "physical"))

    def play(self, table: Table[Scene]) -> None:
        runner = self.patient(table)
        if not (self.stun or self.physical):
            raise Refusal("invalid", "Say how many boxes are healed: stun, physical or both.", field="stun")
        refuse_if(table, self.wound and not self.physical, "invalid", "Say how many of its boxes heal.", "physical")
        wound = _wound_of(runner, self.wound).id if self.physical else None
        table.emit(Healed(runner.id, self.stun, self.physical, wound))
        _rally(table, runner)


class Healed(SheetEvent, tag="universes.healed"):
    stun: int
    physical: int
    wound: str | None
    by_magic: bool = False

    def _treated(self, wound: Wound) -> Wound:
        return replace(wound, boxes=wound.boxes - self.physical, healed_by_magic=wound.healed_by_magic or self.by_magic)

    def change(self, runner: Runner, scene: Scene) -> Runner:
        wounds = (self._treated(wound) if wound.id == self.wound else wound for wound in runner.wounds)
        return replace(
            runner,
            stun=max(0, runner.stun - self.stun),
            wounds=tuple(wound for wound in wounds if wound.boxes > 0),
            dies_at=None if self.wound else runner.dies_at,
        )

    def tell(self, names: Names) -> str:
        boxes = {"stun": self.stun, "physical": self.physical}
        healed = listing(count_of(n, f"{kind} box", f"{kind} boxes") for kind, n in boxes.items() if n)
        return f"{names[self.character]} heals up to {healed}."

    def outcomes(self) -> Iterable[Outcome]:
        for kind, boxes in (("stun", self.stun), ("physical", self.physical)):
            if boxes:
                yield Outcome("heal", "", target=self.character, result=kind, amount=boxes, gauge=HEALTH_GAUGES[kind])


class Recovered(SheetEvent, tag="universes.recovered"):
    seen_by = "table"

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, overwhelmed=False, dies_at=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is back up."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="back up")


class Stabilise(Care, tag="universes.stabilise"):
    """Give a dying character medical attention. They stay out until the wound is healed."""

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.has(asking, lambda runner: runner.dies_at is not None), Offer(now=True))

    def play(self, table: Table[Scene]) -> None:
        runner = self.patient(table)
        if runner.dies_at is None:
            raise Refusal("against_the_rules", f"{runner.name} is not dying.", field="character")
        table.emit(Stabilised(runner.id))


class Stabilised(SheetEvent, tag="universes.stabilised"):
    seen_by = "table"

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, dies_at=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is stable."

    def headline(self, names: Names, later: Later) -> str:
        later.take(ConditionChanged, character=self.character)
        return self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="stable")


class TradeWound(Care, tag="universes.trade_wound"):
    """Strike out a wound, the worst unless one is named, in exchange for a lasting effect as severe as it was."""

    effect: Annotated[Name, about("What they live with instead.")]
    wound: OwnWound = None
    carries: Annotated[Effect | None, about("What it does to their later tests.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        return choices.offer_if(choices.has(asking, lambda runner: runner.wounds), Offer(choose=("wound",)))

    def play(self, table: Table[Scene]) -> None:
        runner = self.patient(table)
        require_space(runner.lasting_effects, "lasting effect")
        require_unsustained(self.carries, "carries")
        wound = _wound_of(runner, self.wound)
        severity = MORTAL_SEVERITY if wound.boxes >= runner.physical_monitor else rows(wound.boxes)
        table.emit(WoundTraded(runner.id, wound.id, severity, self.effect))
        if self.carries:
            lay(table, self.carries, self.effect, [runner])
        _rally(table, runner)


class WoundTraded(SheetEvent, tag="universes.wound_traded"):
    wound: str
    severity: int
    effect: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(
            runner,
            wounds=tuple(wound for wound in runner.wounds if wound.id != self.wound),
            lasting_effects=(*runner.lasting_effects, LastingEffect(self.severity, self.effect)),
        )

    def tell(self, names: Names) -> str:
        return sentence(f"{names[self.character]} shrugs off a wound, at a lasting price: {self.effect}")

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("heal", "", target=self.character, result="traded", gauge=HEALTH_GAUGES["physical"])
