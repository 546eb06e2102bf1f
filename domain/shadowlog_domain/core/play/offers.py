"""What the commands offer a seat, before any of it is tried."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.play.names import subject_of
from shadowlog_domain.core.play.verbs import Kind
from shadowlog_domain.core.rules.asking import Asking, Offer
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import OpenPrompt
from shadowlog_domain.core.rules.shared.batch import Batch
from shadowlog_domain.core.rules.shared.prompts import CancelPrompt


class Offered(NamedTuple):
    kind: Kind
    offer: Offer
    given: dict[str, Any]
    asking: Asking[Any]


def offers_to(
    rules: RuleSet, asking: Asking[Any], character: str | None, kinds: Iterable[Kind] | None = None
) -> Iterator[Offered]:
    """For one character, or with None for the seat itself. The answers to prompts are among both."""
    seat = asking.seat
    for kind in rules.shapes if kinds is None else kinds:
        if kind not in rules.shapes or kind is Batch or not (seat.is_gm or seat.role == kind.role):
            continue
        for whose, given in _subjects(kind, asking, character):
            about = asking.about(whose, given)
            for offer in offers_of(kind, about):
                yield Offered(kind, offer, given | dict(offer.given), about)


def offers_of(kind: Kind, asking: Asking[Any]) -> list[Offer]:
    return or_else([], lambda: list(kind.offers(asking)))


def _subjects(kind: Kind, asking: Asking[Any], character: str | None) -> Iterator[tuple[str | None, dict[str, Any]]]:
    fields = fields_of(kind)
    if "prompt" in fields:
        for prompt in prompts_answered_by(kind, asking, character):
            yield subject_of(asking, "prompt", prompt.id), {"prompt": prompt.id}
    elif "character" in fields:
        if character or not fields["character"].required:
            yield character, {"character": character} if character else {}
    elif character is None or (kind.role == "player" and "." in tag_of(kind)):
        yield character, {}


def prompts_answered_by(kind: Kind, asking: Asking[Any], character: str | None) -> list[OpenPrompt]:
    """Those that the seat, or that character, has a part in. With one of its own among them, only those."""
    scene, seat = asking.scene, asking.seat
    waiting = [
        prompt
        for prompt in scene.prompts_seen_by(seat).values()
        if (tag_of(kind) in prompt.answers or kind is CancelPrompt)
        and (
            character in prompt.blocks
            if character
            else seat.is_gm or any(scene.is_played_by(id, seat) for id in prompt.blocks)
        )
    ]
    own = [it for it in waiting if (it.character == character if character else it.character in seat.characters)]
    return own or waiting
