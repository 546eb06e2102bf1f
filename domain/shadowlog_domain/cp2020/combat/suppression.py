"""Suppressive fire, at those in its zone and those who come through it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.cp2020.checks.luck import unforeseen
from shadowlog_domain.cp2020.checks.rolling import DIVE, Checked, attempt
from shadowlog_domain.cp2020.choices import Other, has_a_foe
from shadowlog_domain.cp2020.combat.actions import can_move, take_action
from shadowlog_domain.cp2020.combat.geometry import first_metres, stepped
from shadowlog_domain.cp2020.combat.gunfire import (
    Firing,
    RoundsSpent,
    Volley,
    guns_at_hand,
    longest_burst,
    only_gun,
    require_alive,
    require_rounds,
)
from shadowlog_domain.cp2020.combat.ranges import band_at
from shadowlog_domain.cp2020.combat.recoil import absorb, modified_recoil
from shadowlog_domain.cp2020.combat.zones import FireLaid, FireMet, standing
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.scene import Range, Scene, SheetEvent, require_another, require_each_once
from shadowlog_domain.cp2020.sheet.effective import skill_terms
from shadowlog_domain.cp2020.sheet.gear import Gun
from shadowlog_domain.cp2020.sheet.punk import Punk
from shadowlog_domain.kit import (
    Asking,
    Later,
    Names,
    Offer,
    Place,
    Refusal,
    Table,
    Zone,
    ZoneBegan,
    about,
    d6,
    listing,
    metres_along,
)


def _dive(table: Table[Scene], volley: Volley, character: str, difficulty: int, left: int) -> int:
    """REF + Athletics, or 1d6 of the rounds that are left. Gives how many hit."""
    punk = table.scene.punk(character)
    terms, luck = skill_terms(punk, "athletics"), punk.luck_plan.dodge
    if can_move(table.scene, punk) and attempt(table, character, DIVE, terms, difficulty, luck).made:
        return 0
    hits = min(left, table.roll("hits", d6(), by=punk, seen_by="table")[0])
    for _ in range(hits):
        volley.hit(table, character)
    return hits


def _range(gun: Gun, muzzle: Place | None, place: Place | None) -> Range:
    """Fire that is aimed at nobody is never point blank."""
    return (
        (band_at(gun.long_range_m, max(2, metres_along(muzzle, place))) or "extreme") if muzzle and place else "close"
    )


class Suppress(Firing, tag="cp2020.suppress", kw_only=True):
    """Hose down a zone with automatic fire.

    Everyone in it rolls REF + Athletics against the rounds divided by its width, or takes 1d6 of them. On the map
    it is a strip through `at`, or through the first of the `targets`, out to the gun's long range. In a fight that
    stands until the shooter's next turn, and catches whoever moves through it. With no map, or with a `range`,
    it catches only the `targets`.
    """

    titled = "Suppressive fire"
    also_called = ("suppressing_fire|cover_fire|covering_fire|lay_down_suppressive_fire",)
    phrases = ("[at|on] <targets>", "through|toward|towards <at>", "from <gun>")
    doubts = {"at|from <width_m> m|metre": "That would be the zone's width. For how far off it is, name the range."}

    rounds: Annotated[int, Meta(ge=5, le=200), about("How many rounds, in fives.")]
    width_m: Annotated[int, Meta(ge=2, le=200), about("How wide the zone is.", label="Width", unit="m")] = 2
    targets: Annotated[tuple[Other, ...], Meta(max_length=30), about("Who is in the zone. The map adds the rest.")] = ()
    range: Annotated[
        Literal["close", "medium", "long", "extreme"] | UnsetType,
        about("How far off it is, which thins buckshot: as on the map, or else close."),
    ] = UNSET
    at: Annotated[Place | UnsetType, about("A place on the map that the fire goes through.", label="Place")] = UNSET

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        return only_gun(asking, automatic=True)

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        for gun in filter(longest_burst, guns_at_hand(asking)):
            given = {"gun": gun.name, "rounds": longest_burst(gun)}
            if has_a_foe(asking):
                yield Offer(f"Suppressive fire with the {gun.name}", given, choose=("targets",))
            if asking.scene.stance(asking.character or "").at:
                yield Offer(f"Suppress a place with the {gun.name}", given, choose=("at",))

    def claims(self, scene: Scene) -> bool:
        """On the map, a range picks the victims by hand."""
        return bool(self.range and scene.stance(self.character).at) or super().claims(scene)

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        gun = self.ready_gun(table, punk)
        require_rounds(gun, "auto", self.rounds, self.rounds)
        require_each_once(table, self.targets, "targets")
        for i, character in enumerate(self.targets):
            require_another(punk, character, f"targets/{i}")
            require_alive(table, table.scene.punk(character), f"targets/{i}")
        strip = self._strip(table, punk, gun)
        victims = self._victims(table.scene, strip) if strip else self.targets
        take_action(table, punk)
        difficulty, left = self.rounds // self.width_m, self.rounds
        table.emit(ZoneSuppressed(punk.id, gun.name, self.rounds, self.width_m))
        table.emit(RoundsSpent(punk.id, gun.name, self.rounds))
        if zone := strip if punk.id in table.scene.fighters else None:
            table.emit(ZoneBegan(zone))
            table.emit(FireLaid(zone.id, punk.id, gun, difficulty, self.rounds))
        # The hidden are settled last, since secret dice stop the table's own.
        named_or_seen = [id for id in victims if id in self.targets or not table.scene.punk(id).hidden]
        for i, group in enumerate((named_or_seen, [id for id in victims if id not in named_or_seen])):
            volley = Volley(punk, gun, {})
            for character in group:
                band = self.range or _range(gun, table.scene.stance(punk.id).at, table.scene.stance(character).at)
                hits = _dive(table, volley._replace(range=band), character, difficulty, left)
                left -= hits
                if zone:
                    table.emit(FireMet(zone.id, character, hits))
            volley.settle(table, {})
            if i == 0:
                absorb(table, punk.id, modified_recoil(gun, "auto", self.rounds, 1, self.support))

    def _strip(self, table: Table[Scene], punk: Punk, gun: Gun) -> Zone | None:
        here = table.scene.stance(punk.id).at
        if self.at and not here:
            raise Refusal("against_the_rules", f"{punk.name} is not on the map. Name who is in the zone.", field="at")
        if self.at and self.range:
            raise Refusal("invalid", "Give a place or a range, not both.", field="range")
        through = self.at or next((table.scene.stance(id).at for id in self.targets), None)
        if self.range or not (here and through):
            return None
        if through == here:
            raise Refusal("invalid", f"That is where {punk.name} stands. Give a place to fire through.", field="at")
        return Zone(
            id=table.new_id("z"),
            label="Suppressive fire",
            shape="strip",
            at=here,
            to=stepped(here, (here, through), 100 * gun.long_range_m),
            size_cm=100 * self.width_m,
            by=punk.id,
        )

    def _victims(self, scene: Scene, strip: Zone) -> list[str]:
        """Those who are named, and then the rest from the nearest."""
        for character in self.targets:
            if (place := scene.stance(character).at) and not strip.holds(place):
                size = f"{self.width_m} m wide and ends at the gun's long range"
                detail = f"{scene.punk(character).name} is outside the zone, which is {size}."
                raise Refusal("against_the_rules", detail, field="width_m")
        there = (
            (metres_along(strip.at, place), punk.id)
            for punk in scene.cast()
            if (place := scene.stance(punk.id).at) and not punk.dead and strip.holds(place)
        )
        return [*self.targets, *(id for _, id in sorted(there) if id not in (self.character, *self.targets))]


def fire_across(scene: Scene, character: str, path: Sequence[Place]) -> list[tuple[int, Zone]]:
    """The zones that a mover has yet to save against, in order, each with the metre in which they meet it."""

    def metre_of(zone: Zone) -> int:
        return bisect_left(range(metres_along(*path)), True, lo=1, key=lambda it: zone.meets(first_metres(path, it)))

    ahead = (zone for zone, fire in standing(scene) if character not in (fire.shooter, *fire.met) and zone.meets(path))
    return sorted(((metre_of(zone), zone) for zone in ahead), key=lambda it: it[0])


def run_the_gauntlet(table: Table[Scene], character: str, zone: Zone, place: Place) -> None:
    fire = table.scene.suppressions[zone.id]
    if not table.scene.shows(fire.shooter, table.seat):
        table.rolled_in_secret = True  # To be asked for dice would tell of the zone.
    volley = Volley(table.scene.punk(fire.shooter), fire.gun, {}, _range(fire.gun, zone.at, place), in_the_open=True)
    with unforeseen(table):
        table.emit(FireMet(zone.id, character, _dive(table, volley, character, fire.difficulty, fire.rounds)))
        volley.settle(table, {})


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
