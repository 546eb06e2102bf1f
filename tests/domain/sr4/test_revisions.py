"""What revision 2 changed, the options that came with it, and the figures that old logs fold through."""

import copy

import pytest

from shadowlog_domain.chummer.skill_groups import GROUPS
from shadowlog_domain.kit import HOUR
from shadowlog_domain.sr4 import SR4, revisions
from shadowlog_domain.testing import Game, refused
from tests.domain.sr4.play import ATTRIBUTES, habit, roll, with_sam


def under_revision_1():
    rules = copy.copy(SR4)
    rules.revision = 1
    game = Game(rules)
    game.add_character("sam", name="Sam", metatype="human", attributes=ATTRIBUTES)
    return game


def test_the_figures_that_events_fold_through_are_as_released():
    assert (revisions.TURN, revisions.WASTING_EVERY) == (3000, 2_592_000_000)
    assert (revisions.MAX_NUYEN, revisions.MAX_KARMA) == (10**12, 100_000)
    assert (revisions.MAX_BOXES, revisions.MAX_COUNTED) == (200, 100)
    assert {group: " ".join(skills) for group, skills in GROUPS.items()} == {
        "athletics": "climbing gymnastics running swimming",
        "biotech": "cybertechnology first_aid medicine",
        "close_combat": "blades clubs unarmed_combat",
        "conjuring": "banishing binding summoning",
        "cracking": "cybercombat electronic_warfare hacking",
        "electronics": "computer data_search hardware software",
        "firearms": "automatics longarms pistols",
        "influence": "con etiquette leadership negotiation",
        "mechanic": "aeronautics_mechanic automotive_mechanic industrial_mechanic nautical_mechanic",
        "outdoors": "navigation survival tracking",
        "sorcery": "counterspelling ritual_spellcasting spellcasting",
        "stealth": "disguise infiltration palming shadowing",
        "tasking": "compiling decompiling registering",
    }


@pytest.mark.parametrize(
    "line", ["test body resistance", "take cram", "use substance=vr kind=vr", "expose cram", "join support group"]
)
def test_the_dead_do_nothing(line):
    old, new = under_revision_1(), with_sam()
    for game in (old, new):
        game.set_addiction("sam", "cram", "mild", kind="stimulant")
        game.damage("sam", 15)
    assert old.send_line(f"sam: {line}").entry.events
    with refused("incapacitated", "Sam is dead"):
        new.send_line(f"sam: {line}")


def test_an_award_finishes_no_course_for_the_dead():
    old, new = under_revision_1(), with_sam()
    for game in (old, new):
        game.train("sam", "dodge")
        game.advance_time(weeks=1, dice=[roll(3, 2)])
        game.damage("sam", 15)
        game.award("sam", karma=4)
    assert (old.sheet("sam").skills, old.sheet("sam").karma) == ({"dodge": 1}, 0)
    assert (new.sheet("sam").skills, new.sheet("sam").karma) == ({}, 4)


def test_a_group_is_rolled_with_the_attribute_that_its_skills_share():
    game = with_sam(skills={"close_combat": 3, "athletics": 2})
    assert game.test("sam", skill="close combat").working("test pool") == {"agility": 5, "close combat": 3}
    with refused("invalid", "which attribute"):
        game.test("sam", skill="athletics")
    with refused("invalid", "which attribute"):
        under_revision_1().test("sam", skill="close_combat")


def test_a_dose_with_no_bonuses_lasts_as_long_as_is_said():
    old, new = under_revision_1(), with_sam()
    for game in (old, new):
        game.take_hit("sam", "zen", kind="hallucinogen", lasts={"hours": 2})
    assert (habit(old, "zen").high, habit(new, "zen").high.until) == (None, 2 * HOUR)
    assert "zen wears off" in new.advance_time(hours=2).text


@pytest.mark.parametrize(
    ("line", "talent"),
    [
        ("train sorcery", "magic"),
        ("test skill=compiling", "resonance"),
        ("find trainer assensing 3 3 3", "magic"),
        ("use substance=ring kind=focus", "magic"),
    ],
)
def test_an_option_keeps_magic_for_the_talented(line, talent):
    assert with_sam().send_line(f"sam: {line}").entry.events
    assert with_sam(options={"talent_required": True}, attributes={talent: 1}).send_line(f"sam: {line}").entry.events
    with refused("against_the_rules", f"takes {talent.title()}, and Sam has none"):
        with_sam(options={"talent_required": True}).send_line(f"sam: {line}")


def test_an_option_makes_work_wait_while_its_character_is_down():
    game = with_sam(options={"no_work_while_down": True}, skills={"pistols": 2}, contacts={"mo": {"name": "Mo"}})
    game.train("sam", "pistols")
    game.start_task("sam", "van", threshold=50, interval={"days": 1}, pool=3)
    for id, contact in (("own", None), ("mos", "mo")):
        game.find_trainer("sam", id, skill="dodge", rating=6, instruction=6, charisma=6, contact=contact)
    game.damage("sam", 10)
    rolled = game.advance_time(weeks=1, dice=[roll(6)] * 3).rolls
    assert {it.label.partition(":")[0] for it in rolled} == {"mos_search"}
    game.heal("sam", 10)
    rolled = game.advance_time(seconds=1).rolls
    assert {"van_task:sam", "own_search:sam", "pistols_training:sam"} <= {it.label for it in rolled}
