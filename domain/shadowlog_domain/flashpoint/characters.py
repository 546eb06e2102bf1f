"""Making a character."""

from typing import Annotated

from msgspec import Meta

from shadowlog_domain.flashpoint.scene import Scene
from shadowlog_domain.flashpoint.sheet import (
    MAX_LISTED,
    Attributes,
    Contact,
    KarmaPool,
    Nuyen,
    PhysicalBoxes,
    Runner,
    Skills,
    StunBoxes,
)
from shadowlog_domain.kit import NewCharacter, Table, about, introduce, require_distinct


class AddCharacter(NewCharacter[Scene], tag="flashpoint.add_character"):
    """Add a character with the attributes, skills and Karma Pool that a Flashpoint draws on.

    Items and spirits add no dice, so they are not listed. A specialisation is a skill of its own.
    """

    doubts = {"essence|armour|combat_pool|good_karma": "A Flashpoint does not use that, so leave it out."}
    phrases = ("karma <karma_pool>",)

    attributes: Attributes
    skills: Skills = {}
    karma_pool: KarmaPool = 0
    stun: StunBoxes = 0
    physical: PhysicalBoxes = 0
    nuyen: Nuyen = 0
    contacts: Annotated[tuple[Contact, ...], Meta(max_length=MAX_LISTED), about("Whom they know.")] = ()

    def play(self, table: Table[Scene]) -> None:
        require_distinct((contact.name.casefold() for contact in self.contacts), "contacts", code="duplicate_id")
        runner = Runner(
            **self.identity(),
            attributes=self.attributes,
            skills=self.skills,
            karma_pool=self.karma_pool,
            karma_left=self.karma_pool,
            stun=self.stun,
            physical=self.physical,
            nuyen=self.nuyen,
            contacts=self.contacts,
        )
        introduce(table, runner)
