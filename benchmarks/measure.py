"""What the benchmarks share: the cost of a process, and the tables that the manual shows."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib: float
    """The peak memory of the largest process."""
    printed: str


def cost_of(command: Command, folder: Path | None = None) -> Cost:
    """Counts the command's children too. If it fails, so does the benchmark."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        log.seek(0)
        printed = log.read()
    if status != 0:
        sys.exit(f"{printed}failed: {' '.join(map(str, command))}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed)


def write_table(path: Path, rows: Sequence[Sequence[str]]) -> None:
    with path.open("w", newline="") as table:
        for out in (table, sys.stdout):
            csv.writer(out, lineterminator="\n").writerows(rows)
    print(flush=True)
