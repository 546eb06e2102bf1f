"""Conditions, outcomes, the plain tracker, and what a headline says first."""

import pytest

from shadowlog_domain.testing import GM, SPECTATOR, player, refused
from tests.domain.flashpoint.play import BRAWLER, FISTS, damage, mark, pool, showing, take


def outcomes(game, seat=SPECTATOR):
    served = game.served(game.run.seq, seat).get("outcomes", [])
    return [tuple(value for key, value in it.items() if key != "label") for it in served]


def headline(game, seat=SPECTATOR, seq=None):
    return game.served(seq or game.run.seq, seat)["headline"]


def gauges(game):
    return {gauge.id: gauge.value for section in game.scene.view(GM).cards()[0].sections for gauge in section.gauges}


@pytest.mark.parametrize(
    ("boxes", "ids"),
    [
        ({}, []),
        ({"stun": 1}, ["lightly_wounded"]),
        ({"stun": 1, "physical": 6}, ["seriously_wounded"]),
        ({"stun": 10}, ["unconscious"]),
        ({"physical": 20}, ["dying", "unconscious"]),
        ({"physical": 21}, ["dead"]),
    ],
)
def test_everyone_sees_a_characters_conditions(game, boxes, ids):
    mark(game, **boxes)
    assert [it.id for it in game.scene.view(SPECTATOR).cards()[0].conditions] == ids


def test_a_throw_is_a_test_for_each_member_in_sight(duo):
    duo.resist(action="melee", level="S", track="stun", stand_in=True, dice=[showing(2, 18)])
    assert outcomes(duo) == [("test", "brawler", "moderate"), ("test", "wren", "moderate")]
    duo.set_hidden("wren")
    duo.reroll(dice=[showing(4, 16)])
    assert outcomes(duo) == [("test", "brawler", "soaked")]


def test_harm_and_healing_name_the_gauges_that_they_move(solo):
    mark(solo, stun=6)
    take(solo, "S stun")
    assert outcomes(solo) == [
        ("harm", "brawler", 4, "condition-stun"),
        ("harm", "brawler", 2, "condition-physical"),
        ("condition", "brawler", "unconscious"),
    ]
    solo.heal("brawler", stun=3)
    assert outcomes(solo)[0] == ("heal", "brawler", 3, "condition-stun")
    assert (gauges(solo)["condition-stun"], gauges(solo)["condition-physical"]) == (7, 2)


def test_a_reward_is_a_transfer_that_only_its_owner_sees(game):
    game.begin(["brawler"], 2, "Revenge")
    take(game, "L stun", 2)
    game.reward("brawler")
    assert (outcomes(game, BRAWLER), outcomes(game)) == ([("transfer", "brawler", 10_000, "rewards-nuyen")], [])
    assert gauges(game)["rewards-nuyen"] == 10_000


def test_the_fallen_lose_their_turn_and_cannot_move_and_nobody_has_cover(game):
    game.send_line("place brawler at 0, 0")
    game.start_fight(characters=["brawler", "wren"])
    with refused("against_the_rules", "no rule for cover"):
        game.set_cover("brawler", "half")
    mark(game, physical=10)
    assert game.scene.view(SPECTATOR).turn_order().current == "wren"
    with refused("incapacitated"):
        game.send_line("move to 3, 4", by=BRAWLER)


def split(game, first, second):
    halves = [("melee", FISTS, first), ("firearm", pool("wren", "pistols", "quickness"), second)]
    tasks = [{"action": action, "pools": [who], "damage": damage(code)} for action, who, code in halves]
    game.double_action(*tasks, dice=[showing(0, 16), showing(0, 12)])
    game.accept()


def test_a_death_in_the_second_half_is_told_before_a_fall_in_the_first(duo):
    mark(duo, "wren", physical=3)
    split(duo, "D stun", "D physical")
    assert headline(duo).startswith("Wren is dead. Brawler is out cold. Brawler takes D Stun from Melee.")


def test_the_worse_wound_is_told_first(duo):
    split(duo, "L stun", "S physical")
    assert headline(duo) == (
        "Wren takes S Physical from Firearm: seriously wounded. Brawler takes L Stun from Melee: lightly wounded."
    )


def test_the_deaths_of_a_large_team_are_told_even_after_they_are_removed(game):
    team = [f"extra-{i}" for i in range(20)]
    for i, id in enumerate(team):
        game.add_character(id, name=f"Luckless Hireling {i}", attributes={"body": 1}, physical=9 * (i > 16))
    game.begin(team, 4, "Storm the gate")
    game.resist(action="melee", level="D", track="physical", stand_in=True, dice=[showing(0, 40)])
    seq = game.accept().seq
    assert headline(game).startswith("Luckless Hireling 17, Luckless Hireling 18 and Luckless Hireling 19 are dead.")
    game.remove_character("extra-18")
    assert headline(game, seq=seq).startswith("Luckless Hireling 17, Luckless Hireling 19 and 1 other are dead.")


def test_a_death_late_in_a_batch_comes_first(solo):
    mark(solo, physical=9)
    mark(solo, **{"attributes.body": 1})
    action = {"type": "flashpoint.action", "action": "melee", "damage": damage("D physical"), "pools": [FISTS]}
    solo.send({"type": "batch", "commands": [action, {"type": "flashpoint.accept"}]}, dice=[showing(0, 7)])
    assert headline(solo).startswith("Brawler is dead. Brawler faces Melee")


def test_a_hidden_members_death_is_told_only_to_those_who_see_them(duo):
    mark(duo, "wren", physical=9)
    duo.set_hidden("wren")
    duo.resist(action="melee", level="S", track="physical", stand_in=True, dice=[showing(0, 18)])
    duo.accept()
    assert headline(duo, player("wren")).startswith("Wren is dead.")
    assert headline(duo) == "Brawler takes S Physical from Melee: seriously wounded."
    assert "wren" not in str(outcomes(duo))
