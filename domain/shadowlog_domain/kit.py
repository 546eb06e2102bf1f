"""Everything that a rule set is written with. docs/architecture.md shows how."""

from shadowlog_domain.core.cards import Card, Gauge, Section
from shadowlog_domain.core.dice import ALWAYS, Dice, Faces, d, d6, d10, hits
from shadowlog_domain.core.figures import Figure
from shadowlog_domain.core.notation import Formula, Notation, parse
from shadowlog_domain.core.refusal import Refusal
from shadowlog_domain.core.rule import Command, Due, Event, Names, Query
from shadowlog_domain.core.ruleset import RuleSet
from shadowlog_domain.core.scene import Character, Glimpse, Options, Scene, View, dropping
from shadowlog_domain.core.seats import Audience, Seat
from shadowlog_domain.core.shared.cast import NewCharacter, dismiss, introduce, require_room
from shadowlog_domain.core.shared.clock import DAY, HOUR, MINUTE, MONTH, SECOND, WEEK, duration, pass_time
from shadowlog_domain.core.shared.prompts import Prompt, answer, ask, waiting_kind
from shadowlog_domain.core.shared.working import Term, reckon, total_of
from shadowlog_domain.core.table import Table
from shadowlog_domain.core.values import END, CharacterId, Id, Name, PromptId, Text, Value, id_of
from shadowlog_domain.core.words import count_of, listing, sentence, spaced

__all__ = [
    "ALWAYS",
    "DAY",
    "END",
    "HOUR",
    "MINUTE",
    "MONTH",
    "SECOND",
    "WEEK",
    "Audience",
    "Card",
    "Character",
    "CharacterId",
    "Command",
    "Dice",
    "Due",
    "Event",
    "Faces",
    "Figure",
    "Formula",
    "Gauge",
    "Glimpse",
    "Id",
    "Name",
    "Names",
    "NewCharacter",
    "Notation",
    "Options",
    "Prompt",
    "PromptId",
    "Query",
    "Refusal",
    "RuleSet",
    "Scene",
    "Seat",
    "Section",
    "Table",
    "Term",
    "Text",
    "Value",
    "View",
    "answer",
    "ask",
    "count_of",
    "d",
    "d6",
    "d10",
    "dismiss",
    "dropping",
    "duration",
    "hits",
    "id_of",
    "introduce",
    "listing",
    "parse",
    "pass_time",
    "reckon",
    "require_room",
    "sentence",
    "spaced",
    "total_of",
    "waiting_kind",
]
