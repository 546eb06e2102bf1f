import json
from functools import partial

from tests.support.campaigns import League
from tests.support.commands import GHOST, KIT, MOSS, act, damage, dispute, note
from tests.support.edits import insert, revert, void
from tests.support.forgery import edited
from tests.support.server import Key, Seated, ok, problem, shadowlog

RECARRY = {"op": "recarry"}


def stale(*runs):
    return [any(link["stale"] for link in ok(run.get())["carried_from"]) for run in runs]


def test_an_award_voided_in_run_2_is_carried_through_to_run_5_with_every_die_unchanged(host):
    league = League(host, "sr4", options={"skill_cap": 9})
    gms = [league.member("gm"), league.member("gm")]
    sam = league.member("player", "sam")
    league.member("player", "wren")
    runs = []
    for number, party in enumerate([None, ["sam"], None, ["sam"], None], 1):
        run = league.run(gms[number % 2], f"Run {number}", characters=party)
        for name in ("Sam", "Wren", "Guard") if number == 1 else ():
            run.send({"type": "spawn", "template": "guard", "name": name, "ids": [name.lower()]})
        award = run.send({"type": "sr4.award", "character": "sam", "karma": 10 if number == 2 else 1})
        sam.at(run).send({"type": "roll", "dice": "8d6", "character": "sam"})
        run.send({"type": "close_run"})
        runs.append((run, award["seq"]))
    (_, _), (second, award), *later = runs
    later = [run for run, _ in later]
    assert [sorted(run.state()["characters"]) for run in later] == [["sam", "wren"], ["sam"], ["sam", "wren"]]
    assert later[-1].state()["options"]["skill_cap"] == 9
    karma = later[-1].state()["characters"]["sam"]["karma"]
    dice = [[entry["rolls"] for entry in run.entries()] for run in later]

    assert [it["name"] for it in second.preview(void(award))["downstream"]] == ["Run 3", "Run 4", "Run 5"]
    assert second.preview(void(award + 1))["downstream"] == []
    second.correct(void(award))
    assert stale(second, *later) == [False, True, True, True]
    assert "Run 3" in problem(later[1].post("/corrections", {"edits": [RECARRY]}), 422, "bad_edit")["detail"]
    for run in later:
        made = run.correct(RECARRY)
    assert stale(*later) == [False] * 3
    assert later[-1].state()["characters"]["sam"]["karma"] == karma - 10
    assert [[entry["rolls"] for entry in run.entries()][:-1] for run in later] == dice
    later[-1].correct(revert(made["seq"]))
    assert (stale(later[-1]), later[-1].state()["characters"]["sam"]["karma"]) == ([True], karma)
    assert all(ok(run.get("/audit"))["ok"] for run in later)


def test_a_late_arrival_is_linked_to_their_run_and_follows_its_corrections(host, gm, tmp_path):
    hurt = gm.send(damage(roll="5"))
    other = host.new_run("neon", MOSS)
    problem(other.attempt({"type": "bring_character", "run": gm.run, "character": "Kit"}), 404, "not_found")
    brought = host.at(other).send({"type": "bring_character", "run": gm.run, "character": "Kit"})
    assert (brought["command"]["seq"], brought["command"]["hash"]) == (4, hurt["hash"])
    assert "still in the open run" in brought["warnings"][0]
    other.send(damage(roll="7"))
    gm.correct(insert(4, {"type": "neon.heal", "character": "kit", "roll": "2"}))
    assert [it["seq"] for it in other.preview(RECARRY)["changed"]] == [4]
    other.correct(RECARRY)
    assert other.state()["characters"]["kit"]["hp"] == 2

    files = [tmp_path / "later.jsonl", tmp_path / "earlier.jsonl"]
    for file, run in zip(files, (other, gm), strict=True):
        file.write_bytes(run.export())
    assert "not checked" in shadowlog("verify", files[0]).stdout
    assert "1 character came from" in shadowlog("verify", *files).stdout


def test_verify_catches_a_sheet_that_was_improved_on_its_way(host, gm, tmp_path):
    later = host.new_run(characters_from=gm.run)
    forged = edited(later.export().splitlines(), 1, lambda it: it["events"][2]["sheet"].update(hp=99), rehash=True)
    (tmp_path / "later.jsonl").write_bytes(b"\n".join(forged))
    (tmp_path / "earlier.jsonl").write_bytes(gm.export())
    assert shadowlog("verify", tmp_path / "later.jsonl").returncode == 0
    assert "sheet of Kit" in shadowlog("verify", tmp_path / "later.jsonl", tmp_path / "earlier.jsonl").stdout


def test_a_party_from_two_runs_keeps_its_remaining_time(host):
    dose = {"type": "sr4.take_hit", "character": "sam", "substance": "cram", "kind": "stimulant", "lasts": {"hours": 8}}
    early = host.new_run(
        "sr4", {"type": "spawn", "template": "guard", "name": "Sam"}, dose | {"bonuses": {"reaction": 1}}
    )
    late = host.new_run(
        "sr4", {"type": "spawn", "template": "guard", "name": "Wren"}, {"type": "advance_time", "days": 9}
    )
    run = host.new_run("sr4", characters_from=[early.run, {"run": late.run, "characters": ["wren"]}])
    ended = [
        any(it["type"] == "sr4.high_ended" for it in run.send({"type": "advance_time", "hours": n})["events"])
        for n in (7, 1)
    ]
    assert ended == [False, True]
    twice = {"ruleset": "sr4", "name": "x", "characters_from": [early.run, run.run]}
    assert "two runs" in problem(host.post("/v1/runs", twice), 422, "duplicate_id")["detail"]


def test_a_run_becomes_a_campaigns_first_and_its_keys_go_on_working(host, gm, player):
    gm.send({"type": "set_options", "options": {"table_dice": "all"}})
    league = League(host, None, from_run=gm.run)
    assert ok(Key(host.server, player.key).get("/v1/me")).items() >= {"run": gm.run, "campaign": league.id}.items()
    player.send(act())
    second = league.run(Key(host.server, gm.key, gm.id))
    assert "Kit is still in the open run" in league.opened["warnings"][0]
    assert list(second.state()["characters"]) == ["kit"]
    ok(host.at(gm).delete(), 204)
    assert player.at(second).send(act(), dice=[[6, 6]])["by"]["seat"] == player.id


def test_a_member_sees_no_more_than_a_seat_and_another_host_nothing(server, host):
    league = League(host)
    gm, kits = league.member("gm"), league.member("player", "kit")
    run = league.run(gm)
    for command in (KIT, MOSS, GHOST, act("ghost")):
        run.send(command)
    run.send(note("The Ghost waits."), secret=True)
    run.send(dispute(6))
    second = league.run(gm, characters=["kit", "moss", "ghost"])
    run.correct(insert(6, damage("moss", "1")))
    told = [kits.get(league.path + part).text for part in ("", "/characters")] + [
        kits.at(it).get(part).text for it in (run, second) for part in ("", "/recap")
    ]
    assert "ghost" not in " ".join(told).lower()
    assert [it["open_disputes"] for seat in (kits, gm) for it in ok(seat.get(league.path))["runs"][:1]] == [0, 1]
    assert stale(second, kits.at(second)) == [True, False]
    cards = {it["id"]: it["card"] for it in ok(kits.get(f"{league.path}/characters"))["characters"]}
    assert (bool(cards["kit"]["sections"]), cards["moss"]["sections"]) == (True, [])
    for method, part in (
        ("GET", "/members"),
        ("POST", "/runs"),
        ("PATCH", ""),
        ("DELETE", ""),
        ("POST", f"/members/{gm.id}/key"),
    ):
        problem(kits.request(method, league.path + part, {"name": "x"} if method != "GET" else None), 403, "forbidden")

    stranger, elsewhere = server.new_host(), host.new_run()
    for part in ("", "/members", "/characters"):
        problem(stranger.get(league.path + part), 404, "not_found")
    problem(stranger.post("/v1/campaigns", {"name": "x", "from_run": elsewhere.run}), 404, "not_found")
    problem(gm.at(elsewhere).get(), 404, "not_found")
    assert ok(stranger.get("/v1/campaigns"))["campaigns"] == ok(stranger.get("/v1/feed"))["items"] == []


def test_a_granted_character_is_the_members_in_every_run(host):
    league = League(host)
    gm, newcomer = league.member("gm"), league.member("player")
    first = league.run(gm)
    newcomer.at(first).say("play fixer")
    first.say("grant")
    second = league.run(gm)
    assert newcomer.at(second).say("act haggle")["seq"] == 2
    assert league.roster(newcomer) == {first.id_of("fixer"): second.run}
    ok(host.delete(league.path), 204)
    problem(newcomer.at(second).get(), 401, "unauthorized")
    assert ok(host.at(second).get())["campaign"] is None


def test_a_new_key_stops_the_old_one_with_its_tickets_and_streams(server, host, gm, player):
    league = League(host)
    chief, member = league.member("gm"), league.member("player")
    ticket = ok(player.post("/tickets"), 201)["ticket"]
    with player.stream(after=3) as stream:
        key = ok(gm.post(f"/seats/{player.id}/key"), 201)["key"]
        assert not any(stream)
    problem(server.http.get(f"{gm.prefix}/stream", params={"ticket": ticket}), 401, "unauthorized")
    assert Seated(server, key, gm.run, player.id).send(act())["seq"] == 4
    problem(chief.post(f"{league.path}/members/{league.member('gm').id}/key"), 403, "forbidden")
    for old, by, path in (
        (member, chief, f"{league.path}/members/{member.id}/key"),
        (host, server.admin, f"/v1/hosts/{host.id}/key"),
    ):
        new = Key(server, ok(by.post(path), 201)["key"])
        problem(old.get(league.path), 401, "unauthorized")
        assert ok(new.get(league.path))["id"] == league.id


def test_a_seat_hears_that_it_has_changed_and_why_its_stream_ends(server, host, gm, player):
    def notices(seat, *acts):
        with server.http.stream(
            "GET", f"{gm.prefix}/stream?after=3", headers={"Authorization": f"Bearer {seat.key}"}
        ) as it:
            lines = (line for line in it.iter_lines() if line.startswith("data:"))
            return [json.loads(next(lines)[5:]) for act in acts if act().is_success]

    changing = partial(gm.request, "PATCH", f"/seats/{player.id}", {"characters": ["moss"]})
    changed, revoked = notices(player, changing, partial(gm.delete, f"/seats/{player.id}"))
    assert (changed["characters"], revoked) == (["moss"], {"reason": "revoked"})
    assert notices(gm, host.at(gm).delete) == [{"reason": "erased"}]


def test_runs_are_renamed_and_found(host):
    runs = [host.new_run(name=name, ref=f"ref-{i}") for i, name in enumerate(("Café Noir", "Dock job", "Noir II"))]
    runs[0].send({"type": "close_run"})
    runs[1].send(dispute(1))
    assert ok(runs[2].request("PATCH", "", {"name": "Last dock", "ref": None}))["name"] == "Last dock"

    def found(**how):
        return [it["name"] for it in ok(host.get("/v1/runs", **how))["runs"]]

    assert (found(q="cafe"), found(q="DOCK", order="newest")) == (["Café Noir"], ["Last dock", "Dock job"])
    assert found(closed=True) == found(ref="ref-0") == ["Café Noir"] and found(ref="ref-2") == []
    assert found(disputed=True) == ["Dock job"]
    page = ok(host.get("/v1/runs", order="newest", limit=1))
    assert page["more"] and found(order="newest", after=page["next"]) == ["Dock job", "Café Noir"]
    assert ok(host.post("/v1/runs/import", content=runs[2].export()), 201)["name"] == "Last dock"


def test_the_recap_tells_the_story_by_day_as_corrected(gm, player):
    gm.send(note("Rain on the *docks*."))
    gm.correct(void(gm.send(damage(roll="3"))["seq"]))
    gm.send(note("The mole is Moss."), secret=True)
    gm.send({"type": "advance_time", "days": 1})
    player.send(note("- I want out"))
    gm.send(act(), dice=[[4, 4]])
    assert player.get("/recap", headers={"Accept": "text/markdown"}).text.split("\n\n") == [
        "# A run",
        "## Day 1",
        r"Rain on the \*docks\*.",
        "## Day 2",
        r"> **Kit's player:** \- I want out",
        "- Kit tries to crack the lock: 8, a partial success.\n",
    ]
    assert "The mole" not in gm.get("/recap").text + gm.get("/recap", format="markdown").text
    assert "The mole is Moss." in [beat["text"] for beat in ok(gm.get("/recap", secrets=True))["days"][0]["beats"]]
