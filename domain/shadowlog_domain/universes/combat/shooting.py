"""Shooting. Skill decides whether it hits; only aiming or more bullets make it hurt more."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.kit import (
    Asking,
    Id,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    one_of,
    reckon,
    require_distinct,
    spaced,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import Action, require_passes, take_action
from shadowlog_domain.universes.combat.defence import AttackResolved, beat_defences
from shadowlog_domain.universes.combat.ground import COVERS, cover_of, measured
from shadowlog_domain.universes.common import Opponent, gear_at_hand
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import Characters
from shadowlog_domain.universes.state.gear import FireMode, Metres, Weapon
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.world import Fighter, Modifier
from shadowlog_domain.universes.trials.effort import Task, body_of
from shadowlog_domain.universes.trials.simple import Gamble
from shadowlog_domain.universes.trials.tokens import highest_token
from shadowlog_domain.universes.wounds import hurt

Range = Literal["short", "medium", "long", "extreme"]
RANGES: dict[Range, int] = {"short": 0, "medium": 1, "long": 2, "extreme": 4}

# The modifiers below are SR4's own, and are halved like any other.
Visibility = Literal["clear", "partial_light", "full_dark", "glare", "light_fog", "heavy_fog", "thermal_smoke"]
_ANY_VISION = ("low_light", "thermographic", "ultrasound")
VISIBILITY: dict[Visibility, tuple[int, tuple[str, ...]]] = {
    "clear": (0, ()),
    "partial_light": (-2, _ANY_VISION),
    "full_dark": (-6, ("thermographic", "ultrasound")),
    "glare": (-1, ()),
    "light_fog": (-2, _ANY_VISION),
    "heavy_fog": (-4, _ANY_VISION),
    "thermal_smoke": (-4, ("low_light", "ultrasound")),
}

Circumstance = Literal["running", "in_melee", "moving_vehicle", "partial_cover", "good_cover", "blind", "off_hand"]
CIRCUMSTANCES: dict[Circumstance, tuple[int, tuple[str, ...]]] = {
    "running": (-2, ("stabilised",)),
    "in_melee": (-3, ("compact",)),
    "moving_vehicle": (-3, ("stabilised",)),
    "partial_cover": (-2, ()),
    "good_cover": (-4, ()),
    "blind": (-6, ()),
    "off_hand": (-2, ("ambidextrous",)),
}


class Firing(NamedTuple):
    action: Action
    recoil: int
    draws: int
    """Tokens drawn for damage, of which the highest counts."""


MODES: dict[FireMode, Firing] = {
    "single_shot": Firing("simple", 0, 1),
    "semi_auto": Firing("simple", 0, 1),
    "burst": Firing("simple", -2, 2),
    "full_auto": Firing("complex", -9, 3),
}
AIMED_DRAWS = 2
FROM_THE_MAP = "difficulty before defence"


_OWN_COVER = "Only the target's cover counts in a shot. For the shooter's own, type: take cover."


class Shoot(Gamble, tag="universes.shoot"):
    """Shoot: beat the range (0, 1, 2 or 4) plus the target's defence, and deal the weapon's DV plus a drawn token.

    Net hits add nothing. Aiming, which takes a simple action, or a burst draws two tokens and keeps the
    higher; full auto draws three. A character with several passes has one more target for each. With no `range`
    or `distance_m`, each target is measured on the map. Their cover counts unless the GM says otherwise.
    """

    known_beforehand = (*Gamble.known_beforehand, FROM_THE_MAP)
    also_called = (
        "attack",
        "fire|open_fire|open_up|blast|take_a_shot|take_a_potshot|shot|shoot_back|fire_back|return_fire|snipe",
        "put a_round|a_bullet in|into <target>",
        "put a_round|a_bullet from <weapon> in|into <target>",
        "burst|burst_fire {mode=burst}",
        "full_auto|spray {mode=full_auto}",
        "aim|take_aim at|on <target> {aim}",  # Only so that `doubts` can say why not.
        "<weapon> at|on <target>",
        "<weapon> t <target>",
        "unload|empty <weapon> into|on|at <target>",
        "hose|plug|gun_down|squeeze_off_a_shot|let_loose",
        "light <target> up",
        "level|point|raise <weapon> at <target> fire|shoot",
        "put [three_round] burst in|into <target> {mode=burst}",
    )
    phrases = (
        "[at|on|in|against|t] <target>",
        "[with|using|from] <weapon>",
        "close range {range=short}",
        "auto {mode=full_auto}",
        "aimed|take_aim|take_careful_aim|aim_carefully {aim}",
        "from|at <distance_m> m|metre [away]",
        "[he|she|they|who] [is|are] behind|in <circumstances>",
        "ignore|ignoring|past [the] cover {ignore_cover}",
        "he|she|they|who has|have|got <circumstances>",
        "[he|she|they|who] [is|are] <distance_m> m|metre away",
        "while|whilst running {circumstances=running}",
    )
    doubts = {
        "aim [<weapon>] at|on <target>": "Aiming is part of the shot here. When you fire, say: shoot NAME, aim.",
        "long|short burst": "A burst has one length here. If that is the range, say: long range.",
        "running|blind <target>": "That counts for the shooter. Give a modifier for the target.",
        "<target> running": "If it is the shooter who runs, put a comma before it.",
        "<character> in|behind [good|partial] cover": _OWN_COVER,
        "from [behind] [good|partial] cover": _OWN_COVER,
    }

    target: Opponent
    weapon: Annotated[
        Id,
        one_of(choices.guns, aliases=choices.guns_by_kind),
        about("The gun: their own, or that of the drone that they act through."),
    ]
    extra_targets: Annotated[Characters, about("One more target for each extra pass.")] = ()
    range: Annotated[
        Range | UnsetType, about("How far off the target is. Left out, it is measured, or else short.")
    ] = UNSET
    distance_m: Annotated[Metres | None, about("Sets the range by the weapon's own bands.", label="Distance")] = None
    visibility: Annotated[Visibility, about("How well the target can be seen.")] = "clear"
    circumstances: Annotated[
        tuple[Circumstance, ...], Meta(max_length=7), about("Whatever else makes the shot harder.")
    ] = ()
    mode: Annotated[
        FireMode | None, one_of(choices.modes), about("How it is fired. Left out, it is the gun's first mode.")
    ] = None
    aim: Annotated[bool, about("Take a simple action to aim, and keep the higher of two tokens for damage.")] = False
    one_handed: Annotated[bool, about("Whether the gun is held in one hand.")] = False
    ignore_cover: Annotated[bool | UnsetType, about("For the GM: the target's cover is no help against this shot.")] = (
        UNSET
    )

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """The only gun that has the mode."""
        modes = {
            it.value: choices.modes(asking.about(asking.character, {"weapon": it.value})) for it in choices.guns(asking)
        }
        able = [gun for gun, its in modes.items() if any(it.value == asking.given.get("mode") for it in its)]
        return {"weapon": able[0]} if len(able) == 1 else {}

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        fighting = bool(choices.fighter(asking))
        choose = _worth_choosing(asking, asking.character)
        yield Offer(choose=choose, now=fighting)
        if fighting:
            yield Offer("Aim and shoot", {"aim": True}, choose)
        # An action lists the modes of its first gun, so any other that has several gets an action of its own.
        for gun in choices.guns(asking)[1:]:
            if choices.modes(asking.about(asking.character, {"weapon": gun.value}))[1:]:
                yield Offer(f"Shoot with {gun.label}", {"weapon": gun.value}, choose)
        for drone in choices.controlled_drones(asking):
            choose = _worth_choosing(asking, str(drone.value))
            yield Offer(f"Shoot through {drone.label}", {"through": drone.value}, choose, now=fighting)

    def claims(self, scene: Scene) -> bool:
        """A range that is given where the map has one is for the GM to judge."""
        is_stated = bool(self.range) or self.distance_m is not None
        shooter, targets = self.through or self.character, (self.target, *self.extra_targets)
        is_measured = any(scene.metres_between(shooter, id) is not None for id in targets)
        return super().claims(scene) or (is_stated and is_measured)

    def play(self, table: Table[Scene]) -> None:
        runner = self.actor(table)
        body = body_of(table, runner, self)
        gear = gear_at_hand(body, self.weapon, "weapon")
        if (gun := gear.arms) is None or not gun.modes:
            raise Refusal("against_the_rules", f"{gear.name} does not shoot.", field="weapon")
        mode = self.mode or gun.modes[0]
        self._require_handling(table.scene, body, gear.name, gun, mode)
        if self.ignore_cover:
            table.require_gm("set cover aside", "ignore_cover")
            if COVERS.keys() & set(self.circumstances):
                raise Refusal("invalid", "A shot cannot both ignore cover and count it.", field="ignore_cover")
        band = self._stated_band(table, gear.name, gun)
        targets = self._targets(table, runner)
        shots = [(it, self._difficulty(table, body, it, gear.name, gun, band)) for it in targets]

        modifiers = tuple(self._modifiers(mode, table.scene.fighter(body.id)))
        task = Task(gun.skill or "firearms", modifiers=modifiers, gear=self.weapon)
        trial = self.begin(table, task, "free")
        if self.aim:
            take_action(table, runner, "simple", "aim")
        take_action(table, runner, MODES[mode].action, mode)

        results = beat_defences(table, trial, shots)
        draws = max(MODES[mode].draws, AIMED_DRAWS * self.aim)
        drawn = "the drawn token" if table.has(Changes.PLAIN_WORKING) else "token"
        for target, result in zip(targets, results, strict=True):
            table.emit(AttackResolved(body.id, target.id, gear.name, result.success, result.score.critical_failure))
            if result.success:
                token = Term(drawn, highest_token(table, runner, "damage", draws))
                value = reckon(table, runner, "DV", (Term(gear.name, gun.damage), token))
                hurt(table, target.id, gun.kind, value, ap=gun.ap)

    def _require_handling(self, scene: Scene, body: Runner, name: str, gun: Weapon, mode: FireMode) -> None:
        if mode not in gun.modes:
            raise Refusal("against_the_rules", f"{name} has no {spaced(mode)} mode.", field="mode")
        needed = max(gun.least_physical, gun.one_hand_physical * self.one_handed)
        if body.attribute("physical") < needed:
            how = " in one hand" if needed > gun.least_physical else ""
            raise Refusal("against_the_rules", f"{name} takes Physical {needed} to fire{how}.", field="weapon")
        fighter = scene.fighter(self.character)
        if mode == "single_shot" and fighter and mode in fighter.done:
            raise Refusal("too_soon", "A single-shot weapon fires once a turn.", field="mode")

    def _stated_band(self, table: Table[Scene], name: str, gun: Weapon) -> Range | None:
        if self.distance_m is None:
            return self.range or None
        band = _band_at(self.distance_m, name, gun, "distance_m")
        if self.range and self.range != band and table.has(Changes.RANGES_AGREE):
            detail = f"{self.distance_m} m is {band} range for {name}, not {self.range}. Give one or the other."
            raise Refusal("invalid", detail, field="range")
        return band

    def _cover(self, table: Table[Scene], target: Runner) -> tuple[Term, ...]:
        """What the target's standing cover adds. Cover named in `circumstances` is in the score already."""
        cover, named = cover_of(table, target), sum(COVERS.get(it, 0) for it in set(self.circumstances))
        if not cover or self.ignore_cover or (named and table.seat.is_gm) or named >= COVERS[cover]:
            return ()
        return (Term(spaced(cover), COVERS[cover] - named),)

    def _difficulty(
        self, table: Table[Scene], body: Runner, target: Runner, name: str, gun: Weapon, band: Range | None
    ) -> tuple[Term, ...]:
        metres = None if band else measured(table, body, target)
        band = band or ("short" if metres is None else _band_at(metres, name, gun, "weapon"))
        terms = (
            Term(f"{band} range" + f" at {metres} m" * (metres is not None), RANGES[band]),
            *self._cover(table, target),
        )
        if metres is not None or terms[1:]:
            # The whole difficulty is the GM's, but this part is there on the map for the shooter to see.
            reckon(
                table,
                table.scene.characters[self.character],
                FROM_THE_MAP,
                terms,
                seen_by="gm" if target.hidden or body.hidden else "owner",
            )
        return terms

    def _targets(self, table: Table[Scene], runner: Runner) -> list[Runner]:
        ids = (self.target, *self.extra_targets)
        require_distinct((runner.id, *ids), "target")
        require_passes(runner, len(ids), "extra_targets")
        return [table.target(id, "target") for id in ids]

    def _modifiers(self, mode: FireMode, fighter: Fighter | None) -> Iterator[Modifier]:
        running: tuple[Circumstance, ...] = ("running",) if fighter and fighter.running else ()
        penalties: dict[str, tuple[int, tuple[str, ...]]] = {
            self.visibility: VISIBILITY[self.visibility],
            **{name: CIRCUMSTANCES[name] for name in (*self.circumstances, *running)},
            "recoil": (MODES[mode].recoil, ("recoil_compensation",)),
        }
        for name, (value, adjectives) in penalties.items():
            yield Modifier(spaced(name), value, countered_by=adjectives)


def _worth_choosing(asking: Asking[Scene], shooter: str | None) -> tuple[str, ...]:
    """A range that came ready chosen would overrule the map."""
    return ("mode",) if choices.is_placed(asking, shooter) else ("mode", "range")


def _band_at(metres: int, name: str, gun: Weapon, field: str) -> Range:
    for band, reach in zip(RANGES, gun.ranges_m, strict=False):
        if metres <= reach:
            return band
    detail = (
        f"{name} does not reach that far." if gun.ranges_m else f"{name} lists no ranges, so say which range it is."
    )
    raise Refusal("against_the_rules", detail, field=field)
