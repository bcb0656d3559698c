"""Which edits change what a run used, and the outline of a file on which that rests."""

import random

import pytest

from warpbook.errors import BookError
from warpbook.source.brackets import MAX_DEPTH
from warpbook.source.outline import outline
from warpbook.source.usage import reach_of, usage_of

# A line that ran ends in //+, and one that has code but did not in //-.
SOURCE = """#include <cstdio>
#define CHECK(x) check(x)
#define SPARE 1
constexpr int tile = 32;
constexpr int other_tile = 16;
enum class Mode { fast, slow };
std::string greeting = make_greeting();
static_assert(tile > 0);
struct Buffer {
  Buffer() : size{4}, step(1) {}  //+
  int spare_member() { return 5; }  //-
  __device__ int at() { return 6; }
  int size, step;
};
struct Unused { int field; };
inline void check(bool ok) {  //+
  if (ok) return;  //+
  puts("failed");  //-
  exit(1);  //-
}
__device__ int helper(int x) { return x * tile; }
__device__ int other_helper(int x) { return x * other_tile; }
__global__ void launched(int* p) {  //+
  if (*p < 0) { *p = 77; }
  *p = helper(*p);
}
__global__ void named(int* p) { *p = other_helper(8); }  //-
constexpr int at_compile_time() { return 9; }
HOST_DEVICE int behind_macro() { return 10; }
void never_entered() { puts("never"); }  //-
int main(int argc, char**) {  //+
  Buffer buffer;  //+
  int array[at_compile_time() + sizeof(behind_macro())];
  auto later = [&] {  //-
    never_entered();  //-
  };
  switch (argc) {  //+
    case 1: break;  //+
    case 2: {  //-
      puts("two");  //-
    }
  }
  if (argc > 1) {  //+
    named<<<1, 1>>>(nullptr);  //-
    later();  //-
  } else if (Mode::fast == Mode{}) {  //+
    launched<<<1, 1>>>(nullptr);  //+
  }
  auto table = named;  //+
  CHECK(true);  //+
  if (argc == 1)  //+
    argc = 11;  //+
  else
    argc = 12;  //-
}
"""


def reach(source):
    lines = list(enumerate(source.split("\n"), 1))
    ran, missed = ({"f": {n for n, text in lines if text.endswith(m)}} for m in ("//+", "//-"))
    return reach_of({"f": source}, ran, missed)


def changes(old, new, source=SOURCE):
    assert source.count(old) == 1
    before, after = ({"f": text} for text in (source, source.replace(old, new)))
    reached = reach(source)
    return usage_of(before, reached).fingerprints([]) != usage_of(after, reached).fingerprints([])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('puts("failed");', 'fprintf(stderr,\n"it %s", "failed"); if (1) { flush(); }'),
        ("#include <cstdio>", "#include <cstdio>\n#include <string>"),
        ("SPARE 1", "SPARE 2"),
        ("other_tile = 16", "other_tile = 8"),
        ("tile > 0", "tile > 1"),
        ("return 5", "return 50"),
        ("  int size, step;", "  void added() { size = 0; }\n  int size, step;"),
        ("int field", "long field"),
        ("x * other_tile", "x + other_tile"),
        ("other_helper(8)", "other_helper(80)"),
        ('"never"', '"not ever"'),
        ("    never_entered();", "    abort();"),
        ('"two"', '"2"'),
        ("    later();", "    later(); later();"),
        ("int main", "template <class T> __device__ T added(T x) { return x; }\nint main"),
    ],
)
def test_an_edit_to_what_the_run_never_reached(old, new):
    assert not changes(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if (ok) return;", "if (ok) {}"),
        ("CHECK(x) check(x)", "CHECK(x) check(!x)"),
        ("tile = 32", "tile = 64"),
        ("fast, slow", "slow, fast"),
        ("make_greeting()", "make_farewell()"),
        ("size{4}", "size{5}"),
        ("return 6", "return 60"),
        ("int size, step", "long size, step"),
        ("x * tile", "x + tile"),
        ("*p = 77", "*p = 78"),
        ("return 9", "return 90"),
        ("return 10", "return 100"),
        ("case 2", "case 0"),
        ("argc > 1", "argc > 0"),
        ("  else\n", "\n"),
        ("argc = 12;", "argc = 12; abort();"),
        ('puts("failed");', '\n#define tile 2\nputs("failed");'),
        ("int main", "void check(int overload) {}\nint main"),
        ("int main", "int starts = puts(0);\nint main"),
        ("int main", "Guard guard(tile);\nint main"),
        ("int main", "bool operator==(Mode, Mode) { return false; }\nint main"),
        ("int main", "template <> struct std::hash<Mode> {};\nint main"),
        ("int main", "using namespace other;\nint main"),
        ("  int size, step;", "  ~Buffer() { abort(); }\n  int size, step;"),
        ("int main", "#pragma pack(1)\nint main"),
    ],
)
def test_an_edit_to_what_it_used(old, new):
    assert changes(old, new)


def test_a_cited_file_must_keep_its_code_in_place_but_not_its_macros():
    source = "int main() {  //+\n  M;  //+\n}\n#define M 1\n"
    texts = (source, source.replace("#define", "\n#define"), f"\n{source}")
    same, macro_moved, code_moved = (
        usage_of({"f": text}, reach(source)).fingerprints(["f"]) for text in texts
    )
    assert same == macro_moved != code_moved


def test_a_kernel_that_is_handed_to_the_runtime_is_used_without_its_stub():
    source = SOURCE.replace("auto table = named;", "cudaFuncGetAttributes(&a, named);")
    assert changes("other_tile = 16", "other_tile = 8", source)


def test_brackets_that_an_if_leaves_unpaired_make_everything_count():
    source = SOURCE.replace(
        "struct Unused {", "#if A\nstruct U {\n#else\nstruct Unused {\n#endif\n"
    )
    assert changes('"never"', '"not ever"', source)


DEFINITIONS = [
    ("f", "host", "int f(int a = g(1)) {\n  int b[] = {1, 2};\n  return b[a];\n}"),
    ("k", "kernel", "template <int N = (1 > 2)>\n__global__ void __launch_bounds__(N) k() {\n}"),
    ("d", "device", "__device__ auto d(Pair<int, Pair<int, int>> p) -> decltype(p) { return p; }"),
    ("e", "either", "__host__ __device__ std::function<void(int)> e() noexcept(true) {\n}"),
    ("S::S", "host", "struct alignas(8) S : B<int> { S() : a{1}, b(2) {\n} };"),
    ("S::operator ()", "host", "class S { public: int operator()(int) const { return 1; } };"),
    ("operator <", "host", "bool operator<(S a, S b) {\n  return a.x < b.x;\n}"),
    ("S::~S", "host", "S::~S() {}"),
    ("a lambda", "either", "auto l = [](int x) mutable -> int {\n  return x;\n};"),
]
OTHERS = [
    "int a[2] = {1, 2};",
    "std::array<int, f(2)> b{};",
    "enum class E : int { a, b };",
    "__global__ void declared(int);",
    "#define M(x) { x(); \\\n }",
    "// void commented() {}",
    'const char* s = "void quoted() {}";',
    "struct P { int x{3}; P() = default; };",
]


@pytest.mark.parametrize("seed", range(50))
def test_functions_are_found_among_other_declarations(seed):
    rng = random.Random(seed)
    text, expected = "namespace n {\n", []
    for name, side, code in rng.choices(DEFINITIONS, k=12):
        text += "".join(f"{other}\n" for other in rng.sample(OTHERS, rng.randrange(3)))
        first = text.count("\n") + 1
        text += f"{code}\n"
        expected.append(
            (name if name == "a lambda" else f"n::{name}", side, first, text.count("\n"))
        )
    found = outline("f", f"{text}}}\n").functions()
    assert [(f.name, f.side, f.first_line, f.last_line) for f in found] == expected


@pytest.mark.parametrize("seed", range(200))
def test_mangled_text_is_outlined_without_a_crash(seed):
    rng = random.Random(seed)
    words = SOURCE.replace("\n", " \n ").replace("(", " ( ").replace(")", " ) ").split(" ")
    for _ in range(rng.randrange(1, 30)):
        one, other = rng.randrange(len(words)), rng.randrange(len(words))
        words[one], words[other] = words[other], words[one]
    text = " ".join(words)
    assert all(f.first_line <= f.last_line for f in outline("f", text).functions())
    assert usage_of({"f": text}, reach(text)).fingerprints([]).keys() <= {"f"}


def test_nesting_is_limited():
    deep = "int main() " + "{" * MAX_DEPTH + "}" * MAX_DEPTH
    assert usage_of({"f": deep}, {"f": {"main 1": {"999": 0}}}).words
    with pytest.raises(BookError, match="f:2: brackets nest more than"):
        outline("f", "\n" + "(" * 100_000)
