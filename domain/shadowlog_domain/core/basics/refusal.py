"""How the rules say no."""

from collections.abc import Sequence
from typing import Literal

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.seats import Audience

RefusalCode = Literal[
    "against_the_rules",
    "ambiguous",
    "bad_dice",
    "bad_edit",
    "bad_notation",
    "dice_needed",
    "duplicate_id",
    "forbidden",
    "incapacitated",
    "invalid",
    "limit_exceeded",
    "not_enough",
    "prompt_open",
    "run_closed",
    "too_soon",
    "unknown_character",
    "unknown_id",
]


class Refusal(Exception):
    """A command that cannot be played. Nothing is stored.

    `detail` is a sentence that a player can act on. `field` is the command's field at fault, with
    slashes for depth: "spend", "pools/0/skill".
    """

    may_follow_dice = False
    """A rule refuses before it rolls, or the refusal would tell of the dice. Only the kit's own may come later."""

    span: tuple[int, int] | None = None
    """In a typed line, the characters at fault."""
    marked: str | None = None
    """The line, with those characters marked."""
    needs: str | None = None
    """The field that a line lacks."""

    in_batch_at = 0
    """How many commands of its batch were played before it."""

    def __init__(
        self, code: RefusalCode, detail: str, *, field: str | None = None, choices: Sequence[Choice] = ()
    ) -> None:
        super().__init__(detail)
        self.choices = tuple(choices)
        self.code: RefusalCode = code
        self.detail = detail
        self.field = field

    def mark(self, line: str, offset: int = 0) -> None:
        """`offset` is where the part that was read starts in the line."""
        if self.span:
            start, end = self.span = (self.span[0] + offset, self.span[1] + offset)
            before, after = line[max(0, start - 60) : start], line[end : end + 60]
            self.marked = f"{before}\u00bb{line[start:end][:100]}\u00ab{after}" if start < end else None
            self.choices = tuple(
                Choice(whole, whole) for it in self.choices for whole in [line[:offset] + " " * bool(offset) + it.label]
            )

    def within(self, parent: str) -> None:
        """Says that the command at fault sits at `parent` in something larger."""
        self.field = f"{parent}/{self.field}" if self.field else parent


class TellingRefusal(Refusal):
    """One that has to depend on a secret, and so tells the sender something. The rules page lists each."""


class TooMuch(Refusal):
    may_follow_dice = True

    def __init__(self, detail: str) -> None:
        super().__init__("limit_exceeded", detail)


class DiceRefusal(Refusal):
    """About the dice that came with the command. Its `field` counts from the list of them."""

    may_follow_dice = True
    caption = ""
    character: str | None = None
    audience: Audience = "gm"

    def within(self, parent: str) -> None:
        pass

    def about(self, label: str, caption: str, character: str | None, audience: Audience) -> None:
        """Says whose roll it is. A label holds an id, which means nothing to a player."""
        self.detail, self.caption, self.character = self.detail.replace(label, caption, 1), caption, character
        self.audience = audience

    def sent_at(self, parent: str) -> None:
        super().within(parent)


class DiceNeeded(DiceRefusal):
    def __init__(self, label: str, count: int, sides: int, explodes: int) -> None:
        totals = ", exploding, and send each die as its total" if explodes else ""
        super().__init__("dice_needed", f"Roll {count}d{sides} for {label}{totals}; add that list to dice.")
        self.label = label
        self.count = count
        self.sides = sides
        self.explodes = explodes


class BrokenRule(Exception):
    """A rule that breaks a promise of the kit. A bug, never the caller's fault."""


class Interruption(Exception):
    """Stops a rule from outside it, and is no fault of the rule's."""
