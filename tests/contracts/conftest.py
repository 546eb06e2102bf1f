from contextlib import closing

import pytest

from tests.support.proxy import Proxy
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data") / "shadowlog.db") as server:
        yield server


@pytest.fixture
def flaky(server):
    """The way to the server through a proxy that can lose answers and cut connections."""
    with closing(Proxy(server.port)) as proxy:
        proxy.url = f"http://127.0.0.1:{proxy.port}"
        yield proxy
