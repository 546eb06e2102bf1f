"""A shot at someone, from the roll to hit to the last save."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from shadowlog_domain.cp2020.checks.lighting import Lights, sight_terms
from shadowlog_domain.cp2020.checks.luck import require_luck
from shadowlog_domain.cp2020.checks.rolling import roll_check
from shadowlog_domain.cp2020.choices import OWN_LIMBS, Other, Place, fighter_asked, has_a_foe, is_measured
from shadowlog_domain.cp2020.combat.actions import can_move, take_action
from shadowlog_domain.cp2020.combat.fumbles import Fumbled, gun_fumble, opening_term, use_opening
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
from shadowlog_domain.cp2020.combat.lasers import Power, charges, require_power, risk_crystals
from shadowlog_domain.cp2020.combat.ranges import band_at, range_term
from shadowlog_domain.cp2020.combat.recoil import Mode, absorb, modified_recoil, recoil_penalty
from shadowlog_domain.cp2020.harm.blasts import Metres
from shadowlog_domain.cp2020.harm.conditions import able
from shadowlog_domain.cp2020.harm.hits import HitLanded, hits_told
from shadowlog_domain.cp2020.revisions import Changes, refuse_idle
from shadowlog_domain.cp2020.scene import Difficulty, Range, Scene, require_another
from shadowlog_domain.cp2020.sheet.anatomy import called_shot
from shadowlog_domain.cp2020.sheet.effective import dodge_terms, skill_terms
from shadowlog_domain.cp2020.sheet.gear import Conceal, Effect, Gun
from shadowlog_domain.cp2020.sheet.punk import LuckPlan, Punk
from shadowlog_domain.cp2020.sheet.stats import CheckLuck, ClaimedModifier
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Seat,
    Table,
    Term,
    about,
    count_of,
    one_of,
    parse,
    reckon,
    spaced,
    words,
)

Circumstance = Literal["ambush", "running", "two_weapons", "from_the_hip"]
_CIRCUMSTANCES: dict[Circumstance, int] = {"ambush": 5, "running": -3, "two_weapons": -3, "from_the_hip": -2}

_IN_MELEE: dict[Conceal, int] = {"pocket": 0, "jacket": -2, "long_coat": -4, "none": -8}
_HEAVY_IN_MELEE = -16

_USUAL_ROUNDS: dict[Mode, int] = {"single": 1, "burst": 3, "auto": 5}


def _ranges(asking: Asking[Scene]) -> list[Choice]:
    return words(("close", "point_blank", "medium", "long", "extreme"))


def _sights(punk: Punk, gun: Gun) -> list[Term]:
    """Interface plugs come with every link. A targeting scope counts once, and in place of a plain one."""
    links: tuple[Effect, ...] = ("smartgun_link", "interface_plugs", "smartgoggles")
    smart = gun.smart and any(map(punk.boost, links))
    targeting = smart and punk.boost("targeting_scope") > 0
    return [
        Term("accuracy", gun.accuracy),
        Term("smartgun", int(smart)),
        Term("targeting scope", 2) if targeting else Term("scope", int(gun.scope)),
        Term("laser sight", int(gun.laser_sight)),
    ]


class Shoot(Firing, tag="cp2020.shoot", kw_only=True):
    """Fire at someone, and settle it all: to hit, recoil, locations, armour, wounds and saves.

    A moving target opposes with REF, Athletics or Dodge, 1d10 and the range modifier. One that is `still`, or unable
    to move, is a base `difficulty` plus the range modifier. In `single` mode, `rounds` is how many shots this one
    action fires, each with its own roll. A `burst` is three rounds, and `auto` fire goes in fives.
    With no `range` or `distance_m`, the map gives the range, and with no map it is close. Only the GM gives
    `difficulty`, `lighting` in place of the scene's, or `target_luck` in place of the target's plan.
    """

    also_called = (
        "fire|open_fire|open_up|blast_away|blast|take_a_shot|take_a_potshot|shot|shoot_back|fire_back|return_fire|snipe",
        "put a_round|a_bullet in|into <target>",
        "put <rounds> round|bullet in|into <target>",
        "attack|hit <target> with <gun>",
        "attack [with] <gun>",
        "burst|three_round_burst|3_round_burst {mode=burst}",
        "full_auto|autofire|spray {mode=auto}",
        "headshot|head_shot {called=skull}",
        "called|aimed shot",
        "<gun> at <target>",
        "<gun> t <target>",
        "<rounds> shot",
        "unload|empty|dump <rounds> round|bullet {mode=auto}",
        "hose|plug|gun_down|squeeze_off_a_shot|let_loose",
        "light <target> up",
        "level|point|raise <gun> at <target> fire|shoot",
        "double_tap {rounds=2 mode=single}",
        "put [three_round] burst in|into <target> {mode=burst}",
        "<gun> on <target>",
    )
    phrases = (
        "[at|on|in|against|t] <target>",
        "[with|using|from] <gun>",
        "[in|at|to|for|aiming_for|aiming_at] <called>",
        "single_shot|semi_auto {mode=single}",
        "short range {range=close}",
        "from|at <distance_m> m|metre [away]",
        "<distance_m> m|metre away",
        "<rounds> shot|bullet",
        "hip_fire|hipfire {circumstances=from_the_hip}",
        "while|whilst running {circumstances=running}",
        "into <target>",
        "twice|double_tap {rounds=2 mode=single}",
        "he|she|they|who [is|are] <distance_m> m|metre away",
        "burn|spend <luck> luck on it|this|that",
        "[in|at] <called> of <target>",
    )
    doubts = {
        "<gun> , [in] left|right hand": "To aim at the target's, name it before the gun.",
        "<gun> in hand": "To aim at the target's, name it before the gun.",
        "still shoot|fire": "If the target stands still, put that last.",
        "long|short burst": "A burst is three rounds. For more, say: full auto, 10 rounds.",
        "running <target>": "Running counts for the shooter. Give a modifier for a target who runs.",
        "in <rounds> round": "A line is played at once. For several shots, say: 2 shots.",
        "<target> running": "If it is the shooter who runs, put a comma before it.",
    } | OWN_LIMBS

    target: Annotated[Other, about("Whom to shoot.")]
    mode: Annotated[Mode, about("Single shots, a burst of three, or full auto.")] = "single"
    rounds: Annotated[Annotated[int, Meta(ge=1, le=200)] | None, about("How many shots, or rounds on full auto.")] = (
        None
    )
    range: Annotated[
        Annotated[Range, one_of(_ranges)] | UnsetType,
        about("How far off the target is: as on the map, or else close. Point blank does the most damage."),
    ] = UNSET
    distance_m: Annotated[Metres | None, about("The distance, in place of a range.", label="Distance", unit="m")] = None
    called: Annotated[Place | None, about("The part to aim for, at a penalty.")] = None
    still: Annotated[bool, about("Whether the target is standing still, and so does not dodge.", claim=True)] = False
    difficulty: Annotated[
        Difficulty | None, about("The base difficulty of a still target. It is the GM's to give.")
    ] = None
    in_melee: Annotated[bool, about("Whether the shooter is in melee, which hampers big guns.")] = False
    aimed_rounds: Annotated[int, Meta(ge=0, le=3), about("Rounds spent aiming, for +1 each.", label="Aim")] = 0
    circumstances: Annotated[
        tuple[Circumstance, ...],
        Meta(max_length=4),
        about("An ambush is +5, running or two weapons -3, from the hip -2."),
    ] = ()
    lighting: Annotated[Lights | None, about("The light, in place of the scene's. It is the GM's to give.")] = None
    modifier: ClaimedModifier = 0
    luck: CheckLuck = 0
    power: Annotated[Power, about("A laser's overcharge.")] = "normal"
    crystal_luck: Annotated[
        int, Meta(ge=0, le=10), about("Luck to spend on saving the crystals, at quadruple power.")
    ] = 0
    target_luck: Annotated[
        LuckPlan | None, about("The target's Luck, in place of their own plan. It is the GM's to give.")
    ] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        punk, guns = asking.actor(), guns_at_hand(asking)
        if not punk or not punk.guns or not has_a_foe(asking):
            return
        ranged = () if is_measured(asking) else ("range",)
        if (fighter := fighter_asked(asking)) and fighter.aim:
            yield Offer("Aimed shot", {"aimed_rounds": fighter.aim}, ranged, now=True)
        # With the mode as a choice of its own, a form keeps it whichever gun and target are chosen.
        yield Offer(choose=("mode", *ranged) if any(gun.automatic for gun in guns) else ranged, now=True)
        if guns:
            yield Offer("Called shot", choose=("called", *ranged))
        for gun in guns:
            ways: dict[str, dict[str, Any]] = {}
            if gun.rate_of_fire > 1:
                ways["Two shots"] = {"rounds": 2}
            if gun.automatic:
                ways["Burst"] = {"mode": "burst"}
            if longest_burst(gun):
                ways["Full auto"] = {"mode": "auto", "rounds": longest_burst(gun)}
            if gun.fires in ("laser", "beam_laser"):
                ways["Double power"] = {"power": "double"}
            if gun.jury_rigged:
                ways["Quadruple power"] = {"power": "quadruple"}
            for label, given in ways.items():
                yield Offer(f"{label} with the {gun.name}" if guns[1:] else label, {"gun": gun.name} | given, ranged)

    def claims(self, scene: Scene) -> bool:
        point_blank = self.range == "point_blank" if self.distance_m is None else self.distance_m <= 1
        uncounted_aim = self.aimed_rounds > 0 and self.character not in scene.fighters
        overrules_the_map = (self.range or self.distance_m is not None) and scene.stance(self.character).at
        is_claim = point_blank or uncounted_aim or overrules_the_map or "ambush" in self.circumstances
        return bool(is_claim) or super().claims(scene)

    def is_known_beforehand(self, what: str, scene: Scene, seat: Seat) -> bool:
        """The odds against a dodge would give away the target's figures."""
        return (self.still and what in ("odds", "difficulty")) or super().is_known_beforehand(what, scene, seat)

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        """Whoever has spent rounds aiming means to use them."""
        fighter = fighter_asked(asking)
        gun = only_gun(asking, automatic=asking.given.get("mode", "single") != "single")
        return gun | ({"aimed_rounds": fighter.aim} if fighter and fighter.aim else {})

    def play(self, table: Table[Scene]) -> None:
        punk = able(table, self.character)
        gun = self.ready_gun(table, punk)
        rounds = self.rounds or _USUAL_ROUNDS[self.mode]
        self._check(table, punk, gun, rounds)
        volley = Volley(punk, gun, {}, self._range(table, gun), self.power)
        terms = [*self._terms(table, volley, rounds), *take_action(table, punk)]
        fighter = table.scene.fighters.get(punk.id)
        first = 1 + (fighter.shots if fighter else 0)
        pulls, each = (rounds, 1) if self.mode == "single" else (1, rounds)

        kick = 0
        for nth in range(first, first + pulls):
            recoil = modified_recoil(gun, self.mode, each, nth, self.support)
            penalty = recoil_penalty(table.scene.options, punk, recoil, self.mode, nth)
            # Aim and Luck go with the first shot.
            aim = Term("aim", self.aimed_rounds if nth == first else 0)
            fumbled = self._pull(table, volley, each, (*terms, aim, penalty), self.luck if nth == first else 0)
            went_off = not fumbled or gun_fumble(table, volley, self.target)
            table.emit(RoundsSpent(punk.id, gun.name, charges(gun, self.power, each if went_off else 1)))
            if went_off:
                kick = max(kick, recoil)
            if fumbled:
                break
        if self.power == "quadruple":
            risk_crystals(table, punk.id, gun, self.crystal_luck)
        volley.settle(table, {self.target: self.target_luck})
        absorb(table, punk.id, kick)

    def _check(self, table: Table[Scene], punk: Punk, gun: Gun, rounds: int) -> None:
        require_another(table.opponent(self.target), punk.id, "target")
        require_alive(table, table.scene.punk(self.target), "target")
        if self.target_luck:
            table.require_gm("spend the target's Luck", "target_luck")
        if self.difficulty is not None:
            table.require_gm("choose the base difficulty", "difficulty")
        if self.lighting is not None:
            table.require_gm("overrule the scene's lighting", "lighting")
        require_luck(punk, self.luck + self.crystal_luck)
        if self.mode == "burst" and rounds != 3:
            raise Refusal("against_the_rules", "A burst is three rounds.", field="rounds")
        if self.called and self.mode != "single":
            raise Refusal("against_the_rules", "Only single shots can be called.", field="called")
        fighter = table.scene.fighters.get(punk.id)
        if fighter and self.aimed_rounds > fighter.aim and table.has(Changes.AIM_TAKES_ROUNDS):
            aimed = count_of(fighter.aim, "round") if fighter.aim else "no rounds"
            detail = f"{punk.name} has spent {aimed} aiming. Each takes a whole round with no action and no move."
            raise Refusal("against_the_rules", detail, field="aimed_rounds")
        refuse_idle(
            table,
            "crystal_luck",
            self.crystal_luck and self.power != "quadruple",
            "Only quadruple power risks the crystals.",
        )
        require_power(gun, self.power, rounds)
        require_rounds(gun, self.mode, rounds, charges(gun, self.power, rounds))

    def _range(self, table: Table[Scene], gun: Gun) -> Range:
        """What the command says goes before what the map does."""
        measured = None if self.range else table.scene.metres_between(self.character, self.target)
        metres = measured if self.distance_m is None else self.distance_m
        if metres is None:
            return self.range or "close"
        if not (band := band_at(gun.long_range_m, metres)):
            reach = f"The {gun.name} reaches {2 * gun.long_range_m} m at most"
            if self.distance_m is None:
                detail = f"{reach}, and {table.scene.punk(self.target).name} is {metres} m away."
                raise Refusal("against_the_rules", detail, field="gun")
            raise Refusal("against_the_rules", f"{reach}.", field="distance_m")
        if self.range and self.range != band and table.has(Changes.RANGES_MUST_AGREE):
            detail = f"For the {gun.name}, {metres} m is {spaced(band)} range, not {spaced(self.range)}. Give only one."
            raise Refusal("invalid", detail, field="range")
        return band

    def _terms(self, table: Table[Scene], volley: Volley, rounds: int) -> Iterator[Term]:
        punk, gun = volley.shooter, volley.gun
        yield from skill_terms(punk, gun.fired_with, "ref")
        yield from _sights(punk, gun)
        if self.mode == "burst" and volley.range in ("point_blank", "close", "medium"):
            yield Term("burst", 3)
        if self.mode == "auto":
            yield Term("automatic fire", rounds * (3 if gun.fires == "beam_laser" else 1) // 5)
        yield called_shot(self.called)
        if self.in_melee:
            yield Term("in melee", _HEAVY_IN_MELEE if gun.kind == "heavy" else _IN_MELEE[gun.concealed_in])
        circumstances, fighter = set(self.circumstances), table.scene.fighters.get(punk.id)
        if fighter and fighter.pace in ("run", "sprint") and table.has(Changes.RUNNING_COUNTS_BY_ITSELF):
            circumstances.add("running")
        yield from (Term(spaced(name), bonus) for name, bonus in _CIRCUMSTANCES.items() if name in circumstances)
        yield from sight_terms(table, punk, self.lighting)
        yield Term("modifier", self.modifier)

    def _pull(self, table: Table[Scene], volley: Volley, rounds: int, terms: Sequence[Term], luck: int) -> bool:
        """One pull of the trigger, and whether it was fumbled. Automatic fire hits once for each point of margin."""
        opening = use_opening(table, self.character, self.target)
        total, against, hits = None, None, 1
        if not (opening and opening.certain):
            result = roll_check(table, self.character, "attack", (*terms, opening_term(opening)), luck)
            total, hits = result.total, 0
            if not result.fumbled:
                against, dodging = self._defence(table, volley.range)
                if total > against or (total == against and not dodging):
                    hits = min(max(1, total - against), rounds)
        if hits and self.mode == "burst":
            hits = table.roll_formula("hits", parse("1d6/2"), by=volley.shooter, seen_by="table")
        table.emit(ShotFired(self.character, self.target, volley.gun.name, rounds, total, against, hits))
        for _ in range(hits):
            volley.hit(table, self.target, self.called)
        return against is None and not hits

    def _defence(self, table: Table[Scene], band: Range) -> tuple[int, bool]:
        """The number that the shot is up against, and whether it is a dodge, which wins a tie."""
        options, target = table.scene.options, table.scene.punk(self.target)
        shooter, distance = table.scene.punk(self.character), range_term(table.scene, band)
        if self.still or self.difficulty is not None or not can_move(table.scene, target):
            base = options.still_target_difficulty if self.difficulty is None else self.difficulty
            terms = (Term("still target", base), distance)
            # As the shooter's figure, it is hidden when the shooter is.
            return reckon(table, shooter, "difficulty", terms, seen_by="table"), False
        luck = (self.target_luck or target.luck_plan).dodge
        if shooter.hidden and not self.range and table.scene.stance(shooter.id).at:
            # In the target's own working, the range would tell how far off the shooter is.
            dodge = roll_check(table, target.id, "dodge", dodge_terms(target), luck)
            terms = (Term("dodge", 0 if dodge.fumbled else dodge.total), distance)
            return reckon(table, shooter, "difficulty", terms), True
        dodge = roll_check(table, target.id, "dodge", (*dodge_terms(target), distance), luck)
        return distance.value if dodge.fumbled else dodge.total, True


class ShotFired(Event[Scene], tag="cp2020.shot_fired"):
    """`against` is null after a critical failure, and `total` too where the shot needed no roll."""

    seen_by = "table"

    character: CharacterId
    target: CharacterId
    gun: str
    rounds: int
    total: int | None
    against: int | None
    hits: int

    def tell(self, names: Names) -> str:
        what = f"the {self.gun}" if self.rounds == 1 else f"{self.rounds} rounds from the {self.gun}"
        outcome = (
            count_of(self.hits, "hit") if self.hits else "a critical failure" if self.against is None else "a miss"
        )
        totals = "" if self.against is None else f"{self.total} against {self.against}, "
        return f"{names[self.character]} fires {what} at {names[self.target]}: {totals}{outcome}."

    def verdict(self) -> str:
        return "hit" if self.hits else "fumble" if self.against is None else "miss"

    def headline(self, names: Names, later: Later) -> str:
        shooter, target = names[self.character], names[self.target]
        shots = [self, *later.take(ShotFired, character=self.character, target=self.target)]
        if hits := later.take(HitLanded, character=self.target) if any(shot.hits for shot in shots) else []:
            return f"{shooter} shoots {target} {hits_told(hits, later)}."
        if fumbles := later.take(Fumbled, character=self.character):
            return f"{shooter} shoots at {target} and fumbles: {spaced(fumbles[0].fumble)}."
        how = f" with {len(shots)} shots" if shots[1:] else f": {self.total} against {self.against}"
        return f"{shooter} shoots at {target} and misses{how}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("attack", "", actor=self.character, target=self.target, result="hit" if self.hits else "miss")
