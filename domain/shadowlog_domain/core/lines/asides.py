"""Refuses a line that speaks to the referee: a question, a wish for secrecy, a second thought."""

import re
from itertools import pairwise

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.own_words import IN_QUOTES
from shadowlog_domain.core.lines.readers import unclear_reader
from shadowlog_domain.core.lines.refusals import Unread
from shadowlog_domain.core.lines.search import Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.lines.tokens import keys_of
from shadowlog_domain.core.lines.vocabulary import LEAD_INS
from shadowlog_domain.core.log.record_commands import RecordCommand
from shadowlog_domain.core.play.verbs import verb_of
from shadowlog_domain.core.rules.shared.chat import FreeRoll, Note

_QUESTION = re.compile(r"((so|ok|okay|and) )?(do|did|should|would|can|could|may|shall|am|will) (i|we)\b")
_OFFER = re.compile(r"((so|ok|okay|and) )?(wanna|want to|need to)\b")
_OF_A_STATE = ("has", "have", "need", "needs", "want", "wants", "like")
_ASKING = ("will", "would", "can", "could", "may", "do", "does", "is", "are", "has")
_POLITE_REQUEST = re.compile(
    r"((so|ok|okay|and) )?(can|could|may) (i|we) (please )?(roll|get|have|make|claim|request)\b"
)
_SUPPOSING = re.compile(r"((so|ok|okay|and) )?(id|(i|we) ('d|would)) (?!like|want)")
_WISH_FOR_SECRECY = re.compile(
    r"""\b( (only|just)\ (for\ |to\ )?(i|me|myself|(the\ )?gm) | (me|gm|eyes)\ only | behind\ ((the|my)\ )?screen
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
_HOW_TO_HIDE = {Note: "To hide it, start with whisper.", FreeRoll: "To hide it, end with: in secret."}


def require_no_aside(line: Line, partial: Partial) -> None:
    kind, tokens = partial.opening.kind, line.tokens
    if issubclass(kind, RecordCommand):
        return
    opening = " ".join(it.key for it in tokens[:5])
    is_an_offer = line.asking.seat.is_gm and _OFFER.match(opening)
    is_a_question = (
        is_an_offer or "?" in line.text[tokens[-1].end :] or _QUESTION.match(opening) or _is_inverted(line, partial)
    )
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
            raise Unread("invalid", f"The table would see that. {_HOW_TO_HIDE.get(kind, IN_QUOTES)}", span)
        if kind is Note and (unclear := unclear_reader(line, partial, words, is_hidden=is_hidden)):
            raise Unread("ambiguous", unclear, span)
        if not may_ask and SECOND_THOUGHT.search(said):
            raise Unread("invalid", f"That reads like a second thought, so nothing was played. {IN_QUOTES}", span)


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
