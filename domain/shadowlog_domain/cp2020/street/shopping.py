"""Finding a supplier, which takes game time, and buying."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import attempt
from shadowlog_domain.cp2020.choices import fighter_asked
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.currency import Currency, centimes_of
from shadowlog_domain.cp2020.sheet.effective import skill_terms
from shadowlog_domain.cp2020.sheet.gear import MAX_THINGS, Availability, Gear, Thing
from shadowlog_domain.cp2020.sheet.punk import Punk, Search
from shadowlog_domain.cp2020.sheet.stats import CheckLuck, ClaimedModifier
from shadowlog_domain.cp2020.street.belongings import (
    NO_PLAIN_ITEM,
    GearGained,
    fitted,
    require_as_sold,
    require_something,
)
from shadowlog_domain.cp2020.street.cash import charge
from shadowlog_domain.kit import (
    DAY,
    HOUR,
    WEEK,
    Asking,
    CharacterId,
    Command,
    Name,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    duration,
    require_capacity,
)


class _Hunt(NamedTuple):
    ms: int
    difficulty: int


# The first row is an everyday thing in a shop.
_HUNTS = (_Hunt(0, 0), _Hunt(12 * HOUR, 10), _Hunt(DAY, 15), _Hunt(3 * DAY, 20), _Hunt(WEEK, 25), _Hunt(2 * WEEK, 30))
_ROW: dict[Availability, int] = {"everyday": 1, "common": 2, "uncommon": 3, "poor": 4, "rare": 5}


def _search_for(punk: Punk, item: str) -> Search | None:
    return next((search for search in punk.searches if search.item.casefold() == item.casefold()), None)


class FindSupplier(Command[Scene], tag="cp2020.find_supplier"):
    """Roll Streetwise to find someone who sells an item. The search ends when its time has passed on the clock.

    Everyday takes 12 hours and a roll of 10, common a day and 15, uncommon 3 days and 20, poor a week and 25, rare
    2 weeks and 30. A `legal` shop is one row easier, and each 5 of margin one row quicker. After a failure, the same
    time must pass before another try. A fixer may roll Streetdeal.
    """

    role = "player"
    also_called = ("find",)

    character: Annotated[CharacterId, about("Who looks.")]
    item: Annotated[Name, about("What they are after.")]
    availability: Annotated[Availability, about("How hard it is to find.", claim=True)]
    legal: Annotated[bool, about("Whether a shop will do, which is easier.", claim=True)] = False
    skill: Annotated[Literal["streetwise", "streetdeal"], about("Which skill.")] = "streetwise"
    luck: CheckLuck = 0
    modifier: ClaimedModifier = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not fighter_asked(asking):
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        require_luck(punk, self.luck)
        self._check(punk, table.scene.clock)
        row, found = _ROW[self.availability] - self.legal, True
        if difficulty := _HUNTS[row].difficulty:
            terms = (*skill_terms(punk, self.skill), Term("modifier", self.modifier))
            result = attempt(table, punk.id, f"{self.skill} check", terms, difficulty, self.luck)
            if found := result.made:
                row = max(0, row - (result.total - difficulty) // 5)
        table.emit(SearchBegun(punk.id, self.item, self.availability, found, _HUNTS[row].ms))

    def _check(self, punk: Punk, now: int) -> None:
        earlier = _search_for(punk, self.item)
        if earlier and earlier.ends_at is not None:
            detail = f"{punk.name}'s last search for that has {duration(earlier.ends_at - now)} to run."
            raise Refusal("too_soon", detail, field="item")
        if not earlier:
            require_capacity(len(punk.searches), MAX_THINGS, "suppliers", on=punk, field="item")
        if self.skill == "streetdeal" and not punk.skill("streetdeal"):
            raise Refusal("against_the_rules", f"{punk.name} has no Streetdeal.", field="skill")


def _other_searches(punk: Punk, item: str) -> tuple[Search, ...]:
    return tuple(search for search in punk.searches if search.item.casefold() != item.casefold())


class SearchBegun(SheetEvent, tag="cp2020.search_begun"):
    seen_by = "owner"

    item: str
    availability: Availability
    found: bool
    ms: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        search = Search(self.item, self.availability, self.found, scene.clock + self.ms if self.ms else None)
        return replace(punk, searches=(*_other_searches(punk, self.item), search))

    def told(self, name: str) -> str:
        if not self.found:
            return f"{name} finds nobody selling {self.item}, and may try again in {duration(self.ms)}."
        return f"{name} finds a supplier of {self.item} {f'in {duration(self.ms)}' if self.ms else 'at once'}."


class SearchEnded(SheetEvent, tag="cp2020.search_ended"):
    seen_by = "owner"

    item: str
    found: bool

    def change(self, punk: Punk, scene: Scene) -> Punk:
        search = _search_for(punk, self.item)
        kept = (replace(search, ends_at=None),) if search and self.found else ()
        return replace(punk, searches=(*_other_searches(punk, self.item), *kept))

    def told(self, name: str) -> str:
        return f"{name} can now buy {self.item}." if self.found else f"{name} may look for {self.item} again."


class Buy(Command[Scene], tag="cp2020.buy"):
    """Buy gear at its price. Anything but an everyday thing from a `legal` shop needs a supplier found under its name.

    Weapons from When Gravity Fails cost five times as much and are rare. Its armour, and Moddies, Slinks, Skips and
    their accessories, cost double. Prices are read in `currency`. With `supplied`, the GM waives the supplier.
    """

    role = "player"
    also_called = ("purchase",)
    phrases = (
        "<gear.items.name>",
        "for|at|price <gear.items.price> [lv|livre]",
        "gun <gear.guns.name> [,] <gear.guns.kind> <gear.guns.damage> [for|price] <gear.guns.price>",
        "weapon <gear.melee_weapons.name> <gear.melee_weapons.damage> [for|price] <gear.melee_weapons.price>",
        "armour <gear.armor.name> sp <gear.armor.sp> [for|price] <gear.armor.price>",
        "on|covers|covering <gear.armor.covers>",
    )
    doubts = {
        "illegal|stolen|smuggled|black_market {legal=false}": "If it comes from no shop, end with: not legal.",
    }
    doubts_in = {
        "gear.items.name": {
            NO_PLAIN_ITEM: (
                "It would be a plain item. Say gun, weapon or armour first, as in: buy weapon Knife 1d6 for 20."
                " For ammunition, use the form."
            )
        }
    }

    character: Annotated[CharacterId, about("Who buys.")]
    gear: Annotated[Gear, about("What they buy, with its prices.", claim=True)]
    legal: Annotated[bool, about("Whether it comes from a shop.")] = True
    currency: Currency = "livre"
    supplied: Annotated[bool, about("Whether no supplier is needed. It is the GM's to say.")] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not fighter_asked(asking):
            yield Offer()

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Nothing is taken to be free."""
        gear: Any = asking.given.get("gear") or {}
        return {f"gear.{kind}.price": ... for kind in ("items", "guns", "melee_weapons", "armor") if kind in gear}

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        require_something(self.gear)
        require_as_sold(self.gear)
        if self.supplied:
            table.require_gm("waive the supplier", "supplied")
        else:
            for thing in self.gear.things():
                self._require_supplier(punk, thing)
        if any(piece.implanted for piece in self.gear.armor):
            raise Refusal("against_the_rules", "Implanted armour takes surgery.", field="gear/armor")
        gear = fitted(punk, self.gear)
        charge(table, punk, centimes_of(gear.cost(), self.currency), "shopping", "gear")
        table.emit(GearGained(punk.id, gear))

    def _require_supplier(self, punk: Punk, thing: Thing) -> None:
        rarity, search = thing.rarity(), _search_for(punk, thing.name)
        if self.legal and rarity == "everyday":
            return
        if not search or not search.found or _ROW[search.availability] < _ROW[rarity]:
            detail = f"{punk.name} must find a supplier of {thing.name} ({rarity}) first."
            raise Refusal("against_the_rules", detail, field="gear")
        if search.ends_at is not None:
            raise Refusal("too_soon", f"{punk.name} has yet to reach the supplier of {thing.name}.", field="gear")
