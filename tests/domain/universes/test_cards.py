"""A card holds what a GM looks for, and nothing that is empty or out of the character's reach."""

from shadowlog_domain.core.views.trends import Charts, trends
from shadowlog_domain.testing import GM, player


def cards(game, seat=GM):
    return {
        card.title: {section.title: [gauge.label for gauge in section.gauges] for section in card.sections}
        for card in game.scene.view(seat).cards()
    }


def test_a_bare_character_has_no_zeros_and_no_pools_that_they_cannot_use(game):
    game.add("ann", skills={"firearms": 3, "con": -1, "pilot": 0, "assensing": 1}, tokens={"resonance": 1})
    assert cards(game)["Ann"] == {
        "Pools": ["Combat", "Edge"],
        "Health": ["Stun", "Worst wound"],
        "Attributes": ["Physical", "Agility", "Reaction", "Charisma", "Intuition", "Logic"],
        "Skills": ["Assensing", "Con", "Firearms"],
    }


def test_a_servant_is_a_short_card_for_the_gm_and_a_line_for_its_master(game):
    game.add("ann", magic=3, skills={"summoning": 4}, gear={"rotor": {"name": "Rotor", "drone": {"pilot": 3}}})
    game.summon("ann", name="Imp", force=2, services=1)
    game.launch_drone(character="ann", gear="rotor")
    seen = cards(game)
    assert seen["Imp"] == {"Health": ["Stun", "Worst wound"], "Attributes": ["Force", "Services"]}
    assert seen["Rotor"] == {"Health": ["Worst wound"], "Attributes": ["Pilot", "Physical"]}
    assert cards(game, player("ann"))["The job"] == {"Spirits and drones": ["Rotor", "Imp"]}
    assert "The job" not in cards(game, player("bob"))


def test_an_authority_has_a_card_once_there_is_something_on_it(game):
    for id in ("ann", "bob"):
        game.add(id, skills={"hacking": 3, "infosec": 3})
    game.add_authority("corp", security=3, admin_infosec=0)
    assert "corp" not in cards(game)
    game.refresh("ann", "hacking", authority="corp")
    assert cards(game)["corp"] == {"Detection": ["Ann"]}


def test_a_gauge_that_is_off_its_card_is_charted_as_nothing(game):
    game.add("ann", tokens={"physical": 2})
    game.set("ann", "pools.physical.tokens", 0)
    assert "Physical" not in cards(game)["Ann"]["Pools"]
    drawn, _ = trends(game.history, GM, Charts())
    assert [(it.label, it.points) for it in drawn] == [("Physical", ((2, 0), (3, 2), (4, 0)))]


def test_a_fight_lists_only_the_intents_that_are_declared(game):
    game.add("ann")
    game.add("bob")
    game.start_combat(["ann", "bob"])
    game.declare_intent("bob", intent="run")
    assert cards(game)["Combat"] == {"Intents": ["Bob"], "Simple actions left": ["Ann", "Bob"]}
