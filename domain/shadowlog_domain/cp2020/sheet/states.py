"""A character's conditions, as a tabletop names them."""

from collections.abc import Iterator

from shadowlog_domain import kit
from shadowlog_domain.cp2020.sheet.anatomy import ORGANS, Injury
from shadowlog_domain.cp2020.sheet.punk import Condition, Punk
from shadowlog_domain.kit import spaced

UNSEEN: tuple[Condition, ...] = ("adrenaline", "adrenal_cooldown", "on_trig")

_PHRASES: dict[Condition, str] = {
    "twisted_ankle": "limping",
    "adrenaline": "full of adrenaline",
    "adrenal_cooldown": "waiting on the adrenal booster",
    "on_trig": "on Trig",
}


def phrase(condition: Condition) -> str:
    return _PHRASES.get(condition, spaced(condition))


def condition_id(condition: Condition) -> str:
    return "unconscious" if condition == "knocked_out" else condition


def injury_id(injury: Injury) -> str:
    return "unconscious" if injury.kind == "coma" else str(injury).replace(" ", "_")


def conditions_seen(punk: Punk, now: int, *, by_owner: bool) -> Iterator[kit.Condition]:
    """The table is told how long each condition lasts, but not how soon an injury will mend."""
    if punk.dead:
        yield kit.Condition("dead", "dead")
        return
    for condition, until in sorted(punk.conditions.items()):
        if (by_owner or condition not in UNSEEN) and not (condition == "knocked_out" and punk.suffers("coma")):
            ends = until if until != "until_lifted" and until > now else None
            yield kit.Condition(condition_id(condition), phrase(condition), ends)
    for injury in punk.injuries:
        yield kit.Condition(injury_id(injury), str(injury) + " (tended)" * (injury.tended and injury.kind in ORGANS))
    if by_owner and punk.cyberpsycho:
        yield kit.Condition("cyberpsycho", "lost to cyberpsychosis")
