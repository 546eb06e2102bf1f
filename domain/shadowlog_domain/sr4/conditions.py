"""The states that a token can wear."""

from collections.abc import Iterator

from shadowlog_domain.kit import Condition, spaced
from shadowlog_domain.sr4.runner import Runner


def plain_to_see(runner: Runner) -> Iterator[Condition]:
    condition = runner.condition()
    if condition in ("dying", "out cold"):
        yield Condition("unconscious", "out cold")
    if condition in ("dead", "dying", "hurt"):
        yield Condition(condition, condition)


def private(runner: Runner) -> Iterator[Condition]:
    """Addiction is the owner's business."""
    for id, habit in sorted(runner.habits.items()):
        substance = spaced(id)
        if habit.craving:
            yield Condition("craving", f"craving {substance}")
        for cause, penalty in sorted(habit.penalties.items()):
            yield Condition("penalty", f"{spaced(cause)} from {substance}", penalty.until)
        if habit.high:
            yield Condition("high", f"high on {substance}", habit.high.until)
        if habit.in_use:
            yield Condition("using", f"using {substance}")
    if runner.overdose_risk:
        yield Condition("overdose_risk", "may have overdosed")
