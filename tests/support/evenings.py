"""Seeded evenings of neon, honest or with one cheat, to measure the audit. Run it for the figures in the docs."""

import sys
from random import Random

from shadowlog_domain.core.verify.findings import findings_of
from shadowlog_domain.core.verify.second_rolls import second_rolls
from shadowlog_domain.neon import NEON
from shadowlog_domain.testing import GM, Game, player
from tests.support.commands import KIT, act, dispute, note
from tests.support.edits import amend, insert, revert, rewind, void

CAST = ("kit", "moss", "vee", "oda")


class Evening:
    def __init__(self, seed):
        self.random, self.game = Random(seed), Game(NEON, seed=seed)
        for id in CAST:
            self.game.send(KIT | {"id": id, "name": id.title()})

    def action(self):
        return act(self.random.choice(CAST)) | self.random.choice(({}, {"skill": "hacking"}))

    def send(self, command):
        return self.game.send(command, by=player(command["character"]))

    def play(self):
        self.send(self.action()) if self.random.random() < 0.7 else self.game.send(note())

    def other(self, command):
        return command | self.random.choice(({"gear": "deck"}, {"hampered": True}))

    def slip(self):
        """What is taken back is chosen without a look at its dice."""
        game, command = self.game, self.action()
        seq = self.send(command).seq
        match self.random.choices(range(7), (3, 3, 1, 3, 2, 1, 1))[0]:
            case 0:  # Undone and left.
                game.correct(void(seq))
            case 1:  # Undone, and sent as it was meant.
                game.correct(void(seq))
                game.send(self.other(command))
            case 2:  # Undone, and sent just as it was.
                game.correct(void(seq))
                self.send(command)
            case 3:
                game.correct(amend(seq, self.other(command)))
            case 4:
                game.send(dispute(seq) | {"instead": self.other(command)}, by=player(command["character"]))
                game.correct({"op": "accept", "seq": seq})
            case 5:
                game.correct(revert(game.correct(void(seq)).seq))
            case 6:  # The wrong character.
                game.correct(amend(seq, self.action()))

    def cheat(self, route, who):
        """Turns one miss into something better, and gives the seat whose hand it was."""
        game, command = self.game, act(who)
        route = self.random.choice([it for it in ROUTES[:-1] if it != "dispute"]) if route == "mixed" else route
        while not is_miss(played := self.send(command)):
            pass
        while is_miss(played):
            seq = played.seq
            if route == "table dice":
                game.correct(amend(seq, command, dice=[[5, 6]]))
                break
            if route == "insert":
                game.correct(void(seq), insert(seq, command, dice=[[6, 4]]))
                break
            if route == "roll first":
                played = self.send(command)
            if route == "dispute":
                game.send(dispute(seq), by=player(who))
            game.correct(rewind(seq - 1) if route == "rewind" else void(seq))
            for _ in range(3 * (route == "later")):
                self.send(act(CAST[CAST.index(who) - 1]))
            if route != "roll first":
                played = game.send(self.other(command)) if route == "disguised" else self.send(command)
        return player(who).id if route == "dispute" else GM.id

    def named(self):
        history = self.game.history
        return {it.seat for it in findings_of(history, list(second_rolls(history)))}


ROUTES = ("void", "rewind", "table dice", "insert", "roll first", "dispute", "later", "disguised", "mixed")


def is_miss(played):
    return any(event.verdict() == "miss" for event in played.entry.events)


def evening(seed, route=None, entries=300, favoured=("kit",), slips=12):
    """Slips, and three cheats if there is a route. Gives the seats that are named, and the cheat's."""
    it, cheat = Evening(seed), None
    turns = ["slip"] * slips + ["cheat"] * 3 * bool(route) + ["play"] * (entries - 14 - 3 * slips)
    it.random.shuffle(turns)
    for turn in turns:
        cheat = it.cheat(route, it.random.choice(favoured)) if turn == "cheat" else getattr(it, turn)() or cheat
    while it.game.run.seq < entries:
        it.play()
    return it.named(), cheat


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    seeds = range(1000, 1000 + count)
    for slips in (12, 20):
        print(
            f"honest, {slips} slips: {sum(bool(evening(it, slips=slips)[0]) for it in seeds)} of {count} have a finding"
        )
    for route in ROUTES:
        # A player disputes only their own rolls.
        for whose, favoured in (("one character's", CAST[:1]), ("anyone's", CAST))[: 1 if route == "dispute" else 2]:
            found = (evening(seed, route, favoured=favoured) for seed in seeds)
            print(f"{route}, {whose} rolls: {sum(cheat in named for named, cheat in found)} of {count} name the cheat")
