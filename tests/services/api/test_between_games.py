"""What a campaign keeps: from run to run, in its library, and on the way to another server."""

import json

import pytest

from tests.support.campaigns import League
from tests.support.commands import KIT, MOSS, RENRAKU, batch, damage
from tests.support.edits import amend, insert
from tests.support.server import Key, Seated, Server, ok, problem

BRING_MOSS = {"type": "bring_character", "character": "Moss"}


@pytest.fixture
def league(host):
    """Its first run has Kit, who is played, and Moss, who is played and hurt."""
    league = League(host)
    league.kits, league.mos = league.member("player", "kit"), league.member("player", "moss")
    league.first = league.run(host, "One")
    for command in (KIT, MOSS, damage("moss", "4")):
        league.first.send(command)
    return league


def test_house_rules_and_counters_go_on_unless_the_campaign_says_otherwise(host, league):
    league.first.send({"type": "set_options", "options": {"table_dice": "nobody", "approval": "all"}})
    league.first.send({"type": "set_counter", "name": "Heat", "value": 3, "audience": "gm"})
    league.first.send({"type": "set_counter", "name": "Debt", "value": 2, "character": "kit"})
    ok(host.request("PATCH", league.path, {"options": {"approval": "none"}}))
    league.run(host)
    third = league.run(host)
    state = third.state()
    assert (state["options"]["table_dice"], state["options"]["approval"]) == ("nobody", "none")
    assert [(it["name"], it["value"]) for it in state["counters"]] == [("Heat", 3), ("Debt", 2)]
    assert "Heat" not in league.kits.at(third).get("/entries").text
    assert ok(third.get("/audit"))["ok"]


@pytest.mark.parametrize("way", ["command", "batch", "insert", "request", "line"])
def test_a_latecomer_is_brought_in_any_way_and_stays_linked(host, league, way):
    second = host.at(league.run(host, characters=["Kit"]))
    assert second.check(BRING_MOSS | {"run": league.first.run})["ok"]
    match way:
        case "command":
            second.send(BRING_MOSS)
        case "batch":
            second.send(batch(BRING_MOSS | {"run": league.first.run}))
        case "insert":
            second.correct(insert(1, BRING_MOSS))
        case "request":
            problem(
                league.kits.at(second).attempt({"type": "request", "command": BRING_MOSS}), 422, "unknown_character"
            )
            second.send({"type": "grant", "request": f"q{league.mos.at(second).say('bring in Moss')['seq']}"})
        case "line":
            second.say("bring in moss")
    assert second.state()["characters"]["moss"]["hp"] == 6
    league.first.correct(amend(4, damage("moss", "1")))
    assert ok(host.get(league.path))["stale"] == [second.run]
    second.correct({"op": "recarry"})
    assert second.state()["characters"]["moss"]["hp"] == 9
    assert ok(second.get("/audit"))["ok"]


def test_a_run_where_someone_last_played_is_not_erased_unnoticed(host, league):
    second = league.run(host)
    league.run(host, characters=["Kit"])
    assert "Moss last played" in host.at(second).delete().json()["detail"]
    ok(host.at(second).delete(roll_back=True), 204)


def test_the_seats_of_a_run_that_becomes_a_campaign_are_members(host, gm, player):
    League(host, from_run=gm.run)
    assert ok(Key(host.server, player.key).get("/v1/me"))["kind"] == "member"


def test_an_encounter_is_kept_and_brought_in_hidden_by_name(host):
    league = League(host, "universes")
    sam, first = league.member("player"), league.run(host)
    first.send(RENRAKU | {"name": "Renraku"})
    first.send({"type": "universes.add_node", "name": "Vault", "authority": "Renraku", "security": 3})
    first.say("spawn 2 guards")
    first.say("place guard 1 at 3, 4")
    wanted = {"name": "The vault", "run": first.run, "characters": ["Guard 1", "Guard 2"], "things": ["Vault"]}
    kept = ok(host.post(f"{league.path}/library", wanted), 201)
    assert kept["contents"] == ["Vault", "Renraku", "Guard 1", "Guard 2"]
    problem(sam.get(f"{league.path}/library"), 403, "forbidden")

    second = host.at(league.run(host))
    for _ in range(2):
        second.say("bring in the vault")
    state = second.state()
    assert sorted(it["name"] for it in state["characters"].values()) == [f"Guard {n}" for n in (1, 2, 3, 4)]
    assert {it["authority"] for it in state["nodes"].values()} == set(state["authorities"]) and len(state["nodes"]) == 2
    assert state["stances"][second.id_of("Guard 1")]["at"] == {"x_cm": 300, "y_cm": 400}
    seen = "".join(sam.at(second).get(it).text for it in ("/state", "/entries"))
    assert not any(word in seen for word in ("Guard", "Vault", "Renraku"))
    second.say("reveal guard 1")
    assert "Guard 1" in sam.at(second).get("/cards").text
    ok(host.delete(f"{league.path}/library/{kept['id']}"), 204)
    assert ok(host.get(f"{league.path}/library"))["items"] == []


@pytest.fixture
def empty(tmp_path):
    with Server(tmp_path / "empty.db") as server:
        yield server


def sheets(key, path):
    return {it["id"]: it["card"] for it in ok(key.get(f"{path}/characters"))["characters"]}


def test_a_campaign_moves_whole_to_an_empty_server_and_plays_on(host, empty):
    league = League(host, "cp2020")
    first = league.run(host, "One")
    for id in ("vee", "oda", "doomed", "late"):
        league.member("player", id)
    for id in ("vee", "oda", "doomed"):
        first.send({"type": "spawn", "template": "solo", "name": id.title(), "ids": [id]})
    hurt = first.send({"type": "adjust", "character": "vee", "figure": "wounds", "to": 3, "reason": "A fall"})
    second = league.run(host, "Two", characters=["Vee", "Doomed"])
    second.send({"type": "spawn", "template": "solo", "name": "Late", "ids": ["late"]})
    second.send({"type": "adjust", "character": "doomed", "figure": "dead", "to": True, "reason": "A longer fall"})
    second.send({"type": "close_run"})
    third = league.run(host, "Three")
    assert set(third.state()["characters"]) == {"vee", "oda", "late"}
    first.correct(amend(hurt["seq"], hurt["command"] | {"to": 1}))
    ok(host.post(f"{league.path}/library", {"name": "Rival", "run": third.run, "characters": ["Oda"]}), 201)
    file, other = host.get(f"{league.path}/export").content, empty.new_host()

    cut = other.post("/v1/campaigns/import", content=file[: file.rindex(b"\n", 0, -1)])
    assert "Three" in problem(cut, 422, "bad_export")["detail"]
    assert ok(other.get("/v1/runs"))["runs"] == ok(other.get("/v1/campaigns"))["campaigns"] == []
    assert "one run" in other.post("/v1/campaigns/import", content=first.export()).json()["detail"]
    assert all(it["id"] for it in json.loads(file.splitlines()[0])["members"]) and b"key_hash" not in file

    moved = ok(other.post("/v1/campaigns/import", content=file.replace(b"\n", b"\r\n")), 201)
    path, (_, two, three) = f"/v1/campaigns/{moved['id']}", moved["runs"]
    assert sheets(other, path) == sheets(host, league.path)
    assert [(it["name"], it["closed"]) for it in moved["runs"]] == [("One", False), ("Two", True), ("Three", False)]
    assert moved["stale"] == [two["id"], three["id"]]
    for run in (two, three):
        Seated(empty, other.key, run["id"], None).correct({"op": "recarry"})
    fourth = other.seated(ok(other.post(f"{path}/runs", {"name": "Four"}), 201))
    assert Key(empty, moved["members"][0]["key"]).at(fourth).state()["characters"]["vee"]["wounds"] == 1
    assert "Oda 2" in other.at(fourth).say("bring in rival")["text"]


def test_a_sheet_is_edited_and_a_players_edit_shows_just_what_differs(gm, player):
    gm.send(damage("kit", "2"))
    edit = {"type": "edit_sheet", "character": "kit", "changes": {"skills": ["hacking", "driving"], "max_hp": 9}}
    checked = gm.check(edit)
    assert checked["changes"] == ["Kit's maximum HP would go from 12 to 9.", "Kit's skills would gain driving."]
    assert checked["warnings"] == ["HP would be 10, over its maximum of 9."]
    assert "card" not in player.check({"type": "request", "command": edit | {"character": "moss"}})
    problem(player.attempt(edit), 403, "forbidden")
    gm.send({"type": "grant", "request": f"q{player.send({'type': 'request', 'command': edit})['seq']}"})
    assert [gm.state()["characters"]["kit"][it] for it in ("hp", "skills")] == [10, ["hacking", "driving"]]
    for changes in ({"hidden": True}, {"max_hp": -1}, {"max_hp": 1.5}, {}):
        problem(gm.attempt(edit | {"changes": changes}), 422, "invalid")


def test_a_line_that_lacks_its_actor_is_for_the_one_who_is_chosen(host):
    gm = host.new_run("cp2020")
    for name in ("Vee", "Mutt", "Oda"):
        gm.send({"type": "spawn", "template": "solo", "name": name, "ids": [name.lower()]})
    command = ok(gm.post("/commands/check", {"line": "shoot vee", "character": "Mutt"}))["command"]
    assert (command["character"], command["target"]) == ("mutt", "vee")
    command = ok(gm.post("/commands/check", {"line": "oda shoots vee", "character": "Mutt"}))["command"]
    assert command["character"] == "oda"


def test_the_gm_is_warned_before_time_kills_someone(host):
    gm = host.new_run("cp2020", {"type": "spawn", "template": "solo", "name": "Vee"})
    gm.send({"type": "adjust", "character": "Vee", "figure": "wounds", "to": 20, "reason": "Mortal"})
    checked = gm.check({"type": "advance_time", "hours": 1}, odds=True)
    assert "odds" not in checked
    assert [it.partition(" (")[0] for it in checked["warnings"]] == ["Vee may die in that time"]


def test_words_typed_into_a_sheet_can_be_removed(gm):
    gear = [{"name": "Zebulon's deck", "grade": "street"}]
    edit = {"type": "edit_sheet", "character": "kit", "changes": {"gear": gear}}
    gm.send({"type": "redact", "seqs": [gm.send(edit)["seq"]], "words": "Zebulon"})
    assert gm.state()["characters"]["kit"]["gear"][0]["name"] == "[removed]'s deck"
    assert b"Zebulon" not in gm.export() and ok(gm.get("/audit"))["ok"]


def test_a_polite_word_does_not_turn_a_hidden_library_item_into_a_visible_template(host, league):
    ok(host.post(f"{league.path}/library", {"name": "Guard", "run": league.first.run, "characters": ["Kit"]}), 201)
    for line in ("bring in guard please", "bring in a guard", "Bring in the guard, please."):
        assert host.at(league.first).say(line)["secret"]
    assert set(league.kits.at(league.first).state()["characters"]) == {"kit", "moss"}
    ok(host.post(f"{league.path}/library", {"name": "Twin", "run": league.first.run, "characters": ["Moss"]}), 201)
    fresh = host.at(league.run(host, characters=["Kit"]))
    assert [it["name"] for it in fresh.say("bring in 2 twins")["command"]["commands"]] == ["Moss 1", "Moss 2"]
    for line in ("bring in 2 guards", "bring in two more guards", "bring in guard x2"):
        assert len(host.at(league.first).say(line)["command"]["commands"]) == 2
    host.at(league.first).say("bring in guard named Bob", 422)
    assert set(league.kits.at(league.first).state()["characters"]) == {"kit", "moss"}


def test_the_library_replaces_nothing_unasked_and_loses_redacted_words(host, league):
    first, library = host.at(league.first), f"{league.path}/library"
    added = first.send(KIT | {"id": "rival", "name": "Zebulon"})
    wanted = {"name": "Zebulon", "run": first.run, "characters": ["Zebulon"]}
    ok(host.post(library, wanted), 201)
    problem(host.post(library, wanted), 422, "duplicate_id")
    ok(host.post(library, wanted | {"replace": True}), 201)
    first.send(damage("rival", "3"))
    first.send({"type": "redact", "seqs": [added["seq"]], "words": "Zebulon"})
    assert "Zebulon" not in host.get(library).text + host.get(f"{league.path}/export").text
    (item,) = ok(host.get(library))["items"]
    (brought,) = first.say(f"bring in {item['name']}")["command"]["commands"]
    assert brought["sheet"]["hp"] == brought["sheet"]["max_hp"]
