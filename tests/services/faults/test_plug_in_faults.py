"""A plug-in's fault costs the one thing that it is in."""

import pytest

from tests.support.commands import KIT
from tests.support.server import SHADOWLOG, Server, ok, problem, whole_feed

SOURCE = """
import sys
from shadowlog_domain.kit import Command, Event
from shadowlog_domain.neon import NEON
from shadowlog_domain.neon.scene import Scene

class Told(Event, tag="faulty.told"):
    seen_by = "table"
    def tell(self, names): return "It happens."
    def headline(self, names, later): raise RuntimeError("no headline")

class Tell(Command, tag="faulty.tell"):
    "Tells."
    def play(self, table): table.emit(Told())
    @classmethod
    def offers(cls, asking): raise RuntimeError("no offer")

class Fail(Command, tag="faulty.fail"):
    "Fails."
    def play(self, table):
        table.emit(Told())
        raise RuntimeError("no rule")

RULES = NEON.extended(id="faulty", name="Faulty", summary="", base_revisions=[1], topics=[sys.modules[__name__]])
RULES.sheet.sections = lambda sheet: 1 / 0
"""


@pytest.fixture
def server(tmp_path, monkeypatch):
    (tmp_path / "faulty.py").write_text(SOURCE)
    (info := tmp_path / "faulty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[shadowlog.rulesets]\nfaulty = faulty:RULES\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with Server(tmp_path / "shadowlog.db", program=SHADOWLOG) as server:
        yield server


def test_presentation_falls_back_a_rule_refuses_and_both_are_logged(server):
    host = server.new_host()
    gm = host.new_run("faulty", KIT)
    assert gm.send({"type": "faulty.tell"})["headline"] == "It happens."
    problem(gm.attempt({"type": "faulty.fail"}), 422, "broken_rule")
    assert len(gm.entries(include="cards")) == len(whole_feed(host)[0]) == 3
    assert [card["title"] for card in ok(gm.get("/cards"))["cards"]] == ["Kit"]
    offered = {it["command"]["type"] for it in ok(gm.get("/actions"))["actions"]}
    assert "neon.fate" in offered and not offered & {"faulty.tell", "faulty.fail"}
    assert all(cause in server.log for cause in ("no headline", "no offer", "no rule", "ZeroDivisionError"))
