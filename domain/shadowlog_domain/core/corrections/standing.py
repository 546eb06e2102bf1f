"""The command that stands for an entry, and what it takes to put another in its place."""

from typing import Any, cast

from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.log.entry import AnyEntry
from shadowlog_domain.core.log.history import History
from shadowlog_domain.core.log.plan import Plan
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.scene import Scene
from shadowlog_domain.core.rules.shared.requests import Grant


def standing_command(plan: Plan, entry: AnyEntry) -> Command[Any]:
    if amendments := plan.amendments(entry.seq):
        return cast(Command[Any], amendments[-1][1].command)
    return cast(Command[Any], plan.inserted[entry.seq].edit.command if entry.seq in plan.inserted else entry.command)


def scene_before(history: History, seq: int) -> Scene[Any]:
    """An inserted entry sits between two others, so its scene is taken from the later."""
    place = history.plan.place(seq)
    return history.scene_at(min(place[0] + 1, history.run.seq) if len(place) > 1 else seq - 1)


def as_played(command: Command[Any], before: Scene[Any]) -> dict[str, Any]:
    """For a grant, what was granted."""
    if isinstance(command, Grant) and not command.command and command.request in before.requests:
        return dict(before.requests[command.request].command)
    return cast(dict[str, Any], plain(command.command or command if isinstance(command, Grant) else command))


def in_place_of(standing: Command[Any] | None, sent: dict[str, Any]) -> dict[str, Any]:
    """A grant stays a grant, so that its request stays answered."""
    if isinstance(standing, Grant) and sent.get("type") not in ("grant", "deny"):
        return {"type": "grant", "request": standing.request, "command": sent}
    return sent
