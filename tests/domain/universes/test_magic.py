import pytest

from shadowlog_domain.testing import player, refused

MAB = player("mab")
SKILLS = dict.fromkeys(("spellcasting", "counterspelling", "summoning", "binding", "banishing"), 4)
SPELLS = {
    "knockout": {"name": "Knockout", "category": "combat", "drain": -3},
    "fireball": {"name": "Fireball", "category": "combat", "drain": 5, "damage": "physical", "area": True},
    "bolt": {"name": "Bolt", "category": "combat", "resisted_by": "charisma", "damage": "stun", "direct": True},
    "light": {"name": "Light", "category": "manipulation"},
}


@pytest.fixture(autouse=True)
def cast(game):
    """Mab has Magic 4 and soaks 1 of drain."""
    game.add("mab", physical=2, magic=4, armor=6, skills=SKILLS, spells=SPELLS, karma=10, tokens={"magic": 6})
    game.add("rex", magic=4, charisma=2, armor=3, skills=SKILLS, tokens={"magic": 6})


def drain(game):
    return game.sheet("mab").stun, game.wounds("mab")


def services(game):
    return game.state(MAB)["servants"]["imp"]["spirit"]["services"]


def summon(game, force=3, services=1, **how):
    return game.summon("mab", id="imp", name="Imp", force=force, services=services, **how)


class TestSpells:
    @pytest.mark.parametrize(("skill", "hits"), [(3, 0), (4, 1)])
    def test_a_spell_at_minus_3_needs_a_score_of_4(self, game, skill, hits):
        game.set("mab", "skills.spellcasting", skill)
        assert game.cast("mab", spell="knockout", spend=0).one("spell_cast").hits == hits

    @pytest.mark.parametrize(("option", "knockout", "fireball"), [("absolute", 1, -1), ("signed", 7, -1)])
    def test_the_sign_of_the_drain_modifier(self, game, option, knockout, fireball):
        game.rule(drain_modifier=option)
        hits = [game.cast("mab", spell=spell, spend=0).one("spell_cast").hits for spell in ("knockout", "fireball")]
        assert hits == [knockout, fireball]

    def test_the_power_is_chosen_up_to_the_score(self, game):
        assert game.cast("mab", spell="light", power=2).one("spell_cast").power == 2
        assert game.cast("mab", spell="light", power=6).one("token_spent").tokens == 2
        with refused("not_enough", "this needs 7"):
            game.cast("mab", spell="light", power=7)

    @pytest.mark.parametrize(("charisma", "works"), [(3, True), (4, False)])
    def test_a_spell_needs_one_hit_more_than_the_resisting_attribute(self, game, charisma, works):
        game.set("rex", "attributes.charisma", charisma)
        assert game.cast("mab", spell="bolt", targets=["rex"], spend=0).one("spell_resolved").success is works

    @pytest.mark.parametrize(("option", "stun"), [(0, 4), (-2, 2)])
    def test_a_direct_spell_deals_power_and_net_hits_past_armour(self, game, option, stun):
        game.rule(spell_damage=option)
        game.cast("mab", spell="bolt", targets=["rex"])
        assert game.sheet("rex").stun == stun

    def test_only_an_area_spell_has_more_targets_than_passes(self, game):
        game.add("bob")
        with refused("against_the_rules", "1 target"):
            game.cast("mab", spell="bolt", targets=["rex", "bob"])
        game.cast("mab", spell="fireball", targets=["rex", "bob"], dice=[[1, 1]])
        assert (game.wounds("rex"), game.wounds("bob")) == ([6 + 1 - 3 - 2], [6 + 1 - 2])

    def test_no_tokens_no_drain(self, game):
        assert game.cast("mab", spell="light").rolls == ()
        assert drain(game) == (0, [])

    @pytest.mark.parametrize(
        ("power", "tokens", "suffered"),
        [
            (4, [9, 1], (3, [])),
            (2, [9, 1], (1, [])),
            (5, [2, 1], (1, [])),
            (5, [1, 3], (0, [2])),
            (6, [9, 9], (0, [5])),
        ],
    )
    def test_drain_is_the_highest_token_up_to_the_power_and_ignores_armour(self, game, power, tokens, suffered):
        game.cast("mab", spell="light", power=power, spend=2, dice=[tokens])
        assert drain(game) == suffered

    def test_in_combat_an_invalid_token_lowers_the_power_and_still_drains(self, game):
        game.start_combat(["mab"])
        assert game.cast("mab", spell="light", power=5, dice=[[1], [3]]).one("spell_cast").power == 4
        assert drain(game) == (2, [])

    def test_the_mundane_cannot_cast(self, game):
        game.add("bob", spells=SPELLS)
        with refused("against_the_rules", "no Magic"):
            game.cast("bob", spell="light")


class TestCounterspelling:
    def test_tokens_up_to_the_skill_add_to_the_defence_of_those_covered(self, game):
        game.add("bob", charisma=1)
        game.add("cat", charisma=1)
        game.counterspell("rex", 3, covers=["bob"])
        hits = [
            game.cast("mab", spell="bolt", targets=[id], spend=0).one("spell_resolved") for id in ("rex", "bob", "cat")
        ]
        assert [hit.net_hits for hit in hits] == [0, 0, 4 - 1]
        assert [hit.success for hit in hits] == [False, False, True]
        game.counterspell("rex", 1)
        with refused("against_the_rules", "4 tokens"):
            game.counterspell("rex", 1)
        game.reclaim("rex", 4, guard="counterspelling")
        assert game.tokens("rex", "magic") == 2 + 2

    @pytest.mark.parametrize(("ours", "theirs", "left"), [(2, 0, (4, 4)), (0, 1, (5, 5)), (1, 1, (5, 5))])
    def test_the_loser_of_a_duel_loses_a_token_for_each_net_hit(self, game, ours, theirs, left):
        game.mana_duel("mab", target="rex", spend=ours, response={"spend": theirs})
        assert (game.tokens("mab", "magic"), game.tokens("rex", "magic")) == left

    @pytest.mark.parametrize(("aside", "left"), [(3, 2), (4, 2)])
    def test_ignoring_a_duel_leaves_the_counterspelling_tokens_to_beat(self, game, aside, left):
        game.counterspell("rex", aside)
        game.mana_duel("mab", target="rex", spend=0, response={"fight_back": False})
        assert (game.tokens("mab", "magic"), game.tokens("rex", "magic")) == (6, left)


class TestTraditions:
    def follow(self, game, *options, **more):
        game.set_tradition("mab", tradition={"name": "Druid", "options": options} | more)

    def test_barred_spells(self, game):
        self.follow(game, barred_spells=["combat"])
        with refused("against_the_rules", "combat spells"):
            game.cast("mab", spell="bolt")
        with refused("against_the_rules", "combat spells"):
            game.learn_spell("mab", id="new", spell=SPELLS["bolt"])

    def test_a_foreign_formula_takes_the_option(self, game):
        self.follow(game)
        with refused("against_the_rules", "formula"):
            game.learn_spell("mab", id="new", spell=SPELLS["light"], formula="Hermetic")
        self.follow(game, "foreign_formulas")
        game.learn_spell("mab", id="new", spell=SPELLS["light"], formula="Hermetic")
        assert game.sheet("mab").karma == 5

    def test_no_summoning_no_binding_and_no_metamagic(self, game):
        summon(game)
        self.follow(game, "no_summoning", "no_binding", "no_metamagic")
        with refused("against_the_rules", "summoning"):
            game.summon("mab", name="Another", force=1, services=1)
        with refused("against_the_rules", "binding"):
            game.bind("mab", spirit="imp")
        with refused("against_the_rules", "metamagic"):
            game.initiate("mab", tie="the oak", metamagic="masking")

    def test_having_to_bind(self, game):
        self.follow(game, "must_bind")
        summon(game)
        with refused("against_the_rules", "not bound"):
            game.order_spirit("mab", spirit="imp", service="fetch")
        game.bind("mab", spirit="imp", dice=[[1], [1]])
        assert game.order_spirit("mab", spirit="imp", service="fetch").one("service_called")


class TestSpirits:
    @pytest.mark.parametrize(("force", "owed"), [(4, 1), (2, 3)])
    def test_a_score_of_5_is_split_between_force_and_services(self, game, force, owed):
        game.set("mab", "skills.summoning", 5)
        with refused("not_enough"):
            summon(game, force, owed + 1, spend=0)
        summon(game, force, owed)
        assert (services(game), game.score("imp", "perception"), drain(game)) == (owed, force, (0, []))

    @pytest.mark.parametrize(
        ("force", "tokens", "suffered"),
        [(1, [9, 9], (1, [])), (4, [9, 1], (4, [])), (5, [2, 2], (1, [])), (5, [3, 1], (0, [2]))],
    )
    def test_summoning_drain_is_capped_at_the_score_used(self, game, force, tokens, suffered):
        summon(game, force, spend=2, dice=[tokens])
        assert drain(game) == suffered

    def test_edge_does_not_buy_a_spirit_beyond_the_score(self, game):
        with refused("not_enough"):
            summon(game, 15, edge=True)

    def test_a_player_leaves_the_spirits_id_to_the_service(self, game):
        with refused("forbidden"):
            summon(game, by=MAB)
        summoned = game.summon("mab", name="Imp", force=1, services=1, by=MAB)
        assert list(game.state(MAB)["servants"]) == [summoned.one("character_added").character]
        assert game.state(player("rex"))["servants"] == {}

    @pytest.mark.parametrize(("own", "its", "owed", "stun"), [(9, 9, 3, 5), (2, 2, 2, 3), (1, 2, 1, 2)])
    def test_binding_adds_a_token_to_each_side_and_drains_both(self, game, own, its, owed, stun):
        summon(game)
        game.bind("mab", spirit="imp", dice=[[own], [its]])
        assert (services(game), drain(game)) == (owed, (stun, []))
        assert game.sheet("imp").spirit.bound is (owed > 1)

    def test_binding_above_magic_is_physical_however_slight(self, game):
        game.set("mab", "skills.summoning", 6)
        summon(game, 5)
        game.bind("mab", spirit="imp", dice=[[1], [1]])
        assert drain(game) == (0, [1])

    def test_banishing_takes_a_service_for_each_net_hit_and_the_spirit_with_the_last(self, game):
        summon(game, 1, 3)
        game.set("rex", "skills.banishing", 3)
        game.banish("rex", spirit="imp")
        assert services(game) == 1
        game.banish("rex", spirit="imp", spend=1, dice=[[9]])
        assert "imp" not in game.scene.characters
        assert game.sheet("rex").stun == 4 - 2

    @pytest.mark.parametrize(("magic", "token", "suffered"), [(3, 3, (2, [])), (2, 2, (1, [])), (2, 3, (0, [2]))])
    def test_banishing_drain_is_physical_from_3_against_a_force_above_magic(self, game, magic, token, suffered):
        summon(game)
        game.set("mab", "attributes.magic", magic)
        game.banish("mab", spirit="imp", spend=1, dice=[[token]])
        assert drain(game) == suffered

    def test_each_order_takes_a_service(self, game):
        summon(game)
        with refused("against_the_rules", "does not serve"):
            game.order_spirit("rex", spirit="imp", service="fetch")
        game.order_spirit("mab", spirit="imp", service="fetch", by=MAB)
        with refused("not_enough"):
            game.order_spirit("mab", spirit="imp", service="carry", by=MAB)
        game.release_spirit("mab", spirit="imp", by=MAB)
        assert "imp" not in game.scene.characters

    def test_banishing_guards_against_powers_and_counterspelling_does_not(self, game):
        def engulf():
            used = game.use_power("imp", power="engulf", target="rex", resisted_by="charisma", damage="stun")
            return used.one("test_resolved").success

        summon(game, powers=["engulf"])
        game.set("rex", "armor", 0)
        game.counterspell("rex", 2)
        assert engulf()
        assert game.sheet("rex").stun == 3 + 1 - 2
        game.counterspell("rex", 1, skill="banishing")
        assert not engulf()

    def test_only_a_bound_spirit_outlasts_the_mission(self, game):
        summon(game)
        game.bind("mab", spirit="imp", dice=[[2], [1]])
        game.summon("mab", id="wisp", name="Wisp", force=1, services=1)
        game.end_mission()
        assert list(game.state(MAB)["servants"]) == ["imp"]
