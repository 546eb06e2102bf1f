"""What the shared commands need of the rule set."""

from typing import Any, Protocol

from shadowlog_domain.core.rules.templates import Template


class Content(Protocol):
    sheet: Any
    fight: Any
    belongings: Any
    templates: tuple[Template, ...]

    @property
    def game_command(self) -> Any: ...
