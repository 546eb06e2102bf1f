"""PlanarAlly's own server, from a built checkout that an environment variable names."""

import os
import shutil
import subprocess
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.backends import eventually, free_port

CHECKOUT = os.environ.get("TEST_PLANARALLY")

CONFIG = """
[webserver.connection]
type = "hostport"
host = "127.0.0.1"
port = {port}

[stats]
enabled = false
enable_export = false
"""


@contextmanager
def planarally(folder):
    """It runs from a copy, since it keeps its data and its mods beside its source. Gives its address."""
    source, home, port = Path(CHECKOUT) / "server", folder / "server", free_port()
    shutil.copytree(source, home, ignore=lambda at, names: [".venv", "data"] if Path(at) == source else [])
    (home / "data").mkdir()
    config = home / "data" / "config.toml"
    config.write_text(CONFIG.format(port=port))
    # With a file that it cannot parse, it would listen on every address and export statistics.
    assert tomllib.loads(config.read_text())["stats"]["enable_export"] is False
    python = os.environ.get("TEST_PLANARALLY_PYTHON") or source.resolve() / ".venv" / "bin" / "python"
    url = f"http://127.0.0.1:{port}"

    def ready():
        assert process.poll() is None, (folder / "log").read_text()
        with suppress(httpx.TransportError):
            return httpx.get(url, trust_env=False).is_success

    with (folder / "log").open("wb") as log:
        env = {"PA_CONFIG_PATH": str(config)}
        process = subprocess.Popen([python, "planarally.py"], cwd=home, env=env, stdout=log, stderr=log)
    try:
        eventually(ready, 60)
        yield url
    finally:
        process.kill()
        process.wait()
