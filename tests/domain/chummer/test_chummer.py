"""Reading a Chummer file, however it was saved, for each rule set that takes one."""

import codecs
import gzip
import lzma
import random
import re

import pytest

from shadowlog_domain.kit import Refusal
from shadowlog_domain.sr4.skills import LINKED
from shadowlog_domain.testing import Game, refused
from shadowlog_domain.universes.from_chummer.sheet import MERGED_INTO
from shadowlog_domain.universes.state.basics import SKILLS
from tests.domain.chummer.files import RATCHET, both, edited, improvement, read
from tests.support.tours import rules_of


def test_a_character_for_sr4():
    assert read()[0] == {
        "type": "sr4.add_character",
        "id": "sam",
        "name": "Zoë “Ratchet” Marrow",
        "metatype": "ork",
        "attributes": {
            "body": 6,
            "agility": 5,
            "reaction": 5,
            "strength": 3,
            "charisma": 2,
            "intuition": 4,
            "logic": 3,
            "willpower": 5,
            "edge": 3,
        },
        "essence_hundredths": 365,
        "initiative_passes": 2,
        "skills": {
            "close_combat": 2,
            "automatics": 1,
            "blades": 2,
            "clubs": 2,
            "dodge": 3,
            "exotic_ranged_weapon_net_gun": 2,
            "longarms": 1,
            "pilot_ground_craft": 5,
            "pistols": 4,
            "unarmed_combat": 2,
        },
        "knowledge": {"firearms_knowledge": 2, "orzet": 3},
        "nuyen": 2350,
        "karma": 7,
        "physical": 2,
        "stun": 3,
        "contacts": {"mechanic": {"name": "Mechanic"}, "mechanic_2": {"name": "Mechanic"}},
    }


def test_a_character_for_universes():
    assert read(ruleset="universes")[0] == {
        "type": "universes.add_character",
        "id": "sam",
        "name": "Zoë “Ratchet” Marrow",
        "metatype": "ork",
        "attributes": {"physical": 5, "agility": 5, "reaction": 5, "charisma": 4, "intuition": 4, "logic": 3},
        "skills": {"firearms": 4, "close_combat": 2, "pilot": 5, "knowledge": 3, "hacking": -1},
        "specialisations": {"pilot": ["wheeled"]},
        "essence_lost_quarters": 10,
        "passes": 2,
        "karma": 7,
        "nuyen": 2350,
        "initiate_grade": 0,
        "armor": 5,
        "deck": 2,
        "gear": {
            "colt_manhunter": {"name": "Colt Manhunter", "price": 300, "weapon": "heavy_pistol"},
            "combat_axe": {"name": "Combat Axe", "price": 600, "weapon": {"damage": 4, "kind": "physical", "ap": 1}},
        },
        "spells": {},
        "lifestyle": {"name": "Squatter", "cost": 500},
        "tradition": None,
    }


@pytest.mark.parametrize(
    ("ruleset", "named", "unnamed"),
    [
        ("sr4", ["(Cram). These rules replace it", "Wheeled", "English", "Officer Pruitt", "Colt"], ["Mechanic"]),
        (
            "universes",
            ["Addiction", "Edge 3", "Dodge 3", "Net Gun", "Full Body Armor", "Stun"],
            ["Colt", "Incompetent"],
        ),
    ],
)
def test_what_is_left_out_is_named(ruleset, named, unnamed):
    left_out = read(ruleset=ruleset)[1]
    everywhere = ["Toughness", "Wired Reflexes", "Crowbar", "Street Cred", "notes"]
    assert [thing for thing in named + everywhere if thing not in left_out] == []
    assert [thing for thing in unnamed if thing in left_out] == []


def test_the_skill_mapping_joins_skills_that_exist():
    assert set(MERGED_INTO) <= set(LINKED)
    assert set(MERGED_INTO.values()) <= set(SKILLS)


SPELLS = "".join(
    f"<spell><name>{name}</name><category>{category}</category><descriptors>{descriptors}</descriptors>"
    f"<type>{kind}</type><damage>{damage}</damage><dv>{drain}</dv></spell>"
    for name, category, descriptors, kind, damage, drain in [
        ("Stunball", "Combat", "Direct, Area", "M", "S", "(F/2)+1"),
        ("Flamethrower", "Combat", "Indirect, Elemental", "P", "P", "(F/2)+3"),
        ("Detect Life", "Detection", "Active", "M", "0", "(F/2)"),
        ("Heal", "Health", "", "M", "0", "(Damage Value)-2"),
    ]
)


def test_a_magician():
    mage = edited(magenabled="True", spells=SPELLS, tradition="Hermetic", initiategrade=1)
    assert read(mage)[0]["attributes"]["magic"] == 1
    command, left_out = read(mage, "universes")
    spells = command["spells"]
    assert (command["attributes"]["magic"], command["tradition"]) == (1, {"name": "Hermetic"})
    assert {id: spell["drain"] for id, spell in spells.items()} == {
        "stunball": 1,
        "flamethrower": 3,
        "detect_life": 0,
        "heal": -2,
    }
    assert [spells["stunball"][key] for key in ("damage", "resisted_by", "direct", "area")] == [
        "stun",
        "charisma",
        True,
        True,
    ]
    assert [spells["flamethrower"][key] for key in ("damage", "resisted_by", "direct")] == [
        "physical",
        "reaction",
        False,
    ]
    assert [id for id, spell in spells.items() if spell.get("heals")] == ["heal"]
    assert "not by the damage or the toxin that is treated: Heal." in left_out


def test_a_technomancer_threads_with_software():
    command, _ = read(edited(("<name>Dodge", "<name>Software"), resenabled="True"), "universes")
    assert (command["attributes"]["resonance"], command["skills"]["threading"]) == (1, 3)


@pytest.mark.parametrize(("fields", "name"), [({"name": ""}, "Ratchet"), ({"name": " ", "alias": ""}, "sam")])
def test_an_empty_name_gives_way_to_the_alias_and_then_the_id(fields, name):
    assert read(edited(**fields))[0]["name"] == name


@pytest.mark.parametrize(
    "data",
    [
        RATCHET.encode("utf-8"),
        RATCHET.encode("utf-8-sig"),
        RATCHET.replace("utf-16", "utf-8").encode("utf-8"),
        RATCHET.replace("utf-16", "windows-1252").encode("cp1252"),
        RATCHET.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + RATCHET.encode("utf-16-be"),
        RATCHET.encode("utf-32"),
        "\r\n" + RATCHET.replace("\n", "\r\n"),
        edited(gameedition="SR4"),
        edited(totaless="3,65"),
        edited(nuyen="2350.00"),
        edited(notes="pasted&#xB;from &amp; elsewhere&#x0;"),
        edited(("<character>", '<character xmlns:xsd="http://www.w3.org/2001/XMLSchema">')),
    ],
    ids=range(13),
)
def test_the_same_character_however_it_was_saved(data):
    assert read(data) == read()


@both
def test_figures_that_a_sheet_cannot_hold_are_brought_within_it_and_reported(ruleset):
    command, left_out = read(edited(nuyen=-500, metatype="Pixie", totaless="-0.5"), ruleset)
    assert (command["nuyen"], command["metatype"]) == (0, "human")
    assert "Nuyen is -500 in the file and 0 here" in left_out
    assert "Pixie" in left_out


@both
def test_lists_longer_than_a_sheet_are_cut_and_reported(ruleset):
    skills = "".join(f"<skill><name>Skill {n}</name><rating>1</rating></skill>" for n in range(300))
    guns = "<weapon><name>Gun</name><category>Shotguns</category></weapon>" * 300
    contacts = "<contact><name>Ganger</name></contact>" * 300
    lists = (("<skills>", skills), ("<weapons>", guns), ("<contacts>", contacts))
    left_out = read(edited(*((tag, tag + more) for tag, more in lists)), ruleset)[1]
    assert [word for word in ("more", "Gun", "Ganger") if word not in left_out] == []


def test_a_file_without_totals_falls_back_to_natural_attributes_and_says_so():
    command, left_out = read(re.sub("<totalvalue>[0-9]+</totalvalue>", "", RATCHET))
    assert (command["attributes"]["agility"], "augmentations are left out" in left_out) == (3, True)


ENTITY = '<!DOCTYPE character [<!ENTITY who "Zoe">]><character><name>&who;</name></character>'


@both
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (edited(gameedition="SR5"), "Shadowrun 5"),
        (edited(newskills=""), "Shadowrun 5"),
        (edited(gameedition="SR6"), "SR6"),
        (ENTITY, "entities"),
        (ENTITY.encode(), "entities"),
        (edited(name="&who;"), "undefined entity"),
        (RATCHET[:900], "broken XML"),
        (RATCHET.encode("utf-16")[:901], "not UTF-16"),
        (RATCHET.encode("cp1252"), "not UTF-8"),
        (lzma.compress(RATCHET.encode(), lzma.FORMAT_ALONE), "compressed Chummer 5"),
        (gzip.compress(RATCHET.encode(), mtime=0), "Unpack it"),
        (edited(("<improvements>", "<improvements>" + "<improvement />" * 1001)), "1,000 bonuses"),
        (b"", "empty"),
        (b'{"name": "Sam"}', "not XML"),
        ("<html />", "<html>"),
        ("<characters><character /></characters>", "printed"),
        ("<character />", "no BOD"),
        (edited(("<totalvalue>6<", "<totalvalue>six<")), "Body is 'six'"),
        (edited(nuyen="2,350"), "Nuyen is '2,350'"),
        (edited(totaless="NaN"), "Essence is 'NaN'"),
        (b"<character>" + b"<a/>" * 4_000_000, "XML tags"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(ruleset, data, cause):
    with refused("invalid", cause):
        read(data, ruleset)


def test_other_rule_sets_are_refused():
    with refused("invalid", "not neon"):
        read(ruleset="neon")


ODD = ["", "-1", "0", "7", "999", "+4", "1.5", "9" * 15, "9" * 40, "True", "Ж", "x" * 300, "Firearms", "Contact", "3D"]


@both
def test_a_file_with_odd_values_gives_a_playable_command_or_a_refusal(ruleset):
    dice = random.Random(4)
    kinds = "Skill PhysicalCM StunCM CMThreshold CMThresholdOffset CMOverflow MovementPercent UnarmedDV LifestyleCost"
    bonuses = "".join(improvement(kind, 1, improvedname="Pistols") for kind in kinds.split())
    xml = edited(("<improvements>", f"<improvements>{bonuses}"), spells=SPELLS, magenabled="True")
    parts = re.split(r"(?<=>)([^<>\n]+)(?=</)", xml)
    played = 0
    for _ in range(300):
        odd = list(parts)
        for at in dice.sample(range(1, len(parts), 2), 8):
            odd[at] = dice.choice(ODD)
        try:
            imported = rules_of(ruleset).read_character("".join(odd).encode(), "sam")
        except Refusal:
            continue
        Game(rules_of(ruleset)).send(imported.command)
        played += 1
    assert played > 50
