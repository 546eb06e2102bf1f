from tests.support.commands import GHOST, act, damage, dispute, note
from tests.support.edits import amend, revert
from tests.support.server import ok, problem


def disputes(seat):
    return ok(seat.get())["disputes"]


def accept(seq):
    return {"op": "accept", "seq": seq}


def test_a_dispute_has_a_thread_and_only_its_author_withdraws_it(gm, player):
    other = gm.new_seat("player", "moss", name="Mo")
    player.send(dispute(2))
    gm.say("reply to 2 I heard you say it")
    other.send({"type": "reply", "seq": 4, "text": "So did I."})
    gm.send({"type": "reply", "seq": 2, "text": "He lies."}, secret=True)
    assert [it["text"] for it in disputes(player)[0]["replies"]] == ["I heard you say it", "So did I."]
    assert len(disputes(gm)[0]["replies"]) == 3
    problem(other.attempt({"type": "withdraw_dispute", "seq": 2}), 403, "forbidden")
    player.say("withdraw my dispute of 2")
    assert disputes(gm) == []
    audit = ok(gm.get("/audit"))
    assert (audit["ok"], audit["disputes"][0]["outcome"]) == (True, "withdrawn")


def test_a_secret_dispute_is_to_a_player_as_none(gm, player):
    reply = {"type": "reply", "seq": 2, "text": "Well?"}
    before = player.attempt(reply).json()
    gm.send(dispute(2), secret=True)
    assert player.attempt(reply).json() == before
    assert player.entry(gm.send(reply)["seq"])["hidden"]


def test_the_gm_sees_what_a_player_asks_for_and_accepts_it(gm, player):
    seq = gm.send(damage("kit", "5"))["seq"]
    raised = player.send(dispute(seq, "It was Moss who stood there.") | {"instead": damage("Moss", "5")})["seq"]
    assert disputes(player)[0]["instead"]["character"] == "moss"
    assert disputes(gm.new_seat("spectator"))[0]["instead"] is None
    assert gm.preview(accept(raised))["summary"][0] == "Character: Kit, now Moss."
    asked = problem(gm.post("/commands", {"line": f"accept {seq}"}), 409, "preview_needed")
    assert "Kit: HP 7, now 12." in asked["detail"]
    done = ok(gm.post("/commands", {"line": f"accept {seq}", "confirm": asked["confirm"]}), 201)
    assert [gm.state()["characters"][it]["hp"] for it in ("kit", "moss")] == [12, 5]
    assert disputes(gm) == []
    gm.correct(revert(done["seq"]))
    assert disputes(gm)[0]["instead"]["character"] == "moss"
    assert ok(gm.get("/audit"))["ok"]


def test_a_players_typed_amendment_says_what_differs_and_a_grant_stays_a_grant(gm, player):
    request = player.send({"type": "request", "command": act()})["seq"]
    granted = gm.send({"type": "grant", "request": f"q{request}"})["seq"]
    player.say(f"amend {granted} with deck")
    assert disputes(gm)[0]["instead"]["action"] == "crack the lock"
    assert gm.preview(accept(granted))["summary"][0] == "Gear: none, now deck."
    gm.correct(accept(granted))
    gm.correct({"op": "amend", "seq": granted, "line": "hampered"})
    command = gm.entry(granted)["command"]
    assert (command["type"], command["command"]["hampered"], gm.state()["requests"]) == ("grant", True, {})


def test_what_is_asked_for_cannot_name_the_hidden_and_can_be_redacted(gm, player):
    gm.send(GHOST)
    seq = gm.send(note())["seq"]
    ghost, nobody = (player.attempt(dispute(seq) | {"instead": damage(it)}).text for it in ("ghost", "spook"))
    assert "unknown_character" in ghost and ghost == nobody.replace("spook", "ghost")
    raised = player.send(dispute(seq) | {"instead": "note Zebulon did it"})["seq"]
    replied = player.send({"type": "reply", "seq": seq, "text": "Zebulon, I say."})["seq"]
    gm.send({"type": "redact", "seqs": [raised, replied], "words": "Zebulon"})
    assert "Zebulon" not in gm.get().text + gm.get("/entries").text + gm.export().decode()
    assert ok(gm.get("/audit"))["ok"]


def test_a_dispute_that_asks_for_nothing_cannot_be_accepted(gm, player):
    player.send(dispute(2))
    assert "Void or amend entry 2" in gm.post("/corrections", {"edits": [accept(2)]}).json()["detail"]


def test_a_player_is_told_why_their_entry_was_corrected_to_the_same_outcome(gm, player):
    seq = player.send(act())["seq"]
    made = ok(gm.post("/corrections", {"edits": [amend(seq, act())], "reason": "Checked it."}), 201)
    assert "Checked it." in player.entry(made["seq"])["text"]


def test_a_figure_is_explained_by_what_moved_it_as_corrected(gm, player):
    first = gm.send(damage("kit", "5"))["seq"]
    gm.send(damage("kit", "1"), secret=True)
    gm.correct(amend(first, damage("kit", "2")))
    card = next(it for it in ok(player.get("/cards"))["cards"] if it["id"] == "kit")
    hp = next(it["id"] for part in card["sections"] for it in part["gauges"] if it["label"] == "HP")
    steps = ok(player.get(f"/characters/Kit/gauges/{hp}"))["steps"]
    assert [(it["before"], it["after"]) for it in steps] == [(None, "12"), ("12", "10"), ("10", "9")]
    assert "2" in steps[1]["text"] and steps[2]["text"] == steps[2]["headline"] == ""
    problem(player.get(f"/characters/Moss/gauges/{hp}"), 404, "not_found")


def test_a_players_typed_amendment_tells_the_table_nothing_of_its_line(gm, player):
    player.say(f"amend {player.send(note())['seq']} whisper I pocket the chip")
    assert disputes(gm)[0]["instead"]["text"] == "I pocket the chip"
    problem(player.post("/commands", {"line": "insert after 3 whisper I pocket the gun"}), 403, "forbidden")
    spectator = gm.new_seat("spectator")
    assert "pocket" not in spectator.get().text + spectator.get("/entries").text
