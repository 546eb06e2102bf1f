import pytest


@pytest.mark.slow
def test_an_idle_connection_outlasts_the_two_minutes_for_which_caddy_keeps_one(status_after_idling):
    assert status_after_idling.result() == 200
