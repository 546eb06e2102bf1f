"""Explosions, which hit the whole body at once."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from shadowlog_domain.cp2020.checks.rolling import Checked, attempt
from shadowlog_domain.cp2020.harm.conditions import ConditionGained, afflict
from shadowlog_domain.cp2020.harm.cover import cover_of
from shadowlog_domain.cp2020.harm.hits import Blow, harm_told, roll_damage, stopping_power, wear_down
from shadowlog_domain.cp2020.harm.reprieve import suffer_or_ask
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import ROUND, Scene, SheetEvent, require_each_once
from shadowlog_domain.cp2020.sheet.anatomy import PARTS, ZONES
from shadowlog_domain.cp2020.sheet.effective import stat_terms
from shadowlog_domain.cp2020.sheet.gear import Armor
from shadowlog_domain.cp2020.sheet.layers import layers_at, places_in
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Notation,
    Offer,
    Outcome,
    Place,
    Refusal,
    Table,
    Term,
    Value,
    about,
    listing,
    metres_along,
    parse,
    reckon,
)

Metres = Annotated[int, Meta(ge=0, le=200_000)]


def _average_sp(table: Table[Scene], punk: Punk, behind: Armor | None = None) -> int:
    zones = (max(stopping_power(table, punk, it, "explosive", behind) for it in places_in(zone)) for zone in ZONES)
    return sum(zones) // len(ZONES)


def blast(table: Table[Scene], character: str, damage: int, behind: Armor | None = None) -> Blow:
    """Takes off the average of the six zones' armour, and wears all of it down."""
    punk = table.scene.punk(character)
    sp = _average_sp(table, punk)
    sheltered = _average_sp(table, punk, behind) if behind else sp
    table.emit(BlastLanded(character, damage, through=damage > sheltered))
    for piece in punk.armor:
        covered = {part.zone for location, part in PARTS.items() if layers_at((piece,), location)}
        loss = damage // 4 if piece.hard else 2 * (damage > 0)
        wear_down(table, character, piece, (zone for zone in ZONES if zone in covered), loss)
    armour = "average armour" if table.has(Changes.ARMOUR_IS_NAMED_IN_THE_WORKING) else f"average SP {sp}"
    cover = [Term("cover", min(sp, damage) - min(sheltered, damage))] if behind else []
    return Blow(None, "explosive", (Term("damage", damage), Term(armour, -min(sp, damage)), *cover))


class BlastLanded(SheetEvent, tag="cp2020.blast_landed"):
    seen_by = "table"

    damage: int
    through: bool

    def told(self, name: str) -> str:
        return f"The blast hits {name} for {self.damage}{'' if self.through else ', and none gets through'}."

    def headline(self, names: Names, later: Later) -> str:
        return f"The blast hits {names[self.character]}: {harm_told(self.character, self.damage, self.through, later)}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("attack", "", target=self.character, result="hit")


class Caught(Value):
    """Someone near an explosion. `luck` takes the place of their own plan."""

    character: Annotated[CharacterId, about("Who is near it.")]
    distance_m: Annotated[
        Metres | UnsetType, about("How far off they are: as on the map, or else 0.", label="Distance", unit="m")
    ] = UNSET
    luck: Annotated[LuckPlan | None, about("Luck to spend, in place of their own plan.")] = None
    sheltered: Annotated[bool | UnsetType, about("Whether their cover is between them and the blast.")] = UNSET


def near_to(scene: Scene, at: Place, radius_m: int) -> list[Caught]:
    """The living, out to twice the radius. The hidden come last, since secret dice stop the table's own."""
    near = sorted(scene.within(2 * radius_m, at), key=lambda it: it[0].hidden)
    return [Caught(punk.id, metres) for punk, metres in near if not punk.dead]


def catch(table: Table[Scene], exploded: "Exploded", caught: Iterable[Caught], *, enclosed: bool = False) -> None:
    """Inside the radius it wounds and deafens. Out to twice the radius it only deafens."""
    table.emit(exploded)
    for near in caught:
        distance = (near.distance_m or 0) * (2 if exploded.tamped else 1)
        if inside := distance <= exploded.radius_m:
            behind = cover_of(table.scene, near.character) if near.sheltered else None
            suffer_or_ask(table, near.character, [blast(table, near.character, exploded.damage, behind)], near.luck)
        if distance <= 2 * exploded.radius_m:
            _deafen(table, table.scene.punk(near.character), inside=inside, enclosed=enclosed)


def _deafen(table: Table[Scene], punk: Punk, *, inside: bool, enclosed: bool) -> None:
    if punk.dead:
        return
    spared = not inside and attempt(table, punk.id, "BODY roll", stat_terms(punk, "body"), 20 if enclosed else 15).made
    afflict(table, punk.id, "deafened", ROUND * (2 if spared else 4) * (2 if enclosed else 1))


class Explode(Command[Scene], tag="cp2020.explode"):
    """Set off an explosion, and deal with everyone near it.

    Inside the radius it wounds and deafens for 4 rounds. Out to twice the radius it only deafens: 4 rounds, or 2
    with a BODY roll of 15. An `enclosed` space doubles those times and makes the roll 20. `tamped` doubles the
    damage and halves the radius, and `close_quarters` doubles the damage again. With `at` it catches whoever
    is there on the map, and `caught` is for those who are not on it, or whose distance, Luck or shelter you give.
    """

    titled = "Set off an explosion"
    also_called = ("blast", "explosion")
    phrases = ("[for] <damage>", "<caught.character> [at] [<caught.distance_m>] [m]")

    damage: Annotated[Notation, about("Its damage dice.")]
    radius_m: Annotated[int, Meta(ge=1, le=10_000), about("How far the blast reaches.", label="Radius", unit="m")]
    caught: Annotated[tuple[Caught, ...], Meta(max_length=50), about("Everyone near it.")] = ()
    tamped: Annotated[bool, about("Double the damage, and half the radius.")] = False
    close_quarters: Annotated[bool, about("Double the damage.")] = False
    enclosed: Annotated[bool, about("Deafness lasts twice as long, and is harder to resist.")] = False
    at: Annotated[Place | UnsetType, about("Where on the map it goes off.", label="Place")] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        has_a_map = any(asking.scene.stance(it.id).at for it in asking.scene.cast())
        yield Offer(choose=("at" if has_a_map else "caught",))

    def play(self, table: Table[Scene]) -> None:
        parse(self.damage, field="damage")
        require_each_once(table, [near.character for near in self.caught], "caught")
        caught = self._caught(table.scene)
        rolled = roll_damage(table, None, self.damage)
        tamping = Term("tamped", rolled * self.tamped)
        walls = Term("close quarters", (rolled + tamping.value) * self.close_quarters)
        damage = reckon(table, None, "blast", (Term(self.damage, rolled), tamping, walls), seen_by="table")
        catch(table, Exploded(damage, self.radius_m, self.tamped, self.at), caught, enclosed=self.enclosed)

    def _caught(self, scene: Scene) -> list[Caught]:
        listed = []
        for i, near in enumerate(self.caught):
            stance, name = scene.stance(near.character), scene.punk(near.character).name
            if near.sheltered and not stance.cover:
                raise Refusal("invalid", f"{name} has no cover to shelter behind.", field=f"caught/{i}/sheltered")
            if self.at and stance.at and near.distance_m is UNSET:
                listed.append(replace(near, distance_m=metres_along(self.at, stance.at)))
            else:
                listed.append(near)
        named = {near.character for near in listed}
        there = near_to(scene, self.at, self.radius_m) if self.at else ()
        return [*listed, *(near for near in there if near.character not in named)]


class Exploded(Event[Scene], tag="cp2020.exploded"):
    seen_by = "table"

    damage: int
    radius_m: int
    tamped: bool
    at: Place | UnsetType = UNSET

    def tell(self, names: Names) -> str:
        where = f" at {self.at}" if self.at else ""
        return f"An explosion{where} does {self.damage} damage out to {self.radius_m / (2 if self.tamped else 1):g} m."

    def headline(self, names: Names, later: Later) -> str:
        later.take(Checked)  # The rolls against deafness.
        deaf = [names[it.character] for it in later.take(ConditionGained, condition="deafened")]
        who = listing(deaf) if len(deaf) <= 3 else f"{len(deaf)} people"
        return f"An explosion deafens {who}." if deaf else self.text
