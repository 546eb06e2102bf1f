"""Reloading, drawing, swapping and picking up, and clearing a jam."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import Result, attempt
from shadowlog_domain.cp2020.choices import Actor, OwnGun, guns_by_kind, owned
from shadowlog_domain.cp2020.combat.actions import ActionsDeclared, has_actions, take_action
from shadowlog_domain.cp2020.combat.holding import (
    WeaponDropped,
    WeaponReadied,
    on_the_floor,
    require_within_reach,
    with_gun,
)
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.revisions import refuse_idle
from shadowlog_domain.cp2020.scene import Fighter, Scene, SheetEvent, TurnEvent
from shadowlog_domain.cp2020.sheet.effective import skill_terms, stat_terms
from shadowlog_domain.cp2020.sheet.gear import Gun, Load, Weapon
from shadowlog_domain.cp2020.sheet.punk import Dropped, Punk, possession
from shadowlog_domain.cp2020.sheet.stats import CheckLuck
from shadowlog_domain.cp2020.street.belongings import require_fit
from shadowlog_domain.kit import (
    Asking,
    Command,
    Later,
    Name,
    Names,
    Offer,
    Refusal,
    Table,
    about,
    one_of,
    spaced,
    total_of,
)


def _to_reload(punk: Punk) -> list[Gun]:
    low = (gun for gun in punk.guns if gun.rounds_left < gun.magazine and gun.spare.get(gun.fires))
    return sorted(low, key=lambda gun: (not gun.held, gun.rounds_left))


def _to_draw(punk: Punk) -> list[Weapon]:
    stowed = (weapon for weapon in punk.weapons if not weapon.held and not on_the_floor(punk, weapon.name))
    return sorted(stowed, key=lambda weapon: weapon.broken)


def _held(punk: Punk) -> list[Weapon]:
    return [weapon for weapon in punk.weapons if weapon.held]


def _dropped(punk: Punk) -> list[Weapon]:
    return [weapon for weapon in punk.weapons if any(thing.weapon == weapon.name for thing in punk.dropped)]


def _jammed(punk: Punk) -> list[Gun]:
    return [gun for gun in punk.guns if gun.jammed]


def _weapons(fitting: Callable[[Punk], Sequence[Weapon]]) -> Meta:
    """With none that fits, any can be named, so that the rule can say what is wrong."""
    return one_of(owned(lambda punk: fitting(punk) or punk.weapons), aliases=guns_by_kind)


class Handling(Command[Scene], kw_only=True):
    role = "player"

    character: Actor
    luck: CheckLuck = 0

    def handler(self, table: Table[Scene]) -> Punk:
        punk = able(table, self.character)
        require_luck(punk, self.luck)
        if not punk.arms:
            raise Refusal("incapacitated", f"{punk.name} has no hand to do it with.", field="character")
        return punk

    def juggle(self, table: Table[Scene], what: str, difficulty: int) -> Result | None:
        """As one of several actions it takes a REF roll, tried again at once if an action is left.

        As the only action of the round it just happens, and there is no result.
        """
        punk = table.scene.punk(self.character)
        fighter = table.scene.fighters.get(punk.id)
        if fighter is None or (fighter.actions == 0 and fighter.declared in (None, 1)):
            if fighter and fighter.declared is None:
                table.emit(ActionsDeclared(punk.id, 1))
            take_action(table, punk)
            return None
        result = _ref_roll(table, punk, what, difficulty, self.luck)
        if not result.made and not result.fumbled and has_actions(table.scene, punk.id):
            return _ref_roll(table, punk, what, difficulty, 0)
        return result


def _ref_roll(table: Table[Scene], punk: Punk, what: str, difficulty: int, luck: int) -> Result:
    return attempt(table, punk.id, what, (*stat_terms(punk, "ref"), *take_action(table, punk)), difficulty, luck)


def _require_a_later_turn(scene: Scene, punk: Punk) -> None:
    if (fighter := scene.fighters.get(punk.id)) and fighter.fumbled:
        raise Refusal("too_soon", f"{punk.name} cannot put a fumble right until the next round.")


class Reload(Handling, tag="cp2020.reload", kw_only=True):
    """Fill a gun from its spare rounds, or change to another `load`.

    As one of several actions it takes a REF roll of 12, and a failure is tried again with the next action. A critical
    failure drops the magazine. Declare your actions first, or it takes the whole turn and needs no roll.
    """

    also_called = (
        "load|change_mag|swap_mag|change_magazine",
        "slap|put fresh|new mag|magazine|clip in|into",
        "slap|put in fresh|new mag|magazine|clip",
        "fresh|new mag|magazine|clip [in|into]",
        "recharge",
    )

    gun: Annotated[OwnGun, about("Which gun.")]
    load: Annotated[Load | None, about("What to load, if not what is in it.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if punk := asking.actor():
            for gun in _to_reload(punk):
                yield Offer(f"Reload the {gun.name}", {"gun": gun.name}, now=gun.held and not gun.rounds_left)
            for gun in punk.guns:
                for load in sorted(load for load, rounds in gun.spare.items() if rounds and load != gun.fires):
                    yield Offer(f"Load the {gun.name} with {spaced(load)} rounds", {"gun": gun.name, "load": load})

    def play(self, table: Table[Scene]) -> None:
        punk = self.handler(table)
        gun = possession(punk, punk.guns, self.gun, "gun")
        load = self.load or gun.fires
        require_within_reach(punk, gun, "gun")
        require_fit(gun, load, "load")
        room = gun.magazine - (gun.rounds_left if load == gun.fires else 0)
        if room <= 0:
            raise Refusal("invalid", f"The {gun.name} is full.", field="gun")
        if not (rounds := min(room, gun.spare.get(load, 0))):
            raise Refusal("not_enough", f"{punk.name} has no spare {spaced(load)} rounds for it.", field="load")
        result = self.juggle(table, "reload", 12)
        if result is None or result.made:
            table.emit(Reloaded(punk.id, gun.name, load))
        elif result.fumbled:
            table.emit(MagazineDropped(punk.id, gun.name, load, rounds, difficulty=10))


class Reloaded(SheetEvent, tag="cp2020.reloaded"):
    """What was left in the gun goes back among the spares, and the gun is filled from them."""

    seen_by = "table"

    gun: str
    load: Load

    def change(self, punk: Punk, scene: Scene) -> Punk:
        def refilled(gun: Gun) -> Gun:
            gun = gun.restocked(gun.fires, gun.rounds_left)
            rounds = min(gun.magazine, gun.spare.get(self.load, 0))
            return replace(gun.restocked(self.load, -rounds), fires=self.load, loaded=rounds)

        return with_gun(punk, self.gun, refilled)

    def told(self, name: str) -> str:
        return f"{name} reloads the {self.gun}."


class MagazineDropped(SheetEvent, tag="cp2020.magazine_dropped"):
    seen_by = "table"

    gun: str
    load: Load
    rounds: int
    difficulty: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        punk = with_gun(punk, self.gun, lambda gun: gun.restocked(self.load, -self.rounds))
        return replace(punk, dropped=(*punk.dropped, Dropped(self.gun, self.difficulty, self.load, self.rounds)))

    def told(self, name: str) -> str:
        return f"{name} drops the fresh magazine for the {self.gun}."


class Draw(Handling, tag="cp2020.draw", kw_only=True):
    """Draw a weapon, or swap it for the one that you are `replacing`.

    As one of several actions it takes a REF roll of 12, or 10 if the `old` weapon is just dropped or left on its
    sling. A failure is tried again with the next action, and a critical failure drops the new weapon. In a hasty
    action, drawing is free and needs no roll.
    """

    also_called = ("swap", "pull|pull_out|take_out|get_out|unholster|unsheathe|ready|wield|equip|switch_to")
    phrases = ("in_place_of|instead_of <replacing>",)

    weapon: Annotated[Name, _weapons(_to_draw), about("What to draw.")]
    replacing: Annotated[Name | None, _weapons(_held), about("The weapon in hand that it replaces.")] = None
    old: Annotated[
        Literal["stowed", "slung", "dropped"], about("What becomes of that one. Not stowing it makes the roll easier.")
    ] = "stowed"

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and (stowed := _to_draw(punk)):
            has_gun_out = any(gun.held for gun in punk.guns)
            now = not stowed[0].broken and not has_gun_out and (isinstance(stowed[0], Gun) or not _held(punk))
            if any(_has_hands_for(punk, weapon) for weapon in stowed):
                yield Offer(now=now)
            if _held(punk):
                yield Offer("Swap weapons", choose=("replacing", "old"))

    def play(self, table: Table[Scene]) -> None:
        punk = self.handler(table)
        weapon = possession(punk, punk.weapons, self.weapon, "weapon")
        require_within_reach(punk, weapon)
        if weapon.held:
            raise Refusal("invalid", f"The {weapon.name} is in hand already.", field="weapon")
        refuse_idle(table, "old", self.old != "stowed" and not self.replacing, "Say which weapon it replaces.")
        old = _in_hand(punk, self.replacing, "replacing") if self.replacing else None
        if not _has_hands_for(punk, weapon, old):
            raise Refusal(
                "against_the_rules", f"{punk.name}'s hands are full. Say what it replaces.", field="replacing"
            )
        let_go = old is not None and self.old != "stowed"
        fighter = table.scene.fighters.get(punk.id)
        result = None
        if fighter and fighter.hasty and not fighter.drew_in_haste:
            table.emit(DrewInHaste(punk.id))
        else:
            result = self.juggle(table, "draw", 10 if let_go else 12)
        drawn = result is None or result.made
        if old and (drawn or let_go):
            _release(table, punk, old, drop=self.old == "dropped")
        if drawn:
            table.emit(WeaponReadied(punk.id, weapon.name, held=True))
        elif result and result.fumbled:
            table.emit(WeaponDropped(punk.id, weapon.name, difficulty=10))


def _in_hand(punk: Punk, name: str, field: str) -> Weapon:
    return possession(punk, _held(punk), name, "weapon in hand", field)


def _has_hands_for(punk: Punk, weapon: Weapon, instead_of: Weapon | None = None) -> bool:
    busy = sum(other.hands for other in punk.weapons if other.held and other is not instead_of)
    return busy == 0 or busy + weapon.hands <= punk.arms


def _release(table: Table[Scene], punk: Punk, weapon: Weapon, *, drop: bool) -> None:
    table.emit(WeaponDropped(punk.id, weapon.name, 0) if drop else WeaponReadied(punk.id, weapon.name, held=False))


class DrewInHaste(TurnEvent, tag="cp2020.drew_in_haste"):
    seen_by = "table"
    rank = "detail"

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, drew_in_haste=True)

    def told(self, name: str) -> str:
        return f"{name} makes a fast draw."


class Stow(Command[Scene], tag="cp2020.stow"):
    """Put a weapon away, which takes an action, or `drop` it, which does not."""

    role = "player"
    titled = "Put away"
    also_called = ("holster", "sheathe|sling", "put <weapon> away", "drop {drop}")

    character: Actor
    weapon: Annotated[Name, _weapons(_held), about("Which weapon in hand.")]
    drop: Annotated[bool, about("Whether to let it fall, which takes no action.")] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and _held(punk):
            yield Offer()
            yield Offer("Drop", {"drop": True})

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        weapon = _in_hand(punk, self.weapon, "weapon")
        if not self.drop:
            take_action(table, punk)
        _release(table, punk, weapon, drop=self.drop)


class PickUp(Handling, tag="cp2020.pick_up", kw_only=True):
    """Pick up a dropped weapon, or with `magazine` the magazine for it.

    In a fight it takes an action, and a REF roll if the thing was fumbled: 10 after a reload or a draw, and 13, in a
    later round, after an attack.
    """

    weapon: Annotated[Name, _weapons(_dropped), about("Which weapon.")]
    magazine: Annotated[bool, about("Whether it is the magazine that was dropped.")] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if punk := asking.actor():
            for weapon, magazine in dict.fromkeys((thing.weapon, bool(thing.load)) for thing in punk.dropped):
                label = f"Pick up the {'magazine for the ' * magazine}{weapon}"
                yield Offer(label, {"weapon": weapon, "magazine": magazine}, now=not _held(punk))

    def play(self, table: Table[Scene]) -> None:
        punk = self.handler(table)
        weapon = possession(punk, punk.weapons, self.weapon, "weapon")
        if not (thing := on_the_floor(punk, weapon.name, magazine=self.magazine)):
            what = f"magazine for the {weapon.name}" if self.magazine else weapon.name
            raise Refusal("invalid", f"{punk.name} has not dropped the {what}.", field="weapon")
        _require_a_later_turn(table.scene, punk)
        if not thing.difficulty or punk.id not in table.scene.fighters:
            take_action(table, punk)
        elif not _ref_roll(table, punk, "grab", thing.difficulty, self.luck).made:
            return
        table.emit(PickedUp(punk.id, weapon.name, self.magazine))
        if not self.magazine and _has_hands_for(punk, weapon):
            table.emit(WeaponReadied(punk.id, weapon.name, held=True))


class PickedUp(SheetEvent, tag="cp2020.picked_up"):
    seen_by = "table"

    weapon: str
    magazine: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        thing = on_the_floor(punk, self.weapon, magazine=self.magazine)
        if thing and thing.load:
            punk = with_gun(punk, self.weapon, partial(Gun.restocked, load=thing.load, rounds=thing.rounds))
        left = list(punk.dropped)
        if thing:
            left.remove(thing)
        return replace(punk, dropped=tuple(left))

    def told(self, name: str) -> str:
        return f"{name} picks up the {'magazine for the ' if self.magazine else ''}{self.weapon}."

    def headline(self, names: Names, later: Later) -> str:
        later.take(WeaponReadied, character=self.character)
        return self.text


class ClearJam(Handling, tag="cp2020.clear_jam", kw_only=True):
    """Clear a misfeed in a later round, with Weaponsmith against 15 or the gun's own skill against 20.

    Unless `using` says which, it takes the one with the better odds.
    """

    also_called = ("unjam",)

    gun: Annotated[Name, _weapons(_jammed), about("Which gun.")]
    using: Annotated[
        Literal["weaponsmith", "firearm_skill"] | None, about("Which skill, if not the one with the better odds.")
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for gun in _jammed(punk) if (punk := asking.actor()) else ():
            yield Offer(f"Clear the {gun.name}", {"gun": gun.name}, now=gun.held)

    def play(self, table: Table[Scene]) -> None:
        punk = self.handler(table)
        gun = possession(punk, punk.guns, self.gun, "gun")
        if not gun.jammed:
            raise Refusal("invalid", f"The {gun.name} is not jammed.", field="gun")
        require_within_reach(punk, gun, "gun")
        _require_a_later_turn(table.scene, punk)
        ways = {
            "weaponsmith": (skill_terms(punk, "weaponsmith"), 15),
            "firearm_skill": (skill_terms(punk, gun.fired_with, "ref"), 20),
        }
        best = max(ways.values(), key=lambda way: total_of(way[0]) - way[1])
        terms, difficulty = ways[self.using] if self.using else best
        if attempt(table, punk.id, "clearing roll", (*terms, *take_action(table, punk)), difficulty, self.luck).made:
            table.emit(JamSet(punk.id, gun.name, jammed=False))


class JamSet(SheetEvent, tag="cp2020.jam_set"):
    seen_by = "table"

    gun: str
    jammed: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        return with_gun(punk, self.gun, lambda gun: replace(gun, jammed=self.jammed))

    def told(self, name: str) -> str:
        return f"{name}'s {self.gun} {'jams' if self.jammed else 'is clear'}."
