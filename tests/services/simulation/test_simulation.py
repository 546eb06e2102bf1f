import os

import pytest

from tests.services.simulation.campaign import Campaign
from tests.support.server import Server
from tests.support.tours import RULESET_IDS

SEEDS = max(1, int(os.environ.get("FUZZ_SEEDS", "8")) // 8)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data") / "shadowlog.db") as server:
        yield server


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_campaign_keeps_its_record_its_secrets_and_its_seats(server, ruleset, seed):
    campaign = Campaign(server, ruleset, seed)
    for number, step in enumerate(campaign.steps(30 if seed else 16)):
        step()
        assert campaign.faults() == [], f"after step {number}, {step.__name__}"
