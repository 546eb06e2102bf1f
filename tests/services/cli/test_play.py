import ctypes.util
import os
import pty
import select
import subprocess

import pytest

from tests.support.backends import missing
from tests.support.commands import KIT
from tests.support.server import ADMIN_KEY, SHADOWLOG, Server, environment, shadowlog


def test_lines_are_typed_at_a_server(tmp_path):
    with Server(tmp_path / "shadowlog.db") as server:
        lines = "spawn guard\ndamage gaurd\ndamage guard 2\nsheet guard\nundo\nodds guard: act duck\nnote \x1b[2J\n"
        told = shadowlog("play", "--new", "neon", "--server", server.url, stdin=lines, admin_key=ADMIN_KEY).stdout
        for words in (
            "damage \u00bbgaurd\u00ab",
            "Try: damage Guard",
            "HP 4/6",
            "Read as: void 3",
            "miss 42%",
            r"\x1b[2J",
        ):
            assert words in told

        seat = server.admin.new_run("neon", KIT).new_seat("player", "kit")
        assert "Kit tries to hide" in shadowlog("play", f"{server.url}/#key={seat.key}", stdin="act hide\n").stdout
        assert "unknown, or has been revoked" in shadowlog("play", f"{server.url}/#key=x", stdin="").stderr


@pytest.mark.parametrize("library", ["readline", "edit"])
def test_tab_completes_with_either_line_editor(tmp_path, library):
    """On macOS, Python's readline module is built on libedit. Preloading that has the same effect."""
    if not (found := ctypes.util.find_library(library)):
        missing(f"lib{library} is not installed: apt-get install libedit2")
    with Server(tmp_path / "shadowlog.db") as server:
        gm, (ours, theirs) = server.admin.new_run("neon"), pty.openpty()
        command, env = [*SHADOWLOG, "play", f"{server.url}/#key={gm.key}"], {"LD_PRELOAD": found, "TERM": "xterm"}
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment() | env) as play:
            try:
                for keys, answer in ((b"", b"> "), (b"spawn netr\t", b"unner"), (b"\n", b"joins the run")):
                    os.write(ours, keys)
                    shown = b""
                    while answer not in shown:
                        assert select.select([ours], [], [], 20)[0], shown
                        shown += os.read(ours, 4096)
            finally:
                play.kill()
        os.close(ours)
        os.close(theirs)
