"""A seeded campaign, played through the API. After each step, `faults` says which promises are broken."""

import json
from itertools import count
from random import Random

from shadowlog_domain.testing.fuzz import backwards
from tests.support.commands import note
from tests.support.edits import restore, void
from tests.support.server import Key, ok
from tests.support.tours import rules_of

NAMES = ("Vee", "Иван", "Пётр", "vee")
READS = ("/state", "/cards", "/recap", "/actions", "/trends", "/completions?line=")


class Campaign:
    def __init__(self, server, ruleset, seed):
        self.server, self.random, self.serials = server, Random(f"{ruleset} {seed}"), count()
        self.templates = rules_of(ruleset).templates
        self.host = server.new_host()
        made = ok(self.host.post("/v1/campaigns", {"name": "Rain", "ruleset": ruleset}), 201)
        self.path = f"/v1/campaigns/{made['id']}"
        self.players = [self.member("Ana", "player"), self.member("Bo", "player")]
        self.spectator = self.member("Cy", "spectator")
        self.secrets = {}
        """Each planted word, with the one seat that may know it."""
        self.redacted, self.grants, self.voided, self.noticed = [], [], [], []
        self.next_run()

    def member(self, name, role):
        made = ok(self.host.post(f"{self.path}/members", {"name": name, "role": role}), 201)
        return Key(self.server, made["key"], made["id"])

    def word(self):
        return "Zq" + "".join(chr(ord("a") + int(digit)) for digit in f"{next(self.serials):03}")

    def player(self):
        return self.random.choice(self.players).at(self.gm)

    def own(self, player):
        return [id for id, it in sorted(player.state()["characters"].items(), key=_by_name) if it["view"] == "sheet"]

    def spawn(self, name, **how):
        command = {"type": "spawn", "template": self.random.choice(self.templates).id, "name": name}
        return _added(self.gm.send(command, **how))

    def steps(self, length):
        kinds = [self.request, self.play, self.imports, self.secret, self.redact, self.rename, self.correct, self.fight]
        rare = [self.next_run, self.fork, self.restart]
        steps = [*kinds, *rare, *self.random.choices([*kinds, self.play, self.request], k=length - len(kinds + rare))]
        self.random.shuffle(steps)
        return [self.request, *steps]

    # The steps

    def request(self):
        """With its keys out of order, and a name that others have."""
        player, template = self.player(), self.random.choice([it for it in self.templates if it.kind == "character"])
        command = backwards(template.command | {"name": self.random.choice(NAMES)})
        self.grant(player, player.attempt({"type": "request", "command": command}))

    def grant(self, player, asked):
        before = self.gm.state()["characters"]
        if asked.status_code != 201:
            return self.noticed.append(f"a newcomer is refused: {asked.json()['detail']}")
        granted = self.gm.send({"type": "grant", "request": f"q{asked.json()['seq']}"})
        self.require_someone_new(before)
        return self.grants.append((self.gm, granted["seq"], player.id, _added(granted)))

    def require_someone_new(self, before):
        now = self.gm.state()["characters"]
        if len(now) != len(before) + 1 or any(now.get(id) != sheet for id, sheet in before.items()):
            self.noticed.append("a newcomer overwrote a character")

    def imports(self):
        if before := self.gm.state()["characters"]:
            player = self.player()
            seen = [id for id, it in sorted(before.items(), key=_by_name) if not it["hidden"]]
            if own := self.own(player):
                file = player.get(f"/characters/{own[0]}/file").content
                self.grant(player, player.post("/characters/import", content=file))
            if seen:
                before, file = self.gm.state()["characters"], self.gm.get(f"/characters/{seen[0]}/file").content
                ok(self.gm.post("/characters/import", content=file), 201)
                self.require_someone_new(before)

    def play(self, character=None):
        for _ in range(3):
            seat = self.gm if character else self.random.choice([self.gm, self.player(), self.player()])
            if own := [character] if character else self.own(seat):
                actions = ok(seat.get("/actions", character=self.random.choice(own)))["actions"]
                if ready := [it for it in actions if not it.get("blocked") and "." in it["command"]["type"]]:
                    action = self.random.choice(ready)
                    chosen = {name: it[0]["value"] for name, it in action["choices"].items()}
                    seat.attempt(action["command"] | chosen | dict.fromkeys(action.get("needs", ()), "something"))

    def secret(self):
        player, words = self.player(), [self.word() for _ in range(4)]
        self.spawn(words[0], secret=True)
        self.gm.send({"type": "set_counter", "name": words[1], "value": 1}, secret=True)
        self.gm.send(note(words[2]), secret=True)
        player.send(note(words[3]) | {"private": True})
        self.secrets |= dict.fromkeys(words[:3]) | {words[3]: player.id}

    def fight(self):
        """A hidden character stands at a place that nobody else does, and that no player may learn."""
        lurker, x = self.spawn(word := self.word(), secret=True), 73_100 + next(self.serials)
        self.gm.send({"type": "place", "character": lurker, "at": {"x_cm": x, "y_cm": 0}})
        self.secrets |= dict.fromkeys((word, f'"x_cm":{x}', f'"x_cm": {x}'))
        self.gm.attempt({"type": "start_fight"})
        self.gm.attempt({"type": "join_fight", "character": lurker})
        for id in self.own(player := self.player()):
            self.gm.send({"type": "place", "character": id, "at": {"x_cm": 73_000, "y_cm": 0}})
            player.attempt({"type": "move_to", "character": id, "at": {"x_cm": 73_000, "y_cm": 200}})
        self.play(lurker)
        self.gm.attempt({"type": "next_turn"})

    def redact(self):
        words, gap = [self.word(), self.word()], self.random.choice([" ", "\n", "  ", "\xa0"])
        said = self.player().send(note(gap.join(words)))["seq"]
        self.gm.send({"type": "redact", "seqs": [said]})
        self.redacted += words

    def rename(self):
        id = self.spawn(word := self.word())
        self.play(id)
        self.gm.send({"type": "adjust", "character": id, "figure": "name", "to": self.word(), "reason": "An alias"})
        self.gm.send({"type": "redact", "character": id})
        self.redacted.append(word)

    def correct(self):
        granted = [seq for gm, seq, _, _ in self.grants if gm is self.gm]
        seq = self.random.choice([*granted[-1:], self.random.randint(1, self.gm.head)])
        edit = restore(self.voided.pop()) if self.voided and self.random.random() < 0.4 else void(seq)
        if self.gm.post("/corrections/preview", {"edits": [edit]}).status_code == 200:
            self.gm.correct(edit)
            self.voided += [seq] if edit["op"] == "void" else []

    def next_run(self):
        self.gm, self.voided = self.host.seated(ok(self.host.post(f"{self.path}/runs", {"name": "Next"}), 201)), []

    def fork(self):
        fork = self.host.seated(ok(self.host.at(self.gm).post("/forks", {}), 201))
        self.noticed += self.in_the_export(fork, "a fork")

    def restart(self):
        self.server.kill()
        self.server.start()

    # The promises

    def faults(self):
        found, self.noticed = self.noticed, []
        return [*found, *self.in_the_export(self.gm, "the export"), *self.in_sight(), *self.in_control()]

    def in_the_export(self, gm, what):
        export = gm.export()
        yield from (f"{what} has a redacted word" for word in self.redacted if word.lower() in export.decode().lower())
        imported = self.host.post("/v1/runs/import", content=export)
        if imported.status_code != 201:
            yield f"{what} does not verify: {imported.json()['detail']}"

    def in_sight(self):
        for key in (*self.players, self.spectator, self.host):
            seat = key.at(self.gm)
            told = [json.dumps(seat.entries()), key.get(f"{self.path}/characters").text]
            told = " ".join([*told, *(seat.get(path).text for path in READS)]).lower()
            yield from ("a seat is served a redacted word" for word in self.redacted if word.lower() in told)
            kept = (word for word, knower in self.secrets.items() if key is not self.host and knower != key.id)
            yield from ("a seat is served a secret" for word in kept if word.lower() in told)
            recap = seat.get("/recap").text
            yield from ("the recap has a secret" for word in self.secrets if word in recap)

    def in_control(self):
        given = {it.id: set() for it in self.players}
        for gm, seq, seat, character in self.grants:
            if gm.entry(seq)["status"] not in ("voided", "dropped"):
                given[seat].add(character)
        for member in ok(self.host.get(f"{self.path}/members"))["members"]:
            if set(member["characters"]) != given.get(member["id"], set()):
                yield "a seat controls other characters than it was given"


def _added(entry):
    return next((it["character"] for it in entry["events"] if it["type"] == "character_added"), None)


def _by_name(item):
    return item[1]["name"]
