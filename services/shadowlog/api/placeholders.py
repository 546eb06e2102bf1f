"""Types whose meaning depends on the run's rule set. In a handler's signature, each stands for a union."""

from typing import Any, get_args, get_origin

from shadowlog_domain.core.basics.unions import applied
from shadowlog_domain.core.basics.values import Value
from shadowlog_domain.core.rules.command import Command


class SingleCommand(Command[Any]):
    pass


class AskedCommand(Command[Any]):
    pass


class GameCommand(Command[Any]):
    pass


class SentCommand(Command[Any]):
    pass


class AnyQuery(Command[Any]):
    pass


class Seen(Value):
    pass


def as_sent(kind: Any) -> Any:
    """A body's type with plain JSON for its placeholder, whose names are resolved against the run later."""
    return applied(get_origin(kind), dict[str, Any]) if get_args(kind) else kind
