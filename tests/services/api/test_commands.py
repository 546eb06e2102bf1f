from concurrent.futures import ThreadPoolExecutor

from tests.support.commands import KIT, RAZOR, RENRAKU, act, damage, note, roll
from tests.support.edits import void
from tests.support.server import ok, problem

HACK = {"type": "universes.refresh", "character": "razor", "pool": "hacking", "authority": "renraku"}


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def event(entry, type):
    (found,) = [event for event in entry["events"] if event["type"] == type]
    return found


def test_an_entry_as_it_is_served(gm):
    entry = gm.send(act(gear="deck", skill="hacking", hampered=False), dice=[[2, 3]], ref="chat-41")
    resolved = event(entry, "neon.action_resolved")
    assert (resolved["total"], resolved["outcome"], resolved["audience"]) == (6, "costly_partial", "table")
    assert entry["text"] == " ".join(event["text"] for event in entry["events"])
    assert entry["rolls"][0].items() >= {"label": "action:kit", "sides": 6, "faces": [2, 3], "source": "table"}.items()
    assert (entry["seq"], entry["status"], entry["ref"]) == (4, "standing", "chat-41")
    assert entry == gm.entry(4)
    assert ok(gm.get())["hash"] == entry["hash"]
    gm.send(damage(), dice=[[5]])
    assert gm.state()["characters"]["kit"]["hp"] == 7 == ok(gm.get("/characters/kit"))["hp"]


def test_a_hackers_run(host):
    gm = host.new_run("universes", RAZOR, RENRAKU, options={"approval": "none", "refills_take_rest": False})
    razor = gm.new_seat("player", "razor")
    razor.send({"type": "universes.recharge", "character": "razor", "pool": "physical", "refresh": False})
    assert razor.state()["characters"]["razor"]["pools"]["physical"]["tokens"] == 4
    climb = {"type": "universes.test", "character": "razor", "skill": "athletics", "difficulty": 4, "spend": 2}
    assert event(razor.send(climb), "universes.test_resolved")["success"]
    razor.send(climb)
    assert "0 physical tokens" in problem(razor.attempt(climb), 422, "not_enough")["detail"]
    gm.send(HACK, dice=[[5, 5, 6, 1, 1, 1, 1], [4]])
    assert (
        gm.state()["authorities"]["renraku"]["detection"]["razor"].items() >= {"index": 4, "stage": "located"}.items()
    )
    assert "located" not in str(razor.state())
    assert event(
        gm.send({"type": "universes.damage", "character": "razor", "kind": "physical", "value": 9}),
        "universes.wound_taken",
    )


def test_the_dice_needed_exchange(gm):
    needed = problem(gm.attempt(roll("2d6+1d8"), dice=[[3, 4]]), 422, "dice_needed")
    assert (needed["label"], needed["count"], needed["sides"]) == ("roll#2", 1, 8)
    assert problem(gm.attempt(roll(), dice=[[3, 9]]), 422, "bad_dice")["pointer"] == "/dice/0"
    assert gm.head == 3


def test_racing_commands_are_all_applied(gm):
    sent = at_once(*[lambda: gm.send(damage(roll="1"))] * 10)
    assert sorted(entry["seq"] for entry in sent) == list(range(4, 14))
    assert gm.state()["characters"]["kit"]["hp"] == 2


def test_with_expect_one_racer_wins(gm):
    answers = at_once(*[lambda: gm.attempt(note(), expect=3)] * 6)
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 5
    assert problem(gm.attempt(note(), expect=9), 409, "stale")["seq"] == 4


def test_six_seats_sending_one_key_at_once_make_one_entry(gm):
    seats = [gm, *(gm.new_seat("player", "kit") for _ in range(5))]
    answers = at_once(*(lambda seat=seat: seat.attempt(act(), once="hook-1") for seat in seats))
    assert {(answer.status_code, answer.json()["seq"]) for answer in answers} == {(201, 4)}
    assert [answer.headers.get("idempotent-replayed") for answer in answers].count("true") == 5
    assert gm.head == 4


def test_a_replay_is_in_the_askers_own_view(host):
    gm = host.new_run("universes", RAZOR, RENRAKU)
    first = gm.send(HACK, once='"quoted"')
    again = gm.new_seat("player", "razor").send(HACK, once="quoted", expect=1)
    assert (again["seq"], len(first["rolls"]), len(again["rolls"])) == (first["seq"], 2, 1)
    assert "command" not in again
    problem(gm.new_seat("spectator").attempt(HACK, once="quoted"), 403, "forbidden")


def test_a_key_is_bound_to_its_body_and_outlives_a_void(gm):
    gm.send(KIT | {"id": "twin"}, once="k")
    assert gm.send(KIT | {"id": "twin"}, once="k")["seq"] == 4
    problem(gm.attempt(note(), once="k"), 422, "idempotency_key_reused")
    gm.correct(void(4))
    assert gm.send(KIT | {"id": "twin"}, once="k")["status"] == "voided"
    assert gm.head == 5


def test_a_refusal_does_not_use_up_its_key(gm):
    problem(gm.attempt(roll(), once="k", dice=[]), 422, "dice_needed")
    assert "idempotent-replayed" not in gm.attempt(roll(), once="k", dice=[[1, 2]]).headers
    assert gm.head == 4


def test_corrections_and_new_runs_take_keys_too(server, host, gm):
    def twice(key, path, body):
        first, second = at_once(*[lambda: key.post(path, body, headers={"Idempotency-Key": "k"})] * 2)
        assert ok(first, 201) == ok(second, 201)
        return first.json()

    assert twice(gm, "/corrections", {"edits": [void(3)]})["seq"] == gm.head == 4
    run = twice(host, "/v1/runs", {"ruleset": "neon", "name": "Once"})
    assert host.seated(run).head == 1
    assert twice(server.new_host(), "/v1/runs", {"ruleset": "neon", "name": "Once"})["id"] != run["id"]


def test_a_query_stores_nothing(host, gm):
    problem(gm.post("/queries", {"query": {"type": "neon.odds"}}), 422, "invalid")
    staffer = host.new_run("flashpoint")
    odds = ok(
        staffer.new_seat("player").post("/queries", {"query": {"type": "flashpoint.odds", "force": 4, "pool": 8}})
    )
    assert odds["answer"] and odds["seq"] == staffer.head == 1
