"""A correction as a GM would tell it: "Range: close, now long. Vee's attack on Mutt now misses.\""""

from collections.abc import Iterable, Iterator
from typing import Any

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.seats import ALL_SEEING
from shadowlog_domain.core.basics.values import plain, tag_of
from shadowlog_domain.core.basics.words import capitalised, said, spaced
from shadowlog_domain.core.log.history import Outcome
from shadowlog_domain.core.rules.captions import caption_of
from shadowlog_domain.core.rules.cards import Card
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.views.outcomes import outcomes_of


def command_changes(rules: RuleSet, scene: Scene[Any], old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    kinds = {tag_of(kind): kind for kind in rules.shapes}
    if old["type"] not in kinds:  # The correction itself is refused for editing it.
        return
    was, kind = kinds[old["type"]], kinds[new["type"]]
    if was is not kind:
        yield f"{was.title()}, now {kind.title()}."
    asking = rules.asking(scene, ALL_SEEING)

    def in_words(field: Field, command: dict[str, Any]) -> str:
        choices = asking.about(command.get("character"), command).nameable(field) if field.has_choices else ()
        return _value(command.get(field.name, _usual(field)), field, {it.value: it.label for it in choices})

    for field in (it for it in fields_of(kind).values() if it.name not in ("id", "ids")):
        if was is not kind:
            if new.get(field.name, _usual(field)) != _usual(field):
                yield f"{field.label}: {in_words(field, new)}."
        elif old.get(field.name, _usual(field)) != new.get(field.name, _usual(field)):
            yield f"{field.label}: {in_words(field, old)}, now {in_words(field, new)}."


def _usual(field: Field) -> Any:
    return plain(field.default) if field.default or field.default in (0, "", ()) else None


def _value(value: Any, field: Field, labels: dict[Any, str]) -> str:
    if value is None or value in ([], (), {}):
        return "none"
    if isinstance(value, list | tuple):
        return ", ".join(_value(it, field, labels) for it in value)
    if isinstance(value, str) and not field.values and (value in labels or field.kind == "text"):
        return labels.get(value) or f"\u201c{value}\u201d"
    return said(value) + (f" {field.unit}" if field.unit else "")


def result_changes(before: Outcome, after: Outcome, scene: Scene[Any]) -> Iterator[str]:
    def name(character: str | None) -> str:
        return str(scene.characters[character].name) if character in scene.characters else "Someone"

    was, now = (
        {(it.kind, it.actor, it.target): it.result for it in outcomes_of(side.events) if it.kind in ("attack", "test")}
        for side in (before, after)
    )
    for (kind, actor, target), result in now.items():
        if (old := was.get((kind, actor, target))) and result and old != result:
            if kind == "attack":
                yield f"{name(actor)}'s attack on {name(target)} now {'hits' if result == 'hit' else 'misses'}."
            else:
                yield f"{name(actor)}'s roll: {spaced(old)}, now {spaced(result)}."
    thrown, throws = (dict.fromkeys(_roll(it.label, scene) for it in side.rolls) for side in (before, after))
    yield from (f"{it} is no longer rolled." for it in thrown if it not in throws)
    yield from (f"{it} is now rolled." for it in throws if it not in thrown)


def _roll(label: str, scene: Scene[Any]) -> str:
    what, *whose = caption_of(label, scene, ALL_SEEING).split(" \N{MIDDLE DOT} ")
    return f"{whose[0]}'s {what}" if whose else capitalised(what)


def card_changes(before: Iterable[Card], after: Iterable[Card]) -> Iterator[str]:
    was, now = ({card.id: card for card in cards} for cards in (before, after))
    # A thing may still be there when its card has nothing to show.
    for card in (it for id, it in was.items() if id not in now):
        yield f"{card.title} is no longer there." if card.character else f"The card \u201c{card.title}\u201d goes."
    for id, card in now.items():
        if id not in was:
            yield f"{card.title} is now there." if card.character else f"The card \u201c{card.title}\u201d appears."
        elif told := list(_on_a_card(was[id], card)):
            yield f"{was[id].title}: {'; '.join(told)}."


def _on_a_card(old: Card, new: Card) -> Iterator[str]:
    if old.title != new.title:
        yield f"now called {new.title}"
    was, now = ({gauge.id: gauge for part in card.sections for gauge in part.gauges} for card in (old, new))
    for id, gauge in (was | now).items():
        before, after = (side[id].reading if id in side else "none" for side in (was, now))
        if before != after:
            yield f"{gauge.label} {before}, now {after}"
    had, has = ({it.id: it.label.lower() for it in card.conditions} for card in (old, new))
    yield from (f"no longer {label}" for id, label in had.items() if id not in has)
    yield from (f"now {label}" for id, label in has.items() if id not in had)
    if old.at != new.at:
        yield f"at {old.at or 'no place'}, now at {new.at or 'no place'}"
