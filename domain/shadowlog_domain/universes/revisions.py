"""What revision 2 changed. An entry of revision 1 is played again without any of it."""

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


def refuse_if(
    table: Table[Scene], wrong: object, code: Literal["invalid", "against_the_rules"], detail: str, field: str
) -> None:
    """For what revision 1 let by: a field that it ignored, or an action that a state should have ruled out."""
    if wrong and table.has(Changes.STRICT):
        raise Refusal(code, detail, field=field)
