"""What happens when nobody sets an option."""

import json

import pytest

from tests.support.campaigns import League
from tests.support.commands import RENRAKU, batch, note, roll
from tests.support.edits import insert, void
from tests.support.server import Seated, ok, problem

CAREFUL = {
    "neon": {},
    "cp2020": {"enforce_turn_order": True},
    "universes": {"refills_take_rest": True},
    "flashpoint": {"binding_draws": True},
    "sr4": {"street_drugs": True, "talent_required": True, "no_work_while_down": True},
}


@pytest.mark.parametrize("ruleset", CAREFUL)
def test_a_new_run_or_campaign_has_the_careful_options_under_the_callers(host, ruleset):
    for gm in (host.new_run(ruleset), League(host, ruleset).run(host)):
        assert gm.state()["options"].items() >= (CAREFUL[ruleset] | {"approval": "claims"}).items()
    options = host.new_run(ruleset, options={"approval": "none"}).state()["options"]
    assert options.items() >= (CAREFUL[ruleset] | {"approval": "none"}).items()


def test_a_players_modifier_waits_for_the_gm_and_a_void_drops_no_later_turn(host):
    gm = host.new_run("cp2020")
    for line in ("spawn solo Vee", "spawn ganger Mutt"):
        gm.say(line)
    asked = gm.new_seat("player", "Vee").say("check awareness modifier=10")
    assert (asked["rolls"], list(gm.state()["requests"])) == ([], [f"q{asked['seq']}"])
    gm.say("fight")
    first, second = ok(gm.get("/cards"))["turn"]["order"]
    ended = gm.say(f"{first}: end turn")["seq"]
    gm.say(f"{second}: check awareness")
    assert gm.preview(void(ended))["dropped"] == []


def test_what_a_secret_command_makes_is_hidden_until_it_is_shown(host):
    gm = host.new_run("universes", RENRAKU)
    spectator = gm.new_seat("spectator")
    made = [
        {"type": "spawn", "template": "guard", "name": "Xyzzy 1"},
        {"type": "universes.add_node", "id": "n", "name": "Xyzzy 2", "authority": "renraku"},
        {"type": "set_counter", "name": "Xyzzy 3", "value": 2},
    ]
    for command in made:
        gm.send(command, secret=True)
    assert "Xyzzy" not in json.dumps([spectator.state(), spectator.entries(), ok(spectator.get("/cards"))])
    for command in made:
        gm.send({"type": "set_hidden", "id": command["name"], "hidden": False})
        assert command["name"] in json.dumps(spectator.state())


def test_acting_as_a_seat_adds_no_right(host):
    league = League(host)
    own = league.member("gm")
    invited = league.member("gm", by=own)
    run = league.run(own)
    for seat, victim in ((invited.at(run), own), (run.new_seat("gm"), own)):
        assert seat.post(f"/seats/{victim.id}/key", **{"as": victim.id}).status_code in (403, 404)
    gm = host.new_run()
    problem(gm.new_seat("gm").post(f"/seats/{gm.id}/key", **{"as": gm.id}), 403, "forbidden")
    assert ok(Seated(host.server, gm.key, gm.run, None).get())["seq"] == ok(own.at(run).get())["seq"] == 1


def test_the_audit_lists_dice_that_a_preview_showed(gm):
    gm.preview(void(3))
    assert ok(gm.get("/audit"))["previews"] == []
    for after in (2, 3, 3):
        gm.preview(insert(after, roll("3d6")))
    assert len(ok(gm.get("/audit"))["previews"]) == 2


def test_a_request_shows_the_gm_every_command_however_it_is_padded(gm, player):
    hidden_behind = batch(note("Hello" + " " * 3000 + "."), {"type": "remove_character", "character": "moss"})
    player.send({"type": "request", "command": hidden_behind})
    (request,) = gm.state()["requests"].values()
    assert "Remove character" in request["text"] and "Moss" in request["text"]


def test_a_record_verifies_whatever_the_order_of_a_requests_keys(host):
    gm = host.new_run("universes")
    player = gm.new_seat("player")
    attributes = {"reaction": 3, "physical": 4, "logic": 4, "intuition": 3, "charisma": 3, "agility": 4}
    asked = {"type": "universes.add_character", "name": "Razor", "attributes": attributes}
    player.send({"type": "request", "command": asked | {"skills": {"infosec": 2, "hacking": 4, "athletics": 3}}})
    gm.say("grant")
    ok(player.post("/characters/import", content=player.get("/characters/razor/file").content), 201)
    assert ok(gm.get("/audit"))["ok"]
    ok(host.post("/v1/runs/import", content=gm.export()), 201)
