"""Refuses a new name that holds more than a name: a count, an owner, or a wish to hide."""

from collections.abc import Iterator
from difflib import get_close_matches

from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.own_words import Doubt
from shadowlog_domain.core.lines.search import OwnWords, Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.vocabulary import ARTICLES, NUMBER_WORDS
from shadowlog_domain.core.rules.shared.arrivals import Spawn
from shadowlog_domain.core.rules.shared.counters import SetCounter
from shadowlog_domain.core.rules.shared.giving import Give

_UNSEEN = ("hidden", "secret", "invisible")
_COUNTS = (*NUMBER_WORDS, "dozen", "couple", "few", "several")


def doubts_about_new_names(line: Line, partial: Partial) -> Iterator[Doubt]:
    for words in partial.own_words:
        if words.slot.takes == "name" and words.slot.path[0] != "modifiers":
            yield from _hidden_in_a_name(line, words)
            yield from _someone_in_a_name(line, partial, words)
            yield from _no_new_name(line, partial, words)
            yield from _like_another_counter(line, partial, words)
            yield from _a_word_for_a_name(line, partial, words)
            yield from _number_beside_a_name(line, partial, words)


def _hidden_in_a_name(line: Line, words: OwnWords) -> Iterator[Doubt]:
    at = words.start
    at = at if line.tokens[at].text in _UNSEEN else words.end - 1
    if line.tokens[at].key in _UNSEEN and words.slot.field.name == "name":
        yield at, at + 1, "It would be part of the name, in plain sight. Use the Secret box, or quotes."


def _number_beside_a_name(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """The numbers of "2 medkits" and "AK 97" are no prices."""
    tokens, last = line.tokens, line.tokens[words.end - 1]
    prices = [str(it) for path, it in partial.given if path[-1] == "price"]
    if words.start and not tokens[words.start].before and tokens[words.start - 1].key in prices:
        yield words.start - 1, words.end, "Give the price after it, as in: price 200."
    is_a_model = last.text.isupper() and len(last.text) < 4 and words.end < len(tokens)
    if is_a_model and not tokens[words.end].before and tokens[words.end].key in prices:
        yield words.end - 1, words.end + 1, "Put the name in quotes, and say: price."


def _a_word_for_a_name(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """In "spawn 2 guards concealed" and "want Big Lou as a contact", the small word is no name."""
    first, *rest = tokens = line.tokens[words.start : words.end]
    is_announced = line.tokens[words.start - 1].key in ("name", "named", "called")
    if partial.opening.kind is Spawn and any(path[0] in ("template", "copy") for path, _ in partial.given):
        is_all_small = all(it.text.islower() for it in tokens)
        if tokens[-1].text.islower() and not tokens[-1].joined and not (is_announced and is_all_small):
            yield words.end - 1, words.end, "If it is their name, give it a capital letter. To hide them, say: hidden."
    elif first.text.islower() and first.key in line.any_verbs and not is_announced and rest and rest[0].text.istitle():
        yield words.start, words.start + 1, "It would be part of the name. If it is, put the name in quotes."


def _like_another_counter(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """A slip would make a new counter, in the table's sight, that tells of the secret one."""
    said = dict(partial.given)
    if partial.opening.kind is not SetCounter or not line.asking.seat.is_gm:
        return
    name, owner, counters = folded(said[("name",)]), said.get(("character",)), line.asking.scene.counters
    if any((folded(it.name), it.character) == (name, owner) for it in counters) or ("audience",) in said:
        return
    for counter in counters:
        known = folded(counter.name)
        is_alike = set(name.split()) & set(known.split()) or get_close_matches(name, [known], 1, 0.75)
        if is_alike and (counter.audience != "table" or (("by",) in said and counter.character == owner)):
            whose = f"{line.asking.scene.characters[counter.character].name}'s " if counter.character else ""
            yield words.start, words.end, f"Is it {whose}{counter.name!r}? For a new counter, put its name in quotes."


def _no_new_name(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """As in "add two snipers", and "give Oda the Colt" when Vee has it."""
    tokens, at = line.tokens, words.start
    if any(it.text in _COUNTS for it in tokens[at : min(at + 2, words.end - 1)]):
        yield at, at + 1, "It would be part of one name. Add one at a time, or put the name in quotes."
    if words.slot.field.name == "skill" and ARTICLES.intersection((tokens[at - 1].key, tokens[at].key)):
        yield at, words.end, "If that is a skill, put it in quotes."
    if "the" in (tokens[at - 1].text, tokens[at].text) and any(path == ("character",) for path, _ in partial.given):
        name = folded(line.typed(at + (tokens[at].text == "the"), words.end))
        for owner in line.asking.characters():
            things = line.asking.about(str(owner.value)).choices(fields_of(Give)["gear"])
            if any(f" {name} " in f" {folded(it.label)} " for it in things):
                yield at, words.end, f"If it is {owner.label}'s, say that they give it. For a new one, use quotes."


def _someone_in_a_name(line: Line, partial: Partial, words: OwnWords) -> Iterator[Doubt]:
    """ "Vee's knife", "Max a drink" and "Juno Brawling" name nothing new. "Guard Captain" may be a new character."""
    is_of_a_thing = any(path == ("character",) for path, _ in partial.given)
    for end, _, cost in line.characters_at(words.start, None, sure=False, several=False):
        is_a_second = is_of_a_thing and (not cost or line.tokens[words.start].text.istitle())
        if end < words.end and (is_a_second or line.tokens[end].key in ("'s", *ARTICLES)):
            yield words.start, words.end, "It would be taken for the name of something new. If it is, put it in quotes."
