"""Times warpsim beside Oclgrind and Numba's CUDA simulator, in one run.

Run it with the book's environment, after `./book build`:

    .env/bin/python benchmarks/simulator/run.py --numba-python PYTHON

It rewrites the tables that docs/simulator-speed.rst shows, and fails if a
simulator gives a wrong result or a target is missed. The tables leave the targets out.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from measure import Command, cost_of, write_table

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
KERNELS = ("vector_add", "stencil", "reduction", "matmul")
# The peers take seconds a run, so they get one.
WARPSIM_RUNS = 9
START_UP_LIMIT = 0.05
GROWTH_LIMIT = 2

Row = list[str]


@dataclass(frozen=True)
class Simulator:
    name: str
    command: Command
    runs: int = 1


@dataclass(frozen=True)
class Contest:
    """How many times as long `slow` takes as `fast`, for each kernel."""

    table: str
    fast: Simulator
    slow: Simulator
    sizes: tuple[int, ...]
    targets: tuple[int, ...]
    target_is_ceiling: bool = False


def kernel_seconds(simulator: Simulator, kernel: str, size: int) -> list[float]:
    """The medians of wall and CPU time, from the launch to its end."""
    command = [*simulator.command, kernel, str(size)]
    runs = [
        subprocess.check_output(command, cwd=HERE, text=True).split() for _ in range(simulator.runs)
    ]
    return [statistics.median(float(run[i]) for run in runs) for i in (0, 1)]


def pair(wall: float, cpu: float) -> str:
    digits = 0 if wall >= 100 else 1 if wall >= 1 else 2
    return f"{wall:,.{digits}f} ({cpu:,.{digits}f})"


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}: MISSED"


def contest_rows(contest: Contest) -> list[Row]:
    names = [f"{side.name} (ms)" for side in (contest.fast, contest.slow)]
    rows = [["Kernel", "Size", *names, "Ratio", "Target"]]
    for kernel, size, target in zip(KERNELS, contest.sizes, contest.targets, strict=True):
        fast = kernel_seconds(contest.fast, kernel, size)
        slow = kernel_seconds(contest.slow, kernel, size)
        ratio = slow[0] / fast[0]
        rows.append(
            [
                kernel,
                f"{size} x {size}" if kernel == "matmul" else f"{size:,}",
                *(pair(1e3 * wall, 1e3 * cpu) for wall, cpu in (fast, slow)),
                pair(ratio, slow[1] / fast[1]),
                verdict(f"at most {target}", ratio <= target)
                if contest.target_is_ceiling
                else verdict(f"at least {target:,}", ratio >= target),
            ]
        )
    return rows


def start_up_rows(warpsim: Path, programs: Path) -> list[Row]:
    rows = [["Program", "Whole run (ms)", "Target"]]
    uncached = ["env", "CUDA_CACHE_DISABLE=1"]
    for name, prefix, program in (
        ("One empty block", [], "empty_grid"),
        ("Thrust on three values, with native code", [], "thrust_native"),
        ("The same with PTX only", [], "thrust_start"),
        ("Its first run, in which ptxas runs", uncached, "thrust_start"),
    ):
        runs = [cost_of([*prefix, warpsim, programs / program]) for _ in range(WARPSIM_RUNS)]
        wall = statistics.median(run.seconds for run in runs)
        cpu = statistics.median(run.cpu_seconds for run in runs)
        target = verdict("under 50", wall < START_UP_LIMIT)
        rows.append([name, pair(1e3 * wall, 1e3 * cpu), target])
    return rows


def memory_rows(warpsim: Path, programs: Path) -> list[Row]:
    rows = [["Blocks of 256 threads", "Peak memory (MiB)"]]
    for blocks in (1, 10_000, 1_000_000):
        kib = subprocess.check_output([warpsim, programs / "empty_grid", str(blocks)])
        rows.append([f"{blocks:,}", f"{int(kib) / 1024:.1f}"])
    return rows


def growth_rows(warpsim: Path, programs: Path) -> list[Row]:
    """A launch may cost little more in a run that is ten times as long."""
    rows = [["Work", "Launches", "Plain (s)", "--check (s)", "--check (MiB)", "Target"]]
    for name, mode, fewest, threads in (
        ("One thread, which awaits each", "threads", 100_000, ["1"]),
        ("80 such threads", "threads", 16_000, ["80"]),
        ("A stream for each, awaited and destroyed", "waits", 20_000, []),
        ("A stream for each, awaited only at the end", "streams", 20_000, []),
    ):
        base: list[float] = []
        for launches in (fewest, 10 * fewest):
            work: Command = [programs / "host_work", mode, str(launches), *threads]
            plain, check = (cost_of([warpsim, *flags, *work]) for flags in ([], ["--check"]))
            each = [cost.seconds / launches for cost in (plain, check)]
            base = base or each
            met = all(own <= GROWTH_LIMIT * first for own, first in zip(each, base, strict=True))
            target = verdict(f"at most {GROWTH_LIMIT}", met)
            times = [f"{cost.seconds:.2f}" for cost in (plain, check)]
            rows.append([name, f"{launches:,}", *times, f"{check.mib:.0f}", target])
    return rows


def build(programs: Path) -> None:
    def make(name: str, source: str, compiler: Command, *flags: str) -> None:
        output = programs / name
        subprocess.check_call([*compiler, "-O2", HERE / source, *flags, "-o", output])

    tools = Path(sys.prefix) / "bin"
    nvcc: Command = [tools / "nvcc", "-ccbin", tools / "g++", "-arch=compute_80", "-cudart=shared"]
    for name in ("kernels", "empty_grid", "host_work", "thrust_start"):
        make(name, f"{name}.cu", nvcc, "-lineinfo")
    make("thrust_native", "thrust_start.cu", nvcc, "-lineinfo", "-code=compute_80,sm_90")
    # The system's compiler, since Oclgrind uses the system's C++ library.
    make("opencl", "opencl_host.cpp", ["/usr/bin/g++"], "-std=c++17", "-lOpenCL")


def contests(warpsim: Path, numba_python: Path, programs: Path) -> list[Contest]:
    cuda, opencl = programs / "kernels", programs / "opencl"
    plain = Simulator("warpsim", [warpsim, cuda], WARPSIM_RUNS)
    check = Simulator("warpsim --check", [warpsim, "--check", cuda], WARPSIM_RUNS)
    oclgrind = Simulator("Oclgrind", ["oclgrind", opencl])
    races = Simulator("oclgrind --data-races", ["oclgrind", "--data-races", opencl])
    numba = Simulator(
        "Numba",
        ["env", "NUMBA_ENABLE_CUDASIM=1", numba_python, "numba_kernels.py"],
    )
    large = (2**20, 2**19, 2**19, 256)
    return [
        Contest("oclgrind", plain, oclgrind, large, (100, 100, 100, 200)),
        Contest("numba", plain, numba, (2**13, 2**12, 2**12, 48), (1000,) * 4),
        Contest("check", plain, check, large, (6,) * 4, target_is_ceiling=True),
        Contest("races", check, races, (2**17, 2**16, 2**16, 96), (20,) * 4),
    ]


def machine_rows() -> list[Row]:
    cpu = Path("/proc/cpuinfo").read_text().split("model name\t: ")[1]
    return [
        ["CPU", "Cores", "Load average at the start"],
        [
            cpu.splitlines()[0],
            str(len(os.sched_getaffinity(0))),
            f"{os.getloadavg()[0]:.1f}",
        ],
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--numba-python", type=Path, required=True)
    parser.add_argument("--warpsim", type=Path, default=ROOT / "build/bin/warpsim")
    parser.add_argument("--tables", type=Path, default=ROOT / "docs" / "simulator-speed")
    options = parser.parse_args()
    warpsim, numba = options.warpsim.absolute(), options.numba_python.absolute()
    options.tables.mkdir(exist_ok=True)
    missed: list[str] = []

    def publish(name: str, rows: list[Row]) -> None:
        if rows[0][-1] == "Target":
            missed.extend(f"{name}, {row[0]}: {row[-1]}" for row in rows if "MISSED" in row[-1])
            rows = [row[:-1] for row in rows]
        # As plain text, Sphinx would make a dash of a flag's hyphens.
        heads = [re.sub(r"--[a-z-]+", r"``\g<0>``", head) for head in rows[0]]
        write_table(options.tables / f"{name}.csv", [heads, *rows[1:]])

    publish("machine", machine_rows())
    with tempfile.TemporaryDirectory() as folder:
        programs = Path(folder)
        build(programs)
        publish("start-up", start_up_rows(warpsim, programs))
        publish("memory", memory_rows(warpsim, programs))
        publish("growth", growth_rows(warpsim, programs))
        for contest in contests(warpsim, numba, programs):
            publish(contest.table, contest_rows(contest))
    print(*missed, sep="\n")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
