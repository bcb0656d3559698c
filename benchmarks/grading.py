"""Times `./book check` on a class's worth of different attempts, on two cores.

    python3 benchmarks/grading.py [ATTEMPTS]

It fails past 3 minutes for 100, and rewrites the table that docs/teaching.rst shows.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from measure import cost_of, write_table

ROOT = Path(__file__).resolve().parents[1]
TABLE = ROOT / "docs" / "grading-speed.csv"
CORES = 2
EXERCISE = "row_totals"
MOST_SECONDS_EACH = 1.8
SOLUTION = (ROOT / "code" / "memory" / "exercises" / f"{EXERCISE}.cuh").read_text()
# What ten students might hand in: a change to the solution, and its outcome.
CLASS = [
    *[("", "", "passed")] * 4,
    ("[32 + 1]", "[32]", "too slow"),
    ("j < 32", "j < 31", "wrong"),
    ("__syncthreads();", "", "faulty"),
    ("int lane", "lane", "does not compile"),
    ("left += 32", "left += 0", "wrong"),
    ("int total = 0;", "int total = 1;", "wrong"),
]


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    os.environ.pop("CMAKE_BUILD_PARALLEL_LEVEL", None)
    cost_of(["./book", "check", "--prove", EXERCISE], ROOT)  # Builds warpsim, if need be.
    with tempfile.TemporaryDirectory() as folder:
        files, wanted = [], []
        for number in range(count):
            old, new, outcome = CLASS[number % len(CLASS)]
            files.append(Path(folder, f"student{number}.cuh"))
            # Other names make other code, so that no cache can help.
            files[-1].write_text(SOLUTION.replace(old, new, 1).replace("tile", f"tile{number}"))
            wanted.append(outcome)
        marks = Path(folder, "marks.json")
        script = 'marks=$1; shift; ./book check --json "$@" >"$marks"; test -s "$marks"'
        cost = cost_of(["sh", "-c", script, "sh", marks, EXERCISE, *files], ROOT)
        outcomes = [attempt["outcome"] for attempt in json.loads(marks.read_text())["attempts"]]
    if outcomes != wanted:
        sys.exit(f"the verdicts were {outcomes}, and should be {wanted}")
    figures = [str(count), f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}"]
    write_table(TABLE, [["Attempts", "Seconds", "CPU-seconds"], figures])
    if cost.seconds > count * MOST_SECONDS_EACH:
        sys.exit(f"the target is {count * MOST_SECONDS_EACH:.0f} s")


if __name__ == "__main__":
    main()
