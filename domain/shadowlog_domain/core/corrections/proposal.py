"""Previews a correction, and makes it an entry."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import ALL_SEEING, Seat
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.corrections.disputes import effect_on_disputes
from shadowlog_domain.core.corrections.replay import Touched, replay
from shadowlog_domain.core.corrections.standing import as_played, scene_before, standing_command
from shadowlog_domain.core.corrections.summary import card_changes, command_changes, result_changes
from shadowlog_domain.core.dice.derivation import Roll, Thrower
from shadowlog_domain.core.dice.sources import FreshDice, stand_in
from shadowlog_domain.core.log.deciding import Decision, SeatChange, Stamp, assignments, conclude, draft
from shadowlog_domain.core.log.edits import Amend, Recarry, Rewind
from shadowlog_domain.core.log.entry import AnyEntry, Refused, Status, canonical
from shadowlog_domain.core.log.history import History, Outcome
from shadowlog_domain.core.log.record_commands import Correct, Corrected
from shadowlog_domain.core.log.run import AnyRun, advance
from shadowlog_domain.core.log.source import Log
from shadowlog_domain.core.rules.captions import captioned
from shadowlog_domain.core.rules.cards import Card
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.revisions import CoreChange, Revision
from shadowlog_domain.core.views.differences import Difference, between_states

_MOST_TOLD = 12


class Telling(Value):
    rolls: tuple[Roll, ...]
    events: tuple[Event[Any], ...]
    text: str

    @classmethod
    def of(cls, outcome: Outcome, run: AnyRun) -> "Telling":
        """For the GM and auditors."""
        return cls(
            captioned(outcome.rolls, run.scene, ALL_SEEING, run.character_ids),
            outcome.events,
            outcome.text,
        )


class Effect(Value):
    """What a correction would make of one entry."""

    seq: int
    status: Status
    text: str
    before: Telling
    after: Telling
    refusal: Refused | None
    drifted: bool
    """It would come out differently even with no edit, because a rule was changed without a new revision."""


class LaterRun(Value):
    run: str
    name: str


class Preview(Value):
    summary: tuple[str, ...]
    """All of it in a few plain sentences: what was changed, what then comes out differently, and for whom."""
    edited: tuple[Effect, ...]
    """The entries that the edits name."""
    changed: tuple[Effect, ...]
    dropped: tuple[Effect, ...]
    diff: tuple[Difference, ...]
    cards: tuple[Card, ...]
    """Those that would differ, as they would be."""
    confirm: str
    needs_confirm: bool
    settles: tuple[int, ...]
    """The entries whose disputes it would close."""
    reopens: tuple[int, ...]
    """The entries whose disputes it would open again."""
    downstream: tuple[LaterRun, ...] = ()
    """The later runs that it would leave stale, having changed a character that they took from this one."""

    def in_words(self) -> str:
        told = [it[:300] for it in self.summary]
        more = [f"And {len(told) - _MOST_TOLD} more."] if len(told) > _MOST_TOLD else []
        return "\n".join((*told[:_MOST_TOLD], *more))


class Proposal:
    """A correction worked out against a run's head, and not yet stored."""

    def __init__(
        self,
        history: History,
        seat: Seat,
        correct: Correct[Any],
        thrower: Thrower,
        revision: Revision | None = None,
        *,
        secret: bool = False,
        is_unseen: bool = False,
    ) -> None:
        """`is_unseen` is for edits that someone else wrote, which the GM must look at first."""
        if not seat.is_gm:
            raise Refusal("forbidden", "Only the GM corrects the record. Anyone playing may dispute an entry.")
        self.is_unseen = is_unseen
        self._history = history
        self._seat = seat
        self._correct = correct
        self._revision = revision or history.log.rules.newest
        self._replay = replay(history, seat, correct, thrower, self._revision, secret=secret)
        self._secret = secret
        self._disputes = effect_on_disputes(history, correct, self._replay, self._revision)
        self.scene = self._replay.scene

    @property
    def needs_confirm(self) -> bool:
        knock_on = any(not it.edited or it.result.status == "dropped" for it in self._replay.touched)
        return self.is_unseen or knock_on or any(isinstance(edit, Rewind) for edit in self._correct.edits)

    @property
    def confirm(self) -> str:
        """A digest of the effects alone, so that it stays good while play goes on without touching them."""
        head = self._history.run.seq
        results = [replace(it.result, seq=0) if it.result.seq > head else it.result for it in self._replay.touched]
        edits = [Recarry() if isinstance(edit, Recarry) else edit for edit in self._correct.edits]
        return hashlib.sha256(canonical([edits, results])).hexdigest()

    def preview(self) -> Preview:
        kept = [it for it in self._replay.touched if it.result.status != "dropped"]
        before, after = (scene.view(self._seat) for scene in (self._history.run.scene, self.scene))
        was, now = before.cards(), after.cards()
        return Preview(
            summary=(*self._summary(), *card_changes(was, now)),
            edited=tuple(self._effect(it) for it in kept if it.edited),
            changed=tuple(self._effect(it) for it in kept if not it.edited),
            dropped=tuple(self._effect(it) for it in self._replay.touched if it.result.status == "dropped"),
            diff=between_states(before, after),
            cards=tuple(it for it in now if it not in was),
            confirm=self.confirm,
            needs_confirm=self.needs_confirm,
            settles=self._disputes.settles,
            reopens=self._disputes.reopens,
        )

    def _summary(self) -> Iterator[str]:
        history, amended = self._history, {it.seq: it.command for it in self._correct.edits if isinstance(it, Amend)}
        cast = replace(self.scene, characters=history.run.scene.characters | self.scene.characters)
        for touched in sorted(self._replay.touched, key=lambda it: not it.edited):
            result, before = touched.result, touched.before
            if result.seq in amended:
                scene = scene_before(history, result.seq)
                commands = (standing_command(history.plan, before.entry), amended[result.seq])
                yield from command_changes(history.log.rules, scene, *(as_played(it, scene) for it in commands))
            after = Outcome(result.rolls, result.events)
            if not (result.in_play and before.effect.events):
                yield self._effect(touched).text
            elif not after.matches(before.effect):
                yield from list(result_changes(before.effect, after, cast)) or [self._effect(touched).text]

    def _effect(self, touched: Touched) -> Effect:
        result = touched.result
        before, after = (
            Telling.of(it, self._history.run) for it in (touched.before.effect, Outcome(result.rolls, result.events))
        )
        if result.refusal:
            text = f"Entry {result.seq} can no longer happen. {self._with_names(result.refusal.detail)}"
        elif result.seq > self._history.run.seq:
            text = f"Inserted: {after.text}"
        elif not result.in_play:
            text = f"Entry {result.seq} is void. {f'It was: {before.text}' if before.text else ''}".strip()
        elif not before.events:
            text = f"Entry {result.seq} is back. {after.text}".strip()
        else:
            text = f"Entry {result.seq} now reads: {after.text}"
        if result.drifted:
            text += " (The rules have been revised since it was played.)"
        return Effect(result.seq, result.status, text, before, after, result.refusal, result.drifted)

    def _with_names(self, detail: str) -> str:
        """A rule can give only the id of someone who is no longer there."""
        sheets = self._history.run.scene.characters
        return re.sub("'([^']+)'", lambda it: repr(sheets[it[1]].name) if it[1] in sheets else it[0], detail)

    def history_after(self) -> History:
        """The run as it would be, for looking at only."""
        entry = self.entry(Stamp("", "", b""))
        return History(_LogWith(self._history.log, entry), advance(self._history.run, entry, self.scene))

    def decision(self, stamp: Stamp, *, ref: str | None = None) -> Decision:
        """Control that came from a grant comes and goes with that grant."""
        touched = self._replay.touched
        before = assignments(event for it in touched for event in it.before.effect.events)
        after = assignments(event for it in touched for event in it.result.events)
        lost = [SeatChange(seat, loses=character) for seat, character in sorted(before - after)]
        gained = [SeatChange(seat, gains=character) for seat, character in sorted(after - before)]
        decision = conclude(self._history.log.rules, self._history.run, self.entry(stamp, ref=ref), self.scene)
        return decision._replace(seat_changes=(*lost, *gained))

    def entry(self, stamp: Stamp, *, ref: str | None = None) -> AnyEntry:
        run, rules = self._history.run, self._history.log.rules
        results = tuple(it.result for it in self._replay.touched)
        table = rules.table(run.scene, self._seat, FreshDice(stand_in, ""), "", self._revision)
        table.emit(Corrected(self._correct.reason, self._disputes.settles, self._disputes.reopens))
        # The correction is told to whoever can see any of its effects, or has an eye on a dispute that it touches.
        (told,) = table.events
        if not self._disputes.public and not any(result.audience == "table" for result in results):
            owners = tuple(sorted({owner for result in results for owner in result.owners}.union(self._senders())))
            told = replace(told, audience="owner" if owners else "gm", owners=owners)
        return replace(
            draft(run, self._seat, self._correct, stamp, table),
            events=(told,),
            secret=self._secret,
            ref=ref,
            reach=self._replay.reach,
            results=results,
            throws=tuple(self._replay.throws),
        )

    def _senders(self) -> Iterator[str]:
        """The characters of each player whose own entry is edited."""
        if self._revision.has(CoreChange.SENDERS_ARE_TOLD):
            for by in (it.before.entry.by for it in self._replay.touched if it.edited):
                yield from by.characters if by.role == "player" else ()


class _LogWith:
    def __init__(self, log: Log, last: AnyEntry) -> None:
        self.rules = log.rules
        self.redacted_upto = log.redacted_upto
        self._log = log
        self._last = last

    def entries(self, after: int, upto: int) -> Iterator[AnyEntry]:
        yield from self._log.entries(after, min(upto, self._last.seq - 1))
        yield from [self._last] if after < self._last.seq <= upto else ()

    def checkpoint(self, at_most: int) -> AnyRun | None:
        return self._log.checkpoint(min(at_most, self._last.seq - 1))
