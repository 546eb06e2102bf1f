"""Request bodies and query strings. Commands and edits are the domain's own types."""

from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from shadowlog_domain.core.basics.seats import Role
from shadowlog_domain.core.basics.values import MAX_LINE, Id, Name, Ref, Seq, Text, Value, about
from shadowlog_domain.core.log.edits import SentDice, SentEdit
from shadowlog_domain.core.log.record_commands import Settles
from shadowlog_domain.core.rules.shared.batch import CommandT
from shadowlog_domain.core.rules.shared.cast import MAX_CHARACTERS
from shadowlog_domain.core.rules.shared.options import Changes

QueryT = TypeVar("QueryT")
AnyCommandT = TypeVar("AnyCommandT")

Characters = Annotated[tuple[Name, ...], Meta(max_length=MAX_CHARACTERS)]
Cursor = Annotated[int, Meta(ge=0, le=2**53 - 1)]
Line = Annotated[str, Meta(max_length=MAX_LINE)]
Include = Annotated[
    str,
    Meta(pattern="^((cards|corrected)(,(cards|corrected))?)?$"),
    about("`cards`, `corrected` or both with a comma: the cards that changed, the entries that a correction touched."),
]
Expiry = Annotated[datetime, Meta(tz=True), about("When its key stops working, in RFC 3339.")]
PageSize = Annotated[int, Meta(ge=1, le=1000)]


class NewHost(Value):
    name: Name


class Carry(Value):
    run: Id
    characters: Characters | None = None


class NewRun(Value):
    ruleset: Id
    name: Name
    options: Changes = {}
    characters_from: Annotated[
        Id | Carry | Annotated[tuple[Id | Carry, ...], Meta(max_length=50)] | None,
        about(
            "An earlier run of the same game, or several, whose characters carry on. Name `characters` for only some."
        ),
    ] = None
    ref: Ref | None = None


class RunChanges(Value):
    name: Name | UnsetType = UNSET
    ref: Ref | UnsetType | None = UNSET


class NewCampaign(Value):
    name: Name
    ruleset: Annotated[Id | None, about("It may be left out with `from_run`.")] = None
    options: Changes = {}
    from_run: Annotated[
        Id | None, about("An existing run to be its first. Its seats become members, with the same keys.")
    ] = None
    ref: Ref | None = None


class CampaignChanges(RunChanges):
    options: Annotated[Changes, about("For the runs opened from now on. The others stay as they are.")] = {}


class NextRun(Value):
    name: Name
    characters: Annotated[Characters | None, about("From the roster. Without it, the players' own.")] = None
    ref: Ref | None = None


class Preparing(Value):
    name: Annotated[Name, about("What to call it.")]
    run: Id
    characters: Annotated[tuple[Name, ...], Meta(max_length=40), about("Kept as they now stand.")] = ()
    things: Annotated[tuple[Name, ...], Meta(max_length=20), about("Such as nodes. Kept as they were made.")] = ()
    replace: Annotated[bool, about("Whether it may take the place of something with that name.")] = False


class Erasing(Struct):
    roll_back: Annotated[bool, about("Erase it even if a campaign's characters would lose what happened in it.")] = (
        False
    )


class NewWebhook(Value):
    url: Annotated[str, Meta(min_length=1, max_length=2000)]
    view: Annotated[Literal["table", "gm"], about("As a spectator sees each entry, or as the GM does.")] = "table"
    runs: Annotated[Annotated[tuple[Id, ...], Meta(max_length=1000)] | None, about("Only these runs.")] = None
    events: Annotated[
        Annotated[tuple[Name, ...], Meta(max_length=200)] | None, about("Only entries with one of these events.")
    ] = None


class Resumption(Value):
    after: Annotated[Cursor | None, about("A cursor of the feed. Without it, where the webhook had got to.")] = None


class NewFork(Value):
    at: Seq | None = None
    """The last entry to copy. The head, if it is left out."""
    name: Name | None = None
    ref: Ref | None = None
    scrub: Annotated[bool, about("Refuse unless there are redacted words to leave out.")] = False
    original: Annotated[bool, about("Copy the bytes that the receipts fit, redacted words and all.")] = False


class NewSeat(Value):
    name: Name
    role: Role
    characters: Characters = ()
    ref: Ref | None = None
    expires_at: Expiry | None = None


class SeatFilter(Struct):
    ref: Ref | None = None


class SeatChanges(Value):
    name: Name | UnsetType = UNSET
    role: Role | UnsetType = UNSET
    characters: Characters | UnsetType = UNSET
    expires_at: Expiry | UnsetType | None = UNSET
    ref: Ref | UnsetType | None = UNSET


class CommandRequest(Value, Generic[AnyCommandT], kw_only=True):
    """A command, or a typed line in its place. Names will do for ids."""

    command: AnyCommandT | None = None
    line: Annotated[Line | None, about("As a player would type it: shoot guard 2 with predator aim.")] = None
    dice: SentDice | None = None
    secret: Annotated[bool, about("Hides the entry, and what it makes, from the players. For the GM.")] = False
    ref: Ref | None = None
    expect: Annotated[Cursor | None, about("Refuse with `stale` unless this is the run's last seq.")] = None
    # Unset by default, so that an idempotency key from an earlier release still fits its request.
    confirm: Annotated[Name | UnsetType, about("For a line that is a correction, from `preview_needed`.")] = UNSET
    character: Annotated[Name | UnsetType, about("Who acts, if a line cannot be played without.")] = UNSET
    during: Annotated[Name | UnsetType, about("A `turn.id`. Refuse with `stale` if the turn has moved on.")] = UNSET
    owners_throw: Annotated[
        bool | UnsetType,
        about("Use table dice. A roll that is someone else's is asked of them, and the command waits."),
    ] = UNSET


class CorrectionRequest(Value, Generic[CommandT]):
    edits: Annotated[tuple[SentEdit[CommandT], ...], Meta(min_length=1, max_length=100)]
    reason: Text | None = None
    confirm: Name | None = None
    """From the preview. A correction with knock-on effects needs it, and so does every rewind."""
    settles: Settles = ()
    secret: bool = False
    ref: Ref | None = None
    expect: Cursor | None = None


class DraftRequest(Value):
    command: Annotated[dict[str, Any], about("Its `type`, and any fields that are filled in so far.")]
    at: Annotated[Seq | None, about("Just after this entry, as corrected, rather than now. For the GM.")] = None


class WordSearch(Value):
    words: Annotated[Text | None, about("In any case and spacing. Without them, all that was typed.")] = None
    seq: Annotated[Seq | None, about("Only in this entry.")] = None


class QueryRequest(Value, Generic[QueryT]):
    query: QueryT


class Page(Struct):
    after: Annotated[Cursor, Meta(description="The `next` of the page before.")] = 0
    limit: PageSize = 200


class RunFilter(Page):
    q: Annotated[Name | None, about("Words of the name, in any case.")] = None
    ref: Ref | None = None
    closed: bool | None = None
    disputed: bool | None = None
    order: Literal["oldest", "newest"] = "oldest"


class FeedPosition(Page):
    wait: Annotated[float, Meta(ge=0, le=60, description="Seconds to wait if there is nothing yet.")] = 0


class RecapFormat(Struct):
    format: Annotated[Literal["json", "markdown"] | None, about("Without it, the Accept header decides.")] = None
    secrets: Annotated[bool, about("All that this seat may see, and not just what the table saw.")] = False
    days: Annotated[Seq | None, about("Only the last so many game days.")] = None


class ExportFormat(Struct):
    original: Annotated[bool, about("For the GM: the bytes that the receipts fit, redacted words and all.")] = False


class EntryPage(Page):
    upto: Annotated[Seq | None, Meta(description="No entry later than this. For paging backwards.")] = None
    character: Annotated[Name | None, Meta(description="Only entries with an event that names this character.")] = None
    event: Annotated[Name | None, Meta(description="Only entries with an event of this type.")] = None
    wait: Annotated[float, Meta(ge=0, le=60, description="Seconds to wait if there is nothing yet.")] = 0
    include: Include = ""


class Moment(Struct):
    at: Annotated[Seq | None, Meta(description="Just after this entry, rather than now.")] = None
    history: Annotated[
        Literal["recorded", "corrected"], Meta(description="As the table saw it then, or with later corrections.")
    ] = "recorded"


class StreamStart(Struct):
    after: Annotated[Cursor, Meta(description="Start after this seq. A Last-Event-ID header overrides it.")] = 0
    ticket: Annotated[str | None, Meta(description="Instead of a key, for EventSource.")] = None
    include: Include = ""


class RunImport(Struct):
    name: Name | None = None
    ref: Ref | None = None


class CharacterImport(Struct):
    id: Annotated[
        Name | None, about("The id or name of a character to update, or an id for a new one. Without it, someone new.")
    ] = None
    hidden: bool = False
    ref: Ref | None = None


class ActionsFor(Struct):
    character: Annotated[Name | None, about("An id or a name. Without it, the seat's own actions.")] = None


class CheckOptions(Struct):
    odds: Annotated[bool, about("Work out the odds too.")] = False


class TypedSoFar(Struct):
    line: Annotated[Line, about("What has been typed so far.")] = ""


def given_in(changes: Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(changes).items() if value is not UNSET}
