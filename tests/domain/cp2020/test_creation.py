import pytest

from shadowlog_domain.testing import refused
from tests.domain.cp2020.cast import device, layer, served

STATS = {"int": 6, "ref": 8, "tech": 5, "cool": 6, "attr": 5, "luck": 6, "ma": 6, "body": 7, "emp": 6}
SPARE = 35 + 14
"""The skill points left by a special ability of 5: 35 of the career's, and REF + INT."""


def create(game, **changes):
    """A solo who sells every skill point, unless told otherwise."""
    sheet = {"career": "solo", "stats": STATS, "special_ability": 5, "career_skills": {}, "skill_points_sold": SPARE}
    return game.create_character("vee", name="Vee", **sheet | changes)


def cash(game):
    return served(game)["cash_centimes"] // 100


def test_a_character_by_the_points(game):
    career = {"handgun": 8, "awareness": 8, "athletics": 8, "melee": 8, "stealth": 3}
    gear = {"armor": [layer(10, price=100)]}
    create(game, career_skills=career, pickup_skills={"driving": 8, "streetwise": 6}, skill_points_sold=0, gear=gear)
    assert (cash(game), served(game)["skills"]["combat_sense"], served(game)["sp"]["torso"]) == (3900, 5, 10)
    assert served(game)["luck_plan"]["ask"]


@pytest.mark.parametrize(
    ("career", "pay"),
    [
        ("rocker", [1000, 1500, 2000, 5000, 8000, 12000]),
        ("solo", [2000, 3000, 4500, 7000, 9000, 12000]),
        ("cop", [1000, 1200, 3000, 5000, 7000, 9000]),
        ("corporate", [1500, 3000, 5000, 7000, 9000, 12000]),
        ("media", [1000, 1200, 3000, 5000, 7000, 10000]),
        ("fixer", [1500, 3000, 5000, 7000, 8000, 10000]),
        ("techie", [1000, 2000, 3000, 4000, 5000, 8000]),
        ("netrunner", [1000, 2000, 3000, 5000, 7000, 10000]),
        ("medtech", [1600, 3000, 5000, 7000, 10000, 15000]),
        ("marauder", [1000, 1500, 2000, 3000, 4000, 5000]),
    ],
)
def test_two_months_pay_and_the_cost_of_each_special_ability(game, career, pay):
    costs = {1: 1, 5: 5, 6: 7, 7: 9, 8: 11, 9: 13, 10: 15}
    for (level, cost), monthly in zip(costs.items(), [pay[0], *pay], strict=True):
        made = create(game, career=career, special_ability=level, skill_points_sold=54 - cost)
        assert made.working("starting cash")["two months' pay"] == 2 * monthly
        game.remove_character("vee")


@pytest.mark.parametrize(("level", "cost"), [(8, 8), (9, 10), (10, 12)])
@pytest.mark.parametrize("pool", ["career_skills", "pickup_skills"])
def test_skill_levels_over_8_cost_double(game, level, cost, pool):
    create(game, skill_points_sold=SPARE - cost, **{pool: {"handgun": level}})
    assert cash(game) == 4000 + 250 * (SPARE - cost)


def test_a_stat_point_sells_for_2500(game):
    made = create(game, stats=STATS | {"attr": 3}, stat_points_sold=2)
    assert made.working("starting cash")["stat points sold"] == 5000


@pytest.mark.parametrize(
    ("changes", "code", "saying"),
    [
        ({"stats": STATS | {"ma": 7}}, "against_the_rules", "come to 56"),
        ({"stats": STATS | {"ma": 5}}, "against_the_rules", "come to 54"),
        ({"stats": STATS | {"ma": 1}, "stat_points_sold": 5}, "against_the_rules", "MA must be"),
        ({"stats": STATS | {"body": 11, "ma": 2}}, "against_the_rules", "BODY must be"),
        ({"career_skills": dict.fromkeys("abc", 10)}, "not_enough", "cost 36 points; there are 35"),
        ({"pickup_skills": {"a": 8, "b": 7}}, "not_enough", "cost 15 points; there are 14"),
        ({"career_skills": dict.fromkeys("abcdefghij", 1)}, "against_the_rules", "9 skills"),
        ({"career_skills": {"a": 1}, "pickup_skills": {"a": 1}}, "against_the_rules", "career skill"),
        ({"pickup_skills": {"medical_tech": 1}}, "against_the_rules", "special ability"),
        ({"skill_points_sold": 0}, "against_the_rules", "35 points for career skills and 14 points for pickup skills"),
        ({"gear": {"items": [device("adrenal_booster")]}}, "against_the_rules", "implanted"),
        ({"career": "nomad"}, "invalid", "career"),
        ({"gear": {"items": [{"name": "car", "price": 16_251}]}}, "not_enough", "Lv1 more"),
    ],
)
def test_sums_that_do_not_add_up(game, changes, code, saying):
    with refused(code, saying):
        create(game, **changes)


NET = [{"name": "deck", "category": "deck", "price": 3000}, {"name": "ice pick", "category": "program", "price": 500}]


@pytest.mark.parametrize(
    ("career", "ware", "covered"), [("solo", 4000, 4000), ("netrunner", 4000, 7500), ("netrunner", 9000, 10_000)]
)
def test_sell_out_money_covers_ware_and_a_netrunners_deck_and_programs(game, career, ware, covered):
    gear = {"items": [*NET, {"name": "bike", "price": 1000}]}
    made = create(game, career=career, sell_out=True, gear=gear, cyberware=[{"name": "arm", "price": ware}])
    assert made.working("starting cash")["selling out"] == covered


def test_starting_implants_cost_humanity_but_no_blood(game):
    create(game, cyberware=[device("kaze", level=2)], dice=[[6], [5]])
    sheet = served(game)
    assert (sheet["humanity"], sheet["effective_stats"]["emp"], sheet["wounds"]) == (49, 5, 0)
    assert cash(game) == 4000 + 250 * SPARE - 1000
