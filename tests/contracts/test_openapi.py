import json
import subprocess
import sys
from pathlib import Path

from shadowlog_contracts.problems import CODES
from tests.support.commands import KIT, act
from tests.support.docs import ROOT, UV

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


def test_openapi_python_client_makes_a_working_client(server, tmp_path):
    """In an environment of its own, since it holds httpx back."""
    uv = [
        UV,
        "run",
        "--no-project",
        "--isolated",
        "--quiet",
        "--python",
        sys.executable,
        "--with",
        "openapi-python-client",
    ]
    (tmp_path / "config.yaml").write_text("post_hooks: []\ncontent_type_overrides: {application/x-ndjson: text/plain}")
    generate = [
        "openapi-python-client",
        "generate",
        "--path",
        ROOT / "contracts/openapi.json",
        "--config",
        "config.yaml",
    ]
    ran = subprocess.run(
        [*uv, *generate, "--meta", "none", "--fail-on-warning"], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout[-3000:] + ran.stderr[-3000:]
    script = f"""
from shadowlog_client import AuthenticatedClient, models
from shadowlog_client.api.play import send_command
from shadowlog_client.api.runs import create_run
client = AuthenticatedClient({server.url!r}, token={server.admin.key!r})
run = create_run.sync(client=client, body=models.NewRun("neon", "Generated"))
print(send_command.sync(run.id, client=client, body=models.CommandRequest(line="spawn guard")).headline)
"""
    ran = subprocess.run([*uv, "python", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout == "Guard joins the run.\n", ran.stderr[-3000:]
