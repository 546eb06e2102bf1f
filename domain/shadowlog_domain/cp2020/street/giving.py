"""What the shared `give` hands over, and what becomes of gear when a sheet is imported again."""

from collections.abc import Iterable

from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.cp2020.choices import owned
from shadowlog_domain.cp2020.combat.actions import take_action
from shadowlog_domain.cp2020.combat.holding import require_within_reach
from shadowlog_domain.cp2020.combat.ranges import require_reach
from shadowlog_domain.cp2020.harm.conditions import dealer
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Scene
from shadowlog_domain.cp2020.sheet.currency import centimes_of, money
from shadowlog_domain.cp2020.sheet.gear import Armor, Gear, Gun, Item, MeleeWeapon
from shadowlog_domain.cp2020.sheet.punk import Punk, possession
from shadowlog_domain.cp2020.street.belongings import GearGained, GearLost, named_apart
from shadowlog_domain.cp2020.street.cash import CashChanged
from shadowlog_domain.kit import Asking, Belongings, CharacterId, Choice, Event, Names, Outcome, Table, listing

Loose = Armor | Gun | MeleeWeapon | Item
_FITTINGS = ("smart", "laser_sight", "scope")


def _loose(punk: Punk) -> list[Loose]:
    """All but implants."""
    return [*punk.items, *punk.weapons, *(piece for piece in punk.armor if not piece.implanted)]


def _as_received(thing: Loose, receiver: Punk) -> Gear:
    """Armour is carried, a weapon put away and a chip out of its socket, so nothing on their sheet can refuse it."""
    taken = {it.name.casefold() for it in receiver.belongings()}
    match thing:
        case Armor():
            return Gear(armor=(named_apart(replace(thing, worn=False), taken),))
        case Gun():
            return Gear(guns=(named_apart(replace(thing, held=False), taken),))
        case MeleeWeapon():
            return Gear(melee_weapons=(named_apart(replace(thing, held=False), taken),))
        case Item():
            return Gear(items=(named_apart(replace(thing, chipped_in=False), taken),))


class Pockets(Belongings[Scene]):
    currency = "Livre"

    def gear(self, asking: Asking[Scene]) -> Iterable[Choice]:
        return owned(_loose)(asking)

    def give_money(self, table: Table[Scene], giver: str, receiver: str, amount: int) -> None:
        punk, centimes = dealer(table, giver), centimes_of(amount)
        kit.charge(table, punk, punk.cash_centimes, centimes, money, CashPassed(giver, -centimes, "by hand"), "money")
        table.emit(CashPassed(receiver, centimes, "by hand"))

    def give_gear(self, table: Table[Scene], giver: str, receiver: str, gear: str) -> None:
        """In a fight it takes an action, and the two must be within reach."""
        punk = dealer(table, giver)
        thing = possession(punk, _loose(punk), gear, "gear")
        if not punk.disabled():  # Otherwise the GM is moving it for them.
            if isinstance(thing, Gun | MeleeWeapon):
                require_within_reach(punk, thing, "gear")
            if giver in table.scene.fighters:
                require_reach(table, punk, table.scene.punk(receiver))
            take_action(table, punk)
        table.emit(GearHandedOver(giver, thing.name))
        table.emit(GearReceived(receiver, _as_received(thing, table.scene.punk(receiver))))

    def refiled(self, table: Table[Scene], old: Punk, new: Punk) -> Punk:
        """No file has a gun's fittings."""
        if not table.has(Changes.IMPORTS_KEEP_FITTINGS):
            return new
        kept = {it.name for it in new.belongings()}
        if gone := tuple(it.name for it in old.belongings() if it.name not in kept):
            table.emit(GearNotInTheFile(old.id, gone))
        fitted = {gun.name: {it: True for it in _FITTINGS if getattr(gun, it)} for gun in old.guns}
        return replace(new, guns=tuple(replace(gun, **fitted.get(gun.name, {})) for gun in new.guns))


class GearNotInTheFile(Event[Scene], tag="cp2020.gear_not_in_the_file"):
    seen_by = "owner"

    character: CharacterId
    gear: tuple[str, ...]

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} loses what the file lacks: {listing(self.gear)}."


# The shared event tells of the gift, and is its one outcome. These change the two sheets.


class CashPassed(CashChanged, tag="cp2020.cash_passed"):
    rank = "detail"

    def outcomes(self) -> Iterable[Outcome]:
        return ()


class GearHandedOver(GearLost, tag="cp2020.gear_handed_over"):
    rank = "detail"

    def outcomes(self) -> Iterable[Outcome]:
        return ()


class GearReceived(GearGained, tag="cp2020.gear_received"):
    rank = "detail"

    def outcomes(self) -> Iterable[Outcome]:
        return ()
