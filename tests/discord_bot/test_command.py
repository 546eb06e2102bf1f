"""`shadowlog discord`, as a process."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from shadowlog.cli.main import main
from tests.discord_bot.stand_in import TOKEN
from tests.support.backends import eventually
from tests.support.docs import ROOT, UV
from tests.support.server import environment

_AT_THE_STAND_IN = """
import sys, discord, yarl
from shadowlog.cli.main import main
discord.http.Route.BASE = sys.argv.pop(1)
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv.pop(1))
main()
"""


@pytest.fixture
def images_python(tmp_path):
    """Installed by the Dockerfile's own command, from only the files that it copies."""
    recipe, source = (ROOT / "deploy/Dockerfile").read_text(), tmp_path / "source"
    source.mkdir()
    for *names, _ in (it.split() for it in re.findall("^COPY ([^-].*)", recipe, re.MULTILINE)):
        for name in names:
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("node_modules"))
            else:
                shutil.copy(ROOT / name, source)
    flags = set(re.search("uv sync (.*)", recipe)[1].replace("--extra ", "--extra=").split()) - {"--compile-bytecode"}
    env = environment() | {"UV_PROJECT_ENVIRONMENT": str(tmp_path / "venv")}
    subprocess.run([UV, "sync", "--quiet", "--python", sys.executable, *flags], cwd=source, env=env, check=True)
    return tmp_path / "venv/bin/python"


@contextmanager
def running(room, python):
    command = [python, "-I", "-c", _AT_THE_STAND_IN, room.discord.api, room.discord.gateway, "discord"]
    env = environment(server=room.server_url, key=room.host.key, discord_data=room.data) | {"DISCORD_TOKEN": TOKEN}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: room.discord.sessions or process.poll() is not None, 60)
            yield process
        finally:
            process.kill()


def test_as_the_image_installs_it_it_prints_its_invitation_plays_and_stops_cleanly(botless_room, images_python):
    with running(botless_room, images_python) as process:
        botless_room.gm.slash("game new", rules="neon", name="Thursday")
        assert botless_room.tracker == "### Thursday"
        process.send_signal(signal.SIGTERM)
        printed, logged = process.communicate(timeout=30)
    assert (process.returncode, logged) == (0, "")
    assert "/oauth2/authorize?client_id=1100000000000000001&scope=bot+applications.commands" in printed


def test_it_says_what_is_wrong_with_how_it_is_set_up(botless_room, monkeypatch):
    room = botless_room

    def complaint(token, key):
        flags = ["--server", room.server_url, "--key", key, "--data", str(room.data), "--token", token]
        result = CliRunner().invoke(main, ["discord", *flags], catch_exceptions=False)
        assert result.exit_code
        return result.output

    assert "DISCORD_TOKEN" in complaint("", room.host.key)
    assert "needs a host key" in complaint(TOKEN, room.host.new_run().key)
    assert "does not know that token" in complaint("wrong", room.host.key)
    monkeypatch.setattr("shadowlog.cli.discord.find_spec", lambda _: None)
    assert "[discord]" in complaint(TOKEN, room.host.key)
