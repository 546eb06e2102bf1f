"""How a line may start: who does it, and with which command or button."""

from collections.abc import Iterator, Sequence
from typing import Any

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.unions import declared
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines.drafts import Opening, only_character, team_field
from shadowlog_domain.core.lines.grammar import verbs_in
from shadowlog_domain.core.lines.pairs import Whole
from shadowlog_domain.core.lines.patterns import Given
from shadowlog_domain.core.lines.search import Partial
from shadowlog_domain.core.lines.slots import Each, Line
from shadowlog_domain.core.lines.tokens import keys_of, stems_of
from shadowlog_domain.core.lines.vocabulary import FILLERS, LEAD_INS
from shadowlog_domain.core.play.names import subject_of
from shadowlog_domain.core.play.offers import offers_of, offers_to, prompts_answered_by
from shadowlog_domain.core.play.verbs import Kind, verbs_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.fight import turns
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.shared.giving import Give

_MOST_LEAD_INS = 6
_BESIDE_A_NAME = FILLERS | {"all", "of"}
_NOT_THE_SEATS = 6
_STAND_INS, _YIELDS = (*declared(Command, [turns]), Give), 3
"""A game's own command of the same name is meant before one of these, unless the tag is typed."""
_DONE_TO_THEM = 2
"""For a subject of one of the GM's commands, so that "Vee pays" is not "pay Vee"."""

Subject = tuple[int, tuple[str, ...], int]
"""Where it ends, who it is, and what that reading costs."""


def subjects_in(line: Line) -> list[Subject]:
    found: list[Subject] = [(0, (), 0)]
    tokens = line.tokens
    for at, token in enumerate(tokens[:_MOST_LEAD_INS]):
        if token.key == "i" and (own := only_character(line.asking)):
            found.append((at + 1, (own,), 1))
        for end, ids, cost in line.characters_at(at, None, sure=False):
            found.append((end, ids, cost - (end < len(tokens) and ":" in tokens[end].before) + 1))
        if token.key not in FILLERS | LEAD_INS:
            break
    return found


def starts_of(rules: RuleSet, line: Line, kinds: Sequence[Kind] = ()) -> Iterator[Partial]:
    subjects, line.verbs = subjects_in(line), verbs_in(rules).of_players
    line.any_verbs = verbs_in(rules).by_first_word
    kinds = kinds or verbs_in(rules).for_line(line.tokens[: max(end for end, _, _ in subjects) + 50])
    # After "Vee:" a player's command is hers, unless her name could be its verb.
    is_addressed = any(line.tokens[end:] and ":" in line.tokens[end].before for end, _, _ in subjects[1:])
    for_a_player = subjects[1:] if is_addressed and line.tokens[0].key not in line.any_verbs else subjects
    pronoun = _after_a_pronoun(line)
    for kind in kinds:
        is_theirs = kind.role == "player" and "character" in fields_of(kind)
        for subject in for_a_player if is_theirs else subjects:
            yield from _start(rules, line, kind, subject)
        if (
            pronoun
            and kind.role == "player"
            and all(it.name == "prompt" for it in fields_of(kind).values() if it.required)
        ):
            yield from _start(rules, line, kind, (pronoun, (), 1))


def _after_a_pronoun(line: Line) -> int:
    """The GM's "he dodges" needs no name, since such a command is refused where it could be for several."""
    first = next((at for at, it in enumerate(line.tokens[:_MOST_LEAD_INS]) if it.key not in LEAD_INS), None)
    is_one = first is not None and line.asking.seat.is_gm and line.tokens[first].key in ("he", "she")
    return (first or 0) + 1 if is_one else 0


def _start(rules: RuleSet, line: Line, kind: Kind, subject: Subject) -> Iterator[Partial]:
    (at, ids, cost), asking, fields = subject, line.asking, fields_of(kind)
    given: Given = ()
    character = ids[0] if ids else only_character(asking)
    if "prompt" in fields:
        waiting = prompts_answered_by(kind, asking, ids[0] if ids else None)
        waiting = [it for it in waiting if not ids or subject_of(asking, "prompt", it.id) in (None, *ids)]
        if ids[1:]:
            return
        if len(waiting) == 1 and not any(it.kind == "pair" and it.key == "prompt" for it in line.tokens):
            given, character = ((("prompt",), waiting[0].id),), subject_of(asking, "prompt", waiting[0].id)
    elif ids and "character" in fields and fields["character"].id_of:
        given = ((("character",), Each(ids) if ids[1:] else ids[0]),)
        cost += _DONE_TO_THEM * (kind.role == "gm") + 2 * bool(ids[1:])
    elif ids and (team := team_field(kind)):
        given = tuple(((team.name,), id) for id in ids)
        cost += 2 * _DONE_TO_THEM * (kind.role == "gm")
    elif ids and (kind.role == "gm" or ids[1:]):
        return
    cost += _YIELDS * (kind in _STAND_INS and ("_" not in tag_of(kind) or tag_of(kind) not in line.text)) - (
        tag_of(kind) in line.text and "_" in tag_of(kind)
    )
    cost += _NOT_THE_SEATS * (not verbs_of(rules).is_open_to(kind, asking.seat))
    yield Partial(cost, at, Opening(kind, at, ids, asking.about(character)), given)


def buttons_in(rules: RuleSet, line: Line) -> Iterator[Partial]:
    """What a button says can be typed too: "fight back"."""
    asking = line.asking
    for at, ids, cost in (it for it in subjects_in(line) if len(it[1]) < 2):
        actor = ids[0] if ids else only_character(asking)
        whose = (actor,) if ids else dict.fromkeys((actor, None))
        labelled: list[tuple[Kind, str, Any]] = [
            (it.kind, it.offer.label, it.given) for one in whose for it in offers_to(rules, asking, one)
        ]
        if not actor:  # The character may be named after it: "stand up guard 2".
            for_anyone = (it for it in verbs_of(rules).open_to(asking.seat) if "character" in fields_of(it))
            labelled += [(kind, it.label, it.given) for kind in for_anyone for it in offers_of(kind, asking)]
        for kind, label, given in labelled:
            if ids and subject_of(asking, "prompt", given.get("prompt")) not in (None, *ids):
                continue  # The attacker waits on the prompt too, but it is not theirs to answer.
            if label and (kind, keys_of(label)) not in verbs_in(rules).spoken and (end := _after(line, at, label)):
                yield Partial(cost + 1, end, Opening(kind, at, ids, asking.about(actor)), _as_said(given), end)
    yield from _buttons_of_someone(rules, line)


def _buttons_of_someone(rules: RuleSet, line: Line) -> Iterator[Partial]:
    """As in "clear all of Vee's stun", for her button "Clear all stun"."""
    keys = [it.key for it in line.tokens]
    for at in range(1, min(len(keys), _MOST_LEAD_INS)) if "'s" in keys else ():
        for end, ids, cost in line.characters_at(at, None, sure=False, several=False):
            said = [it for it in (*keys[:at], *keys[end:]) if it not in _BESIDE_A_NAME]
            for it in offers_to(rules, line.asking, ids[0]) if keys[end : end + 1] == ["'s"] else ():
                if said == [key for key in keys_of(it.offer.label or "") if key not in _BESIDE_A_NAME]:
                    opening = Opening(it.kind, 0, ids, line.asking.about(ids[0]))
                    yield Partial(cost + 1, len(keys), opening, _as_said(it.given), len(keys))


def _as_said(given: dict[str, Any]) -> Given:
    return tuple(((name,), it if isinstance(it, str | int) else Whole(it)) for name, it in given.items())


def _after(line: Line, at: int, label: str) -> int | None:
    tokens, keys = line.tokens, [key for key in keys_of(label) if key not in FILLERS]
    while (
        keys and at < len(tokens) and keys[0] not in stems_of(tokens[at].key) and tokens[at].key in LEAD_INS | FILLERS
    ):
        at += 1
    for key in keys:
        if (at := line.past_fillers(at)) == len(tokens) or key not in stems_of(tokens[at].key):
            return None
        at += 1
    return at if keys else None
