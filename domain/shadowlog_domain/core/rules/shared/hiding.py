"""Keeping characters and things from the players."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from shadowlog_domain.core.basics.choices import Choice
from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import CharacterId, Name, about
from shadowlog_domain.core.rules.asking import Asking, Offer, one_of
from shadowlog_domain.core.rules.command import Command
from shadowlog_domain.core.rules.event import Event, Names
from shadowlog_domain.core.rules.revisions import CoreChange
from shadowlog_domain.core.rules.scene import Character, Scene
from shadowlog_domain.core.rules.shared.cast import Hidden
from shadowlog_domain.core.rules.shared.counters import CounterSet
from shadowlog_domain.core.rules.table import Table


class _Hideable(NamedTuple):
    kind: str
    id: str
    name: str
    hidden: bool


def _things(scene: Scene[Any], character: str | None) -> dict[str, _Hideable]:
    """By id, with its kind before it where two have the same. A character's own things are its counters."""
    counters = (it for it in scene.counters if it.character == character)
    found = [_Hideable("counters", it.name, it.name, it.audience == "gm") for it in counters]
    for kind in () if character else scene.hideable:
        for id, thing in sorted(getattr(scene, kind).items()):
            found.append(_Hideable(kind, id, thing.name, (kind, id) in scene.hidden_things))
    uses = Counter([*scene.characters, *(it.id for it in found)])
    return {it.id if uses[it.id] == 1 else f"{it.kind}.{it.id}": it for it in found}


def _hideable(asking: Asking[Any]) -> list[Choice]:
    things = _things(asking.scene, asking.character) if asking.seat.sees_all else {}
    found = [(Choice(key, it.name), it.hidden) for key, it in things.items()]
    found += ((it, asking.scene.characters[str(it.value)].hidden) for it in asking.characters() if not asking.character)
    return [it for it, hidden in sorted(found, key=lambda it: not it[1])]


class SetHidden(Command[Any], tag="set_hidden"):
    """Hide a character or a thing from the players, or show it, from now on. A character's own player still sees it."""

    also_called = (
        "hide",
        "conceal",
        "reveal|unhide|show {hidden=false}",
        "<character> is hidden",
        "<character> appear {hidden=false}",
        "<character> step|come out of hiding {hidden=false}",
        "make <character> visible {hidden=false}",
        "make <character> hidden",
        "<character> is visible {hidden=false}",
    )
    doubts = {"<character> hides": "To hide them from the players, start with hide. Otherwise say what they roll."}
    phrases = ("from|to|for [the] players|table|party", "<character>")

    character: Annotated[CharacterId | None, about("Whom to hide or show.")] = None
    hidden: Hidden = True
    id: Annotated[
        Name | UnsetType,
        one_of(_hideable),
        about("What to hide or show: a character, a counter, or a thing such as a node.", label="Thing"),
    ] = UNSET

    @classmethod
    def offers(cls, asking: Asking[Any]) -> Iterable[Offer]:
        if sheet := asking.actor():
            yield Offer("Reveal", {"hidden": False}) if sheet.hidden else Offer("Hide")
            return
        if asking.scene.hidden_things or any(it.hidden for it in asking.scene.characters.values()):
            yield Offer("Reveal", {"hidden": False}, choose=("id",))
        for key, it in _things(asking.scene, None).items():
            yield Offer(f"{'Reveal' if it.hidden else 'Hide'} {it.name}", {"id": key, "hidden": not it.hidden})

    def play(self, table: Table[Scene[Any]]) -> None:
        if self.character:
            table.target(self.character)
        if not (id := self.id or self.character):
            raise Refusal("invalid", "Say whom or what to hide or show.", field="id")
        if id in table.scene.characters and self.character in (None, id):
            table.emit(HiddenSet(id, self.hidden))
        elif (thing := table.find(_things(table.scene, self.character), id, "thing", "id")).kind == "counters":
            shown = CounterSet(thing.id, self.character, None, None, None, "gm" if self.hidden else "table", False)
            table.emit(shown, seen_by=shown.shown_to)
        else:
            _hide(table, thing.kind, thing.id, hidden=self.hidden)


def _hide(table: Table[Scene[Any]], kind: str, id: str, *, hidden: bool) -> None:
    name = getattr(table.scene, kind)[id].name
    table.emit(ThingHiddenSet(kind, id, name, hidden), seen_by="gm" if hidden else "table")


def play_entry(table: Table[Scene[Any]], command: Command[Any], *, secret: bool) -> None:
    """Plays an entry's whole command. What a secret one makes is hidden."""
    before, table.secret = table.scene, secret and table.has(CoreChange.SECRETS_HIDE)
    table.play(command)
    if table.secret:
        _hide_the_new(table, before)
    if table.scene.hidden_things:
        require_no_giveaway(table.scene)


def require_no_giveaway(scene: Scene[Any]) -> None:
    hidden = set(scene.hidden_things)
    for kind in scene.hideable:
        for thing in (it for id, it in sorted(getattr(scene, kind).items()) if (kind, id) not in hidden):
            for other, id in [(its, id) for its in scene.hideable for id in mentions(thing, its)]:
                if (other, id) in hidden and (secret := getattr(scene, other).get(id)):
                    detail = f"{thing.name} would give {secret.name} away. Hide both, or show {secret.name} first."
                    raise Refusal("against_the_rules", detail)


def _hide_the_new(table: Table[Scene[Any]], before: Scene[Any]) -> None:
    for sheet in table.scene.cast():
        if sheet.id not in before.characters and not sheet.hidden:
            table.emit(HiddenSet(sheet.id, True))
    for kind in before.hideable:
        for id in sorted(getattr(table.scene, kind).keys() - getattr(before, kind).keys()):
            _hide(table, kind, id, hidden=True)


class HiddenSet(Event[Any], tag="hidden_set"):
    seen_by = "table"

    character: CharacterId
    hidden: bool

    def apply(self, scene: Scene[Character]) -> Scene[Character]:
        return scene.with_character(replace(scene.characters[self.character], hidden=self.hidden))

    def tell(self, names: Names) -> str:
        return _told(names[self.character], self.hidden)


class ThingHiddenSet(Event[Any], tag="thing_hidden_set"):
    seen_by = "table"

    kind: str
    id: str
    name: str
    hidden: bool

    def apply(self, scene: Scene[Any]) -> Scene[Any]:
        thing = {(self.kind, self.id)}
        hidden = set(scene.hidden_things) | thing if self.hidden else set(scene.hidden_things) - thing
        return replace(scene, hidden_things=tuple(sorted(hidden)))

    def tell(self, names: Names) -> str:
        return _told(self.name, self.hidden)


def _told(name: str, hidden: bool) -> str:
    return f"{name} {'is out of sight' if hidden else 'comes into view'}."
