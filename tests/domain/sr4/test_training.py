import pytest

from shadowlog_domain.kit import DAY, HOUR, WEEK
from shadowlog_domain.sr4.training.study import search_interval
from shadowlog_domain.testing import SPECTATOR, refused
from tests.domain.sr4.play import SAM, roll, sam, with_sam

DEACON = {"id": "deacon", "skill": "pistols", "rating": 4, "instruction": 3, "charisma": 4}


def student(**sheet):
    return with_sam(**{"nuyen": 5000, "karma": 20} | sheet)


def hits_in(game, skill):
    return sam(game)["courses"][skill]["progress"]["hits"]


def test_the_1100_nuyen_trainer_from_search_to_skill():
    game = student(skills={"negotiation": 4})
    quote = game.find_trainer("sam", **DEACON, by=SAM).one("search_began").quote
    assert (quote.nuyen, quote.availability, quote.interval_ms) == (1100, 11, 2 * DAY)
    assert game.query({"type": "sr4.trainer_quote", "rating": 4, "instruction": 3, "charisma": 4}) == quote
    game.advance_time(days=5, dice=[roll(6, 5), roll(6, 5)])
    with refused("too_soon", "not found"):
        game.haggle("sam", "deacon")
    with refused("too_soon", "not found"):
        game.send_line("sam: haggle with deacon")
    assert game.advance_time(days=1, dice=[roll(6, 1)]).one("trainer_found").id == "deacon"

    game.haggle("sam", "deacon", dice=[roll(6, 3)], by=SAM)
    with refused("against_the_rules", "950"):
        game.haggle("sam", "deacon")
    game.train("sam", "pistols", trainer="deacon", by=SAM)
    assert sam(game)["nuyen"] == 5000 - 950

    week = game.advance_time(weeks=1, dice=[roll(7, 3), roll(3, 1)])
    assert week.working("pistols instruction pool") == {"Deacon's charisma": 4, "instruction": 3}
    assert week.working("pistols training pool") == {"intuition": 3}
    assert (sam(game)["skills"]["pistols"], sam(game)["karma"], sam(game)["courses"]) == (1, 16, {})
    assert "pistols" not in week.told(SPECTATOR)

    assert game.train("sam", "pistols", trainer="deacon").one("paid").nuyen == 1100


@pytest.mark.parametrize(
    ("price", "interval"),
    [(100, 12 * HOUR), (101, DAY), (1000, DAY), (1001, 2 * DAY), (10_000, 2 * DAY), (10_001, WEEK)],
)
def test_the_price_sets_the_search_interval(price, interval):
    assert search_interval(price) == interval


def test_a_contact_searches_with_their_own_dice():
    game = student(physical=6)
    with refused("unknown_id", "contact"):
        game.find_trainer("sam", **DEACON, contact="fixer")
    game.add_contact("sam", "fixer", "Fixer", charisma=5, negotiation=6)
    game.find_trainer("sam", **DEACON, contact="fixer")
    played = game.advance_time(days=2, dice=[roll(11, 11)])
    assert played.working("deacon search pool") == {"Fixer's charisma": 5, "negotiation": 6}
    assert list(sam(game)["trainers"]) == ["deacon"]


def test_a_glitch_draws_attention_and_a_critical_one_ends_the_search():
    game = student(skills={"negotiation": 2})
    game.find_trainer("sam", **DEACON)
    assert "draws attention" in game.advance_time(days=2, dice=[roll(4, 2, ones=2)]).text
    assert sam(game)["searches"]["deacon"]["progress"]["hits"] == 2
    assert game.advance_time(days=9, dice=[roll(4, ones=2)]).one("trainer_lost").outcome == "failure"
    assert sam(game)["searches"] == sam(game)["trainers"] == {}


def test_a_search_can_be_called_off():
    game = student()
    game.find_trainer("sam", **DEACON)
    game.drop_trainer("sam", "deacon", by=SAM)
    assert game.advance_time(weeks=1).rolls == ()


@pytest.mark.parametrize(("known", "too_low"), [(0, 2), (1, 2), (3, 3), (4, 4)])
def test_a_trainer_needs_three_and_the_new_rating(known, too_low):
    game = student(skills={"pistols": known})
    with refused("against_the_rules", f"rating of {too_low + 1}"):
        game.find_trainer("sam", **DEACON | {"rating": too_low})
    game.add_trainer("sam", **DEACON | {"rating": too_low + 1})
    assert game.train("sam", "pistols", trainer="deacon").one("course_began").new_rating == known + 1


def test_a_trainer_can_be_outgrown_and_teaches_only_their_skill():
    game = student()
    game.add_trainer("sam", **DEACON)
    with refused("against_the_rules", "teaches pistols"):
        game.train("sam", "blades", trainer="deacon")
    game.adjust("sam", "skills.pistols", "a long war", to=4)
    with refused("against_the_rules", "rating of 5"):
        game.train("sam", "pistols", trainer="deacon")


def test_the_fee_must_be_there_and_haggling_stops_at_nothing():
    game = student(nuyen=399, skills={"negotiation": 8})
    game.add_trainer("sam", **DEACON | {"rating": 3, "instruction": 0, "charisma": 1})
    with refused("not_enough", "400"):
        game.train("sam", "pistols", trainer="deacon")
    game.haggle("sam", "deacon", dice=[roll(10, 10)])
    game.train("sam", "pistols", trainer="deacon")
    assert sam(game)["nuyen"] == 399


def test_a_skill_is_checked_weekly_against_twice_the_new_rating():
    game = student(skills={"pistols": 2})
    game.train("sam", "pistols")
    game.advance_time(days=20, dice=[roll(5, 3), roll(5, 2)])
    assert (hits_in(game, "pistols"), sam(game)["skills"]["pistols"]) == (5, 2)
    game.advance_time(days=1, dice=[roll(5, 1)])
    assert (sam(game)["skills"]["pistols"], sam(game)["karma"]) == (3, 14)


def test_a_group_is_checked_monthly_and_lifts_its_skills():
    game = student(skills={"firearms": 1})
    game.train("sam", "firearms")
    assert game.advance_time(days=29).rolls == ()
    game.advance_time(days=1, dice=[roll(4, 4)])
    assert (game.sheet("sam").rating("longarms"), sam(game)["karma"]) == (2, 10)


def test_a_group_must_be_level_and_cannot_be_trained_beside_its_skills():
    with refused("against_the_rules", "pistols 3"):
        student(skills={"firearms": 1, "pistols": 3}).train("sam", "firearms")
    game = student(skills={"automatics": 2, "longarms": 2, "pistols": 2})
    assert game.train("sam", "firearms").one("course_began").new_rating == 3
    with refused("duplicate_id", "firearms"):
        game.train("sam", "pistols")


@pytest.mark.parametrize(
    ("skill", "sheet", "how", "karma"),
    [
        ("dodge", {}, {}, 4),
        ("dodge", {"skills": {"dodge": 3}}, {}, 8),
        ("stealth", {}, {}, 10),
        ("stealth", {"skills": {"stealth": 2}}, {}, 15),
        ("gangs", {}, {"knowledge": True}, 2),
        ("gangs", {"knowledge": {"gangs": 2}}, {}, 3),
    ],
)
def test_the_karma_of_each_kind_of_course(skill, sheet, how, karma):
    game = student(attributes={"intuition": 8}, **sheet)
    known = game.sheet("sam").rating(skill)
    game.train("sam", skill, **how)
    game.advance_time(months=1, dice=[roll(8 + known, 8)])
    assert (game.sheet("sam").rating(skill), sam(game)["karma"]) == (known + 1, 20 - karma)


def finished_without_karma(**options):
    game = student(karma=3, options=options)
    game.train("sam", "dodge")
    game.advance_time(months=1, dice=[roll(3, 2)])
    return game


def test_a_finished_course_waits_for_its_karma():
    game = finished_without_karma()
    assert (sam(game)["skills"], sam(game)["training_points"]) == ({}, 0)
    game.award("sam", karma=1)
    assert (sam(game)["skills"], sam(game)["karma"]) == ({"dodge": 1}, 0)


def test_karma_pencilled_in_is_taken_when_the_clock_moves():
    game = finished_without_karma()
    game.adjust("sam", "karma", "forgotten", to=4)
    assert game.advance_time(seconds=1).one("skill_raised").karma == 4


def test_karma_can_be_switched_off():
    game = finished_without_karma(training_costs_karma=False)
    assert (sam(game)["skills"], sam(game)["karma"]) == ({"dodge": 1}, 3)


def test_the_trainer_rolls_once_and_two_hits_give_one():
    game = student(skills={"pistols": 3})
    game.add_trainer("sam", **DEACON)
    game.train("sam", "pistols", trainer="deacon")
    game.advance_time(weeks=2, dice=[roll(7, 5), roll(6, 1), roll(6, 1)])
    assert hits_in(game, "pistols") == 2 + 1 + 1


def test_a_glitch_loses_hits_and_a_critical_one_starts_over():
    game = student(skills={"pistols": 3})
    game.train("sam", "pistols")
    game.advance_time(weeks=2, dice=[roll(6, 5), roll(6, 1, ones=3), [4]])
    assert hits_in(game, "pistols") == 2
    game.advance_time(weeks=1, dice=[roll(6, ones=3)])
    assert hits_in(game, "pistols") == 0


def test_checks_lose_dice_to_wounds_and_by_option_to_earlier_rolls():
    game = student(skills={"pistols": 3}, stun=3, options={"diminishing_pools": True})
    game.train("sam", "pistols")
    game.advance_time(weeks=1, dice=[roll(5, 1)])
    working = game.advance_time(weeks=1, dice=[roll(4, 1)]).working("pistols training pool")
    assert working == {"intuition": 3, "pistols": 3, "wounds": -1, "earlier rolls": -1}


@pytest.mark.parametrize("rating", [1, 2, 3, 4, 5])
def test_a_tutorsoft_costs_500_a_rating_and_rolls_twice_its_rating(rating):
    game = student(skills={"pistols": 5})
    game.buy_tutorsoft("sam", "pistols", rating, by=SAM)
    game.train("sam", "pistols", tutorsoft=True)
    game.advance_time(weeks=1, dice=[roll(2 * rating, 2 * rating), roll(8)])
    assert (sam(game)["nuyen"], hits_in(game, "pistols")) == (5000 - 500 * rating, rating)


@pytest.mark.parametrize("skill", ["spellcasting", "assensing", "conjuring", "compiling", "tasking"])
def test_no_tutorsoft_teaches_magic_or_resonance(skill):
    with refused("against_the_rules", "Magic or Resonance"):
        student().buy_tutorsoft("sam", skill, 3)


def test_the_limits_on_tutorsofts():
    game = student(options={"tutorsoft_limits": True})
    with refused("invalid", "rating"):
        game.buy_tutorsoft("sam", "pistols", 6)
    with refused("unknown_id", "tutorsoft"):
        game.train("sam", "pistols", tutorsoft=True)
    game.buy_tutorsoft("sam", "pistols", 2)
    with refused("duplicate_id"):
        game.buy_tutorsoft("sam", "pistols", 2)
    with refused("against_the_rules", "rating of 3"):
        game.train("sam", "pistols", tutorsoft=True)


def test_the_week_holds_logic_points_and_a_new_skill_takes_three():
    game = student(attributes={"logic": 4}, skills={"dodge": 1, "stealth": 1})
    game.train("sam", "pistols")
    game.train("sam", "dodge")
    with refused("not_enough", "4 of 4"):
        game.train("sam", "stealth")
    game.stop_training("sam", "dodge", by=SAM)
    game.train("sam", "stealth")
    assert sam(game)["training_points"] == 4


def test_logic_two_cannot_start_a_skill():
    with refused("not_enough", "with Logic 2 Sam cannot start one"):
        student(attributes={"logic": 2}).train("sam", "pistols")


def test_training_stops_at_the_cap():
    game = student(skills={"pistols": 6})
    with refused("against_the_rules", "no higher than 6"):
        game.train("sam", "pistols")
    game.set_options({"skill_cap": 7})
    assert game.train("sam", "pistols").one("course_began").threshold == 14
