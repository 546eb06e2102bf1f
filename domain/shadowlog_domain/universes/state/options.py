"""What a group settles before it plays."""

from typing import Annotated, Literal

from msgspec import Meta

from shadowlog_domain import kit
from shadowlog_domain.kit import Value
from shadowlog_domain.universes.state.basics import PoolName

Universe = Literal["technothriller", "cyberpunk", "post_cyberpunk"]
Cost = Annotated[int, Meta(ge=0, le=100)]


class KarmaCosts(Value):
    """`skill`, `attribute` and `edge` are multiplied by the new rating."""

    new_skill: Cost = 4
    skill: Cost = 2
    specialisation: Cost = 2
    attribute: Cost = 5
    edge: Cost = 5
    spell: Cost = 5


class Options(kit.Options, kw_only=True):
    universe: Universe = "cyberpunk"
    """Decides what implants cost, and how Edge comes back."""
    campaign: bool = True
    """Outside a campaign, keeping money after a run costs karma."""
    karma_costs: KarmaCosts = KarmaCosts()

    token_values: Literal[9, 10] = 9
    """The highest value on a token."""
    botch_ease: Annotated[int, Meta(ge=1, le=8)] = 2
    """How far botching the job lowers a difficulty."""
    quick_pools: Annotated[tuple[PoolName, ...], Meta(max_length=9)] = (
        "combat",
        "magic",
        "hacking",
        "resonance",
        "rigging",
    )
    """The pools that one action refreshes, even in a fight."""

    combat_refresh: Literal["dice", "fixed"] = "dice"
    """With `fixed`, the combat pool recharges whole and refreshes by half, with no roll."""
    check_defence_tokens: bool = False
    """Whether defence tokens are turned over to see that they are valid."""
    physical_soak: Literal["armor_and_physical", "armor_only"] = "armor_and_physical"
    out_at: Annotated[int, Meta(ge=-50, le=-1)] = -6
    """The wound modifier that puts a character out."""
    minutes_to_die: Annotated[int, Meta(ge=1, le=10_080)] = 10

    drain_modifier: Literal["absolute", "signed"] = "absolute"
    """A spell's hits are its power less the size of its drain modifier, or less the modifier with its sign."""
    spell_damage: Annotated[int, Meta(ge=-10, le=10)] = 0
    """Added to the damage of every combat spell."""

    admin_die: Literal["above_infosec", "up_to_infosec"] = "above_infosec"
    """Which faces of the GM's die count against a hacker who refreshes."""
    matrix_era: Literal["any", "early_terminals", "dni"] = "any"
    terminal_bonus: Literal[1, 2] = 1
    hot_sim_needs_deck: bool = False

    armor_encumbrance: Literal["normal", "doubled", "halved"] = "normal"
    heavy_guns: bool = False
    """Whether guns other than pistols come in heavy versions."""
