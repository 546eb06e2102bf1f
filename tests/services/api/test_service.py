from pathlib import Path

from tests.support.commands import note
from tests.support.server import ok
from tests.support.tours import RULESET_IDS, RULESETS


def test_every_rule_set_is_served(server):
    assert (
        {rules["id"] for rules in ok(server.http.get("/v1/rulesets"))["rulesets"]} == set(RULESET_IDS) == set(RULESETS)
    )


def test_the_catalogue_has_the_shared_commands_and_the_options(server):
    catalogue = ok(server.http.get("/v1/rulesets/neon"))
    roles = {command["type"]: command["role"] for command in catalogue["commands"]}
    assert roles.items() >= {"neon.act": "player", "neon.damage": "gm", "batch": "player", "close_run": "gm"}.items()
    assert catalogue["options"]["properties"]["table_dice"]["default"] == "gm"


def test_the_catalogue_asks_for_no_id_that_the_server_would_make(server):
    schemas = {it["type"]: it["schema"] for it in ok(server.http.get("/v1/rulesets/universes"))["commands"]}
    required = schemas["universes.add_node"]["required"]
    assert "name" in required and "id" not in required


def test_the_committed_contract_is_the_one_that_is_served(server):
    committed = Path(__file__).parents[3] / "contracts" / "openapi.json"
    is_fresh = server.http.get("/openapi.json").content == committed.read_bytes()
    assert is_fresh, "run `make contracts`"


def test_any_origin_may_call_and_read_errors_too(server, gm):
    asking = {"Origin": "https://vtt.example", "Access-Control-Request-Method": "POST"}
    preflight = server.http.options(f"{gm.prefix}/commands", headers=asking)
    assert (preflight.status_code, preflight.headers["access-control-allow-origin"]) == (204, "*")
    assert "Idempotency-Key" in preflight.headers["access-control-allow-headers"]
    refused = server.http.get("/v1/me", headers={"Origin": "https://vtt.example"})
    assert (refused.status_code, refused.headers["access-control-allow-origin"]) == (401, "*")
    assert "Retry-After" in refused.headers["access-control-expose-headers"]


def test_probes_and_metrics(server, gm):
    assert ok(server.http.get("/healthz")) == {"status": "ok"}
    assert server.http.head("/healthz").status_code == 200
    assert ok(server.http.get("/readyz"))["redis"] == ("ok" if server.settings["redis"] else "unused")
    gm.attempt(note(), expect=1)
    metrics = server.admin.get("/metrics").text
    assert 'seconds_count{method="POST",route="/v1/runs/{run}/commands",status="409"}' in metrics
    assert gm.run not in metrics
