"""Refuses bare words after dice that may be more than a label: "keep 2", "silently", "open ended"."""

from collections.abc import Iterator

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.action_verbs import starts_an_action
from shadowlog_domain.core.lines.names import IN_PART
from shadowlog_domain.core.lines.own_words import BEFORE_A_REASON, Doubt
from shadowlog_domain.core.lines.scenery import is_scenery
from shadowlog_domain.core.lines.search import Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import keys_of, stems_of
from shadowlog_domain.core.rules.shared.chat import FreeRoll

_WHAT_FOR = """
    agility armour athletics awareness body charisma check combat cool cost critical damage deception defence drain
    driving duration encounter event fate fireball fortitude fumble hacking handgun heal healing health hp init
    initiative insight intelligence intimidation intuition location logic loot magic melee morale npc perception
    persuasion physical pistol random ranged reaction reflex resist resistance rez rifle roll save scatter shock
    shotgun skill smg soak social spell stat stealth streetwise strength stun sword table test time toughness weapon
    weather will willpower wound
"""
_LABELS = frozenset(_WHAT_FOR.split())
_OF_THE_DICE = ("high", "low", "best", "better", "open", "drop", "edge", "hide", "dark")
_IF_A_LABEL = "If it only says what the roll is for, put \u201cfor\u201d or # before it."


def doubts_about_labels(line: Line, partial: Partial) -> Iterator[Doubt]:
    for words in partial.own_words if partial.opening.kind is FreeRoll else ():
        tokens = line.tokens
        for at in (at for at in range(words.start, words.end - 1) if tokens[at].kind == "number"):
            if tokens[at - 1].key == "for" and line.cast.in_the_plural(tokens[at + 1].key):
                yield at, at + 2, "To roll several times, start with the count, as in 3x 1d10."
        if tokens[words.start - 1].key not in BEFORE_A_REASON and tokens[words.start].key not in BEFORE_A_REASON:
            unknown = (at for at in range(words.start, words.end) if not _is_a_label(line, partial, at))
            yield from ((at, at + 1, _IF_A_LABEL) for at in unknown)


def _is_a_label(line: Line, partial: Partial, at: int) -> bool:
    token = line.tokens[at]
    if token.key in _OF_THE_DICE:
        return False
    is_plain = _LABELS.intersection(stems_of(token.key)) or is_scenery([token]) or starts_an_action([token])
    is_a_name = line.cast.at(line.tokens, at - 1 if at and token.kind == "number" else at, IN_PART)
    return bool(is_plain or is_a_name) or token.kind == "comment" or token.key in _words_of_the_game(line, partial)


def _words_of_the_game(line: Line, partial: Partial) -> set[str]:
    """Those of its skills and attributes, and of the roller's gear."""
    asking = partial.opening.asking(partial.given)
    kinds = {kind for its in line.any_verbs.values() for kind in its}
    fields = (
        it for kind in kinds for it in fields_of(kind).values() if it.name in ("skill", "attribute", "stat", "gear")
    )
    return {key for it in fields for choice in asking.nameable(it) for key in keys_of(choice.label)}
