"""What a corrected run should be, worked out the plain way: list the surviving commands and play them from the start.

It shares the rules and the table with the real thing, and nothing of `core.record`.
"""

from functools import partial

from shadowlog_domain.core.basics.refusal import Refusal
from shadowlog_domain.core.dice.derivation import derive
from shadowlog_domain.core.rules.shared.hiding import play_entry
from shadowlog_domain.testing import GM, read


class Line:
    def __init__(self, seq, address, command, seat, rolls):
        self.seq = seq
        self.address = address
        self.command = command
        self.seat = seat
        self.rolls = rolls
        self.void = False
        self.amended = False


class DiceSource:
    """The recorded faces first, then the secret's."""

    def __init__(self, line, secret):
        self.known = {(roll.label, roll.sides, roll.explodes): roll.faces for roll in line.rolls}
        self.derive = partial(derive, secret, line.address)

    def throw(self, label, dice, by_hand):
        known = self.known.get((label, dice.sides, dice.explodes), ())
        faces = (known[i] if i < len(known) else self.derive(label, dice, i) for i in range(dice.count))
        return tuple(faces), "service"


def surviving(game, corrections):
    """`corrections` maps a seq to its edits, as JSON. Gives the lines in the order of play."""
    reverted = set()
    for seq in sorted(corrections, reverse=True):
        if seq not in reverted:
            reverted |= {edit["seq"] for edit in corrections[seq] if edit["op"] == "revert"}
    lines, anchors = {}, {}

    def ancestry(seq):
        return [*ancestry(anchors[seq]), seq] if seq in anchors else [seq]

    for entry in game.entries[1:]:
        if entry.seq not in corrections:
            lines[entry.seq] = Line(entry.seq, str(entry.seq), entry.command, entry.by, entry.rolls)
        for edit in corrections.get(entry.seq, ()):
            command = read(edit["command"], game.rules.game_command) if "command" in edit else None
            if edit["op"] == "insert":
                anchors[entry.seq] = edit["after"]
                root = ancestry(entry.seq)[0]
                nth = sum(ancestry(seq)[0] == root for seq in anchors)
                lines[entry.seq] = Line(entry.seq, f"{root}+{nth}", command, GM, ())
            elif entry.seq in reverted or edit["op"] == "revert":
                continue
            elif edit["op"] == "rewind":
                for line in lines.values():
                    line.void |= ancestry(line.seq) > ancestry(edit["seq"])
            elif edit["op"] == "amend":
                line = lines[edit["seq"]]
                line.command, line.seat, line.amended = command, GM, True
            else:
                lines[edit["seq"]].void = edit["op"] == "void"
    standing = (line for line in lines.values() if not line.void and line.seq not in reverted)
    return sorted(standing, key=lambda line: ancestry(line.seq))


def play_afresh(game, corrections):
    """The scene, and the events of each entry that was not refused."""
    scene = game.rules.scene()
    for event in game.entries[0].events:
        scene = event.apply(scene)
    played = {}
    for line in surviving(game, corrections):
        if line.amended:
            # Which recorded roll a relabelled one takes over is tested by example. Here it is taken as given.
            history = game.history
            thrown = [throw for throw in history.throws(line.seq) if throw.origin != throw.label]
            line.rolls = (*line.rolls, *thrown)
        table = game.rules.table(scene, line.seat, DiceSource(line, game.secret), line.address)
        table.checks_turns = False
        try:
            play_entry(table, line.command, secret=game.entries[line.seq - 1].secret)
        except Refusal:
            continue
        scene, played[line.seq] = table.scene, table.events
    return scene, played
