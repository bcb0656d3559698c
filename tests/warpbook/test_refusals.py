"""Each mistake stops the build, names its file and line, and leaves the last book."""

import re

import pytest

CHAPTER = "chapters/first.rst"
HEADER = "code/first/twice.cuh"
LISTS = "code/first/CMakeLists.txt"


def refusal(book, *arguments):
    before = book.ages()
    printed = book.refuse("build", *arguments)
    assert book.ages() == before
    return printed


IN_A_CHAPTER = {
    "missing file": (
        ".. listing:: code/first/twise.cuh",
        "no file .*nearest is 'code/first/twice.cuh'",
    ),
    "missing region": (
        f".. listing:: {HEADER}\n   :region: kern",
        "no region 'kern'; the nearest is 'kernel'",
    ),
    "file not compiled": (f".. listing:: {LISTS}", "no target compiles"),
    "pasted as CUDA": (".. code-block:: cuda\n\n   int i = 0;", "tested by nothing"),
    "pasted as text": (".. code-block:: text\n\n   f<<<1, 1>>>();", "tested by nothing"),
    "host code as text": (".. code-block:: text\n\n   int i = 0;", "tested by nothing"),
    "pasted as HTML": (
        ".. raw:: html\n\n   <pre>__global__ void k() {}</pre>",
        "tested by nothing",
    ),
    "included unchecked": (f".. literalinclude:: /{HEADER}", "tested by nothing"),
    "host code included": (
        ".. literalinclude:: /code/first/first_demo.cu\n   :lines: 1",
        "tested by nothing",
    ),
    "unknown run": (".. output:: first_demo/fiv", "unknown run .*nearest is 'first_demo/five'"),
    "unknown number": (":measured:`first_demo/five: thrice`", "no line has 'thrice'"),
    "ambiguous number": (":measured:`first_demo/five: twice`", "is on 5 lines"),
    "unknown symbol": (":api:`first::twise`", "nearest is 'first::twice'"),
    "broken reference": (":ref:`nowhere`", "undefined label"),
    "broken C++ reference": (":cpp:func:`nowhere`", "reference target not found"),
    "Sphinx warning": ("An *unfinished emphasis", "start-string without end-string"),
    "bad formula": (r":math:`\nosuch{x}`", "bad formula"),
    "figure with no trace": (".. trace-figure:: first_test/cases\n   :kind: warps", "add TRACE"),
}


@pytest.mark.parametrize("mistake", IN_A_CHAPTER)
def test_a_mistake_in_a_chapter(book, mistake):
    text, cause = IN_A_CHAPTER[mistake]
    with book.appending(CHAPTER, f"\n{text}"):
        assert re.search(rf"first\.rst:{book.line_of(CHAPTER, text)}: .*{cause}", refusal(book))


def test_an_error_is_not_forgotten_by_the_next_build(book):
    with book.appending(CHAPTER, "\n.. output:: no/such"):
        assert "unknown run" in refusal(book)
        assert "unknown run" in refusal(book)
    book.succeed("build")


def test_a_warning_cannot_be_suppressed(book):
    with book.appending("conf.py", "suppress_warnings = ['ref.ref']"):
        assert "conf.py: suppress_warnings would hide" in refusal(book)


def test_a_link_breaks_when_only_its_target_changes(book):
    with book.appending(CHAPTER, "\n:ref:`there <there>`"):
        with book.appending("index.rst", "\n.. _there:\n\nHere."):
            book.succeed("build")
        assert "undefined label: 'there'" in refusal(book)


def test_a_listing_that_no_test_runs(book):
    program = "code/first/idle.cu"
    with (
        book.holding(program, "int main() {}\n"),
        book.appending(LISTS, "warpbook_program(idle)"),
        book.appending(CHAPTER, f"\n.. listing:: {program}"),
    ):
        assert re.search(rf"first\.rst:\d+: .*no test runs {program}", refusal(book))


def test_a_failing_test(book):
    with book.replacing(LISTS, "is 8", "is 9"):
        printed = refusal(book)
    assert f"{LISTS}:2: first_demo/five failed on warpsim: nothing on stdout matches" in printed


def test_a_misspelt_keyword(book):
    with book.replacing(LISTS, "LINES 5", "LINES 5 VARYS"):
        assert f"{LISTS}:2: unknown keyword 'VARYS'; the nearest is 'VARIES'" in refusal(book)


def test_strict_needs_recordings(book):
    assert f"{LISTS}:2: first_demo/five has no current recording" in refusal(book, "--strict")


class TestAHeader:
    """These edit a header that only one small program includes, to compile little."""

    NAME = "code/first/extra.cuh"

    @pytest.fixture(autouse=True)
    def included(self, book):
        with (
            book.holding("code/first/extra.cu", '#include "extra.cuh"\nint main() {}\n'),
            book.appending(LISTS, "warpbook_program(extra RUN quiet LINES 0)"),
        ):
            yield

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            ("// [begin a]\nint x;\n// [end a]\n// [begin a]\n", ":4: duplicate region 'a'"),
            ("\n// [begin a]\nint x;\n", ":2: region 'a' is never closed"),
            ("// [begin halo]\nint x;\n// [end hallo]\n", ":3: .*the nearest is 'halo'"),
            ("\n/// Uses \\nosuch.\nvoid f();\n", ":2: .*unknown command"),
            ("\nvoid f();\n", ":2: f has no /// comment"),
        ],
    )
    def test_with_a_bad_marker_or_comment(self, book, text, cause):
        with book.holding(self.NAME, text):
            assert re.search(self.NAME + cause, refusal(book))

    @pytest.mark.parametrize(
        ("before", "after", "cause"),
        [("", "", "no test runs the kernel idle"), ("#if 0", "#endif", "no target compiles")],
    )
    def test_whose_kernel_never_runs(self, book, before, after, cause):
        text = (
            f"{before}\n// [begin a]\n/// Idle.\n__global__ void idle() {{}}\n// [end a]\n{after}\n"
        )
        with (
            book.holding(self.NAME, text),
            book.appending(CHAPTER, f"\n.. listing:: {self.NAME}\n   :region: a"),
        ):
            assert re.search(rf"first\.rst:\d+: .*{self.NAME}:\d+: {cause}", refusal(book))
