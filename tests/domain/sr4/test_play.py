"""Playing by names, lines, actions and checks, and what is told afterwards."""

import pytest

from shadowlog_domain.kit import DAY, HOUR
from shadowlog_domain.sr4 import SR4
from shadowlog_domain.testing import GM, SPECTATOR, Game, plain, refused
from tests.domain.sr4.play import ATTRIBUTES, SAM, habit, roll, with_sam


def runner(**options):
    game = with_sam(
        options=options,
        skills={"Close Combat": 3, "pistols": 4, "first_aid": 1},
        knowledge={"Seattle Gangs": 2},
        contacts={"Mama Oyelaran": {"name": "Mama Oyelaran"}},
        nuyen=5000,
        karma=10,
    )
    game.set_addiction("sam", "Bliss", "mild", kind="narcotic")
    game.send_line('add trainer sam pistols rating 5 instruction 3 charisma 4 "Deacon"')
    return game


def headline(game, seat=GM):
    return game.served(game.run.seq, seat)["headline"]


def labels(game, by=SAM, *, now=False):
    return [it.label for it in game.actions("sam", by=by) if not it.blocked and (it.now or not now)]


def odds(game, line):
    return {it.outcome: it.ppm for it in game.foresee(line, by=SAM).odds.chances}


@pytest.mark.parametrize("word", ["pistls", "spellcasting"])
def test_a_skill_that_is_misspelt_or_out_of_reach_is_named_in_the_refusal(word):
    with refused("invalid", f"did not follow {word!r}"):
        runner().send_line(f"test {word}", by=SAM)


def test_names_are_stored_as_ids():
    game = runner()
    sheet = game.sheet("sam")
    assert (sheet.skills["close_combat"], sheet.knowledge, list(sheet.habits)) == (3, {"seattle_gangs": 2}, ["bliss"])
    assert game.take_hit("Sam", "Bliss", by=SAM).entry.command.substance == "bliss"
    assert game.train("Sam", "close combat", by=SAM).entry.command.skill == "close_combat"
    assert not game.warnings


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("test pistols", {"skill": "pistols"}),
        ("test close combat threshold 2", {"skill": "close_combat", "threshold": 2}),
        ("test seattle gangs intuition", {"skill": "seattle_gangs", "attribute": "intuition"}),
        ("test pistols -2 partial light", {"modifiers": [{"source": "partial light", "value": -2}]}),
        ("test 8 dice", {"pool": 8}),
        ("resist body", {"attribute": "body", "resistance": True}),
        ("composure", {"attribute": "willpower", "second_attribute": "charisma"}),
        ("extended test first aid 6 hits 10 minutes", {"skill": "first_aid", "threshold": 6}),
        ("start task pistols 8 hits 1 day range practice", {"id": "range-practice", "name": "range practice"}),
        ("run 5m", {"distance": 5, "unit": "metres"}),
        ("move 8 feet", {"distance": 8, "unit": "feet"}),
        ("take Bliss", {"type": "sr4.take_hit", "substance": "bliss"}),
        ("take a hit of cram stimulant", {"substance": "cram", "kind": "stimulant"}),
        ("take snow stimulant", {"substance": "snow", "kind": "stimulant"}),
        ("enter vr", {"type": "sr4.start_use", "substance": "vr", "kind": "vr"}),
        ("use vr", {"type": "sr4.start_use", "substance": "vr"}),
        ("join rehab", {"type": "sr4.join_program", "program": "rehab"}),
        ("haggle", {"trainer": "deacon"}),
        ("train pistols with deacon", {"skill": "pistols", "trainer": "deacon"}),
        ("buy tutorsoft first aid 3", {"skill": "first_aid", "rating": 3}),
        ("find trainer dodge 4 3 5 mama", {"rating": 4, "instruction": 3, "charisma": 5, "contact": "mama_oyelaran"}),
    ],
)
def test_lines_as_people_type_them(line, fields):
    command = plain(runner().send_line(line, by=SAM).entry.command)
    assert {name: command[name] for name in fields} == fields


def test_a_slip_is_answered_with_the_nearest_name():
    with refused("unknown_id", "Did you mean pistols?"):
        runner().test("sam", skill="pistol", by=SAM)
    with refused("invalid", "usually a stimulant"):
        runner().send_line("take cram", by=SAM)


def test_a_recommended_run_knows_the_street_drugs():
    game = with_sam(options=SR4.recommended_options)
    assert game.send_line("take Bliss", by=SAM).one("addiction_tested").threshold == 3
    assert game.send_line("take long haul", by=SAM).one("addiction_tested").threshold == 2


def test_a_week_in_vr_is_one_line():
    game = with_sam()
    game.take_hit("sam", "zen", kind="hallucinogen", lasts={"hours": 2}, dice=[roll(6, 1)])
    game.send_line("sam: use vr", dice=[[5]])
    # Willpower 3 and a 5 make a test every 8 hours.
    game.advance_time(weeks=1, dice=[roll(6, ones=3), [5]] + [roll(6, 2), [5]] * 20)
    assert headline(game, SAM) == "Sam fails 1 of 21 Addiction Tests for vr, and may have overdosed. 7 days pass."


def test_a_trainer_with_no_name_goes_by_their_skill():
    game = runner()
    game.send_line("find trainer first aid 4 3 5", by=SAM)
    assert [it.trainer.name for it in game.sheet("sam").searches.values()] == ["First Aid Trainer"]


def test_what_matters_now_comes_first():
    game = runner()
    assert labels(game, now=True) == ["Test a skill", "Haggle with Deacon", "Train pistols with Deacon"]
    game.train("sam", "pistols", trainer="deacon")
    game.expose("sam", "bliss", dice=[roll(5)])
    assert labels(game, now=True) == ["Test a skill", "Take bliss"]
    game.take_hit("sam", "bliss", dice=[roll(7, ones=4)])
    assert {"No overdose", "Overdose"} <= set(labels(game, GM, now=True))


def test_nothing_is_offered_that_makes_no_sense():
    game = with_sam()
    assert not {"Draw on a focus", "Join rehab", "Stop using", "Stop training"} & set(labels(game))
    skills = [it.value for it in game.actions("sam", by=SAM)[0].choices["skill"]]
    assert ("pistols" in skills, "spellcasting" in skills) == (True, False)
    game.damage("sam", 10, track="stun")
    assert [it.label for it in game.actions("sam", by=SAM) if "sr4" in it.command["type"]] == ["Resist"]


def test_the_moves_on_offer_are_what_is_left_of_the_pass():
    game = with_sam()
    game.move("sam", 2)
    assert {"Walk 1 m", "Run 4 m"} <= set(labels(game))


def test_odds_of_a_test():
    # Of two dice's 36 throws, 20 have a hit. Of the other 16, all but the 9 with no one are critical glitches.
    assert odds(with_sam(), "test 2 dice") == {"success": 555_556, "failure": 250_000, "critical_glitch": 194_444}


def test_odds_of_haggling():
    # Charisma 2, defaulting: one die.
    assert odds(runner(), "haggle") == {"0 nuyen off": 666_667, "50 nuyen off": 333_333}


def test_a_check_shows_working_and_costs():
    game = runner()
    game.damage("sam", 3)
    (working,) = game.foresee("test pistols", by=SAM).working
    assert working.text == "Test pool: 8 (agility 5, pistols +4, wounds -1)."
    costs = game.foresee("train pistols with deacon", by=SAM).costs
    assert [it.text for it in costs] == ["1,200 nuyen", "1 weekly training point"]


def test_a_check_of_timed_use_tells_nothing_of_the_secret_die():
    foreseen = with_sam().foresee("enter vr", by=SAM)
    assert (foreseen.working, foreseen.odds) == ((), None)


@pytest.mark.parametrize(
    ("line", "waits"),
    [
        ("test pistols", False),
        ("test seattle gangs logic", False),
        ("resist body", False),
        ("composure", False),
        ("sprint", False),
        ("take bliss", False),
        ("take cram stimulant", False),
        ("train pistols with deacon", False),
        ("test 20 dice", True),
        ("test pistols +4 trust me", True),
        ("test pistols threshold 2", True),
        ("test pistols body", True),
        ("test pistols resistance", True),
        ("extended test pistols 2 hits 1 minute", True),
        ("take cram hallucinogen", True),
        ("take snow stimulant", True),
        ("take bliss bonuses.agility=5 8 hours", True),
    ],
)
def test_what_waits_for_the_gm(line, waits):
    assert runner(approval="claims").foresee(line, by=SAM).waits_for_the_gm is waits


def test_a_month_of_cravings_is_one_line_with_counts():
    game = with_sam(attributes={"body": 5})
    game.set_addiction("sam", "bliss", "moderate", kind="narcotic")
    game.advance_time(months=1, dice=[roll(4, 3)] * 9 + [roll(4, 1, ones=2)] * 21)
    assert headline(game, SAM) == "Sam resists 9 of 30 cravings for bliss. 30 days pass."
    assert headline(game, SPECTATOR) == "30 days pass."


def test_a_whole_team_of_addicts_fits_one_line():
    game = Game(SR4)
    for name in ("Ash", "Bo", "Cy"):
        game.add_character(name.lower(), name=name, metatype="human", attributes=ATTRIBUTES)
        game.set_addiction(name, "cram", "mild", kind="stimulant")
    game.advance_time(months=1, dice=[roll(5, 2), roll(5), roll(5)] * 4)
    assert headline(game) == "Ash, Bo and Cy resist 4 of 12 cravings. 30 days pass."


def test_a_death_comes_before_the_counts():
    game = with_sam(options={"burnout_essence_hundredths": 600}, attributes={"body": 3})
    game.set_addiction("sam", "bliss", "burnout", kind="narcotic")
    game.advance_time(months=2)
    assert headline(game).startswith("Sam is dead. ")
    assert headline(game).endswith("Sam loses 6 Essence. 60 days pass.")


def test_weeks_of_training_and_meetings_are_told_by_their_outcome():
    game = with_sam(skills={"pistols": 2}, karma=6)
    game.join_program("sam", "support_group")
    game.train("sam", "pistols")
    game.advance_time(weeks=2, dice=[roll(5, 2)] * 2)
    assert headline(game) == "Sam trains pistols: 4 hits in 2 checks. 14 days pass."
    game.advance_time(weeks=2, dice=[roll(5, 2)])
    assert headline(game) == "Sam learns pistols 3. 14 days pass."


def test_a_dose_and_a_wound_are_a_sentence_each():
    game = with_sam()
    game.take_hit("sam", "cram", kind="stimulant", bonuses={"Reaction": 1}, lasts={"hours": 8}, dice=[roll(7, 2)])
    assert headline(game) == "Sam takes a hit of cram, passes the Addiction Test and has +1 reaction for 8 hours."
    game.send_line("damage sam 12 stun")
    assert headline(game, SPECTATOR) == "Sam takes 10 Stun and 2 Physical damage, and is out cold."


def test_health_counts_down():
    game = with_sam(physical=3)
    assert plain(game.scene.view(SAM).cards()[0].health) == {"value": 7, "max": 10}


def test_from_an_empty_run_to_a_test():
    game = Game(SR4, **SR4.recommended_options)
    game.send_line("spawn guard x2")
    assert game.send_line("guard 2: test pistols").working("test pool") == {"agility": 3, "pistols": 3}


def busy():
    game = runner()
    game.advance_time(days=3)
    game.train("sam", "pistols")
    game.join_program("sam", "rehab")
    game.set_addiction("sam", "bliss", "burnout")
    game.take_hit("sam", "bliss", bonuses={"body": 1}, lasts={"hours": 2}, dice=[roll(7, 3, ones=4)])
    return game


def test_deadlines_keep_their_remaining_time_in_another_run():
    then, game = busy(), Game(SR4)
    game.advance_time(hours=1)
    game.bring_character("sam", name="Sam", sheet=plain(then.sheet("sam")), clock=then.scene.clock)
    sam, bliss = game.sheet("sam"), habit(game, "bliss")
    deadlines = [
        sam.courses["pistols"].progress.next_roll_at,
        sam.programs["rehab"],
        bliss.next_craving_at,
        bliss.next_wasting_at,
        bliss.high.until,
        bliss.penalties["bad_hit"].until,
    ]
    assert [at - HOUR for at in deadlines] == [7 * DAY, 30 * DAY, 6 * HOUR, 30 * DAY, 2 * HOUR, DAY]


@pytest.mark.parametrize("on_break", [False, True])
def test_timed_use_that_is_brought_in_gets_a_new_secret_die(on_break):
    then, game = with_sam(), Game(SR4)
    then.start_use("sam", "vr", kind="vr")
    if on_break:
        then.stop_use("sam", "vr")
    game.bring_character("sam", name="Sam", sheet=plain(then.sheet("sam")))
    if on_break:
        game.start_use("sam", "vr")
    assert game.advance_time(hours=5, dice=[[2], roll(6, 2), [6]]).one("addiction_tested").success


def test_importing_again_keeps_what_play_has_changed():
    game = busy()
    game.damage("sam", 4)
    before = game.sheet("sam")
    filed = {"name": "Sam", "metatype": "human", "attributes": ATTRIBUTES | {"body": 6}, "nuyen": 5000}
    game.update_character("sam", {"type": "sr4.add_character", "skills": {"pistols": 3, "dodge": 2}} | filed)
    sam = game.sheet("sam")
    assert (sam.attributes.body, sam.skills["dodge"], sam.skills["pistols"]) == (6, 2, 4)
    assert (sam.physical, sam.nuyen, sam.habits, sam.courses) == (4, 2500, before.habits, before.courses)
    assert (sam.trainers, sam.contacts, sam.programs) == (before.trainers, before.contacts, before.programs)
