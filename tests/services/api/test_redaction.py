import json
import re
import subprocess
import sys
import threading
import time

import pytest

from tests.support.backends import eventually
from tests.support.commands import KIT, MOSS, act, dispute, note, roll
from tests.support.docs import samples
from tests.support.edits import amend, void
from tests.support.golden import GOLDEN
from tests.support.server import Key, Server, ok, problem, shadowlog

WORDS = ("Xyzzy", "Plugh", "Frobozz", "Quendor", "Zorkmid", "Flathead", "Grue")


def offended(host):
    """Each of the words is typed in another kind of place, and then redacted."""
    gm = host.new_run("neon", KIT, MOSS | {"name": "Quendor"}, name="Grue night")
    player = gm.new_seat("player", "kit", name="Frobozz Smith")
    player.send(roll("2d6[Flathead]") | {"reason": "Xyzzy"})
    player.send({"type": "neon.propose", "character": "kit", "action": "insult Plugh"})
    gm.send({"type": "neon.state_stakes", "prompt": "p5", "stakes": "a fall"})
    player.send(dispute(4, "Zorkmid!"))
    gm.send(act("moss"))
    gm.correct(amend(8, act("moss", action="duck")))
    player.send(roll() | {"reason": "innocent"})
    gm.send({"type": "redact", "seqs": [1, 4, 5, 7], "seat": player.id, "character": "moss", "reason": "Not here"})
    return gm, player


def answers(seat):
    paths = ["", "/state", "/cards", "/trends", "/seats", "/audit", "/actions", "/characters/moss/file", "/entries/4"]
    paths += [f"/characters/{id}{part}" for id in ("kit", "moss") for part in ("", "/history")]
    told = [seat.get(path) for path in paths] + [seat.get("/state", at=6), Key(seat.server, seat.key).get("/v1/me")]
    told += [seat.get("/entries", include="cards,corrected"), seat.get("/completions", line="damage ")]
    told += [seat.attempt(act("moss", gear="x")), seat.attempt(act()), seat.post("/corrections", {"edits": [void(3)]})]
    told += [seat.post("/corrections/preview", {"edits": [void(5)]})]
    with seat.stream() as stream:
        heard = [next(filter(None, stream)) for _ in range(11)]
    return " ".join(response.text for response in told) + json.dumps(heard)


def found_in(text):
    return [word for word in WORDS if word in text]


def test_after_a_redaction_only_the_original_export_has_the_words(host):
    gm, player = offended(host)
    fork = host.seated(ok(host.at(gm).post("/forks", {"at": 10}), 201))
    for seat in (gm, player, gm.new_seat("spectator"), gm.new_seat("auditor"), fork):
        assert found_in(answers(seat)) == []
    assert found_in(host.get("/v1/runs").text + json.dumps(host.new_run(characters_from=gm.run).state())) == []
    assert found_in(gm.export().decode() + fork.export().decode()) == []
    assert found_in(gm.get("/export", original=True).text) == list(WORDS)
    gm.send({"type": "close_run"})
    gm.send({"type": "open_record"})
    for seat in (gm.new_seat("spectator"), gm.new_seat("auditor"), player):
        problem(seat.get("/export", original=True), 403, "forbidden")
        assert found_in(seat.export().decode()) == []


def test_play_goes_on_through_what_was_redacted(host):
    gm, player = offended(host)
    assert gm.entry(4)["text"].startswith("Rolled 2d6[removed] ([removed])")
    assert "innocent" in gm.entry(10)["text"] and gm.state()["characters"]["moss"]["name"] == "[removed]"
    assert player.send({"type": "neon.go_ahead", "prompt": "p5"})["headline"].startswith("Kit tries to [removed]")


@pytest.mark.parametrize("text", ["Xyzzy\nPlugh", "Xyzzy  Plugh", "Xyzzy\xa0Plugh", "Xyzzy " + "and " * 900 + "Plugh"])
def test_spacing_and_length_hide_no_words_from_a_redaction(gm, player, text):
    said = [player.send(it)["seq"] for it in (note(text), {"type": "request", "command": note(text)})]
    gm.send({"type": "redact", "seqs": said})
    for seat in (gm, player):
        assert found_in(json.dumps([seat.entries(), seat.state()]) + seat.get("/actions").text) == []


def test_a_redaction_touches_only_its_places(host, gm, player):
    said = [player.send(note(text))["seq"] for text in ("_", ".", "Kit", "Xyzzy")]
    gm.send({"type": "redact", "seqs": said})
    assert gm.new_seat("spectator").state()["characters"]["kit"]["name"] == "Kit"
    with player.stream(ticket=ok(player.post("/tickets", {}), 201)["ticket"]) as stream:
        assert next(filter(None, stream))["seq"] == 1
    right, wrong = (player.send(note(guess))["command"]["text"] for guess in ("Xyzzy", "Plugh"))
    assert (right, wrong) == ("Xyzzy", "Plugh")


def test_words_narrow_a_redaction_and_are_not_kept_even_in_its_reason(gm, player):
    said = player.send(note("Meet Xyzzy at dawn."))["seq"]
    problem(gm.attempt({"type": "redact", "seqs": [said], "words": ["Plugh"]}), 422, "invalid")
    gm.send({"type": "redact", "seqs": [said], "words": ["xyzzy"], "reason": "Xyzzy is a real name"})
    assert player.entry(said)["command"]["text"] == "Meet [removed] at dawn."
    assert "xyzzy" not in (json.dumps(gm.entries()) + gm.export().decode()).lower()


def test_a_spawned_name_goes_from_captions_and_from_the_campaigns_later_runs(host):
    campaign = ok(host.post("/v1/campaigns", {"name": "Rain", "ruleset": "neon"}), 201)["id"]
    gm = host.seated(ok(host.post(f"/v1/campaigns/{campaign}/runs", {"name": "First"}), 201))
    gm.say("spawn fixer Xyzzy")
    id = gm.id_of("xyzzy")
    gm.send(act(id))
    gm.send({"type": "adjust", "character": id, "figure": "name", "to": "Nightjar", "reason": "Renamed"})
    gm.send({"type": "redact", "character": id})
    later = host.seated(ok(host.post(f"/v1/campaigns/{campaign}/runs", {"name": "Next", "characters": [id]}), 201))
    copy = host.seated(ok(host.at(gm).post("/forks", {"scrub": True}), 201))
    assert "Nightjar" in gm.entry(3)["rolls"][0]["caption"] and ok(copy.get("/audit"))["ok"]
    told = [json.dumps(gm.entries()), later.get("/export", original=True).text, copy.get("/export", original=True).text]
    assert "xyzzy" not in "".join(told).lower()


def test_an_erasure_waits_for_a_reader_that_holds_the_write_ahead_log(tmp_path):
    def left():
        return found_in(b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.is_file()).decode("latin-1"))

    with Server(tmp_path / "shadowlog.db") as server:
        gm = server.admin.new_run("neon", note("Xyzzy"))
        reading = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('BEGIN');"
        reading += "c.execute('SELECT * FROM sqlite_master').fetchall(); print(flush=True); input()"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", reading, tmp_path / "shadowlog.db"], **pipes) as reader:
            reader.stdout.readline()
            ok(server.admin.at(gm).delete(), 204)
            assert left() == ["Xyzzy"]
            reader.communicate(b"\n")
        eventually(lambda: not left())


def test_a_new_name_stays_and_an_id_that_is_also_the_name_stays_an_id(gm):
    gm.send(KIT | {"id": "tom", "name": "tom"})
    gm.send({"type": "adjust", "character": "tom", "figure": "name", "to": "Nightjar", "reason": "Renamed"})
    gm.send({"type": "redact", "character": "tom"})
    assert gm.entry(4)["events"][-1].items() >= {"character": "tom", "name": "[removed]"}.items()
    assert gm.state()["characters"]["tom"]["name"] == "Nightjar"


def test_a_scrubbed_fork_and_an_erasure_leave_the_words_nowhere(tmp_path):
    with Server(tmp_path / "data" / "shadowlog.db") as server:
        gm, _ = offended(server.admin)
        gm.send({"type": "reveal_dice"})
        copy = server.admin.seated(ok(server.admin.at(gm).post("/forks", {"scrub": True}), 201))
        assert [it["rolls"] for it in copy.entries()][:-1] == [it["rolls"] for it in gm.entries()]
        ok(server.admin.at(gm).delete(), 204)
        assert found_in(b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir()).decode("latin-1")) == []
        (tmp_path / "copy.jsonl").write_bytes(copy.export())
        assert ok(copy.get("/audit"))["replayed"] == copy.head - 1
    (verifier,) = samples("docs/record.md", "python")
    told = subprocess.run([sys.executable, "-c", verifier, tmp_path / "copy.jsonl"], capture_output=True, text=True)
    assert told.stdout == "6 dice checked\n"


@pytest.mark.parametrize("export", sorted(GOLDEN.glob("*-1.jsonl")), ids=lambda export: export.stem)
def test_a_run_of_release_1_can_be_redacted_and_scrubbed(host, export):
    gm = host.seated(ok(host.post("/v1/runs/import", content=export.read_bytes()), 201))
    id, sheet = next(iter(gm.state()["characters"].items()))
    notes = [it["seq"] for it in gm.entries() if {"text", "goal", "reason", "action"} & set(it["command"])]
    gm.send({"type": "redact", "character": id, "seqs": notes})
    copy = host.seated(ok(host.at(gm).post("/forks", {"scrub": True}), 201))
    assert ok(copy.get("/audit"))["ok"] and not re.search(rf"\b{sheet['name']}\b(?!'s player)", copy.export().decode())


def test_a_correction_under_way_does_not_outlive_the_erasure(tmp_path):
    with Server(tmp_path / "data" / "shadowlog.db") as server:
        gm = server.admin.new_run("neon", KIT, *[{"type": "batch", "commands": [act()] * 100}] * 30)
        body = {"edits": [amend(2, KIT | {"skills": ["Xyzzy"]})], "reason": "Plugh"}
        correcting = threading.Thread(target=gm.post, args=("/corrections", body))
        correcting.start()
        time.sleep(0.05)
        ok(server.admin.at(gm).delete(), 204)
        correcting.join()
    assert found_in(b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir()).decode("latin-1")) == []


def test_an_open_record_is_every_seats_to_check(gm, player):
    problem(gm.attempt({"type": "open_record"}), 422, "too_soon")
    gm.send({"type": "close_run"})
    problem(player.get("/export"), 403, "forbidden")
    problem(player.attempt({"type": "open_record"}), 403, "forbidden")
    gm.send({"type": "open_record"})
    assert player.export() == gm.export() and ok(player.get("/audit"))["ok"] and ok(player.get())["record_open"]


def test_serving_a_copy_of_a_backup_does_not_reveal_the_live_secret(tmp_path):
    with Server(tmp_path / "live.db") as live:
        gm = live.admin.new_run("neon", note())
        assert shadowlog("backup", tmp_path / "copy.db", database=tmp_path / "live.db").returncode == 0
        with Server(tmp_path / "copy.db") as restored:
            copy = gm.through(restored)
            copy.send(roll())
            copy.send({"type": "reveal_dice"})
            (tmp_path / "copy.jsonl").write_bytes(copy.export())
        gm.send({"type": "reveal_dice"})
        assert json.loads(gm.export().splitlines()[-1])["revealed"] not in (tmp_path / "copy.jsonl").read_text()
    (verifier,) = samples("docs/record.md", "python")
    told = subprocess.run([sys.executable, "-c", verifier, tmp_path / "copy.jsonl"], capture_output=True, text=True)
    assert told.stdout == "2 dice checked\n"
