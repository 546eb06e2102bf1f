import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.backends import any_postgres, any_redis  # noqa: E402


@pytest.fixture(scope="session")
def postgres_url():
    with any_postgres() as url:
        yield url


@pytest.fixture(scope="session")
def redis_url():
    with any_redis() as url:
        yield url
