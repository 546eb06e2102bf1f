"""Takes a character from a file, and saves one as a file."""

import json

import msgspec

from shadowlog.access.run_access import RunAccess
from shadowlog.application.command_handler import Committed
from shadowlog.application.idempotency import IdempotencyKey
from shadowlog.application.read_run import id_among
from shadowlog.application.send_command import send_command
from shadowlog.application.services import Services
from shadowlog.errors import ServiceError
from shadowlog_contracts.requests import CharacterImport, CommandRequest
from shadowlog_contracts.responses import CharacterFile
from shadowlog_domain.core.basics.choices import called
from shadowlog_domain.core.basics.naming import character_called
from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.validation import refusal_for
from shadowlog_domain.core.basics.values import is_id, plain
from shadowlog_domain.core.rules.importing import Imported
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.rules.scene import dropping

MAX_SAVED_BYTES = 2**20


async def import_character(
    services: Services, access: RunAccess, data: bytes, wanted: CharacterImport, key: str | None
) -> tuple[Committed, tuple[str, ...]]:
    """The entry, and what it left out of the file. A player's import is a request."""
    rules, seat, history = access.cached.rules, access.seat(), access.cached.history
    scene = history.run.scene
    if seat.role not in ("gm", "player"):
        raise ServiceError("forbidden", "Only the GM may add a character, or a player ask for one.")
    if key and (earlier := await IdempotencyKey.of(access.cached.id, key, None).earlier(services.scheduler)):
        # A retry is no update.
        scene = await services.scheduler.work(lambda: access.cached.run_at(history, earlier.seq - 1).scene)
    own = [it for it in rules.asking(scene, seat).characters() if seat.owns(str(it.value))]
    is_an_update = bool(wanted.id and (called(wanted.id, own) or not is_id(wanted.id)))
    # A file with no name in it goes by this.
    stand_in = wanted.id if wanted.id and not is_an_update else "Unnamed"
    read = await services.scheduler.bulk(lambda: _saved_here(rules, data) or rules.read_character(data, stand_in))
    command = dropping(read.command, "id") | {"hidden": wanted.hidden, "ref": wanted.ref}
    command |= {"left_out": [it[:4000] for it in read.left_out[:100]]} if read.left_out else {}
    if wanted.id and is_an_update:
        command = {"type": "update_character", "character": character_called(wanted.id, own, "id"), "command": command}
    elif wanted.id:
        command["id"] = wanted.id
    if not seat.is_gm:
        command = {"type": "request", "command": command}
    committed = await send_command(services, access, CommandRequest(command=command), key)
    return committed._replace(warnings=()), read.left_out  # A name in a file is no slip of the sender's.


def _saved_here(rules: RuleSet, data: bytes) -> Imported | None:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if b"shadowlog-character/" in data[:200]:
            raise Refusal("invalid", "This saved character is cut off or damaged. Save it again.") from None
        return None
    if not isinstance(document, dict) or not str(document.get("format")).startswith("shadowlog-character/"):
        return None
    if len(data) > MAX_SAVED_BYTES:
        raise Refusal("limit_exceeded", f"A saved character is {MAX_SAVED_BYTES >> 20} MiB at most. Save it again.")
    try:
        file = msgspec.json.decode(msgspec.json.encode(document), type=CharacterFile)
        sheet = msgspec.convert({"id": "new"} | file.sheet, rules.sheet) if file.ruleset == rules.game else None
    except (UnicodeError, RecursionError):
        raise Refusal("invalid", "This saved character is damaged. Save it again.") from None
    except msgspec.ValidationError as error:
        raise Refusal("invalid", f"This saved character cannot be read. {refusal_for(error).detail}") from None
    if not sheet:
        raise Refusal("invalid", f"This character is from {file.ruleset[:64]}, and this run plays {rules.game}.")
    return Imported({"type": "bring_character", "name": sheet.name, "sheet": plain(sheet), "clock": file.clock}, ())


def character_file(access: RunAccess, id: str) -> CharacterFile:
    scene, seat = access.cached.run.scene, access.seat()
    id = id_among(id, access.cached.rules.asking(scene, seat).characters())
    if not seat.owns(id):
        raise ServiceError("forbidden", "Only the GM and its own player may save a character.")
    sheet = scene.carried(scene.characters[id])
    return CharacterFile("shadowlog-character/1", access.cached.rules.game, scene.clock, plain(sheet))
