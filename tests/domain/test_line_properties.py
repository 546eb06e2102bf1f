"""What holds for every command of every game, on its tour and on seeded variations of it."""

from contextlib import suppress
from random import Random

import pytest

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.basics.values import tag_of
from shadowlog_domain.core.lines.grammar import tree_of
from shadowlog_domain.core.lines.help import help_for
from shadowlog_domain.core.play.offers import offers_to
from shadowlog_domain.core.play.verbs import verb_of, verbs_of
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.testing import GM, plain
from shadowlog_domain.testing.fuzz import Fuzzer, leaves
from tests.support.tours import RULESET_IDS, rules_of, toured

pytestmark = pytest.mark.parametrize("id", RULESET_IDS)


def steps(id):
    game = toured(id, steps=0)
    for step in game.rules.tour.steps:
        yield game, game.seated(game.rules.tour.seat(step.by)), step
        game.play_step(step)


def understood(game, seat, sent):
    with understanding(game.rules, game.run, seat, *((None, sent) if isinstance(sent, str) else (sent, None))) as it:
        return it


def test_every_phrase_names_real_fields_and_every_command_has_help(id):
    rules = rules_of(id)
    for kind in verbs_of(rules).kinds:
        assert tree_of(kind).words
        assert verb_of(kind) in help_for(rules, rules.asking(rules.scene(), GM), f"help {verb_of(kind)}")


def test_a_command_written_as_a_line_reads_back_as_itself(id):
    fuzzer, written = Fuzzer(rules_of(id), rules_of(id).tour, Random(0)), set()
    for game, seat, step in steps(id):
        for changes in (0, 2):
            try:
                sent = understood(game, seat, fuzzer.varied(game, step, changes))
            except Refusal:
                assert changes
                continue
            line = sent.line()
            assert line or changes or len(str(sent.command)) > 5000, sent.command
            if line:
                assert understood(game, seat, line).command == sent.command, line
                written.add(tag_of(type(sent.command)))
    assert written >= set(map(tag_of, rules_of(id).commands))


def test_an_unknown_word_changes_no_figure_or_is_refused(id):
    random, refused = Random(0), 0
    for game, seat, step in steps(id):
        sent = understood(game, seat, step.naming(game.scene.prompts))
        if len(words := (sent.line() or "").split(" ")) < 30:
            words.insert(random.randrange(len(words) + 1), "zqwerty")
            try:
                read = dict(leaves(plain(understood(game, seat, " ".join(words)).command)))
            except Refusal:
                refused += 1
                continue
            meant = dict(leaves(plain(sent.command)))
            changed = [path for path in meant | read if meant.get(path) != read.get(path)]
            assert all("zqwerty" in str((path, read.get(path))) for path in changed), words
            assert not any("botch" in path and path not in meant for path in changed), words
    assert refused


def test_every_completion_leads_to_a_line_that_is_read(id):
    random = Random(0)
    for game, seat, step in steps(id):
        if random.random() < 15 / len(game.rules.tour.steps):
            line = understood(game, seat, step.naming(game.scene.prompts)).line() or ""
            for completion in game.completions(line[: random.randrange(min(len(line), 40) + 1)], by=seat)[:8]:
                try:
                    understood(game, seat, completion)
                except Refusal as refusal:  # It may need more, but has nothing in it that is not read.
                    assert refusal.needs or not refusal.marked, (completion, refusal.detail)


def test_a_button_can_be_typed(id):
    tried = set()
    for game, seat, step in steps(id):
        asking = game.rules.asking(game.scene, seat)
        who = step.command.get("character") if step.command.get("character") in game.scene.characters else None
        prefix = f"{game.scene.characters[who].name}: " if who else ""
        for kind, offer, given, _ in offers_to(game.rules, asking, who):
            if offer.label and (kind, offer.label) not in tried and (not who or "character" in given):
                tried.add((kind, offer.label))
                with suppress(Refusal):
                    read = understood(game, seat, prefix + offer.label).command
                    chosen = {name: it for name, it in given.items() if isinstance(it, str | int)}
                    assert type(read) is kind, offer.label
                    assert all(plain(read)[name] in (it, None) for name, it in chosen.items()), offer.label
    assert tried
