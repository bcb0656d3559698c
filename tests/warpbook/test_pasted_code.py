"""Code typed into a chapter is refused at its line, in any disguise, and nothing else is."""

import re
from io import StringIO
from textwrap import indent

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

KERNEL = "__global__ void k(int* a) { *a = 1; }"
FILES = {"k.cu": "// A comment.\n", "k.txt": f"{KERNEL}\n", "k.html": f"<pre>{KERNEL}</pre>\n"}


def block(head, text):
    return f"{head}\n\n{indent(text, '   ')}"


def html(text):
    return block(".. raw:: html", text)


CPP = [
    "#include <vector>",
    "int main() { return 0; }",
    "int twice(int x)\n{\n}",
    "float sum = 0;  // so far",
    "const std::size_t n = 4;",
    "std::vector<int> values(n);",
    'std::cout << "hello";',
    "for (int i = 0; i < n; ++i)\n  work",
    "template <typename T>",
    "ld.global.f32 %f1, [%rd1];",
]
STATEMENTS = [
    "out[i] = 2 * in[i];",
    "total += x;",
    'printf("%d", n);',
    "if (i < n) {",
    "struct Point {",
    "Timer timer = start();",
    "return a + b;",
]
REFUSED = [
    *(block(head, code) for code in CPP + STATEMENTS for head in ("::", ".. code-block:: text")),
    *(block(f".. code-block:: {name}", code) for code in CPP for name in ("js", "console")),
    block(".. code:: python", "int x = 1;"),
    block(".. parsed-literal::", "**int** *x* = 1;"),
    "| int x = 1;",
    f"Write ``{KERNEL}`` and see.",
    html(f"<pre>{KERNEL}</pre>"),
    html("<b>__glo</b>bal&#95;_&nbsp;vo&shy;id k()<br>{}"),
    html("<code>k&lt;&lt;&lt;1, 1&gt;&gt;&gt;();</code>"),
    html("<p>So:</p><pre><i>int</i> x = 1;</pre><p>Done.</p>"),
    html(f'<input value="{KERNEL}">'),
    html(f'<script>show("{KERNEL}")</script>'),
    block(".. raw:: latex", KERNEL),
    f":html:`<tt>{KERNEL}</tt>`",
    ".. raw:: html\n   :file: k.html",
    ".. literalinclude:: k.txt",
    *(
        f".. include:: {name}{how}"
        for name in ("k.cu", "k.txt")
        for how in ("", "\n   :literal:", "\n   :code: text")
    ),
]
ALLOWED = [
    block(".. code-block:: console", "$ grep '__global__' a.cu \\\n  -e 'int x;'\n3 matches"),
    block(".. code-block:: bash", "for ((i = 0; i < 3; i++)); do\n  n=$(ls); echo $n;\ndone"),
    block("::", "n = 4096 / 256 = 16\nt = 2 + 3;\nf(x) = x[0] + 1\nint(3.5) = 3"),
    block(
        "::", "long division (by hand)\nif (and only if) so;\nreturn to the start;\nshort, long;"
    ),
    block("::", "https://example.org/a(b)\nblock 0, thread 1;\nauto  on\ndouble  8 bytes"),
    block(".. code-block:: python", "# include the ends\nfor i in range(3):\n    print(a[i])"),
    block(".. code-block:: cmake", 'warpbook_program(a RUN b STDOUT "c")'),
    block(".. code-block:: js", "for (let i = 0; i < n; ++i) {\n  a[i] = f(i);\n}"),
    html('<p style="color: red;">Use <code>__global__</code>; see <b>threadIdx.x</b>.</p>'),
    html("<script>\nif (a < b) {\n  go();\n}\n</script><style>\np { margin: 0; }\n</style>"),
    "Mark it ``__global__``, and write ``out[i] = in[i];`` in it.",
    f".. {KERNEL}",
]


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """The lines that Sphinx complains of, for each case. The case begins on line 6."""
    root, said = tmp_path_factory.mktemp("pasted"), StringIO()
    cases = [*REFUSED, *ALLOWED, "highlighted"]
    for name, text in FILES.items():
        (root / name).write_text(text)
    for number, case in enumerate(cases):
        (root / f"{number}.rst").write_text(
            f":orphan:\n\n.. role:: html(raw)\n   :format: html\n\n{case}\n"
        )
    (root / f"{len(cases) - 1}.rst").write_text(".. highlight:: cpp\n\n::\n\n   x\n")
    (root / "index.rst").write_text("Title\n=====\n")
    (root / "conf.py").write_text('extensions = ["warpbook.pages.pasted_code"]')
    with docutils_namespace():
        Sphinx(root, root, root / "out", root / "trees", "dummy", status=None, warning=said).build()
    pattern = r"/{}\.rst:(\d+): ERROR: .*tested by nothing"
    return {
        case: [int(line) for line in re.findall(pattern.format(number), said.getvalue())]
        for number, case in enumerate(cases)
    }


@pytest.mark.parametrize("case", REFUSED)
def test_code_is_refused_once_at_its_line(complaints, case):
    [line] = complaints[case]
    assert 6 <= line <= 6 + case.count("\n")


@pytest.mark.parametrize("case", ALLOWED)
def test_other_text_is_left_alone(complaints, case):
    assert complaints[case] == []


def test_a_block_has_the_language_that_the_page_chose(complaints):
    assert complaints["highlighted"] == [5]
