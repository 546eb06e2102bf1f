"""A database that is put back by any means is noticed, with no step for the operator to remember."""

import shutil
import subprocess
from contextlib import closing

import pytest

from tests.support.backends import LocalPostgres, eventually, new_database
from tests.support.commands import KIT, roll
from tests.support.receiver import Receiver
from tests.support.server import Server, ok, problem, shadowlog, whole_feed


class CopiedFile:
    def __init__(self, folder):
        self.database, self.copy = folder / "shadowlog.db", folder / "copy"

    def back_up(self):
        shutil.copy(self.database, self.copy)

    def restore(self):
        shutil.copy(self.copy, self.database)


class Dump:
    def __init__(self, postgres, folder):
        self.database, self.bin, self.copy = new_database(postgres.url), postgres.bin, folder / "dump"

    def back_up(self):
        subprocess.run([self.bin / "pg_dump", "--clean", "--file", self.copy, self.database], check=True)

    def restore(self):
        subprocess.run([self.bin / "psql", "--quiet", "--file", self.copy, self.database], check=True)


@pytest.fixture(params=["sqlite", "postgres"])
def backup(request, tmp_path):
    if request.param == "sqlite":
        yield CopiedFile(tmp_path)
    else:
        with closing(LocalPostgres()) as postgres:
            yield Dump(postgres, tmp_path)


def faces(entry):
    return entry["rolls"][0]["faces"]


def test_no_die_webhook_id_or_revoked_key_comes_again_and_an_old_cursor_skips_nothing(backup):
    with Server(backup.database, webhook_allow="127.0.0.1/32") as server, Receiver() as receiver:
        host = server.new_host()
        gm = host.new_run("neon", KIT)
        leaver = gm.new_seat("player", "kit")
        receiver.subscribe(host)
        server.stop()
        backup.back_up()
        server.start()
        assert "restored" not in server.log
        seen = [faces(gm.send(roll("30d20"))) for _ in range(3)]
        ok(gm.delete(f"/seats/{leaver.id}"), 204)
        _, cursor = whole_feed(host)
        eventually(lambda: 5 in receiver.seqs(gm.run))
        server.stop()
        backup.restore()
        server.start()

        assert "restored" in server.log and "cannot be known" in server.printed
        assert not [it for _ in range(2) if (it := faces(gm.send(roll("30d20")))) in seen]
        problem(leaver.get(), 401, "unauthorized")
        assert whole_feed(host, cursor)[0] == [(gm.run, seq) for seq in (3, 4, 5)]
        eventually(lambda: receiver.seqs(gm.run).count(5) == 2)
        assert len(set(receiver.ids)) == 6
        assert ok(gm.get("/audit"))["ok"]


def test_a_move_waits_for_the_server_and_no_die_comes_again_on_either_side(tmp_path):
    backup, target = CopiedFile(tmp_path), tmp_path / "target.db"
    with Server(backup.database) as server:
        gm = server.admin.new_run("neon")
        assert "is in use" in shadowlog("move", target, database=backup.database).stderr
        server.stop()
        backup.back_up()
        server.start()
        seen = [faces(gm.send(roll("30d20"))) for _ in range(3)]
    backup.restore()
    assert "restored" in shadowlog("move", target, database=backup.database).stdout
    for database in (target, backup.database):
        with Server(database) as server:
            seen += [faces(gm.through(server).send(roll("30d20"))) for _ in range(3)]
    assert len(set(map(tuple, seen))) == 9
