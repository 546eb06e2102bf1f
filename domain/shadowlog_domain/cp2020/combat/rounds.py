"""Starting a fight, initiative, and going from round to round."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.cp2020.choices import Actor, OwnWeapon, fighter_asked
from shadowlog_domain.cp2020.combat.actions import fighter_of
from shadowlog_domain.cp2020.combat.holding import WeaponReadied, require_a_hand, require_within_reach
from shadowlog_domain.cp2020.combat.zones import lift_fire
from shadowlog_domain.cp2020.harm.conditions import afflict, relieve
from shadowlog_domain.cp2020.revisions import Changes
from shadowlog_domain.cp2020.scene import MAX_AIM, ROUND, Fighter, Scene, SheetEvent, TurnEvent, require_each_once
from shadowlog_domain.cp2020.sheet.effective import initiative_dice, stat_terms
from shadowlog_domain.cp2020.sheet.punk import Punk, possession
from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Choice,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Outcome,
    Refusal,
    Table,
    Term,
    Value,
    about,
    count_of,
    d6,
    listing,
    one_of,
    pass_time,
    reckon,
)

Readiness = Literal["none", "drawn", "aimed"]
_MOST_NAMED = 6
_READINESS: dict[Readiness, int] = {"none": 0, "drawn": 3, "aimed": 6}


class Entrant(Value):
    """Someone who enters a fight. `weapon` is one that they have drawn already."""

    character: Annotated[CharacterId, about("Who fights.")]
    weapon: Annotated[OwnWeapon | None, about("A weapon that they have drawn already.")] = None
    aimed: Annotated[bool, about("Whether it is aimed already, for +6.")] = False
    hasty: Annotated[bool, about("Whether they act in haste: +3 initiative, and -3 to act.")] = False
    surprised: Annotated[bool, about("Whether they lose the first round.")] = False


Entrants = Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=100)]


def _ready(table: Table[Scene], entrants: Sequence[Entrant], listed_in: str) -> list[Readiness]:
    """Checks the entrants and puts their weapons in their hands."""
    require_each_once(table, [entrant.character for entrant in entrants], listed_in)
    readiness: list[Readiness] = []
    for i, entrant in enumerate(entrants):
        punk, field = table.scene.punk(entrant.character), f"{listed_in}/{i}"
        if punk.dead or punk.id in table.scene.fighters:
            raise Refusal("invalid", f"{punk.name} is {'dead' if punk.dead else 'in the fight already'}.", field=field)
        if entrant.weapon:
            weapon = possession(punk, punk.weapons, entrant.weapon, "weapon", f"{field}/weapon")
            require_within_reach(punk, weapon, f"{field}/weapon")
            if table.has(Changes.RUINED_ARMS_LET_GO):
                require_a_hand(punk, weapon, f"{field}/weapon")
            table.emit(WeaponReadied(punk.id, weapon.name, held=True))
        if entrant.surprised:
            afflict(table, punk.id, "surprised", ROUND)
        drawn = entrant.weapon or any(weapon.held for weapon in punk.weapons)
        readiness.append("aimed" if entrant.aimed else "drawn" if drawn else "none")
    return readiness


def _roll_initiative(
    table: Table[Scene], character: str, *, hasty: bool, readiness: Readiness = "none", aim: int = 0
) -> None:
    punk = table.scene.punk(character)
    faces = table.roll("initiative", d6(initiative_dice(punk)), by=punk, seen_by="table")
    terms = (
        Term(f"{len(faces)}d6", sum(faces)),
        *stat_terms(punk, "ref"),
        Term("combat sense", punk.skill("combat_sense") // 2),
        Term(readiness, _READINESS[readiness]),
        Term("hasty", 3 * hasty),
    )
    table.emit(
        InitiativeRolled(
            character,
            reckon(table, punk, "initiative", terms),
            hasty,
            aim if table.has(Changes.AIM_TAKES_ROUNDS) else 0,
        )
    )


def enter(table: Table[Scene], entrants: Sequence[Entrant], field: str) -> None:
    """Readiness counts only in the first round, and not if all who start the fight have the same."""
    if starting := not table.scene.round:
        table.emit(RoundBegan())
    readiness = _ready(table, entrants, field)
    counts = len(set(readiness)) > 1 if starting else table.scene.round == 1
    for entrant, ready in zip(entrants, readiness, strict=True):
        _roll_initiative(
            table, entrant.character, hasty=entrant.hasty, readiness=ready if counts else "none", aim=int(entrant.aimed)
        )


def require_fight(scene: Scene) -> None:
    if not scene.round:
        raise Refusal("against_the_rules", "There is no fight on.")


class StartCombat(Command[Scene], tag="cp2020.start_combat"):
    """Begin the first round, and roll initiative: 1d6, a d6 for each level of boost, REF and half of Combat Sense.

    A drawn weapon adds 3 and an aimed one 6, unless everybody has the same bonus. A hasty action adds 3. The
    surprised can neither act nor defend in this round.
    """

    combatants: Annotated[Entrants, about("Who fights, and how ready each is. To give only names, use fight.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not asking.scene.round:
            yield Offer("Start a fight with surprise or aim")

    def play(self, table: Table[Scene]) -> None:
        if table.scene.round:
            raise Refusal("against_the_rules", "A fight is on already. Join it, or end it first.")
        enter(table, self.combatants, "combatants")


class JoinCombat(Command[Scene], tag="cp2020.join_combat"):
    """Roll initiative for latecomers. A drawn or aimed weapon counts only in the first round."""

    combatants: Annotated[Entrants, about("Who joins.")]

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if asking.scene.round:
            yield Offer("Join with surprise or aim")

    def play(self, table: Table[Scene]) -> None:
        require_fight(table.scene)
        enter(table, self.combatants, "combatants")


def _not_fighting(scene: Scene) -> list[Punk]:
    return [punk for punk in scene.cast() if not punk.dead and punk.id not in scene.fighters]


def _latecomers(asking: Asking[Scene]) -> list[Choice]:
    return [Choice(it.id, it.name) for it in _not_fighting(asking.scene) if asking.scene.shows(it.id, asking.seat)]


class Fight(Command[Scene], tag="cp2020.fight"):
    """Roll initiative for these characters as they stand, to start a fight or to join the one that is on.

    With nobody named, it is everyone in sight who is not fighting yet.
    """

    titled = "Start a fight"
    also_called = (
        "initiative",
        "join",
        "start fight",
        "start|begin combat|fight|battle",
        "combat|fight|battle start|begin",
        "roll [for] initiative|init",
        "init",
        "join|enter combat|fight|battle",
        "add|bring <characters> to|into combat|fight|battle|initiative",
        "everyone|everybody|all roll [for] initiative|init",
        "roll [for] initiative|init [for] everyone|everybody|all",
        "wade|jump|rush|step into combat|fight|battle",
        "roll <characters> into initiative|combat|fight",
    )
    phrases = ("[with|between|for|against] <characters>",)

    characters: Annotated[
        tuple[Annotated[CharacterId, one_of(_latecomers)], ...],
        Meta(max_length=100),
        about("Who, if not everyone in sight."),
    ] = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if not asking.scene.round:
            yield Offer(now=len(asking.scene.characters) > 1)
        elif _latecomers(asking):
            yield Offer("Join the fight", choose=("characters",))

    def play(self, table: Table[Scene]) -> None:
        characters = self.characters or [punk.id for punk in _not_fighting(table.scene) if not punk.hidden]
        if not characters:
            raise Refusal("invalid", "There is nobody in sight to bring into a fight.", field="characters")
        enter(table, tuple(map(Entrant, characters)), "characters")


class NextRound(Command[Scene], tag="cp2020.next_round"):
    """Let 3.2 seconds pass, with any bleeding and saves that fall due, and roll initiative afresh.

    Those listed in `hasty`, and those who said they would hurry, take a hasty action.
    """

    also_called = ("next", "new round", "init next", "top of [next] round")
    phrases = ("everyone|everybody",)

    hasty: Annotated[
        tuple[CharacterId, ...], Meta(max_length=100), about("Who acts in haste, besides those who said so.")
    ] = ()

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if asking.scene.round:
            yield Offer(now=True)

    def play(self, table: Table[Scene]) -> None:
        require_fight(table.scene)
        for character in self.hasty:
            fighter_of(table.scene, table.target(character, "hasty"), "hasty")
        next_round(table, self.hasty)


def next_round(table: Table[Scene], hasty: Sequence[str] = ()) -> None:
    fighters = table.scene.fighters
    aiming = {id for id, fighter in fighters.items() if fighter.steady and not table.scene.punk(id).disabled()}
    pass_time(table, ROUND)
    table.emit(RoundBegan())
    # Those whom the sender cannot see roll last, so that no roll of theirs comes before one that is seen.
    for id in sorted(fighters, key=lambda id: (not table.scene.shows(id, table.seat), id)):
        if not table.scene.punk(id).dead:
            aim = min(MAX_AIM, fighters[id].aimed_rounds + 1) if id in aiming else 0
            _roll_initiative(table, id, hasty=fighters[id].hasty_next or id in hasty, aim=aim)
    lift_fire(table)


class RoundBegan(Event[Scene], tag="cp2020.round_began"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, round=scene.round + 1, fighters={}, fights=scene.fights + (not scene.round))

    def tell(self, names: Names) -> str:
        return "A round begins."

    def headline(self, names: Names, later: Later) -> str:
        later.take(WeaponReadied)
        order = sorted(later.take(InitiativeRolled), key=lambda it: (-it.initiative, it.character))
        told = []
        for it in order[:_MOST_NAMED]:
            with suppress(LookupError):  # They have left the run since.
                told.append(f"{names[it.character]} ({it.initiative})")
        rest = [count_of(len(order) - len(told), "other")] if len(order) > len(told) else []
        return f"A round begins: {listing([*told, *rest])}." if order else self.text

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="round")


class InitiativeRolled(SheetEvent, tag="cp2020.initiative_rolled"):
    seen_by = "table"

    initiative: int
    hasty: bool
    aimed_rounds: int = 0

    def apply(self, scene: Scene) -> Scene:
        fighter = Fighter(self.character, self.initiative, self.hasty, aimed_rounds=self.aimed_rounds)
        return replace(scene, fighters={**scene.fighters, self.character: fighter})

    def told(self, name: str) -> str:
        return f"{name} has initiative {self.initiative}{', in haste' if self.hasty else ''}."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", actor=self.character, result="initiative", amount=self.initiative)


class Hurry(Command[Scene], tag="cp2020.hurry"):
    """Take a hasty action in the next round: +3 initiative, -3 to every action, and a weapon drawn for free."""

    role = "player"

    character: Actor
    hasty: Annotated[bool, about("Whether to hurry, or to take it back.")] = True

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if fighter := fighter_asked(asking):
            yield Offer("Do not hurry", {"hasty": False}) if fighter.hasty_next else Offer("Hurry next round")

    def play(self, table: Table[Scene]) -> None:
        fighter_of(table.scene, table.own(self.character))
        table.emit(HasteDeclared(self.character, self.hasty))


class HasteDeclared(TurnEvent, tag="cp2020.haste_declared"):
    seen_by = "table"

    hasty: bool

    def count(self, fighter: Fighter) -> Fighter:
        return replace(fighter, hasty_next=self.hasty)

    def told(self, name: str) -> str:
        return f"{name} will {'' if self.hasty else 'not '}act in haste next round."


class EndCombat(Command[Scene], tag="cp2020.end_combat"):
    """Stop counting rounds and actions. The wounded go on bleeding as the clock runs."""

    titled = "End the fight"
    also_called = (
        "end fight",
        "end|stop|finish combat|fight|battle",
        "combat|fight|battle end|over|is_over",
        "init|initiative end",
        "[that|thats] [is] end of combat|fight",
        "we [are] out of combat",
    )

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if asking.scene.round:
            yield Offer()

    def play(self, table: Table[Scene]) -> None:
        require_fight(table.scene)
        end_combat(table)


def end_combat(table: Table[Scene]) -> None:
    table.emit(CombatEnded())
    for punk in table.scene.cast():
        relieve(table, punk.id, "surprised")
    lift_fire(table)


class CombatEnded(Event[Scene], tag="cp2020.combat_ended"):
    seen_by = "table"

    def apply(self, scene: Scene) -> Scene:
        return replace(scene, round=0, fighters={}, openings=())

    def tell(self, names: Names) -> str:
        return "The fight is over."

    def outcomes(self) -> Iterable[Outcome]:
        yield Outcome("turn", "", result="end")
