"""`make bench`, or `make bench ONLY="throughput delivery"`. Every server is one that it starts on loopback."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import cold, console, delivery, length, memory, strain, table, throughput

PARTS = {
    it.__name__.rpartition(".")[2]: it for it in (throughput, table, cold, strain, console, length, delivery, memory)
}


def ticks():
    """All processor time, and what a hypervisor took of it, as Linux reports them."""
    stat = Path("/proc/stat")
    spent = [int(field) for field in stat.read_text().split()[1:9]] if stat.exists() else [0]
    return sum(spent), spent[-1]


print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
print("| Measure | Figure |\n|---|---|")
stolen = []
for name in sys.argv[1:] or PARTS:
    before = ticks()
    with tempfile.TemporaryDirectory(prefix="shadowlog-bench-") as folder:
        for row in PARTS[name].measure(Path(folder)):
            print(f"| {' | '.join(row)} |", flush=True)
    spent, taken = (now - then for now, then in zip(ticks(), before, strict=True))
    stolen += [f"{name} {taken / spent:.0%}"] if taken else []
if stolen:
    print(f"\nProcessor time taken by the hypervisor: {', '.join(stolen)}.")
