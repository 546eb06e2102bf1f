from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tests.support.backends import eventually
from tests.support.commands import GHOST, act, damage, note
from tests.support.edits import insert, void
from tests.support.server import ok, problem


def seqs(entries):
    return [entry["seq"] for entry in entries]


def hp(state):
    return state["characters"]["kit"]["hp"]


def readers(server):
    return float(server.admin.get("/metrics").text.split("\nshadowlog_readers ")[1].split()[0])


def test_the_past_as_the_table_saw_it_and_as_it_stands_today(gm):
    gm.send(damage(roll="5"))
    gm.send(damage(roll="1"))
    gm.correct(void(4))
    gm.send(note())
    assert [hp(gm.state(at=at)) for at in (3, 4, 5, 6, 7)] == [12, 7, 6, 11, 11]
    assert [hp(gm.state(at=at, history="corrected")) for at in (3, 4, 5, 6, 7)] == [12, 12, 11, 11, 11]


def test_the_etag_follows_the_state_and_the_seat(gm, player):
    etag = {"If-None-Match": gm.get("/state").headers["etag"]}
    assert gm.get("/state", headers=etag).status_code == 304
    assert player.get("/state", headers=etag).status_code == 200
    gm.send(note())
    assert gm.get("/state", headers=etag).status_code == 200


def test_pages_and_filters(gm, player):
    for command in (act(), act("moss"), damage("moss"), GHOST, act("ghost"), note()):
        gm.send(command)
    page = ok(player.get("/entries", after=5, limit=2))
    assert (seqs(page["entries"]), page["seq"], page["next"], page["more"]) == ([6, 7], 9, 7, True)
    assert page["entries"][1] == {"seq": 7, "hash": gm.entry(7)["hash"], "hidden": True}
    assert seqs(gm.entries(character="moss", limit=2)) == [3, 5, 6]
    assert (
        seqs(gm.entries(after=3, upto=5, limit=1)) == seqs(gm.entries(event="neon.action_resolved", upto=7)) == [4, 5]
    )
    assert seqs(gm.entries(event="neon.action_resolved")) == [4, 5, 8]
    assert seqs(gm.entries(event="neon.action_resolved", character="moss")) == [5]
    assert seqs(player.entries(event="neon.action_resolved")) == [4, 5]
    assert player.entries(character="ghost") == []


def test_a_long_poll_waits_for_an_entry_that_it_wants(server, gm):
    assert ok(gm.get("/entries", after=3, wait=0.05))["entries"] == []
    eventually(lambda: readers(server) == 0)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(gm.get, "/entries", after=3, wait=20, character="kit")
        eventually(lambda: readers(server) == 1)
        gm.send(note())
        gm.send(act())
        assert seqs(ok(waiting.result())["entries"]) == [5]


def test_a_stream_catches_up_goes_live_and_pings(gm):
    with gm.stream() as entries:
        assert seqs(islice(entries, 3)) == [1, 2, 3]
        sent = gm.send(act())
        assert next(filter(None, entries)) == sent
        assert next(entries) is None
    with gm.stream(headers={"Last-Event-ID": "3"}, after=1) as entries:
        assert next(entries)["seq"] == 4


def test_a_live_client_learns_from_the_correction_what_to_redraw(gm, player):
    gm.send(act())
    with player.stream(after=4) as entries:
        gm.correct(void(2))
        assert next(filter(None, entries))["corrects"] == [
            {"seq": 2, "status": "voided"},
            {"seq": 4, "status": "dropped"},
        ]


def test_a_stream_ends_with_its_seat_its_host_or_its_run(server, host, gm, player):
    for seat, end in [
        (player, lambda: gm.delete(f"/seats/{player.id}")),
        (host.at(gm), lambda: server.admin.delete(f"/v1/hosts/{host.id}")),
        (gm, lambda: server.admin.at(gm).delete()),
    ]:
        with seat.stream(after=3) as entries:
            ok(end(), 204)
            assert len(list(islice(entries, 5))) < 5
    eventually(lambda: readers(server) == 0)


def test_a_characters_history_says_why(gm, player):
    gm.send(damage(roll="5"))
    gm.send(damage("moss", "5"))
    gm.send(damage(roll="1"), secret=True)
    gm.correct(insert(3, damage(roll="2")))
    history = ok(player.get("/characters/kit/history"))["history"]
    assert seqs(history) == [2, 7, 4, 6]
    assert [(c["path"], c["before"], c["after"]) for it in history[1:] for c in it["changes"]] == [
        ("hp", 12, 10),
        ("hp", 10, 5),
        ("hp", 5, 4),
    ]
    assert history[2]["entry"]["text"] == "Kit takes 5 damage to hp. Kit is now hurt." and history[3]["entry"]["hidden"]
    page = ok(player.get("/characters/kit/history", after=7, limit=1))
    assert (seqs(page["history"]), page["more"]) == ([4], True)
    assert [c["path"] for c in ok(player.get("/characters/moss/history"))["history"][1]["changes"]] == ["condition"]
    gm.send(GHOST)
    problem(player.get("/characters/ghost/history"), 404, "not_found")


def test_cards_and_trends(gm, player):
    gm.send(damage(roll="5"))
    gm.send(damage("moss", "5"))
    kit, moss = ok(player.get("/cards"))["cards"]
    assert kit["sections"][0]["gauges"][0].items() >= {"label": "HP", "value": 7, "limit": 12}.items()
    assert (moss["subtitle"], moss["sections"]) == ("hurt", [])
    assert [(t["card"], t["label"], t["points"]) for t in ok(player.get("/trends"))["trends"]] == [
        ("Kit", "HP", [[2, 12], [4, 7]])
    ]


def test_a_long_run_reads_the_same_through_its_snapshots(host, gm):
    for _ in range(205):
        gm.send({"type": "adjust", "character": "kit", "figure": "hp", "by": 1, "reason": "rest"})
    gm.correct(void(100))
    for _ in range(2):
        host.new_run()  # pushes it out of the cache
    assert hp(gm.state()) == 12 + 204
    assert [hp(gm.state(at=at)) for at in (199, 200, 201)] == [208, 209, 210]
    assert [hp(gm.state(at=at, history="corrected")) for at in (99, 200, 201)] == [108, 208, 209]
    assert seqs(gm.entries(limit=50)) == list(range(1, 210))


def test_kept_trends_follow_a_correction_and_a_redaction(gm, player):
    def hp(seat):
        return {it["card"]: it["points"] for it in ok(seat.get("/trends"))["trends"] if it["label"] == "HP"}

    first = gm.send(damage("kit", "2"))["seq"]
    gm.send(damage("kit", "3"))
    gm.send(damage("moss", "1"))
    assert hp(player) == {"Kit": [[2, 12], [first, 10], [first + 1, 7]]}
    assert hp(gm).keys() == {"Kit", "Moss"}
    gm.correct(void(first))
    assert hp(gm)["Kit"] == hp(player)["Kit"] == [[2, 12], [first + 1, 9]]
    gm.send({"type": "redact", "character": "moss"})
    assert hp(gm).keys() == {"Kit", "[removed]"}
