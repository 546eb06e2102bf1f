"""Real PostgreSQL and Redis for tests: a URL from the environment, else a container, else local binaries."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import redis


def missing(what):
    """A skip at home, and a failure in CI."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(what)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=30):
    """Waits for something that must come, and gives what `check` gave."""
    start = time.monotonic()
    while not (found := check()):
        waited = time.monotonic() - start
        assert waited < seconds, f"waited {seconds} s for {check}"
        time.sleep(min(0.02 + waited / 4, 0.2))  # Asking takes a core from what is waited for.
    return found


@cache
def docker_answers():
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(["docker", "info"], capture_output=True, timeout=10).returncode == 0
    return False


class LocalPostgres:
    """A server of our own, which a test may stop and start."""

    def __init__(self, *, fsync=False):
        on_path = [Path(found).resolve().parent for found in [shutil.which("initdb")] if found]
        folders = on_path or sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        if not folders:
            missing("PostgreSQL's server is not installed: apt-get install postgresql, or brew install postgresql")
        self.bin = folders[-1]
        self.fsync = fsync
        self.folder = Path(tempfile.mkdtemp(prefix="shadowlog-pg-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres?sslmode=disable"
        self.run("initdb", "--username=postgres", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
        self.start()

    def run(self, program, *arguments):
        command = [self.bin / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={'on' if self.fsync else 'off'}"
        self.run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self.run("pg_ctl", "stop", "-w", "-m", "immediate")

    def close(self):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


@contextmanager
def pgbouncer(postgres, mode):
    """Gives the URL of a new database behind the pooler."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        missing("PgBouncer is not installed: apt-get install pgbouncer, or brew install pgbouncer")
    port, settings = free_port(), postgres.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = {mode}\ndefault_pool_size = {4 if mode == 'transaction' else 30}\n"
    )
    with subprocess.Popen([program, "--quiet", settings], user=postgres.user) as process:
        try:
            eventually(lambda: accepts(port))
            yield new_database(postgres.url).replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


class LocalRedis:
    def __init__(self, *flags):
        self.flags = flags
        if not shutil.which("redis-server"):
            missing("Redis is not installed: apt-get install redis-server, or brew install redis")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        command = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", "", *self.flags]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        eventually(lambda: accepts(self.port))

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()
            client.script_flush()

    def close(self):
        self.process.kill()
        self.process.wait()

    stop = close


def accepts(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


@contextmanager
def any_postgres():
    if url := os.environ.get("TEST_POSTGRES_URL"):
        yield url
    elif docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        with PostgresContainer("postgres:16-alpine", driver=None) as container:
            yield container.get_connection_url()
    else:
        with closing(LocalPostgres()) as server:
            yield server.url


@contextmanager
def any_redis():
    if url := os.environ.get("TEST_REDIS_URL"):
        yield url
    elif docker_answers():
        from testcontainers.community.redis import RedisContainer

        with RedisContainer("redis:7-alpine") as container:
            yield f"redis://{container.get_container_host_ip()}:{container.get_exposed_port(6379)}"
    else:
        with closing(LocalRedis()) as server:
            yield server.url


def new_database(url):
    name = f"shadowlog_test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(url)._replace(path=f"/{name}").geturl()
