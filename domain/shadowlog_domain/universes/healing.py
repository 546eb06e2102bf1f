"""Getting better, or living with it."""

from msgspec.structs import replace

from shadowlog_domain.kit import CharacterId, Command, Id, Name, Names, Refusal, Table, count_of, listing, sentence
from shadowlog_domain.universes.common import SheetEvent, held, require_space
from shadowlog_domain.universes.state.basics import Boxes
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.traits import LastingEffect, Wound, rows

MORTAL_SEVERITY = 4


class Care(Command[Scene], kw_only=True):
    character: CharacterId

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


class Heal(Care, tag="universes.heal"):
    """Clear boxes of `stun`, and `physical` boxes of one wound: the worst, unless `wound` names another.

    Treating a wound counts as care for the dying.
    """

    stun: Boxes = 0
    physical: Boxes = 0
    wound: Id | None = None

    def play(self, table: Table[Scene]) -> None:
        runner = self.patient(table)
        if not (self.stun or self.physical):
            raise Refusal("invalid", "Say how many boxes are healed: stun, physical or both.", field="stun")
        wound = _wound_of(runner, self.wound).id if self.physical else None
        table.emit(Healed(runner.id, self.stun, self.physical, wound))
        _rally(table, runner)


class Healed(SheetEvent, tag="universes.healed"):
    stun: int
    physical: int
    wound: str | None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        wounds = (replace(w, boxes=w.boxes - self.physical) if w.id == self.wound else w for w in runner.wounds)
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


class Recovered(SheetEvent, tag="universes.recovered"):
    seen_by = "table"

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, overwhelmed=False, dies_at=None)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} is back up."


class Stabilise(Care, tag="universes.stabilise"):
    """Give a dying character medical attention. They stay out until the wound is healed."""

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


class TradeWound(Care, tag="universes.trade_wound"):
    """Strike out a wound, the worst unless one is named, in exchange for a lasting effect as severe as it was."""

    effect: Name
    wound: Id | None = None

    def play(self, table: Table[Scene]) -> None:
        runner = self.patient(table)
        require_space(runner.lasting_effects, "lasting effect")
        wound = _wound_of(runner, self.wound)
        severity = MORTAL_SEVERITY if wound.boxes >= runner.physical_monitor else rows(wound.boxes)
        table.emit(WoundTraded(runner.id, wound.id, severity, self.effect))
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
