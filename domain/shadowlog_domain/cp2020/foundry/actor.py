"""The whole actor, as the command that adds the character."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from shadowlog_domain.cp2020.foundry.armor import layered, named_armor, read_armor, stated_armor
from shadowlog_domain.cp2020.foundry.cyberware import read_ware, stat_changes
from shadowlog_domain.cp2020.foundry.document import Document, bare, number_in
from shadowlog_domain.cp2020.foundry.skills import STAT_KEYS, read_skills
from shadowlog_domain.cp2020.foundry.weapons import ammo_of, is_unarmed, price_of, read_weapon
from shadowlog_domain.cp2020.foundry.workings import works_as
from shadowlog_domain.cp2020.sheet.anatomy import BOXES
from shadowlog_domain.cp2020.sheet.gear import MAX_THINGS, Armor, Gun, Item, MeleeWeapon, Thing, Ware
from shadowlog_domain.cp2020.sheet.punk import MAX_TALLY
from shadowlog_domain.cp2020.sheet.stats import SPECIAL_ABILITY, STATS, Role, Stat, Stats, rating_of
from shadowlog_domain.cp2020.street.characters import AddCharacter
from shadowlog_domain.kit import Imported, Importer, Refusal, listing

T = TypeVar("T", bound=Thing)

_ROLES: dict[str, Role | None] = {role: role for role in SPECIAL_ABILITY}
_ROLES |= {"nomad": "marauder", "corp": "corporate", "medtechie": "medtech", "rockerboy": "rocker"}
_PROSE = {"events": "life events", "family": "family", "style": "style", "motivations": "motivations", "notes": "notes"}
_MAX_ITEMS = 2000


def read_actor(data: bytes, id: str) -> Imported:
    notes: list[str] = []
    raw = _actor_in(data)
    actor = Document(raw, notes)
    stats = _stats(actor)
    items = [Document(item, notes) for item in raw.get("items") or ()]
    skills, chips = read_skills(actor, items)
    others = [Item(name=item.name, price=price_of(item)) for item in items if item.type == "misc"]
    implants = [item for item in items if item.type == "cyberware"]
    equipped = [item for item in implants if item.flag("equipped", True)]
    arms = [*(it for it in items if it.type == "weapon" and not is_unarmed(it)), *_implanted_weapons(equipped)]
    weapons = _weapons(arms, items)
    cyberware, changes = _cyberware(implants, notes)
    halves = _half_points_lost(equipped)
    room = _Room(notes)
    command = AddCharacter(
        id=id,
        name=actor.name,
        stats=Stats(**{stat: min(max(0, rating_of(stats, stat) + changes[stat]), 50) for stat in STATS}),
        skills=skills,
        career=actor.word("role.value", "role", _ROLES, None),
        side="crew" if actor.type == "character" else "others",
        cash=actor.number("eurobucks", "cash", 0, 0, 10**9),
        wounds=actor.number("damage", "damage", 0, 0, BOXES),
        humanity_lost=halves // 2,
        half_point_lost=bool(halves % 2),
        guns=room.take((it for it in weapons if isinstance(it, Gun)), 20),
        melee_weapons=room.take((it for it in weapons if isinstance(it, MeleeWeapon)), 20),
        armor=room.take(_armor(items, equipped, notes), 20),
        cyberware=room.take(cyberware, 30),
        items=room.take((*chips, *(it for it in weapons if isinstance(it, Item)), *others), 50),
    )
    _note_the_rest(actor, items, [ammo_of(it, items) for it in arms])
    return Imported(json.loads(msgspec.json.encode(command)), tuple(dict.fromkeys(notes)))


def _actor_in(data: bytes) -> dict[str, Any]:
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            "invalid", f"This file is not sound JSON{where}. In Foundry, use Export Data on the actor."
        ) from None
    if not isinstance(raw, dict) or bare(raw.get("type")) not in ("character", "npc"):
        raise Refusal("invalid", "This file is not a Foundry character or NPC. Use Export Data on one actor.")
    items = raw.get("items") or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Refusal("invalid", "This actor's items are not a list of items. Export it again.")
    if len(items) > _MAX_ITEMS:
        raise Refusal("limit_exceeded", f"This actor has {len(items):,} items; {_MAX_ITEMS:,} is the most.")
    return raw


def _stats(actor: Document) -> Stats:
    ratings: dict[str, int] = {}
    for key, stat in STAT_KEYS.items():
        if number_in(actor.get(f"stats.{key}.base")) is None:
            detail = f"This actor has no number for {stat.upper()}. Is it from Foundry's Cyberpunk 2020 system?"
            raise Refusal("invalid", detail)
        ratings[stat] = actor.number(f"stats.{key}.base", stat.upper(), 0, 0, 50)
        if number_in(actor.get(f"stats.{key}.tempMod")):
            actor.note(f"the temporary modifier to {stat.upper()} is left out")
    return Stats(**ratings)


def _half_points_lost(equipped: Iterable[Document]) -> int:
    """What was rolled for each implant, added up as Foundry does."""
    lost = Fraction()
    for item in equipped:
        loss = number_in(item.get("humanityLoss"))
        if not loss and item.text("humanityCost") not in ("", "0"):
            item.note("the file has no Humanity loss for it, so none is counted")
        lost += loss or 0
    return min(max(0, int(2 * lost)), 2 * MAX_TALLY)


def _implanted_weapons(equipped: Iterable[Document]) -> Iterator[Document]:
    for item in equipped:
        if works_as(item, "weapon") and not item.text("CyberWorkType.ItemId"):  # With one, it is an item of its own.
            item.note("its weapon is on the sheet as any other, to be drawn and even dropped")
            yield item.part("CyberWorkType.Weapon", f"{item.name[:160]} (implanted)")


def _weapons(arms: Iterable[Document], items: Sequence[Document]) -> list[Gun | MeleeWeapon | Item]:
    """Spare rounds go with a gun here, so a box that two guns share goes to the first."""
    weapons, boxes = [], set()
    for item in arms:
        weapon, box = read_weapon(item, items), ammo_of(item, items)
        if box and isinstance(weapon, Gun):
            if box.id in boxes:
                item.note("another gun has the spare rounds that it shared")
                weapon = replace(weapon, spare={})
            boxes.add(box.id)
        elif box and number_in(box.get("quantity")):
            box.note("only a gun keeps spare rounds, so these are left out")
        weapons.append(weapon)
    return weapons


def _armor(items: Sequence[Document], equipped: Iterable[Document], notes: list[str]) -> list[Armor]:
    pieces = [piece for item in items if item.type == "armor" for piece in read_armor(item)]
    # The older system counts only armour items, so a table may have entered an implant's layer as one.
    entered = {piece.build for piece in pieces}
    for item in equipped:
        if stated := list(stated_armor(item)):
            pieces += stated
        elif (layer := named_armor(item)) and layer.build not in entered:
            pieces.append(layer)
    return layered(pieces, notes)


def _cyberware(implants: Iterable[Document], notes: list[str]) -> tuple[list[Ware], Counter[Stat]]:
    """With what they change the stats by."""
    fitted: list[Ware] = []
    changes: Counter[Stat] = Counter()
    idle = []
    for item in implants:
        fitted += read_ware(item, fitted)
        if not (ware := fitted[-1]).active:
            continue
        changes.update(own := stat_changes(item, ware))
        is_gear = works_as(item, "weapon") or works_as(item, "chip") or any(stated_armor(item)) or named_armor(item)
        if not (ware.effects or ware.limb or own or is_gear):
            idle.append(item.name)
    if idle:
        notes.append(f"On the sheet, but with no effect in these rules: {listing(idle)}.")
    return fitted, changes


class _Room:
    """What a new sheet can hold."""

    def __init__(self, notes: list[str]) -> None:
        self._notes, self._left = notes, MAX_THINGS

    def take(self, things: Iterable[T], most: int) -> tuple[T, ...]:
        listed, fitting = tuple(things), min(most, self._left)
        if over := listed[fitting:]:
            self._notes.append(f"The sheet has no room for {listing(thing.name for thing in over)}.")
        self._left -= len(listed[:fitting])
        return listed[:fitting]


def _note_the_rest(actor: Document, items: Sequence[Document], loaded: Sequence[Document | None]) -> None:
    for item in items:
        if item.type == "ammo":
            if item not in loaded:
                item.note("no weapon is set to use it, so it is left out")
        elif item.type not in ("skill", "weapon", "armor", "cyberware", "misc"):
            item.note("these rules have nothing of its kind, so it is left out")
    if prose := [label for key, label in _PROSE.items() if actor.text(key)]:
        actor.note(f"the text of the {listing(prose)} is left out")
    if any(number_in(it.get("ip")) for it in (actor, *items)):
        actor.note("improvement points are left out")


FOUNDRY = Importer("a Foundry VTT Cyberpunk 2020 actor", read_actor)
