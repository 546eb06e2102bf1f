"""What every way of firing shares: a gun that is fit to fire, its rounds, and where they land."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import OwnGun
from shadowlog_domain.cp2020.combat.holding import require_a_hand, require_in_hand, require_within_reach, with_gun
from shadowlog_domain.cp2020.combat.lasers import TIMES, Power
from shadowlog_domain.cp2020.combat.recoil import Mode, Support
from shadowlog_domain.cp2020.harm.cover import cover_of
from shadowlog_domain.cp2020.harm.hits import NO_COVER, Blow, land, locate, stopping_power
from shadowlog_domain.cp2020.harm.reprieve import suffer_or_ask
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import (
    Fighter,
    Range,
    Scene,
    TurnEvent,
)
from shadowlog_domain.cp2020.sheet.anatomy import Aim
from shadowlog_domain.cp2020.sheet.gear import Gun
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk, possession
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Dice,
    Faces,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    count_of,
    parse,
)

# The dice that a load of shot loses as it spreads.
_SPREAD: dict[Range, int] = {"medium": 1, "long": 2, "extreme": 3}


class Firing(Command[Scene], kw_only=True):
    role = "player"
    known_beforehand = ("costs", "attack")

    character: Annotated[CharacterId, about("Who fires.")]
    gun: Annotated[OwnGun, about("Which gun.")]
    support: Annotated[Support, about("What it rests on, which lessens the recoil.", claim=True)] = "none"

    def reads_secrets(self, seat: Seat) -> bool:
        """Rounds can find a meat shield or a bystander whom the command does not name."""
        return not seat.sees_all

    def ready_gun(self, table: Table[Scene], punk: Punk) -> Gun:
        gun = possession(punk, punk.guns, self.gun, "gun")
        if self.support != "mounted":
            require_in_hand(table.scene, punk, gun, "gun")
        elif table.has(Changes.MOUNTED_GUNS_NEED_A_GUNNER):
            require_within_reach(punk, gun, "gun")
            require_a_hand(punk, gun, "gun")
        if gun.broken or gun.jammed:
            raise Refusal(
                "against_the_rules", f"The {gun.name} is {'broken' if gun.broken else 'jammed'}.", field="gun"
            )
        if gun.hands > punk.arms and self.support == "none":
            raise Refusal("incapacitated", f"The {gun.name} takes two sound arms, or a support.", field="gun")
        return gun


def guns_at_hand(asking: Asking[Scene]) -> list[Gun]:
    """In a fight, only what has been drawn."""
    punk = asking.actor()
    return [gun for gun in punk.guns if gun.held or punk.id not in asking.scene.fighters] if punk else []


def only_gun(asking: Asking[Scene], *, automatic: bool) -> dict[str, Any]:
    """What a line means that names no gun, if only one at hand could fire."""
    guns = [it.name for it in guns_at_hand(asking) if it.automatic or not automatic]
    return {"gun": guns[0]} if len(guns) == 1 else {}


def longest_burst(gun: Gun) -> int:
    """The most rounds that it could fire on full auto now."""
    return min(gun.rate_of_fire, gun.rounds_left) // 5 * 5 if gun.automatic else 0


def require_rounds(gun: Gun, mode: Mode, rounds: int, needed: int) -> None:
    if mode != "single" and not gun.automatic:
        raise Refusal("against_the_rules", f"The {gun.name} is not automatic.", field="gun")
    if mode == "auto" and rounds % 5:
        raise Refusal("against_the_rules", "Automatic fire goes in fives.", field="rounds")
    if mode != "burst" and rounds > gun.rate_of_fire:
        raise Refusal("against_the_rules", f"The {gun.name}'s rate of fire is {gun.rate_of_fire}.", field="rounds")
    if needed > gun.rounds_left:
        detail = f"The {gun.name} has {gun.rounds_left} left; this needs {needed}."
        raise Refusal("not_enough", detail, field="rounds" if gun.rounds_left else "gun")


def require_alive(table: Table[Scene], target: Punk, field: str) -> None:
    if target.dead and table.has(Changes.THE_DEAD_ARE_NO_TARGETS):
        raise Refusal("against_the_rules", f"{target.name} is dead already.", field=field)


class Volley(NamedTuple):
    """Rounds on their way, and the blows that they have dealt so far, by victim."""

    shooter: Punk
    gun: Gun
    blows: dict[str, list[Blow]]
    range: Range = "close"
    power: Power = "normal"
    in_the_open: bool = False
    """Whether its victim is on the move, and has left any cover."""

    def hit(self, table: Table[Scene], character: str, aim: Aim | None = None) -> None:
        """A meat shield takes the round first, and stops its BODY and twice its SP."""
        location = locate(table, table.scene.punk(character), aim)
        damage, cover = self._damage(table), NO_COVER
        if (held := table.scene.shields.get(character)) and self.shooter.id not in (character, held):
            shield = table.scene.punk(held)
            cover = Term("meat shield", shield.stats.body + 2 * stopping_power(table, shield, location, self.gun.fires))
            self.blows.setdefault(held, []).append(land(table, held, location, damage, self.gun.fires))
        behind = None if self.in_the_open or character == self.shooter.id else cover_of(table.scene, character)
        blow = land(table, character, location, damage, self.gun.fires, cover, behind)
        self.blows.setdefault(character, []).append(blow)

    def _damage(self, table: Table[Scene]) -> int:
        formula = parse(self.gun.damage)
        lost = _SPREAD.get(self.range, 0) if self.gun.fires == "buckshot" else 0

        def throw(dice: Dice) -> Faces:
            return table.roll(
                "damage", replace(dice, count=max(1, dice.count - lost)), by=self.shooter, seen_by="table"
            )

        return max(0, formula.maximum if self.range == "point_blank" else formula.total(throw)) * TIMES[self.power]

    def settle(self, table: Table[Scene], plans: Mapping[str, LuckPlan | None]) -> None:
        for character, blows in self.blows.items():
            suffer_or_ask(table, character, blows, plans.get(character))


class RoundsSpent(TurnEvent, tag="cp2020.rounds_spent"):
    seen_by = "owner"
    rank = "detail"

    gun: str
    rounds: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return with_gun(punk, self.gun, lambda gun: replace(gun, loaded=max(0, gun.rounds_left - self.rounds)))

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, shots=fighter.shots + 1)

    def told(self, name: str) -> str:
        return f"{name}'s {self.gun} uses {count_of(self.rounds, 'round')}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.rounds, "round")
