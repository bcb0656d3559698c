"""How real recordings age. warpsim stands in for the GPU that makes them."""

import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from books import WARPSIM, Book
from test_recordings import SANITIZER

from warpbook.project import Project
from warpbook.runs.gpu import Gpu
from warpbook.runs.kit import Kit
from warpbook.runs.recorder import Recorder

LISTS = "code/first/CMakeLists.txt"
CHAPTER = "chapters/first.rst"
PROGRAM = "code/first/modes.cu"
CODE = """#include <cstdio>
#include "support/check.cuh"
// [begin big]
__global__ void big() { printf("big\\n"); }
// [end big]
// [begin named]
__global__ void named() { printf("named\\n"); }
// [end named]
__global__ void small() { printf("small\\n"); }
int main(int argc, char**) {
  auto* kernel = argc == 1 ? small : argc == 2 ? big : named;
  kernel<<<1, 1>>>();
  CUDA_FINISH();
}
"""
RUNS = """warpbook_program(modes TIMED RUN small VARIES STDOUT small
  RUN big ARGS 1 GPU_ONLY "it is big" STDOUT big)
add_executable(outside modes.cu)
target_include_directories(outside PRIVATE ..)
warpbook_recording(extra/outside TARGET outside SOURCES modes.cu
  TEST compared COMMAND sh -c [[exit $STATUS]])"""
SHOWN = f"\n.. output:: modes/small\n\n.. listing:: {PROGRAM}\n   :region: big\n"


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ageing")
    book = Book(folder / "book")
    (book.root / PROGRAM).write_text(CODE)
    for name, more in ((LISTS, RUNS), (CHAPTER, SHOWN)):
        (book.root / name).write_text(f"{book.text(name)}\n{more}\n")
    book.succeed("record", "--pack", folder / "kit.tgz")
    kit = Kit.unpack(folder / "kit.tgz", folder / "kit")
    for number, job in enumerate(kit.jobs):
        on_warpsim = {
            path: script(folder / f"{number}-{n}", f'exec {shlex.join([str(WARPSIM), path])} "$@"')
            for n, path in enumerate(filter(None, (job.binary, job.counting_binary)))
        }
        job.binary, job.counting_binary = (
            on_warpsim.get(p, "") for p in (job.binary, job.counting_binary)
        )
    script(folder / "nvidia-smi", "echo 580.1")
    script(folder / "compute-sanitizer", SANITIZER)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
        Recorder(Project(book.root, book.root / "build"), kit, Gpu("Test card", 90)).record_all()
    book.succeed("build", "--strict")
    return book


def stale(book):
    return set(re.findall(r"(\S+) has no current recording", book.run("build", "--strict").stderr))


def test_rewording_a_message_that_no_run_printed_outdates_nothing(recorded):
    with recorded.replacing("code/support/check.cuh", "failed: %s", "went wrong: %s"):
        recorded.succeed("build", "--strict")


def test_an_edit_outdates_the_runs_that_used_it_and_warpsim_stands_in(recorded):
    assert "recorded on the Test card" in recorded.words_on("chapters/first")
    with recorded.replacing(PROGRAM, '"small\\n"', '"small change\\n"'):
        assert stale(recorded) == {"modes/small", "extra/outside"}
        recorded.succeed("build")
        page = recorded.words_on("chapters/first")
    assert re.search(r"small change\n\s*code/first/modes.cu · run on warpsim alone;", page)
    assert "recorded on the Test card" not in page


def test_a_flag_from_cmake_outdates_its_programs_runs(recorded):
    with recorded.appending(LISTS, "target_compile_definitions(modes PRIVATE FAST)"):
        assert stale(recorded) == {"modes/small", "modes/big"}


def test_what_only_a_gpu_ran_says_so_and_what_it_did_not_is_refused(recorded):
    recorded.succeed("build")
    words = "only a GPU can run this; tested on the Test card"
    assert words in recorded.words_on("chapters/first")
    with recorded.appending(CHAPTER, f"\n.. listing:: {PROGRAM}\n   :region: named"):
        line = recorded.line_of(PROGRAM, "void named")
        assert f"{PROGRAM}:{line}: no test runs the kernel named" in recorded.refuse("build")


def test_a_recording_edited_by_hand_stops_the_build(recorded):
    name = "recordings/modes/big.json"
    assert json.loads(recorded.text(name))["reached"][PROGRAM].keys() == {"big 1", "main 1"}
    with recorded.replacing(name, '   "big"', '   "bigger"'):
        assert re.search(rf"{name}:\d+: the checksum", recorded.refuse("build"))


@pytest.mark.parametrize(
    ("is_stale", "status", "verdict"),
    [
        (False, 0, "Passed"),
        (False, 1, "Failed"),
        (False, 77, "Failed"),
        (True, 0, "Skipped"),
        (True, 1, "Failed"),
        (True, 77, "Skipped"),
    ],
)
def test_a_comparison_passes_only_with_a_current_recording(recorded, is_stale, status, verdict):
    command = [shutil.which("ctest"), "--test-dir", recorded.root / "build", "-R", "^compared$"]
    with recorded.appending(PROGRAM, "int more;" * is_stale):
        done = subprocess.run(
            command, env=os.environ | {"STATUS": str(status)}, capture_output=True
        )
    assert re.search(rf"compared \.+[ *]+{verdict}", done.stdout.decode())
