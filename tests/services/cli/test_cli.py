import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from shadowlog.cli.main import main
from shadowlog_domain.neon import NEON
from shadowlog_domain.testing import Game
from tests.support.commands import GHOST, KIT, act, damage, note
from tests.support.edits import void
from tests.support.forgery import another_face, edited
from tests.support.server import SHADOWLOG, Key, Server, ok, shadowlog

NASTY = "\x1b[2J\x1b]0;x\x07\x9b\r\n# Boo <script>x</script> [a](http://b.example) *c* `d` &lt; \u202e"


@pytest.fixture
def game():
    game = Game(NEON)
    for command in (KIT, GHOST, damage(roll="5"), act(), {"type": "reveal_dice"}, act()):
        game.send(command)
    game.correct(void(4), reason="It missed")
    return game


@pytest.fixture
def run(tmp_path):
    def run(command, export, *flags):
        (tmp_path / "run.jsonl").write_bytes(export if isinstance(export, bytes) else b"\n".join(export))
        return CliRunner().invoke(main, [command, str(tmp_path / "run.jsonl"), *flags], catch_exceptions=False)

    return run


def test_verify_says_what_it_checked_and_what_is_sealed(run, game):
    ran = run("verify", game.export(), "--receipt", game.entries[4].hash.upper())
    assert ran.exit_code == 0
    assert "2 checked" in ran.output and "2 still sealed" in ran.output and "it is entry 5" in ran.output
    assert json.loads(run("verify", game.export(), "--json").output)["dice"] == {"checked": 2, "sealed": 2, "table": 0}


def test_verify_names_the_first_bad_entry(run, game):
    ran = run("verify", edited(game.export(), 5, another_face, rehash=True))
    assert ran.exit_code == 1 and ran.output.startswith("FAILED at entry 5.")
    assert run("verify", game.export(), "--receipt", "0" * 64).exit_code == 1
    assert run("verify", game.export(), "--receipt", "abc").exit_code == 2


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r"), ("utf-8", "\n\n")]
)
def test_verify_reads_an_export_however_it_was_saved(run, game, encoding, end):
    game.send(note("Café \u2028 \x85 \N{GAME DIE}"))
    assert run("verify", end.join(line.decode() for line in game.export()).encode(encoding)).exit_code == 0


def test_replay_tells_the_story_and_the_sheets(run, game):
    told = run("replay", game.export()).output
    assert "    4  GM: [voided by 8] Kit takes 5 damage to hp." in told
    assert "Health: HP 12/12" in run("replay", game.export(), "--secrets").output and "Ghost" not in told
    then = run("replay", game.export(), "--at", "4", "--secrets").output
    assert "voided" not in then and "Health: HP 7/12" in then
    assert "Ghost" in run("replay", game.export(), "--secrets").output
    for flag in ("--public", "--markdown", "--recap"):
        assert "Ghost" not in run("replay", game.export(), flag).output
    assert "~~Kit takes 5 damage to hp. Kit is now hurt.~~" in run("replay", game.export(), "--markdown").output
    assert "no entry 9" in run("replay", game.export(), "--at", "9").output


def test_a_recap_leaves_out_what_was_taken_back(run, game):
    told = run("replay", game.export(), "--recap").output
    assert "## Day 1" in told and "Kit tries" in told
    assert "5 damage" not in told


def test_replay_tells_only_the_part_that_verifies(run, game):
    cut = game.export()[:-2]
    assert "Use --at 6" in run("replay", cut).output
    assert run("replay", cut, "--at", "6").exit_code == 0


def test_text_from_the_log_cannot_drive_the_terminal_or_become_markup(run, game):
    game.send(KIT | {"id": "x", "name": NASTY, "skills": [NASTY]})
    game.send(note(NASTY))
    forged = edited(game.export(), 10, lambda entry: entry["events"][0].update(note="other"), rehash=True)
    markdown = run("replay", game.export(), "--markdown").output
    for output in (run("replay", game.export()).output, markdown, run("verify", forged).output):
        assert "Boo" in output and all(c.isprintable() or c == "\n" for c in output)
    inline = [token for block in MarkdownIt().parse(markdown) if "Boo" in block.content for token in block.children]
    assert {token.type for token in inline} <= {"text", "strong_open", "strong_close"}
    assert any("<script>x</script> [a](http://b.example) *c* `d` &lt;" in token.content for token in inline)


def test_long_work_shows_a_progress_bar_on_a_terminal(game, tmp_path):
    (tmp_path / "run.jsonl").write_bytes(b"\n".join(game.export()))
    ours, theirs = pty.openpty()
    command, drawn = [*SHADOWLOG, "verify", tmp_path / "run.jsonl"], b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                drawn += chunk
    os.close(ours)
    assert b"Verifying" in drawn and b"100%" in drawn


def test_export_import_and_backup_beside_a_running_server(tmp_path):
    database, file, copy = tmp_path / "live.db", tmp_path / "run.jsonl", tmp_path / "copy.db"
    assert "no database" in shadowlog("backup", copy, database=database).stderr
    with Server(database) as server:
        host = server.new_host()
        gm = host.new_run("neon", KIT, damage())
        assert shadowlog("export", gm.run, file, database=database).returncode == 0
        assert file.read_bytes() == gm.export()
        assert "no such run" in shadowlog("export", "nope", file, database=database).stderr
        assert shadowlog("verify", "-", stdin=file.read_text()).returncode == 0

        made = json.loads(shadowlog("import", file, "--host", host.id, database=database).stdout)
        assert ok(Key(server, made["gm_key"]).get(f"/v1/runs/{made['id']}/state"))["state"] == gm.state()
        file.write_bytes(gm.export()[:-9])
        assert "Entry 3 fails" in shadowlog("import", file, database=database).stderr
        assert len(ok(host.get("/v1/runs"))["runs"]) == len(ok(server.admin.get("/v1/runs"))["runs"]) == 2

        assert shadowlog("backup", copy, database=database).returncode == 0
        assert "exists already" in shadowlog("backup", copy, database=database).stderr
        commitment, state = ok(gm.get())["commitment"], gm.state()
        gm.send(damage())
    with Server(copy) as restored:
        gm = gm.through(restored)
        assert gm.state() == state and ok(gm.get())["commitment"] != commitment
        restored.stop()
        restored.start()
        assert gm.head == 4 and ok(gm.get("/audit"))["ok"]
