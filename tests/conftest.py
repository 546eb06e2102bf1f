import os

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.backends import any_postgres, any_redis  # noqa: E402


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
