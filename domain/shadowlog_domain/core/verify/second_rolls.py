"""Finds rolls that were taken out of play while the same character made the same kind of roll nearby."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shadowlog_domain.core.basics.values import Value, tag_of
from shadowlog_domain.core.corrections.proposal import Telling
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import EntryState, History, Outcome

NEARBY = 20
"""How many entries with dice may lie between. Others do not count, or a run of notes would hide a second roll."""

_Kind = tuple[str, str, int]


class SentAgain(Value):
    """A second roll by the back door: entry `voided` lost a roll, and entry `again` has one like it that stands."""

    voided: int
    again: int
    type: str
    character: str | None
    taken_out_by: int
    before: Telling
    """What the roll that was taken out came to."""
    after: Telling
    """What the one that stands came to."""


class Retake(NamedTuple):
    """A roll that was taken out of play, and the one like it that stands. Both may be in one entry."""

    entry: AnyEntry
    taken_out_by: int
    again: AnyEntry
    roll: Roll
    new_roll: Roll
    before: Outcome
    after: Outcome
    between: int
    """How many standing entries with dice lie between the two."""

    @property
    def roller(self) -> str | None:
        return _roller(self.roll)


def listed(history: History, retakes: Iterable[Retake]) -> Iterator[SentAgain]:
    found = set()
    # A lost roll for damage says nothing of some other attack that also had one.
    for it in (it for it in retakes if (it.roll, it.new_roll) == (it.before.rolls[0], it.after.rolls[0])):
        if it.again.seq != it.entry.seq and (pair := (it.entry.seq, it.again.seq)) not in found:
            found.add(pair)
            command = history.plan.inserted[it.entry.seq].edit.command if it.entry.reach else it.entry.command
            before, after = (Telling.of(side, history.run) for side in (it.before, it.after))
            yield SentAgain(*pair, tag_of(type(command)), it.roller, it.taken_out_by, before, after)


def second_rolls(history: History) -> Iterator[Retake]:
    if not history.run.corrections:
        return
    with_dice: list[int] = []
    standing: dict[_Kind, list[int]] = defaultdict(list)
    corrected = []
    for state in history.timeline(1, history.run.seq):
        with_dice += [state.entry.seq] if state.effect.rolls else []
        corrected += [state] if state.entry.seq in history.run.corrected else []
        for kind in {_kind(roll, state.entry) for roll in state.effect.rolls}:
            standing[kind].append(state.entry.seq)
    for seqs in (with_dice, *standing.values()):
        seqs.sort()
    for state in corrected:
        yield from _of_entry(history, state, standing, with_dice)


def _of_entry(
    history: History, state: EntryState, standing: dict[_Kind, list[int]], with_dice: list[int]
) -> Iterator[Retake]:
    entry, seen = state.entry, set()
    results = history.results(entry.seq)
    versions = [state.first, *(Outcome(result.rolls, result.events) for _, result in results)]
    # Each version is paired with the correction that ended it.
    for version, (ended_by, _) in zip(versions, results, strict=False):
        for roll in version.rolls if ended_by != entry.seq else ():
            if is_still_in(roll, state.effect.rolls):
                continue
            kind = _kind(roll, entry)
            near = _neighbours(standing.get(kind, []), entry.seq, ended_by)
            gaps = {seq: min(_between(with_dice, seq, it) for it in (entry.seq, ended_by)) for seq in near}
            # One that was rolled before this is the least likely to have been meant in its place.
            ranked = ((it != entry.seq, it < entry.seq, gap, abs(it - ended_by), it) for it, gap in gaps.items())
            seq = min((it for it in ranked if it[2] <= NEARBY), default=(0,))[-1]
            if seq and (seq, version.rolls[0]) not in seen:
                seen.add((seq, version.rolls[0]))
                again = history.state_of(history.entry(seq))
                new = next(it for it in again.effect.rolls if _kind(it, again.entry) == kind)
                yield Retake(entry, ended_by, again.entry, roll, new, version, again.effect, gaps[seq])


def is_still_in(roll: Roll, rolls: Iterable[Roll]) -> bool:
    """By its faces, since an amendment may relabel, lengthen or shorten a roll without throwing it again."""
    return any(it.sides == roll.sides and all(map(int.__eq__, it.faces, roll.faces)) for it in rolls)


def _roller(roll: Roll) -> str | None:
    return roll.label.partition("#")[0].partition(":")[2] or None


def _kind(roll: Roll, entry: AnyEntry) -> _Kind:
    """A roll for no character is its sender's. All the GM's keys count as one."""
    sender = "gm" if entry.by.is_gm else entry.by.id
    return _roller(roll) or f"seat {sender}", re.split("[:#]", roll.label)[0], roll.sides


def _neighbours(seqs: list[int], *near: int) -> list[int]:
    places = (bisect_left(seqs, point) for point in near)
    return [seq for at in places for seq in seqs[max(0, at - 1) : at + 2]]


def _between(with_dice: list[int], one: int, other: int) -> int:
    return max(0, bisect_left(with_dice, max(one, other)) - bisect_right(with_dice, min(one, other)))
