"""Finding the function around a line."""

import random

from warpbook.source.outline import function_around

FUNCTIONS = [
    "__global__ void plain(int* p) {\n  if (*p) {\n    *p = '}';  // }\n  }\n}",
    "template <class T>\n__global__ void __launch_bounds__(32)\n    bounded(T p) {\n  p = {};\n}",
    '__device__ void preset(Pair p = {1, 2}) {\n#pragma unroll\n  puts("{");\n}',
    "__device__ int brief() { return 1; }",
]
BETWEEN = ["", "/// {", "#include <cstdio>", "constexpr int table[] = {1, 2};", "void declared();"]
SCOPES = [("", ""), ("namespace a::b {", "}"), ("template <int N>\nstruct S {", "};")]


def test_any_line_of_a_function_leads_to_all_of_it():
    chance = random.Random(1)
    for _ in range(200):
        lines, spans = [], []
        for function in chance.choices(FUNCTIONS, k=3):
            opening, closing = chance.choice(SCOPES)
            lines += [*opening.split("\n"), chance.choice(BETWEEN)]
            spans.append(range(len(lines) + 1, len(lines) + function.count("\n") + 2))
            lines += [*function.split("\n"), closing]
        for span in spans:
            assert function_around("\n".join(lines), chance.choice(span)) == span


def test_a_line_outside_any_function_leads_to_the_whole_file():
    assert function_around("// one\nvoid f() {}\n// three\n", 3) == range(1, 4)
