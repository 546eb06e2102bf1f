"""One Flashpoint: its team, how far it has come, and the action that stands open."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.flashpoint.sr3 import Damage, Level, code, reroll_cost, staged, to_soak
from shadowlog_domain.flashpoint.tables import TableAction, title
from shadowlog_domain.kit import CharacterId, Gauge, Section, Value, about, id_of, listing, spaced

FlashpointId = Annotated[str, id_of("flashpoints")]
Force = Annotated[
    int, Meta(ge=1, le=50), about("The target number of every action. It sets the length and the reward.")
]
Status = Literal["under_way", "achieved", "failed", "called_off"]
Half = Literal["first", "second"]


def actions_at(force: int) -> int:
    """The rule of thumb: one for every two points of Force, rounded up."""
    return (force + 1) // 2


class Challenge(Value):
    """An action, and the damage that it threatens."""

    action: str
    damage: Damage

    def __str__(self) -> str:
        return f"{title(self.action)} ({self.damage})"


def _in_words(drawn: Iterable[Challenge]) -> str:
    return ", ".join(map(str, drawn)) or "nothing"


class Resistance(Value):
    """The damage resistance test of an action, or of one half of a double action."""

    action: str
    damage: Damage
    team: tuple[CharacterId, ...] = ()
    pool: int = 0
    target_number: int = 0
    successes: int = 0
    rerolls: int = 0
    disaster: bool = False

    @property
    def name(self) -> str:
        return f"{title(self.action)} test"

    def left(self) -> Level | None:
        return staged(self.damage.level, self.successes)

    def failed_dice(self) -> int:
        return self.pool - self.successes

    def why_no_reroll(self) -> str | None:
        if self.disaster:
            return "Every die showed 1, and no Karma undoes that."
        if self.left() is None:
            return "The damage is soaked already."
        return None if self.failed_dice() else "No die has failed."

    def can_improve(self) -> bool:
        """Whether any reroll, however lucky, would lower the damage."""
        return not self.why_no_reroll() and staged(self.damage.level, self.pool) != self.left()

    def gauges(self) -> Iterable[Gauge]:
        left, needed = self.left(), to_soak(self.damage.level)
        yield Gauge("meter", "Successes", min(self.successes, needed), needed)
        yield Gauge("figure", "Pool", self.pool)
        yield Gauge("figure", "Target number", self.target_number)
        yield Gauge("line", "Threat", text=str(self.damage))
        yield Gauge("line", "Unsoaked", text=code(left, self.damage.track) if left else "nothing")
        yield Gauge("line", "Next reroll", text=self.why_no_reroll() or f"{reroll_cost(self.rerolls)} Karma")


class Flashpoint(Value, kw_only=True):
    id: str
    goal: str
    force: int
    actions: int
    actions_done: int = 0
    status: Status = "under_way"
    team: tuple[CharacterId, ...]
    """Those who are still in it, or who were at its end."""
    dropped_out: tuple[CharacterId, ...] = ()
    used: Annotated[tuple[str, ...], about(label="Actions faced")] = ()
    inapplicable: Annotated[tuple[TableAction, ...], about(label="Actions ruled out")] = ()
    drawn: Annotated[tuple[Challenge, ...], about(label="Draw", say=_in_words)] = ()
    """Rolled on the tables, and waiting for pools."""
    open: Annotated[dict[Half, Resistance], about(label="Open")] = {}
    """Rolled, and not yet accepted. A single action has only a first half."""

    @property
    def name(self) -> str:
        return f"Force {self.force} Flashpoint"

    def whose(self, name_of: Callable[[str], str]) -> str:
        """As in "Razor", "Razor and Sable" and "Razor's team"."""
        names = [name_of(member) for member in self.team or self.dropped_out]
        return listing(names) if len(names) < 3 else f"{names[0]}'s team"

    def among(self, keep: Callable[[str], bool]) -> "Flashpoint":
        """With no trace of the other characters, nor of a test that only they are in."""
        tests = {half: replace(test, team=tuple(filter(keep, test.team))) for half, test in self.open.items()}
        return replace(
            self,
            team=tuple(filter(keep, self.team)),
            dropped_out=tuple(filter(keep, self.dropped_out)),
            open={half: test for half, test in tests.items() if test.team},
        )

    def subtitle(self) -> str:
        return f"Force {self.force}, {spaced(self.status)}"

    def _next_step(self) -> str:
        return "reroll or accept" if self.open else "roll the action" if self.drawn else "draw an action"

    def sections(self, name_of: Callable[[str], str]) -> Iterable[Section]:
        lines = {
            "Goal": self.goal,
            "Team": ", ".join(map(name_of, self.team)),
            "Dropped out": ", ".join(map(name_of, self.dropped_out)),
            "Faced": ", ".join(map(title, self.used)),
            "Up next": ", ".join(map(str, self.drawn)),
            "Waiting for": f"the staffer to {self._next_step()}" if self.status == "under_way" else "",
        }
        progress = Gauge("boxes", "Actions", self.actions_done, self.actions, row=10)
        yield Section("Progress", (progress, *(Gauge("line", k, text=text) for k, text in lines.items() if text)))
        for test in self.open.values():
            who = Gauge("line", "Who", text=", ".join(map(name_of, test.team)))
            yield Section(f"{title(test.action)} action", (who, *test.gauges()))
