"""Gear that spares the bookkeeping: consumables, kits and shortcuts."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    CharacterId,
    Command,
    Cost,
    Event,
    Id,
    Name,
    Names,
    NewId,
    Refusal,
    Table,
    about,
    count_of,
    d6,
    dropping,
    one_of,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.common import (
    SheetEvent,
    able_actor,
    gear_at_hand,
    held,
    pay,
    require_able,
    require_place,
    require_space,
)
from shadowlog_domain.universes.gear.belongings import GearCommand, GearEvent
from shadowlog_domain.universes.gear.catalogue import SHORTCUT_PRICE
from shadowlog_domain.universes.pools import TokensGained, lifespan
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import Actor, Free, PoolName, Subject
from shadowlog_domain.universes.state.gear import Gear, MissingTool, Shortcut
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene

Rarity = Literal["common", "uncommon", "rare"]
KIT_NEEDED: dict[Rarity, int] = {"common": 1, "uncommon": 2, "rare": 3}


class UseConsumable(GearCommand, tag="universes.use_consumable"):
    """Use up ammunition, grenades, patches or anything else with `uses`."""

    role = "player"
    also_called = ("use", "apply|take|pop|slap_on")
    phrases = ("<uses> <gear>",)

    gear: Annotated[Id, one_of(choices.gear(lambda it: it.uses)), about("What is used.")]
    uses: Annotated[int, Meta(ge=1, le=10_000), about("How many are used.")] = 1

    def play(self, table: Table[Scene]) -> None:
        gear = gear_at_hand(able_actor(table, self.character), self.gear)
        if (left := max(0, gear.uses - gear.used)) < self.uses:
            raise Refusal("not_enough", f"{gear.name} has {count_of(left, 'use')} left.", field="uses")
        table.emit(ConsumableUsed(self.character, self.gear, gear.name, self.uses))


class ConsumableUsed(GearEvent, tag="universes.consumable_used"):
    uses: int

    def changed(self, gear: Gear) -> Gear:
        return replace(gear, used=min(gear.uses, gear.used + self.uses))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} takes {count_of(self.uses, 'use')} from {self.name}."

    def spends(self) -> Iterable[Cost]:
        yield Cost(self.uses, "use")


class SearchKit(GearCommand, tag="universes.search_kit"):
    """Look for a tool in a kit. Any kit has what is `common`, rating 2 what is `uncommon`, and rating 3 the `rare`.

    With no `rarity`, roll a d6: the tool is there if it shows less than twice the rating. What is not there
    cannot be looked for again in that kit until the mission ends.
    """

    role = "player"
    also_called = ("search", "dig|rummage|look through|in <gear>")

    gear: Annotated[Id, one_of(choices.gear(lambda it: it.kit)), about("Which kit.")]
    tool: Annotated[Name, about("What they look for.")]
    rarity: Annotated[Rarity | None, about("How rare a tool it is. Left out, a die decides.", claim=True)] = None

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        gear = gear_at_hand(runner, self.gear)
        if gear.kit is None:
            raise Refusal("against_the_rules", f"{gear.name} is not a kit.", field="gear")
        if any(it.kit == self.gear and _alike(it.name, self.tool) for it in runner.missing_tools):
            raise Refusal("too_soon", f"{gear.name} has been searched for that already.", field="tool")
        require_space(runner.missing_tools, "missing tool")
        if self.rarity:
            found = gear.kit.rating >= KIT_NEEDED[self.rarity]
        else:
            found = table.roll("kit", d6(), by=runner, seen_by="table")[0] < 2 * gear.kit.rating
        table.emit(
            KitSearched(runner.id, self.tool, found, self.gear if table.has(Changes.REMEMBERS_KIT_SEARCHES) else None)
        )


def _alike(one: str, other: str) -> bool:
    one_words, other_words = (
        set(re.findall(r"\w+", it.casefold())) - {"a", "an", "the", "some", "for"} for it in (one, other)
    )
    return one_words == other_words


class KitSearched(Event[Scene], tag="universes.kit_searched"):
    seen_by = "table"

    character: CharacterId
    tool: str
    found: bool
    kit: str | None = None

    def apply(self, scene: Scene) -> Scene:
        if self.found or self.kit is None:
            return scene
        runner = scene.characters[self.character]
        return scene.with_character(
            replace(runner, missing_tools=(*runner.missing_tools, MissingTool(self.kit, self.tool)))
        )

    def tell(self, names: Names) -> str:
        tool, outcome = self.tool.removeprefix("for "), "there it is" if self.found else "no luck"
        return f"{names[self.character]} looks in the kit for {tool}: {outcome}."

    def verdict(self) -> str:
        return "found" if self.found else "not found"


class BuyShortcut(Command[Scene], tag="universes.buy_shortcut"):
    """Buy a one-shot way round a problem, at 1,000 nuyen a point. Only its pool is settled now."""

    character: Subject
    id: NewId
    pool: Annotated[PoolName, about("The pool that it gives tokens to.")]
    rating: Annotated[int, Meta(ge=1, le=10), about("How many tokens it gives.")] = 1
    free: Free = False

    def play(self, table: Table[Scene]) -> None:
        runner = table.target(self.character)
        require_place(table, runner.shortcuts, self.id, "shortcut")
        pay(table, runner, "a shortcut", nuyen=0 if self.free else SHORTCUT_PRICE * self.rating)
        table.emit(ShortcutGained(runner.id, self.id, self.pool, self.rating))


class ShortcutGained(SheetEvent, tag="universes.shortcut_gained"):
    shortcut: str
    pool: PoolName
    rating: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, shortcuts={**runner.shortcuts, self.shortcut: Shortcut(self.pool, self.rating)})

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} now has a shortcut of rating {self.rating} for the {self.pool} pool."


class UseShortcut(Command[Scene], tag="universes.use_shortcut"):
    """Reveal what a shortcut is, and gain a token in its pool for each point of its rating."""

    role = "player"

    character: Actor
    shortcut: Annotated[Id, one_of(choices.shortcuts), about("Which shortcut.")]
    revealed_as: Annotated[Name, about("What it turns out to be.")]

    def play(self, table: Table[Scene]) -> None:
        runner = require_able(table.own(self.character))
        shortcut = held(runner, runner.shortcuts, self.shortcut, "shortcut")
        pool = shortcut.pool
        table.emit(ShortcutUsed(runner.id, pool, shortcut.rating, lifespan(pool), self.shortcut, self.revealed_as))


class ShortcutUsed(TokensGained, tag="universes.shortcut_used"):
    shortcut: str
    revealed_as: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return self.gain(replace(runner, shortcuts=dropping(runner.shortcuts, self.shortcut)), scene, "shortcut")

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} produces {self.revealed_as}: {count_of(self.tokens, f'{self.pool} token')}."
