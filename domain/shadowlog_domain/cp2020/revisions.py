"""What has changed since revision 1. An older entry is played again as it was."""

from typing import Any

from shadowlog_domain.kit import Change, Refusal, Table


class Changes(Change):
    LAYERS_COMBINE_FIRST = 2, "Layers of armour combine before armour-piercing lessens them."
    ARMOUR_IS_NAMED_IN_THE_WORKING = 2, 'A hit\'s working says "armour", and keeps its SP to the wearer.'
    MOUNTED_GUNS_NEED_A_GUNNER = 2, "A dropped gun cannot be fired as a mounted one."
    RUINED_ARMS_LET_GO = 2, "A ruined arm lets go of its weapon."
    RUNNING_COUNTS_BY_ITSELF = 2, "In a fight, a shooter who ran takes the penalty without saying so."
    AIM_TAKES_ROUNDS = 2, "In a fight, aim is limited to the rounds spent aiming."
    REPLACEMENT_LIMBS_ARE_CYBERLIMBS = 2, "A limb replaced with cyberware is a cyberlimb."
    FATIGUE_TIRES = 2, "The fatigue that follows a boost hinders, and wears off."
    ONE_EYE_HINDERS = 2, "A lost eye hinders."
    PAIN_EDITORS_HELP_TO_ENDURE = 2, "A pain editor helps Endurance and Resist Torture too."
    CYBERPSYCHOS_ARE_THE_GMS = 2, "Only the GM plays a cyberpsycho."
    AUDIENCES_HAVE_A_LIMIT = 2, "An audience's size is limited by the skill that sways it."
    IDLE_FIELDS_ARE_REFUSED = 2, "A field that would count for nothing is refused."
    DEFENCES_ARE_CHECKED_FIRST = 2, "An impossible defence is refused, even if the attack has lapsed."
    THE_HELPLESS_DO_NOTHING = 2, "The helpless cannot spend, the armless treat, or the dead oppose a check."
    THE_DEAD_ARE_NO_TARGETS = 3, "A shot at someone who is dead is refused."
    RANGES_MUST_AGREE = 3, "A shot's range is refused beside a distance that is outside it."
    MELEE_NEEDS_REACH = 3, "On the map, a blow or a grab at someone out of reach is refused."
    IMPORTS_KEEP_FITTINGS = 3, "A sheet that is imported again keeps its guns' fittings, and what it loses is named."


def refuse_idle(table: Table[Any], field: str, is_idle: object, detail: str) -> None:
    """For a field that was given and would count for nothing."""
    if is_idle and table.has(Changes.IDLE_FIELDS_ARE_REFUSED):
        raise Refusal("invalid", detail, field=field)
