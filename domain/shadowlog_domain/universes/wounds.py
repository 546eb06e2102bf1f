"""Damage. Stun adds up on one track; each physical wound starts from the first box of the other."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from shadowlog_domain.kit import (
    MINUTE,
    Command,
    ConditionChanged,
    Event,
    Later,
    Names,
    Outcome,
    Table,
    Term,
    about,
    reckon,
)
from shadowlog_domain.universes.common import SheetEvent
from shadowlog_domain.universes.effects import let_go
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state import revision_1, tokens
from shadowlog_domain.universes.state.basics import Boxes, DamageKind, Subject, half_up
from shadowlog_domain.universes.state.gear import SIGNED_AP, ArmorPiercing
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.sheet import HEALTH_GAUGES
from shadowlog_domain.universes.state.traits import Wound, in_boxes


class Damage(Command[Scene], tag="universes.damage"):
    """Deal damage, less armour and half the character's Physical.

    A full row of 3 boxes costs a token from every pool, now and at each refill. Two rows add -1 to all
    actions, and three make it -2. Nobody stays up with every box marked, and after a wound they are
    dying. `ap` is how much armour is ignored; set `armor` to false where none applies.
    """

    doubts = SIGNED_AP | {
        "drain|casting|biofeedback|dumpshock|poison|toxin|gas": "Say whether armour counts, as in: no armour.",
        "mark|marks|box|boxes": "Damage is soaked first. Give its value before the soak, with takes.",
    }
    also_called = (
        "hurt",
        "<character> take|suffer <value>",
        "<character> receive|get <value> <kind>",
        "hit <character> for",
        "deal|do|inflict|apply|give|add|mark <value> [box] [of] <kind>",
        "deal <value>",
        "<value> [box] [of] <kind> [damage] to|on",
        "<character> is hit for",
        "<value> p to|on {kind=physical}",
        "<value> s to|on {kind=stun}",
    )
    phrases = (
        "[for] <value> [box]",
        "[of] damage",
        "of <kind>",
        "p {kind=physical}",
        "s {kind=stun}",
        "box [of]",
        "from <...>",
    )

    character: Subject
    kind: Annotated[DamageKind, about("The kind of damage.")]
    value: Annotated[Boxes, about("The damage before it is soaked.", label="DV")]
    ap: ArmorPiercing = 0
    armor: Annotated[bool, about("Whether armour counts.", label="Armour")] = True

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        hurt(table, self.character, self.kind, self.value, ap=self.ap, armor=self.armor)


def hurt(
    table: Table[Scene],
    victim: str,
    kind: DamageKind,
    value: int,
    *,
    ap: int = 0,
    armor: bool = True,
    drain: bool = False,
) -> None:
    runner = table.scene.characters[victim]
    worn = max(0, runner.worn_armor - ap) if armor and runner.worn_armor and not drain else 0
    shrugs = drain or kind == "stun" or table.scene.options.physical_soak == "armor_and_physical"
    toughness = half_up(runner.attribute("physical")) if shrugs else 0
    boxes = _after_soak(table, runner, Term("drain" if drain else "DV", value), worn, toughness)
    if boxes <= 0 or (runner.drone and kind == "stun"):
        table.emit(DamageSoaked(victim, kind))
        return
    # A gap in the numbers would tell the others in an area that someone unseen was hurt.
    series = "wh" if runner.hidden and table.has(Changes.NUMBERS_HIDDEN_WOUNDS_APART) else "w"
    table.emit(WoundTaken(victim, kind, boxes, table.new_id(series) if kind == "physical" else None))
    _fall(table, runner)
    if not (now := table.scene.characters[victim]).able:
        let_go(table, now)


def _after_soak(table: Table[Scene], runner: Runner, damage: Term, worn: int, toughness: int) -> int:
    if not table.has(Changes.PLAIN_WORKING):
        terms = (damage, Term("armour", -worn), Term("half Physical", -toughness))
        return reckon(table, runner, "damage after soak", terms)
    soaks = [it for it in (Term("armour", worn), Term("half Physical", toughness)) if it.value]
    soak = reckon(table, runner, "soak", soaks) if soaks else 0
    # As one term, so that a check which cannot know the DV leaves out the whole sum.
    left = Term(f"{damage.source} {damage.value} less soak {soak}", max(0, damage.value - soak))
    return reckon(table, runner, "damage after soak", (left,))


def _fall(table: Table[Scene], before: Runner) -> None:
    now, options = table.scene.characters[before.id], table.scene.options
    if now.dead:
        return
    dying = before.mortally_wounded and before.dies_at is not None
    if now.wounds != before.wounds and now.wounds[-1].boxes >= now.physical_monitor and not dying:
        table.emit(Felled(now.id, "wound", None if now.drone else options.minutes_to_die * MINUTE))
    elif before.able and not now.able:
        table.emit(Felled(now.id, "stun"))
    elif now.able and now.wound_modifier <= options.out_at:
        table.emit(Felled(now.id, "modifiers"))


class DamageSoaked(SheetEvent, tag="universes.damage_soaked"):
    kind: DamageKind

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return runner

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} soaks all of it."

    def headline(self, names: Names, later: Later) -> str:
        return f"{names[self.character]} soaks all the damage."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("harm", "", target=self.character, result="soaked", amount=0, gauge=HEALTH_GAUGES[self.kind])


class WoundTaken(SheetEvent, tag="universes.wound_taken"):
    kind: DamageKind
    boxes: int
    wound: str | None
    """The id of a physical wound."""

    def change(self, runner: Runner, scene: Scene) -> Runner:
        if self.wound:
            wound = Wound(self.wound, min(self.boxes, runner.physical_monitor))
            hit = replace(runner, wounds=(*_with_room(runner.wounds), wound))
        else:
            hit = replace(runner, stun=max(runner.stun, min(runner.stun + self.boxes, runner.stun_monitor)))
        lots = hit.lots
        for pool in {lot.pool for lot in lots} if hit.token_loss > runner.token_loss else ():
            lots = tokens.lost(lots, pool, 1)
        return replace(hit, lots=lots)

    @property
    def harm(self) -> str:
        return f"{in_boxes(self.boxes)} of {self.kind} damage"

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes {self.harm}."

    def headline(self, names: Names, later: Later) -> str:
        return "".join((self.text[:-1], *(f", and is {it}" for it in _new_state(later, self.character)), "."))

    def outcomes(self) -> Iterable[Outcome]:
        gauge = HEALTH_GAUGES[self.kind]
        yield Outcome("harm", "", target=self.character, result=self.kind, amount=self.boxes, gauge=gauge)


def _with_room(wounds: tuple[Wound, ...]) -> tuple[Wound, ...]:
    """Damage is never refused, so a full list forgets its slightest wound."""
    if len(wounds) < revision_1.MAX_WOUNDS:
        return wounds
    slightest = min(wounds, key=lambda wound: wound.boxes)
    return tuple(wound for wound in wounds if wound is not slightest)


class Felled(SheetEvent, tag="universes.felled"):
    seen_by = "table"

    cause: Literal["wound", "stun", "modifiers"]
    dies_in_ms: int | None = None

    @property
    def state(self) -> str:
        return "dying" if self.dies_in_ms else "unconscious" if self.cause == "stun" else "out"

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(
            runner,
            overwhelmed=runner.overwhelmed or self.cause == "modifiers",
            dies_at=scene.clock + self.dies_in_ms if self.dies_in_ms else runner.dies_at,
            resonance_fields={},
        )

    def tell(self, names: Names) -> str:
        how = "falls unconscious" if self.cause == "stun" else "is out"
        return f"{names[self.character]} {how}{', and will die without care' if self.dies_in_ms else ''}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result="dying" if self.dies_in_ms else "unconscious")


def gravity(later: Later, victim: str) -> int:
    """How badly it went for them, as far as the reader may know, so that a headline can give the worst first."""
    return max((_gravity(it) for it in later.events if getattr(it, "character", None) == victim), default=0)


def _gravity(event: Event[Scene]) -> int:
    if isinstance(event, Felled):
        return 4 if event.dies_in_ms else 3
    if isinstance(event, ConditionChanged):
        return 2 if event.condition == "badly hurt" else 1
    return int(isinstance(event, WoundTaken))


def aftermath(later: Later, victim: str, before: type[Event[Scene]]) -> str:
    """What an attack did, as far as the reader may know: "5 boxes of physical damage, badly hurt"."""
    harm = [it.harm for it in later.take(WoundTaken, character=victim, before=before)]
    soaked = ["no damage"] if later.take(DamageSoaked, character=victim, before=before) else []
    return ", ".join((*(harm or soaked), *_new_state(later, victim)))


def _new_state(later: Later, victim: str) -> list[str]:
    felled = [it.state for it in later.take(Felled, character=victim)]
    return [it.condition for it in later.take(ConditionChanged, character=victim)][-1:] or felled[-1:]
