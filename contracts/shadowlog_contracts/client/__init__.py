"""The Python client. Answers are plain JSON values, so that a later server's new fields and events break nothing.

with Client("http://127.0.0.1:8000", key) as client:
    entry = client.run(run_id).send({"type": "roll", "dice": "2d6"})
"""

from shadowlog_contracts.client.calls import Json
from shadowlog_contracts.client.drivers import AsyncClient, AsyncRun, Client, Run
from shadowlog_contracts.client.errors import (
    DiceNeeded,
    Forbidden,
    NotFound,
    PreviewNeeded,
    Refused,
    Stale,
    Unauthorized,
    Unavailable,
)
from shadowlog_contracts.problems import Problem

__all__ = [
    "AsyncClient",
    "AsyncRun",
    "Client",
    "DiceNeeded",
    "Forbidden",
    "Json",
    "NotFound",
    "PreviewNeeded",
    "Problem",
    "Refused",
    "Run",
    "Stale",
    "Unauthorized",
    "Unavailable",
]
