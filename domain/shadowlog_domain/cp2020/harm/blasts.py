"""Explosions, which hit the whole body at once."""

from typing import Annotated

from msgspec import Meta

from shadowlog_domain.cp2020.checks.rolling import Checked, attempt
from shadowlog_domain.cp2020.harm.conditions import ConditionGained, afflict
from shadowlog_domain.cp2020.harm.hits import Blow, harm_told, roll_damage, stopping_power, wear_down
from shadowlog_domain.cp2020.harm.reprieve import suffer_or_ask
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import ROUND, Scene, SheetEvent, require_each_once
from shadowlog_domain.cp2020.sheet.anatomy import PARTS, ZONES
from shadowlog_domain.cp2020.sheet.effective import stat_terms
from shadowlog_domain.cp2020.sheet.layers import layers_at, places_in
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Notation,
    Table,
    Term,
    Value,
    about,
    listing,
    parse,
    reckon,
)

Metres = Annotated[int, Meta(ge=0, le=200_000)]


def blast(table: Table[Scene], character: str, damage: int) -> Blow:
    """Takes off the average of the six zones' armour, and wears all of it down."""
    punk = table.scene.punk(character)
    zones = (max(stopping_power(table, punk, place, "explosive") for place in places_in(zone)) for zone in ZONES)
    sp = sum(zones) // len(ZONES)
    table.emit(BlastLanded(character, damage, through=damage > sp))
    for piece in punk.armor:
        covered = {part.zone for location, part in PARTS.items() if layers_at((piece,), location)}
        loss = damage // 4 if piece.hard else 2 * (damage > 0)
        wear_down(table, character, piece, (zone for zone in ZONES if zone in covered), loss)
    armour = "average armour" if table.has(Changes.ARMOUR_IS_NAMED_IN_THE_WORKING) else f"average SP {sp}"
    return Blow(None, "explosive", (Term("damage", damage), Term(armour, -min(sp, damage))))


class BlastLanded(SheetEvent, tag="cp2020.blast_landed"):
    seen_by = "table"

    damage: int
    through: bool

    def told(self, name: str) -> str:
        return f"The blast hits {name} for {self.damage}{'' if self.through else ', and none gets through'}."

    def headline(self, names: Names, later: Later) -> str:
        return f"The blast hits {names[self.character]}: {harm_told(self.character, self.damage, self.through, later)}."


class Caught(Value):
    """Someone near an explosion. `luck` takes the place of their own plan."""

    character: Annotated[CharacterId, about("Who is near it.")]
    distance_m: Annotated[Metres, about("How far off they are.", label="Distance", unit="m")] = 0
    luck: Annotated[LuckPlan | None, about("Luck to spend, in place of their own plan.")] = None


class Explode(Command[Scene], tag="cp2020.explode"):
    """Set off an explosion, and deal with everyone near it.

    Inside the radius it wounds and deafens for 4 rounds. Out to twice the radius it only deafens: 4 rounds, or 2
    with a BODY roll of 15. An `enclosed` space doubles those times and makes the roll 20. `tamped` doubles the
    damage and halves the radius, and `close_quarters` doubles the damage again.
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

    def play(self, table: Table[Scene]) -> None:
        parse(self.damage, field="damage")
        require_each_once(table, [near.character for near in self.caught], "caught")
        rolled = roll_damage(table, None, self.damage)
        tamping = Term("tamped", rolled * self.tamped)
        walls = Term("close quarters", (rolled + tamping.value) * self.close_quarters)
        damage = reckon(table, None, "blast", (Term(self.damage, rolled), tamping, walls), seen_by="table")
        table.emit(Exploded(damage, self.radius_m, self.tamped))
        for near in self.caught:
            distance = near.distance_m * (2 if self.tamped else 1)
            if distance <= self.radius_m:
                suffer_or_ask(table, near.character, [blast(table, near.character, damage)], near.luck)
            if distance <= 2 * self.radius_m:
                self._deafen(table, table.scene.punk(near.character), inside=distance <= self.radius_m)

    def _deafen(self, table: Table[Scene], punk: Punk, *, inside: bool) -> None:
        if punk.dead:
            return
        difficulty = 20 if self.enclosed else 15
        spared = not inside and attempt(table, punk.id, "BODY roll", stat_terms(punk, "body"), difficulty).made
        afflict(table, punk.id, "deafened", ROUND * (2 if spared else 4) * (2 if self.enclosed else 1))


class Exploded(Event[Scene], tag="cp2020.exploded"):
    seen_by = "table"

    damage: int
    radius_m: int
    tamped: bool

    def tell(self, names: Names) -> str:
        return f"An explosion does {self.damage} damage out to {self.radius_m / (2 if self.tamped else 1):g} m."

    def headline(self, names: Names, later: Later) -> str:
        later.take(Checked)  # The rolls against deafness.
        deaf = [names[it.character] for it in later.take(ConditionGained, condition="deafened")]
        who = listing(deaf) if len(deaf) <= 3 else f"{len(deaf)} people"
        return f"An explosion deafens {who}." if deaf else self.text
