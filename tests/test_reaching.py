"""The ways in which friends reach a server."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import yaml

from tests.support.backends import eventually, free_port, missing
from tests.support.commands import note
from tests.support.docs import ROOT
from tests.support.server import ADMIN_KEY, Server, ok


def test_a_server_in_a_room_gives_out_the_address_that_phones_can_reach(tmp_path):
    with Server(tmp_path / "shadowlog.db", "--room", "--host", "127.0.0.2", wait=False) as server:
        server.http.base_url = url = f"http://127.0.0.2:{server.port}"
        server.wait()
        assert ok(server.admin.get("/v1/me"))["public_url"] == url
        assert f"Players    {url}/" in server.printed


@contextmanager
def caddy(folder, **env):
    """With the Caddyfile as shipped, but on loopback alone and with its certificate in no system's store."""
    if not shutil.which("caddy"):
        missing("Caddy is not installed: apt-get install caddy, or brew install caddy")
    env = os.environ | env | {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    adapt = ["caddy", "adapt", "--config", ROOT / "deploy/Caddyfile"]
    config = json.loads(subprocess.run(adapt, env=env, capture_output=True, check=True).stdout)
    (site,) = config["apps"]["http"]["servers"].values()
    site |= {"listen": [f"127.0.0.1{site['listen'][0]}"], "automatic_https": {"disable_redirects": True}}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    (folder / "caddy.json").write_text(json.dumps(config | {"admin": {"disabled": True}}))
    with subprocess.Popen(["caddy", "run", "--config", folder / "caddy.json"], env=env) as process:
        try:
            root = folder / "caddy/pki/authorities/local/root.crt"
            eventually(lambda: root.exists() and root.read_text())
            yield ssl.create_default_context(cafile=root)
        finally:
            process.kill()


def test_the_one_node_recipe_serves_links_and_streams_over_https(tmp_path):
    domain = f"localhost:{free_port()}"
    written = (ROOT / "deploy/compose.one.yaml").read_text()
    filled = written.replace("${DOMAIN:?}", domain).replace("${SHADOWLOG_ADMIN_KEY:?}", ADMIN_KEY)
    node, proxy = (yaml.safe_load(filled)["services"][name]["environment"] for name in ("node", "proxy"))
    settings = {name.removeprefix("SHADOWLOG_").lower(): value for name, value in node.items()}
    with (
        Server(tmp_path / "shadowlog.db", **settings) as server,
        caddy(tmp_path, **proxy | {"NODES": f"127.0.0.1:{server.port}"}) as trusted,
    ):
        gm = server.admin.new_run()
        url, key = ok(server.admin.get("/v1/me"))["public_url"], gm.new_seat("player").key
        assert url == f"https://{domain}"
        with httpx.Client(
            base_url=url, verify=trusted, trust_env=False, headers={"Authorization": f"Bearer {key}"}
        ) as far:

            def is_up():
                with suppress(httpx.TransportError):
                    return far.get("/console/main.js").is_success

            eventually(is_up)
            with far.stream("GET", f"{gm.prefix}/stream", params={"after": 1}) as stream:
                gm.send(note("Heard from afar."))
                assert next(line for line in stream.iter_lines() if "Heard from afar." in line)
