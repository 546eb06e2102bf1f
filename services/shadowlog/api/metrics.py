"""Prometheus metrics. Each process counts its own."""

from functools import cache

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest

from shadowlog.ledger.ledger import Ledger


class Metrics:
    def __init__(self, ledger: Ledger) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        requests = Histogram(
            "shadowlog_request_seconds",
            "Time to the first byte of the answer",
            ("method", "route", "status"),
            buckets=(0.002, 0.01, 0.05, 0.25, 1, 5),
            registry=registry,
        )
        self.requests = cache(requests.labels)
        for name, meaning, value in (
            ("readers", "Open streams and long polls", lambda: ledger.feed.readers),
            ("cached_runs", "Runs held in memory", lambda: len(ledger.runs)),
            ("redis_up", "Whether Redis is answering", lambda: bool(ledger.relay and ledger.relay.is_up)),
        ):
            Gauge(f"shadowlog_{name}", meaning, registry=registry).set_function(value)

    def text(self) -> bytes:
        return generate_latest(self._registry)
