"""What is in hand, what is on the floor, and what still works."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from shadowlog_domain.cp2020.headlines import Aftermath, Consequence
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.gear import Gun, Reliability, Weapon, changing
from shadowlog_domain.cp2020.sheet.punk import Dropped, Punk
from shadowlog_domain.kit import Refusal, Table, TellingRefusal, d10, dropping

_FAILS_ON: dict[Reliability, int] = {"very_reliable": 3, "standard": 5, "unreliable": 8}


def with_weapon(punk: Punk, name: str, **changes: bool) -> Punk:
    return replace(
        punk,
        guns=changing(punk.guns, name, lambda gun: replace(gun, **changes)),
        melee_weapons=changing(punk.melee_weapons, name, lambda weapon: replace(weapon, **changes)),
    )


def with_gun(punk: Punk, name: str, change: Callable[[Gun], Gun]) -> Punk:
    return replace(punk, guns=changing(punk.guns, name, change))


def on_the_floor(punk: Punk, name: str, *, magazine: bool = False) -> Dropped | None:
    return next((thing for thing in punk.dropped if thing.weapon == name and bool(thing.load) == magazine), None)


def require_within_reach(punk: Punk, weapon: Weapon, field: str = "weapon") -> None:
    if on_the_floor(punk, weapon.name):
        raise Refusal("against_the_rules", f"{punk.name} must pick up the {weapon.name} first.", field=field)


def require_in_hand(scene: Scene, punk: Punk, weapon: Weapon, field: str = "weapon") -> None:
    """Outside a fight there is time to draw, so nobody need say so."""
    require_within_reach(punk, weapon, field)
    if not weapon.held and punk.id in scene.fighters:
        raise Refusal("against_the_rules", f"{punk.name} must draw the {weapon.name} first.", field=field)
    require_a_hand(punk, weapon, field)


def require_a_hand(punk: Punk, weapon: Weapon, field: str) -> None:
    if not punk.arms:
        raise Refusal("incapacitated", f"{punk.name} has no hand to hold the {weapon.name} in.", field=field)


def holds_up(table: Table[Scene], punk: Punk, weapon: str, reliability: Reliability) -> bool:
    (face,) = table.roll("reliability", d10(), by=punk, seen_by="table")
    held = face > _FAILS_ON[reliability]
    table.emit(ReliabilityRolled(punk.id, weapon, face, held))
    return held


class ReliabilityRolled(SheetEvent, tag="cp2020.reliability_rolled"):
    seen_by = "table"
    rank = "detail"

    weapon: str
    face: int
    held: bool

    def told(self, name: str) -> str:
        return f"{name}'s {self.weapon} {'passes' if self.held else 'fails'} its reliability roll with {self.face}."


class WeaponReadied(SheetEvent, tag="cp2020.weapon_readied"):
    seen_by = "table"

    weapon: str
    held: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return with_weapon(punk, self.weapon, held=self.held)

    def told(self, name: str) -> str:
        return f"{name} has the {self.weapon} in hand." if self.held else f"{name} puts the {self.weapon} away."


class WeaponDropped(Aftermath, tag="cp2020.weapon_dropped"):
    seen_by = "table"

    weapon: str
    difficulty: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        others = (thing for thing in punk.dropped if thing.load or thing.weapon != self.weapon)
        dropped = (*others, Dropped(self.weapon, self.difficulty))
        return replace(with_weapon(punk, self.weapon, held=False), dropped=dropped)

    def told(self, name: str) -> str:
        return f"{name} drops the {self.weapon}."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence(f"dropped {self.weapon}", f"drops the {self.weapon}")


class WeaponBroken(SheetEvent, tag="cp2020.weapon_broken"):
    seen_by = "table"

    weapon: str
    how: str

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return with_weapon(punk, self.weapon, broken=True)

    def told(self, name: str) -> str:
        return f"{name}'s {self.weapon} {self.how}."


class ShieldReleased(Aftermath, tag="cp2020.shield_released"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, shields=dropping(scene.shields, self.character))

    def told(self, name: str) -> str:
        return f"{name} lets go of the meat shield."

    def consequences(self) -> Iterable[Consequence]:
        yield Consequence("shield", "lets go of the meat shield")


def require_no_unseen_hold(table: Table[Scene], *characters: str) -> None:
    """Being held, or holding, stops an action even where the other one is hidden."""
    for pair in sorted(table.scene.shields.items()):
        caught = [id for id in characters if id in pair]
        if caught and not all(table.scene.shows(id, table.seat) for id in pair):
            raise TellingRefusal("against_the_rules", f"{table.scene.punk(caught[0]).name} is caught in a hold.")


def lose_grip(table: Table[Scene], before: Punk) -> None:
    """An arm that has just gone lets fall what it held. The first weapon in hand is in the right, if that works."""
    if not table.has(Changes.RUINED_ARMS_LET_GO):
        return
    now, hands = table.scene.punk(before.id), before.usable("right_arm", "left_arm")
    for i, weapon in enumerate(weapon for weapon in now.weapons if weapon.held):
        if now.arms < before.arms and not now.usable(*hands[i : i + weapon.hands]):
            table.emit(WeaponDropped(now.id, weapon.name, difficulty=0))
