"""A hit, from where it lands to what gets through the armour."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from shadowlog_domain.cp2020.headlines import consequences_for, in_a_row
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import Scene, SheetEvent
from shadowlog_domain.cp2020.sheet.anatomy import PARTS, Aim, Location, Zone, sides_of
from shadowlog_domain.cp2020.sheet.gear import Armor, Load, changing
from shadowlog_domain.cp2020.sheet.layers import layers_at, sp_against, sp_against_r1, sp_at, sp_left
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import Event, Later, Names, Table, Term, Value, d6, listing, parse, spaced, total_of

Kind = Literal[Load, "blunt", "blade", "piercing", "mono", "explosive"]


class Bite(NamedTuple):
    """How a kind of attack meets armour."""

    soft: Fraction = Fraction(1)
    hard: Fraction = Fraction(1)
    """The shares of SP that count."""
    through: Fraction = Fraction(1)
    """What the damage past the armour is multiplied by."""
    soft_loss: int = 0
    hard_loss: int = 0


_HALF = Fraction(1, 2)
BITES: dict[Kind, Bite] = {
    "bullet": Bite(),
    "blunt": Bite(),
    "blade": Bite(),
    "buckshot": Bite(through=Fraction(2)),
    "armor_piercing": Bite(_HALF, _HALF, through=_HALF),
    "piercing": Bite(_HALF, _HALF),
    "mono": Bite(Fraction(1, 3), Fraction(2, 3)),
    "laser": Bite(_HALF, soft_loss=4, hard_loss=2),
    "beam_laser": Bite(_HALF, soft_loss=4, hard_loss=2),
    "microwave": Bite(_HALF, soft_loss=2),
    "explosive": Bite(_HALF),
}

# The highest roll of 3d6 that lands on each.
_LOCATIONS: tuple[tuple[int, Aim], ...] = (
    (4, "skull"),
    (5, "face"),
    (7, "right_leg"),
    (8, "right_arm"),
    (11, "torso"),
    (12, "left_arm"),
    (14, "left_leg"),
    (15, "hand"),
    (16, "foot"),
    (18, "neck"),
)


def locate(table: Table[Scene], victim: Punk, aim: Aim | None = None) -> Location:
    """Rolls 3d6 unless the place was chosen. For a hand or a foot, an even d6 is the right one."""
    if aim is None:
        total = sum(table.roll("location", d6(3), by=victim, seen_by="table"))
        aim = next(place for highest, place in _LOCATIONS if total <= highest)
    sides = sides_of(aim)
    return sides[table.roll("side", d6(), by=victim, seen_by="table")[0] % 2] if len(sides) > 1 else sides[0]


def stopping_power(table: Table[Scene], punk: Punk, location: Location, kind: Kind, behind: Armor | None = None) -> int:
    """`behind` is their cover."""

    def share(piece: Armor) -> Fraction:
        if kind == "blade" and piece.halved_by_blades:
            return _HALF
        return BITES[kind].hard if piece.hard else BITES[kind].soft

    against = sp_against if table.has(Changes.LAYERS_COMBINE_FIRST) else sp_against_r1
    worn = against(punk.armor, location, share)
    return max(worn, against((*punk.armor, behind), location, share)) if behind else worn


class Blow(Value):
    """A hit that has been through armour and multipliers, and has yet to meet Luck and BTM."""

    location: Location | None
    """A blast has none."""
    kind: Kind
    terms: tuple[Term, ...]
    thrown: int | None = None
    """For a throw, the modifier to the stun save that it calls for even if it does no harm."""

    @property
    def points(self) -> int:
        return total_of(self.terms)


NO_COVER = Term("cover", 0)


def land(
    table: Table[Scene],
    character: str,
    location: Location,
    damage: int,
    kind: Kind,
    cover: Term = NO_COVER,
    behind: Armor | None = None,
) -> Blow:
    """Takes off cover and armour, multiplies what is left, and wears the armour down.

    `cover` comes off whole, as a meat shield does. What they are `behind` combines with their armour.
    """
    armor = table.scene.punk(character).armor
    bite, part = BITES[kind], PARTS[location]
    sp = stopping_power(table, table.scene.punk(character), location, kind)
    reached = max(0, damage - cover.value)
    unsheltered = past = max(0, reached - sp)
    if behind:
        past = max(0, reached - stopping_power(table, table.scene.punk(character), location, kind, behind))
    spread = int(past * bite.through)
    terms = (
        Term("damage", damage),
        Term(cover.source, reached - damage),
        Term("armour" if table.has(Changes.ARMOUR_IS_NAMED_IN_THE_WORKING) else f"SP {sp}", unsheltered - reached),
        *([Term("cover", past - unsheltered)] if behind else []),
        Term(spaced(kind), spread - past),
        Term(spaced(location), spread * part.percent // 100 - spread),
    )
    table.emit(HitLanded(character, location, damage, kind, through=spread > 0))
    staged = int(table.scene.options.staged_penetration and past > 0 and not bite.soft_loss)
    if reached > (int(sp_at((behind,), location) * bite.hard) if behind else 0):
        for piece in layers_at(armor, location):
            wear_down(
                table, character, piece, (part.zone,), (bite.hard_loss if piece.hard else bite.soft_loss) + staged
            )
    return Blow(location, kind, terms)


def wear_down(table: Table[Scene], character: str, piece: Armor, zones: Iterable[Zone], sp: int) -> None:
    if sp and (left := tuple(zone for zone in zones if sp_left(piece, zone))):
        table.emit(ArmorDamaged(character, piece.name, left, sp))


def roll_damage(table: Table[Scene], by: Punk | None, notation: str, *, maximum: bool = False) -> int:
    formula = parse(notation)
    return max(0, formula.maximum if maximum else table.roll_formula("damage", formula, by=by, seen_by="table"))


class HitLanded(SheetEvent, tag="cp2020.hit_landed"):
    seen_by = "table"

    location: Location
    damage: int
    kind: Kind
    through: bool

    def told(self, name: str) -> str:
        stopped = "" if self.through else ", and none gets through"
        return f"{name} is hit in the {spaced(self.location)} for {self.damage}{stopped}."

    def headline(self, names: Names, later: Later) -> str:
        hits = [self, *later.take(HitLanded, character=self.character)]
        return f"{names[self.character]} is hit {hits_told(hits, later)}."


class ArmorDamaged(SheetEvent, tag="cp2020.armor_damaged"):
    seen_by = "owner"
    rank = "detail"

    armor: str
    zones: tuple[Zone, ...]
    sp: int

    def change(self, punk: Punk, scene: Scene) -> Punk:
        def worn_down(piece: Armor) -> Armor:
            lost = {zone: min(piece.sp, piece.lost.get(zone, 0) + self.sp) for zone in self.zones}
            return replace(piece, lost=piece.lost | lost)

        return replace(punk, armor=changing(punk.armor, self.armor, worn_down))

    def told(self, name: str) -> str:
        return f"{name}'s {self.armor} loses {self.sp} SP on the {listing(map(spaced, self.zones))}."


def hits_told(hits: Sequence[HitLanded], later: Later, before: type[Event[Any]] | None = None) -> str:
    """As in "in the torso: 5 wounds, serious"."""
    places = list(dict.fromkeys(spaced(hit.location) for hit in hits))
    where = f"in the {listing(places)}" if len(places) <= 3 else "all over"
    times = f"{len(hits)} hits, " if hits[1:] else ""
    harm = harm_told(
        hits[0].character, sum(hit.damage for hit in hits), any(hit.through for hit in hits), later, before
    )
    return f"{where}: {times}{harm}"


def harm_told(character: str, damage: int, through: bool, later: Later, before: type[Event[Any]] | None = None) -> str:
    """Whoever may not see the boxes is told the damage that was rolled."""
    consequences = consequences_for(character, later, before=before)
    if any(consequence.number for consequence in consequences.values()):
        return in_a_row(consequences)
    return ", ".join(filter(None, (f"{damage} damage", "" if through else "none gets through", in_a_row(consequences))))
