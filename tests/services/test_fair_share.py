import asyncio
import threading

import pytest

from shadowlog.errors import ServiceError
from shadowlog.runtime.executor import BoundedExecutor
from shadowlog.runtime.fair_share import FairExecutor, Requester, requester


def test_one_key_holds_one_thread_and_what_it_abandons_is_not_done():
    release, done = threading.Event(), []
    executor = FairExecutor(BoundedExecutor("test", 2, 0), each_run=1, waiting_each_key=3)

    async def ask(run, work, *, gone=False):
        requester.set(Requester("key", run, lambda: asyncio.sleep(0, gone)))
        return await executor(work)

    async def play():
        greedy = [
            asyncio.create_task(ask("one", release.wait)),
            asyncio.create_task(ask("one", lambda: done.append("abandoned"), gone=True)),
            asyncio.create_task(ask("one", lambda: done.append("awaited"))),
        ]
        await asyncio.sleep(0)
        try:
            with pytest.raises(ServiceError, match="too many long requests"):
                await ask("one", list)
            await ask("other", lambda: done.append("another table's"))
        finally:
            release.set()
        await asyncio.wait(greedy)
        assert isinstance(greedy[1].exception(), ServiceError)

    asyncio.run(play())
    assert done == ["another table's", "awaited"]
