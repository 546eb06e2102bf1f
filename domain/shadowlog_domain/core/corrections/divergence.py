"""How a correction's scene differs from the run as it was, and so which entries it could bear on."""

from typing import Any

from msgspec.structs import replace

from shadowlog_domain.core.log.history import Outcome
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.scene import Scene


class Divergence:
    def __init__(self, scene: Scene[Any], unedited: Scene[Any]) -> None:
        self.scene = scene
        self.unedited = unedited
        self._old_sheets: dict[str, Any] | None = None
        """Those that differ, if nothing else does."""
        now, was = scene.characters, unedited.characters
        if now.keys() == was.keys() and replace(scene, characters=was) == unedited:
            self._old_sheets = {id: it for id, it in was.items() if it is not now[id] and it != now[id]}
            self._share()

    def spares(self, command: Command[Any]) -> bool:
        if not self._old_sheets:
            return self._old_sheets is not None
        is_others = getattr(command, "character", None) not in self._old_sheets
        return is_others and command.keeps_to_itself(self.scene) and command.keeps_to_itself(self.unedited)

    def pass_by(self, outcome: Outcome) -> None:
        """For an entry that it spares."""
        self.scene = outcome.applied_to(self.scene)
        self._share()

    def _share(self) -> None:
        """Sheets that are the same object are quick to compare."""
        self.unedited = replace(self.scene, characters=self.scene.characters | (self._old_sheets or {}))
