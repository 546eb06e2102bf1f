import json
import subprocess
import sys
from pathlib import Path

from shadowlog_contracts.problems import CODES
from tests.support.commands import KIT, act
from tests.support.docs import ROOT

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_every_problem_code_is_in_the_contract_and_the_docs():
    schemas = json.loads((ROOT / "contracts/openapi.json").read_text())["components"]["schemas"]
    assert set(schemas["Problem"]["properties"]["code"]["enum"]) == set(CODES)
    page = (ROOT / "docs/api.md").read_text()
    assert [code for code in CODES if f"`{code}`" not in page] == []


def test_schemathesis_finds_no_500_and_no_answer_outside_the_schema(server, tmp_path):
    gm = server.admin.new_run("neon", KIT, act())
    values = {"run": gm.run, "character": "kit", "ruleset": "neon", "seat": gm.new_seat("player").id}
    pinned = "\n".join(f'"path.{name}" = "{value}"' for name, value in values.items())
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n{pinned}\n"query.wait" = 0\n"query.as" = "{gm.id}"\n')
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {server.admin.key}", "--checks", CHECKS),
        *("--seed", "1", "--max-examples", "25", "--phases", "fuzzing", "--generation-database", "none"),
        # A stream never ends, and the run must outlive the test. Both routes are tested by example.
        *("--exclude-operation-id", "stream_entries", "--exclude-operation-id", "delete_run"),
        *("--suppress-health-check", "all", "--no-color", "--no-shrink"),
    ]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert ran.returncode == 0, ran.stdout[-6000:] + ran.stderr[-2000:]
    assert '"status":200' in next(line for line in server.log.splitlines() if "{run}/audit" in line and gm.run in line)
