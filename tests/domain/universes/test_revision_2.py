"""The rules that revision 2 changed, and what revision 1 made of the same commands."""

import pytest

from shadowlog_domain.core.dice.sources import FreshDice, highest
from shadowlog_domain.core.rules.revisions import Revision
from shadowlog_domain.testing import GM, player, refused
from shadowlog_domain.testing.game import read
from shadowlog_domain.universes import UNIVERSES

ZED = player("zed")
ALL_HITS = [5] * 7
UNNOTICED = [1]


def under_revision_1(game, verb, **fields):
    table = UNIVERSES.table(game.scene, GM, FreshDice(highest, "0", None), "0", Revision(1))
    table.play(read({"type": f"universes.{verb}"} | fields, UNIVERSES.game_command))
    return table


@pytest.fixture
def matrix(game):
    game.add("zed", deck=3, passes=2, skills={"hacking": 3, "infosec": 2, "software": 3})
    game.add_authority("kiosk", name="Kiosk", security=1, admin_infosec=6)
    game.add_authority("corp", name="Corp", security=4, admin_infosec=2)
    game.add_node("till", name="Till", authority="kiosk")
    for id in ("cam", "door", "vault"):
        game.add_node(id, name=id.title(), authority="corp")
    return game


def hack(game, node="cam", **how):
    return game.quick_hack("zed", node=node, goal="look", **how)


class TestTokensAndAuthorities:
    def test_ten_refreshes_on_a_harmless_authority_buy_nothing_on_the_real_one(self, matrix):
        for hits in (2, 2, 2, 2, 1, 1, 1, 1, 1, 1):
            matrix.refresh("zed", "hacking", authority="kiosk", dice=[[5] * hits + [1] * (7 - hits), [6]])
        assert matrix.tokens("zed", "hacking") == 14
        with refused("not_enough", "0 hacking tokens for Corp"):
            hack(matrix, spend=2)
        with refused("not_enough", "for Corp"):
            hack(matrix, "till", link="cam", spend=2)
        matrix.plan_big_hack("job", name="The job", node="vault")
        with refused("not_enough", "for Corp"):
            matrix.execute_plan("zed", plan="job", spend=1)
        assert not hack(matrix).all("node_hacked")
        assert hack(matrix, "till", spend=2).one("token_spent").tokens == 2

    def test_a_hack_spends_its_own_authoritys_tokens_though_others_are_older(self, matrix):
        matrix.refresh("zed", "hacking", authority="kiosk", dice=[ALL_HITS, UNNOTICED])
        matrix.advance_time(hours=1)
        matrix.refresh("zed", "hacking", authority="corp", dice=[ALL_HITS, UNNOTICED])
        assert hack(matrix).all("node_hacked")
        (card,) = (it for it in matrix.scene.view(ZED).cards() if it.character)
        (tied,) = (it for it in card.sections if it.title == "Hacking tokens")
        assert {gauge.label: gauge.value for gauge in tied.gauges} == {"For Corp": 7 - 2, "For Kiosk": 7}

    def test_neither_a_program_nor_reclaiming_frees_them(self, matrix):
        matrix.refresh("zed", "hacking", authority="kiosk", dice=[ALL_HITS, UNNOTICED])
        with refused("not_enough", "for Corp"):
            matrix.write_program("zed", "bot", tokens=3, authority="corp")
        matrix.write_program("zed", "bot", tokens=3)
        with refused("against_the_rules", "another authority"):
            hack(matrix, program="bot")
        matrix.protect_nodes("zed", [], tokens=2)
        matrix.reclaim("zed", 2, guard="matrix_defence")
        assert matrix.sheet("zed").tokens("hacking", "corp") == 0

    def test_revision_1_left_them_free(self, matrix):
        table = under_revision_1(matrix, "refresh", character="zed", pool="hacking", authority="kiosk")
        assert table.scene.characters["zed"].tokens("hacking", "corp") == 7


class TestHacks:
    def test_a_program_takes_modifiers_and_no_help(self, matrix):
        matrix.set("zed", "pools.hacking.tokens", 3)
        matrix.write_program("zed", "bot", tokens=3)
        how = {"program": "bot", "modifiers": [{"source": "noise", "value": -4}]}
        assert hack(matrix, **how).working("score") == {"program bot": 3, "noise": -2}
        old = under_revision_1(matrix, "quick_hack", character="zed", node="cam", goal="look", **how)
        assert old.events[0].total == 3
        matrix.add("pal")
        with refused("against_the_rules", "works alone"):
            hack(matrix, program="bot", helpers=["pal"])

    def test_a_modifier_is_laid_only_on_someone_who_makes_tests(self, matrix):
        matrix.add("rex")
        matrix.add_obstacle("gate", name="Gate", rating=3)
        how = {"carries": {"adjective": "dazzled", "modifier": -1}}
        assert under_revision_1(matrix, "quick_hack", character="zed", node="till", goal="look", **how).events
        for place in ({}, {"obstacle": "gate"}):
            with refused("invalid", "Only a character"):
                hack(matrix, "till", **how, **place)
        hack(matrix, "till", affects="rex", **how)
        assert matrix.score("rex", "perception") == -1

    def test_each_pass_hacks_one_more_node(self, matrix):
        matrix.start_combat(["zed"])
        hack(matrix)
        with refused("against_the_rules", "another target"):
            hack(matrix, extra_pass=True)
        assert hack(matrix, "till", extra_pass=True).all("node_hacked")
        with refused("against_the_rules", "2 targets"):
            hack(matrix, "door", extra_pass=True)

    def test_a_plain_test_opens_no_extra_pass(self, matrix):
        matrix.start_combat(["zed"])
        matrix.test("zed", skill="hacking", difficulty=1)
        with refused("against_the_rules", "another target"):
            hack(matrix, extra_pass=True)

    def test_suspicion_offers_the_gm_a_matrix_defence_and_tells_the_hacker_nothing(self, matrix):
        def urgent():
            return [it for it in matrix.actions() if it.now]

        assert urgent() == []
        matrix.refresh("zed", "hacking", authority="corp", dice=[ALL_HITS, [3]])
        (offer,) = urgent()
        assert (offer.label, offer.command["nodes"]) == ("Have Corp defend its nodes", ["cam", "door"])
        before = matrix.state(ZED)
        assert matrix.send(offer.command).told(ZED) == ""
        assert (matrix.state(ZED), urgent()) == (before, [])
        assert [hack(matrix, id, spend=0).working("difficulty")["security"] for id in ("cam", "vault")] == [4 + 2, 4]
        matrix.end_mission()
        assert hack(matrix, spend=0).working("difficulty") == {"security": 4}

    @pytest.mark.parametrize(
        "slip", [{"nodes": ["cam", "door", "vault"]}, {"nodes": ["cam"], "points": 3}, {"nodes": ["till"]}]
    )
    def test_an_admin_is_held_to_their_infosec_and_their_own_nodes(self, matrix, slip):
        with refused("against_the_rules"):
            matrix.start_matrix_defence("corp", **slip)


class TestRest:
    @pytest.fixture(autouse=True)
    def rested(self, game):
        game.rule(**UNIVERSES.recommended_options)
        game.add("ann", skills={"athletics": 1})
        game.recharge("ann", "physical")

    def test_a_refresh_takes_half_an_hour_since_the_pool_was_last_used(self, game):
        game.advance_time(minutes=20)
        with refused("too_soon", "10 minutes more"):
            game.refresh("ann", "physical")
        game.test("ann", skill="athletics", difficulty=1)
        game.advance_time(minutes=29)
        with refused("too_soon", "1 minute more"):
            game.refresh("ann", "physical")
        game.advance_time(minutes=1)
        assert game.refresh("ann", "physical").all("pool_refreshed")

    def test_a_recharge_takes_a_night(self, game):
        with refused("too_soon", "8 hours more"):
            game.recharge("ann", "physical")
        game.advance_time(hours=8)
        assert game.recharge("ann", "physical").one("pool_recharged").tokens == 4

    def test_a_quick_pool_takes_a_turn_and_in_a_fight_only_its_action(self, game):
        game.refresh("ann", "combat")
        with refused("too_soon", "3 seconds more"):
            game.refresh("ann", "combat")
        game.start_combat(["ann"])
        assert game.refresh("ann", "combat").one("action_taken").action == "simple"


class TestBanishing:
    @pytest.fixture(autouse=True)
    def spirit(self, game):
        game.add("mab", magic=4, skills={"summoning": 6})
        game.add("rex", magic=4, skills={"banishing": 5})
        game.summon("mab", id="imp", name="Imp", force=3, services=3)
        game.set("imp", "pools.magic.tokens", 2)

    @pytest.mark.parametrize(("spend", "services"), [(0, 1), (1, 2), (2, 3)])
    def test_a_spirit_adds_its_tokens_to_its_force_at_its_masters_word(self, game, spend, services):
        game.banish("rex", spirit="imp", by=player("rex"))
        game.respond(game.prompt, spend=spend, by=player("mab"))
        assert (game.sheet("imp").spirit.services, game.tokens("imp", "magic")) == (services, 2 - spend)

    def test_revision_1_did_not_ask(self, game):
        scene = under_revision_1(game, "banish", character="rex", spirit="imp").scene
        assert (scene.prompts, scene.characters["imp"].spirit.services) == ({}, 1)

    def test_a_master_who_is_down_releases_nobody(self, game):
        game.damage("mab", kind="stun", value=20)
        with refused("incapacitated"):
            game.release_spirit("mab", spirit="imp", by=player("mab"))


@pytest.mark.parametrize(("flat", "dv"), [(False, 3 + 3), (True, 3)])
def test_a_card_shows_the_dv_that_a_close_combat_weapon_deals(game, flat, dv):
    club = {"name": "Club", "weapon": {"damage": 3, "flat": flat}}
    game.add("ann", physical=5, skills={"close_combat": 1}, gear={"club": club})
    game.add("bob")
    gauges = (gauge for section in game.scene.view(GM).cards()[0].sections for gauge in section.gauges)
    assert [gauge.text for gauge in gauges if gauge.label == "Club"] == [f"DV {dv}"]
    struck = game.melee("ann", target="bob", weapon="club", response={"fight_back": False})
    assert sum(struck.working("DV").values()) == dv + 2


def test_a_kit_is_searched_in_vain_once_a_mission_for_each_tool(game):
    game.add("ann", gear={"kit": {"name": "kit", "kit": {"rating": 1}}})
    game.search_kit("ann", gear="kit", tool="a saw", dice=[[6]])
    with refused("too_soon"):
        game.search_kit("ann", gear="kit", tool="the Saw")
    game.search_kit("ann", gear="kit", tool="a drill")
    game.end_mission()
    assert game.search_kit("ann", gear="kit", tool="a saw", dice=[[1]]).one("kit_searched").found


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("opposed_test", {"skill": "con", "response": {"fight_back": False, "spend": 1}}),
        ("opposed_test", {"skill": "con", "response": {"weapon": "knife"}}),
        ("fast_talk", {"request": "a lift", "aware": True, "response": {"edge": True}}),
    ],
)
def test_the_part_of_an_answer_that_revision_1_ignored_is_refused(game, verb, fields):
    game.add("ann")
    game.add("bob", tokens={"social": 1})
    assert under_revision_1(game, verb, character="ann", target="bob", **fields).events
    with refused("invalid"):
        getattr(game, verb)("ann", target="bob", **fields)


def test_a_bad_answer_is_refused_even_if_the_hidden_attacker_is_down(game):
    game.add("ann")
    game.add("ghost", hidden=True)
    game.melee("ghost", target="ann")
    game.damage("ghost", kind="stun", value=30)
    with refused("not_enough"):
        game.respond(game.prompt, spend=1, by=player("ann"))


def test_a_rigger_who_is_jumped_in_does_not_walk(game):
    game.add("ann", gear={"rotor": {"name": "Rotor", "drone": {"pilot": 3}}})
    game.launch_drone("ann", gear="rotor", id="rotor")
    game.control_drone("ann", drone="rotor", control="jumped_in")
    game.start_combat(["ann"])
    with refused("against_the_rules", "jumped into"):
        game.move("ann", 5)


def test_extra_boxes_lengthen_the_monitors(game):
    game.add("ann", extra_physical_boxes=1, extra_stun_boxes=2)
    game.damage("ann", kind="physical", value=10 + 2)
    game.damage("ann", kind="stun", value=11 + 2)
    assert (game.sheet("ann").physical_monitor, game.sheet("ann").stun_monitor) == (11, 12)
    assert game.sheet("ann").able


def test_a_healing_spell_treats_each_wound_once(game):
    spell = {"name": "Heal", "category": "health", "drain": -2, "heals": True}
    game.add("mab", magic=5, skills={"spellcasting": 5}, spells={"heal": spell})
    game.add("ann")
    for boxes in (10, 4):
        game.damage("ann", kind="physical", value=boxes + 2)
    for left, is_wasted in (([10 - 3, 4], False), ([7, 4 - 3], False), ([7, 1], True)):
        told = game.cast("mab", spell="heal", targets=["ann"]).text
        assert (game.wounds("ann"), "no wound that a spell can still treat" in told) == (left, is_wasted)
    assert (game.sheet("ann").able, game.sheet("ann").dies_at) == (True, None)


def test_an_option_that_hinders_counts_against_a_long_con(game):
    game.add("ann")
    game.add("bob")
    game.buy_option("bob", "wire", rating=2, perk={"adjective": "lie_detector", "effect": "hinders"}, free=True)
    game.plan_long_con("sting", name="The sting", mark="bob")
    old = under_revision_1(game, "execute_plan", character="ann", plan="sting")
    assert [it.total for it in old.events if getattr(it, "what", "") == "difficulty"] == [2 * 4 + 4]
    assert sum(game.execute_plan("ann", plan="sting").working("difficulty").values()) == 2 * 4 + 4 + 2


def test_a_sprite_pays_for_a_power_with_resonance(game):
    game.add("tam", resonance=4, skills={"compiling": 4})
    game.summon("tam", id="bit", name="Bit", kind="sprite", force=3, services=1, powers=["search"])
    game.set("bit", "pools.resonance.tokens", 2)
    with refused("not_enough", "0 magic tokens"):
        under_revision_1(game, "use_power", character="bit", power="search", spend=2)
    assert game.use_power("bit", power="search", spend=2).one("test_resolved").net_hits == 3 + 2
    assert game.tokens("bit", "resonance") == 0
