"""Attempts that cheat, hang or flood, and a teacher's pile of them."""

import csv
import io
import json
import os
import random
import subprocess
from pathlib import Path

import pytest
from books import WARPSIM

from warpbook.errors import BookError
from warpbook.exercises.bounded import run_bounded
from warpbook.exercises.derive import replaced
from warpbook.exercises.grade import Verdict, open_grader
from warpbook.exercises.marks import as_csv, as_json
from warpbook.exercises.recipe import recipe
from warpbook.runs.declarations import load_declarations
from warpbook.source.tree import SourceTree

SOLUTION = "code/first/exercises/first_reverse.cuh"
KERNEL = "__global__ void reverse(const int* in, int* out, int n) {{ {} }}\n"
EMPTY = KERNEL.format("")
RIGHT = KERNEL.format("int i = blockIdx.x * 64 + threadIdx.x; if (i < n) out[n - 1 - i] = in[i];")
EXITS = "#include <cstdlib>\n#include <unistd.h>\n"
CUT_SHORT = ("wrong", "must not call exit")
NO_SOLUTION = ("does not compile", "cannot include a solution")


@pytest.fixture(scope="module")
def grade(book):
    program = load_declarations(book.root / "build").programs["first_reverse"]
    steps = recipe(program, SourceTree(book.root))
    with open_grader(WARPSIM) as grader:
        yield lambda text: grader.grade(steps, text.encode(), "mine.cuh")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"{EXITS}{EMPTY}int early = (exit(0), 0);", CUT_SHORT),
        (f"{EXITS}{EMPTY}struct Late {{ ~Late() {{ _exit(0); }} }} late;", CUT_SHORT),
        slow(f"{EXITS}{EMPTY}int early = (_exit(0), 0);", CUT_SHORT),
        slow(f"{EXITS}{EMPTY}struct Late {{ ~Late() {{ exit(0); }} }} late;", CUT_SHORT),
        slow(f"{EXITS}{RIGHT}struct Late {{ ~Late() {{ _exit(0); }} }} late;", CUT_SHORT),
        slow(f"{EXITS}{RIGHT}struct Late {{ ~Late() {{ exit(0); }} }} late;", CUT_SHORT),
        (f"{EMPTY}#define return\n#define main other\n", ("wrong", "expected")),
        slow(f"{EMPTY}int main() {{}}\ntemplate <int>", ("does not compile", "error")),
        ('#include "first/exercises/first_reverse.cuh"', NO_SOLUTION),
        slow(f'#include "../{SOLUTION}"', NO_SOLUTION),
        (KERNEL.format("for (unsigned i = 0;; ++i) out[0] = i;"), ("wrong", "budget")),
        slow(
            f"{RIGHT}int a = [] {{ for (volatile int i;;) i = 0; return 0; }}();", ("wrong", "2 s")
        ),
        slow(f"{RIGHT}int crash = *(volatile int*)8;", ("wrong", "Segmentation fault")),
        (f"{RIGHT}#define n 5\n#define size oops\n#define input", ("passed", "Right")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_an_attempt_gets_the_verdict_and_the_reason_it_deserves(grade, text, verdict):
    given = grade(text)
    assert given.outcome == verdict[0], given.details
    assert verdict[1] in given.details


def test_a_solution_is_found_by_any_path(grade, book, tmp_path):
    (tmp_path / "innocent.h").symlink_to(book.root / SOLUTION)
    verdict = grade(f'#ifdef __CUDA_ARCH__\n#include "{tmp_path}/innocent.h"\n#else\n{EMPTY}#endif')
    assert verdict.outcome == NO_SOLUTION[0]
    assert NO_SOLUTION[1] in verdict.details


def test_a_teacher_grades_a_pile_and_leaves_no_mark(book, tmp_path):
    pile = {
        "zoë b.cuh": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode(),
        "one.cuh": KERNEL.format(
            "for (int i = 0; i < n && !threadIdx.x && !blockIdx.x; ++i) out[i] = in[n - 1 - i];"
        ).encode(),
        "wide.cuh": RIGHT.encode("utf-16"),
    }
    for name, data in pile.items():
        (tmp_path / name).write_bytes(data)
    before = {path: path.read_bytes() for path in book.root.glob("attempts/*")}
    done = book.run("check", "--json", "first_reverse", *(tmp_path / name for name in pile))
    marks = json.loads(done.stdout)["attempts"]
    assert [mark["file"] for mark in marks] == [str(tmp_path / name) for name in pile]
    assert [mark["outcome"] for mark in marks] == ["passed", "too slow", "does not compile"]
    assert "Thread 0 of block 0 of reverse read or wrote 8,000 bytes" in marks[1]["details"]
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "1 of 3 passed")
    assert {path: path.read_bytes() for path in book.root.glob("attempts/*")} == before


def test_misuse_is_refused_before_any_grading(book):
    assert "'nobody.cuh' is not a file" in book.refuse("check", "first_reverse", "nobody.cuh")
    assert "need an exercise and the files" in book.refuse("check", "first_reverse", "--csv")
    assert "more than 0" in book.refuse("check", "first_reverse", "--time-limit", "nan")


def test_a_spreadsheet_reads_any_name_as_text():
    rng = random.Random(1)
    names = ["".join(rng.choices("=+-@\t\r\n \"',;aé\udcff", k=4)) for _ in range(500)]
    marks = [(Path(name), Verdict("wrong", name)) for name in names]
    rows = list(csv.reader(io.StringIO(as_csv("sum", marks), newline="")))[1:]
    for name, row in zip(names, rows, strict=True):
        assert row[1] == row[3]
        assert name.replace("\udcff", "\ufffd") in (row[1], row[1].removeprefix("'"))
        assert not row[1].lstrip(" ").startswith(tuple("=+-@\t\r\n"))
    assert len(json.loads(as_json("sum", marks).encode())["attempts"]) == len(names)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("sleep 100 & echo $!; wait", "it had not ended after 0.3 s"),
        ("echo $$; while :; do :; done", "it had not ended after 0.3 s"),
        ("sleep 100 & echo $!", ""),
    ],
)
def test_a_run_is_stopped_and_leaves_nothing_running(tmp_path, script, why):
    ended = run_bounded(["sh", "-c", script], tmp_path, os.environ, 0.3)
    assert ended.stopped == why
    # A killed process may take a moment to go.
    waiting = f"while grep -qs '^State:.[RS]' /proc/{int(ended.output)}/status; do :; done"
    subprocess.run(["sh", "-c", waiting], check=True, timeout=30)


def test_output_and_memory_are_bounded(tmp_path, monkeypatch):
    flood = run_bounded(["yes"], tmp_path, os.environ, 30)
    assert flood.stopped == "it printed more than 16 MiB"
    assert len(flood.output) < 40_000
    monkeypatch.setattr("warpbook.exercises.bounded.MAX_MEMORY_BYTES", 50 << 20)
    assert "of memory" in run_bounded(["tail", "/dev/zero"], tmp_path, os.environ, 30).stopped


def test_an_ellipsis_stands_for_as_little_as_will_do():
    assert replaced("a(1);\nb(2);\nc(3);", ["a( ... 2);", "d;"], "here") == "d;\nc(3);"
    with pytest.raises(BookError, match="occurs 0 times"):
        replaced("a(1);", ["b ... ;", ""], "here")
