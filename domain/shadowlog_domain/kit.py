"""Everything that a rule set is written with. docs/writing-a-rule-set.md shows how."""

from shadowlog_domain.core.basics.choices import Choice, named, words
from shadowlog_domain.core.basics.places import Place, Zone, cm_between, metres_along
from shadowlog_domain.core.basics.refusal import Refusal, TellingRefusal
from shadowlog_domain.core.basics.seats import Audience, Seat
from shadowlog_domain.core.basics.values import CharacterId, Id, Key, Name, NewId, PromptId, Text, Value, about, id_of
from shadowlog_domain.core.basics.words import capitalised, count_of, listing, sentence, spaced
from shadowlog_domain.core.dice.derivation import ALWAYS, Dice, Faces, d, d6, d10, hits
from shadowlog_domain.core.dice.notation import Formula, Notation, parse
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.cards import Card, Gauge, HealthBar, Section, Turn
from shadowlog_domain.core.rules.command import Command, Query
from shadowlog_domain.core.rules.event import Cost, Event, Later, Names, SheetEvent
from shadowlog_domain.core.rules.fight.events import FightJoined, MovedTo, RoundStarted, TurnTaken, ZoneBegan, ZoneEnded
from shadowlog_domain.core.rules.fight.rules import FightRules
from shadowlog_domain.core.rules.fight_state import Condition, Cover
from shadowlog_domain.core.rules.figures import Figure
from shadowlog_domain.core.rules.game_time import (
    DAY,
    HOUR,
    MINUTE,
    MONTH,
    SECOND,
    WEEK,
    Duration,
    GameTime,
    duration,
    time_of_day,
)
from shadowlog_domain.core.rules.importing import Imported, Importer
from shadowlog_domain.core.rules.narration import ConditionChanged
from shadowlog_domain.core.rules.outcomes import Outcome
from shadowlog_domain.core.rules.package_data import read_data
from shadowlog_domain.core.rules.phrasing import HEADING_PHRASE, HEALING_VERBS, MOVING_DOUBTS
from shadowlog_domain.core.rules.requirements import charge, require_capacity, require_distinct, require_funds
from shadowlog_domain.core.rules.revisions import Change, HouseChange
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import Character, Glimpse, Options, Scene, View, dropping
from shadowlog_domain.core.rules.shared.cast import NewCharacter, dismiss, introduce, require_room
from shadowlog_domain.core.rules.shared.clock import TimePassed, pass_time
from shadowlog_domain.core.rules.shared.giving import Belongings
from shadowlog_domain.core.rules.shared.prompts import Prompt, answer, ask, waiting_kind
from shadowlog_domain.core.rules.shared.working import Term, reckon, total_of
from shadowlog_domain.core.rules.table import Table
from shadowlog_domain.core.rules.templates import Template
from shadowlog_domain.core.rules.timetable import Due, EachCharacter, Timetable, due_event
from shadowlog_domain.core.rules.tour import Step, Tour

__all__ = [
    "ALWAYS",
    "DAY",
    "HEADING_PHRASE",
    "HEALING_VERBS",
    "HOUR",
    "MINUTE",
    "MONTH",
    "MOVING_DOUBTS",
    "SECOND",
    "WEEK",
    "Asking",
    "Audience",
    "Belongings",
    "Card",
    "Change",
    "Character",
    "CharacterId",
    "Choice",
    "Command",
    "Condition",
    "ConditionChanged",
    "Cost",
    "Cover",
    "Dice",
    "Due",
    "Duration",
    "EachCharacter",
    "Event",
    "Faces",
    "FightJoined",
    "FightRules",
    "Figure",
    "Formula",
    "GameTime",
    "Gauge",
    "Glimpse",
    "HealthBar",
    "HouseChange",
    "Id",
    "Imported",
    "Importer",
    "Key",
    "Later",
    "MovedTo",
    "Name",
    "Names",
    "NewCharacter",
    "NewId",
    "Notation",
    "Offer",
    "Options",
    "Outcome",
    "Place",
    "Prompt",
    "PromptId",
    "Query",
    "Refusal",
    "RoundStarted",
    "RuleSet",
    "Scene",
    "Seat",
    "Section",
    "SheetEvent",
    "Step",
    "Table",
    "TellingRefusal",
    "Template",
    "Term",
    "Text",
    "TimePassed",
    "Timetable",
    "Tour",
    "Turn",
    "TurnTaken",
    "Value",
    "View",
    "Zone",
    "ZoneBegan",
    "ZoneEnded",
    "about",
    "answer",
    "ask",
    "capitalised",
    "charge",
    "cm_between",
    "count_of",
    "d",
    "d6",
    "d10",
    "dismiss",
    "dropping",
    "due_event",
    "duration",
    "hits",
    "id_of",
    "introduce",
    "listing",
    "metres_along",
    "named",
    "one_of",
    "parse",
    "pass_time",
    "read_data",
    "reckon",
    "require_capacity",
    "require_distinct",
    "require_funds",
    "require_room",
    "sentence",
    "spaced",
    "time_of_day",
    "total_of",
    "waiting_kind",
    "words",
]
