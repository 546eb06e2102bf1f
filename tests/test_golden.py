"""What a release stored opens whole in every later one."""

import json
import subprocess
import sys

import pytest

from shadowlog_domain.rulesets import RULESETS
from tests.support.docs import samples
from tests.support.edits import void
from tests.support.golden import GOLDEN
from tests.support.server import Server, ok

EXPORTS = sorted(GOLDEN.glob("*.jsonl"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data") / "shadowlog.db") as server:
        yield server


def as_far_as(then, now):
    """Today's state without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def test_every_current_revision_has_a_golden_export():
    assert {f"{id}-{rules.revision}" for id, rules in RULESETS.items()} <= {export.stem for export in EXPORTS}


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export.stem)
def test_it_imports_folds_to_the_same_state_and_verifies(server, export):
    gm = server.admin.seated(ok(server.admin.post("/v1/runs/import", content=export.read_bytes()), 201))
    then, now = json.loads(export.with_suffix(".state.json").read_text()), gm.state()
    assert as_far_as(then, now) == then
    assert now["characters"].keys() == then["characters"].keys()
    assert gm.export().splitlines()[1:-1] == export.read_bytes().splitlines()[1:]
    assert gm.preview(void(2))["edited"]

    audit = ok(gm.get("/audit"))
    assert audit["ok"] and audit["dice"]["sealed"] == 0
    (verifier,) = samples("docs/record.md", "python")
    told = subprocess.run([sys.executable, "-c", verifier, export], capture_output=True, text=True, check=True)
    assert told.stdout == f"{audit['dice']['checked']} dice checked\n"
