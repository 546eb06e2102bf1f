"""Authorities, and how close each is to a hacker. All of it is the GM's secret until the lock-out."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from shadowlog_domain.kit import (
    HOUR,
    Asking,
    CharacterId,
    Command,
    Event,
    Name,
    Names,
    NewId,
    Offer,
    Refusal,
    Table,
    about,
    d6,
    pass_time,
)
from shadowlog_domain.universes.common import Announced, SheetEvent, require_place
from shadowlog_domain.universes.revisions import Changes
from shadowlog_domain.universes.state.basics import AuthorityId, Security, Subject
from shadowlog_domain.universes.state.runner import Runner
from shadowlog_domain.universes.state.scene import Scene
from shadowlog_domain.universes.state.tokens import discarding
from shadowlog_domain.universes.state.world import Authority, Stage


class AddAuthority(Command[Scene], tag="universes.add_authority"):
    """Add whoever handles the security of some systems. Unless it is hidden, players learn its name."""

    id: NewId
    security: Annotated[Security, about("The usual security of its nodes.")]
    admin_infosec: Annotated[int, Meta(ge=-1, le=8), about("The Infosec of its admin.", label="Admin's Infosec")]
    name: Annotated[Name | None, about("What it is called.")] = None

    @classmethod
    def offers(cls, asking: Asking[Scene]) -> Iterable[Offer]:
        yield Offer(choose=("name",))

    def play(self, table: Table[Scene]) -> None:
        require_place(table, table.scene.authorities, self.id, "authority")
        name = self.name or self.id
        # With no name to make it from, the id is made from this command's.
        made = re.fullmatch("add-authority(?:-([0-9]+))?", self.id)
        if made and not self.name and table.has(Changes.NAMES_AUTHORITIES):
            name = f"Authority {made[1] or ''}".strip()
        table.emit(Announced("authority", self.id, name))
        table.emit(AuthorityAdded(self.id, name, self.security, self.admin_infosec))


class AuthorityAdded(Event[Scene], tag="universes.authority_added"):
    seen_by = "gm"
    rank = "detail"

    authority: str
    name: str
    security: int
    admin_infosec: int

    def apply(self, scene: Scene) -> Scene:
        return scene.with_authority(Authority(self.authority, self.name, self.security, self.admin_infosec))

    def tell(self, names: Names) -> str:
        return f"{self.name} has security {self.security} and an admin with Infosec {self.admin_infosec}."


def open_authority(table: Table[Scene], hacker: Runner, id: str) -> Authority:
    authority = table.find(table.scene.authorities, id, "authority")
    if id in hacker.barred_from:
        detail = f"{authority.name} has locked {hacker.name} out until the mission ends."
        raise Refusal("against_the_rules", detail, field="authority")
    return authority


def roll_detection(table: Table[Scene], hacker: Runner, authority: Authority) -> None:
    (face,) = table.roll("detection", d6(), by=hacker, seen_by="gm")
    noticed = (face > authority.admin_infosec) == (table.scene.options.admin_die == "above_infosec")
    _move_index(table, DetectionRolled(hacker.id, authority.id, authority.name, face if noticed else 0, face))


class IndexEvent(Event[Scene]):
    seen_by = "gm"

    character: CharacterId
    authority: str
    name: str
    added: int

    def apply(self, scene: Scene) -> Scene:
        authority = scene.authorities[self.authority]
        index = max(0, authority.indexes.get(self.character, 0) + self.added)
        return scene.with_authority(replace(authority, indexes={**authority.indexes, self.character: index}))


def _move_index(table: Table[Scene], event: IndexEvent) -> None:
    hacker = table.scene.characters[event.character]
    before = table.scene.authorities[event.authority].stage(hacker)
    table.emit(event)
    authority = table.scene.authorities[event.authority]
    stage = authority.stage_reached(hacker) if event.added > 0 else authority.stage(hacker)
    if before not in (stage, "locked_out"):
        table.emit(StageReached(hacker.id, authority.id, authority.name, stage))
        if stage == "locked_out":
            table.emit(LockedOut(hacker.id, authority.id, authority.name))


class DetectionRolled(IndexEvent, tag="universes.detection_rolled"):
    face: int

    def tell(self, names: Names) -> str:
        result = f"adds {self.added} to the index" if self.added else "notices nothing"
        return f"{self.name} rolls {self.face} against {names[self.character]} and {result}."


class IndexMoved(IndexEvent, tag="universes.index_moved"):
    def tell(self, names: Names) -> str:
        change = f"moves by {self.added:+}" if self.added else "stays as it was"
        return f"{names[self.character]}'s detection index at {self.name} {change}."


_STAGES_TOLD: dict[Stage, str] = {
    "unnoticed": "no longer suspects",
    "suspected": "suspects a hack, without having found",
    "located": "knows where to find",
    "locked_out": "has seen enough of",
}


class StageReached(Event[Scene], tag="universes.stage_reached"):
    seen_by = "gm"

    character: CharacterId
    authority: str
    name: str
    stage: Stage

    def tell(self, names: Names) -> str:
        told = f"{self.name} {_STAGES_TOLD[self.stage]} {names[self.character]}."
        return f"{told} Its admin may defend its nodes." if self.stage in ("suspected", "located") else told


class LockedOut(SheetEvent, tag="universes.locked_out"):
    authority: str
    name: str

    def change(self, runner: Runner, scene: Scene) -> Runner:
        lots = discarding(runner.lots, lambda lot: lot.pool == "hacking")
        return replace(runner, lots=lots, barred_from=(*runner.barred_from, self.authority))

    def tell(self, names: Names) -> str:
        return f"{self.name} locks {names[self.character]} out, and every hacking token is lost."


class LayLow(Command[Scene], tag="universes.lay_low"):
    """Lower a hacker's detection index for keeping quiet, and let `hours` pass. A lock-out stays."""

    takes_long = True

    character: Subject
    authority: Annotated[AuthorityId, about("Whom they hide from.")]
    lower_by: Annotated[int, Meta(ge=1, le=1000), about("How far the index falls.")]
    hours: Annotated[int, Meta(ge=0, le=8760), about("How long they keep quiet.", unit="hours")] = 0

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        authority = table.find(table.scene.authorities, self.authority, "authority")
        if self.hours:
            pass_time(table, self.hours * HOUR)
        _move_index(table, IndexMoved(self.character, authority.id, authority.name, -self.lower_by))


class ShareIndex(Command[Scene], tag="universes.share_index"):
    """Carry a hacker's detection index, `less` 2 or 4, over to another authority whose own is lower."""

    phrases = ("from <authority>", "to <to>")

    character: Subject
    authority: Annotated[AuthorityId, about("The authority that tells.")]
    to: Annotated[AuthorityId, about("The authority that is told.")]
    less: Annotated[Literal[2, 4], about("How much is lost in the telling.")] = 2

    def play(self, table: Table[Scene]) -> None:
        table.target(self.character)
        teller = table.find(table.scene.authorities, self.authority, "authority")
        told = table.find(table.scene.authorities, self.to, "authority", "to")
        if told is teller:
            raise Refusal("invalid", "An index carries over to another authority.", field="to")
        news = teller.indexes.get(self.character, 0) - self.less - told.indexes.get(self.character, 0)
        _move_index(table, IndexMoved(self.character, told.id, told.name, max(0, news)))
