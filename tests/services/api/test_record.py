import json

import msgspec

from shadowlog_domain.core.verify.audit import audit
from tests.support.commands import RAZOR, RENRAKU, act, damage, dispute, note
from tests.support.edits import insert, restore, revert, rewind, void
from tests.support.forgery import another_outcome, edited
from tests.support.server import ok, problem
from tests.support.tours import RULESETS


def hack(**more):
    return {"type": "universes.test", "character": "razor", "skill": "hacking", "difficulty": 4, "spend": 1} | more


def kinds(entry):
    return [event["type"] for event in entry.get("events", ())]


def test_a_disputed_refresh_is_voided_and_restored(host):
    gm = host.new_run("universes", RAZOR, RENRAKU, options={"approval": "none", "refills_take_rest": False})
    razor = gm.new_seat("player", "razor")
    refresh = {"type": "universes.refresh", "character": "razor", "pool": "hacking", "authority": "renraku"}
    gm.send(refresh, dice=[[5, 6, 5, 1, 2, 3, 4], [5]])  # 4
    razor.send(hack())  # 5
    razor.send(hack(difficulty=5, spend=2))  # 6
    gm.send({"type": "universes.damage", "character": "razor", "kind": "physical", "value": 9})  # 7
    first, first_entries = gm.state(), gm.entries()
    assert first["authorities"]["renraku"]["detection"]["razor"]["stage"] == "located"

    razor.send(dispute(4))
    assert [it["seq"] for it in ok(razor.get())["disputes"]] == [4]
    preview = gm.preview(void(4))
    assert ([it["seq"] for it in preview["dropped"]], preview["changed"], gm.head) == ([5, 6], [], 8)
    assert any(it["path"].startswith("authorities.renraku.detection") for it in preview["diff"])
    for confirm in (None, "0" * 64):
        report = problem(gm.post("/corrections", {"edits": [void(4)], "confirm": confirm}), 409, "preview_needed")
        assert report.items() >= preview.items()
    gm.send(note())
    ok(gm.post("/corrections", {"edits": [void(4)], "confirm": preview["confirm"], "reason": "Agreed"}), 201)

    assert [gm.entry(seq)["status"] for seq in (4, 5, 6, 7)] == ["voided", "dropped", "dropped", "standing"]
    assert gm.state()["authorities"]["renraku"]["detection"]["razor"] == {"index": 0, "stage": "unnoticed"}
    assert gm.state()["characters"]["razor"]["wounds"] == first["characters"]["razor"]["wounds"] != []
    assert ok(razor.get())["disputes"] == []

    gm.correct(restore(4))
    assert gm.state() == first
    for before, after in zip(first_entries, gm.entries(), strict=False):
        assert after.items() >= before.items()
    assert "detection" not in json.dumps(razor.entries())
    assert "universes.detection_rolled" in kinds(gm.entry(4))


def test_a_forgotten_recharge_turns_a_failure_into_a_success(host):
    gm = host.new_run("universes", RAZOR)
    failed = gm.send({"type": "universes.test", "character": "razor", "skill": "athletics", "difficulty": 4})
    gm.correct(insert(2, {"type": "universes.recharge", "character": "razor", "pool": "physical", "refresh": False}))
    assert (failed["events"][-1]["success"], gm.entry(3)["events"][-1]["success"]) == (False, True)
    assert gm.state()["characters"]["razor"]["pools"]["physical"]["tokens"] == 2


def test_a_correction_with_no_knock_on_commits_at_once_but_a_rewind_never_does(gm):
    gm.send(damage())
    problem(gm.post("/corrections", {"edits": [rewind(3)]}), 409, "preview_needed")
    ok(gm.post("/corrections", {"edits": [void(4)]}), 201)
    assert problem(gm.post("/corrections", {"edits": [void(4)]}), 422, "bad_edit")["pointer"] == "/edits/0"


def test_a_secret_dispute_is_not_in_a_players_summary(gm, player):
    gm.send(dispute(2), secret=True)
    assert (len(ok(gm.get())["disputes"]), ok(player.get())["disputes"]) == (1, [])


def test_dice_are_sealed_until_revealed_and_the_secret_is_only_in_the_export(gm):
    gm.send(act())
    assert ok(gm.get("/audit"))["dice"] == {"checked": 0, "sealed": 2, "table": 0}
    revealed = gm.send({"type": "reveal_dice"})
    gm.send(damage())
    assert json.loads(gm.export().splitlines()[5])["revealed"] not in json.dumps([revealed, gm.entries()])
    assert ok(gm.get("/audit"))["dice"] == {"checked": 2, "sealed": 1, "table": 0}
    gm.send({"type": "close_run"})
    assert ok(gm.get("/audit")).items() >= {"ok": True, "dice": {"checked": 3, "sealed": 0, "table": 0}}.items()
    assert ok(gm.get())["closed"]
    problem(gm.attempt(note()), 422, "run_closed")


def test_a_fork_copies_entries_and_nothing_else(host, gm, player):
    gm.send(damage(), once="k")
    gm.send(note())
    made = ok(host.at(gm).post("/forks", {"at": 4, "name": "What if"}), 201)
    fork = host.seated(made)
    assert (made["name"], made["seq"], kinds(fork.entry(5))) == ("What if", 5, ["reopened"])
    assert fork.export().splitlines()[1:5] == gm.export().splitlines()[1:5]
    assert fork.entry(5)["events"][0]["origin"] == gm.run
    assert made["commitment"] != ok(gm.get())["commitment"]
    problem(player.at(fork).get(), 404, "not_found")
    assert fork.send(act(), once="k")["seq"] == 6
    fork.send({"type": "reveal_dice"})
    assert ok(fork.get("/audit"))["dice"] == {"checked": 2, "sealed": 1, "table": 0}
    fork.correct(void(4))
    assert fork.state()["characters"]["kit"]["hp"] == 12 > gm.state()["characters"]["kit"]["hp"]
    problem(host.at(gm).post("/forks", {"at": 9}), 422, "cursor_past_head")


def test_an_import_is_verified_and_all_or_nothing(server, gm):
    gm.send(act())
    export, other = gm.export(), server.new_host()
    forged = b"\n".join(edited(export.splitlines(), 4, another_outcome, rehash=True))
    for body, seq in ((forged, 4), (export[:-30], 4), (b"", 0), (b"\xff\xfe\x00", 0), (b"PK\x03\x04", 0)):
        assert problem(other.post("/v1/runs/import", content=body), 422, "bad_export")["seq"] == seq
    assert ok(other.get("/v1/runs"))["runs"] == []
    for saved in (export.replace(b"\n", b"\r\n"), export.decode().encode("utf-16")):
        copy = other.seated(ok(other.post("/v1/runs/import", content=saved), 201))
        assert copy.export().splitlines()[1:5] == export.splitlines()[1:]


def test_characters_carry_on_with_their_wounds_and_the_clock(host, gm):
    gm.send(damage(roll="5"))
    gm.send({"type": "advance_time", "days": 2})
    state = host.new_run(characters_from={"run": gm.run, "characters": ["kit"]}).state()
    assert (list(state["characters"]), state["characters"]["kit"]["hp"], state["clock"]) == (["kit"], 7, 172_800_000)
    body = {"ruleset": "neon", "name": "x", "characters_from": {"run": gm.run, "characters": ["nobody"]}}
    problem(host.post("/v1/runs", body), 422, "unknown_character")
    problem(host.post("/v1/runs", body | {"ruleset": "sr4"}), 422, "invalid")


def test_runs_are_listed_in_pages_and_erased_for_good(server, host):
    runs = [host.new_run(ref=f"world-{i}") for i in range(3)]
    first = ok(host.get("/v1/runs", limit=2))
    rest = ok(host.get("/v1/runs", after=first["next"]))
    assert [run["ref"] for run in first["runs"] + rest["runs"]] == ["world-0", "world-1", "world-2"]
    assert (first["more"], rest["more"]) == (True, False)
    ok(host.at(runs[1]).delete(), 204)
    assert [run["ref"] for run in ok(host.get("/v1/runs"))["runs"]] == ["world-0", "world-2"]
    problem(server.admin.at(runs[1]).get("/export"), 404, "not_found")
    problem(runs[1].attempt(note()), 401, "unauthorized")


def test_an_audit_that_goes_on_says_what_a_fresh_one_would(gm, player):
    def afresh():
        export = gm.get("/export", original=True).content.splitlines()
        return msgspec.json.decode(msgspec.json.encode(audit(export, RULESETS)))

    first = player.send(act())["seq"]
    for step in (
        lambda: gm.send(act()),
        lambda: gm.correct(void(first)),
        lambda: player.send(act()),
        lambda: player.send(dispute(first, "Zebulon said so.")),
        lambda: gm.correct(revert(first + 2)),
        lambda: gm.send({"type": "redact", "seqs": [first + 4]}),
        lambda: gm.send({"type": "reveal_dice"}),
    ):
        step()
        assert ok(gm.get("/audit")) == afresh()
