"""Finds rolls that were taken out of play while the same character made the same kind of roll nearby."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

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


def second_rolls(history: History) -> Iterator[SentAgain]:
    if not history.run.corrections:
        return
    with_dice: list[int] = []
    standing: dict[_Kind, list[int]] = defaultdict(list)
    corrected = []
    for state in history.timeline(1, history.run.seq):
        with_dice += [state.entry.seq] if state.first.rolls or state.last.rolls else []
        corrected += [state] if state.entry.seq in history.run.corrected else []
        for kind in {_kind(roll, state.entry) for roll in state.effect.rolls}:
            standing[kind].append(state.entry.seq)
    for seqs in (with_dice, *standing.values()):
        seqs.sort()
    for state in corrected:
        yield from _of_entry(history, state, standing, with_dice)


def _of_entry(
    history: History, state: EntryState, standing: dict[_Kind, list[int]], with_dice: list[int]
) -> Iterator[SentAgain]:
    entry, found = state.entry, set()
    results = history.results(entry.seq)
    versions = [state.first, *(Outcome(result.rolls, result.events) for _, result in results)]
    # Each version is paired with the correction that ended it.
    for version, (ended_by, _) in zip(versions, results, strict=False):
        for roll in version.rolls if ended_by != entry.seq else ():
            if is_still_in(roll, state.effect.rolls):
                continue
            others = [
                seq
                for seq in _neighbours(standing.get(_kind(roll, entry), []), entry.seq, ended_by)
                if seq != entry.seq
            ]
            gaps = {seq: min(_gap(with_dice, seq, near) for near in (entry.seq, ended_by)) for seq in others}
            again = min(gaps, key=lambda seq: (gaps[seq], -seq), default=None)
            if again and gaps[again] <= NEARBY and again not in found:
                found.add(again)
                command = history.plan.inserted[entry.seq].edit.command if entry.reach else entry.command
                after = Telling.of(history.state_of(history.entry(again)).effect, history.run)
                yield SentAgain(
                    entry.seq,
                    again,
                    tag_of(type(command)),
                    _roller(roll),
                    ended_by,
                    Telling.of(version, history.run),
                    after,
                )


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


def _gap(with_dice: list[int], one: int, other: int) -> int:
    return abs(bisect_left(with_dice, one) - bisect_left(with_dice, other))
