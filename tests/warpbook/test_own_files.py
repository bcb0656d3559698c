"""`run FILE.cu` and `check`, on the files that a reader writes."""

import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from warpbook.errors import BookError
from warpbook.pipeline import scratch
from warpbook.project import Project
from warpbook.runs.gpu import Gpu

MAIN = """#include <cstdio>
#include "my value.cuh"
__device__ int scaled(int);
__global__ void show() { printf("%d\\n", scaled(VALUE)); }
int main() { show<<<1, 1>>>(); cudaDeviceSynchronize(); }
"""
OTHER = """#ifndef BY
#define BY 2
#endif
__device__ int scaled(int value) { return BY * value; }
"""


def compiled(done):
    return "book: compiling" in done.stderr


def test_further_sources_are_compiled_again_only_when_something_changed(book, tmp_path):
    main, other, header = (tmp_path / name for name in ("main.cu", "an ôther.cu", "my value.cuh"))
    main.write_text(MAIN)
    other.write_text(OTHER)
    header.write_text("#define VALUE 4\n")

    def run(*flags):
        done = book.succeed("run", *flags, "--source", other, main)
        return done.stdout.strip(), compiled(done)

    assert run() == ("8", True)
    main.touch()
    assert run() == ("8", False)
    age = header.stat().st_mtime_ns
    header.write_text("#define VALUE 5\n")
    os.utime(header, ns=(age, age))
    assert run() == ("10", True)
    assert run("--nvcc=-DBY=3") == ("15", True)
    assert "no file 'absent.cu'" in book.refuse("run", "--source", "absent.cu", main)
    assert "--source adds to a FILE.cu" in book.refuse("run", "--source", other, "first_demo")


def test_a_file_that_needs_cublas_is_told_so(book, tmp_path):
    (tmp_path / "blas.cu").write_text("#include <cublas_v2.h>\nint main() {}\n")
    printed = book.refuse("run", tmp_path / "blas.cu")
    assert "blas.cu needs cuBLAS, which runs only on a real GPU" in printed
    assert "installing" not in printed


@pytest.mark.parametrize(("library", "gpu"), [("curand", "no GPU"), ("cublas", Gpu("card", 90))])
def test_a_missing_library_is_fetched_once(tmp_path, monkeypatch, library, gpu):
    # A header that the library lacks, so that it is missing wherever this runs.
    source, fetched = tmp_path / "mine.cu", []
    source.write_text(f"#include <{library}_absent.h>\n")
    monkeypatch.setattr(scratch, "install", fetched.append)
    with pytest.raises(BookError, match="does not compile"):
        scratch.compile_files(Project(tmp_path, tmp_path), [source], [], gpu)
    assert fetched == [f"lib{library}-dev"]


@pytest.mark.full
def test_curand_runs_on_warpsim(book, tmp_path):
    (tmp_path / "dice.cu").write_text("""#include <curand_kernel.h>
#include <cstdio>
__global__ void roll() {
  curandStatePhilox4_32_10_t state;
  curand_init(1, 0, 0, &state);
  printf("%f\\n", curand_uniform(&state));
}
int main() { roll<<<1, 1>>>(); cudaDeviceSynchronize(); }
""")
    assert 0 < float(book.succeed("run", tmp_path / "dice.cu").stdout) <= 1


@pytest.mark.parametrize("wide", ["main.cu", "my value.cuh"])
def test_a_utf_16_file_is_told_to_be_utf_8(book, tmp_path, wide):
    for name, text in (("main.cu", MAIN + OTHER), ("my value.cuh", "const int VALUE = 4;\n")):
        (tmp_path / name).write_text(text, encoding="utf-16" if name == wide else "utf-8")
    printed = book.refuse("run", tmp_path / "main.cu")
    assert re.search(rf"{wide}:1: .*save it as UTF-8", printed)
    assert len(printed.splitlines()) <= 2


def test_a_utf_16_attempt_is_told_to_be_utf_8(book):
    solution = book.text("code/first/exercises/first_rotate.cuh")
    with book.holding("attempts/first_rotate.cuh", solution.encode("utf-16")):
        printed = book.refuse("check", "first_rotate")
    assert re.search(r"attempts/first_rotate.cuh:1: .*save it as UTF-8", printed)
    assert "unrecognized token" not in printed


def test_the_dependencies_are_read_whatever_their_names(tmp_path):
    rng = random.Random(1)
    names = {f"h{''.join(rng.choices('ab é$#:.-(', k=6))}.h" for _ in range(40)}
    for name in names:
        (tmp_path / name).touch()
    source = tmp_path / "a : b.cu"
    source.write_text("".join(f'#include "{name}"\n' for name in names))
    rules = subprocess.check_output([shutil.which("nvcc"), "-M", source], text=True)
    listed = list(map(Path, scratch.listed_files(rules)))
    assert all(path.is_file() for path in listed)
    assert {path.name for path in listed if path.parent == tmp_path} == {*names, source.name}
