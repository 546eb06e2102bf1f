"""Refuses a line that speaks to the referee: a question, a wish for secrecy, a second thought."""

import re
from difflib import get_close_matches
from itertools import pairwise

from shadowlog_domain.core.basics.choices import folded
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.refusals import Unread
from shadowlog_domain.core.lines.search import OwnWords, Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import keys_of, stems_of
from shadowlog_domain.core.lines.vocabulary import IN_THE_PAST, LEAD_INS, NOT_ACTIONS
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.play.verbs import verb_of
from shadowlog_domain.core.rules.shared.chat import FreeRoll, Note

_QUESTION = re.compile(r"((so|ok|okay|and) )?(do|did|should|would|can|could|may|shall|am|will) (i|we)\b")
_OF_A_STATE = ("has", "have", "need", "needs", "want", "wants", "like")
_ASKING = ("will", "would", "can", "could", "may", "do", "does", "is", "are", "has")
_POLITE_REQUEST = re.compile(
    r"((so|ok|okay|and) )?(can|could|may) (i|we) (please )?(roll|get|have|make|claim|request)\b"
)
_SUPPOSING = re.compile(r"((so|ok|okay|and) )?(id|(i|we) ('d|would)) (?!like|want)")
_WISH_FOR_SECRECY = re.compile(
    r"""\b( (only|just)\ (for\ |to\ )?(i|me|myself|(the\ )?gm) | (me|gm|eyes)\ only | behind\ (the|my)\ screen
    | keep\ (it|this|that)\ (secret|hidden|quiet|private) | from\ the\ (players|table)
    | (nobody|no\ one)\ (sees|knows) | between\ (us|you\ and\ me) | down\ low | on\ the\ dl | hide\ this | spoilers?
    | shh+
    | (dont|never)\ show$ | not\ public | nobody\ else\ (sees|knows) | without\ (\w+\ ){1,2}(knowing|seeing|noticing)
    | ^i\ (secretly|privately)
    | (dont|never)\ tell | doesnt\ know | pss+t | whispered | off\ the\ record | under\ the\ table | nobody\ to\ see
    | (dont|not|never|without)\ (show|tell|let|reveal)\w*\ (to\ )?(the\ )?(players?|table|party|anyone|others|them)
    | (players?|party|nobody|no\ one|others)\ ((cant|shouldnt|dont|mustnt|should|must|can|not|else)\ )+(see|know)
    )\b""",
    re.VERBOSE,
)
_TAGGED_AS_SECRET = re.compile(r"(in |keep )?((secret|private|hidden)(ly)?\b|(gm|dm|ref)(\W?only)?\W*$)", re.IGNORECASE)
_IN_SECRET = re.compile(r"\b(secretly|privately|in (secret|private))\b")
SECOND_THOUGHT = re.compile(
    r"\b(never ?mind|nvm|jk|just kidding|(scratch|ignore|cancel) that|no wait|wait no|actually|on second thought"
    r"|(decides?|chooses?) (against|not)|(refuses?|declines?) to|changed? (my|his|her|their) mind|thinks? better of"
    r"|nope|nah|brb|afk|back in [0-9]+|i mean|hypothetically|not yet|next (turn|round))\b"
)
_SECRECY = ("secretly", "private", "privately", "priv", "offscreen", "covertly")
_WHISPERING = ("whisper", "whispers", "w")
_THE_TABLE = ("all", "everyone", "everybody", "table", "party", "team", "crew", "record", "log")
_HOW_TO_HIDE = {Note: "To hide it, start with whisper.", FreeRoll: "To hide it, end with: in secret."}
_IN_QUOTES = "If those are your own words, put them in quotes."


def require_no_aside(line: Line, partial: Partial) -> None:
    kind, tokens = partial.opening.kind, line.tokens
    if issubclass(kind, RecordCommand):
        return
    opening = " ".join(it.key for it in tokens[:5])
    is_a_question = "?" in line.text[tokens[-1].end :] or _QUESTION.match(opening) or _is_inverted(line, partial)
    may_ask = kind is Note or "question" in fields_of(kind)
    if is_a_question and not may_ask and not _POLITE_REQUEST.match(opening):
        detail = "That is a question, so nothing was played. To do it, say it outright."
        raise Unread("invalid", detail, (0, len(line.text)))
    after_the_subject = (
        tokens[partial.opening.at].key if partial.opening.subjects and tokens[partial.opening.at :] else ""
    )
    if not may_ask and (_SUPPOSING.match(opening) or after_the_subject in ("can", "could", "may")):
        raise Unread("invalid", "That only says what could be done. To do it, say it outright.", (0, len(line.text)))
    if state := _tells_a_state(line, partial):
        raise Unread("invalid", "That says how things are, so nothing was played. Say what happens.", state)
    is_speech = kind is Note and partial.opening.subjects and ":" not in tokens[partial.opening.at].before
    if is_speech and line.asking.seat.is_gm:
        detail = "A note is from your seat, so it would not say who speaks. Start with note."
        raise Unread("invalid", detail, (0, tokens[partial.opening.at - 1].end), [f"note {line.text}"])
    is_hidden = partial.is_secret
    if not is_hidden and tokens[-1].kind == "comment" and _asks_for_secrecy(tokens[-1].text):
        detail = _HOW_TO_HIDE.get(kind, "The GM can hide it with the Secret box on its form.")
        raise Unread("invalid", f"The table would see that. {detail}", (tokens[-1].start, tokens[-1].end))
    for words in partial.own_words:
        own = tokens[words.start : words.end]
        said, span = " ".join(it.key for it in own), (own[0].start, own[-1].end)
        is_a_spoiler = "||" in line.text[slice(*span)]  # Discord's mark.
        is_wished = _WISH_FOR_SECRECY.search(said) or (kind is not Note and _IN_SECRET.search(said))
        if not is_hidden and (is_wished or is_a_spoiler):
            raise Unread("invalid", f"The table would see that. {_HOW_TO_HIDE.get(kind, _IN_QUOTES)}", span)
        if kind is Note and (unclear := _unclear_reader(line, partial, words, is_hidden=is_hidden)):
            raise Unread("ambiguous", unclear, span)
        if not may_ask and SECOND_THOUGHT.search(said):
            raise Unread("invalid", f"That reads like a second thought, so nothing was played. {_IN_QUOTES}", span)


def _asks_for_secrecy(comment: str) -> bool:
    return bool(_TAGGED_AS_SECRET.match(comment) or _WISH_FOR_SECRECY.search(" ".join(keys_of(comment))))


def _tells_a_state(line: Line, partial: Partial) -> tuple[int, int] | None:
    """As in "Vee has 5 damage" and "I need first aid", and not "has to roll" or "need a stealth check"."""
    tokens, at = line.tokens, partial.opening.at
    is_a_request = any(it.key in ("check", "test", "roll", "id", "'d", "would") for it in tokens)
    is_a_request = is_a_request or tokens[0].key in _ASKING or verb_of(partial.opening.kind).startswith("request")
    if is_a_request or not partial.opening.subjects:
        return None
    for word, after in pairwise(tokens[at : partial.verb_end]):
        if word.key not in LEAD_INS or after.key == "to":
            break
        is_a_figure = word.key in ("is", "are", "am", "'m") and (after.kind == "number" or after.key == "at")
        if is_a_figure or (word.key in _OF_A_STATE and partial.opening.kind not in line.any_verbs.get(word.key, ())):
            return word.start, word.end
    return None


def _is_inverted(line: Line, partial: Partial) -> bool:
    """As in "can Razor shoot", and not "I can shoot" or "Will shoots"."""
    for at, token in enumerate(line.tokens[: partial.opening.at]):
        named = (ids for _, ids, _ in line.characters_at(at, None, sure=False))
        if token.key in ("i", "we") or partial.opening.subjects in named:
            return False
        if token.key in _ASKING:
            return line.tokens[at + 1].key != "i"
    return False


def _unclear_reader(line: Line, partial: Partial, words: OwnWords, *, is_hidden: bool) -> str | None:
    """A secret that only mentions someone must not go to them, and one that is for them must not go astray."""
    own, is_for_someone = line.tokens[words.start : words.end], any(path == ("to",) for path, _ in partial.given)
    if (":" not in own[0].before) if is_for_someone else _is_addressed(line, words, is_hidden=is_hidden):
        return "If it is for that player, type: whisper to NAME: your words. Otherwise put it all in quotes."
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
        return f"The table would see that. For one player, type: whisper to NAME: your words. {_IN_QUOTES}"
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
                return f"For a player, type: whisper to NAME: your words. {_IN_QUOTES}"
    if named := list(line.characters_at(words.start, None, sure=False)):
        is_for_several = any(ids[1:] and party.issuperset(ids) for _, ids, _ in named)
        return (
            f"Whisper to one character at a time. {_IN_QUOTES}"
            if heading or is_for_several or "@" in first.before
            else None
        )
    names = {folded(it.label).partition(" ")[0]: it.label for it in line.asking.characters()}
    near = get_close_matches(first.key, names, 1, 0.7 if heading == 1 else 0.8) if len(first.key) > 2 else []
    return f"For {names[near[0]]}, type: whisper to {names[near[0]]}: your words. {_IN_QUOTES}" if near else None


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
