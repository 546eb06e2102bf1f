"""Works out a correction: folds to just before its first edit, then plays every later command again."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.refusal import DiceRefusal, Refusal
from shadowlog_domain.core.basics.seats import Addressed, Audience, Seat
from shadowlog_domain.core.corrections.divergence import Divergence
from shadowlog_domain.core.corrections.edit_checks import plan_with
from shadowlog_domain.core.corrections.recarrying import with_sheets
from shadowlog_domain.core.corrections.remembered_dice import RememberedDice
from shadowlog_domain.core.dice.derivation import Thrower
from shadowlog_domain.core.dice.sources import TableDice, stand_in
from shadowlog_domain.core.log.edits import Amend, Insert, Rewind
from shadowlog_domain.core.log.entry import AnyEntry, Entry, Refused, Result, Status, Throw
from shadowlog_domain.core.log.history import NOTHING, EntryState, History, Outcome
from shadowlog_domain.core.log.plan import Place, Plan
from shadowlog_domain.core.log.record_commands import Correct
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.revisions import CoreChange, Revision
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.hiding import play_entry
from shadowlog_domain.core.rules.shared.options import require_table_dice
from shadowlog_domain.core.rules.table import Table


class Touched(NamedTuple):
    before: EntryState
    result: Result[Event[Any]]
    edited: bool
    """Whether an edit asked for this, rather than its following from one."""


class Replayed(NamedTuple):
    """What a correction comes to."""

    reach: int
    touched: list[Touched]
    throws: list[Throw]
    scene: Scene[Any]
    reverted: set[int]
    """The corrections that stand reverted after it."""


def replay(
    history: History, seat: Seat, correct: Correct[Any], thrower: Thrower, revision: Revision, *, secret: bool
) -> Replayed:
    return _Replay(history, seat, correct, thrower, revision, secret).run()


class _Replay:
    def __init__(
        self, history: History, seat: Seat, correct: Correct[Any], thrower: Thrower, revision: Revision, secret: bool
    ) -> None:
        self._revision = revision
        self._may_pass_by = revision.has(CoreChange.OUT_OF_REACH_STANDS)
        self._secret = secret
        self._history = history
        self._seat = seat
        self._correct = correct
        self._thrower = thrower
        self._seq = history.run.seq + 1
        self._plan = plan_with(history, correct.edits, revision)
        self._touched: list[Touched] = []
        self._throws: list[Throw] = []

    def run(self) -> Replayed:
        start = min(self._plan.first_places(self._seq))
        reach = start[0] if len(start) > 1 else start[0] - 1
        scene = self._play_from(start, reach)
        self._note_reverts()
        if not self._touched and all(isinstance(edit, Rewind) for edit in self._correct.edits):
            raise Refusal("bad_edit", "No game entry stands after that one.", field="edits/0")
        # A reach of 0 would mean no correction at all. No snapshot is taken as early as 1, so it comes to the same.
        return Replayed(max(reach, 1), self._touched, self._throws, scene, self._plan.reverted)

    def _play_from(self, start: Place, reach: int) -> Scene[Any]:
        """The run as it was is followed too, to tell a knock-on change from a change of the rules."""
        apart = Divergence(scene := self._history.scene_at(reach), scene)
        for before in self._timeline(reach):
            if self._plan.place(before.entry.seq) < start or self._stands(before, apart):
                apart.pass_by(before.effect)
            else:
                scene = self._play_again(before, apart.scene, apart.unedited)
                apart = Divergence(scene, before.effect.applied_to(apart.unedited))
        return apart.scene

    def _stands(self, before: EntryState, apart: Divergence) -> bool:
        """Whether it was never corrected, is not edited now, and meets the same as it did."""
        seq, plan = before.entry.seq, self._plan
        if before.entry.reach or seq == self._seq or seq in self._history.run.corrected:
            return False
        is_edited = plan.is_void(seq) or plan.amendments(seq) or plan.recarried(seq)
        return not is_edited and self._may_pass_by and apart.spares(before.entry.command)

    def _timeline(self, reach: int) -> Iterator[EntryState]:
        """The entries to play again, with this correction's own insert in its place."""
        inserted = self._plan.inserted.get(self._seq)
        for state in self._history.timeline(reach, self._history.run.seq):
            if inserted and inserted.place < self._plan.place(state.entry.seq):
                inserted = None
                yield self._unborn()
            yield state
        if inserted:
            yield self._unborn()

    def _unborn(self) -> EntryState:
        entry: AnyEntry = Entry(
            seq=self._seq, at="", by=self._seat, revision=0, command=None, rolls=(), events=(), prev="", salt=""
        )
        return EntryState(entry, "voided", NOTHING, NOTHING)

    def _play_again(self, before: EntryState, scene: Scene[Any], unedited: Scene[Any]) -> Scene[Any]:
        """Gives the scene after the entry, and notes a result if it comes out differently."""
        seq, plan, earlier = before.entry.seq, self._plan, self._history.plan
        amendments = plan.amendments(seq)
        void = plan.is_void(seq)
        rewritten = (amendments, plan.recarried(seq)) != (earlier.amendments(seq), earlier.recarried(seq))
        edited = void != (before.status == "voided") or (not void and rewritten)
        status: Status = "voided"
        outcome, refused = NOTHING, None
        if not void:
            try:
                table = self._play(before.entry, plan, scene, for_real=True)
            except Refusal as refusal:
                self._raise_if_own(seq, refusal)
                status, refused = "dropped", Refused(refusal.code, refusal.detail)
            else:
                scene = table.scene
                outcome = Outcome(tuple(table.rolls), tuple(table.events))
                as_sent = seq == self._seq or outcome.matches(before.first)
                status = "amended" if amendments or plan.recarried(seq) else "standing" if as_sent else "changed"
        if edited or status != before.status or not outcome.matches(before.effect):
            audience, owners = ("gm", ()) if before.entry.secret else _who_notices(before.effect, outcome)
            result = Result(
                seq=seq,
                status=status,
                audience=audience,
                owners=owners,
                rolls=outcome.rolls,
                events=outcome.events,
                refusal=refused,
                drifted=not edited and self._has_drifted(before, unedited),
            )
            self._touched.append(Touched(before, result, edited))
        return scene

    def _has_drifted(self, before: EntryState, unedited: Scene[Any]) -> bool:
        """Whether the entry would come out differently even with no edit: a rule was changed without a revision."""
        try:
            table = self._play(before.entry, self._history.plan, unedited, for_real=False)
        except Refusal:
            return before.status != "dropped"
        return before.status == "dropped" or not before.last.matches(Outcome(tuple(table.rolls), tuple(table.events)))

    def _play(self, entry: AnyEntry, plan: Plan, scene: Scene[Any], *, for_real: bool) -> Table[Any]:
        """Plays the command that a plan has for an entry. Dice that are not `for_real` are neither thrown nor kept."""
        seq, address, amendments = entry.seq, plan.address(entry.seq), plan.amendments(entry.seq)
        command, seat, hand = self._sent(entry, plan)
        command = with_sheets(entry, command, plan.recarried(seq))
        with_dice = [by for by, amendment in amendments if amendment.dice is not None]
        throws = self._history.throws(seq)
        revision = plan.corrections[author].revision if (author := plan.author(seq)) else entry.played_under

        def dice_for(thrower: Thrower, hand: TableDice | None = None) -> RememberedDice:
            return RememberedDice(seq, address, entry.rolls, throws, thrower=thrower, amendments=with_dice, hand=hand)

        def table_for(dice: RememberedDice) -> Table[Any]:
            table = self._history.log.rules.table(scene, seat, dice, address, revision)
            table.checks_turns = not self._revision.has(CoreChange.TURNS_CHECKED_ONCE)
            table.recarried = {run: (it.sheets, it.clock) for run, it in plan.recarried(seq).items()}
            return table

        dice = dice_for(self._thrower if for_real else stand_in, hand)
        if amendments and not hand:
            # Only a rehearsal can tell which of the recorded rolls the amended command leaves unused.
            rehearsal = dice_for(stand_in)
            rehearsal.lend_all_but(set())
            with suppress(Refusal):
                table_for(rehearsal).play(command)
            dice.lend_all_but(rehearsal.asked)
        table = table_for(dice)
        try:
            play_entry(table, command, secret=self._secret if seq == self._seq else entry.secret)
        finally:
            self._throws += dice.throws if for_real else ()
        if hand:
            hand.refuse_leftovers()
        return table

    def _sent(self, entry: AnyEntry, plan: Plan) -> tuple[Command[Any], Seat, TableDice | None]:
        edit: Amend[Any] | Insert[Any]
        if amendments := plan.amendments(entry.seq):
            by, edit = amendments[-1]
        elif inserted := plan.inserted.get(entry.seq):
            by, edit = entry.seq, inserted.edit
        else:
            return entry.command, entry.by, None
        if by != self._seq or edit.dice is None:
            return edit.command, self._seat, None
        require_table_dice(self._history.run.scene.options, self._seat)
        return edit.command, self._seat, TableDice(edit.dice)

    def _raise_if_own(self, seq: int, refusal: Refusal) -> None:
        """A refusal of what this correction amends or inserts is a refusal of the correction."""
        for i, edit in enumerate(self._correct.edits):
            if (isinstance(edit, Amend) and edit.seq == seq) or (isinstance(edit, Insert) and seq == self._seq):
                if isinstance(refusal, DiceRefusal):
                    refusal.sent_at(f"edits/{i}/dice")
                refusal.within(f"edits/{i}/command")
                raise refusal

    def _note_reverts(self) -> None:
        """A reverted correction is struck through like any other entry. One that inserted has been seen to."""
        for seq in sorted(self._plan.reverted ^ self._history.plan.reverted):
            if seq not in self._plan.inserted:
                entry = self._history.entry(seq)
                (told,) = entry.events
                result: Result[Event[Any]] = Result(
                    seq=seq,
                    status="voided" if seq in self._plan.reverted else "standing",
                    audience="gm" if entry.secret else told.audience,
                    owners=() if entry.secret else told.owners,
                )
                self._touched.append(Touched(self._history.state_of(entry), result, edited=True))


def _who_notices(before: Outcome, after: Outcome) -> tuple[Audience, tuple[str, ...]]:
    def notices(*characters: str) -> bool:
        seat = Seat("", "", "player", characters)
        return not before.seen_by(seat).matches(after.seen_by(seat))

    if notices():
        return "table", ()
    things: tuple[Addressed, ...] = (*before.rolls, *before.events, *after.rolls, *after.events)
    concerned = {owner for thing in things for owner in thing.owners}
    owners = tuple(filter(notices, sorted(concerned)))
    return "owner" if owners else "gm", owners
