"""The two tables of area wounds: what cripples a part, and what destroys it."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from shadowlog_domain.cp2020.combat.holding import lose_grip
from shadowlog_domain.cp2020.harm.saves import Died, collapse, knock_down
from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.scene import Options, Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import FRACTURES, PARTS, Injury, InjuryKind, Location
from shadowlog_domain.cp2020.sheet.folding import LIMBS_R1
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.cp2020.sheet.states import injury_id
from shadowlog_domain.cp2020.sheet.stats import Stat, rating_of
from shadowlog_domain.kit import DAY, Outcome, Table, d, d6

Severity = Literal["crippled", "destroyed", "severed"]

REGULAR_MENDING = 8 * DAY
UNSET_MENDING = 5 * REGULAR_MENDING

# By d10: three faces for each organ, and the 10 for the spine.
_TORSO: tuple[InjuryKind, ...] = ("punctured_lungs", "ruptured_organs", "gut_wound", "shattered_spine")


def severity_of(options: Options, location: Location, damage: int) -> Severity | None:
    part = PARTS[location]
    leeway = options.wound_thresholds == "at_or_over"
    if part.severed and damage >= part.severed:
        return "severed"
    if damage + leeway > part.destroyed:
        return "destroyed"
    return "crippled" if damage + leeway > part.crippled else None


def injure(table: Table[Scene], character: str, location: Location, severity: Severity) -> None:
    zone = PARTS[location].zone
    punk = table.scene.punk(character)
    if punk.dead:
        return
    if zone == "head" and severity == "crippled":
        _crack_head(table, punk)
    elif zone == "head":
        _destroy_head(table, punk, location)
    elif zone == "torso":
        kind = "broken_rib" if severity == "crippled" else _TORSO[(_die(table, punk, "torso_wound", 10) - 1) // 3]
        _inflict(table, character, kind, location)
        if kind in ("gut_wound", "shattered_spine"):
            knock_down(table, character)
    else:
        lost = {injury.kind for injury in punk.injuries if injury.location == location}
        if "severed" not in lost and (severity == "severed" or "destroyed" not in lost):
            _inflict(table, character, "broken_bone" if severity == "crippled" else severity, location)
            lose_grip(table, punk)


def _crack_head(table: Table[Scene], punk: Punk) -> None:
    if _die(table, punk, "head_wound", 6) < 6:
        _inflict(table, punk.id, "skull_fracture", "skull")
    else:
        _inflict(table, punk.id, "lost_left_eye" if _die(table, punk, "eye", 10) % 2 else "lost_right_eye", "face")


def _destroy_head(table: Table[Scene], punk: Punk, location: Location) -> None:
    face = _die(table, punk, "head_wound", 6)
    if face >= 4:
        table.emit(Died(punk.id, f"a wound to the {location}"))
        return
    if face == 1:
        _inflict(table, punk.id, "brain_damage", "skull")
        table.emit(BrainDamaged(punk.id, *table.roll("brain_damage", d6(3), by=punk, seen_by="table")))
    else:
        _inflict(table, punk.id, "deaf" if face == 2 else "blind", "face")
    _inflict(table, punk.id, "coma", "skull")
    collapse(table, punk.id)


def _die(table: Table[Scene], punk: Punk, what: str, sides: int) -> int:
    return table.roll(what, d(sides), by=punk, seen_by="table")[0]


def _inflict(table: Table[Scene], character: str, kind: InjuryKind, location: Location) -> None:
    table.emit(Injured(character, kind, location, UNSET_MENDING if kind in FRACTURES else None))


class Injured(Aftermath, tag="cp2020.injured"):
    """It takes the place of the same injury, and on a limb of any other at that location."""

    seen_by = "table"

    kind: InjuryKind
    location: Location
    mends_in: int | None

    def change(self, punk: Punk, scene: Scene) -> Punk:
        new = Injury(self.kind, self.location, mends_at=self.mends_in and scene.clock + self.mends_in)
        limb = self.location in LIMBS_R1
        others = (old for old in punk.injuries if not (old.same_as(new) or (limb and old.location == new.location)))
        return replace(punk, injuries=(*others, new))

    def told(self, name: str) -> str:
        return f"{name} is injured: {Injury(self.kind, self.location)}."

    def consequences(self) -> Iterable[Consequence]:
        injury = str(Injury(self.kind, self.location))
        yield Consequence(injury, injury)

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("condition", "", target=self.character, result=injury_id(Injury(self.kind, self.location)))


class BrainDamaged(SheetEvent, tag="cp2020.brain_damaged"):
    seen_by = "owner"
    rank = "detail"

    int_lost: int
    ref_lost: int
    tech_lost: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        losses: dict[Stat, int] = {"int": self.int_lost, "ref": self.ref_lost, "tech": self.tech_lost}
        left: dict[str, int] = {stat: max(1, rating_of(punk.stats, stat) - lost) for stat, lost in losses.items()}
        return replace(punk, stats=replace(punk.stats, **left))

    def told(self, name: str) -> str:
        return f"{name} loses {self.int_lost} INT, {self.ref_lost} REF and {self.tech_lost} TECH for good."


class InjuryMended(Aftermath, tag="cp2020.injury_mended"):
    seen_by = "table"

    kind: InjuryKind
    location: Location

    def change(self, punk: Punk, scene: Scene) -> Punk:
        mended = Injury(self.kind, self.location)
        return replace(punk, injuries=tuple(injury for injury in punk.injuries if not injury.same_as(mended)))

    def told(self, name: str) -> str:
        return f"{name} recovers from the {Injury(self.kind, self.location)}."

    def consequences(self) -> Iterable[Consequence]:
        injury = str(Injury(self.kind, self.location))
        yield Consequence(injury, f"{injury} mended")

    def outcomes(self) -> Iterable[Outcome]:
        mended = injury_id(Injury(self.kind, self.location))
        yield Outcome("condition", "", target=self.character, result=f"no longer {mended}")
