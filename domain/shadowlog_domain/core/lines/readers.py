"""Whether a note would be read by other people than it is meant for."""

from difflib import get_close_matches

from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.lines.own_words import IN_QUOTES
from shadowlog_domain.core.lines.search import OwnWords, Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import stems_of
from shadowlog_domain.core.lines.vocabulary import IN_THE_PAST, NOT_ACTIONS

_SECRECY = ("secretly", "private", "privately", "priv", "offscreen", "covertly")
_COMPOUNDS = "army club contractor detective eye investigator island jet lift party property room security yacht"
_OFTEN_PRIVATE = frozenset(_COMPOUNDS.split())
"""Before these, "private" may be the note's own first word."""
_WHISPERING = ("whisper", "whispers", "w")
_THE_TABLE = ("all", "everyone", "everybody", "table", "party", "team", "crew", "record", "log")


def unclear_reader(line: Line, partial: Partial, words: OwnWords, *, is_hidden: bool) -> str | None:
    """A secret that only mentions someone must not go to them, and one that is for them must not go astray."""
    own, is_for_someone = line.tokens[words.start : words.end], any(path == ("to",) for path, _ in partial.given)
    if (":" not in own[0].before) if is_for_someone else _is_addressed(line, words, is_hidden=is_hidden):
        return "If it is for that player, type: whisper to NAME: your words. Otherwise put it all in quotes."
    if line.tokens[words.start - 1].key == "private" and own[0].key in _OFTEN_PRIVATE and not own[0].before:
        return f"For a secret, put a colon after private. {IN_QUOTES}"
    if own[0].key == "and" and not own[0].before:
        return "Whisper to one at a time. The GM reads every whisper."
    if own[0].quoted and own[2:] and own[1].key in ("and", "then") and line.any_verbs.keys() & stems_of(own[2].key):
        return "Type what is said and what is done as two lines."
    heading = next((own[:at] for at in range(1, min(len(own), 6)) if ":" in own[at].before), ())
    if not is_hidden and any(it.key in ("only", "just") for it in heading):
        return "The table would see that. For one player, type: whisper to NAME: your words."
    is_addressed = "@" in own[0].before or (heading and own[0].key in ("to", "for"))
    keys = {it.key for it in heading or own[:1]}
    is_for_all = bool(keys.intersection(_THE_TABLE)) and not keys & {"but", "except", "not"}
    if not is_hidden and ((is_addressed and not is_for_all) or _singles_someone_out(line, words)):
        return f"The table would see that. For one player, type: whisper to NAME: your words. {IN_QUOTES}"
    if is_hidden and not is_for_someone and (misnamed := _meant_for_a_player(line, words, len(heading))):
        return f"Only the GM would read that. {misnamed}"
    if is_hidden and heading and own[0].key == "to":
        return "A whisper goes to a character, by name, or else to the GM."
    return None


def _singles_someone_out(line: Line, words: OwnWords) -> bool:
    """As "(for Vee)", "Vee only" and a slip for "private" do, at either end of a note."""
    tokens, first, places = line.tokens, line.tokens[words.start], range(words.start, words.end)
    if get_close_matches(first.key, _SECRECY, 1, 0.85):
        return True
    for at in {*places[:3], *places[-3:]}:
        for end, ids, _ in line.characters_at(at, None, sure=False):
            beside = {it.key for it in (*tokens[max(words.start, at - 2) : at], *tokens[end : end + 1])}
            is_the_heading = at == words.start and end in places and ":" in tokens[end].before
            if is_the_heading and line.asking.seat.is_gm and set(ids) <= set(line.asking.party):
                return True
            if ("(" in first.before and at in places[:3]) or beside.intersection(("only", *_SECRECY)):
                return True
    return False


def _meant_for_a_player(line: Line, words: OwnWords, heading: int) -> str | None:
    """As in "whisper Vee and Oda: ...", and a whisper that starts with a slip for a name."""
    first = line.tokens[words.start]
    if line.tokens[words.start - 1].key not in _WHISPERING and "@" not in first.before:
        return None
    own, party = line.tokens[words.start : words.end], set(line.asking.party)
    if all(it.kind == "dice" or it.key == "roll" for it in own):
        return "To roll them, type the dice and: in secret."
    for at in (at for at in range(words.start, words.end - 1) if line.tokens[at].key in ("to", "for")):
        for end, ids, _ in line.characters_at(at + 1, None, sure=False):
            if party.issuperset(ids) and (end == words.end or at == words.start):
                return f"For a player, type: whisper to NAME: your words. {IN_QUOTES}"
    if named := list(line.characters_at(words.start, None, sure=False)):
        is_for_several = any(ids[1:] and party.issuperset(ids) for _, ids, _ in named)
        return (
            f"Whisper to one character at a time. {IN_QUOTES}"
            if heading or is_for_several or "@" in first.before
            else None
        )
    names = {folded(it.label).partition(" ")[0]: it.label for it in line.asking.characters()}
    near = get_close_matches(first.key, names, 1, 0.7 if heading == 1 else 0.8) if len(first.key) > 2 else []
    return f"For {names[near[0]]}, type: whisper to {names[near[0]]}: your words. {IN_QUOTES}" if near else None


def _is_addressed(line: Line, words: OwnWords, *, is_hidden: bool) -> bool:
    """As "for Razor: ..." is, and the whisper "Oda meet me". In "Oda lies" she is only spoken of."""
    is_led = line.tokens[words.start].key == "for"
    follows_the_verb = line.tokens[words.start - 1].key in _WHISPERING
    if not (is_led or (is_hidden and follows_the_verb)):
        return False
    for end, _, _ in line.characters_at(words.start + is_led, None, sure=False, several=False):
        if after := line.tokens[end] if end < words.end else None:
            is_a_statement = after.key.endswith(("s", "ed")) or after.key in NOT_ACTIONS | IN_THE_PAST | {"and", "will"}
            return ":" in after.before if is_led else not is_a_statement
    return False
