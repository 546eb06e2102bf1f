"""What happened, in one shape for every game. It is worked out when an entry is served, so old entries have it."""

from typing import Annotated, Literal

from shadowlog_domain.core.basics.values import Value, about


class Outcome(Value, omit_defaults=True):
    kind: Literal["attack", "test", "harm", "heal", "condition", "move", "transfer", "turn"]
    label: Annotated[str, about("In words. If a rule leaves it empty, it is the event's sentence.")]
    actor: Annotated[str | None, about("Who does it.")] = None
    target: Annotated[str | None, about("Whom it is done to.")] = None
    result: Annotated[str | None, about("The game's word for it. An attack's is `hit` or `miss`.")] = None
    amount: Annotated[int | None, about("Points of harm or healing, metres, or money.")] = None
    gauge: Annotated[str | None, about("The id of the gauge on the target's card that it moves.")] = None
