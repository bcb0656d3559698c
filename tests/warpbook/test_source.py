"""Regions, fingerprints and the other readers of source text."""

import random

import pytest

from warpbook.errors import BookError
from warpbook.exercises.derive import replaced
from warpbook.files import MAX_SOURCE_BYTES, read_source
from warpbook.source.kernels import find_kernels
from warpbook.source.regions import MAX_NESTING, parse_regions
from warpbook.source.tokens import fingerprint, tokens
from warpbook.source.tree import SourceTree

WORDS = ["a", "b1", "1'000", "1e-3f", "+", "++", "<<<", "->", "(", ")", ";", '"// no"', "'\"'"]
WORDS += ['"/* no */"', 'R"x(a\n)" // b)x"']
FILLERS = [" ", "\t", "\n", " /* é */ ", " // it's\n", "\n\n", " \\\n "]


@pytest.mark.parametrize("seed", range(50))
def test_regions_hold_exactly_their_own_lines(seed):
    rng = random.Random(seed)
    lines, expected, open_names = [], {}, []
    for number in range(60):
        if rng.random() < 0.2:
            open_names.append("halo" + "-x" * len(expected))  # each a prefix of the next
            expected[open_names[-1]] = []
            lines.append(f"{rng.choice(['', '  ', chr(9)])}// [begin {open_names[-1]}]")
        lines.append(f"line {number}")
        for name in open_names:
            expected[name].append(lines[-1])
        while open_names and (number == 59 or rng.random() < 0.2):
            lines.append(f"// [end {open_names.pop(rng.randrange(len(open_names)))}] ")
    file = parse_regions("f.cu", "\n".join(lines))
    assert {n: [file.lines[i].text for i in file.span(n)] for n in expected} == expected
    assert all(lines[line.number - 1] == line.text for line in file.lines)

    del lines[rng.choice([i for i, line in enumerate(lines) if "//" in line])]
    with pytest.raises(BookError, match=r"f\.cu:\d+: "):
        parse_regions("f.cu", "\n".join(lines))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("int x; // [begin a]", "on its own line"),
        ("// [begin a]\n\n// [end a]", "is empty"),
        ("".join(f"// [begin r{n}]\n" for n in range(MAX_NESTING + 1)), "nest more than"),
    ],
)
def test_bad_markers(text, cause):
    with pytest.raises(BookError, match=cause):
        parse_regions("f.cu", text)


@pytest.mark.parametrize("seed", range(100))
def test_a_fingerprint_sees_tokens_and_nothing_else(seed):
    rng = random.Random(seed)
    words = rng.choices(WORDS, k=30)
    laid_out = "".join(word + rng.choice(FILLERS) for word in words)
    assert [token.text for token in tokens(laid_out)] == words
    assert fingerprint(laid_out) == fingerprint(" ".join(words))
    assert fingerprint(laid_out, with_lines=True) != fingerprint("\n" + laid_out, with_lines=True)
    position = rng.randrange(len(words))
    words[position] = rng.choice([word for word in WORDS if word != words[position]])
    assert fingerprint(laid_out) != fingerprint(" ".join(words))


@pytest.mark.parametrize(
    ("one", "other"),
    [("a + +b", "a++ b"), ("#define F(x) x", "#define F (x) x"), ("#define A\nb", "#define A b")],
)
def test_layout_that_changes_the_meaning_changes_the_fingerprint(one, other):
    assert fingerprint(one) != fingerprint(other)


def test_kernels_are_found_with_their_namespaces():
    text = """namespace a::b { namespace {
__global__ void declared_only();
template <int N>
__global__ void __launch_bounds__(f(N), 2) sum(int* x) {
  if (x) { /* } */ }
}
} }
__global__ void outer() {}
"""
    inner, outer = find_kernels(text)
    assert (inner.name, inner.first_line, inner.last_line, outer.name) == (
        "a::b::sum",
        3,
        6,
        "outer",
    )
    assert inner.is_among({"void a::b::(anonymous namespace)::sum<4>(int*)"})
    assert not inner.is_among({"a::b::sum_all(int*)", "c::a::b::sum(int*)"})


def test_an_include_names_one_of_the_files_that_were_compiled(tmp_path):
    (tmp_path / "code" / "a").mkdir(parents=True)
    (tmp_path / "code" / "a" / "main.cu").write_text(
        '// #include "b/far.h"\n#include "near.h"\n# include <b/far.h>\n#include "unread.h"\n'
    )
    compiled = ["code/near.h", "code/a/near.h", "code/b/far.h", "code/ab/far.h"]
    found = SourceTree(tmp_path).includes("code/a/main.cu", compiled)
    assert found == {2: "code/a/near.h", 3: "code/b/far.h"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"a\ncaf\xe9", r"f\.cu:2: not UTF-8"), (b" " * (MAX_SOURCE_BYTES + 1), "larger than")],
    ids=["latin-1", "huge"],
)
def test_unreadable_sources(tmp_path, data, cause):
    (tmp_path / "f.cu").write_bytes(data)
    with pytest.raises(BookError, match=cause):
        read_source(tmp_path / "f.cu")


def test_a_replacement_ignores_layout_and_must_be_unique():
    assert replaced("a;\n  sync( );\nb;\n", ["sync();", ""], "here") == "a;\nb;\n"
    with pytest.raises(BookError, match="here: ';' occurs 2 times"):
        replaced("a; b;", [";", ","], "here")
