"""Input that nobody brings by accident gets a refusal or a right answer, and stores nothing."""

import json

import pytest

from tests.support.campaigns import League
from tests.support.commands import KIT, batch, roll
from tests.support.server import Server, ok, problem

DEEP = "[" * 100_000 + "]" * 100_000


@pytest.mark.parametrize("line", ["act " + "a " * 2400, "ask " * 1000])
def test_a_very_long_line_has_no_completions(player, line):
    assert ok(player.get("/completions", line=line))["completions"] == []
    assert player.post("/commands/check", {"line": line}).status_code == 200


def test_the_odds_of_the_largest_batch_are_answered(player):
    assert player.check(batch(*[roll("200d6")] * 100), odds=True)["ok"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"hp":12', '"hp":1e22'),
        ('"hp":12', '"hp":12,"junk":"' + "x" * 1000 + '"'),
        ('"hp":12', '"hp":12,"junk":"' + "x" * 2**21 + '"'),
        ('"hp":12', f'"hp":{DEEP}'),
        ('"hp":12', f'"hp":{"[" * 900}{"]" * 900}'),
        ('"Kit"', r'"\ud800"'),
    ],
    ids=["huge number", "junk", "much junk", "very deep", "deep", "lone surrogate"],
)
def test_a_spoilt_saved_character_is_refused(gm, player, old, new):
    file = json.dumps(ok(player.get("/characters/kit/file")), separators=(",", ":"))
    assert old in file
    assert player.post("/characters/import", content=file.replace(old, new)).status_code == 422
    assert gm.head == 3


@pytest.mark.parametrize(
    ("ruleset", "file"),
    [
        ("cp2020", f'{{"name": "Vee", "type": "character", "system": {DEEP}}}'),
        ("sr4", "<character>" + "<gears><gear>" * 50_000 + "</gear></gears>" * 50_000 + "</character>"),
    ],
    ids=["foundry", "chummer"],
)
def test_another_programs_file_that_is_very_deep_is_refused(host, ruleset, file):
    assert host.new_run(ruleset).post("/characters/import", content=file).status_code == 422


@pytest.mark.parametrize("line", [0, 2], ids=["header", "entry"])
@pytest.mark.parametrize("junk", ["deep", "surrogate", "long"])
def test_a_spoilt_export_is_refused(host, gm, line, junk):
    value = DEEP if junk == "deep" else r'"\ud800"' if junk == "surrogate" else f'"{"x" * 41 * 2**20}"'
    lines = gm.export().decode().splitlines()
    lines[line] = lines[line].replace('"name":', f'"name":{value},"was":', 1)
    problem(host.post("/v1/runs/import", content="\n".join(lines)), 422, "bad_export")
    assert len(ok(host.get("/v1/runs"))["runs"]) == 1


@pytest.mark.slow
def test_a_campaign_goes_past_its_319th_run(tmp_path):
    with Server(tmp_path / "shadowlog.db") as server:
        league = League(server.admin)
        league.member("player", "kit")
        league.run(server.admin).send(KIT)
        for _ in range(330):
            last = league.run(server.admin)
        assert list(last.state()["characters"]) == ["kit"] and ok(last.get())["carried_from"][0]["stale"] is False
