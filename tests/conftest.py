import gc
import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Event

import pytest

# The games' state has no cycles, so the collector would only cost time.
gc.set_threshold(200_000)
pytest.register_assert_rewrite("tests.support")

from tests.support.backends import any_postgres, any_redis  # noqa: E402
from tests.support.server import Server  # noqa: E402

NEED_MORE = {"postgres_url", "redis_url", "postgres", "site", "browser", "web"}


SLOW_FILES = (
    *("test_promises.py", "_properties.py", "test_tours.py", "test_releases.py", "test_install.py", "test_golden.py"),
    "test_reaching.py",
    *("/faults/", "/simulation/", "/contracts/", "/discord_bot/", "test_limits.py", "test_secrets.py", "_games.py"),
)


def pytest_addoption(parser):
    parser.addoption("--every-combination", action="store_true", help="Run all cases of the `each_game_once` tests.")


def _spare_cases(items):
    """The games take turns at a test's other parameter, such as the database."""
    tests = defaultdict(lambda: defaultdict(list))
    for item in (it for it in items if it.get_closest_marker("each_game_once")):
        tests[item.function][item.callspec.params["id"]].append(item)
    for games in tests.values():
        for turn, cases in enumerate(games.values()):
            yield from (it for at, it in enumerate(cases) if at != turn % len(cases))


def pytest_collection_modifyitems(config, items):
    if not config.getoption("every_combination") and (spare := set(_spare_cases(items))):
        config.hook.pytest_deselected(items=list(spare))
        items[:] = [it for it in items if it not in spare]
    for item in items:
        is_slow = any(part in item.path.as_posix() for part in SLOW_FILES)
        if is_slow or NEED_MORE & set(item.fixturenames) or "postgres" in item.name:
            item.add_marker("slow")
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """A server on PostgreSQL keeps a note of what it has seen in the user's data folder."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def postgres_url():
    with any_postgres() as url:
        yield url


@pytest.fixture(scope="session")
def redis_url():
    with any_redis() as url:
        yield url


@pytest.fixture(scope="session")
def status_after_idling(tmp_path_factory):
    """Of a request on a connection that has idled for 121 seconds, as a proxy's does."""
    with (
        Server(tmp_path_factory.mktemp("idle") / "shadowlog.db") as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection,
        ThreadPoolExecutor() as thread,
    ):

        def ask(after):
            over.wait(after)
            connection.request("GET", "/healthz")
            with connection.getresponse() as response:
                response.read()
                return response.status

        over = Event()
        ask(0)
        yield thread.submit(ask, 121)
        over.set()


@pytest.fixture(scope="session", autouse=True)
def _idle_while_the_others_run(request):
    if any("status_after_idling" in item.fixturenames for item in request.session.items):
        request.getfixturevalue("status_after_idling")
