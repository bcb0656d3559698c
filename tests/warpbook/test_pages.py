"""What a good build puts in its pages, and which pages an edit rebuilds."""

import base64
import codecs
import json
import re
import subprocess
import zipfile
import zlib
from xml.etree import ElementTree

import pytest
from books import WARPSIM, Book

CHAPTER = "chapters/first.rst"
HEADER = "code/first/twice.cuh"
LISTS = "code/first/CMakeLists.txt"


def test_a_chapter_shows_what_ran_and_where(book):
    book.succeed("build")
    words = book.words_on("chapters/first")
    assert "values[i] = 2 * values[i];" in words
    assert "[begin" not in words
    assert "twice 4 is 8" in words
    assert "the last value was 8" in " ".join(words.split())
    assert "tested on warpsim; awaits a GPU run" in words


def test_listings_and_the_reference_link_to_each_other(book):
    anchor = re.search(r'<a href="../docs/api/first.html#(\w+)">', book.page("chapters/first"))[1]
    reference = book.page("docs/api/first")
    assert f'id="{anchor}"' in reference
    assert re.search(r'Used in <a [^>]*href="../../chapters/first.html"', reference)


def test_the_sidebar_marks_the_page_and_unfolds_its_part(book):
    page = book.page("docs/api/first")
    assert re.findall(r'current-page"><a [^>]*href="([^"]*)"', page) == [
        "../../docs/api/first.html"
    ]
    assert '<input checked=""' in page
    assert '<input checked=""' not in book.page("chapters/first")


def test_a_header_rebuilds_only_the_pages_that_depend_on_it(book):
    with (
        book.holding("chapters/apart.rst", ":orphan:\n\nApart\n=====\n"),
        book.holding("chapters/user.rst", f":orphan:\n\nUser\n====\n\n.. listing:: {HEADER}\n"),
    ):
        book.succeed("build")
        before = book.ages()
        with book.replacing(HEADER, "one thread to a value", "one thread each"):
            book.succeed("build")
            rebuilt = {page for page, age in book.ages().items() if age != before[page]}
            assert "one thread each" in book.words_on("chapters/user")
    # Sphinx also rewrites the search page, and the contents above a page.
    assert rebuilt - {"search.html", "index.html", "docs/api.html"} == {
        "chapters/first.html",
        "chapters/user.html",
        "docs/api/first.html",
        f"source/{HEADER}.html",
        "source/code/first/first_demo.cu.html",  # its download holds the header
    }
    book.succeed("build")
    assert "chapters/apart.html" not in book.ages()


def test_steps_context_and_hostile_text_in_files_saved_on_windows(book):
    program = """#include <cstdio>
int main() {
\t// [begin old]
\tstd::puts("<script>alert(1)</script> **naïve** :ref:`x`");
\tint status = 1;
\t// [end old]
\tstatus = 0;
\t// [begin new]
\tstd::puts("<script>alert(1)</script> **naïve** :ref:`x`");
\treturn status;
\t// [end new]
}
"""
    chapter = """:orphan:

Steps
=====

.. listing:: code/first/steps.cu
   :region: old
   :context: 1

.. listing:: code/first/steps.cu
   :region: new
   :diff-region: old

.. output:: steps/twice
"""

    def windows(text):
        return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()

    declared = book.text(LISTS) + 'warpbook_program(steps RUN twice HOST ARGS "a;b" "[" LINES 2)\n'
    with (
        book.holding("code/first/steps.cu", windows(program)),
        book.holding("chapters/steps.rst", windows(chapter)),
        book.holding(LISTS, windows(declared)),
    ):
        book.succeed("build")
        page, source = book.page("chapters/steps"), book.page("source/code/first/steps.cu")
    assert "<script>alert" not in page + source
    assert page.count("&lt;script&gt;alert(1)&lt;/script&gt; **naïve** :ref:`x`") == 4
    assert "./steps 'a;b' '['" in page
    lines = re.findall(r'<span class="line (context|added|removed)">(.*)\n', page)
    assert [(role, re.sub("<[^>]*>", "", text).strip()) for role, text in lines] == [
        ("context", "int main() {"),
        ("context", "status = 0;"),
        ("removed", "int status = 1;"),
        ("added", "return status;"),
    ]


def test_a_program_to_take_away(book, tmp_path):
    book.succeed("build")
    page = book.page("source/code/first/first_demo.cu")
    download = (book.html / "source/code/first/first_demo.cu").read_text()
    (tmp_path / "first_demo.cu").write_text(download)
    subprocess.run(re.search(r">(nvcc [^<]*)<", page)[1], shell=True, cwd=tmp_path, check=True)
    assert "twice 4 is 8" in subprocess.check_output([WARPSIM, tmp_path / "first_demo"], text=True)

    state = base64.urlsafe_b64decode(re.search(r'/clientstate/([^"]*)', page)[1])
    assert json.loads(zlib.decompress(state))["sessions"][0]["source"] == download
    assert re.search(r"first::twice\(int\*, int\)</code>: \d+ registers", page)
    assert "st.global.u32" in page


def test_a_warning_follows_its_listing_to_the_reference_and_the_source(book):
    pages = ("docs/api/first", f"source/{HEADER}")
    with book.appending(CHAPTER, f".. listing:: {HEADER}\n   :wrong: ``i < n`` is <b>doubtful</b>"):
        book.succeed("build")
        assert all("i &lt; n is &lt;b&gt;doubtful" in book.page(page) for page in pages)
    book.succeed("build")
    assert not any("doubtful" in book.page(page) for page in pages)


def test_pages_link_to_the_repository_once_it_is_named(book):
    assert "Report a problem" not in book.page("chapters/first")
    with book.appending("conf.py", 'warpbook_repository = "https://example.org/a/b.git"'):
        book.succeed("build")
        assert "https://example.org/a/b/blob/main/chapters/first.rst" in book.page("chapters/first")
        assert "/a/b/issues/new?title=Problem+in+code%2Ffirst" in book.page(f"source/{HEADER}")


def test_the_epub_is_well_formed_and_has_the_listings(book):
    book.succeed("build", "--format", "epub")
    with zipfile.ZipFile(book.root / "build" / "book.epub") as epub:
        pages = {n: ElementTree.fromstring(epub.read(n)) for n in epub.namelist() if ".xhtml" in n}
        package = ElementTree.fromstring(epub.read("content.opf"))
        style = epub.read("_static/figures.css").decode()
    assert "2 * values[i]" in "".join(pages["chapters/first.xhtml"].itertext())
    svg = "{http://www.w3.org/2000/svg}svg"
    for item in package.iterfind(".//{*}item[@media-type='application/xhtml+xml']"):
        page = pages[item.get("href")]
        assert (page.find(f".//{svg}") is not None) == ("svg" in item.get("properties", ""))
        ids = [node.get("id") for node in page.iterfind(".//*[@id]")]
        assert len(ids) == len(set(ids))
    assert package.findtext(".//{*}identifier").startswith("urn:uuid:")
    assert "var(--color" not in style


@pytest.mark.full
def test_with_no_simulator_runs_are_skipped_and_pages_say_so(tmp_path):
    bare = Book(tmp_path / "bare", simulator=None)
    assert re.search(r"first_demo/five .*Skipped", bare.succeed("build").stderr)
    assert "this output awaits a GPU run" in bare.words_on("chapters/first")
    assert "tested on" not in bare.words_on("chapters/first")


def test_a_preview_leaves_another_topics_symbol_unlinked(book):
    preview = ("build", "--only", "first", "--build-dir", book.root / "build")
    with book.appending("chapters/first.rst", "\n:api:`~elsewhere::far_away`"):
        book.succeed(*preview)
    assert "far_away" in (book.root / "build/preview/chapters/first.html").read_text()
    with book.appending("chapters/first.rst", "\n:api:`first::twise`"):
        assert "unknown symbol" in book.refuse(*preview)
    book.succeed("build")
