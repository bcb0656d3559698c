"""A listing is called tested only if it ran. One program has a region for each case."""

import os
import re
import shutil
import stat
from contextlib import ExitStack

import pytest
from books import Book

CHAPTER = "chapters/first.rst"
LISTS = "code/first/CMakeLists.txt"
HEADER = "code/first/cases.inl"
TWICE = "code/first/twice.cuh"

# By region: its code, and the error with the code on whose line it is reported.
REFUSED = {
    "device": ("__device__ int idle(int x) { return x + 1; }", "idle", "no test runs idle"),
    "kernel": ("__global__ void unlaunched() {}", "unlaunched", "the kernel unlaunched"),
    "host": ("int lonely(int x) { return x + 1; }", "lonely", "no test runs lonely"),
    "inline": ("inline int unused() { return 1; }", "unused", "no test runs unused"),
    "template": ("template <class T>\nT never(T x) { return x; }", "template", "runs never"),
    "kernel-template": ("template <int N> __global__ void grid() {}", "grid", "kernel grid"),
    "overload": ("__device__ int called(int x, int y) { return x * y; }", "int y", "runs called"),
    "only-named": ("inline int behind_a_branch() { return 2; }", "inline", "behind_a_branch"),
    "device-branch": (
        "__device__ __noinline__ int not_taken(int x) { return x * x; }",
        "not_taken",
        "runs not_taken",
    ),
    "member": (
        "struct Box {\n  int get() { return 1; }\n  int spare() { return 2; }\n};",
        "spare",
        "runs Box::spare",
    ),
    "device-member": (
        "struct Pair {\n  __device__ int one() { return 1; }\n"
        "  __device__ int two() { return 2; }\n};",
        "two",
        "runs Pair::two",
    ),
    "arch": (
        "__device__ int by_arch(int x) {\n#if __CUDA_ARCH__ >= 800\n  x += 80;\n#endif\n"
        "  return x + 1;\n}",
        "x += 80",
        "preprocessor drops it",
    ),
    "for-the-host": (
        "__device__ int else_branch(int x) {\n#if __CUDA_ARCH__ >= 750\n  return x + 2;\n#else\n"
        "  return x - 2;\n#endif\n}",
        "x - 2",
        "preprocessor drops it",
    ),
    "defined": (
        "inline int by_macro(int x) {\n#if defined(NEVER_SET)\n  x = 0;\n#endif\n  return x;\n}",
        "x = 0",
        "preprocessor drops it",
    ),
    "if-0": ("#if 0\n__global__ void off() {}\n#endif", "void off", "preprocessor drops it"),
}
# By region: its code, and what its page says.
SHOWN = {
    "called": ("__device__ int called(int x) { return 3 * x; }", "tested on warpsim"),
    "folded": ("__device__ int identity(int x) { return x; }", "tested on warpsim"),
    "constant": (
        "__host__ __device__ constexpr int same(int x) { return x; }",
        "tested on warpsim",
    ),
    "error-path": (
        "inline void need(bool ok) {\n  if (ok) return;\n  std::abort();\n}",
        "tested on warpsim",
    ),
    "both-passes": (
        "__host__ __device__ int side() {\n#ifdef __CUDA_ARCH__\n  return 1;\n#else\n"
        "  return 0;\n#endif\n}",
        "tested on warpsim",
    ),
    "empty": ("inline void hook() {}", "tested on warpsim"),
    "one-line-lambda": (
        "inline bool sorted(int* p) {\n  return std::is_sorted(p, p + 2,\n"
        "    [](int a, int b) { return a < b; });\n}",
        "tested on warpsim",
    ),
    "lambda-in-a-macro": (
        "inline void in_macro() {\n  assert(true && [] {\n    return true;\n  }());\n}",
        "tested on warpsim",
    ),
    "crash": ("inline void dies() { std::abort(); }", "tested on warpsim"),
    "gpu-helper": ("__device__ int called(float) { return 5; }", "only a GPU can run this"),
    "gpu": (
        "__global__ void huge(int* x) { *x = called(1.f); }",
        "only a GPU can run this",
    ),
}
PROGRAM = """#include <algorithm>
#include <cassert>
#include <cstdlib>
#include "cases.inl"
__global__ void all(int* x) {
  *x = identity(called(*x)) + same(*x) + by_arch(*x) + else_branch(*x) + side();
  *x += Pair().one();
  if (*x == 12345) *x = not_taken(*x);
}
int main(int argc, char** argv) {
  int* x = nullptr;
  need(cudaMalloc(&x, 4) == cudaSuccess && cudaMemset(x, 0, 4) == cudaSuccess);
  all<<<1, 1>>>(x);
  need(cudaDeviceSynchronize() == cudaSuccess);
  int pair[] = {1, 2};
  need(sorted(pair));
  hook();
  in_macro();
  if (argc == 2) dies();
  if (argc == 3) {
    // [begin launch]
    huge<<<1, 1>>>(x);
    // [end launch]
  }
  return Box().get() - 1 + by_macro(side()) + (argv[0] == nullptr);
}
"""
RUNS = """warpbook_program(cases OPTIONS -diag-suppress=177 RUN plain EXIT 0
  RUN crash ARGS 1 EXIT 134 SIMULATOR_ONLY "it crashes" RUN big ARGS 1 2 EXIT 0 GPU_ONLY "large")"""


def listings(regions):
    return "".join(f"\n.. listing:: {HEADER}\n   :region: {name}\n" for name in regions)


@pytest.fixture(scope="class")
def program(book):
    regions = (REFUSED | SHOWN).items()
    text = "".join(f"// [begin {n}]\n{case[0]}\n// [end {n}]\n" for n, case in regions)
    text += "inline int caller() { return behind_a_branch(); }\n"
    with ExitStack() as stack:
        stack.enter_context(book.holding(HEADER, text))
        stack.enter_context(book.holding("code/first/cases.cu", PROGRAM))
        stack.enter_context(book.appending(LISTS, RUNS))
        yield


@pytest.fixture(scope="class")
def refusals(book, program):
    with book.appending(CHAPTER, listings(REFUSED)):
        lines = {name: book.line_of(CHAPTER, f":region: {name}\n") - 1 for name in REFUSED}
        printed = book.refuse("build")
    return {n: re.findall(rf"first\.rst:{line}: .*", printed) for n, line in lines.items()}


@pytest.mark.usefixtures("program")
class TestEachCase:
    @pytest.mark.parametrize("name", REFUSED)
    def test_that_is_refused(self, book, refusals, name):
        code, words, cause = REFUSED[name]
        line = book.line_of(HEADER, code) + code.partition(words)[0].count("\n")
        assert re.search(rf"{HEADER}:{line}: .*{cause}", "".join(refusals[name]))

    def test_that_is_shown(self, book):
        fragment = "\n.. listing:: code/first/cases.cu\n   :region: launch\n"
        with book.appending(CHAPTER, listings(SHOWN) + fragment):
            book.succeed("build")
            said = re.findall(r"cases\.\w+ · (.*)", _labels(book))
        labels = [label for _, label in (*SHOWN.values(), SHOWN["gpu"])]
        assert [words.partition(";")[0] for words in said] == labels
        assert said[-1] == "only a GPU can run this; awaits a GPU run"

    def test_in_the_dimmed_lines_round_a_listing(self, book):
        with book.appending(CHAPTER, listings(["called"]) + "   :context: 2\n"):
            assert "preprocessor drops it" in book.refuse("build")


def test_a_lambda_that_is_never_called(book):
    program = "code/first/chooses.cu"
    text = "int main(int n, char**) {\n  auto f = [] { return 7; };\n  return n > 9 ? f() : 0;\n}\n"
    with (
        book.holding(program, text),
        book.appending(LISTS, "warpbook_program(chooses RUN plain EXIT 0)"),
        book.appending(CHAPTER, f"\n.. listing:: {program}"),
    ):
        assert f"{program}:2: no test runs a lambda" in book.refuse("build")


def _labels(book):
    lines = re.findall(r'<p class="provenance">(.*?)</p>', book.page("chapters/first"))
    return re.sub(r"<[^>]*>", "", "\n".join(lines))


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (TWICE, "2 * values[i]", "3 * values[i]", r"CMakeLists\.txt:\d+: .* failed on warpsim"),
        (LISTS, "is 8", "is 9", r"CMakeLists\.txt:\d+: .* failed on warpsim"),
        (CHAPTER, ":region: kernel", ":region: kernal", r"first\.rst:\d+: .*no region"),
    ],
)
def test_a_file_replaced_by_an_older_one_of_the_same_size(book, name, old, new, cause):
    book.succeed("build")
    with book.replacing(name, old, new):
        os.utime(book.root / name, (1e9, 1e9))
        assert re.search(cause, book.refuse("build"))


@pytest.mark.parametrize("tool", ["ctest", "doxygen"])
def test_a_header_saved_while_the_build_runs(book, tmp_path, tool):
    """A stand-in for one of the build's tools saves it, dated as it was."""
    header, script = book.root / TWICE, tmp_path / tool
    script.write_text(
        f"""#!/bin/sh
cp -p "{header}" "{tmp_path}/old"
sed -i 's/2 \\* values/3 * values/' "{header}"
touch -r "{tmp_path}/old" "{header}"
exec "{shutil.which(tool)}" "$@"
"""
    )
    script.chmod(stat.S_IRWXU)
    editing = Book(book.root)
    editing.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    with book.appending(TWICE, f"// before {tool}"):
        line = book.line_of(TWICE, "2 * values")
        assert f"{TWICE}:{line}: saved while the build ran" in editing.refuse("build")
        assert "failed on warpsim" in book.refuse("build")
    assert "3 * values" not in book.words_on("chapters/first")


def test_touching_the_prose_changes_no_page(book):
    book.succeed("build")
    before = book.page("chapters/first")
    os.utime(book.root / CHAPTER)
    assert "Test project" not in book.succeed("build").stderr
    assert book.page("chapters/first") == before


def test_a_utf_16_header_is_refused_before_it_is_compiled(book):
    with book.holding(TWICE, book.text(TWICE).encode("utf-16")):
        printed = book.refuse("build")
    assert re.search(rf"{TWICE}:1: .*save it as UTF-8", printed)
    assert len(printed.splitlines()) < 5


def test_a_program_that_is_run_by_hand_leaves_no_counts(book):
    book.succeed("run", "first_demo")
    assert list(book.root.rglob("*.gcda")) == []
