"""Each change to one sheet in corrected history. It is made from a seat's own views, so needs no filter."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.rules.scene import Character, Glimpse, Scene, View
from shadowlog_domain.core.views.differences import Difference, between_sheets
from shadowlog_domain.core.views.projection import Parts, Walk, blocks, kept
from shadowlog_domain.core.views.serving import Served, serve


class SheetChange(Value):
    seq: int
    changes: tuple[Difference, ...]
    entry: Served


def sheet_changes(history: History, character: str, seat: Seat, parts: Parts, after: int = 0) -> Iterator[SheetChange]:
    """Each change to what the seat sees of a character, in the order of play."""
    place, walk = history.plan.place(after), Walk(history)
    for start, upto in blocks(history, place[0]):
        work = partial(_changes_in, walk, start, upto, character, seat)
        for seq, changes in kept(parts, history, ("history", character, seat), upto, work):
            if history.plan.place(seq) > place:
                yield SheetChange(seq, changes, serve(history, history.entry(seq), seat))


def _changes_in(
    walk: Walk, after: int, upto: int, character: str, seat: Seat
) -> tuple[tuple[int, tuple[Difference, ...]], ...]:
    scene = walk.scene_at(after)
    basis, seen, found = basis_of(scene, character), _seen(scene, character, seat), []
    for state, scene in walk.steps(upto):
        if basis != (basis := basis_of(scene, character)):
            before, seen = seen, _seen(scene, character, seat)
            if before != seen:
                found.append((state.entry.seq, between_sheets(before, seen)))
    return tuple(found)


def basis_of(scene: Scene[Any], character: str) -> tuple[object, ...]:
    """A served sheet may draw on the rest of the scene, though never on the other sheets alone."""
    return scene.characters.get(character), replace(scene, characters={})


def _seen(scene: Scene[Any], character: str, seat: Seat) -> Character | Glimpse | None:
    return view_of_one(scene, character, seat).characters.get(character) if character in scene.characters else None


def view_of_one(scene: Scene[Any], character: str, seat: Seat) -> View:
    if seat.sees_all:  # Its owner is shown the same sheet, in a view that need not work out all the others.
        hidden = (it.id for it in scene.characters.values() if it.hidden)
        seat = replace(seat, role="player", characters=(character, *hidden))
    return scene.view(seat)
