"""Playing without knowing the rules, through the real server."""

from itertools import islice

from tests.support.commands import GHOST, act, damage, note
from tests.support.edits import amend, void
from tests.support.server import ok, problem


def test_a_player_with_no_character_asks_for_one_and_plays_it(host):
    gm = host.new_run("neon")
    player = gm.new_seat("player", name="Sam")
    first = ok(player.get("/actions"))["actions"][0]
    assert first["label"] == "Play Netrunner"
    assert player.send(first["command"])["headline"].startswith("Sam waits for the GM")
    assert gm.say("grant")["table_headline"] == "Netrunner joins the run. Sam plays Netrunner."
    assert ok(player.get("/completions", line="act break in with cyb"))["completions"][0]["line"].endswith("cyberdeck ")
    assert player.say("act break in with cyberdeck")["headline"].startswith("Netrunner tries to break in")
    first = ok(player.get("/actions", character="NETRUNNER"))["actions"][0]
    assert first["command"]["character"] == gm.id_of("netrunner")


def test_a_check_stores_nothing_and_gives_the_problem_that_sending_would(gm, player):
    found = player.check("act jump with deck", odds=True)
    assert (found["ok"], found["command"]["gear"], found["margin_ppm"]) == (True, "deck", 0)
    assert abs(sum(it["ppm"] for it in found["odds"]) - 10**6) <= 2
    sent = problem(player.attempt(act(gear="dek")), 422, "unknown_id")
    assert player.check(act(gear="dek"))["problem"] == {
        key: sent[key] for key in ("code", "detail", "pointer", "choices")
    }
    assert sent["choices"] == [{"value": "deck", "label": "deck"}]
    assert player.say("help act", 200)["help"] == player.check("help act")["help"]
    assert gm.head == 3


def test_names_work_in_corrections_and_4_point_0_is_4(gm):
    gm.send({"type": "advance_time", "hours": 4.0})
    gm.correct(amend(4, damage("Moss", "3")))
    assert gm.state()["characters"]["moss"]["hp"] == 7


def test_an_unknown_query_parameter_is_refused(gm, player):
    for parameter in ({"acting_as": player.id}, {"dry_run": "true"}):
        problem(gm.post("/commands", {"command": note()}, **parameter), 422, "invalid")
    assert ok(gm.get("/state", _="1"))["seq"] == 3


def test_a_stream_can_bring_the_cards_and_the_corrected_entries(gm, player):
    with player.stream(after=3, include="cards,corrected") as stream:
        gm.send(damage(roll="5"), secret=True)
        gm.send(GHOST)
        gm.send(damage("moss", "1"))
        ok(gm.post("/corrections", {"edits": [void(6)], "secret": True}), 201)
        gm.send({"type": "remove_character", "character": "moss"})
        hurt, ghost, _, corrected, gone = heard = list(islice(filter(None, stream), 5))
    assert [(card["id"], card["health"]) for card in hurt["cards"]] == [("kit", {"value": 7, "max": 12})]
    assert (ghost["cards"], gone["cards_gone"]) == ([], ["moss"])
    assert corrected["hidden"] and [it["status"] for it in corrected["corrected"]] == ["voided"]
    assert [it["cards"] for it in player.entries(after=3, include="cards", limit=2)] == [it["cards"] for it in heard]


def test_large_answers_are_compressed(server, gm):
    assert server.http.get("/v1/rulesets/neon").headers["content-encoding"] == "gzip"
    assert "content-encoding" not in gm.get().headers


def test_a_saved_character_arrives_whole_in_another_run(host, gm, player):
    gm.send(damage(roll="5"))
    file = player.get("/characters/kit/file").content
    problem(player.get("/characters/moss/file"), 403, "forbidden")
    other = host.new_run("neon")
    ok(other.post("/characters/import", content=file.decode().encode("utf-16")), 201)
    assert ok(other.get("/characters/kit")) == gm.state()["characters"]["kit"] | {"id": other.id_of("kit")}
    assert (
        "from neon" in problem(host.new_run("sr4").post("/characters/import", content=file), 422, "invalid")["detail"]
    )
    assert "cut off" in problem(other.post("/characters/import", content=file[:-9]), 422, "invalid")["detail"]


def test_the_catalogue_describes_every_field_in_its_natural_order(server):
    catalogue = ok(server.http.get("/v1/rulesets/neon"))
    assert all(field["description"] for item in catalogue["commands"] for field in item["fields"])
    give = next(item for item in catalogue["commands"] if item["type"] == "neon.give_gear")
    assert (give["label"], give["group"], give["actor"]) == ("Give gear", "Characters", "character")
    assert [it["value"] for it in give["fields"][2]["values"]] == [
        "baseline",
        "street",
        "cutting_edge",
        "bleeding_edge",
    ]
