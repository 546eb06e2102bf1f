"""What rules of every kind need: a change to one sheet, and the checks that come before one."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from typing import Annotated, Literal, TypeVar

from msgspec.structs import replace

from shadowlog_domain import kit
from shadowlog_domain.kit import (
    CharacterId,
    Cost,
    Event,
    Id,
    Names,
    Outcome,
    Refusal,
    Table,
    TellingRefusal,
    about,
    count_of,
    id_of,
    listing,
    one_of,
    require_capacity,
    require_funds,
    spaced,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.state import revision_1
from shadowlog_domain.universes.state.basics import MAX_LISTED, Difficulty, PoolName, Slug
from shadowlog_domain.universes.state.gear import Gear
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene

T = TypeVar("T")

MAX_TOLD = 6


SheetEvent = kit.SheetEvent[Scene, Runner]

Opponent = Annotated[CharacterId, one_of(choices.opponents), about("Whom it is aimed at.")]
ObstacleId = Annotated[str, id_of("obstacles"), one_of(choices.obstacles)]
OwnSkill = Annotated[Slug, one_of(choices.skills), about("The skill.")]
OwnGear = Annotated[Id, one_of(choices.gear()), about("Which piece of gear.")]
OwnVehicle = Annotated[Id, one_of(choices.vehicles), about("Which of their vehicles.")]
OwnSpirit = Annotated[CharacterId, one_of(choices.own_spirits), about("Which of their spirits or sprites.")]
OwnDrone = Annotated[CharacterId, one_of(choices.own_drones), about("Which of their drones.")]
ClaimedDifficulty = Annotated[Difficulty, about("How hard it is, usually from 0 to 8.", claim=True)]


def plays(table: Table[Scene], runner: Runner) -> bool:
    """A seat plays its own characters, and their drones and spirits."""
    return table.seat.controls(runner.id) or table.seat.controls(runner.master or "")


def played(table: Table[Scene], character: str, field: str = "character") -> Runner:
    runner = table.target(character, field)
    return runner if plays(table, runner) else table.own(character, field)


def free_actor(table: Table[Scene], character: str) -> Runner:
    """A character that the sender plays, and that no open prompt holds up."""
    return table.opponent(played(table, character).id, "character")


def able_actor(table: Table[Scene], character: str) -> Runner:
    return require_duty(table, require_able(free_actor(table, character)))


def is_alone(scene: Scene, character: str) -> bool:
    """Out of any fight, and with no drone or spirit about that could tie them to someone else."""
    return not (scene.fighter(character) or [it for it in scene.characters.values() if it.drone or it.spirit])


def require_duty(table: Table[Scene], runner: Runner, field: str = "character") -> Runner:
    """A master gets nothing out of a servant without an order, which for a spirit costs a service."""
    servant = runner.spirit or runner.drone
    if servant and servant.orders is None and not table.seat.controls(runner.id):
        raise Refusal("against_the_rules", f"{runner.name} has been given no orders.", field=field)
    return runner


def require_able(runner: Runner, field: str = "character") -> Runner:
    if not runner.able:
        raise Refusal("incapacitated", f"{runner.name} is {runner.condition()} and cannot act.", field=field)
    return runner


def held(runner: Runner, things: Mapping[str, T], id: str, kind: str, field: str | None = None) -> T:
    """Something that is listed on a sheet."""
    if id not in things:
        raise Refusal("unknown_id", f"{runner.name} has no {kind} {id!r}.", field=field or kind)
    return things[id]


def gear_at_hand(runner: Runner, id: str, field: str = "gear") -> Gear:
    gear = held(runner, runner.gear, id, "gear", field)
    if not gear.at_hand:
        raise Refusal("against_the_rules", f"{gear.name} is {'out of use' if gear.broken else 'stowed'}.", field=field)
    return gear


def require_space(things: Sized, kind: str) -> None:
    require_capacity(len(things), MAX_LISTED, f"{kind} entries")


def require_place(table: Table[Scene], things: Mapping[str, object], id: str, kind: str) -> None:
    table.require_new(things, id, kind)
    require_space(things, kind)


def require_tokens(runner: Runner, pool: PoolName, tokens: int, field: str) -> None:
    if runner.tokens(pool) < tokens:
        has = count_of(runner.tokens(pool), f"{pool} token")
        raise Refusal("not_enough", f"{runner.name} has {has}; this needs {tokens}.", field=field)


def require_tokens_for(
    scene: Scene, runner: Runner, pool: PoolName, authority: str | None, tokens: int, field: str
) -> None:
    if authority and (usable := runner.tokens(pool, authority)) < tokens:
        has = count_of(usable, f"{pool} token")
        name = scene.authorities[authority].name if authority in scene.authorities else "an authority of another run"
        detail = f"{runner.name} has {has} for {name}; this needs {tokens}. Refresh on its systems."
        raise TellingRefusal("not_enough", detail, field=field)


def require_skill(runner: Runner, skill: str, field: str = "skill") -> PoolName:
    if pool := runner.pool_of(skill):
        return pool
    detail = f"{skill!r} is not a standard skill, and no pool is given for it on {runner.name}'s sheet."
    raise Refusal("unknown_id", detail, field=field)


def pay(table: Table[Scene], runner: Runner, reason: str, *, nuyen: int = 0, karma: int = 0) -> None:
    runner = table.scene.characters[runner.id]
    require_funds(runner, runner.nuyen, nuyen, "nuyen")
    require_funds(runner, runner.karma, karma, "karma")
    if nuyen or karma:
        table.emit(Paid(runner.id, reason, nuyen, karma))


def richer(runner: Runner, nuyen: int, karma: int) -> Runner:
    return replace(
        runner,
        nuyen=min(max(0, runner.nuyen + nuyen), revision_1.MAX_NUYEN),
        karma=min(max(0, runner.karma + karma), revision_1.MAX_KARMA),
    )


def some(names: Names, characters: Sequence[str]) -> str:
    """A list that fits in a headline. Those who have left the run since are only counted."""
    told = []
    for character in characters:
        with suppress(LookupError):
            told.append(names[character])
    others = len(characters) - len(told := told[:MAX_TOLD])
    return listing([*told, count_of(others, "other" if told else "character")] if others else told)


def amounts(nuyen: int, karma: int) -> str:
    return listing(f"{amount:,} {unit}" for unit, amount in (("nuyen", nuyen), ("karma", karma)) if amount)


class Paid(SheetEvent, tag="universes.paid"):
    rank = "detail"

    reason: str
    nuyen: int
    karma: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return richer(runner, -self.nuyen, -self.karma)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} pays {amounts(self.nuyen, self.karma)} for {self.reason}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.nuyen, "nuyen", f"{self.nuyen:,} nuyen")
        yield Cost(self.karma, "karma", f"{self.karma:,} karma")

    def outcomes(self) -> Iterable[Outcome]:
        return [Outcome("transfer", "", actor=self.character, amount=self.nuyen)] * bool(self.nuyen)


class Announced(Event[Scene], tag="universes.announced"):
    """The part that the table knows of something whose figures are the GM's."""

    seen_by = "table"

    kind: Literal["authority", "node", "big_hack", "long_con"]
    id: str
    name: str

    def tell(self, names: Names) -> str:
        return f"A new {spaced(self.kind)} is in play: {self.name}."
