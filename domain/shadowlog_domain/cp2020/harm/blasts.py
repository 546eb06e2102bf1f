"""Explosions, which hit the whole body at once."""

from typing import Annotated

from msgspec import Meta

from shadowlog_domain.cp2020.checks.rolling import attempt
from shadowlog_domain.cp2020.harm.conditions import afflict
from shadowlog_domain.cp2020.harm.hits import Blow, facing, roll_damage, wear_down
from shadowlog_domain.cp2020.harm.reprieve import suffer_or_ask
from shadowlog_domain.cp2020.scene import ROUND, Scene, SheetEvent, require_each_once
from shadowlog_domain.cp2020.sheet.anatomy import PARTS, ZONES
from shadowlog_domain.cp2020.sheet.effective import stat_terms
from shadowlog_domain.cp2020.sheet.layers import layers_at, zone_sp
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.kit import CharacterId, Command, Event, Names, Notation, Table, Term, Value, parse, reckon

Metres = Annotated[int, Meta(ge=0, le=200_000)]


def blast(table: Table[Scene], character: str, damage: int) -> Blow:
    """Takes off the average of the six zones' armour, and wears all of it down."""
    armor = table.scene.punk(character).armor
    sp = sum(zone_sp(armor, zone, facing("explosive")) for zone in ZONES) // len(ZONES)
    table.emit(BlastLanded(character, damage, through=damage > sp))
    for piece in armor:
        covered = {part.zone for location, part in PARTS.items() if layers_at((piece,), location)}
        loss = damage // 4 if piece.hard else 2 * (damage > 0)
        wear_down(table, character, piece, (zone for zone in ZONES if zone in covered), loss)
    return Blow(None, "explosive", (Term("damage", damage), Term(f"average SP {sp}", -min(sp, damage))))


class BlastLanded(SheetEvent, tag="cp2020.blast_landed"):
    seen_by = "table"

    damage: int
    through: bool

    def told(self, name: str) -> str:
        return f"The blast hits {name} for {self.damage}{'' if self.through else ', and none gets through'}."


class Caught(Value):
    """Someone near an explosion. `luck` takes the place of their own plan."""

    character: CharacterId
    distance_m: Metres = 0
    luck: LuckPlan | None = None


class Explode(Command[Scene], tag="cp2020.explode"):
    """Set off an explosion, and deal with everyone near it.

    Inside the radius it wounds and deafens for 4 rounds. Out to twice the radius it only deafens: 4 rounds, or 2
    with a BODY roll of 15. An `enclosed` space doubles those times and makes the roll 20. `tamped` doubles the
    damage and halves the radius, and `close_quarters` doubles the damage again.
    """

    damage: Notation
    radius_m: Annotated[int, Meta(ge=1, le=10_000)]
    caught: Annotated[tuple[Caught, ...], Meta(max_length=50)] = ()
    tamped: bool = False
    close_quarters: bool = False
    enclosed: bool = False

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
