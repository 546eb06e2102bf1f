"""Rolling an action on 3d6 and its damage on 2d6."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.flashpoint.flashpoints import Challenge, Flashpoint
from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sr3 import MAX_SHIFT, Attribute, Damage
from shadowlog_domain.flashpoint.tables import ACTIONS, DAMAGE, FORCE_SHIFTS, ActionRow, TableAction, title
from shadowlog_domain.flashpoint.team import FlashpointCommand, TeamEvent, named, require_no_open_action, roll_for
from shadowlog_domain.kit import Later, Names, Offer, Refusal, Table, about, d, d6, listing

Inapplicable = Annotated[
    tuple[TableAction, ...],
    Meta(max_length=len(ACTIONS)),
    about("Actions that do not apply, for the rest of the Flashpoint."),
]

MAX_TRIES = 20
WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


def rule_out(table: Table[Scene], flashpoint: Flashpoint, actions: Inapplicable) -> Flashpoint:
    if new := tuple(action for action in dict.fromkeys(actions) if action not in flashpoint.inapplicable):
        table.emit(RuledInapplicable(flashpoint.id, named(table, flashpoint.team), new))
    return table.scene.flashpoints[flashpoint.id]


def rows_left(flashpoint: Flashpoint, chosen: Collection[str] = ()) -> dict[int, ActionRow]:
    gone = {*flashpoint.used, *flashpoint.inapplicable, *(drawn.action for drawn in flashpoint.drawn), *chosen}
    return {total: row for total, row in ACTIONS.items() if row.action not in gone}


def require_rows(flashpoint: Flashpoint, count: int, chosen: Collection[str] = ()) -> None:
    if len(rows_left(flashpoint, chosen)) < count:
        raise Refusal("against_the_rules", "The action table has run out for this Flashpoint. Name the action.")


def roll_action(table: Table[Scene], flashpoint: Flashpoint, chosen: Collection[str] = ()) -> ActionRow:
    rows = rows_left(flashpoint, chosen)
    for _ in range(MAX_TRIES):
        total = sum(roll_for(table, flashpoint.team, "action", d6(3)))
        if total in rows:
            return rows[total]
        missed = ACTIONS[total].action
        table.emit(PassedOver(flashpoint.id, named(table, flashpoint.team), missed, missed in flashpoint.inapplicable))
    # A nearly empty table could take hundreds of throws. One die over the ways to throw what is left has their odds.
    ways = [row for total, row in rows.items() for _ in range(WAYS[total])]
    return ways[sum(roll_for(table, flashpoint.team, "action_left", d(len(ways)))) - 1 if len(rows) > 1 else 0]


def roll_damage(table: Table[Scene], flashpoint: Flashpoint) -> Damage:
    shift = 0
    while (total := sum(roll_for(table, flashpoint.team, "damage", d6(2)))) in FORCE_SHIFTS:
        shift += FORCE_SHIFTS[total]
    return replace(DAMAGE[total], force_shift=max(-MAX_SHIFT, min(shift, MAX_SHIFT)))


class Draw(FlashpointCommand, tag="flashpoint.draw"):
    """Roll the next action on 3d6 and its damage on 2d6, so that the pools can be picked to fit.

    An action that is used or `inapplicable` is rolled again. Naming a drawn action as inapplicable replaces it
    and keeps its damage. A damage roll of 2, 11 or 12 shifts the Force by -1, +1 or +2 for that action and is
    rolled again. With `double`, a team draws two actions.
    """

    also_called = ("draw an action", "draw action", "next action", "draw|deal [a] card")
    phrases = ("[an] action", "no <inapplicable> [or] [<inapplicable>]")

    double: Annotated[bool, about("Whether the team splits between two actions.", label="Double action")] = False
    inapplicable: Inapplicable = ()

    @classmethod
    def offers_in(cls, flashpoint: Flashpoint, scene: Scene) -> Iterable[Offer]:
        if flashpoint.open:
            return
        for drawn in flashpoint.drawn:
            yield Offer(f"Rule out {title(drawn.action)}", {"inapplicable": [drawn.action]}, now=True)
        if not flashpoint.drawn:
            yield Offer("Draw an action", now=True)
        if len(flashpoint.drawn) < 2 <= len(flashpoint.team):
            yield Offer("Draw a double action", {"double": True})

    def play(self, table: Table[Scene]) -> None:
        before = self.meant(table)
        require_no_open_action(before)
        if self.double and len(before.team) < 2:
            raise Refusal("against_the_rules", "A double action takes a team of two or more.", field="double")
        damages: list[Damage | None] = [drawn.damage for drawn in before.drawn if drawn.action in self.inapplicable]
        damages += [None] * (1 + self.double - len(before.drawn))
        if not damages:
            waiting = listing(title(drawn.action) for drawn in before.drawn)
            raise Refusal("against_the_rules", f"Play what is drawn, or rule it inapplicable: {waiting}.")
        require_rows(rule_out(table, before, self.inapplicable), len(damages))
        for kept in damages:
            flashpoint = table.scene.flashpoints[before.id]
            row = roll_action(table, flashpoint)
            damage = kept or roll_damage(table, flashpoint)
            table.emit(Drawn(flashpoint.id, named(table, flashpoint.team), row.action, damage, row.attributes))


class RuledInapplicable(TeamEvent, tag="flashpoint.ruled_inapplicable"):
    rank = "detail"

    actions: tuple[TableAction, ...]

    def apply(self, scene: Scene) -> Scene:
        before = scene.flashpoints[self.flashpoint]
        drawn = tuple(drawn for drawn in before.drawn if drawn.action not in self.actions)
        return scene.with_flashpoint(replace(before, inapplicable=before.inapplicable + self.actions, drawn=drawn))

    def tell(self, names: Names) -> str:
        return f"The staffer rules out {listing(map(title, self.actions))}."


class PassedOver(TeamEvent, tag="flashpoint.passed_over"):
    rank = "working"

    action: str
    inapplicable: bool

    def tell(self, names: Names) -> str:
        return f"{title(self.action)} {'does not apply' if self.inapplicable else 'is taken'}, and is rolled again."


class Drawn(TeamEvent, tag="flashpoint.drawn"):
    action: str
    damage: Damage
    attributes: tuple[Attribute, ...]

    def apply(self, scene: Scene) -> Scene:
        before = scene.flashpoints[self.flashpoint]
        return scene.with_flashpoint(replace(before, drawn=(*before.drawn, Challenge(self.action, self.damage))))

    def tell(self, names: Names) -> str:
        usual = " or ".join(attribute.title() for attribute in self.attributes)
        return f"{self.subject(names, 'draw')} the {title(self.action)} action (usually {usual}), with {self.damage}."

    def headline(self, names: Names, later: Later) -> str:
        both = (self, *later.take(Drawn, flashpoint=self.flashpoint))
        return f"{self.subject(names, 'draw')} {listing(str(Challenge(it.action, it.damage)) for it in both)}."
