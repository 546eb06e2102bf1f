"""The ways in that the README promises."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.backends import accepts, eventually, free_port
from tests.support.commands import KIT, damage
from tests.support.docs import ROOT, UV, samples
from tests.support.edits import void
from tests.support.server import Server, environment, ok, problem, shadowlog


def run(*command, **how):
    ran = subprocess.run(command, capture_output=True, text=True, timeout=300, **how)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree, so that what is tested is what is about to be committed."""
    folder = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "Test")):
        run(*git, *step, cwd=folder)
    return folder


def test_the_readmes_own_commands(clone, tmp_path):
    start, play, _ = samples("README.md", "sh")
    (lines,) = samples("README.md", "text")
    port = free_port()
    env = environment(database=tmp_path / "shadowlog.db") | {"PORT": str(port)}
    with subprocess.Popen(["bash", "-c", start], cwd=clone, env=env, start_new_session=True) as serving:
        try:
            eventually(lambda: serving.poll() is not None or accepts(port), 300)
            script = f"{play.strip()} --server http://127.0.0.1:{port} <<'END'\n{lines}END"
            told = run("bash", "-e", "-c", script, cwd=clone, env=env)
        finally:
            os.killpg(serving.pid, signal.SIGTERM)
    assert "Guard 1 and Guard 2 join the run." in told
    assert "%" in told
    assert re.search("^   4  Razor (hits|misses) Guard 2", told, re.MULTILINE)
    assert "Read as: void 4" in told


def test_it_installs_from_git_into_a_fresh_venv_and_serves_a_fight_from_anywhere(clone, tmp_path):
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv")
    run(UV, "pip", "install", "--python", tmp_path / "venv", f"git+{clone.as_uri()}")
    with Server(tmp_path / "shadowlog.db", "--demo", program=[tmp_path / "venv/bin/shadowlog"], cwd=tmp_path) as server:
        assert len(ok(server.admin.get("/v1/runs"))["runs"]) == 5
        for path in ("/", "/console/main.js", "/docs", "/console/swagger-ui-bundle.js", "/openapi.json"):
            assert server.http.get(path).status_code == 200
        _, fight = samples("docs/integrating.md", "python")
        env = environment() | {"SERVER": server.url, "KEY": server.admin.key, "PYTHONPATH": ""}
        assert run(tmp_path / "venv/bin/python", "-c", fight, env=env, cwd=tmp_path).count("attack: ") >= 2


def test_a_plug_in_from_outside_the_tree_is_installed_served_corrected_and_verified(clone, tmp_path):
    plug_in = shutil.copytree(ROOT / "docs/example", tmp_path / "league")
    programs, database = tmp_path / "venv/bin", tmp_path / "shadowlog.db"
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv")
    run(UV, "build", "--wheel", "--out-dir", tmp_path / "dist", clone)
    run(UV, "pip", "install", "--python", tmp_path / "venv", *(tmp_path / "dist").glob("*.whl"), plug_in, "pytest")
    assert "failed" not in run(programs / "pytest", "-q", cwd=plug_in)

    with Server(database, "--demo", program=[programs / "shadowlog"], cwd=tmp_path) as server:
        assert [it["ruleset"] for it in ok(server.admin.get("/v1/runs"))["runs"]][5:] == ["heist", "neon_league"]
        assert {"HeistCrack", "NeonLeagueTakeStim"} <= ok(server.http.get("/openapi.json"))["components"][
            "schemas"
        ].keys()
        heist = server.admin.new_run("heist", {"type": "heist.add_character", "id": "wren", "name": "Wren", "cool": 2})
        missed = heist.send({"type": "heist.crack", "character": "wren", "job": "the safe"}, dice=[[4, 1]])
        assert heist.state()["characters"]["wren"]["nerve"] == 2
        heist.correct(void(missed["seq"]))
        assert heist.state()["characters"]["wren"]["nerve"] == 3

        league, stim = server.admin.new_run("neon_league", KIT), {"type": "neon_league.take_stim", "character": "kit"}
        hurt = league.send(damage(roll="9"))
        league.send(stim, dice=[[4]])
        assert [league.state()["characters"]["kit"][track] for track in ("hp", "rez")] == [7, 6]
        league.correct(void(hurt["seq"]))
        assert league.state()["characters"]["kit"]["hp"] == 12
        problem(server.admin.new_run("neon", KIT).attempt(stim), 422, "invalid")
        for gm in (heist, league):
            (tmp_path / "run.jsonl").write_bytes(gm.export())
            assert run(programs / "shadowlog", "verify", tmp_path / "run.jsonl").startswith("OK.")

    assert "'neon_league'" in shadowlog("verify", tmp_path / "run.jsonl").stdout
    with Server(database) as bare:
        assert (
            "heist, which is not installed" in problem(heist.through(bare).get("/state"), 503, "unavailable")["detail"]
        )
