"""Each command's tree: what it declares, and the phrases that any field has by its type and its label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from shadowlog_domain.core.basics.fields import Field, fields_of
from shadowlog_domain.core.basics.places import Place
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines.patterns import Node, compile_into, ways_of
from shadowlog_domain.core.lines.tokens import Token, keys_of, stems_of
from shadowlog_domain.core.lines.vocabulary import ALSO_FOR, CURRENCIES, SMALLER, SYNONYMS, UNITS
from shadowlog_domain.core.play.verbs import Kind, verb_of, verbs_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.ruleset import RuleSet

UNSPOKEN = ("id", "ids", "ref", "prompt", "left_out")
"""They are given only as `field=value`."""
OWN_WORDS = ("reason", "question")
"""No rule reads these, so a stray quotation or a comment may go to one."""
_NAMES = ("name", "skill", "item", "tool")

_Phrase = tuple[str, int]


def declared(kind: type[Struct], what: str) -> list[str]:
    """With those of the classes that it takes fields from."""
    return [pattern for it in kind.__mro__ for pattern in vars(it).get(what, ())]


@cache
def verbs_for(kind: Kind) -> list[str]:
    own = (_word(it) for name in (verb_of(kind), kind.title()) for it in _with_synonyms(name))
    aliases = (_word(it) for name in kind.also_called if name.replace(" ", "").isalpha() for it in _with_synonyms(name))
    # As in "restore Vee's luck".
    first, _, rest = _word(verb_of(kind)).partition("_")
    named = (it.name for it in fields_of(kind).values() if it.has_choices and (it.required or it.name == "character"))
    around = (f"{first} <{name}> {rest}" for name in named if rest and name != "prompt")
    return list(dict.fromkeys((*own, *kind.also_called, *aliases, *around, _word(tag_of(kind)))))


@cache
def tree_of(kind: Kind) -> Node:
    tree = Node()
    for verb in verbs_for(kind):
        compile_into(tree, kind, verb, 3 * (re.fullmatch(r"<\w+>", verb) is not None), is_verb=True)
    for pattern, cost in _phrases(kind, "", spoken=" ".join(declared(kind, "phrases"))):
        compile_into(tree, kind, pattern, cost)
    return tree


@cache
def words_that_give(kind: Kind) -> frozenset[str]:
    """The last word of each phrase that gives a value by itself, as "chest" does."""
    ways = (way for it in declared(kind, "phrases") if "{" in it for way in ways_of(kind, it))
    return frozenset(way[-1] for way in ways if isinstance(way[-1], str))


def _phrases(kind: type[Struct], prefix: str, spoken: str) -> Iterator[_Phrase]:
    for pattern in declared(kind, "phrases"):
        yield _within(pattern, prefix), 0
    for field in fields_of(kind).values():
        path = prefix + field.name
        if prefix or field.name not in UNSPOKEN or (field.name == "id" and field.has_choices):
            yield from _of_a_field(field, path, is_placed=f"<{path}..." in spoken)
        if field.name == "character" and field.id_of:  # What is done "on Oda" is not done by her.
            yield f"{'for' if getattr(kind, 'role', '') == 'player' else 'for|to|on'} <{path}>", 2
        if field.unit == "m" and "unit" not in fields_of(kind):
            yield f"[at|from|{_word(field.label)}] <'{path}> feet|foot [away]", 0
        if _is_spread(field, f"<{path}." in spoken):
            yield from ((pattern, cost + 1) for pattern, cost in _phrases(field.groups[0], f"{path}.", spoken))


def _is_spread(field: Field, is_spoken_of: bool) -> bool:
    """Whether a group's fields are said as if they were the command's own."""
    if len(field.groups) != 1 or field.groups[0] in (Command, Place) or term_parts(field):
        return False
    return field.required or is_spoken_of or "hours" in fields_of(field.groups[0])


def _within(pattern: str, prefix: str) -> str:
    parts = pattern.split(" ")
    for i, part in enumerate(parts if prefix else ()):
        if "<" in part or "{" in part:
            parts[i] = part.replace("<", f"<{prefix}").replace(f"<{prefix}+", f"<+{prefix}").replace("{", f"{{{prefix}")
    return " ".join(parts)


def _of_a_field(field: Field, path: str, *, is_placed: bool) -> Iterator[_Phrase]:
    """`is_placed` says that the command's own phrases say where its words stand."""
    label, slot = "|".join(map(_word, labels_of(field))), f"<{path}>"
    if field.kind == "flag":
        yield f"[with|using|use] {label} {{{path}}}", 0
        yield f"no|not|without|dont|dont_use|without_using|with_no|ignoring|ignore {label} {{{path}=false}}", 0
    elif parts := term_parts(field):
        value, source = f"{path}.{parts['number']}", f"{path}.{parts['text']}"
        yield f"[at|with] <+{value}> [dice|die] [{label}|to_hit]", 0
        yield f"[with] {label} [of] <{value}>", 0
        yield f"[at|with] <+{value}> [dice|die] [for|from] <{source}>", 0
    elif field.kind == "map":
        if field.item and field.item.kind == "number":
            yield (slot, 1) if field.required or field.name == "skills" else (f"{label} {slot}", 0)
    elif field.kind == "text" and not field.has_choices:
        slot = slot if field.name in _NAMES or field.many else f"<{path}...>"
        if field.name == "name":
            yield f"name|named|called {slot}", 0
        else:
            yield f"{label} : {slot}", 0
        if field.name == "reason":
            yield f"for|because|since|reason {slot}", 0
        if (field.required and not is_placed) or field.name == "name":
            yield f"[for] {slot}" if field.required and "..." not in slot else slot, 1
    elif field.groups == (Place,):
        yield f"at|to|on {slot}" if field.name == "at" else f"{label} {slot}", 0
    elif field.kind != "group" and (field.kind != "id" or field.has_choices):
        yield f"[with|at|against] {label} [of|is|at|to] {slot}", 0
        if field.id_of != "characters":
            yield f"[with|at|in|on|from|using|use|spend|burn] {slot} {'[of] ' * field.takes_numbers}{label}", 1
        if field.takes_numbers or field.kind in ("number", "notation"):
            yield from _of_a_number(field, path)
        if field.has_choices and field.kind != "number":
            yield from _of_a_name(field, path)


def _of_a_number(field: Field, path: str) -> Iterator[_Phrase]:
    unit = field.unit or (field.name if field.name in UNITS else "")
    if signs := "|".join(UNITS.get(unit, (_word(unit.removesuffix("s")),) * bool(unit))):
        yield f"[with|at|for|by|in|using|use|spend] <{path}> {signs}", 0
        if unit not in SMALLER:
            yield f"[with|at] {'|'.join(map(_word, labels_of(field)))} [of] <{path}> {signs}", 0
    if not unit:
        for points in ("point [of] {}", "{} point"):
            yield f"[with|using|use|spend|burn] <{path}> {points.format(_word(field.name))}", 0
    if unit in CURRENCIES:
        yield f"[at|for] {CURRENCIES[unit]} <{path}>", 1
    if field.name == "modifier":
        yield f"[at|with] <+{path}> [to_hit]", 0
    if field.required:
        yield f"[{'against|at' if field.name in ('difficulty', 'threshold') else 'for|by|of|at'}] <{path}>", 1


def _of_a_name(field: Field, path: str) -> Iterator[_Phrase]:
    if field.id_of == "characters":
        if field.required and field.name != "character":
            yield f"[at|on|to|against|t] <{path}>", 1
    elif field.kind == "word":
        yield f"[at|in|with|on|to|into|as|using|from] <{path}>", 1 if field.required else 2
    else:
        leads = "with|using|use|against" + "|on|to|in|into|at|for|of" * field.required
        # A bare number after "with" is no difficulty.
        yield f"[{leads}] <{'=' * field.takes_numbers}{path}>", 1 if field.required else 2 + field.many


def labels_of(field: Field) -> list[str]:
    names = [field.name, field.label, *ALSO_FOR.get(field.name.removesuffix("s"), ())]
    if field.many or (field.kind == "number" and field.name not in SMALLER):
        names.append(field.name.removesuffix("s"))
    if field.kind == "number" and field.required:  # "infosec" for `admin_infosec`
        names.append(field.name.rpartition("_")[2])
    return list(dict.fromkeys(it for name in names for it in _with_synonyms(name)))


def _with_synonyms(name: str) -> list[str]:
    padded = f" {' '.join(keys_of(name))} "
    swapped = (padded.replace(f" {one} ", f" {other} ") for pair in SYNONYMS for one, other in (pair, pair[::-1]))
    return list(dict.fromkeys(it.strip() for it in (padded, *swapped)))


def _word(name: str) -> str:
    return "_".join(keys_of(name)).replace("_'", "'")


def term_parts(field: Field) -> dict[str, str] | None:
    """For a list of numbers with their sources: what its two parts are called."""
    if not (field.many and len(field.groups) == 1 and field.name.startswith("modifier")):
        return None
    parts = {str(it.kind): it.name for it in fields_of(field.groups[0]).values() if it.required}
    return parts if set(parts) == {"text", "number"} else None


class Verbs:
    """Which commands are worth trying for a line."""

    def __init__(self, rules: RuleSet) -> None:
        self.kinds = verbs_of(rules).kinds
        self.by_first_word: dict[str, set[Kind]] = defaultdict(set)
        self.spoken: set[tuple[Kind, tuple[object, ...]]] = set()
        for kind in self.kinds:
            for steps in (steps for verb in verbs_for(kind) for steps in ways_of(kind, verb)):
                self.by_first_word[next((it for it in steps if isinstance(it, str) and it not in "(:,"), "")].add(kind)
                self.spoken.add((kind, tuple(it if isinstance(it, str) else None for it in steps)))
        own = (keys_of(verb_of(it))[0] for it in self.kinds if it.role == "player")
        self.of_players = frozenset((*own, "whisper", "say", "undo", "void", "help"))

    def for_line(self, tokens: Sequence[Token]) -> list[Kind]:
        stems = {"", *(stem for token in tokens for stem in stems_of(token.key))}
        found = {kind for stem in stems for kind in self.by_first_word.get(stem, ())}
        return [kind for kind in self.kinds if kind in found]


verbs_in = cache(Verbs)
