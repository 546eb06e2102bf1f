"""What revision 2 changed. An entry of revision 1 is played again without any of it."""

from typing import Literal

from shadowlog_domain.kit import Refusal, Table
from shadowlog_domain.universes.state.scene import Scene


def _since_2(table: Table[Scene]) -> bool:
    return table.revision >= 2


ties_tokens_to_authorities = _since_2
weighs_a_programs_modifiers = _since_2
counts_the_nodes_hacked = _since_2
lets_spirits_resist = _since_2
remembers_kit_searches = _since_2
gives_usual_effects = _since_2
lets_options_hinder_long_cons = _since_2
pays_for_a_sprites_powers_with_resonance = _since_2
is_strict = _since_2


def refuse_if(
    table: Table[Scene], wrong: object, code: Literal["invalid", "against_the_rules"], detail: str, field: str
) -> None:
    """For what revision 1 let by: a field that it ignored, or an action that a state should have ruled out."""
    if wrong and is_strict(table):
        raise Refusal(code, detail, field=field)
