from tests.support.commands import KIT
from tests.support.server import ADMIN_KEY, Server, shadowlog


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
