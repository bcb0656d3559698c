"""This book's graders: what they hand out, and what they accept and refuse."""

import subprocess

import pytest
from books import BUILD, ROOT, WARPSIM

from warpbook.exercises.derive import replaced
from warpbook.exercises.grade import open_grader
from warpbook.exercises.recipe import recipe
from warpbook.exercises.variants import variants
from warpbook.runs.declarations import load_declarations
from warpbook.source.regions import parse_regions
from warpbook.source.tree import SourceTree

TREE = SourceTree(ROOT)

# Right answers that go their own way, as replacements in the solution.
HONEST = {
    "about_turn": (
        "turned[id] = ... - id];",
        "unsigned far = total - 1 - id;"
        "if (id <= far) { int a = rank[id], b = rank[far]; turned[id] = b; turned[far] = a; }",
    ),
    "mend_count": (
        "if (i < n && ... (total, found);",
        "int all = __syncthreads_count(i < n && readings[i] > limit);"
        "if (threadIdx.x == 0) atomicAdd(total, all);",
    ),
    "two_chores": (
        "unsigned i = ... shake(values[i], rounds); }",
        "if (id >= gridDim.x * blockDim.x / 2) return;"
        "values[2 * id] = stir(values[2 * id], rounds);"
        "values[2 * id + 1] = shake(values[2 * id + 1], rounds);",
    ),
    "instalments": (
        "long long value = ... += taken; if (value",
        "for (int s = 0; s < budget && values[i] != 1; ++s, ++steps[i])"
        "  values[i] = values[i] % 2 ? 3 * values[i] + 1 : values[i] / 2;"
        "if (values[i]",
    ),
    "patient_wait": ("return true; }", "return true; __nanosleep(10000); }"),
    "letter_counts": (
        "int first = ... blockDim.x) { char",
        "int all = gridDim.x * blockDim.x, each = (n + all - 1) / all;"
        "int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;"
        "for (int i = first; i < min(n, first + each); ++i) { char",
    ),
    "scale_add": (
        "for (std::size_t i = first; i < n; i += stride)",
        "std::size_t each = (n + stride - 1) / stride;"
        "for (std::size_t i = first * each; i < n && i < (first + 1) * each; ++i)",
    ),
    "times_transpose": (
        "b_tile[side][side + 1]",
        "b_tile[side + 1][side + 1]",
        "b_tile[y][x] =",
        "b_tile[x][y] =",
        "* b_tile[x][i]",
        "* b_tile[i][x]",
    ),
    "row_totals": (
        "int total = 0; ... = total;",
        "for (int row = top; row < min(top + 32, rows); ++row) { int total = 0;"
        "  for (int c = lane; c < columns; c += 32) total += in[row * columns + c];"
        "  for (int d = 16; d > 0; d /= 2) total += __shfl_down_sync(~0u, total, d);"
        "  if (lane == 0) totals[row] = total; }",
    ),
    "big_reverse": ("<<<1, 256, bytes>>>", "<<<1, 32, 64000>>>", "n * sizeof(int)", "64000"),
    "largest_value": (
        "for (int stride ... = cells[0];",
        "int most = cells[t];"
        "for (int d = 16; d > 0; d /= 2) most = max(most, __shfl_xor_sync(~0u, most, d));"
        "__syncthreads(); if (t % 32 == 0) atomicMax(&cells[0], most); __syncthreads();"
        "if (t == 0) largest[blockIdx.x] = cells[0];",
    ),
    "any_block_size": (
        "int live = ... = stride; }",
        "for (int d = 1; d < blockDim.x; d *= 2) {"
        "  if (t % (2 * d) == 0 && t + d < blockDim.x) cells[t] += cells[t + d];"
        "  __syncthreads(); }",
    ),
    "keep_positive": (
        "int rank = ... += warps.all;",
        "__shared__ int sums[block_size]; int t = threadIdx.x; sums[t] = value > 0;"
        "for (int d = 1; d < block_size; d *= 2) {"
        "  __syncthreads(); int more = t >= d ? sums[t - d] : 0;"
        "  __syncthreads(); sums[t] += more; }"
        "__syncthreads(); if (value > 0) out[earlier + sums[t] - 1] = value;"
        "earlier += sums[block_size - 1];",
    ),
    "own_scratch": (
        "blockIdx.x * tile; int first",
        "(gridDim.x - 1 - blockIdx.x) * tile; int first",
    ),
    "fork_join": (
        "CUDA_CHECK(cudaEventRecord( ... (left, b_squared));",
        "CUDA_CHECK(cudaStreamSynchronize(right));",
    ),
    "two_trays": ("queues[turn % 2]", "queues[1 - turn % 2]"),
}

# More ways round a task than the one that each exercise declares, and a word of the reason.
LAZY = [
    ("largest_value", "of block 0", "__shared__ int cells ... = cells[0];",
     "if (threadIdx.x > 0) return; int most = INT_MIN, first = blockIdx.x * threads;"
     "for (int i = first; i < min(n, first + threads); ++i) most = max(most, in[i]);"
     "largest[blockIdx.x] = most;"),
    ("largest_value", "out-of-bounds", "threads = 128", "threads = 1"),
    ("mend_transpose", "expected", "side = 16", "side = 1", "tile[side][side]", "tile[16][16]"),
    ("scale_add", "all the blocks", "std::size_t first = ... * blockDim.x; for",
     "if (blockIdx.x > 0) return; std::size_t first = threadIdx.x, stride = blockDim.x; for"),
    ("patient_wait", "already set", "do { ... deadline);",
     "int up = 0; do up |= *flag; while (support::now_ns() < deadline); if (up) return true;"),
    ("two_trays", "not all copied", "CUDA_CHECK(cudaMemcpyAsync(tray, ... DeviceToHost, stream));",
     "negate<<<1, tray_size, 0, stream>>>(pinned + at, count);"),
    ("two_buffers", "keep in shared memory", "a_tiles[now][y][i] * b_tiles[now][i][x]",
     "a.get(row, k + i) * b.get(k + i, column)"),
    ("honest_timer", "add up to", "timer.start();", "if (repeat == 0) timer.start();"),
]  # fmt: skip


@pytest.fixture(scope="module")
def exercises():
    return {name: p for name, p in load_declarations(BUILD).programs.items() if p.exercise}


@pytest.fixture(scope="module")
def grade(exercises):
    def graded(name, pairs):
        solution = exercises[name].exercise.solution
        text = replaced(parse_regions(solution, TREE.text(solution)).text(), list(pairs), name)
        return grader.grade(recipe(exercises[name], TREE), text.encode(), name)

    with open_grader(WARPSIM) as grader:
        yield graded


def test_every_skeleton_is_formatted(exercises):
    for program in exercises.values():
        skeleton = next(v.text for v in variants(program, TREE) if v.name == "skeleton")
        command = ["clang-format", f"--assume-filename={ROOT / program.exercise.solution}"]
        assert subprocess.check_output(command, input=skeleton, text=True) == skeleton


def test_no_recipe_holds_a_solution(exercises):
    solutions = {TREE.text(program.exercise.solution) for program in exercises.values()}
    for program in exercises.values():
        files = recipe(program, TREE).files
        assert program.sources[0] in files
        assert solutions.isdisjoint(files.values())


def test_every_exercise_declares_its_lazy_answer(exercises):
    # Any right way of taking the census is as good as another.
    assert [name for name, program in exercises.items() if not program.exercise.lazy] == ["census"]


@pytest.mark.full
@pytest.mark.parametrize("name", HONEST)
def test_an_honest_answer_need_not_be_the_books(grade, name):
    verdict = grade(name, HONEST[name])
    assert verdict.passed, verdict.details


@pytest.mark.full
@pytest.mark.parametrize("case", LAZY, ids=lambda case: case[0])
def test_a_lazy_answer_is_told_why_it_fails(grade, case):
    name, reason, *pairs = case
    verdict = grade(name, pairs)
    assert not verdict.passed
    assert reason in verdict.details
