"""The two promises: a release's database plays on, and no route, field or code of its contract has gone."""

import json
from contextlib import closing

import pytest

from shadowlog.storage.migration import migrate
from shadowlog.storage.store import open_store
from tests.support.backends import new_database
from tests.support.commands import roll
from tests.support.compatibility import lost_from_contract, lost_from_json
from tests.support.docs import ROOT
from tests.support.edits import void
from tests.support.golden import GOLDEN, unpack
from tests.support.server import Key, Seated, Server, ok, problem, shadowlog, whole_feed

RELEASES = sorted(GOLDEN.glob("release-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@each_release
@pytest.mark.parametrize("moved", [False, True], ids=["sqlite", "moved-to-postgresql"])
def test_its_database_opens_whole_and_plays_on(release, moved, tmp_path, request):
    database = tmp_path / "shadowlog.db"
    database.write_bytes(unpack(release / "shadowlog.db.gz"))
    if moved:
        target = new_database(request.getfixturevalue("postgres_url"))
        assert shadowlog("move", target, database=database).returncode == 0
        database = target
    clients = json.loads(unpack(release / "clients.json.gz"))
    with Server(database) as server:
        host = Key(server, clients["host"])
        assert [run["id"] for run in ok(host.get("/v1/runs"))["runs"]] == [it["run"] for it in clients["runs"].values()]
        check_what_format_2_added(host, clients["runs"].values())
        for id, then in clients["runs"].items():
            again = ok(host.post("/v1/runs", then["opening"], headers={"Idempotency-Key": id}), 201)
            assert (again["id"], again["gm_key"]) == (then["run"], then["gm"])
            check_run(server, then)


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A server on release 2's database, and what its clients hold."""
    database = tmp_path_factory.mktemp("data") / "shadowlog.db"
    database.write_bytes(unpack(RELEASES[1] / "shadowlog.db.gz"))
    with Server(database) as server:
        yield server, json.loads(unpack(RELEASES[1] / "clients.json.gz"))


def test_release_2s_exports_and_character_files_open_whole(upgraded):
    server, clients = upgraded
    for id, then in clients["runs"].items():
        gm = server.admin.seated(ok(server.admin.post("/v1/runs/import", content=then["export"]), 201))
        assert lost_from_json(then["states"]["gm"], gm.state()) == []
        for file in then["characters"]:
            run, sheet = server.admin.new_run(id), json.loads(file)["sheet"]
            ok(run.post("/characters/import", content=file, id=sheet["id"]), 201)
            again = ok(run.get(f"/characters/{sheet['id']}/file"))["sheet"]
            assert (again["name"], again.keys()) == (sheet["name"], again.keys() | sheet.keys())
        fork = server.admin.seated(ok(server.admin.at(gm).post("/forks", {}), 201))
        saved = [ok(fork.get(f"/characters/{json.loads(it)['sheet']['id']}/file")) for it in then["characters"]]
        assert lost_from_json(list(map(json.loads, then["characters"])), saved) == []


def test_release_2s_campaign_keeps_its_redaction_and_loses_a_voided_grant(upgraded):
    server, then = upgraded[0], upgraded[1]["campaign"]
    host, member = Key(server, then["host"]), Key(server, then["member"])
    members = ok(host.get(f"/v1/campaigns/{then['id']}/members"))["members"]
    assert [it["characters"] for it in members] == [["wren"]]
    assert [it["id"] for it in ok(host.get("/v1/webhooks"))["webhooks"]] == [then["webhook"]]
    for run in then["runs"]:
        stored = Seated(server, run["gm"], run["run"], None)
        imported = host.seated(ok(host.post("/v1/runs/import", content=run["export"]), 201))
        assert stored.get("/export", original=True).text.splitlines()[1:3] == run["export"].splitlines()[1:3]
        for gm in (stored, imported):
            assert then["words"] not in json.dumps([gm.entries(), gm.state()]) + gm.export().decode()
            assert ok(gm.get("/audit"))["ok"]
            ok(host.post("/v1/runs/import", content=gm.export()), 201)
        assert member.at(stored).say("act wake up")["status"] == "standing"


def check_what_format_2_added(host, runs):
    assert [(it["closed"], it["open_disputes"]) for it in ok(host.get("/v1/runs"))["runs"]] == [(False, 1)] * len(runs)
    due = [(then["run"], seq) for then in runs for seq in range(1, then["summary"]["seq"] + 1)]
    assert sorted(whole_feed(host)[0]) == sorted(due)


def test_a_migration_that_is_cut_short_goes_on_where_it_was(tmp_path, monkeypatch):
    database, written = tmp_path / "shadowlog.db", []
    database.write_bytes(unpack(RELEASES[0] / "shadowlog.db.gz"))
    with closing(open_store(str(database))) as store:
        commit = store.commit

        def dying(work):
            if len(written) == 2:
                raise KeyboardInterrupt
            written.append(commit(work))

        monkeypatch.setattr(store, "commit", dying)
        with pytest.raises(KeyboardInterrupt):
            migrate(store)
        assert store.meta.last().record.format == 1
    clients = json.loads(unpack(RELEASES[0] / "clients.json.gz"))
    with Server(database) as server:
        host, then = Key(server, clients["host"]), clients["runs"]["neon"]
        check_what_format_2_added(host, clients["runs"].values())
        campaign = ok(host.post("/v1/campaigns", {"name": "Old friends", "from_run": then["run"]}), 201)
        opened = ok(Key(server, then["gm"]).post(f"/v1/campaigns/{campaign['id']}/runs", {"name": "Again"}), 201)
        assert Seated(server, then["player"], opened["id"], None).say("act wake up")["seq"] == 2


def check_run(server, then):
    gm, player, revoked = (Seated(server, then[name], then["run"], None) for name in ("gm", "player", "revoked"))
    problem(revoked.get(), 401, "unauthorized")
    assert lost_from_json(then["summary"], ok(gm.get())) == []
    assert lost_from_json(then["seats"], ok(gm.get("/seats"))) == []
    for name, seat in (("gm", gm), ("player", player)):
        assert lost_from_json(then["states"][name], seat.state()) == []
        assert lost_from_json(list(map(facts, then["entries"][name])), seat.entries()) == []

    head = gm.head
    for sent in then["sent"]:
        assert Seated(server, sent["key"], then["run"], None).send(**sent["how"])["seq"] == sent["seq"]
    assert player.send(roll())["seq"] == head + 1
    gm.correct(void(5))
    gm.send({"type": "close_run"})
    audit = ok(gm.get("/audit"))
    assert (audit["failure"], audit["replayed"], audit["dice"]["sealed"]) == (None, head + 2, 0)


def facts(entry):
    """A served entry without the `owners` of a correction's own event, which release 1 gave away.

    Headlines are worked out when they are served, and may be reworded.
    """
    told = [{k: v for k, v in e.items() if (e["type"], k) != ("corrected", "owners")} for e in entry.get("events", ())]
    stored = {name: it for name, it in entry.items() if not name.endswith("headline")}
    return stored | {"events": told} if told else stored


@each_release
def test_nothing_has_gone_from_its_contract(release):
    now = json.loads((ROOT / "contracts/openapi.json").read_text())
    # `set_hidden` takes `id` or `character`, and so requires neither.
    # An amendment is sent with `command` or `line`, and is always served with `command`.
    meant = {
        "SetHidden required",
        # These are measured on the map when they are left out.
        *(
            f"{it} default"
            for it in ("Cp2020Shoot.range", "Cp2020Suppress.range", "UniversesShoot.range", "Cp2020Caught.distance_m")
        ),
        *(f"{served}{edit} required" for served in ("", "Recorded") for edit in ("Amend", "Insert")),
    }
    assert set(lost_from_contract(json.loads(unpack(release / "openapi.json.gz")), now)) <= meant


@pytest.mark.parametrize(
    "harm",
    [
        lambda it: it["paths"].pop("/v1/me"),
        lambda it: it["paths"]["/v1/runs"]["get"]["parameters"].pop(),
        lambda it: it["components"]["schemas"]["NeonAct"]["properties"].pop("gear"),
        lambda it: it["components"]["schemas"]["NeonAct"]["properties"]["hampered"].update(default=True),
        lambda it: it["components"]["schemas"]["NeonAct"]["properties"]["action"].update(maxLength=20),
        lambda it: it["components"]["schemas"]["NeonAct"]["properties"]["action"].update(pattern="^[a-z]"),
        lambda it: it["components"]["schemas"]["NeonAct"]["required"].append("gear"),
        lambda it: it["components"]["schemas"]["RunSummary"]["required"].remove("closed"),
        lambda it: it["components"]["schemas"]["Problem"]["properties"]["code"]["enum"].remove("stale"),
        lambda it: it["components"]["schemas"]["Command"]["oneOf"].pop(),
    ],
)
def test_the_contract_check_sees_a_loss(harm):
    then, now = (json.loads(unpack(RELEASES[0] / "openapi.json.gz")) for _ in range(2))
    harm(now)
    assert lost_from_contract(then, now)
