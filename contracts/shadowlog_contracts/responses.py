"""Response bodies. Entries, states, previews and audits are the domain's own types."""

from datetime import datetime
from typing import Annotated, Any, Literal

from shadowlog_contracts.codes import Code
from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.fields import FieldKind
from shadowlog_domain.core.basics.places import Zone
from shadowlog_domain.core.basics.seats import Role
from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.lines.completing import Completion
from shadowlog_domain.core.log.run import AwaitedRoll, OpenDispute
from shadowlog_domain.core.play.actions import Action
from shadowlog_domain.core.play.checks import ForeseenCost, ForeseenSum
from shadowlog_domain.core.play.odds import Chance
from shadowlog_domain.core.redaction.finding import TypedWords
from shadowlog_domain.core.rules.cards import Card, Turn
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.scene import View
from shadowlog_domain.core.rules.templates import Template
from shadowlog_domain.core.views.gauge_history import GaugeStep
from shadowlog_domain.core.views.serving import Served, ServedEntry
from shadowlog_domain.core.views.sheet_history import SheetChange
from shadowlog_domain.core.views.trends import Trend


class Host(Value):
    id: str
    name: str


class HostWithKey(Host):
    key: str
    """Shown only now."""


class Hosts(Value):
    hosts: tuple[Host, ...]


class Me(Value):
    kind: Literal["admin", "host", "seat", "member"]
    id: str
    name: str
    role: Role
    run: str | None = None
    characters: tuple[str, ...] = ()
    campaign: str | None = None
    public_url: Annotated[str | None, about("Where others reach this server, if its operator has said.")] = None


class NewKey(Value):
    key: Annotated[str, about("Shown only now. The old one has stopped working.")]


class ListedRun(Value):
    id: str
    ruleset: str
    name: str
    ref: str | None
    host: str
    opened_at: str
    seq: int
    closed: bool
    open_disputes: int
    campaign: str | None


class Runs(Value):
    runs: tuple[ListedRun, ...]
    next: int
    more: bool


class CarriedFrom(Value):
    run: str
    seq: int
    hash: str
    stale: Annotated[bool, about("Whether a correction there, or in a run before it, has changed what was carried.")]
    characters: tuple[str, ...]


class RunSummary(ListedRun):
    hash: str
    carried_from: tuple[CarriedFrom, ...]
    commitment: str
    """The SHA-256 of the dice secret in force."""
    disputes: tuple[OpenDispute, ...]
    awaited_rolls: tuple[AwaitedRoll, ...]
    record_open: bool
    """Whether every seat may export and audit the run."""


class RunWithKey(RunSummary):
    gm_key: str
    gm_seat: str
    warnings: tuple[str, ...] = ()


class SeatSummary(Value):
    id: str
    name: str
    role: Role
    characters: tuple[str, ...]
    ref: str | None
    made_by_host: bool
    member: Annotated[bool, about("Whether it belongs to the campaign, and so to each of its runs.")]
    expires_at: datetime | None


class SeatWithKey(SeatSummary):
    key: str
    """Shown only now."""


class Seats(Value):
    seats: tuple[SeatSummary, ...]


class Members(Value):
    members: tuple[SeatSummary, ...]


class CampaignSummary(Value):
    id: str
    name: str
    ruleset: str
    options: dict[str, Any]
    ref: str | None
    host: str


class CampaignWithRuns(CampaignSummary):
    runs: Annotated[tuple[ListedRun, ...], about("Oldest first.")]
    stale: Annotated[tuple[str, ...], about("For the GM: the runs that need a `recarry`.")]


class Campaigns(Value):
    campaigns: tuple[CampaignSummary, ...]
    next: int
    more: bool


class RosterEntry(Value):
    id: str
    run: Annotated[str, about("Where they last stood.")]
    name: str
    condition: str
    in_party: Annotated[bool, about("Whether the next run takes them unless it is told otherwise.")]
    card: Card


class CampaignRoster(Value):
    characters: tuple[RosterEntry, ...]


class Prepared(Value):
    """Something in a campaign's library."""

    id: str
    name: str
    contents: Annotated[tuple[str, ...], about("The names of the characters and things in it.")]


class Library(Value):
    items: tuple[Prepared, ...]


class ImportedCampaign(CampaignWithRuns):
    members: Annotated[tuple[SeatWithKey, ...], about("With their new keys, which are shown only now.")]


class FeedItem(Value):
    run: str
    entry: Served


class Feed(Value):
    items: tuple[FeedItem, ...]
    next: Annotated[int, about("The `after` of the next request.")]
    more: bool


class Ended(Value):
    """The last event of a stream that will not go on."""

    reason: Literal["revoked", "erased"]


class DeliveryFailure(Value):
    at: str
    run: str
    seq: int
    status: int | None
    detail: str


class Webhook(Value):
    id: str
    url: str
    view: Literal["table", "gm"]
    runs: tuple[str, ...] | None
    events: tuple[str, ...] | None
    cursor: Annotated[int, about("How far along the feed it has got.")]
    off: Annotated[str | None, about("Why it is turned off, if it is.")]
    retry_at: str | None
    delivered_at: Annotated[str | None, about("When a message last arrived.")]
    failures: Annotated[tuple[DeliveryFailure, ...], about("The last ten.")]


class WebhookWithSecret(Webhook):
    secret: Annotated[str, about("Shown only now.")]


class WebhookList(Value):
    webhooks: tuple[Webhook, ...]


class WebhookTest(Value):
    ok: bool
    status: int | None
    detail: str | None


class State(Value):
    seq: int
    state: View


class Cards(Value):
    seq: int
    clock: int
    cards: tuple[Card, ...]
    turn: Annotated[Turn | None, about("In a fight.")]
    zones: tuple[Zone, ...]


class Trends(Value):
    seq: int
    trends: tuple[Trend, ...]


class Entries(Value):
    entries: tuple[Served, ...]
    seq: int
    """The run's last seq."""
    next: int
    """The `after` of the next request."""
    more: bool


class SheetHistory(Value):
    history: tuple[SheetChange, ...]
    seq: int
    next: int
    more: bool


class GaugeHistory(Value):
    steps: Annotated[tuple[GaugeStep, ...], about("The last 200, oldest first.")]
    seq: int


class FoundWords(Value):
    places: Annotated[tuple[TypedWords, ...], about("The first 100.")]


class ImportedCharacter(ServedEntry, kw_only=True):
    left_out: tuple[str, ...]


class QueryAnswer(Value):
    seq: int
    answer: Value


class Actions(Value):
    seq: int
    actions: tuple[Action, ...]


class Completions(Value):
    completions: tuple[Completion, ...]


class Pickers(Value):
    choices: Annotated[dict[str, tuple[Choice, ...]], about("By the field's path, such as `targets/character`.")]


class Help(Value):
    """The answer to the lines `help`, `log` and `recap`. Nothing is stored."""

    help: str


class Objection(Value, omit_defaults=True):
    """The problem that sending a command would be answered with."""

    code: Code
    detail: str
    pointer: str | None = None
    choices: tuple[Choice, ...] = ()
    span: Annotated[tuple[int, int] | None, about("In a line: the characters at fault, as a start and an end.")] = None
    marked: Annotated[str | None, about("The line, with those characters between \u00bb and \u00ab.")] = None
    needs: Annotated[str | None, about("The field that a line lacks.")] = None


class Check(Value, kw_only=True, omit_defaults=True):
    seq: int
    ok: bool
    command: Annotated[Command[Any] | None, about("As it would be stored, if it could be read.")]
    problem: Objection | None = None
    costs: tuple[ForeseenCost, ...]
    working: tuple[ForeseenSum, ...]
    odds: Annotated[
        tuple[Chance, ...] | None, about("Left out where they depend on a secret, or nothing is rolled for.")
    ] = None
    margin_ppm: Annotated[
        int | None, about("0 if the odds are exact. Otherwise how far off each may be, 19 times in 20.")
    ] = None
    warnings: tuple[str, ...] = ()
    card: Annotated[Card | None, about("Of a command that makes or edits one sheet: how it would look.")] = None
    changes: Annotated[tuple[str, ...], about("Of an edit: just what would differ.")] = ()
    help: str | None = None
    line: Annotated[str | None, about("How it was read, as a line that gives the same command.")] = None


class CharacterFile(Value):
    """A character, whole, to import into another run."""

    format: Literal["shadowlog-character/1"]
    ruleset: str
    clock: int
    sheet: dict[str, Any]


class CatalogueField(Value, kw_only=True, omit_defaults=True):
    """A field as a form would show it. They come in their natural order."""

    name: str
    label: str
    description: str
    kind: FieldKind
    required: bool
    many: Annotated[bool, about("Whether it takes a list.")] = False
    default: Any = None
    unit: str | None = None
    decimals: Annotated[int, about("With 2, the number counts hundredths of what people type.")] = 0
    least: int | None = None
    most: Annotated[int | None, about("Of a number, or of a text's length.")] = None
    values: Annotated[tuple[Choice, ...], about("Where they are the same in every run.")] = ()
    names_something: Annotated[bool, about("Whether it names something in the run.")] = False
    claim: Annotated[bool, about("Whether setting it makes a player's command wait for the GM, under `claims`.")] = (
        False
    )
    is_open: Annotated[bool, about("Whether a name that is not on offer will do too.")] = False
    section: Annotated[str | None, about("Of a sheet's field: the box that it has on paper.")] = None
    fields: Annotated[tuple["CatalogueField", ...], about("A group's own, or a map's key and item.")] = ()
    variants: Annotated[
        tuple["CatalogueField", ...], about("A group's forms, if it has several. Each one's `default` holds its tag.")
    ] = ()


class Ticket(Value):
    ticket: str
    expires_at: str


class CatalogueItem(Value):
    type: str
    summary: str
    description: str
    role: Role
    """Who may send it besides the GM, who may send anything."""
    schema: dict[str, Any]
    example: dict[str, Any]
    label: str
    group: str
    actor: Annotated[str | None, about("The field that says whose command it is.")]
    fields: tuple[CatalogueField, ...]


class RuleSetSummary(Value):
    id: str
    name: str
    summary: str
    revision: int


class RuleSets(Value):
    rulesets: tuple[RuleSetSummary, ...]


class Catalogue(RuleSetSummary):
    commands: tuple[CatalogueItem, ...]
    queries: tuple[CatalogueItem, ...]
    events: tuple[str, ...]
    options: dict[str, Any]
    """The JSON Schema of the run's options, with their defaults."""
    option_fields: tuple[CatalogueField, ...]
    sheet_fields: Annotated[tuple[CatalogueField, ...], about("What `edit_sheet` can change.")]
    recommended_options: Annotated[dict[str, Any], about("What a new run has, unless it is told otherwise.")]
    templates: tuple[Template, ...]
    imports: Annotated[tuple[str, ...], about("The kinds of character file that it reads.")]


class Health(Value):
    status: Literal["ok"] = "ok"


class Readiness(Health):
    redis: Literal["ok", "down", "unused"] = "unused"
    """Play goes on while it is down."""
