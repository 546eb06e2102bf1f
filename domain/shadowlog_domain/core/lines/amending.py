"""What a line that amends an entry keeps of it, and when it must say more."""

from collections.abc import Iterator

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines.drafts import singles_of
from shadowlog_domain.core.lines.own_words import Doubt
from shadowlog_domain.core.lines.search import Partial
from shadowlog_domain.core.lines.slots import Each, Line
from shadowlog_domain.core.play.names import Json
from shadowlog_domain.core.play.verbs import Verbs

_SECRECY = ("private", "hidden")
_KEPT = {"note": ("to", "private"), "roll": ("character",), "set_counter": ("character", "audience")}
"""Left out of a retyped command, these would change who sees it."""
_UNITS = ("currency", "track", "roll")
_BEFORE_NEW_WORDS = ("for", "because", "reason", "name", "named", "called")
_TRACKS = {"stun", "physical"}


def is_secret(command: Json) -> bool:
    is_whispered = command["type"] == "note" and command.get("to")
    return command["type"] != "set_hidden" and bool(is_whispered or any(map(command.get, _SECRECY)))


def keep_what_is_unsaid(verbs: Verbs, command: Json, amended: Json) -> None:
    """A secret stays one, unless the line says otherwise."""
    olds = singles_of(amended)
    for new in singles_of(command):
        fields = fields_of(verbs.by_tag[new["type"]])
        if new["type"] != "set_hidden" and any(map(is_secret, olds)):
            is_kept_as_it_is = new["type"] == "note" and (new.get("to") or amended.get("to"))
            new |= {name: True for name in _SECRECY if name in fields and name not in new and not is_kept_as_it_is}
        if new["type"] == amended["type"] and not (new["type"] == "note" and "private" in new):
            new |= {name: amended[name] for name in _KEPT.get(new["type"], ()) if name not in new and amended.get(name)}


def doubts_about_an_amendment(line: Line, partial: Partial, amended: Json) -> Iterator[Doubt]:
    whole, opening = (0, len(line.tokens)), partial.opening
    fields, said = fields_of(opening.kind), [path[0] for path, _ in partial.given]
    if (
        amended["type"] == tag_of(opening.kind) == "note"
        and amended.get("to")
        and "private" in said
        and "to" not in said
    ):
        yield *whole, "It went to a player. Say who it is for, or void it and write another."
    if not opening.amended:
        for name in (it for it in _UNITS if tag_of(opening.kind) == amended["type"] and it in amended):
            if name not in said and amended[name] != fields[name].default:
                yield *whole, f"Its {name} was {amended[name]}. Say which it is now."
        is_its_verb = any(tag_of(it) == amended["type"] for it in line.any_verbs.get(line.tokens[0].key, ()))
        if is_its_verb and tag_of(opening.kind) != amended["type"] and opening.kind.role == "gm":
            yield *whole, "That would be another command. To keep this one, start with whose it was."
        return
    if _TRACKS & set(said) and any(amended.get(it) for it in _TRACKS - set(said)):
        yield *whole, "Give both stun and physical, or type the whole command."
    values = sum(path[-1] == "value" for path, _ in partial.given)
    is_part_of_a_list = "modifiers" in said and len(amended.get("modifiers") or ()) > values
    if is_part_of_a_list or line.tokens[0].key in ("and", "also", "plus"):
        yield *whole, "It would replace what is there, and not add to it. Type the whole command."
    if any(isinstance(it, Each) for _, it in partial.given):
        yield *whole, "For several characters, type the whole command. To show a secret, say: private=no."
    is_a_bare_name = any(end == len(line.tokens) for end, _, _ in line.characters_at(0, None, sure=False))
    if is_a_bare_name and sum(it.id_of == "characters" and bool(amended.get(it.name)) for it in fields.values()) > 1:
        yield *whole, "It could replace either character. Type the whole command."
    for words in partial.own_words:
        is_announced = words.start and line.tokens[words.start - 1].key in _BEFORE_NEW_WORDS
        if not is_announced and ":" not in line.tokens[words.start].before and words.slot.path[0] != "modifiers":
            yield words.start, words.end, "Put new words in quotes. To show a secret, say: private=no, or hidden=no."
