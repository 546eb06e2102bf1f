"""What spells, powers, fields, hacks, drawbacks, lasting wounds and the GM leave behind is used by later tests."""

import pytest

from shadowlog_domain.testing import GM, SPECTATOR, player, refused

MAB, ANN = player("mab"), player("ann")
SHAKEN = {"adjective": "shaken", "modifier": -1}


@pytest.fixture(autouse=True)
def cast(game):
    spells = {
        "veil": {"name": "Invisibility", "category": "illusion"},
        "hex": {"name": "Hex", "category": "illusion", "resisted_by": "logic", "carries": SHAKEN | {"minutes": 5}},
    }
    game.add("mab", magic=4, skills={"spellcasting": 4, "summoning": 5}, spells=spells)
    game.add("ann", logic=2, resonance=5, skills={"infiltration": 2, "hacking": 4, "threading": 4, "firearms": 3})
    game.add("rex", skills={"perception": 4})
    game.add_node("door", name="Door", security=3)
    game.add_obstacle("hall", name="the hall", rating=3)


def spotted(game, who="ann"):
    return game.patrol("rex", target=who, response={}).one("patrol_passed").spotted


def hack_difficulty(game):
    return sum(game.quick_hack("ann", node="door", goal="open").working("difficulty").values())


def shown(game, character, seat=GM):
    (card,) = (it for it in game.scene.view(seat).cards() if it.character == character)
    return {gauge.label: gauge.text for it in card.sections if it.title == "Effects" for gauge in it.gauges}


class TestSpells:
    def test_invisibility_hides_from_a_patrol_and_costs_its_caster_1_until_it_is_dropped(self, game):
        assert spotted(game)
        game.cast("mab", spell="veil", targets=["ann"], by=MAB)
        assert not spotted(game)
        assert game.score("mab", "summoning") == 5 - 1
        assert shown(game, "mab", MAB) == {"Keeping up, at -1 each": "Invisibility"}
        assert shown(game, "ann", ANN)["Invisibility"].startswith("invisible (+3 difficulty for perception")
        assert shown(game, "ann", SPECTATOR) == {}
        game.send_line("drop invisibility", by=MAB)
        assert spotted(game)
        assert game.score("mab", "summoning") == 5

    @pytest.mark.parametrize(
        "end",
        [
            lambda game: game.damage("mab", kind="stun", value=20),
            lambda game: game.remove_character("mab"),
            lambda game: game.end_mission(),
            lambda game: game.end_effect("Invisibility"),
        ],
    )
    def test_it_ends_with_its_caster_with_the_mission_or_at_the_gms_word(self, game, end):
        game.cast("mab", spell="veil", targets=["ann"])
        end(game)
        assert game.sheet("ann").effects == ()
        assert not any(sheet.sustaining for sheet in game.scene.cast())

    def test_the_upkeep_ends_when_its_bearer_leaves(self, game):
        game.cast("mab", spell="veil", targets=["ann"])
        game.remove_character("ann")
        assert game.score("mab", "summoning") == 5

    @pytest.mark.parametrize("skill", ["firearms", "heavy_weapons", "gunnery"])
    def test_invisibility_hinders_a_shot_from_any_gun(self, game, skill):
        gun = {"name": "gun", "weapon": {"damage": 5, "modes": ["single_shot"], "skill": skill}}
        game.add("sid", skills={skill: 4}, gear={"gun": gun})
        game.cast("mab", spell="veil", targets=["ann"])
        shot = game.shoot("sid", weapon="gun", target="ann")
        assert shot.working("difficulty")["invisible"] == 3

    def test_with_no_target_it_lies_on_the_caster(self, game):
        game.cast("mab", spell="veil")
        assert [it.name for it in game.sheet("mab").effects] == ["Invisibility"]

    def test_it_lies_only_on_those_that_it_works_on_and_for_its_time(self, game):
        for target in ("ann", "rex"):
            game.cast("mab", spell="hex", targets=[target])
        assert (game.score("ann", "firearms"), game.score("rex", "perception")) == (3 - 1, 4)
        game.advance_time(minutes=4, seconds=59)
        assert game.score("ann", "firearms") == 3 - 1
        game.advance_time(seconds=1)
        assert game.score("ann", "firearms") == 3

    def test_a_bearer_is_not_told_who_keeps_it_up(self, game):
        game.set_hidden("mab")
        played = game.cast("mab", spell="veil", targets=["ann"])
        assert "mab" not in (played.told(ANN) + str(game.state(ANN))).lower()


def test_a_spirits_concealment_hides_its_target(game):
    game.summon("mab", id="imp", name="Imp", force=2, services=1, powers=["concealment"])
    game.use_power("imp", power="concealment", target="ann")
    assert not spotted(game)


class TestTheMatrix:
    def test_a_swayed_node_is_2_easier_while_the_field_is_on_it(self, game):
        game.weave_field("hum", "ann", effect="we are staff", nodes=["door"])
        assert hack_difficulty(game) == 3 - 2
        game.move_field("ann", field="hum", nodes=[])
        assert hack_difficulty(game) == 3

    def test_a_field_may_carry_another_effect_but_not_a_time(self, game):
        jammed = {"adjective": "jammed", "hinders": 1}
        with refused("invalid", "as long as the field"):
            game.weave_field("hum", "ann", effect="keep out", carries=jammed | {"minutes": 1})
        game.weave_field("hum", "ann", effect="keep out", nodes=["door"], carries=jammed)
        assert hack_difficulty(game) == 3 + 1

    def test_a_hack_eases_an_obstacle_hampers_a_guard_or_opens_up_its_node(self, game):
        exposed = {"adjective": "exposed", "hinders": -2}
        game.quick_hack("ann", node="door", goal="loop the feed", carries=exposed, obstacle="hall")
        assert game.infiltrate("ann", obstacle="hall").working("difficulty") == {"security": 3, "exposed": -2}
        game.quick_hack("ann", node="door", goal="feedback", carries=SHAKEN, affects="rex")
        assert game.score("rex", "perception") == 4 - 1
        game.quick_hack("ann", node="door", goal="a back door", carries=exposed)
        assert hack_difficulty(game) == 3 - 2

    def test_a_failed_hack_leaves_nothing(self, game):
        game.quick_hack("ann", node="door", goal="feedback", impact="lasting", carries=SHAKEN, affects="rex")
        assert game.sheet("rex").effects == ()


def test_a_botchs_drawback_weighs_on_later_tests_and_not_on_its_own(game):
    botched = game.test("ann", skill="firearms", difficulty=4, botch="a sprained wrist", drawback=SHAKEN)
    assert botched.one("test_resolved").success
    assert game.score("ann", "firearms") == 3 - 1
    with refused("invalid", "botch"):
        game.test("ann", skill="firearms", difficulty=4, drawback=SHAKEN)


def test_a_lasting_wound_outlasts_the_mission(game):
    game.damage("ann", kind="physical", value=9)
    game.trade_wound("ann", effect="a tremor", carries=SHAKEN | {"skills": ["firearms"]})
    game.end_mission()
    assert (game.score("ann", "firearms"), game.score("ann", "hacking")) == (3 - 1, 4)
    assert shown(game, "ann") == {"a tremor": "shaken (-1 to firearms)"}


class TestTheGm:
    def test_a_typed_effect_lasts_its_turns(self, game):
        game.start_combat(["rex"])
        game.send_line("effect ann dazzled modifier -2 2 turns")
        game.next_turn()
        assert game.score("ann", "firearms") == 3 - 2
        assert "Ann is no longer dazzled." in game.next_turn().text

    def test_an_adjective_cancels_a_penalty(self, game):
        dark = [{"source": "dark", "value": -6, "countered_by": ["low_light"]}]
        game.add_effect(character="ann", adjective="low_light", rating=2)
        assert game.score("ann", "firearms", modifiers=dark) == 3 - 3 + 2

    def test_bonuses_stop_at_2_and_like_effects_do_not_add_up(self, game):
        for adjective, modifier in (("keen", 2), ("blessed", 1), ("shaken", -1), ("shaken", -3), ("shaken", -2)):
            game.add_effect(character="ann", adjective=adjective, modifier=modifier)
        assert game.score("ann", "firearms") == 3 + 2 - 3

    def test_a_month_of_effects_is_one_line(self, game):
        for days in range(1, 31):
            game.add_effect(character="ann", adjective="shaken", minutes=days * 24 * 60)
        headline = game.served(game.advance_time(months=1).seq)["headline"]
        assert headline == "30 effects end. 30 days pass."

    def test_a_full_sheet_loses_its_oldest_effect(self, game):
        for n in range(51):
            game.add_effect(character="ann", adjective=f"a{n}")
        assert [it.effect.adjective for it in game.sheet("ann").effects] == [f"a{n}" for n in range(1, 51)]

    @pytest.mark.parametrize(
        "slip",
        [
            {},
            {"character": "ann", "node": "door"},
            {"character": "ann", "sustained": True},
            {"node": "door", "modifier": 1},
        ],
    )
    def test_an_effect_that_makes_no_sense_is_refused(self, game, slip):
        with refused("invalid"):
            game.add_effect(adjective="shaken", **slip)
