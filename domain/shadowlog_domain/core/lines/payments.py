"""Refuses a payment or a gift that may be of something else, or between other people."""

from collections.abc import Iterator

from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.lines.declared_doubts import ends_of_a_value
from shadowlog_domain.core.lines.own_words import BEFORE_A_REASON, Doubt
from shadowlog_domain.core.lines.patterns import Slot
from shadowlog_domain.core.lines.search import Partial
from shadowlog_domain.core.lines.slots import Line
from shadowlog_domain.core.play.verbs import verb_of
from shadowlog_domain.core.rules.shared.giving import Give

_OF_MONEY = frozenset(("pay", "paid", "earn", "cash", "eddies", "eb", "lv", "livre", "yen", "rand", "currency"))
_LEAST_PLAIN_SUM = 20
_MOST_PLAIN_DAMAGE = 50
_PAYING = ("award", "pay", "spend", "give")


def doubts_about_payments(line: Line, partial: Partial) -> Iterator[Doubt]:
    for doubts in (_paid_to_all, _for_someone_else, _one_of_a_pack, _too_little_for_money, _too_much_for_damage):
        yield from doubts(line, partial)


def _for_someone_else(line: Line, partial: Partial) -> Iterator[Doubt]:
    """In "give Vee 500 for Oda", Oda neither pays nor is paid."""
    if verb_of(partial.opening.kind) not in _PAYING:
        return
    has_a_name = False
    for at in (at for at in range(len(line.tokens)) if not partial.is_own_word(at)):
        if found := next(line.characters_at(at, None, sure=False), None):
            if has_a_name and line.tokens[at - 1 - (line.tokens[at - 1].key == "the")].key == "for":
                yield at, found[0], "Name whoever pays first, and whoever is paid next. Put a reason in quotes."
            has_a_name = True


def _too_much_for_damage(line: Line, partial: Partial) -> Iterator[Doubt]:
    """ "Vee takes the 500" may be money."""
    if verb_of(partial.opening.kind) == "damage" and "take" in line.stems and "damage" not in line.stems:
        for at, numbers in enumerate(line.numbers):
            if any(it.value > _MOST_PLAIN_DAMAGE for it in numbers) and line.tokens[at].kind == "number":
                yield at, at + 1, "If it is damage, say so. For money, say: pay."


def _paid_to_all(line: Line, partial: Partial) -> Iterator[Doubt]:
    """By "everyone gets 3 karma" a GM does not mean the guards."""
    party = line.asking.party
    others = (id for id, it in line.asking.scene.characters.items() if not it.hidden and id not in party)
    if verb_of(partial.opening.kind) in ("award", "pay") and party and any(others):
        for at in (at for at, it in enumerate(line.tokens) if it.key in ("everyone", "everybody")):
            if not partial.is_own_word(at):
                yield at, at + 1, "That includes the GM's characters. Say the party, or name them."


def _one_of_a_pack(line: Line, partial: Partial) -> Iterator[Doubt]:
    gear, content = dict(partial.given).get(("gear",)), line.asking.content
    if partial.opening.kind is Give and gear and content:
        slot = Slot(("gear",), fields_of(Give)["gear"])
        for at in (at for at, it in enumerate(line.tokens[:-1]) if it.key in ("a", "an", "some")):
            for end in ends_of_a_value(line, partial, slot, at + 1):
                if content.belongings.is_a_pack(partial.opening.asking(partial.given), gear):
                    yield at, end, "It changes hands with all of its uses. To give them all, leave out the first word."


def _too_little_for_money(line: Line, partial: Partial) -> Iterator[Doubt]:
    """In "Vee gets 2 for aiming" nothing says that it is money, and the figure is as small as a modifier."""
    if verb_of(partial.opening.kind) == "pay" and not line.stems & _OF_MONEY:
        amount = dict(partial.given).get(("amount",))
        for at, numbers in enumerate(line.numbers) if type(amount) is int and amount < _LEAST_PLAIN_SUM else ():
            for end in (it.end for it in numbers if it.value == amount):
                if end == len(line.tokens) or line.tokens[end].key in BEFORE_A_REASON or line.tokens[end].before:
                    yield at, end, "If it is money, say: pay."
