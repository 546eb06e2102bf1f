"""A grenade, from the throw to the blast."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.lighting import sight_terms
from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import roll_check
from shadowlog_domain.cp2020.choices import Other, has_a_foe, owned
from shadowlog_domain.cp2020.combat.actions import take_action
from shadowlog_domain.cp2020.combat.geometry import is_ahead, stepped
from shadowlog_domain.cp2020.combat.ranges import band_at, range_term
from shadowlog_domain.cp2020.harm.blasts import Caught, Exploded, catch, near_to
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.harm.hits import roll_damage
from shadowlog_domain.cp2020.scene import Range, Scene, require_another
from shadowlog_domain.cp2020.sheet.effective import skill_terms
from shadowlog_domain.cp2020.sheet.gear import Blast, Item
from shadowlog_domain.cp2020.sheet.punk import Punk, possession
from shadowlog_domain.cp2020.sheet.stats import CheckLuck, ClaimedModifier
from shadowlog_domain.cp2020.street.belongings import GearLost
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Cost,
    Event,
    Later,
    Name,
    Names,
    Offer,
    Outcome,
    Place,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    d10,
    metres_along,
    one_of,
    reckon,
)

_FRAGMENTATION = Blast("7d6", 5)
_PLAINLY_NAMED = re.compile(r"((frag|fragmentation|hand) )?grenade( [0-9]+)?", re.IGNORECASE)


def _blast_of(item: Item) -> Blast | None:
    """Smoke and gas come in grenades too, so only the plainest names stand for a blast."""
    return item.blast or (_FRAGMENTATION if _PLAINLY_NAMED.fullmatch(item.name) else None)


def _grenades(punk: Punk) -> list[Item]:
    return [item for item in punk.items if _blast_of(item)]


class ThrowGrenade(Command[Scene], tag="cp2020.throw_grenade"):
    """Throw a grenade `at` a place on the map, or at the place of a `target`: REF + Athletics + 1d10.

    Its long range is 10 m for each point of BODY. A miss lands 1d10 m off, in a direction given by another d10.
    It then explodes, and catches whoever is there, the thrower too.
    """

    role = "player"
    titled = "Throw a grenade"
    known_beforehand = ("costs", "throw", "difficulty", "odds")
    also_called = ("throw|toss|lob|chuck|hurl grenade", "throw|toss|lob|chuck|hurl <grenade>", "grenade at <target>")
    phrases = ("[at|on|to] <target>",)
    doubts = {"to <target>": "To attack, say \u201cat\u201d. To hand it over, say \u201cgive\u201d."}

    character: Annotated[CharacterId, about("Who throws.")]
    at: Annotated[Place | None, about("Where it should land.", label="Place")] = None
    target: Annotated[Other | None, about("At whose feet it should land, in place of a place.")] = None
    grenade: Annotated[
        Annotated[Name, one_of(owned(_grenades))] | None, about("Which one, if they carry more than one kind.")
    ] = None
    modifier: ClaimedModifier = 0
    luck: CheckLuck = 0

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (punk := asking.actor()) and _grenades(punk) and asking.scene.stance(punk.id).at:
            if has_a_foe(asking):
                yield Offer("Throw a grenade at someone", choose=("target", "grenade"))
            yield Offer("Throw a grenade at a place", choose=("at", "grenade"))

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Where they are all alike, "a grenade" is the first."""
        grenades = _grenades(punk) if (punk := asking.actor()) else []
        return {"grenade": grenades[0].name} if len(set(map(_blast_of, grenades))) == 1 else {}

    def reads_secrets(self, seat: Seat) -> bool:
        """The blast may catch someone who is hidden."""
        return not seat.sees_all

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        grenade, blast = self._grenade(punk)
        here, aim = self._line(table, punk)
        band = self._range(punk, metres_along(here, aim))
        require_luck(punk, self.luck)
        if not punk.arms:
            raise Refusal("incapacitated", f"{punk.name} has no arm to throw with.", field="character")
        terms = (
            *skill_terms(punk, "athletics", "ref"),
            *sight_terms(table, punk),
            Term("modifier", self.modifier),
            *take_action(table, punk),
        )
        table.emit(GrenadeUsed(punk.id, grenade.name))
        base = Term("still target", table.scene.options.still_target_difficulty)
        against = reckon(table, punk, "difficulty", (base, range_term(table.scene, band)))
        throw = roll_check(table, punk.id, "throw", terms, self.luck)
        lands, off = aim, 0
        if not throw.meets(against):
            (off,) = table.roll("scatter", d10(), by=punk, seen_by="table")
            (tenths,) = table.roll("direction", d10(), by=punk, seen_by="table")
            lands = stepped(aim, (here, aim), 100 * off, tenths)
        table.emit(GrenadeThrown(punk.id, self.target, grenade.name, throw.total, against, lands, off))
        damage = roll_damage(table, punk, blast.damage)
        caught = [
            self._sheltered(table.scene, it, here, aim, lands) for it in near_to(table.scene, lands, blast.radius_m)
        ]
        catch(table, Exploded(damage, blast.radius_m, tamped=False, at=lands), caught)

    def _grenade(self, punk: Punk) -> tuple[Item, Blast]:
        items = [possession(punk, punk.items, self.grenade, "grenade")] if self.grenade else _grenades(punk)
        if not items or not (blast := _blast_of(items[0])):
            detail = f"{punk.name} has no such grenade. The GM gives one as an item with a blast."
            raise Refusal("not_enough", detail, field="grenade")
        if any(_blast_of(item) != blast for item in items):
            raise Refusal("invalid", f"Say which grenade: {', '.join(it.name for it in items)}.", field="grenade")
        return items[0], blast

    def _line(self, table: Table[Scene], punk: Punk) -> tuple[Place, Place]:
        if not (here := table.scene.stance(punk.id).at):
            detail = f"{punk.name} is not on the map. Without one, the GM sets off a grenade with explode."
            raise Refusal("against_the_rules", detail, field="character")
        if self.at and not self.target:
            return here, self.at
        if self.at or not self.target:
            raise Refusal("invalid", "Throw it either at a place or at someone.", field="at")
        require_another(target := table.target(self.target, "target"), punk.id, "target")
        if not (there := table.scene.stance(target.id).at):
            raise Refusal("against_the_rules", f"{target.name} is not on the map. Throw it at a place.", field="at")
        return here, there

    def _range(self, punk: Punk, metres: int) -> Range:
        if not (band := band_at(10 * punk.stats.body, metres)):
            detail = f"That is {metres} m away, and {punk.name} throws {20 * punk.stats.body} m at most."
            raise Refusal("against_the_rules", detail, field="at")
        return band

    def _sheltered(self, scene: Scene, near: Caught, here: Place, aim: Place, lands: Place) -> Caught:
        """Cover faces the thrower, whose own faces the aim. Within a metre, a grenade is on the same side of it."""
        place, facing = scene.stance(near.character).at, aim if near.character == self.character else here
        return replace(near, sheltered=bool(place and (near.distance_m or 0) > 1 and is_ahead(lands, place, facing)))


class GrenadeUsed(GearLost, tag="cp2020.grenade_used"):
    rank = "detail"

    def spends(self) -> Iterable[Cost]:
        yield Cost(1, "grenade")

    def outcomes(self) -> Iterable[Outcome]:
        return ()


class GrenadeThrown(Event[Scene], tag="cp2020.grenade_thrown"):
    """It landed `at` a place that is `off_m` from where it was aimed."""

    seen_by = "table"

    character: CharacterId
    target: CharacterId | None
    grenade: str
    total: int
    against: int
    at: Place
    off_m: int

    def tell(self, names: Names) -> str:
        return f"{self._thrown(names)}: {self.total} against {self.against}. It lands {self._landing()}."

    def _thrown(self, names: Names) -> str:
        return f"{names[self.character]} throws the {self.grenade}" + (
            f" at {names[self.target]}" if self.target else ""
        )

    def _landing(self) -> str:
        return f"{self.off_m} m off, at {self.at}" if self.off_m else f"at {self.at}"

    def verdict(self) -> str:
        return "miss" if self.off_m else "hit"

    def headline(self, names: Names, later: Later) -> str:
        return f"{self._thrown(names)}, and it lands {self._landing()}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("attack", "", actor=self.character, target=self.target, result=self.verdict())
