"""Times a reader's first minutes: from a fresh clone to a kernel's output, on two cores.

    python3 benchmarks/first_kernel.py

It clones the last commit, downloads every package afresh, and rewrites the
table that docs/build-speed.rst shows.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import cost_of, write_table

ROOT = Path(__file__).resolve().parents[1]
TABLE = ROOT / "docs" / "first-kernel.csv"
CORES = 2


def book(clone: Path, *arguments: str) -> tuple[float, float]:
    """The seconds and CPU-seconds of a command, which must show no compiler's complaint."""
    cost = cost_of(["./book", *arguments], clone)
    if re.search(r"\d\)?: (note|warning)", cost.printed):
        sys.exit(cost.printed)
    return cost.seconds, cost.cpu_seconds


def main() -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    for name in [name for name in os.environ if name.startswith(("WARP", "CMAKE_", "PYTHON"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CONDA_PKGS_DIRS=f"{folder}/packages", WARPBOOK_NO_GPU="1")
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        shutil.copy(clone / "code" / "battalion" / "first_kernel.cu", clone / "mine.cu")
        install, first = book(clone, "--version"), book(clone, "run", "battalion", "2", "4")
        steps = {
            "Downloading and installing the tools": install,
            "Compiling warpsim and a program, and running it": first,
            "Both: from a clone to the first output": (
                install[0] + first[0],
                install[1] + first[1],
            ),
            "Then a file of your own": book(clone, "run", "mine.cu"),
            "That file again, unchanged": book(clone, "run", "mine.cu"),
        }
    rows = [["Step", "Seconds", "CPU-seconds"]]
    rows += [[step, *(f"{figure:.1f}" for figure in figures)] for step, figures in steps.items()]
    write_table(TABLE, rows)


if __name__ == "__main__":
    main()
