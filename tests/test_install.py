"""The ways in that the README promises."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.backends import accepts, eventually, free_port
from tests.support.docs import ROOT, samples
from tests.support.server import Server, environment, ok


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
    start, spend, take_back, _ = samples("README.md", "sh")
    port = free_port()
    env = environment(database=tmp_path / "shadowlog.db") | {"PORT": str(port)}
    with subprocess.Popen(["bash", "-c", start], cwd=clone, env=env, start_new_session=True) as serving:
        try:
            eventually(lambda: serving.poll() is not None or accepts(port), 300)
            script = (spend + take_back).replace(":8000", f":{port}")
            *answers, verdict = run("bash", "-e", "-c", script, cwd=clone, env=env).split("\n", 4)
        finally:
            os.killpg(serving.pid, signal.SIGTERM)
    *_, tested, corrected = map(json.loads, answers)
    assert "universes.token_spent" in [event["type"] for event in tested["events"]]
    assert corrected["corrects"] == [{"seq": tested["seq"], "status": "voided"}]
    assert verdict.startswith("OK. The chain of 5 entries")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_into_a_fresh_venv_and_serves_from_anywhere(clone, tmp_path, source):
    uv = shutil.which("uv", path=f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}")
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path / "dist", clone)
        (package,) = (tmp_path / "dist").glob("*.whl")
    run(uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(uv, "pip", "install", "--python", tmp_path / "venv", package)
    with Server(tmp_path / "shadowlog.db", "--demo", program=[tmp_path / "venv/bin/shadowlog"], cwd=tmp_path) as server:
        assert len(ok(server.admin.get("/v1/runs"))["runs"]) == 5
        for path in ("/", "/console/main.js", "/docs", "/console/swagger-ui-bundle.js", "/openapi.json"):
            assert server.http.get(path).status_code == 200
