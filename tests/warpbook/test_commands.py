"""run, check, new and serve, as a reader and a contributor use them."""

import json
import re
import shutil
import subprocess
from urllib.request import urlopen

import pytest

from warpbook.errors import BookError
from warpbook.scaffold import write_book, write_chapter

SOLUTION = "code/first/exercises/first_reverse.cuh"
ATTEMPT = "attempts/first_reverse.cuh"


def test_run_says_where_it_runs(book):
    done = book.succeed("run", "first_demo")
    assert done.stdout.splitlines()[-1] == "twice 4 is 8"
    assert "running on warpsim, because" in done.stderr
    assert "the nearest is 'first_demo'" in book.refuse("run", "first_dem")


def test_run_passes_a_readers_arguments_and_status_through(book):
    program = """#include <cstdio>
__global__ void say() { printf("thread %d\\n", threadIdx.x); }
int main(int, char** argv) { say<<<1, 1>>>(); cudaDeviceSynchronize(); puts(argv[1]); return 3; }
"""
    with book.holding("my own.cu", program):
        done = book.run("run", "my own.cu", "--check $HOME")
    assert (done.returncode, done.stdout) == (3, "thread 0\n--check $HOME\n")


def test_hiding_the_real_cards_does_not_hide_warpsims(book, monkeypatch):
    monkeypatch.setitem(book.environment, "CUDA_VISIBLE_DEVICES", "")
    assert book.succeed("run", "first_demo").stdout.splitlines()[-1] == "twice 4 is 8"
    with book.appending("code/first/first_demo.cu", "// run again"):
        book.succeed("build")
    book.succeed("test", "--stage", "exercises")


def test_an_exercise_from_skeleton_to_done(book):
    assert "0 of 2 done" in book.succeed("check").stdout
    assert f"Edit {ATTEMPT}" in book.refuse("check", "first_reverse")
    assert "out[n - 1 - i]" not in book.text(ATTEMPT)
    assert re.search(r"n = 1: out\[0\] is 0, expected \d+", book.refuse("check", "first_reverse"))

    unguarded = book.text(SOLUTION).replace("if (i < n) ", "")
    (book.root / ATTEMPT).write_text(unguarded)
    line = book.line_of(ATTEMPT, "out[n - 1 - i]")
    assert f"{ATTEMPT}:{line}" in book.refuse("check", "first_reverse")
    book.succeed("build")
    assert book.text(ATTEMPT) == unguarded

    shutil.copy(book.root / SOLUTION, book.root / ATTEMPT)
    assert "passed" in book.succeed("check", "first_reverse").stdout
    assert "1 of 2 done" in book.succeed("check").stdout
    with book.appending(ATTEMPT, "// more"):
        assert "edited since it passed" in book.succeed("check").stdout


def test_the_proof_of_an_exercise_can_fail(book):
    lists = "code/first/CMakeLists.txt"
    with book.replacing(lists, ' out[0] = in[n - 1];")', '" AT_MOST sectors 1)'):
        printed = book.refuse("check", "--prove", "first_reverse")
    assert "solution must pass, but: too slow" in printed
    assert f"{SOLUTION}:{book.line_of(SOLUTION, 'out[n - 1 - i]')}: " in printed
    assert "RACY variant must be caught" in printed


@pytest.mark.parametrize("topic", ["Bad Name", "../up", "9lives", "union", "x" * 25, "first"])
def test_new_refuses_and_writes_nothing(tmp_path, topic):
    write_book(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(BookError):
        write_chapter(tmp_path, topic)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_new_chapter_comes_after_the_others(tmp_path, newline):
    write_book(tmp_path)
    index = tmp_path / "index.rst"
    index.write_bytes(index.read_text().replace("\n", newline).encode())
    write_chapter(tmp_path, "second")
    listed = "\n\n   chapters/first\n   chapters/second\n\n.. toctree::"
    assert listed.replace("\n", newline).encode() in index.read_bytes()


def test_serve_follows_edits_and_shows_errors(book):
    server = subprocess.Popen(
        book.command("serve", "--port", 0), env=book.environment, stderr=subprocess.PIPE, text=True
    )

    def next_build():
        line = next(line for line in server.stderr if "serving http" in line)
        return re.search(r"http://127.0.0.1:\d+/", line)[0]

    def fetch(page):
        with urlopen(address + page, timeout=30) as reply:
            return reply.read().decode()

    try:
        address = next_build()
        assert "location.reload()" in fetch("")
        first = json.loads(fetch(".preview"))["published"]
        with book.appending("chapters/first.rst", "\nFreshly typed."):
            next_build()
            assert "Freshly typed." in fetch("chapters/first.html")
            assert json.loads(fetch(".preview"))["published"] > first
            with book.appending("chapters/first.rst", "\n.. output:: no/such"):
                next_build()
                assert "unknown run" in json.loads(fetch(".preview"))["error"]
    finally:
        server.terminate()
        server.communicate()
