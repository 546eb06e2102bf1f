"""What each revision changed. An entry is played again without the changes that came after it."""

from typing import Literal

from shadowlog_domain.kit import Change, Refusal, Table
from shadowlog_domain.universes.state.scene import Scene


class Changes(Change):
    TIES_TOKENS_TO_AUTHORITIES = 2, "Hacking tokens are tied to an authority."
    PROGRAMS_TAKE_MODIFIERS = 2, "`modifiers` count when a program hacks."
    COUNTS_THE_NODES_HACKED = 2, "Extra passes hack a limited number of nodes."
    LETS_SPIRITS_RESIST = 2, "A spirit resists."
    REMEMBERS_KIT_SEARCHES = 2, "A kit cannot be searched twice for one tool."
    GIVES_USUAL_EFFECTS = 2, "Spells and powers have their usual effects."
    LETS_OPTIONS_HINDER_LONG_CONS = 2, "Options hinder a long con."
    SPRITES_USE_RESONANCE = 2, "A sprite's powers take resonance tokens."
    STRICT = 2, "Idle fields are refused. A jumped-in rigger cannot walk, nor the downed recall or be conned."
    USES_THE_MAP = (
        3,
        "Places and cover set a shot's difficulty and close combat's reach. On the map, a move names a place.",
    )
    RANGES_AGREE = 3, "A range beside a distance that is outside it is refused."
    SERVANT_IDS_ARE_FREE = 3, "A new servant's id is its master's alone, and never one that is taken."
    NAMES_AUTHORITIES = 3, "An authority with no name and no id of its own is called Authority."
    PLAIN_WORKING = 3, "Soak is a sum of its own, and damage after soak is never below 0."
    TELLS_HELP_FROM_HARM = 3, "A spell that meets no defence is not an attack."
    NUMBERS_HIDDEN_WOUNDS_APART = 3, "A hidden character's wounds do not count when those of others are numbered."
    SAYS_WHEN_NOTHING_HEALS = 3, "A healing spell that finds no wound to treat says so."


def refuse_if(
    table: Table[Scene], wrong: object, code: Literal["invalid", "against_the_rules"], detail: str, field: str
) -> None:
    """For what revision 1 let by: a field that it ignored, or an action that a state should have ruled out."""
    if wrong and table.has(Changes.STRICT):
        raise Refusal(code, detail, field=field)
