"""The fields that matter only where the tour never goes."""

import pytest

from shadowlog_domain.testing import refused, toured
from shadowlog_domain.universes import UNIVERSES

RESCUED_BY_EDGE = (
    *("call_contact", "check_orders", "extended_test", "flashback", "infiltrate"),
    *("manoeuvre", "study_security", "test", "weave_field"),
)
SHOWN_HERE = (
    *(f"{verb}.edge" for verb in (*RESCUED_BY_EDGE, "execute_plan", "summon")),
    *("execute_plan.wired", "quick_hack.wired", "opposed_test.action"),
    *("full_defence.drone", "learn_spell.formula", "shoot.one_handed"),
)


@pytest.mark.parametrize("verb", RESCUED_BY_EDGE)
def test_edge_rescues_a_hopeless_test(verb):
    at, step = next(it for it in enumerate(UNIVERSES.tour.steps) if it[1].command["type"] == f"universes.{verb}")
    hopeless = step.command | {"modifiers": [{"source": "bad luck", "value": -20}], "edge": True}
    played = toured(UNIVERSES, steps=at).send(hopeless)
    assert played.one("test_resolved").success
    assert played.one("edge_spent").character == step.command["character"]


def test_edge_rescues_a_spell_and_a_summoning(game):
    spell = {"name": "Stunbolt", "category": "combat", "resisted_by": "charisma"}
    game.add("mab", magic=3, skills={"spellcasting": 4, "summoning": 1}, spells={"bolt": spell}, tokens={"magic": 1})
    game.add("rex")
    works = [game.cast("mab", spell="bolt", targets=["rex"], spend=0, edge=edge) for edge in (False, True)]
    assert [it.one("spell_resolved").success for it in works] == [False, True]
    game.start_combat(["mab"])
    invalid_token = [[1], [1]]
    summoned = game.summon("mab", name="Imp", force=1, services=1, edge=True, dice=invalid_token)
    assert summoned.one("edge_spent") and summoned.one("character_added").name == "Imp"


def test_a_wire_reaches_a_node_with_no_wireless_and_edge_stands_in_for_a_task(game):
    game.add("zed", skills={"hacking": 5})
    game.add_node("safe", name="Safe", security=1, wireless="off")
    game.plan_big_hack("job", name="The job", node="safe")
    for verb, how in (("quick_hack", {"node": "safe", "goal": "look"}), ("execute_plan", {"plan": "job"})):
        with refused("against_the_rules", "wired"):
            getattr(game, verb)("zed", **how)
    assert game.quick_hack("zed", node="safe", goal="look", wired=True).all("node_hacked")
    assert not game.execute_plan("zed", plan="job", wired=True).all("plan_closed")
    assert game.execute_plan("zed", plan="job", wired=True, edge=True).all("plan_closed")


def test_a_test_in_a_fight_takes_the_action_that_it_names(game):
    game.add("ann")
    game.add("bob")
    game.start_combat(["ann", "bob"])
    game.test("ann", skill="perception", difficulty=1, action="simple")
    game.opposed_test("bob", target="ann", skill="con", action="free", response={})
    assert [game.scene.fighter(id).simple_actions for id in ("ann", "bob")] == [1, 2]


def test_full_defence_of_a_drone_takes_the_rigging_tokens(game):
    game.add("ann", tokens={"combat": 2, "rigging": 3})
    game.start_combat(["ann"])
    game.full_defence("ann", drone=True)
    assert (game.tokens("ann", "combat"), game.sheet("ann").set_aside("drone_defence")) == (2, 3)


def test_a_foreign_formula_takes_a_tradition_that_allows_it(game):
    game.add("mab", magic=3, karma=5)
    with refused("against_the_rules", "hermetic formula"):
        game.learn_spell("mab", "glow", spell={"name": "Light", "category": "manipulation"}, formula="hermetic")


def test_a_heavy_pistol_in_one_hand_takes_physical_4(game):
    game.add("ann", physical=3, skills={"firearms": 1}, gear={"gun": {"name": "gun", "weapon": "heavy_pistol"}})
    game.add("bob")
    with refused("against_the_rules", "in one hand"):
        game.shoot("ann", target="bob", weapon="gun", one_handed=True)
    assert game.shoot("ann", target="bob", weapon="gun").one("attack_resolved").hit
