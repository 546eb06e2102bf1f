"""Decides what a request comes to: a new entry, or a refusal."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import DiceRefusal, Refusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.values import Ref, Value, tag_of
from shadowlog_domain.core.dice.derivation import commitment, derive
from shadowlog_domain.core.dice.sources import FreshDice, TableDice
from shadowlog_domain.core.log.codec import codec_of
from shadowlog_domain.core.log.dispute_commands import Disputed, DisputeDismissed, DisputeWithdrawn, Replied
from shadowlog_domain.core.log.edits import Link, SentDice
from shadowlog_domain.core.log.entry import AnyEntry, Entry, Refused, Stopped, seal
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.links import Departure
from shadowlog_domain.core.log.record_commands import (
    DiceSpent,
    OpenRun,
    RecordCommand,
    RunOpened,
    SpendDice,
)
from shadowlog_domain.core.log.rehearsal import rehearse, require_playable, stand_in_table, threw_real_dice
from shadowlog_domain.core.log.run import AnyRun, Run, advance
from shadowlog_domain.core.rules.asking import labelled
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event
from shadowlog_domain.core.rules.fight.placing import MoveTo
from shadowlog_domain.core.rules.game_time import shifted
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import Scene, Tally
from shadowlog_domain.core.rules.shared.batch import Batch
from shadowlog_domain.core.rules.shared.cast import introduce
from shadowlog_domain.core.rules.shared.clock import TimePassed
from shadowlog_domain.core.rules.shared.counters import CounterSet
from shadowlog_domain.core.rules.shared.giving import Give
from shadowlog_domain.core.rules.shared.hiding import play_entry
from shadowlog_domain.core.rules.shared.options import OptionsSet, require_table_dice, settle
from shadowlog_domain.core.rules.shared.requests import CharacterAssigned, Grant, Request, parts_asked
from shadowlog_domain.core.rules.table import Table

AnyCommandT = TypeVar("AnyCommandT", bound=Command[Any])


class CommandEnvelope(Value, Generic[AnyCommandT], kw_only=True):
    """A command as it is sent."""

    command: AnyCommandT
    dice: SentDice | None = None
    secret: bool = False
    """Hides the entry from the players, though not its effects. For the GM."""
    ref: Ref | None = None
    continues: int = 0
    """The `await_dice` entry that it takes up."""


class Stamp(NamedTuple):
    """What the domain cannot make for itself: the time, a salt, and a secret in case a new one is needed."""

    at: str
    salt: str
    next_secret: bytes


class SeatChange(NamedTuple):
    """What an entry means for a seat. Seats are kept beside the log."""

    seat: str
    gains: str | None = None
    loses: str | None = None
    """A character that a grant gave it, and no longer does."""
    name: str | None = None


def assignments(events: Iterable[Event[Any]]) -> set[tuple[str, str]]:
    return {(it.seat, it.character) for it in events if isinstance(it, CharacterAssigned)}


class Decision(NamedTuple):
    entry: AnyEntry
    line: bytes
    run: AnyRun
    refusal: Refusal | None = None
    """Set when the entry only uses up the seq of a refused command. Store it, then answer with this."""
    seat_changes: tuple[SeatChange, ...] = ()


def open_run(
    rules: RuleSet,
    seat: Seat,
    opening: OpenRun,
    stamp: Stamp,
    *,
    options: dict[str, Any],
    earlier: Sequence[Departure] = (),
    counters: Sequence[Tally] = (),
) -> Decision:
    """Entry 1. It takes the latest clock of the `earlier` runs, and moves the others' deadlines to it."""
    run: AnyRun = Run(scene=rules.scene())
    table = stand_in_table(rules, run, seat)
    table.emit(RunOpened(rules.id, opening.name, commitment(stamp.next_secret)))
    table.emit(OptionsSet(settle(run.scene.options, options)))
    if clock := max((it.state.scene.clock for it in earlier), default=0):
        table.emit(TimePassed(clock))
    opening = replace(opening, links=tuple(_carry(table, departure) for departure in earlier))
    for it in (it for it in counters if it.character in (None, *table.scene.characters)):
        table.emit(CounterSet(it.name, it.character, it.value, None, it.limit, it.audience, False), seen_by=it.audience)
    return conclude(rules, run, draft(run, seat, opening, stamp, table), table.scene)


def _carry(table: Table[Any], departure: Departure) -> Link:
    run, scene = departure.state, departure.state.scene
    wanted = scene.characters if departure.characters is None else departure.characters
    everyone = labelled(scene.cast(), table.seat)
    ids = tuple(
        dict.fromkeys(
            it if it in scene.characters else character_called(it, everyone, "characters_from") for it in wanted
        )
    )
    for id in ids:
        if id in table.scene.characters:
            detail = f"{scene.characters[id].name} would come from two runs. Say which characters to take from each."
            raise Refusal("duplicate_id", detail, field="characters_from")
        introduce(table, shifted(scene.carried(scene.characters[id]), table.scene.clock - scene.clock))
    return Link(into=1, run=departure.run, seq=run.seq, hash=run.hash, at=run.seq, characters=ids)


def decide(
    history: History,
    seat: Seat,
    envelope: CommandEnvelope[Any],
    secret: bytes,
    stamp: Stamp,
) -> Decision:
    """A refusal's `field` counts from the envelope: "command/spend", "dice/0"."""
    require_rights(history.run, seat, envelope)
    try:
        if isinstance(envelope.command, RecordCommand):
            return _decide_about_the_record(history, seat, envelope, secret, stamp)
        return _decide_in_the_game(history.log.rules, history.run, seat, envelope, secret, stamp)
    except Refusal as refusal:
        raise _pointed(refusal) from None


def require_rights(run: AnyRun, seat: Seat, envelope: CommandEnvelope[Any]) -> None:
    if envelope.secret and not seat.is_gm:
        raise Refusal("forbidden", "Only the GM may make an entry secret.", field="secret")
    if envelope.dice is not None:
        require_table_dice(run.scene.options, seat)


def _pointed(refusal: Refusal) -> Refusal:
    if isinstance(refusal, DiceRefusal):
        refusal.sent_at("dice")
    refusal.within("command")
    return refusal


def _decide_in_the_game(
    rules: RuleSet,
    run: AnyRun,
    seat: Seat,
    envelope: CommandEnvelope[Any],
    secret: bytes,
    stamp: Stamp,
    stopped: Stopped | None = None,
) -> Decision:
    """Dice that were looked at are spent: whatever happens once the service has thrown some is stored."""
    command, address = envelope.command, str(run.seq + 1)
    require_open(run)
    if not stopped and needs_approval(run.scene, seat, command):
        require_playable(rules, run, seat, command)
        command, envelope = Request(command), replace(envelope, dice=None)
    if isinstance(command, Batch | Grant) and not stopped:
        rehearse(rules, run, seat, command, envelope.dice)
    hand = None if envelope.dice is None else TableDice(envelope.dice)
    table = rules.table(run.scene, seat, FreshDice(partial(derive, secret), address, hand), address)
    sent: dict[str, Any] = {"secret": envelope.secret, "ref": envelope.ref, "continues": envelope.continues}
    try:
        play_entry(table, command, secret=envelope.secret)
        if hand and not stopped:
            hand.refuse_leftovers()
        return conclude(rules, run, draft(run, seat, command, stamp, table, stopped=stopped, **sent), table.scene)
    except DiceRefusal:
        raise  # The sender's rolls all come before the service's, so this tells nothing of those.
    except Refusal as refusal:
        if refusal.in_batch_at and isinstance(command, Batch) and not seat.is_gm:
            played = replace(envelope, command=replace(command, commands=command.commands[: refusal.in_batch_at]))
            why = Stopped(refusal.code, refusal.detail, refusal.in_batch_at)
            return _decide_in_the_game(rules, run, seat, played, secret, stamp, why)
        if not threw_real_dice(table):
            raise
        spent = stand_in_table(rules, run, seat)
        spent.rolls = [replace(roll, audience="gm", owners=()) for roll in table.rolls]
        spent.emit(DiceSpent(Refused(refusal.code, refusal.detail)))
        entry = draft(run, seat, SpendDice(command), stamp, spent, **sent)
        return conclude(rules, run, entry, run.scene)._replace(refusal=_pointed(refusal))


def needs_approval(scene: Scene[Any], seat: Seat, command: Command[Any]) -> bool:
    """Under `all`, talk and the answers to prompts still go straight through."""
    if seat.role != "player" or scene.options.approval == "none":
        return False
    acts = (it for it in parts_asked(command) if _is_a_deed(it))
    return command.claims(scene) or (scene.options.approval == "all" and next(acts, None) is not None)


def _is_a_deed(command: Command[Any]) -> bool:
    return isinstance(command, MoveTo | Give) or ("." in tag_of(type(command)) and not hasattr(command, "prompt"))


def _decide_about_the_record(
    history: History, seat: Seat, envelope: CommandEnvelope[Any], secret: bytes, stamp: Stamp
) -> Decision:
    rules, run, command = history.log.rules, history.run, envelope.command
    table = stand_in_table(rules, run, seat)
    play(table, run, command, commitment(stamp.next_secret))
    TableDice(envelope.dice or ()).refuse_leftovers()
    entry = draft(
        run,
        seat,
        command,
        stamp,
        table,
        secret=envelope.secret or _is_about_a_secret(history, seat, table.events[0]),
        ref=envelope.ref,
        continues=envelope.continues,
        revealed=secret.hex() if command.reveals else None,
    )
    return conclude(rules, run, entry, table.scene)


def _is_about_a_secret(history: History, seat: Seat, event: Event[Any]) -> bool:
    """The reason given for disputing a secret, or for letting it stand, is likely to tell it."""
    if isinstance(event, DisputeWithdrawn):
        return any(it.secret for it in history.run.disputes if (it.seq, it.seat) == (event.seq, seat.id))
    if isinstance(event, DisputeDismissed | Replied):
        return all(dispute.secret for dispute in history.run.disputes if dispute.seq == event.seq)
    if isinstance(event, Disputed) and seat.sees_all:
        disputed = history.entry(event.seq)
        state = history.state_of(disputed)
        audiences = {part.audience for parts in (disputed.events, *state.first, *state.last) for part in parts}
        return disputed.secret or "gm" in audiences or "table" not in audiences
    return False


def require_open(run: AnyRun) -> None:
    if run.closed:
        raise Refusal("run_closed", "This run is closed. It can be disputed, corrected or forked.")


def play(table: Table[Any], run: AnyRun, command: Command[Any], next_commitment: str, *, secret: bool = False) -> None:
    seat = table.seat
    if isinstance(command, RecordCommand):
        if not seat.is_gm and seat.role not in command.also:
            raise Refusal("forbidden", f"A {seat.role} may not send \u201c{command.title()}\u201d.")
        table.emit(command.decide(run, seat, next_commitment), seen_by=command.told_to())
    else:
        require_open(run)
        play_entry(table, command, secret=secret)


def draft(run: AnyRun, seat: Seat, command: Command[Any], stamp: Stamp, table: Table[Any], **more: Any) -> AnyEntry:
    """The entry for what was played on a table, not yet hashed. `more` is its optional fields."""
    return Entry(
        seq=run.seq + 1,
        at=stamp.at,
        by=seat,
        revision=table.house_revision,
        core_revision=table.core_revision,
        command=command,
        rolls=tuple(table.rolls),
        events=tuple(table.events),
        prev=run.hash,
        salt=stamp.salt,
        **more,
    )


def conclude(rules: RuleSet, run: AnyRun, entry: AnyEntry, scene: Scene[Any]) -> Decision:
    entry, line = seal(entry)
    codec_of(rules).require_readable(entry, line)
    gained = tuple(SeatChange(seat, gains=character) for seat, character in sorted(assignments(entry.events)))
    return Decision(entry, line, advance(run, entry, scene), seat_changes=gained)
