"""A lull for the whole team: the time passes, and every pool is refilled."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from shadowlog_domain.kit import (
    Asking,
    CharacterId,
    Command,
    Event,
    Later,
    Names,
    Offer,
    Refusal,
    Table,
    about,
    duration,
    one_of,
    pass_time,
    require_distinct,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import some
from shadowlog_domain.universes.pools import BREATHER, NIGHT, PoolRecharged, PoolRefreshed, Recharge, Refresh
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene


class Rest(Command[Scene], tag="universes.rest"):
    """Let half an hour pass and refresh every pool of some characters, or with `sleep` eight hours and recharge them.

    The hacking pool is left as it is. The dead gain nothing, and those who are down gain only from sleep. It is
    refused during a fight, and if one of them is dying and would not last that long.
    """

    takes_long = True
    also_called = (
        "take_a_break|take_a_breather|take_a_rest",
        "sleep {sleep}",
        # Of one character, these two verbs still ask which pool.
        "[whole] party|team|crew refresh",
        "refresh [the] [whole] party|team|crew",
        "[whole] party|team|crew recharge {sleep}",
        "recharge [the] [whole] party|team|crew {sleep}",
        "get|have [good|full] night [of] sleep|rest {sleep}",
    )
    phrases = ("<characters>", "overnight {sleep}", "for [the] night {sleep}")

    characters: Annotated[
        tuple[CharacterId, ...], Meta(min_length=1, max_length=100), one_of(choices.team_first), about("Who rests.")
    ]
    sleep: Annotated[bool, about("Whether it is a night's sleep, and not a breather.")] = False

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if asking.scene.combat:
            return
        if party := choices.party(asking):
            yield Offer("Rest the party", {"characters": party})
            yield Offer("Let the party sleep", {"characters": party, "sleep": True})
        yield Offer()

    @classmethod
    def unsaid(cls, asking: Asking[Scene]) -> dict[str, Any]:
        return {"characters": party} if asking.seat.is_gm and (party := choices.party(asking)) else {}

    def play(self, table: Table[Scene]) -> None:
        require_distinct(self.characters, "characters")
        resting = [table.opponent(id, "characters") for id in self.characters]
        lasts = NIGHT if self.sleep else BREATHER
        _require_a_lull(table.scene, resting, lasts)
        resting = [it for it in resting if not (it.dead or it.drone) and (it.able or self.sleep)]
        if not resting:
            raise Refusal("incapacitated", "None of them would gain anything by it.", field="characters")
        for runner in resting:
            table.emit(Rested(runner.id, self.sleep))
        pass_time(table, lasts)
        for runner in resting:
            self._refill(table, runner)

    def _refill(self, table: Table[Scene], runner: Runner) -> None:
        for pool in runner.usable_pools():
            if pool != "hacking":
                (Recharge if self.sleep else Refresh)(character=runner.id, pool=pool).play(table)


def _require_a_lull(scene: Scene, resting: Iterable[Runner], lasts: int) -> None:
    if scene.combat:
        raise Refusal("against_the_rules", "Nobody rests during a fight. End it first.")
    for runner in resting:
        if runner.mortally_wounded and runner.dies_at is not None and runner.dies_at <= scene.clock + lasts:
            detail = f"{runner.name} would die within {duration(lasts)}. Stabilise them, or let the time pass first."
            raise Refusal("against_the_rules", detail)


class Rested(Event[Scene], tag="universes.rested"):
    seen_by = "table"

    character: CharacterId
    slept: bool

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} {'sleeps' if self.slept else 'rests'}."

    def headline(self, names: Names, later: Later) -> str:
        team = [it.character for it in (self, *later.take(Rested, slept=self.slept))]
        for character in team:
            later.take(PoolRecharged, character=character)
            later.take(PoolRefreshed, character=character)
        verb, refilled = ("sleep", "recharged") if self.slept else ("rest", "refreshed")
        return f"{some(names, team)} {verb if team[1:] else verb + 's'}, and their pools are {refilled}."
