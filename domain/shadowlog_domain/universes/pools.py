"""Filling a pool. The dice are rolled in the lulls, so that the action needs only tokens."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec.structs import replace

from shadowlog_domain.kit import (
    HOUR,
    MINUTE,
    WEEK,
    Asking,
    Command,
    Due,
    Later,
    Names,
    Offer,
    Refusal,
    Table,
    Term,
    about,
    count_of,
    d6,
    duration,
    hits,
    named,
    one_of,
    reckon,
)
from shadowlog_domain.universes import choices
from shadowlog_domain.universes.actions import take_action
from shadowlog_domain.universes.common import SheetEvent, able_actor, free_actor, is_alone, require_able, some
from shadowlog_domain.universes.matrix.detection import open_authority, roll_detection
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import TURN, Actor, AuthorityId, PoolName, half_up
from shadowlog_domain.universes.state.gear import PoolImplant
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.tokens import Lot, Source, discarding
from shadowlog_domain.universes.state.world import Authority

BREATHER = 30 * MINUTE
NIGHT = 8 * HOUR


def lifespan(pool: PoolName) -> int | None:
    return WEEK if pool == "hacking" else None


class Refill(Command[Scene], kw_only=True):
    role = "player"
    known_beforehand = ("costs", "odds", "recharge", "refresh")
    phrases: ClassVar[tuple[str, ...]] = ("on|for|at <authority>",)

    character: Actor
    pool: Annotated[PoolName, one_of(choices.pools), about("Which pool.")]
    authority: Annotated[AuthorityId | None, about("Whose systems the hacking pool is refreshed on.")] = None

    def claims(self, scene: Scene) -> bool:
        """Out of a fight a refill says that they have rested. A hacker's refresh is paid for in detection."""
        return self.pool != "hacking" and scene.fighter(self.character) is None

    def keeps_to_itself(self, scene: Scene) -> bool:
        return not self.authority and is_alone(scene, self.character)

    def watcher(self, table: Table[Scene], runner: Runner) -> Authority | None:
        if runner.drone:
            raise Refusal("against_the_rules", "A drone has no pools.", field="character")
        if self.authority and self.pool != "hacking":
            raise Refusal("invalid", "Only the hacking pool is refreshed against an authority.", field="authority")
        return open_authority(table, runner, self.authority) if self.authority else None

    def require_rest(self, scene: Scene, runner: Runner, rest: int) -> None:
        """Since the pool was last spent from or refilled. In a fight the action is the whole price."""
        since = runner.resting_since.get(self.pool)
        if since is None or not scene.options.refills_take_rest or scene.fighter(runner.id):
            return
        if (left := since + rest - scene.clock) > 0:
            detail = f"{runner.name}'s {self.pool} pool needs {duration(left)} more of rest."
            raise Refusal("too_soon", detail, field="pool")

    def is_fixed(self, scene: Scene) -> bool:
        return self.pool == "combat" and scene.options.combat_refresh == "fixed"

    def draw(self, table: Table[Scene], runner: Runner, wounds: int, watcher: Authority | None) -> None:
        rating = runner.rating(self.pool, table.scene.options)
        if self.is_fixed(table.scene):
            gained = Term("half the pool", half_up(rating))
        else:
            gained = Term("hits", hits(table.roll("refresh", d6(rating), by=runner, seen_by="owner")))
        implants = sum(implant.pool == self.pool for implant in runner.implanted(PoolImplant))
        tokens = reckon(table, runner, "refresh", (gained, Term("implants", implants), Term("wounds", -wounds)))
        tie = self.authority if table.has(Changes.TIES_TOKENS_TO_AUTHORITIES) else None
        table.emit(
            PoolRefreshed(runner.id, self.pool, max(0, tokens), lifespan(self.pool), self.pool == "hacking", tie)
        )
        if watcher:
            roll_detection(table, runner, watcher)


class Recharge(Refill, tag="universes.recharge"):
    """Discard a pool's tokens and take half its rating, rounded up, then a refresh unless `refresh` is false.

    It stands for a night's sleep or the like. In a fight only the combat pool can be recharged, for a complex
    action. A player cannot recharge the hacking pool, because no authority would get a chance to notice.
    """

    also_called = ("sleep",)

    refresh: Annotated[bool, about("Whether a refresh comes with it.")] = True

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if choices.fighter(asking):
            yield Offer("Recharge combat", {"pool": "combat"})
        elif runner := asking.actor():
            yield Offer(now=not runner.lots)

    def play(self, table: Table[Scene]) -> None:
        runner = free_actor(table, self.character)
        fighting = table.scene.fighter(runner.id) is not None
        if self.pool == "hacking":
            table.require_gm("recharge a hacking pool", "pool")
        if fighting or not table.seat.is_gm:
            require_able(runner)
        if fighting and self.pool != "combat":
            raise Refusal("against_the_rules", "Only the combat pool is recharged in a fight.", field="pool")
        watcher = self.watcher(table, runner)
        self.require_rest(table.scene, runner, TURN if self.pool == "combat" else NIGHT)
        take_action(table, runner, "complex", "recharge")

        rating, whole = runner.rating(self.pool, table.scene.options), self.is_fixed(table.scene)
        gained = Term("the whole pool", rating) if whole else Term("half the pool", half_up(rating))
        tokens = reckon(table, runner, "recharge", (gained, Term("wounds", -runner.token_loss)))
        table.emit(PoolRecharged(runner.id, self.pool, max(0, tokens), lifespan(self.pool)))
        if self.refresh and not whole:
            # Wounds take their toll once a command, so the refresh pays only what the recharge could not.
            self.draw(table, runner, max(0, -tokens), watcher)


class Refresh(Refill, tag="universes.refresh"):
    """Roll a pool's rating in d6 and gain a token for each 5 or 6, in place of those left from the last refresh.

    Hacking refreshes add up and last a week, but each names an `authority`, which may notice, and its tokens are no
    good against another. In a fight a refresh takes a simple action for the combat pool and a complex one for the
    other quick pools.
    """

    also_called = ("rest", "take_a_breath|catch_breath {pool=combat}")

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        if (runner := asking.actor()) is None or runner.drone:
            return
        if choices.fighter(asking):
            yield Offer("Take a breath", {"pool": "combat"}, now=not runner.tokens("combat"))
        yield Offer()
        if choices.is_hacker(asking) and asking.scene.authorities:
            yield Offer("Refresh hacking", {"pool": "hacking"}, ("authority",), now=not runner.tokens("hacking"))

    def play(self, table: Table[Scene]) -> None:
        runner = able_actor(table, self.character)
        if self.pool == "hacking" and self.authority is None:
            detail = "Name the authority whose systems this refresh touches."
            raise Refusal(
                "invalid", detail, field="authority", choices=named(table.scene.known_to(table.seat).authorities)
            )
        is_quick = self.pool in ("combat", *table.scene.options.quick_pools)
        if table.scene.fighter(runner.id) and not is_quick:
            raise Refusal("against_the_rules", f"The {self.pool} pool needs a rest, not a fight.", field="pool")
        watcher = self.watcher(table, runner)
        self.require_rest(table.scene, runner, TURN if is_quick else BREATHER)
        take_action(table, runner, "simple" if self.pool == "combat" else "complex", "refresh")
        self.draw(table, runner, runner.token_loss, watcher)


class TokensGained(SheetEvent):
    pool: PoolName
    tokens: int
    lasts_ms: int | None

    def gain(self, runner: Runner, scene: Scene, source: Source, authority: str | None = None) -> Runner:
        expires = self.lasts_ms and scene.clock + self.lasts_ms
        return runner.gaining(Lot(self.pool, self.tokens, source, expires, authority=authority))

    def apply(self, scene: Scene) -> Scene:
        scene = super().apply(scene)
        fighter = scene.fighter(self.character) if self.pool in ("combat", "rigging") else None
        return scene.with_fighter(self.character, replace(fighter, may_defend=True)) if fighter else scene


class PoolRecharged(TokensGained, tag="universes.pool_recharged"):
    def change(self, runner: Runner, scene: Scene) -> Runner:
        emptied = replace(runner, lots=discarding(runner.lots, lambda lot: lot.pool == self.pool))
        return self.gain(scene.exerting(emptied, self.pool), scene, "recharge")

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} recharges the {self.pool} pool: {count_of(self.tokens, 'token')}."

    def headline(self, names: Names, later: Later) -> str:
        refreshed = sum(it.tokens for it in later.take(PoolRefreshed, character=self.character, pool=self.pool))
        return replace(self, tokens=self.tokens + refreshed).tell(names)


class PoolRefreshed(TokensGained, tag="universes.pool_refreshed"):
    cumulative: bool
    authority: str | None = None

    def change(self, runner: Runner, scene: Scene) -> Runner:
        kept = discarding(runner.lots, lambda lot: (lot.pool, lot.source) == (self.pool, "refresh"))
        runner = runner if self.cumulative else replace(runner, lots=kept)
        return self.gain(scene.exerting(runner, self.pool), scene, "refresh", self.authority)

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} refreshes the {self.pool} pool: {count_of(self.tokens, 'token')}."

    def verdict(self) -> str:
        return count_of(self.tokens, "token")


def expiries(scene: Scene, runner: Runner) -> Iterator[Due[Scene]]:
    if soonest := min((lot.expires for lot in runner.lots if lot.expires), default=None):
        yield Due(soonest, partial(_expire, runner))


def _expire(runner: Runner, table: Table[Scene]) -> None:
    table.emit(TokensExpired(runner.id, sum(lot.tokens for lot in runner.lots if _is_stale(table.scene, lot))))


def _is_stale(scene: Scene, lot: Lot) -> bool:
    return lot.expires is not None and lot.expires <= scene.clock


class TokensExpired(SheetEvent, tag="universes.tokens_expired"):
    tokens: int

    def change(self, runner: Runner, scene: Scene) -> Runner:
        return replace(runner, lots=discarding(runner.lots, partial(_is_stale, scene)))

    def tell(self, names: Names) -> str:
        return f"{names[self.character]} loses {count_of(self.tokens, 'hacking token')}, a week old."

    def headline(self, names: Names, later: Later) -> str:
        expired = (self, *later.take(TokensExpired))
        hackers = list(dict.fromkeys(it.character for it in expired))
        lost = count_of(sum(it.tokens for it in expired), "hacking token")
        return f"{some(names, hackers)} {'lose' if hackers[1:] else 'loses'} {lost}, a week old."
