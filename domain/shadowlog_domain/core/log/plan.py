"""What the corrections so far ask of each entry: whether it is void, which command stands, and where it sits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from shadowlog_domain.core.log.edits import Amend, Carried, Insert, Recarry, Restore, Revert, Rewind, Void
from shadowlog_domain.core.log.run import Correction

Place = tuple[int, ...]
"""Orders entries in corrected history. Entry 5 is (5,), and what correction 9 inserts after it is (5, 9)."""

OPENING: Place = (1,)

_Moment = tuple[int, int]


class Inserted(NamedTuple):
    place: Place
    address: str
    edit: Insert[Any]


class Plan:
    def __init__(self, corrections: Sequence[Correction[Any]]) -> None:
        self.corrections = {correction.seq: correction for correction in corrections}
        self.reverted: set[int] = set()
        self.inserted: dict[int, Inserted] = {}
        self._inserted_after: dict[int, tuple[int, ...]] = {}
        self._amendments: dict[int, tuple[tuple[int, Amend[Any]], ...]] = {}
        self._recarried: dict[int, Mapping[str, Carried]] = {}
        self._marks: dict[int, tuple[_Moment, bool]] = {}
        self._rewinds: list[tuple[_Moment, Place]] = []
        # Newest first, because a revert that is itself reverted counts for nothing.
        for correction in reversed(corrections):
            if correction.seq not in self.reverted:
                self.reverted.update(edit.seq for edit in correction.edits if isinstance(edit, Revert))
        for correction in corrections:
            for i, edit in enumerate(correction.edits):
                self._note((correction.seq, i), edit)

    def after(self, correction: Correction[Any]) -> "Plan":
        """The plan with one more correction. Only a revert has to go through the earlier ones again."""
        if any(isinstance(edit, Revert) for edit in correction.edits):
            return Plan((*self.corrections.values(), correction))
        plan = Plan(())
        vars(plan).update({name: held.copy() for name, held in vars(self).items()})
        plan.corrections[correction.seq] = correction
        for i, edit in enumerate(correction.edits):
            plan._note((correction.seq, i), edit)
        return plan

    def _note(self, moment: _Moment, edit: object) -> None:
        seq = moment[0]
        if isinstance(edit, Insert):
            place = (*self.place(edit.after), seq)
            siblings = self._inserted_after[place[0]] = (*self._inserted_after.get(place[0], ()), seq)
            # Not addressed by its own seq, which moves as play goes on: a second preview would roll again.
            self.inserted[seq] = Inserted(place, f"{place[0]}+{len(siblings)}", edit)
            self._marks[seq] = (moment, False)
        elif seq in self.reverted:
            return
        elif isinstance(edit, Void | Restore):
            self._marks[edit.seq] = (moment, isinstance(edit, Void))
        elif isinstance(edit, Amend):
            self._amendments[edit.seq] = (*self.amendments(edit.seq), (seq, edit))
        elif isinstance(edit, Recarry):
            for carried in edit.carried:
                self._recarried[carried.link.into] = {**self.recarried(carried.link.into), carried.link.run: carried}
        elif isinstance(edit, Rewind):
            self._rewinds.append((moment, self.place(edit.seq)))

    def place(self, seq: int) -> Place:
        return self.inserted[seq].place if seq in self.inserted else (seq,)

    def address(self, seq: int) -> str:
        return self.inserted[seq].address if seq in self.inserted else str(seq)

    def inserted_after(self, seq: int) -> list[int]:
        return sorted(self._inserted_after[seq], key=self.place) if seq in self._inserted_after else []

    def amendments(self, seq: int) -> Sequence[tuple[int, Amend[Any]]]:
        """Those in force, oldest first, each with its correction's seq."""
        return self._amendments.get(seq, ())

    def recarried(self, seq: int) -> Mapping[str, Carried]:
        """The sheets that now stand in for those that this entry brought in, by their run."""
        return self._recarried.get(seq, {})

    def author(self, seq: int) -> int | None:
        """The correction that wrote the command which now stands at this seq, if one did."""
        if amendments := self.amendments(seq):
            return amendments[-1][0]
        return seq if seq in self.inserted else None

    def is_void(self, seq: int) -> bool:
        if seq in self.reverted:
            return True
        since, void = self._marks.get(seq, ((seq, 0), False))
        return void or any(moment > since and place < self.place(seq) for moment, place in self._rewinds)

    def first_places(self, correction: int) -> Iterator[Place]:
        """For each edit of a correction, the first place that it can affect."""
        for edit in self.corrections[correction].edits:
            if isinstance(edit, Insert):
                yield self.place(correction)
            elif isinstance(edit, Rewind):
                yield (*self.place(edit.seq), 0)
            elif isinstance(edit, Revert):
                reach = self.corrections[edit.seq].reach
                yield OPENING if reach == 1 and OPENING in self.first_places(edit.seq) else (reach, 0)
            elif isinstance(edit, Recarry):
                yield from (self.place(carried.link.into) for carried in edit.carried)
            else:
                yield self.place(edit.seq)
