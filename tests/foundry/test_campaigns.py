"""A campaign's member, as the campaign moves from run to run."""

import pytest
from playwright.sync_api import expect

from tests.foundry.people import HALF, bind, card, health
from tests.support.commands import KIT, damage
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
