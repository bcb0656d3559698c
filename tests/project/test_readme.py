"""The README's figures are typed, so they are held to the recordings and tables."""

import csv
import re

import pytest
from books import BUILD, ROOT

from warpbook.evidence import AWAITS, RunEvidence
from warpbook.files import read_json, read_source
from warpbook.ladders import wording
from warpbook.ladders.query import Query
from warpbook.ladders.timings import Ladder
from warpbook.project import Project

README = " ".join(read_source(ROOT / "README.md").split())
# The start of each row, its benchmark, and the timings behind each of its figures.
ROWS = {
    "Reduction: int32, float, 2^28 | CUB": (
        "reduction",
        ["single_pass / cub in int32 at 2^28", "single_pass / cub in float at 2^28"],
    ),
    "Stencil: 1D, 2D, 3D | device-to-device copy": (
        "stencil",
        [
            "wide_tile / copy in line",
            "plate_fours / copy in plate",
            "volume_fours / copy in volume",
        ],
    ),
    "Transpose: 16,384², ragged | cuBLAS `geam`": (
        "transpose",
        ["whole_sectors / cublas in square at 16384^2", "whole_sectors / cublas in ragged"],
    ),
    "Histogram: uniform, all equal | CUB": (
        "histogram",
        ["lane_copies / cub in uniform", "lane_copies / cub in equal"],
    ),
    "Inclusive scan, 2^28 | CUB": ("scan", ["spaced_notices / cub at 2^28"]),
    "Matrix product, FP32, 4,096³ | cuBLAS": ("matmul", ["read_ahead / cublas at 4096^3"]),
}


def require(text):
    if text not in README:
        pytest.fail(f"README.md should say: {text}", pytrace=False)


def table(name):
    return list(csv.DictReader(read_source(ROOT / f"docs/simulator-speed/{name}.csv").splitlines()))


def ratios(name):
    """Those of wall time, which come before the brackets."""
    return [float(row["Ratio"].split()[0].replace(",", "")) for row in table(name)]


def rounded(value, figures):
    return f"{float(f'{value:.{figures}g}'):,.0f}"


@pytest.mark.parametrize("row", ROWS)
def test_a_ladders_row_gives_its_recorded_ratios(row):
    name, phrases = ROWS[row]
    run_id = f"{name}_bench/bench"
    evidence = RunEvidence.from_json(read_json(Project(ROOT, BUILD).evidence("runs", run_id)))
    if evidence.recording is None:
        pytest.skip(f"{run_id} {AWAITS}")
    ladder = Ladder.parse(run_id, evidence.recording.output.stdout)
    queries = [Query.parse(f"{run_id}: {phrase}") for phrase in phrases]
    figures = [q.find(ladder).times_faster_than(q.find(ladder, q.other)) for q in queries]
    require(f"| {row} | {', '.join(map(wording.ratio, figures))} |")
    gpu, named = evidence.recording.gpu, re.search(r"in the same run on an? (.*?) \(", README)[1]
    assert named in gpu, f"README.md should say that {run_id} ran on the {gpu}"


def test_every_row_of_figures_is_checked():
    text = read_source(ROOT / "README.md")
    assert re.findall(r"^\| (.*) \| [\d., ]+ \|$", text, re.M) == list(ROWS)


def test_the_simulators_figures_are_those_of_its_tables():
    cores = int(table("machine")[0]["Cores"])
    oclgrind, check = ratios("oclgrind"), ratios("check")
    words = {2: "two", 4: "four"}
    require(
        f"On {words.get(cores, cores)} CPU cores, warpsim runs "
        f"{words.get(len(oclgrind), len(oclgrind))} typical kernels "
        f"{rounded(min(oclgrind), 2)} to {rounded(max(oclgrind), 2)} times as fast as Oclgrind, "
        f"and about {rounded(min(ratios('numba')), 2)} times as fast as Numba's simulator or more. "
        f"`--check` makes them {min(check):.1f} to {max(check):.1f} times slower"
    )
