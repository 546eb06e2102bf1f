"""What the benchmarks play: a refresh of 8 dice, then a test that spends a token if it needs one."""

from functools import partial

from shadowlog_domain.testing import Game
from shadowlog_domain.universes import UNIVERSES
from tests.support import server
from tests.support.commands import RAZOR

# Started as a user starts it, so that its memory and its first answers are its own.
Server = partial(server.Server, program=server.SHADOWLOG)

TURNS = [
    {"type": "universes.refresh", "character": "razor", "pool": "physical"},
    {"type": "universes.test", "character": "razor", "skill": "athletics", "difficulty": 3},
]

# So that a player's refresh and test are played at once, again and again.
LENIENT = {name: False for name, it in UNIVERSES.recommended_options.items() if it is True} | {"approval": "none"}


def export_of(entries):
    """The lines of a run so long."""
    game = Game(UNIVERSES, seed=entries)
    game.send(RAZOR)
    while game.run.seq < entries:
        game.send(TURNS[game.run.seq % 2])
        game.entries.clear()
    return b"\n".join(game.export())


def imported(server, export):
    response = server.http.post(
        "/v1/runs/import", content=export, headers={"Authorization": f"Bearer {server.admin.key}"}, timeout=300
    )
    assert response.status_code == 201, response.text
    return server.admin.seated(response.json())
