"""`python -m tests.support.release N` keeps what this version stores and promises, as `golden/release-N/`.

Run it on the commit that is released. It never replaces a release's files.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.commands import KIT, MOSS, act, dispute, note, roll
from tests.support.edits import amend, insert, restore, revert, rewind, void
from tests.support.golden import GOLDEN, pack
from tests.support.server import Seated, Server, ok
from tests.support.tours import RULESET_IDS, rules_of, tour_of


def played(host, id):
    """A tour with seats, idempotency keys, corrections and a dispute, left open. Gives what a client would hold."""
    tour = tour_of(id)
    opening = {"ruleset": id, "name": tour.name, "options": rules_of(id).tour_options}
    gm = host.seated(ok(host.post("/v1/runs", opening, headers={"Idempotency-Key": id}), 201))
    seats = {name: gm.new_seat("player", *characters, name=name) for name, characters in tour.seats.items()}
    revoked = gm.new_seat("spectator")
    ok(gm.delete(f"/seats/{revoked.id}"), 204)
    sent = []
    for number, step in enumerate(tour.steps):
        how = {"command": step.naming(gm.state()["prompts"]), "dice": step.dice, "secret": step.secret}
        how["once"] = f"step {number}"
        sender = seats.get(step.by, gm)
        sent.append({"key": sender.key, "how": how, "seq": sender.send(**how)["seq"]})
    player, last = next(iter(seats.values())), gm.head
    rolled = player.send(roll("2d6"))["seq"]
    player.send(dispute(rolled))
    gm.correct(amend(rolled, roll("4d6")))
    gm.send({"type": "reveal_dice"})
    gm.correct(insert(last, roll("3d6!")), void(last))
    gm.correct(restore(last))
    gm.correct(revert(gm.correct(rewind(last - 3))["seq"]))
    player.send(dispute(player.send(roll("1d20"))["seq"]))
    return {
        "opening": opening,
        "run": gm.run,
        "gm": gm.key,
        "player": player.key,
        "revoked": revoked.key,
        "sent": sent,
        "summary": ok(gm.get()),
        "seats": ok(gm.get("/seats")),
        "states": {"gm": gm.state(), "player": player.state()},
        "export": gm.export().decode(),
        "characters": [gm.get(f"/characters/{id}/file").text for id in gm.state()["characters"]],
        "entries": {"gm": gm.entries(), "player": player.entries()},
    }


WORDS = "Ines Okafor"


def campaigned(host):
    """Two runs of a campaign, with a granted import, a voided grant, redactions and a webhook."""
    campaign = ok(host.post("/v1/campaigns", {"name": "Rain", "ruleset": "neon"}), 201)["id"]
    path = f"/v1/campaigns/{campaign}"
    member = ok(host.post(f"{path}/members", {"name": "Ana", "role": "player"}), 201)
    first = host.seated(ok(host.post(f"{path}/runs", {"name": "First"}), 201))
    player = Seated(host.server, member["key"], first.run, member["id"])
    first.send(KIT | {"gear": [{"name": f"{WORDS}'s deck", "grade": "street"}]})
    saved = first.get("/characters/kit/file").content
    asked = ok(player.post("/characters/import", content=saved, id="wren"), 201)
    first.send({"type": "grant", "request": f"q{asked['seq']}"})
    asked = player.send({"type": "request", "command": MOSS})
    first.correct(void(first.send({"type": "grant", "request": f"q{asked['seq']}"})["seq"]))
    first.send({"type": "spawn", "template": rules_of("neon").templates[0].id, "name": WORDS})
    player.send(act("wren", gear=f"{WORDS}'s deck"))
    first.send({"type": "redact", "seqs": [player.send(note(WORDS))["seq"]]})
    first.send(note(f"Ask {WORDS}."))
    second = host.seated(ok(host.post(f"{path}/runs", {"name": "Second"}), 201))
    player.at(second).send(act("wren"))
    webhook = ok(host.post("/v1/webhooks", {"url": "http://127.0.0.1:9/"}), 201)
    return {
        "id": campaign,
        "host": host.key,
        "member": member["key"],
        "words": WORDS,
        "webhook": webhook["id"],
        "runs": [{"run": gm.run, "gm": gm.key, "export": gm.export().decode()} for gm in (first, second)],
    }


if __name__ == "__main__":
    release = GOLDEN / f"release-{sys.argv[1]}"
    release.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "shadowlog.db"
        with Server(database, webhook_allow="127.0.0.1/32") as server:
            host = server.new_host()
            runs, campaign = {id: played(host, id) for id in RULESET_IDS}, campaigned(server.new_host())
            pack(release / "clients.json.gz", {"host": host.key, "runs": runs, "campaign": campaign})
            pack(release / "openapi.json.gz", server.http.get("/openapi.json").content)
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        pack(release / "shadowlog.db.gz", database.read_bytes())
