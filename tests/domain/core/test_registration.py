"""A mistake in a rule set fails when it is made, and names the class."""

import sys
from types import ModuleType

import pytest

from shadowlog_domain.core.basics.refusal import BrokenRule
from shadowlog_domain.kit import RuleSet
from shadowlog_domain.neon import NEON
from shadowlog_domain.neon.fate import RollFate
from shadowlog_domain.testing import SPECTATOR, Game, refused
from tests.support.commands import GHOST, KIT

PRELUDE = """
from typing import NamedTuple
from shadowlog_domain.kit import *
class Told(Event):
    seen_by = "table"
    def tell(self, names): return "It happens."
"""


@pytest.fixture
def topic(monkeypatch, request):
    def make(source, name="topic"):
        module = ModuleType(f"plug_in_{id(request)}_{abs(hash(request.node.name))}.{name}")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(PRELUDE + source, vars(module))
        return module

    return make


def variant(*topics, **more):
    return NEON.extended(id="x", name="X", summary="", topics=topics, base_revisions=[1], **more)


@pytest.mark.parametrize(
    ("source", "saying"),
    [
        ('class Oops(Told, tag="y.oops"): pass', "The tag of Oops must start with 'x.'"),
        ('class Oops(Command, tag="x.oops"): pass', "Oops has no `play`"),
        ('class Oops(Query, tag="x.oops"): pass', "Oops has no `answer`"),
        ('class Oops(Command, tag="x.oops"): doubts_in = {"name": {"(": "No."}}', "not a regular expression"),
        ('class Oops(Event, tag="x.oops"): pass', "Oops does not say who sees it"),
        ('class Oops(Event, tag="x.oops"): seen_by = "gm"', "Oops has no `tell`"),
        ('class Oops(SheetEvent, tag="x.oops"): pass', "Oops has neither"),
        ('class A(Told, tag="x.a"): pass\nclass Oops(Told, tag="x.a"): pass', "Oops has the same tag as A"),
        ('class Oops(Told, tag="x.oops"): odds: float', "Oops.odds is a float"),
        ('class Oops(Told, tag="x.oops"): who: frozenset[str]', "Oops.who is a set"),
        ('class Oops(Told, tag="x.oops"): character: str', "Oops.character must be a CharacterId"),
        ('class P(NamedTuple): a: CharacterId\nclass Oops(Told, tag="x.oops"): pair: P', "Oops.pair is a type in"),
    ],
)
def test_a_mistake_is_named(topic, source, saying):
    with pytest.raises(BrokenRule, match=saying):
        RuleSet(id="x", name="X", summary="", revision=1, scene=NEON.scene, topics=[topic(source)])


@pytest.mark.parametrize(
    ("source", "saying"),
    [
        ("Ours = Scene", "a class of your own"),
        ("class Ours(Scene[Character]):\n    def view(self, seat): pass", "Ours.view needs its return type"),
    ],
)
def test_a_mistake_in_the_scene_is_named(topic, source, saying):
    with pytest.raises(BrokenRule, match=saying):
        RuleSet(id="x", name="X", summary="", revision=1, scene=topic(source).Ours, topics=[])


def test_an_event_from_an_unlisted_topic_is_named(topic):
    unlisted = topic('class Forgotten(Told, tag="x.forgotten"): pass', "other")
    listed = topic('class Kept(Told, tag="x.kept"): pass')
    with pytest.raises(BrokenRule, match=r"Forgotten is in .*other, which is not among the topics"):
        variant(listed)
    assert len(variant(listed, unlisted).events) == len(NEON.events) + 2


def test_a_pair_of_ids_keeps_a_hidden_character_secret(topic):
    source = """
class Met(Told, tag="x.met"): pair: tuple[CharacterId, CharacterId]
class Meet(Command, tag="x.meet"):
    pair: tuple[CharacterId, CharacterId]
    def play(self, table): table.emit(Met(self.pair))
"""
    game = Game(variant(topic(source)))
    game.send(KIT)
    game.send(GHOST)
    assert game.meet(["kit", "kit"]).told(SPECTATOR) == "It happens."
    assert game.meet(["kit", "ghost"]).told(SPECTATOR) == ""


def test_a_variant_can_leave_a_command_out():
    assert Game(variant()).send({"type": "neon.fate"}).seq == 2
    with refused("invalid", "neon.fate"):
        Game(variant(without=[RollFate])).send({"type": "neon.fate"})
