"""A campaign's member, as the campaign moves from run to run."""

import pytest
from playwright.sync_api import expect

from tests.foundry.people import HALF, bind, card, health
from tests.support.backends import eventually
from tests.support.commands import KIT, damage, note, roll
from tests.support.server import ok


class Campaign:
    def __init__(self, admin):
        self.admin = admin
        self.path = "/v1/campaigns/" + ok(admin.post("/v1/campaigns", {"name": "Saga", "ruleset": "neon"}), 201)["id"]
        self.gm_key = ok(admin.post(f"{self.path}/members", {"name": "Ada", "role": "gm"}), 201)["key"]

    def next_run(self, name, **more):
        return self.admin.seated(ok(self.admin.post(f"{self.path}/runs", {"name": name} | more), 201))


@pytest.fixture
def campaign(server):
    return Campaign(server.admin)


def test_a_member_follows_the_campaign_to_its_next_run_and_tokens_stay_bound(enter, campaign):
    campaign.next_run("The heist").send(KIT)
    table = enter("gm", campaign.gm_key)
    bind(table, "Kit", "Kit")

    seq = campaign.next_run("The getaway", characters=["kit"]).send(damage("kit", "6"))["seq"]
    expect(table.get_by_role("heading", name="The getaway")).to_be_visible()
    expect(card(table, seq)).to_contain_text("Kit")
    expect(health(table, "Kit")).to_have_css("width", HALF)


def test_an_earlier_runs_cards_follow_corrections_and_redactions(enter, world, campaign):
    first = campaign.next_run("The heist")
    table = enter("gm", campaign.gm_key)
    rolled, said = first.send(roll()), first.send(note("The code is 0451."))
    expect(card(table, said["seq"])).to_be_visible()
    campaign.next_run("The getaway")
    expect(table.get_by_role("heading", name="The getaway")).to_be_visible()

    first.correct({"op": "void", "seq": rolled["seq"]})
    expect(table.locator("#chat-log s")).to_have_text(rolled["headline"])
    first.send(note("A sniper waits.") | {"private": True})
    first.send({"type": "redact", "seqs": [said["seq"]]})
    eventually(lambda: "[removed]" in world.messages[1])
    assert [it for it in ("0451", "sniper") if it in "".join(world.messages)] == []


def test_a_returning_gm_posts_what_every_run_played_meanwhile_but_nothing_from_before_joining(enter, world, campaign):
    campaign.next_run("The prologue").send(note("Line 0."))
    first = campaign.next_run("The heist")
    table = enter("gm", campaign.gm_key)
    expect(card(table, first.send(note("Line 1."))["seq"])).to_be_visible()
    eventually(lambda: any(it.get("name") == "shadowlog.posted" for it in world.changes))

    table.goto("about:blank")
    first.send(note("Line 2."))
    campaign.next_run("The getaway").send(note("Line 3."))
    campaign.next_run("The payoff").send(note("Line 4."))
    table.go_back()
    eventually(lambda: "<p>Line 4.</p>" in world.messages)
    assert [it for it in world.messages if "Line" in it] == [f"<p>Line {n}.</p>" for n in (1, 2, 3, 4)]
