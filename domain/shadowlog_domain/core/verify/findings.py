"""Tells re-rolling to win from honest undoing. An honest second roll is as often worse as better."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from shadowlog_domain.core.basics.values import Value, about
from shadowlog_domain.core.basics.words import listing, spaced
from shadowlog_domain.core.corrections.standing import standing_command
from shadowlog_domain.core.dice.derivation import Roll
from shadowlog_domain.core.log.history import History, Outcome
from shadowlog_domain.core.redaction.typed_text import without_words
from shadowlog_domain.core.rules.faults import or_else
from shadowlog_domain.core.verify.second_rolls import Retake

_BY_CHANCE = 0.25
"""A fair second roll turns bad into good at most this often: p(1 - p) is never more."""
_FEWEST = 3
_USUAL = 14
"""Second rolls in an evening. With more there are more ways to be lucky, so the luck must be rarer."""
_SELDOM, _RARE, _RAREST = 0.25, 0.06, 0.001
"""How unlikely a seat's luck must be: among second rolls that are alike, among all, and in the longest run."""


class Finding(Value):
    kind: Literal["rerolled"]
    seat: Annotated[str, about("Who took the rolls back, or whose disputes had them taken back.")]
    name: str
    seqs: Annotated[tuple[int, ...], about("The rolls, the corrections and the second rolls.")]
    text: str
    rolls: Annotated[tuple[str, ...], about("For each: what it was, and what it became.")]
    favoured: Annotated[tuple[str, ...], about("The characters whose rolls got better.")]


class _Judged(NamedTuple):
    retake: Retake
    turn: int
    """1 from bad to good, -1 from good to bad, or else 0."""
    is_same: bool
    is_players: bool


_Wanted = Callable[[_Judged], int]
_AIMS: tuple[_Wanted, ...] = (
    lambda it: 1,
    lambda it: 1 if it.is_players else -1,
    lambda it: -1 if it.is_players else 1,
)
"""What a hand may be after: better rolls, the party's luck, or that of the other side."""


def findings_of(history: History, retakes: Sequence[Retake]) -> Iterator[Finding]:
    party = _party(history) if retakes else set()
    by_hand: dict[tuple[str, str], list[_Judged]] = defaultdict(list)
    for it in (it for it in retakes if it.again.seq >= it.entry.seq):  # Keeping an earlier roll gains nothing.
        was, now = _went_well(it.before, it.roll), _went_well(it.after, it.new_roll)
        by_hand[_hand(history, it)].append(_Judged(it, now - was, _is_same(history, it), it.roller in party))
    for (seat, name), judged in by_hand.items():
        if lucky := next((found for found in _too_lucky(judged) if found), None):
            yield _finding(history, seat, name, lucky)


def _too_lucky(judged: list[_Judged]) -> Iterator[list[_Judged]]:
    """The rolls that went one way, for each way of looking at them in which they are too many."""
    scale = min(1, _USUAL / len(judged)) ** 3
    at_once = [it for it in judged if not it.retake.between]
    by_hand = [it for it in judged if it.retake.roll.source == "service" and it.retake.new_roll.source == "table"]
    same = [it for it in judged if it.is_same]

    def lucky(among: list[_Judged], rare: float, wanted: _Wanted = _AIMS[0]) -> list[_Judged]:
        turned = [it for it in among if it.turn == wanted(it)]
        return turned if _is_unlikely(len(turned), len(among), max(rare * scale, _RAREST)) else []

    for wanted in _AIMS:
        for among in (by_hand, [it for it in at_once if it.is_same]):
            yield lucky(among, _SELDOM, wanted)
        for among in (at_once, same):  # Again and again, until it came right.
            turned = [it for it in among if it.turn == wanted(it)]
            tries = Counter(it.retake.again.seq for it in turned)
            yield turned if max(tries.values(), default=0) > 1 else []
    yield from (lucky(same, _SELDOM), lucky(at_once, _SELDOM), lucky(judged, _RARE))
    for roller in dict.fromkeys(it.retake.roller for it in judged):
        for among in (judged, same, at_once):
            yield lucky([it for it in among if it.retake.roller == roller], _SELDOM)


def _is_unlikely(turned: int, among: int, rare: float) -> bool:
    """The binomial tail, in logarithms since a long run may have thousands."""

    def chance(k: int) -> float:
        ways = math.lgamma(among + 1) - math.lgamma(k + 1) - math.lgamma(among - k + 1)
        return math.exp(ways + k * math.log(_BY_CHANCE) + (among - k) * math.log(1 - _BY_CHANCE))

    return turned >= _FEWEST and sum(map(chance, range(turned, among + 1))) <= rare


def _went_well(outcome: Outcome, roll: Roll) -> bool:
    """By the rule's verdict. With none, high dice are good."""
    verdicts = (or_else(None, event.went_well) for event in outcome.events)
    high = 2 * sum(roll.faces) > len(roll.faces) * (roll.sides + 1)
    return next((it for it in verdicts if it is not None), high)


def _is_same(history: History, retake: Retake) -> bool:
    earlier = [it for by, it in history.plan.amendments(retake.entry.seq) if by < retake.taken_out_by]
    inserted = history.plan.inserted.get(retake.entry.seq)
    was = earlier[-1].command if earlier else inserted.edit.command if inserted else retake.entry.command
    return bool(without_words(was) == without_words(standing_command(history.plan, retake.again)))


def _hand(history: History, retake: Retake) -> tuple[str, str]:
    settled = history.plan.corrections[retake.taken_out_by].settled
    asked_at = next((it.raised_at for it in settled if it.seq == retake.entry.seq), retake.taken_out_by)
    by = history.entry(asked_at).by
    return by.id, by.name


def _party(history: History) -> set[str]:
    senders = (entry.by for entry in history.log.entries(0, history.run.seq))
    return {character for by in senders if by.role == "player" for character in by.characters}


def _finding(history: History, seat: str, name: str, lucky: list[_Judged]) -> Finding:
    sheets = history.run.scene.characters

    def named(turn: int) -> dict[str, str]:
        rollers = (it.retake.roller for it in lucky if it.turn == turn)
        return {id: sheets[id].name for id in rollers if id and id in sheets}

    retakes = [it.retake for it in lucky]
    text = f"{name} had {len(lucky)} rolls taken back and made again, and luck seldom runs so much one way."
    for whom, words in ((named(1), "favoured"), (named(-1), "went against")):
        text += f" That {words} {listing(list(whom.values()))}." if whom else ""
    seqs = sorted({seq for it in retakes for seq in (it.entry.seq, it.taken_out_by, it.again.seq)})
    return Finding("rerolled", seat, name, tuple(seqs), text, tuple(_told(retakes)), tuple(named(1)))


def _told(retakes: Iterable[Retake]) -> Iterator[str]:
    def came_to(outcome: Outcome, roll: Roll) -> str:
        verdict = next((word for event in outcome.events if (word := or_else(None, event.verdict))), None)
        return ", ".join(map(str, roll.faces)) + (f" ({spaced(verdict)})" if verdict else "")

    for it in retakes:
        was, now = came_to(it.before, it.roll), came_to(it.after, it.new_roll)
        where = "It now rolls" if it.again.seq == it.entry.seq else f"Entry {it.again.seq} rolled"
        yield f"Entry {it.entry.seq} rolled {was}, and was taken back in entry {it.taken_out_by}. {where} {now}."
