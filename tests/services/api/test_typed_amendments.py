"""A line that amends an entry changes what it says, and loses nothing that it leaves unsaid."""

import json

import pytest

from tests.support.server import ok, problem


def table(host, id, *lines):
    gm = host.new_run(id)
    template = {"cp2020": "solo", "neon": "netrunner"}.get(id, "samurai")
    for line in (f"spawn {template} Vee", f"spawn {template} Max", f"spawn {template} Oda", *lines):
        gm.say(line)
    return gm, gm.head


def typed(seat, line):
    return seat.post("/commands", {"line": line})


@pytest.mark.parametrize(
    ("entry", "instead", "secret"),
    [
        ("whisper Max is the mole", "note Oda is the mole", "mole"),
        ("whisper to Max: the camera is fake", "note the camera is real", "camera"),
        ("gmroll 2d6 for ambush", "roll 3d6 for ambush", "ambush"),
        ("gmroll 2d6 for ambush", "note no ambush", "ambush"),
        ("spawn 2 guards hidden", "spawn 3 guards", "Guard"),
        ("counter secret alarm 3", "counter alarm 4", "alarm"),
    ],
)
def test_a_secret_that_is_retyped_stays_one(host, entry, instead, secret):
    gm, seq = table(host, "neon", entry)
    player = gm.new_seat("player", gm.id_of("Vee"))
    gm.say(f"amend {seq} {instead}")
    assert gm.entry(seq)["status"] == "amended"
    assert secret not in json.dumps([player.entries(), player.state()])


def test_a_secret_is_made_public_by_saying_so(host):
    gm, seq = table(host, "neon", "whisper Max is the mole")
    gm.say(f"amend {seq} private=no")
    assert "mole" in json.dumps(gm.new_seat("spectator").entries())


@pytest.mark.parametrize(
    ("id", "entry", "instead", "fields"),
    [
        ("neon", "2 hours pass", "30 minutes", {"hours": 0, "minutes": 30}),
        ("cp2020", "pay Vee 200 yen", "300", {"amount": 300, "currency": "yen"}),
        ("cp2020", "pay Vee 200 yen", "pay Vee 300 livre", {"amount": 300, "currency": "livre"}),
    ],
)
def test_a_figure_keeps_its_unit_and_a_time_is_replaced_whole(host, id, entry, instead, fields):
    gm, seq = table(host, id, entry)
    gm.say(f"amend {seq} {instead}")
    assert gm.entry(seq)["command"].items() >= fields.items()


@pytest.mark.parametrize(
    ("id", "entry", "line"),
    [
        ("cp2020", "Vee pays Oda 200 for ammo", "amend {seq} pay Oda 300"),
        ("cp2020", "Vee pays Oda 200 for ammo", "amend {seq} Max"),
        ("universes", "award Vee and Max 2 karma each", "amend {seq} and Oda"),
        ("universes", "Vee tests athletics 4 -2 for the rain, +1 for the rope", "amend {seq} -1 for the rain"),
        ("neon", "whisper to Max: the camera is fake", "amend {seq} Oda"),
        ("neon", "Vee loses 3 rez", "amend {seq} Vee takes 2"),
        ("cp2020", "pay Vee 200 yen", "amend {seq} pay Vee 300"),
        ("neon", "whisper Max is the mole", "amend {seq} public"),
        ("neon", "whisper to Max: the camera is fake", "amend {seq} gm only"),
        ("neon", "gmroll 2d6 for ambush", "amend {seq} for everyone"),
        ("neon", "Vee takes 2", "amend {seq} and Max"),
        ("neon", "Vee takes 2", "amend {seq} damage Max"),
        ("neon", "Vee takes 2", "undo the roll"),
        ("neon", "Vee takes 2", "undo my last entry"),
        ("neon", "Vee takes 2", "undo, reroll"),
        ("neon", "roll 2d6", "amend {seq} 3"),
        ("neon", "Vee takes 2", "undo 6"),
        ("neon", "Vee takes 2", "rewind 2"),
        ("neon", "Vee takes 2", "void {seq}, Max takes 2"),
        ("neon", "Vee takes 2", "void {seq} because it was Max; Max takes 2"),
    ],
)
def test_what_could_mean_two_corrections_is_refused(host, id, entry, line):
    gm, seq = table(host, id, *["pay Vee 500"] * (id == "cp2020"), entry)
    refused = typed(gm, line.format(seq=seq))
    assert refused.status_code == 422 and problem(refused, 422, refused.json()["code"])["span"]
    assert gm.head == seq


def test_a_number_with_a_hash_is_an_entry(host):
    gm, seq = table(host, "neon", "Vee takes 2", "Max takes 2")
    assert ok(typed(gm, f"undo #{seq - 1}"), 201)["line"] == f"void {seq - 1}"


def test_a_roll_is_repeated_or_disputed_past_what_came_after_it(host):
    gm, _ = table(host, "neon")
    player = gm.new_seat("player", gm.id_of("Vee"))
    player.say("roll 1d8")
    player.say("note back in a moment")
    again = player.say("roll again")
    assert again["command"]["dice"] == "1d8"
    player.say("note I am back")
    again = player.say("I try again")
    assert again["command"]["dice"] == "1d8"
    player.say("note sorry")
    assert player.say("undo my roll")["command"]["seq"] == again["seq"]


def test_rolling_again_does_not_reach_past_the_gms_last_dice(host):
    gm, seq = table(host, "neon", "roll 2d6", "Max takes 1d6")
    problem(typed(gm, "roll again"), 422, "ambiguous")
    assert gm.head == seq
