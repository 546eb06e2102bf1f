"""Which version of the rules an entry is played under. It keeps that version for ever."""

from enum import Enum
from typing import NamedTuple


class Change(Enum):
    """A rule set's table of changes. Each member is `NAME = revision, "what holds from then on"`.

    A rule asks `table.has(Change.NAME)`, and keeps its old behaviour for the entries that do not.
    """

    def __init__(self, revision: int, text: str) -> None:
        self.revision = revision
        self.text = text


class HouseChange(Change):
    """A variant's table. It goes by the variant's own revisions."""


class CoreChange(Change):
    BATCH_GOES_ON = 2, "A batch goes on after a command that rolls in secret."
    DISPUTES_ARE_NAMED = 2, "A correction settles the disputes of the entries that it edits or names, and no others."
    OPAQUE_IDS = 3, "A spawned character's id is not made from its name."
    NUMBERED_IN_SIGHT = 3, "Hidden characters do not count when those in sight are numbered."
    SECRETS_HIDE = 3, "What a secret command makes is hidden."
    TURNS_CHECKED_ONCE = 3, "A correction does not ask again whose turn it was."
    IMPORTS_KEEP_WOUNDS = 3, "A saved character that is imported over itself keeps its wounds."
    WHOLE_REQUESTS = 3, "A request's summary lists every command in it."
    SENDERS_ARE_TOLD = 3, "A player is told of a correction of their own entry, even if it comes out the same."
    ARRIVALS_NAME_THEIR_RUN = 3, "A character who comes from another run is linked to it, in a batch or a grant too."
    RENAMES_KEEP_THE_OLD_NAME = 3, "A rename records the name that it replaces."
    OUT_OF_REACH_STANDS = 3, "A correction does not play again an entry that nothing it changed could bear on."


CORE_REVISION = max(change.revision for change in CoreChange)


class Revision(NamedTuple):
    rules: int
    core: int = CORE_REVISION

    def has(self, change: CoreChange) -> bool:
        return self.core >= change.revision
