"""The first law on every route, and what else a seat must not be able to learn."""

import copy
import json
import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from shadowlog_domain.kit import Refusal
from shadowlog_domain.testing import Game
from shadowlog_domain.testing.fuzz import leaves
from tests.support.commands import note
from tests.support.docs import ROOT
from tests.support.server import ok
from tests.support.tours import RULESET_IDS, rules_of, tour_of


def played(id, steps):
    game = Game(rules_of(id), **tour_of(id).options)
    for step in steps:
        game.play_step(step)
    return game


def seen(game, seat):
    entries = [game.served(seq, seat) for seq in range(1, game.run.seq + 1)]
    return [{**entry, "hash": None} for entry in entries], game.state(seat)


def with_other_secrets(id, steps, seat, random):
    """The same steps, with each change to the GM's figures and hidden names that the seat never notices."""
    before, steps, changed = seen(played(id, steps), seat), list(steps), 0
    places = [
        (i, path, value)
        for i, step in enumerate(steps)
        for path, value in leaves(step.command)
        if step.by == "GM" and (type(value) is int or (path == ("name",) and step.command.get("hidden")))
    ]
    hidden = [place for place in places if steps[place[0]].command.get("hidden")]
    for i, path, value in hidden[:4] + random.sample(places, min(12, len(places))):
        holder = command = copy.deepcopy(steps[i].command)
        for key in path[:-1]:
            holder = holder[int(key) if isinstance(holder, list) else key]
        holder[int(path[-1]) if isinstance(holder, list) else path[-1]] = value + (1 if type(value) is int else " II")
        trial = [*steps[:i], replace(steps[i], command=command), *steps[i + 1 :]]
        with suppress(Refusal):
            if seen(played(id, trial), seat) == before:
                steps, changed = trial, changed + 1
    assert changed
    return steps


def everything_free(host, game, characters, commands):
    """Each route under a run, asked by a new player's seat, without what differs from one copy to the next."""
    gm = host.seated(ok(host.post("/v1/runs/import", content=b"\n".join(game.export())), 201))
    seat, told = gm.new_seat("player", *characters), []
    cards = ok(seat.get("/cards"))["cards"]
    gauge = next((its["id"] for it in cards for part in it["sections"] for its in part["gauges"]), "none")
    for path, operations in json.loads((ROOT / "contracts/openapi.json").read_text())["paths"].items():
        path = path.partition("{run}")[2] if "{run}" in path else "/stream"
        for character in game.scene.characters if "{character}" in path else characters[:1]:
            filled = path.format(character=character, seq=3, seat=seat.id, gauge=gauge)
            for method in operations if path not in ("/stream", "/tickets") else ():
                told.append(seat.request(method, filled, {} if method != "get" else None).text)
    for command in commands:
        verb = command["type"].rpartition(".")[2]
        told += [seat.get("/actions", character=characters[0]).text, seat.get("/completions", line=f"{verb} ").text]
        for sent in (command, {"type": "batch", "commands": [command, command, {"type": "roll", "dice": "?"}]}):
            told.append(seat.post("/commands/check", {"command": sent}, odds=True).text)
    for query in game.rules.queries:
        told.append(seat.post("/queries", {"query": query.example}).text)
    with seat.stream(after=gm.head - 3, include="cards") as stream:
        told += [json.dumps(next(filter(None, stream))) for _ in range(2)]
    assert gm.head == game.run.seq + 1
    return [re.sub(r"[0-9a-f]{64}|[rs][0-9a-f]{16}|20\d\d-\d\d-\d\dT[0-9:.]+Z", "", text) for text in told]


@pytest.mark.each_game_once
@pytest.mark.parametrize("id", RULESET_IDS)
def test_two_runs_that_differ_only_in_secrets_answer_a_player_alike_on_every_route(host, id):
    tour, random = tour_of(id), Random(0)
    name = next(iter(tour.seats))
    first_secret = next(i for i, step in enumerate(tour.steps) if '"hidden": true' in json.dumps(step.command))
    steps = tour.steps[: max(first_secret + 1, min(40, len(tour.steps) // 2))]
    games = [played(id, it) for it in (steps, with_other_secrets(id, steps, tour.seat(name), random))]
    own = [
        step.naming(games[0].scene.prompts)
        for step in tour.steps
        if step.by == name and step.command["type"] != "batch"
    ]
    commands = random.sample(own, min(5, len(own)))
    one, other = (everything_free(host, game, tour.seats[name], commands) for game in games)
    assert one == other


@pytest.mark.parametrize("secret", [True, False])
def test_an_idempotency_key_does_not_test_guesses_at_the_gms_command(gm, player, secret):
    gm.send(note("The butler did it."), once="k", secret=secret)
    right, wrong = (player.attempt(note(guess), once="k", secret=secret) for guess in ("The butler did it.", "No."))
    assert (right.status_code, right.json()) == (wrong.status_code, wrong.json())
    assert gm.head == 4
