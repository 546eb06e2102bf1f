"""The two laws, as seeded properties over a tour.

What a seat cannot see changes nothing that it is told for free. Dice that were looked at are spent.
"""

import copy
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from random import Random

import msgspec
from msgspec.structs import replace

from shadowlog_domain.core.basics.refusal import Refusal, TellingRefusal
from shadowlog_domain.core.basics.seats import Seat
from shadowlog_domain.core.basics.words import spaced
from shadowlog_domain.core.log import deciding
from shadowlog_domain.core.play.checks import forecast
from shadowlog_domain.core.rules.ruleset import RuleSet
from shadowlog_domain.core.sending.commands import understanding
from shadowlog_domain.testing.fuzz import Fuzzer, leaves
from shadowlog_domain.testing.game import GM, Game, Json, plain, toured

_Path = tuple[str, ...]
_STORED, _TELLS = "stored", "a refusal that is known to tell a secret"


def check_secrets_cost_something(rules: RuleSet, seed: int, not_secret: Collection[str] = ()) -> int:
    """Alters all that is hidden from a player, who must be told the same. Gives how many answers were compared."""
    random, compared = Random(seed), 0
    alterer = _Alterer(random, not_secret)
    for game, seat, commands in _probes(rules, seed):
        other = alterer.twin(game, seat)
        questions: list[Callable[[Game], object]] = [partial(_offered, seat=seat, command=commands[0])]
        for i, command in enumerate(commands):
            questions.append(partial(_answer, seat=seat, command=command, secret=game.secret))
            questions.append(partial(_checked, seat=seat, command=command, odds=i == 0))
        for ask in questions:
            answers = [ask(game), ask(other)]
            if answers[0] != answers[1] and _TELLS not in answers:
                where = f"seed {seed}, after entry {game.run.seq}"
                raise AssertionError(f"{where}: {ask} tells {alterer.blame(game, ask)}: {_unlike(*answers)}")
            compared += answers[0] != _STORED
    return compared


def check_dice_are_spent(rules: RuleSet, seed: int) -> int:
    """A request that stores nothing is answered alike under any dice secret. Gives how many were compared."""
    compared = 0
    for game, player, commands in _probes(rules, seed):
        for seat, command in ((seat, command) for command in commands for seat in (player, GM)):
            if command["type"] == "batch":
                answers = [_answer(game, seat, command, bytes([secret])) for secret in range(3)]
                assert answers == answers[:1] * 3, f"seed {seed}, after entry {game.run.seq}: {command}: {answers}"
                compared += answers[0] != _STORED
    return compared


def _probes(rules: RuleSet, seed: int) -> Iterator[tuple[Game, Seat, list[Json]]]:
    """Before each of a player's steps: that step, nonsense near it, and batches of both."""
    assert rules.tour
    tour, random, game = rules.tour, Random(seed), toured(rules, seed=seed, steps=0)
    fuzzer = Fuzzer(rules, tour, random)
    for step in tour.steps:
        if step.by != "GM":
            own = [other for other in tour.steps if other.by == step.by]
            steps = [step, step, step, *random.choices(own, k=3)]
            singles = [
                fuzzer.varied(game, it, min(i, 1)) for i, it in enumerate(steps) if it.command["type"] != "batch"
            ]
            pool = [*singles, *singles[:1] * 3, {"type": "roll", "dice": "2d6"}]
            ending: list[Json] = [{"type": "roll", "dice": "nonsense"}]
            batches = [random.choices(pool, k=random.randint(2, 6)) + ending * (i == 0) for i in range(3)]
            yield game, tour.seat(step.by), [*singles, *({"type": "batch", "commands": it} for it in batches)]
        game.play_step(step)


def _answer(game: Game, seat: Seat, command: Json, secret: bytes) -> object:
    try:
        with understanding(game.rules, game.run, seat, command) as understood:
            deciding.decide(
                game.history, seat, deciding.CommandEnvelope(command=understood.command), secret, game.stamp()
            )
    except TellingRefusal:
        return _TELLS
    except Refusal as refusal:
        return refusal.code, refusal.field, refusal.detail, refusal.choices
    return _STORED


def _checked(game: Game, seat: Seat, command: Json, *, odds: bool) -> object:
    """Refusals are compared where the command is sent."""
    try:
        with understanding(game.rules, game.run, seat, command) as understood:
            return forecast(game.rules, game.run, seat, understood.command, odds=odds)
    except Refusal:
        return _TELLS


def _offered(game: Game, seat: Seat, command: Json) -> object:
    character = command.get("character") if game.scene.shows(command.get("character"), seat) else None
    return game.actions(character, by=seat), game.completions(f"{spaced(command['type'].rpartition('.')[2])} ", by=seat)


class _Alterer:
    """Changes every number and flag of a scene that it can without changing what a seat sees."""

    def __init__(self, random: Random, not_secret: Collection[str]) -> None:
        self._random = random
        self._not_secret = {"hidden", "lapsed", *not_secret}
        self._fixed: dict[Seat, set[_Path]] = defaultdict(set)
        self._changes: dict[_Path, int] = {}

    def twin(self, game: Game, seat: Seat) -> Game:
        wanted = [
            (path, not value if isinstance(value, bool) else value + self._random.choice([-1, 1, 1, 2, 3]))
            for path, value in leaves(plain(game.scene))
            if isinstance(value, int)
            and path not in self._fixed[seat]
            and self._not_secret.isdisjoint(path)
            and not (path[0] == "characters" and seat.owns(path[1]))
            and self._random.random() < 0.7
        ]
        self._changes, self._twin = {}, game
        self._keep_unseen(seat, game.scene.view(seat), wanted)
        return self._twin

    def _keep_unseen(self, seat: Seat, seen: object, wanted: list[tuple[_Path, int]]) -> None:
        try:
            if (twin := _with(self._twin, dict(wanted))).scene.view(seat) == seen:
                self._twin = twin
                self._changes.update(wanted)
                return
        except (msgspec.ValidationError, LookupError):  # It is past a bound, or is no state of the game.
            pass
        if len(wanted) == 1:
            self._fixed[seat].add(wanted[0][0])
            return
        self._keep_unseen(seat, seen, wanted[: len(wanted) // 2])
        self._keep_unseen(seat, seen, wanted[len(wanted) // 2 :])

    def blame(self, game: Game, ask: Callable[[Game], object]) -> list[str]:
        """The changes to the last twin that alter the answer by themselves."""
        return [".".join(path) for path, to in self._changes.items() if ask(_with(game, {path: to})) != ask(game)]


def _unlike(one: object, other: object) -> str:
    if isinstance(one, tuple | list) and isinstance(other, tuple | list) and len(one) == len(other):
        return "; ".join(_unlike(*pair) for pair in zip(one, other, strict=True) if pair[0] != pair[1])
    return f"{one!r:.400} against {other!r:.400}"


def _with(game: Game, changes: dict[_Path, int]) -> Game:
    """Only the sheets that change are taken apart."""
    sheets = game.scene.characters
    touched = {path[1]: sheets[path[1]] for path in changes if path[0] == "characters"}
    scene = plain(replace(game.scene, characters=touched))
    for path, value in changes.items():
        holder = scene
        for key in path[:-1]:
            holder = holder[int(key) if isinstance(holder, list) else key]
        holder[int(path[-1]) if isinstance(holder, list) else path[-1]] = value
    twin = copy.copy(game)
    changed = msgspec.json.decode(msgspec.json.encode(scene), type=game.rules.scene)
    twin.run = replace(game.run, scene=replace(changed, characters=sheets | changed.characters))
    return twin
