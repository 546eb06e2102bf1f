import pytest

from shadowlog_domain.testing import player, refused

ANN, BOB = player("ann"), player("bob")
ARMS = {name: {"name": name, "weapon": name} for name in ("light_pistol", "heavy_pistol", "smg", "sword", "knife")}


@pytest.fixture(autouse=True)
def cast(game):
    for id in ("ann", "bob"):
        game.add(id, skills={"firearms": 5, "close_combat": 3}, gear=ARMS, tokens={"combat": 6})


@pytest.fixture
def fight(game):
    game.start_combat(["ann", "bob"])


def defence(game, who):
    return game.sheet(who).set_aside("defence")


def shoot(game, weapon="light_pistol", **how):
    return game.shoot("ann", target="bob", weapon=weapon, **how)


@pytest.mark.usefixtures("fight")
class TestTurns:
    def test_a_turn_holds_two_simple_actions_or_one_complex_and_takes_three_seconds(self, game):
        game.refresh("ann", "combat")
        with refused("too_soon"):
            game.recharge("ann", "combat")
        game.refresh("ann", "combat")
        with refused("too_soon"):
            game.refresh("ann", "combat")
        game.next_turn()
        game.recharge("ann", "combat")
        assert (game.scene.clock, game.state()["combat"]["fighters"]["ann"]["simple_actions"]) == (3000, 0)

    def test_only_quick_pools_are_refreshed_in_a_fight(self, game):
        with refused("against_the_rules"):
            game.refresh("ann", "physical")
        with refused("against_the_rules"):
            game.recharge("ann", "magic")
        assert game.refresh("ann", "magic").one("action_taken").action == "complex"

    @pytest.mark.parametrize(("faces", "net_hits"), [([2, 2], 1), ([2, 1], 0), ([1, 1], -1)])
    def test_a_token_of_the_wrong_type_is_wasted(self, game, faces, net_hits):
        assert game.test("ann", skill="firearms", difficulty=6, dice=[faces]).one("test_resolved").net_hits == net_hits
        assert game.tokens("ann", "combat") == 4

    def test_the_first_intent_is_free_and_a_change_is_not(self, game):
        game.declare_intent("ann", intent="hold the door")
        assert game.tokens("ann", "combat") == 6
        game.declare_intent("ann", intent="run")
        game.declare_intent("ann", intent="hide", pay="action")
        assert game.tokens("ann", "combat") == 5
        assert game.state(BOB)["combat"]["fighters"]["ann"] == {"intent": "hide", "simple_actions": 0, "moved_m": 0}

    def test_initiative_is_opposed_reaction_and_intuition(self, game):
        game.set("ann", "attributes.reaction", 5)
        raced = game.initiative("ann", target="bob", response={"spend": 2}, dice=[[2, 2]])
        assert (raced.one("contest_resolved").winner, raced.one("contest_resolved").net_hits) == ("bob", 1)

    def test_the_quick_pools_are_an_option(self, game):
        game.rule(quick_pools=["physical"])
        with refused("against_the_rules"):
            game.refresh("ann", "magic")
        assert game.refresh("ann", "physical").one("action_taken").action == "complex"
        assert game.refresh("bob", "combat").one("action_taken").action == "simple"

    @pytest.mark.parametrize(("load", "walk", "run"), [(8, 10, 25), (10, 8, 20), (12, 6, 15)])
    def test_a_turns_movement_is_slowed_by_overload_and_running_spoils_the_aim(self, game, load, walk, run):
        game.buy_gear("ann", id="crate", item={"name": "crate", "encumbrance": load})
        game.move("ann", metres=walk, by=ANN)
        assert shoot(game, range="extreme", spend=0, dice=[[1]]).working("score") == {"firearms": 5}
        assert game.move("ann", metres=1, by=ANN).one("moved").running
        assert shoot(game, range="extreme", spend=0).working("score") == {"firearms": 5, "running": -1}
        game.move("ann", metres=run - walk - 1, by=ANN)
        with refused("against_the_rules", "0 m more"):
            game.move("ann", metres=1, by=ANN)
        game.next_turn()
        assert not game.move("ann", metres=walk, by=ANN).one("moved").running

    def test_characters_join_and_leave_a_fight_that_goes_on(self, game):
        game.add("cat")
        game.start_combat(["cat"])
        game.end_combat(characters=["ann"])
        assert set(game.state()["combat"]["fighters"]) == {"bob", "cat"}
        game.end_combat()
        with refused("against_the_rules", "no combat"):
            game.next_turn()


@pytest.mark.usefixtures("fight")
class TestDefence:
    def test_it_adds_to_the_difficulty_and_is_not_used_up(self, game):
        game.defend("bob", 4)
        game.set("bob", "armor", 6)
        assert shoot(game, spend=0, dice=[[1]]).one("attack_resolved").hit
        assert not shoot(game, spend=0, range="medium").one("attack_resolved").hit
        assert defence(game, "bob") == 4

    @pytest.mark.parametrize(("given_up", "back"), [(1, 0), (2, 1), (3, 1), (4, 2)])
    def test_reclaiming_is_two_for_one(self, game, given_up, back):
        game.defend("ann", 6)
        game.reclaim("ann", given_up)
        assert (game.tokens("ann", "combat"), defence(game, "ann")) == (back, 6 - given_up)

    def test_after_acting_it_takes_new_tokens_or_full_defence(self, game):
        shoot(game)
        with refused("against_the_rules", "too late"):
            game.defend("ann", 1)
        game.refresh("ann", "combat", dice=[[1] * 8])
        game.defend("ann", 1)
        game.next_turn()
        game.full_defence("ann")
        assert (game.tokens("ann", "combat"), defence(game, "ann")) == (0, 6)

    def test_a_refresh_replaces_refresh_tokens_in_defence_and_a_recharge_discards_them_all(self, game):
        game.refresh("ann", "combat", dice=[[5, 5, 1, 1, 1, 1, 1, 1]])
        game.defend("ann", 3)
        game.refresh("ann", "combat", dice=[[1] * 8])
        assert defence(game, "ann") == 1
        game.next_turn()
        game.recharge("ann", "combat", refresh=False)
        assert (game.tokens("ann", "combat"), defence(game, "ann")) == (4, 0)

    def test_a_wound_takes_a_defence_token_when_there_is_no_other(self, game):
        game.full_defence("ann")
        game.damage("ann", kind="physical", value=5)
        assert defence(game, "ann") == 5

    def test_the_tokens_go_back_when_the_fight_ends(self, game):
        game.defend("ann", 4)
        game.end_combat()
        assert (game.tokens("ann", "combat"), defence(game, "ann")) == (6, 0)

    def test_with_the_option_defence_tokens_are_checked(self, game):
        game.rule(check_defence_tokens=True)
        game.defend("bob", 5)
        assert shoot(game, spend=0, dice=[[2, 2, 2, 2, 1], [1]]).one("attack_resolved").hit
        assert defence(game, "bob") == 4

    def test_the_shooter_is_not_shown_the_targets_tokens(self, game):
        game.defend("bob", 3)
        assert "defence" not in shoot(game, by=ANN).told(ANN)


class TestShooting:
    @pytest.mark.parametrize(("band", "difficulty"), [("short", 0), ("medium", 1), ("long", 2), ("extreme", 4)])
    def test_range(self, game, band, difficulty):
        assert shoot(game, range=band).working("difficulty") == {f"{band} range": difficulty}

    @pytest.mark.parametrize(("metres", "band"), [(5, "short"), (6, "medium"), (30, "long"), (50, "extreme")])
    def test_a_distance_gives_the_range(self, game, metres, band):
        assert f"{band} range" in shoot(game, distance_m=metres).working("difficulty")

    def test_beyond_extreme_range_is_refused(self, game):
        with refused("against_the_rules", "does not reach"):
            shoot(game, distance_m=51)

    @pytest.mark.parametrize(
        ("how", "score"),
        [
            ({"visibility": "glare"}, 5),
            ({"visibility": "partial_light"}, 5),
            ({"visibility": "heavy_fog"}, 4),
            ({"visibility": "full_dark"}, 2),
            ({"circumstances": ["running", "good_cover"]}, 2),
            ({"mode": "burst"}, 4),
            ({"mode": "full_auto"}, 1),
        ],
    )
    def test_modifiers_for_a_shooter_with_low_light_vision(self, game, how, score):
        game.set("ann", "adjectives.low_light", 1)
        assert sum(shoot(game, "smg", spend=0, **how).working("score").values()) == score

    @pytest.mark.parametrize(
        ("how", "drawn"),
        [({}, [3]), ({"aim": True}, [1, 3]), ({"mode": "burst"}, [3, 2]), ({"mode": "full_auto"}, [1, 2, 3])],
    )
    def test_damage_is_the_weapon_and_the_highest_token_whatever_the_net_hits(self, game, how, drawn):
        assert shoot(game, "smg", dice=[drawn], **how).working("DV") == {"smg": 5, "the drawn token": 3}
        assert game.wounds("bob") == [5 + 3 - 2]

    def test_tokens_run_to_9_or_with_the_option_to_10(self, game):
        with refused("bad_dice"):
            shoot(game, dice=[[10]])
        game.rule(token_values=10)
        assert shoot(game, dice=[[10]]).working("DV")["the drawn token"] == 10

    @pytest.mark.usefixtures("fight")
    def test_aiming_takes_the_turns_other_action(self, game):
        shoot(game, aim=True)
        with refused("too_soon"):
            shoot(game)

    def test_each_pass_is_one_target_for_the_same_score(self, game):
        game.add("cat")
        with refused("against_the_rules", "1 target"):
            shoot(game, extra_targets=["cat"])
        game.set("ann", "passes", 2)
        shoot(game, extra_targets=["cat"], spend=1, dice=[[1], [2]])
        assert (game.wounds("bob"), game.wounds("cat"), game.tokens("ann", "combat")) == ([3], [4], 5)

    @pytest.mark.usefixtures("fight")
    def test_a_heavy_pistol_is_dv_9_pierces_1_and_fires_once_a_turn(self, game):
        game.set("bob", "armor", 4)
        shoot(game, "heavy_pistol", one_handed=True, dice=[[1]])
        assert game.wounds("bob") == [9 + 1 - 3 - 2]
        with refused("too_soon", "once a turn"):
            shoot(game, "heavy_pistol")
        with refused("against_the_rules", "no semi auto"):
            shoot(game, "heavy_pistol", mode="semi_auto")

    def test_under_physical_4_a_heavy_pistol_takes_both_hands(self, game):
        game.set("ann", "attributes.physical", 3)
        with refused("against_the_rules", "Physical 4"):
            shoot(game, "heavy_pistol", one_handed=True)
        assert shoot(game, "heavy_pistol").one("attack_resolved").hit

    def test_other_heavy_guns_are_an_option_for_the_very_strong(self, game):
        cannon = {"name": "cannon", "weapon": "shotgun", "heavy": True, "encumbrance": 3}
        with refused("against_the_rules", "heavy guns"):
            game.buy_gear("ann", id="cannon", item=cannon)
        game.rule(heavy_guns=True)
        game.buy_gear("ann", id="cannon", item=cannon)
        game.set("ann", "attributes.physical", 5)
        with refused("against_the_rules", "Physical 6"):
            shoot(game, "cannon")
        game.set("ann", "attributes.physical", 6)
        assert shoot(game, "cannon").working("DV")["cannon"] == 7 + 4
        assert game.seen("ann")["derived"]["encumbrance"] == 3 + 2

    def test_the_victim_of_a_hidden_shooter_learns_only_of_the_wound(self, game):
        game.set_hidden("ann")
        told = shoot(game).told(BOB)
        assert "Bob takes" in told
        assert "Ann" not in told


class TestCloseCombat:
    def test_each_net_hit_adds_2(self, game):
        game.melee("ann", target="bob", weapon="sword", spend=2, response={})
        assert game.wounds("bob") == [3 + 2 + 2 * 2 - 2]

    def test_a_defender_who_wins_strikes_back(self, game):
        game.melee("ann", target="bob", weapon="sword", by=ANN)
        game.respond(game.prompt, weapon="knife", spend=1, by=BOB)
        assert (game.wounds("ann"), game.wounds("bob")) == ([1 + 2 + 2 - 2], [])

    def test_a_tie_hurts_nobody(self, game):
        assert game.melee("ann", target="bob", response={}).all("wound_taken") == []

    @pytest.mark.usefixtures("fight")
    @pytest.mark.parametrize(("tokens", "stun"), [(1, 4), (2, 2), (3, 0), (6, 0)])
    def test_keeping_out_of_reach_leaves_the_defence_to_beat(self, game, tokens, stun):
        game.defend("bob", tokens)
        game.melee("ann", target="bob", spend=0, response={"fight_back": False})
        assert (game.sheet("bob").stun, game.sheet("ann").stun) == (stun, 0)

    @pytest.mark.usefixtures("fight")
    def test_the_target_can_go_on_full_defence_while_the_attack_waits(self, game):
        game.melee("ann", target="bob", by=ANN)
        game.full_defence("bob", by=BOB)
        assert not game.respond(game.prompt, fight_back=False, by=BOB).one("attack_resolved").hit

    def test_a_target_who_is_down_is_not_asked(self, game):
        game.damage("bob", kind="stun", value=20)
        assert game.melee("ann", target="bob", weapon="knife", by=ANN).one("attack_resolved").hit

    @pytest.mark.usefixtures("fight")
    def test_an_extra_pass_carries_the_attack_to_another_target(self, game):
        game.add("cat")
        game.add("dan")
        game.set("ann", "passes", 2)
        game.melee("ann", target="bob", response={})
        with refused("against_the_rules", "another target"):
            game.melee("ann", target="bob", extra_pass=True)
        assert game.melee("ann", target="cat", extra_pass=True, response={}).one("attack_resolved").hit
        with refused("against_the_rules", "2 targets"):
            game.melee("ann", target="dan", extra_pass=True)
