"""Turns what is in a run into the commands that bring it into another, and back."""

from collections.abc import Iterator, Sequence
from itertools import count

from shadowlog_domain.core.basics.choices import Choice, called
from shadowlog_domain.core.basics.fields import fields_of
from shadowlog_domain.core.basics.mentions import mentions
from shadowlog_domain.core.basics.naming import ambiguous, character_called
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.seats import ALL_SEEING
from shadowlog_domain.core.basics.values import plain
from shadowlog_domain.core.corrections.standing import standing_command
from shadowlog_domain.core.log.history import History, load
from shadowlog_domain.core.play.character_ids import new_character_ids
from shadowlog_domain.core.play.names import Json, takes_id_from_name
from shadowlog_domain.core.play.verbs import verbs_of
from shadowlog_domain.core.rules.asking import labelled
from shadowlog_domain.core.rules.shared.arrivals import numbered, unnumbered
from shadowlog_domain.core.rules.shared.cast import NewCharacter
from shadowlog_domain.core.rules.shared.requests import parts_asked


def prepared(history: History, characters: Sequence[str], things: Sequence[str]) -> tuple[list[str], list[Json]]:
    """The names of what is kept, and the commands. A thing takes along those that it refers to."""
    scene, everyone = history.run.scene, labelled(history.run.scene.cast(), ALL_SEEING)
    wanted = list(dict.fromkeys(_things_called(history, things)))
    for kind, id in wanted:
        near = ((its, it) for its in scene.hideable for it in mentions(getattr(scene, kind)[id], its))
        wanted += [it for it in near if it not in wanted and it[1] in getattr(scene, it[0])]
    names, commands = [getattr(scene, kind)[id].name for kind, id in wanted], _makers(history, wanted)
    for id in dict.fromkeys(character_called(it, everyone, "characters") for it in characters):
        sheet, stance = scene.carried(scene.characters[id]), scene.stance(id)
        names.append(sheet.name)
        commands.append(
            {"type": "bring_character", "id": id, "name": sheet.name, "sheet": plain(sheet), "clock": scene.clock}
        )
        commands += [{"type": "place", "character": id, "at": plain(stance.at), "side": stance.side}] * bool(stance.at)
    if not commands:
        raise Refusal("invalid", "Name at least one character or thing to keep.", field="characters")
    return names, commands


def prepared_again(history: History, seq: int, commands: Sequence[Json]) -> tuple[list[str], list[Json]]:
    """What `prepared` gave just after that entry, without the words that have been redacted since."""
    characters = [it["id"] for it in commands if it["type"] == "bring_character"]
    things = [it["id"] for it in commands if it["type"] != "bring_character" and "id" in it]
    return prepared(History(history.log, load(history.log, seq)), characters, things)


def _things_called(history: History, things: Sequence[str]) -> Iterator[tuple[str, str]]:
    scene = history.run.scene
    known = {(kind, id): it.name for kind in scene.hideable for id, it in getattr(scene, kind).items()}
    choices = [Choice(id, name) for (_, id), name in known.items()]
    for text in things:
        if len(found := called(text, choices)) > 1:
            raise ambiguous(text, found, "things")
        if not found:
            raise Refusal("unknown_id", f"There is no {text[:80]!r} in that run.", field="things", choices=choices)
        yield from (it for it in known if it[1] == found[0].value)


def _makers(history: History, wanted: list[tuple[str, str]]) -> list[Json]:
    """In the order of play, so that each comes after those that it refers to."""
    found, ids = dict[object, Json](), {id for _, id in wanted}
    for state in history.timeline(1, history.run.seq) if ids else ():
        for it in parts_asked(standing_command(history.plan, state.entry)) if state.effect.events else ():
            if takes_id_from_name(type(it)) and not isinstance(it, NewCharacter) and not mentions(it):
                found |= {(type(it), sent["id"]): sent} if (sent := plain(it))["id"] in ids else {}
    for kind, id in (it for it in wanted if not any(made["id"] == it[1] for made in found.values())):
        name = getattr(history.run.scene, kind)[id].name
        raise Refusal("invalid", f"{name} belongs to a character or to this run, and cannot be kept.", field="things")
    return list(found.values())


def brought_in(history: History, commands: Sequence[Json]) -> Json:
    """One batch, with ids and names that are free in this run."""
    scene, fresh = history.run.scene, new_character_ids(history.run, str(history.run.seq + 1))
    things = {id for kind in scene.hideable for id in getattr(scene, kind)}
    thing_names = [it.name for kind in scene.hideable for it in getattr(scene, kind).values()]
    names, new, made = [it.name for it in scene.cast()], dict[str, str](), []
    for command in commands:
        fields = fields_of(verbs_of(history.log.rules).by_tag[command["type"]]).values()
        sent = command | {
            it.name: new.get(command[it.name], command[it.name])
            for it in fields
            if it.id_of and isinstance(command.get(it.name), str)
        }
        if command["type"] == "bring_character":
            copies = sum(it["type"] == "bring_character" and it["name"] == command["name"] for it in commands)
            is_free = copies == 1 and command["name"].casefold() not in map(str.casefold, names)
            names += [command["name"]] if is_free else numbered(unnumbered(command["name"]), copies, names)[:1]
            sent |= {"id": next(fresh), "name": names[-1]}
        elif "id" in command:
            ids = (f"{command['id'][:56]}-{n}" if n > 1 else command["id"] for n in count(1))
            sent["id"] = next(it for it in ids if it not in things)
            things.add(sent["id"])
            if (name := command.get("name", "")) in thing_names:
                sent["name"] = numbered(unnumbered(name), 1, thing_names)[0]
            thing_names.append(sent.get("name", ""))
        new |= {command["id"]: sent["id"]} if "id" in command else {}
        made.append(sent)
    return {"type": "batch", "commands": made}
