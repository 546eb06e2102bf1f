"""How long a zone of suppressive fire stands."""

from msgspec.structs import replace

from shadowlog_domain.cp2020.scene import Scene, Suppression
from shadowlog_domain.cp2020.sheet.gear import Gun
from shadowlog_domain.kit import CharacterId, Event, Names, Seat, Table, Zone, ZoneEnded, count_of

_ONLOOKER = Seat("", "", "spectator")


def standing(scene: Scene) -> list[tuple[Zone, Suppression]]:
    return [(scene.zones[id], fire) for id, fire in sorted(scene.suppressions.items()) if id in scene.zones]


def lift_fire(table: Table[Scene], acting: str | None = None) -> None:
    """Ends each zone whose shooter has fallen, has left the fight or has come to their next turn."""
    for zone, fire in standing(table.scene):
        if _is_over(table.scene, fire, acting):
            table.emit(ZoneEnded(zone))


def _is_over(scene: Scene, fire: Suppression, acting: str | None) -> bool:
    shooter = scene.fighters.get(fire.shooter)
    if not shooter or scene.punk(fire.shooter).disabled() or scene.round > fire.began + 1:
        return True
    if scene.round == fire.began:
        return False
    # Only those in sight keep the shooter waiting, or the zone would tell of the others.
    up = scene.fighters.get(scene.whose_turn(_ONLOOKER) or "")
    is_waiting = up and (-up.initiative, up.character) < (-shooter.initiative, shooter.character)
    return acting == fire.shooter or not is_waiting


class FireLaid(Event[Scene], tag="cp2020.fire_laid"):
    seen_by = "gm"
    rank = "working"

    zone: str
    character: CharacterId
    gun: Gun
    difficulty: int
    rounds: int

    def apply(self, scene: Scene) -> Scene:
        fire = Suppression(self.character, self.gun, self.difficulty, self.rounds, scene.round)
        others = {zone.id: it for zone, it in standing(scene)}
        return replace(scene, suppressions=others | {self.zone: fire})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]}'s fire takes a roll of {self.difficulty} to cross."


class FireMet(Event[Scene], tag="cp2020.fire_met"):
    seen_by = "gm"
    rank = "working"

    zone: str
    character: CharacterId
    hits: int

    def apply(self, scene: Scene) -> Scene:
        fire = scene.suppressions[self.zone]
        fire = replace(fire, rounds=fire.rounds - self.hits, met=(*fire.met, self.character))
        return replace(scene, suppressions=scene.suppressions | {self.zone: fire})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} meets the fire, and takes {count_of(self.hits, 'round')} of it."
