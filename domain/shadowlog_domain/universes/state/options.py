"""What a group settles before it plays."""

from typing import Annotated, Literal

from msgspec import Meta

from shadowlog_domain import kit
from shadowlog_domain.kit import Value, about
from shadowlog_domain.universes.state.basics import PoolName

Universe = Literal["technothriller", "cyberpunk", "post_cyberpunk"]
Cost = Annotated[int, Meta(ge=0, le=100)]


class KarmaCosts(Value):
    """`skill`, `attribute` and `edge` are multiplied by the new rating."""

    new_skill: Annotated[Cost, about("For the first point of a skill.")] = 4
    skill: Annotated[Cost, about("For each point of a skill's new rating.")] = 2
    specialisation: Annotated[Cost, about("For a specialisation.")] = 2
    attribute: Annotated[Cost, about("For each point of an attribute's new rating.")] = 5
    edge: Annotated[Cost, about("For each point of the new total of Edge.")] = 5
    spell: Annotated[Cost, about("For a spell.")] = 5


class Options(kit.Options, kw_only=True):
    universe: Annotated[Universe, about("Decides what implants cost, and how Edge comes back.")] = "cyberpunk"
    campaign: Annotated[bool, about("Outside a campaign, keeping money after a run costs karma.")] = True
    karma_costs: Annotated[KarmaCosts, about("What advancement costs.")] = KarmaCosts()

    token_values: Annotated[Literal[9, 10], about("The highest value on a token.")] = 9
    botch_ease: Annotated[int, Meta(ge=1, le=8), about("How far botching the job lowers a difficulty.")] = 2
    quick_pools: Annotated[
        tuple[PoolName, ...], Meta(max_length=9), about("The pools that one action refreshes, even in a fight.")
    ] = (
        "combat",
        "magic",
        "hacking",
        "resonance",
        "rigging",
    )
    refills_take_rest: Annotated[
        bool, about("Whether a refresh takes half an hour's rest out of a fight, and a recharge a night's.")
    ] = False

    combat_refresh: Annotated[
        Literal["dice", "fixed"],
        about("When fixed, the combat pool recharges whole and refreshes by half, with no roll."),
    ] = "dice"
    check_defence_tokens: Annotated[
        bool, about("Whether defence tokens are turned over to see that they are valid.")
    ] = False
    physical_soak: Annotated[Literal["armor_and_physical", "armor_only"], about("What soaks physical damage.")] = (
        "armor_and_physical"
    )
    out_at: Annotated[int, Meta(ge=-50, le=-1), about("The wound modifier that puts a character out.")] = -6
    minutes_to_die: Annotated[int, Meta(ge=1, le=10_080), about("How long the dying last without care.")] = 10

    drain_modifier: Annotated[
        Literal["absolute", "signed"],
        about("A spell's hits are its power less the size of its drain modifier, or less the modifier with its sign."),
    ] = "absolute"
    spell_damage: Annotated[int, Meta(ge=-10, le=10), about("Added to the damage of every spell that deals any.")] = 0

    admin_die: Annotated[
        Literal["above_infosec", "up_to_infosec"],
        about("Which faces of the GM's die count against a hacker who refreshes."),
    ] = "above_infosec"
    matrix_era: Annotated[
        Literal["any", "early_terminals", "dni"], about("Whether cyberterminals are new, or DNI is the norm.")
    ] = "any"
    terminal_bonus: Annotated[Literal[1, 2], about("What a cyberterminal adds while they are new.")] = 1
    hot_sim_needs_deck: Annotated[bool, about("Whether hot sim takes a deck.")] = False

    armor_encumbrance: Annotated[
        Literal["normal", "doubled", "halved"], about("How much armour weighs.", label="Armour encumbrance")
    ] = "normal"
    heavy_guns: Annotated[bool, about("Whether guns other than pistols come in heavy versions.")] = False
