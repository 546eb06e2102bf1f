"""Dice notation as people type it here, in Foundry, in Roll20 and to the dice bots: `2d6+1`, `4d6kh3`, `12d6cs>=5`."""

import re
import unicodedata
from collections.abc import Callable
from typing import Annotated, NoReturn

from msgspec import Meta

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.dice.derivation import ALWAYS, MAX_DICE, Dice
from shadowlog_domain.core.dice.groups import Group, Throw

Notation = Annotated[str, Meta(min_length=1, max_length=200, examples=["2d6+1"], extra={"is_notation": True})]

MAX_SIDES = 1000
MAX_TOTAL = 10**9

_Part = Callable[[Throw], int]

_ASIDE = re.compile(r"\[([^\[\]]*)\]|#(.*)", re.DOTALL)
_TOKEN = re.compile(r"[0-9]+|k[hl]?|d[hl]|r[ro]?|cs|xo|!!|[<>]=|\S")
_COMPARISONS = (">=", "<=", ">", "<", "=")
_KEEPS = ("k", "kh", "kl", "d", "dl", "dh")
_REROLLS = ("r", "ro", "rr")
_MODIFIERS = ("cs", *_COMPARISONS, *_KEEPS, *_REROLLS)


class Formula:
    """Parsed notation. Each group of dice in it is a roll of its own, from left to right."""

    def __init__(self, total: _Part, dice: tuple[Dice, ...], reading: str = "", ambiguity: str = "") -> None:
        self.total = total
        self.dice = dice
        self.reading = reading
        """How it was read, where rollers disagree."""
        self.ambiguity = ambiguity
        """A sentence, if it may well have been meant otherwise."""

    @property
    def maximum(self) -> int:
        """The total with every die on its top face, none of them exploding."""
        return self.total(lambda dice: (dice.sides,) * dice.count)


def parse(text: str, *, field: str | None = None) -> Formula:
    """Reads notation, or refuses it and says what is wrong. Division rounds up."""
    return _Parser(text, field).formula()


def with_asides(text: str, change: Callable[[str], str]) -> str:
    """Changes the labels and the comment, which are free text."""
    return _ASIDE.sub(lambda found: f"#{change(found[2])}" if found[1] is None else f"[{change(found[1])}]", text)


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if category == "Cf":  # zero-width spaces and the like, which come along with pasted text
        return ""
    signs = {"\N{MULTIPLICATION SIGN}": "*", "\N{DIVISION SIGN}": "/", "\u2265": ">=", "\u2264": "<="}
    return signs.get(character, character)


class _Parser:
    """Each step returns its part, and a bound on the size of that part's total."""

    def __init__(self, text: str, field: str | None) -> None:
        self._text = text
        self._field = field
        self._plain = _ASIDE.sub(" ", "".join(map(_plain, unicodedata.normalize("NFKC", text).lower())))
        self._tokens = _TOKEN.findall(self._plain)[::-1]
        self._dice: list[Dice] = []
        self._readings: list[str] = []
        self._ambiguity = ""

    def formula(self) -> Formula:
        if self._tokens.count("(") + self._tokens.count("{") > 16:
            self._refuse("it has more than 16 brackets")
        total, bound = self._sum()
        if self._tokens:
            self._refuse(f"{self._tokens[-1]!r} is out of place")
        if sum(dice.count for dice in self._dice) > MAX_DICE:
            self._refuse(f"it has more than {MAX_DICE} dice")
        if bound > MAX_TOTAL:
            self._refuse(f"its total could pass {MAX_TOTAL:,}")
        return Formula(total, tuple(self._dice), ", ".join(dict.fromkeys(self._readings)), self._ambiguity)

    def _sum(self) -> tuple[_Part, int]:
        terms = [(self._sign(), *self._product())]
        while self._next() in ("+", "-"):
            terms.append((self._sign(), *self._product()))
        return lambda throw: sum(sign * part(throw) for sign, part, _ in terms), sum(bound for *_, bound in terms)

    def _sign(self) -> int:
        sign = 1
        while found := self._take("+", "-"):
            sign *= -1 if found == "-" else 1
        return sign

    def _product(self) -> tuple[_Part, int]:
        part, bound = self._atom()
        while operator := self._take("*", "x", "/"):
            if operator == "/":
                part = _divided(part, self._number() or self._refuse("it divides by zero"))
            else:
                sign, (factor, size) = self._sign(), self._atom()
                part, bound = _multiplied(part, factor, sign), bound * size
        return part, bound

    def _atom(self) -> tuple[_Part, int]:
        if self._take("{"):
            return self._braces()
        if self._take("("):
            known, inner = len(self._dice), self._sum()
            if not self._take(")"):
                self._refuse("a bracket is not closed")
            if not self._take("d"):
                return inner
            if len(self._dice) > known:
                self._refuse("dice cannot say how many dice there are")
            return self._group(inner[0](lambda _: ()))
        if self._take("d"):
            return self._group(1)
        number = self._number()
        return self._group(number) if self._take("d") else (lambda _: number, number)

    def _braces(self) -> tuple[_Part, int]:
        """Several sums, of which some may be kept: `{1d20+5, 1d20+2}kh1`."""
        parts = [self._sum()]
        while self._take(","):
            parts.append(self._sum())
        if not self._take("}"):
            self._refuse("a brace is not closed")
        if len(parts) == 1 and self._next() in _MODIFIERS:
            self._refuse("rollers disagree on a modifier after one group in braces, so put it inside them")
        kept = self._keeping(Group(Dice(len(parts), 1)))
        count, lowest = (kept.keep, kept.keep_lowest) if kept else (None, False)

        def total(throw: Throw) -> int:
            return sum(sorted([part(throw) for part, _ in parts], reverse=not lowest)[:count])

        return total, sum(bound for _, bound in parts)

    def _group(self, count: int) -> tuple[_Part, int]:
        sides = 100 if self._take("%") else self._number()
        if not 1 <= sides <= MAX_SIDES:
            self._refuse(f"a die has 1 to {MAX_SIDES:,} sides")
        if count < 1:
            self._refuse("it rolls no dice")
        group = Group(Dice(count, sides))
        while (
            modified := self._exploding(group)
            or self._rerolling(group)
            or self._keeping(group)
            or self._counting(group)
        ):
            group = modified
        self._dice.append(group.dice)
        return group.total, min(count, group.keep or count) * sides * (group.dice.explodes + 1)

    def _exploding(self, group: Group) -> Group | None:
        dice = group.dice
        if (
            dice.explodes
            or (self._next() == "x" and self._is_times(dice))
            or not (how := self._take("!", "!!", "x", "xo"))
        ):
            return None
        if dice.sides == 1:
            self._refuse("a one-sided die would explode for ever")
        if how.startswith("x") and (self._next() in _COMPARISONS or self._next().isdigit()):
            faces, _ = self._faces(dice, inclusive=False)
            if faces != range(dice.sides, dice.sides + 1):
                self._refuse("only a die's top face can explode")
        return group._replace(dice=dice.exploding(1 if how == "xo" else ALWAYS), explosion=how)

    def _is_times(self, dice: Dice) -> bool:
        """Foundry's x explodes. Before a number with no modifier after it, ours has always multiplied."""
        number = self._next(1)
        if not number.isdigit() or self._next(2) in set(_MODIFIERS) - {"d"}:
            return number == "("
        if number == str(dice.sides) and re.search(f"d{number}x{number}", self._plain):
            die = f"{dice.count}d{number}"
            self._ambiguity = (
                f"{die}x{number} may be a product, or explode as in Foundry. Write {die}*{number} or {die}!"
            )
        return True

    def _rerolling(self, group: Group) -> Group | None:
        if group.reroll or not (how := self._take(*_REROLLS)):
            return None
        given = self._next() in _COMPARISONS or self._next().isdigit()
        faces, told = self._faces(group.dice, inclusive=how == "ro") if given else (range(1, 2), "1")
        if how == "rr" and 1 in faces and group.dice.sides in faces:
            self._refuse("it would reroll for ever")
        self._readings.append(f"rerolling {told} {'until it is gone' if how == 'rr' else 'once'}")
        return group._replace(reroll=faces, rerolls=ALWAYS if how == "rr" else 1)

    def _keeping(self, group: Group) -> Group | None:
        if group.keep or not (how := self._take(*_KEEPS)):
            return None
        count, number = group.dice.count, self._number() if self._next().isdigit() else 1
        kept = number if how.startswith("k") else count - number
        if not 1 <= kept <= count:
            self._refuse(f"it keeps {max(kept, 0)} of {count} dice")
        if group.dice.explodes:
            self._readings.append("an exploded die counting as its total")
        return group._replace(keep=kept, keep_lowest=how in ("kl", "dh"))

    def _counting(self, group: Group) -> Group | None:
        foundry = self._take("cs") if group.hits is None else None
        if group.hits is not None or not (foundry or self._next() in _COMPARISONS):
            return None
        faces, told = self._faces(group.dice, inclusive=not foundry)
        exploded = "its total" if group.explosion == "!!" else "further dice"
        self._readings.append(
            f"counting dice that show {told}" + (f", explosions as {exploded}" if group.explosion else "")
        )
        return group._replace(hits=faces)

    def _faces(self, dice: Dice, *, inclusive: bool) -> tuple[range, str]:
        """Roll20's > and < include the number, and Foundry's do not. Each form is read as its own roller reads it."""
        how, number = self._take(*_COMPARISONS) or "=", self._number()
        if how == "=":
            return range(number, number + 1), str(number)
        step = 0 if inclusive or how.endswith("=") else 1
        if how.startswith(">"):
            return range(number + step, dice.sides * (dice.explodes + 1) + 1), f"{number + step} or more"
        return range(1, number - step + 1), f"{number - step} or less"

    def _number(self) -> int:
        if not self._tokens:
            self._refuse("it ends where a number should come")
        token = self._tokens.pop()
        if not (token.isascii() and token.isdigit()):
            self._refuse(f"{token!r} stands where a number should")
        return int(token)

    def _next(self, beyond: int = 0) -> str:
        return self._tokens[-1 - beyond] if len(self._tokens) > beyond else ""

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._next() in wanted else None

    def _refuse(self, why: str) -> NoReturn:
        detail = f"Cannot roll {self._text!r}: {why}. Write dice like 2d6+1."
        raise Refusal("bad_notation", detail, field=self._field)


def _multiplied(part: _Part, factor: _Part, sign: int) -> _Part:
    return lambda throw: part(throw) * factor(throw) * sign


def _divided(part: _Part, over: int) -> _Part:
    return lambda throw: -(-part(throw) // over)
