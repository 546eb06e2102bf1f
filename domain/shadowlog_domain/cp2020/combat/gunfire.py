"""What every way of firing shares: a gun that is fit to fire, its rounds, and where they land."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.rolling import Checked, attempt
from shadowlog_domain.cp2020.choices import Other, OwnGun
from shadowlog_domain.cp2020.combat.actions import can_move, take_action
from shadowlog_domain.cp2020.combat.holding import require_a_hand, require_in_hand, require_within_reach, with_gun
from shadowlog_domain.cp2020.combat.lasers import TIMES, Power
from shadowlog_domain.cp2020.combat.recoil import Mode, Support, absorb, modified_recoil
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.harm.hits import NO_COVER, Blow, land, locate, stopping_power
from shadowlog_domain.cp2020.harm.reprieve import suffer_or_ask
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import (
    Fighter,
    Range,
    Scene,
    SheetEvent,
    TurnEvent,
    require_another,
    require_each_once,
)
from shadowlog_domain.cp2020.sheet.anatomy import Aim
from shadowlog_domain.cp2020.sheet.effective import skill_terms
from shadowlog_domain.cp2020.sheet.gear import Gun
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk, possession
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Dice,
    Faces,
    Later,
    Names,
    Offer,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    count_of,
    d6,
    listing,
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
        raise Refusal("not_enough", f"The {gun.name} has {gun.rounds_left} left; this needs {needed}.", field="rounds")


class Volley(NamedTuple):
    """Rounds on their way, and the blows that they have dealt so far, by victim."""

    shooter: Punk
    gun: Gun
    blows: dict[str, list[Blow]]
    range: Range = "close"
    power: Power = "normal"

    def hit(self, table: Table[Scene], character: str, aim: Aim | None = None) -> None:
        """A meat shield takes the round first, and stops its BODY and twice its SP."""
        location = locate(table, table.scene.punk(character), aim)
        damage, cover = self._damage(table), NO_COVER
        if (held := table.scene.shields.get(character)) and self.shooter.id not in (character, held):
            shield = table.scene.punk(held)
            cover = Term("meat shield", shield.stats.body + 2 * stopping_power(table, shield, location, self.gun.fires))
            self.blows.setdefault(held, []).append(land(table, held, location, damage, self.gun.fires))
        self.blows.setdefault(character, []).append(land(table, character, location, damage, self.gun.fires, cover))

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


class Suppress(Firing, tag="cp2020.suppress", kw_only=True):
    """Hose down a zone with automatic fire.

    Each of the `targets` in it rolls REF + Athletics against the rounds divided by its width, or takes 1d6 of them.
    """

    titled = "Suppressive fire"
    also_called = ("suppressing_fire|cover_fire|covering_fire|lay_down_suppressive_fire",)
    phrases = ("[at|on] <targets>",)

    rounds: Annotated[int, Meta(ge=5, le=200), about("How many rounds, in fives.")]
    width_m: Annotated[int, Meta(ge=2, le=200), about("How wide the zone is.", label="Width", unit="m")] = 2
    targets: Annotated[tuple[Other, ...], Meta(max_length=30), about("Everyone in the zone.")] = ()
    range: Annotated[
        Literal["close", "medium", "long", "extreme"], about("How far off it is, which thins buckshot.")
    ] = "close"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for gun in filter(longest_burst, guns_at_hand(asking)):
            given = {"gun": gun.name, "rounds": longest_burst(gun)}
            yield Offer(f"Suppressive fire with the {gun.name}", given, choose=("targets",))

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        gun = self.ready_gun(table, punk)
        require_rounds(gun, "auto", self.rounds, self.rounds)
        require_each_once(table, self.targets, "targets")
        for i, character in enumerate(self.targets):
            require_another(punk, character, f"targets/{i}")
        take_action(table, punk)
        difficulty, left = self.rounds // self.width_m, self.rounds
        table.emit(ZoneSuppressed(punk.id, gun.name, self.rounds, self.width_m))
        table.emit(RoundsSpent(punk.id, gun.name, self.rounds))
        volley = Volley(punk, gun, {}, self.range)
        for target in map(table.scene.punk, self.targets):
            terms, luck = skill_terms(target, "athletics"), target.luck_plan.dodge
            if not (
                can_move(table.scene, target)
                and attempt(table, target.id, "dive for cover", terms, difficulty, luck).made
            ):
                hits = min(left, table.roll("hits", d6(), by=target, seen_by="table")[0])
                left -= hits
                for _ in range(hits):
                    volley.hit(table, target.id)
        volley.settle(table, {})
        absorb(table, punk.id, modified_recoil(gun, "auto", self.rounds, 1, self.support))


class ZoneSuppressed(SheetEvent, tag="cp2020.zone_suppressed"):
    seen_by = "table"

    gun: str
    rounds: int
    width_m: int

    def told(self, name: str) -> str:
        return f"{name} sweeps {self.width_m} m with {self.rounds} rounds from the {self.gun}."

    def headline(self, names: Names, later: Later) -> str:
        clear = [names[dive.character] for dive in later.take(Checked) if dive.made]
        return f"{self.text[:-1]}, missing {listing(clear)}." if clear else self.text
