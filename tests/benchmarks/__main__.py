"""`make bench`, or `make bench ONLY="throughput delivery"`. Every server is one that it starts on loopback."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import delivery, length, memory, throughput

PARTS = {"throughput": throughput, "length": length, "delivery": delivery, "memory": memory}

print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
print("| Measure | Figure | Aim |\n|---|---|---|")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory(prefix="shadowlog-bench-") as folder:
        for row in PARTS[name].measure(Path(folder)):
            print(f"| {' | '.join(row)} |", flush=True)
