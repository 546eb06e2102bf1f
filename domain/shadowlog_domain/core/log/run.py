"""The Run aggregate: everything that the log up to some seq folds to."""

from itertools import chain
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from shadowlog_domain.core.basics.seats import Audience
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.log.edits import Edit, Link
from shadowlog_domain.core.log.entry import NO_HASH, AnyEntry, Redaction
from shadowlog_domain.core.rules.event import Event, S
from shadowlog_domain.core.rules.revisions import Revision
from shadowlog_domain.core.rules.shared.adjust import Adjusted
from shadowlog_domain.core.rules.shared.arrivals import BringCharacter, CameFrom, SheetUpdated
from shadowlog_domain.core.rules.shared.batch import CommandT
from shadowlog_domain.core.rules.shared.cast import CharacterAdded
from shadowlog_domain.core.rules.shared.requests import CharacterAssigned


class Remark(Value):
    """A reply in a dispute's thread."""

    seq: int
    seat: str
    name: str
    text: str
    secret: bool = False


class OpenDispute(Value):
    seq: int
    """The entry that is disputed."""
    reason: str
    seat: str
    name: str
    raised_at: int
    secret: bool = False
    instead: dict[str, Any] | None = None
    """The command that its author says should have been played."""
    replies: tuple[Remark, ...] = ()


class AwaitedRoll(Value):
    """A table roll that a command is waiting for."""

    seq: int
    """Of the `await_dice` entry."""
    sender: str
    """The seat whose command it is."""
    character: str | None
    """Whose roll it is. With nobody named, it is the sender's."""
    what: str
    count: int
    sides: int
    explodes: int
    audience: Audience


class Correction(Value, Generic[CommandT]):
    """A correction as the run's index keeps it. `reach` is the earliest seq whose aftermath it replayed."""

    seq: int
    edits: tuple[Edit[CommandT], ...]
    reach: int
    revision: Revision
    settled: tuple[OpenDispute, ...] = ()
    """The disputes that it closed, which open again if it is reverted."""


class Run(Value, Generic[S, CommandT], kw_only=True):
    scene: S
    seq: int = 0
    hash: str = NO_HASH
    name: str = ""
    opened_at: str = ""
    commitment: str = ""
    """The SHA-256 of the dice secret in force."""
    closed: bool = False
    record_open: bool = False
    """Whether every seat may export and audit it."""
    redacted_upto: int = 0
    """The last redaction."""
    masked: dict[int, tuple[int, ...]] = {}
    """For each masked seq, the redactions that hold a mask for it."""
    lasting_redactions: tuple[tuple[int, int], ...] = ()
    """Each that changed the state: its seq, and the first seq that it masked."""
    unmasked_words: tuple[str, ...] = ()
    """Words that release 2 redacted, until a redaction has turned them into masks."""
    character_ids: dict[str, str] = {}
    """Every id that a character has had, voided or not, with the seat that it was last granted to."""
    renamed: tuple[str, ...] = ()
    """The characters who may have gone by another name."""
    links: tuple[Link, ...] = ()
    """As they were first made. `links_in_force` has them as corrected."""
    disputes: tuple[OpenDispute, ...] = ()
    awaited: tuple[AwaitedRoll, ...] = ()
    disputed_openly: tuple[int, ...] = ()
    """Every entry that the table has seen disputed."""
    corrections: tuple[Correction[CommandT], ...] = ()
    corrected: dict[int, tuple[int, ...]] = {}
    """For each corrected seq, the corrections that hold a result or a throw for it."""


AnyRun = Run[Any, Any]


class RecordEvent(Event[Any]):
    """A fact about the record itself. No correction undoes it."""

    seen_by: ClassVar[Audience] = "table"

    def mark(self, run: AnyRun, entry: AnyEntry) -> AnyRun:
        raise NotImplementedError


def advance(run: AnyRun, entry: AnyEntry, scene: Any = None) -> AnyRun:
    """The run after one more entry. Pass the `scene` where it is already known; a correction needs it."""
    if scene is None:
        scene = run.scene
        for event in entry.events:
            scene = event.apply(scene)
    run = replace(run, scene=scene, seq=entry.seq, hash=entry.hash)
    if links := _links_made_by(entry):
        run = replace(run, links=(*run.links, *links))
    if entry.continues:
        run = replace(run, awaited=tuple(it for it in run.awaited if it.seq != entry.continues))
    if entry.redacts:
        run = _with_redaction(run, entry.seq, entry.redacts)
    for event in entry.events:
        if isinstance(event, RecordEvent):
            run = event.mark(run, entry)
    for event in chain(entry.events, *(result.events for result in entry.results)):
        if isinstance(event, _ABOUT_IDENTITY):
            run = _with_identity(run, event)
    return run


def _links_made_by(entry: AnyEntry) -> list[Link]:
    """Before core revision 3 only the command said where a character came from."""
    events = next((it.events for it in entry.results if it.seq == entry.seq), ()) if entry.reach else entry.events
    arrivals = [it for it in events if isinstance(it, CameFrom)]
    if not arrivals and isinstance(brought := entry.command, BringCharacter) and brought.run and brought.seq:
        arrivals = [CameFrom(brought.id, brought.run, brought.seq, brought.hash or "")]
    links = []
    for run, first in {it.run: it for it in reversed(arrivals)}.items() if arrivals else ():
        characters = tuple(it.character for it in arrivals if it.run == run)
        links.append(Link(into=entry.seq, run=run, seq=first.seq, hash=first.hash, at=first.seq, characters=characters))
    return links


def _with_redaction(run: AnyRun, seq: int, redaction: Redaction) -> AnyRun:
    if redaction.words:
        return replace(run, unmasked_words=tuple(sorted({*run.unmasked_words, *redaction.words})))
    seqs = sorted({mask.seq for mask in redaction.masks})
    return replace(
        run,
        redacted_upto=seq,
        masked=run.masked | {it: (*run.masked.get(it, ()), seq) for it in seqs},
        lasting_redactions=run.lasting_redactions + (((seq, seqs[0]),) if redaction.lasting else ()),
        unmasked_words=(),
    )


_ABOUT_IDENTITY = (CharacterAdded, CharacterAssigned, Adjusted, SheetUpdated)


def _with_identity(run: AnyRun, event: CharacterAdded | CharacterAssigned | Adjusted | SheetUpdated) -> AnyRun:
    if isinstance(event, CharacterAssigned):
        return replace(run, character_ids=run.character_ids | {event.character: event.seat})
    if isinstance(event, CharacterAdded):
        return replace(run, character_ids={event.character: ""} | run.character_ids)
    if event.character in run.renamed or (isinstance(event, Adjusted) and event.figure != "name"):
        return run
    return replace(run, renamed=(*run.renamed, event.character))
