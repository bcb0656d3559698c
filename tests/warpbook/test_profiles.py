"""Profiles of kernels that can be followed by hand, and the values in their traces."""

import json
import os
import subprocess

import pytest
from books import ROOT, WARPSIM

from warpbook.errors import BookError
from warpbook.figures.trace import Trace
from warpbook.runs.profile import Profile

SOURCE = ROOT / "tests" / "warpsim" / "profile" / "wasteful.cu"


def line_marked(mark):
    return SOURCE.read_text().partition(f"// {mark}\n")[0].count("\n") + 1


class Profiled:
    def __init__(self, binary, *arguments, flags=(), **variables):
        path = binary.with_suffix(".json")
        command = [WARPSIM, "--profile", "--profile-json", path, *flags, binary, *arguments]
        self.done = subprocess.run(
            command, capture_output=True, text=True, cwd=SOURCE.parent, env=os.environ | variables
        )
        self.data = json.loads(path.read_text())
        self.kernels = {kernel["name"]: kernel for kernel in self.data["kernels"]}

    def line(self, kernel, mark):
        return next(x for x in self.kernels[kernel]["lines"] if x["line"] == line_marked(mark))

    def verdict(self, kernel):
        return self.kernels[kernel]["lines"][0]["causes"][0]["sentence"]


def compiled(folder, *flags):
    command = ["nvcc", "-arch=compute_80", "-cudart=shared", *flags, SOURCE]
    subprocess.run([*command, "-o", folder / "wasteful"], check=True)
    return folder / "wasteful"


@pytest.fixture(scope="module")
def binary(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("profiled"), "-lineinfo")


@pytest.fixture(scope="module")
def profile(binary):
    return Profiled(binary, "all")


def test_the_text_names_the_line_and_leaves_stdout_alone(profile):
    assert (profile.done.returncode, profile.done.stdout) == (0, "cudaSuccess\n")
    assert (
        f"  wasteful.cu:{line_marked('column')}: out[threadIdx.x] = in[threadIdx.x * 1024];"
        "  // column\n"
        "    2 requests, 8 sectors used of 36 fetched, 0 bank conflicts, 0% idle lanes, 0 atomics\n"
        "    Reads of arg 0: lanes are 4,096 bytes apart, "
        "so a request touches 32 sectors where 4 would do.\n"
    ) in profile.done.stderr
    assert profile.data["version"] == 1


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        ("fields", "lanes are 12 bytes apart, so a request touches 12 sectors where 4"),
        ("shifted", "misaligned, starting inside a 32-byte sector, so a request touches 5"),
        ("narrow_rows", "runs of 4 lanes lie side by side, but the runs start 256 bytes apart"),
        ("gathered", "lanes are scattered"),
        ("doubles", "Writes to cells: lanes are 16 bytes apart"),
        ("one_counter", "All 1,024 atomics go to one address"),
        ("shared_bins", "A warp's 32 atomics go to 4 addresses in shared memory"),
        ("own_array", "local memory"),
        ("lookup", "takes 32 turns"),
        ("calls", "lanes are 32 bytes apart"),
    ],
)
def test_the_worst_line_gives_the_cause(profile, kernel, words):
    assert words in profile.verdict(kernel)


@pytest.mark.parametrize(
    ("kernel", "mark", "counts"),
    [
        ("fields", "fields", {"sectors": 16, "sectors_used": 8, "bytes_used": 256}),
        ("doubles", "doubles", {"bank_conflicts": 2}),
        ("doubles", "broadcast", {"shared_requests": 1, "bank_conflicts": 0}),
        ("one_in_four", "branch", {"divergent_branches": 2}),
        ("one_counter", "counter", {"atomics": 1024, "atomic_collisions": 32 * 31}),
        ("shared_bins", "bins", {"atomics": 32, "global_atomics": 0, "atomic_collisions": 28}),
        ("own_array", "local", {"local_requests": 1, "local_sectors": 32}),
        ("calls", "callee", {"sectors": 32, "local_requests": 0}),
    ],
)
def test_counts_by_line(profile, kernel, mark, counts):
    assert counts.items() <= profile.line(kernel, mark)["counts"].items()


def test_an_access_that_lost_its_line_is_placed_near_one(profile):
    lines = profile.kernels["own_array"]["lines"]
    [hoisted] = [line for line in lines if line["code"].startswith("ld.global")]
    assert 0 <= line_marked("local") - hoisted["near"]["line"] <= 3


def test_idle_lanes(profile):
    few = profile.line("one_in_four", "few")
    assert few["counts"]["idle_lanes"] == 24 * few["counts"]["instructions"] > 0
    assert "On average 8 of a warp's 32 lanes" in few["causes"][0]["sentence"]
    tiny = profile.kernels["tiny_blocks"]
    assert tiny["counts"]["missing_lanes"] == 24 * tiny["counts"]["instructions"] > 0
    assert "leaves 24 lanes of its only warp idle" in tiny["occupancy"][0]["sentences"][-1]


@pytest.mark.parametrize(
    ("kernel", "limit", "blocks", "percent"),
    [
        ("one_counter", "warp_slots", 8, 100),
        ("tiny_blocks", "block_slots", 32, 50),
        ("much_shared", "shared_memory", 5, 15.625),
        ("many_registers", "registers", 2, 25),
    ],
)
def test_occupancy_and_its_limit(profile, kernel, limit, blocks, percent):
    [found] = profile.kernels[kernel]["occupancy"]
    assert found["limited_by"] == [limit]
    assert (found["blocks_per_sm"], found["percent"]) == (blocks, percent)
    assert not found["registers_are_assumed"]


def test_a_small_grid_is_named(profile):
    assert "128 of 132 SMs idle" in profile.kernels["one_counter"]["occupancy"][0]["sentences"][1]
    assert "grid" not in str(profile.kernels["tiny_blocks"]["occupancy"][0]["sentences"])


def test_registers_that_were_not_counted_are_labelled(binary):
    guessed = Profiled(binary, "repeat", "3", WARPSIM_PTXAS="/bin/false", CUDA_CACHE_DISABLE="1")
    assert guessed.kernels["many_strides"]["occupancy"][0]["registers_are_assumed"]
    assert "32 registers a thread is assumed" in guessed.done.stderr


def test_a_long_run_is_counted_whole_in_no_more_memory(binary):
    def peak_kib(launches):
        command = [WARPSIM, "--profile", binary, "repeat", str(launches)]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            return os.wait4(process.pid, 0)[2].ru_maxrss

    kernel = Profiled(binary, "repeat", "30000").kernels["many_strides"]
    assert (kernel["launches"], kernel["counts"]["sectors"]) == (30000, 30000 * 36)
    assert "lanes are 32 to 16,384 bytes apart" in kernel["lines"][0]["causes"][0]["sentence"]
    assert peak_kib(100_000) < peak_kib(5000) + 2048


def test_a_fault_keeps_what_ran(binary):
    crashed = Profiled(binary, "crash")
    assert crashed.done.stdout == "cudaErrorIllegalAddress\n"
    assert [kernel["unfinished_launches"] for kernel in crashed.kernels.values()] == [0, 1]
    assert crashed.kernels["crashes"]["counts"]["sectors"] == 32
    assert "did not finish" in crashed.done.stderr


def test_a_reset_loses_nothing(binary):
    kernels = Profiled(binary, "reset").kernels
    assert [kernel["counts"]["sectors"] for kernel in kernels.values()] == [72, 9]


def test_no_kernel(binary):
    idle = Profiled(binary)
    assert idle.kernels == {}
    assert "no kernel ran" in idle.done.stderr


def test_other_observers_change_nothing_and_a_trace_agrees(binary, profile, tmp_path):
    together = Profiled(binary, "all", flags=["--check", "--trace", tmp_path / "trace"])
    assert together.data == profile.data
    traced = Trace.load(tmp_path / "trace").counts_by_kernel()
    for kernel in profile.kernels.values():
        ours, its = kernel["counts"], traced[kernel["kernel"]]
        common = ours.keys() & its.keys()
        assert len(common) == 8
        assert {name: ours[name] for name in common} == {name: its[name] for name in common}


def test_without_line_information_it_shows_ptx(tmp_path):
    bare = Profiled(compiled(tmp_path), "all")
    assert "4,096 bytes apart" in bare.verdict("column")
    assert bare.kernels["column"]["lines"][0]["code"].startswith("ld.global")
    assert "Build it with -lineinfo" in bare.done.stderr


def test_a_debug_build_blames_the_same_lines(tmp_path):
    debug = Profiled(compiled(tmp_path, "-G"), "all")
    assert "4,096 bytes apart" in debug.verdict("column")
    assert debug.line("one_counter", "counter")["counts"]["atomics"] == 1024


def test_a_limit_that_is_missed_names_its_line(binary):
    def blamed(limit):
        done = Profiled(binary, "all", flags=["--at-most", f"{limit}=0"]).done
        assert done.returncode == 88
        return done.stderr.partition("at most 0 allowed\n")[2].splitlines()

    assert blamed("bank_conflicts")[0].startswith(f"  wasteful.cu:{line_marked('doubles')}: cells")
    assert "sectors where" in blamed("sectors_per_request")[1]
    assert blamed("global_atomics")[1].startswith(f"  wasteful.cu:{line_marked('counter')}:")


def test_a_kernel_must_be_named_clearly(profile):
    with pytest.raises(BookError, match="name one of these kernels"):
        Profile(profile.data).kernel()
    with pytest.raises(BookError, match=r"no kernel 'colum' .* nearest is 'column'"):
        Profile(profile.data).kernel("colum")


def test_a_trace_holds_the_values(binary, tmp_path):
    path = tmp_path / "trace"
    subprocess.run([WARPSIM, "--trace", path, binary, "values"], check=True)
    vectors, same_place, _, narrow, _, atomic = Trace.load(path).launch().accesses()
    assert vectors.value_type == "f32"
    assert vectors.stored == [[0.1, 0, "inf", "nan"], [0.1, -2, 1, 0]]
    assert (same_place.loaded, same_place.stored) == ([], [10, 11])
    assert (narrow.value_type, narrow.loaded) == ("s8", [0, -1])
    assert (atomic.loaded, atomic.stored) == ([0, 5], [5, 11])

    older = json.loads(path.read_text())
    for event in older["launches"][0]["events"]:
        for key in ("value_type", "loaded", "stored"):
            event.pop(key, None)
    assert Trace(older).launch().accesses()[0].offsets == [0, 16]
