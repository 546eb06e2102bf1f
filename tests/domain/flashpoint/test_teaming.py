"""A player going in with others."""

import pytest

from shadowlog_domain.testing import player, refused
from tests.domain.flashpoint.play import BRAWLER, karma, latest, mark


def beginnings(game):
    return {it.label: it for it in game.actions("brawler", by=BRAWLER) if it.label.startswith("Begin")}


def test_both_ways_in_come_with_the_players_own_character(game):
    game.add_character("ghost", name="Ghost", attributes={"body": 3}, hidden=True)
    game.add_character("sleeper", name="Sleeper", attributes={"body": 3}, stun=10)
    alone, together = beginnings(game).values()
    assert (alone.command["team"], together.command["character"]) == (["brawler"], "brawler")
    assert [it.label for it in together.choices["allies"]] == ["Wren"]
    game.begin(["wren"], 2, "Money")
    assert list(beginnings(game)) == ["Begin a Flashpoint"]


def test_someone_elses_character_goes_in_only_at_the_staffers_word(game):
    game.send_line("team up with wren at force 6 to rob the bank", by=BRAWLER)
    assert not game.scene.flashpoints
    with refused("forbidden"):
        game.admit(game.prompt, by=BRAWLER)
    game.send_line("let the team in")
    assert [latest(game)[it] for it in ("team", "force", "goal")] == [["brawler", "wren"], 6, "rob the bank"]
    assert karma(game) == 6 + 4


def test_a_team_that_is_turned_down_is_free_again(game):
    game.team_up("brawler", ["wren"], 6, "Rob the bank", by=BRAWLER)
    game.cancel_prompt(game.prompt)
    assert game.begin(["wren"], 2, "Money", by=player("wren")).one("begun").team == ("wren",)


def test_ones_own_characters_go_in_at_once(game):
    game.team_up("brawler", ["wren"], 6, "Rob the bank", by=player("brawler", "wren"))
    assert latest(game)["team"] == ["brawler", "wren"]


def test_an_ally_who_has_fallen_since_is_not_let_in(game):
    game.team_up("brawler", ["wren"], 6, "Rob the bank", by=BRAWLER)
    mark(game, "wren", stun=10)
    with refused("incapacitated", "Wren is out cold"):
        game.admit(game.prompt)


@pytest.mark.parametrize(
    ("character", "allies", "code"),
    [
        ("wren", ["brawler"], "forbidden"),
        ("brawler", ["brawler"], "invalid"),
        ("brawler", ["wren", "wren"], "invalid"),
        ("brawler", ["ghost"], "unknown_character"),
    ],
)
def test_a_team_that_cannot_be_is_refused_at_once(game, character, allies, code):
    game.add_character("ghost", name="Ghost", attributes={"body": 3}, hidden=True)
    with refused(code):
        game.team_up(character, allies, 6, "Rob the bank", by=BRAWLER)


def test_begin_says_how_to_take_someone_elses_character_along(game):
    with refused("forbidden", "team up with"):
        game.send_line("begin with wren force 6 rob the bank", by=BRAWLER)
