"""The `profile` directive, and the commands that show a profile, in a small book."""

import json

import pytest

CHAPTER, LISTS = "chapters/first.rst", "code/first/CMakeLists.txt"
KERNEL = "code/first/twice.cuh"
DIRECTIVE = ".. profile:: first_demo/five"


def test_a_profile_stands_beside_its_listing_and_escapes_code(book):
    shown = f"{DIRECTIVE}\n   :listing: {KERNEL}\n   :says: ^Occupancy\n\n   A caption."
    with (
        book.replacing(LISTS, " TRACE", " TRACE PROFILE"),
        book.replacing(KERNEL, "2 * values[i];", "2 * values[i];  // <b>&"),
        book.appending(CHAPTER, shown),
    ):
        book.succeed("build")
        page, words = book.page("chapters/first"), book.words_on("chapters/first")
        line = book.line_of(KERNEL, "2 * values[i]")
    assert f'twice.cuh.html#L{line}">twice.cuh:{line}<' in page
    assert "requests 2" in words and "sectors used 2 of 2" in words
    assert "A caption." in words and "counts, not times" in words
    assert "// &lt;b&gt;&amp;" in page.partition("profile-panel")[2] and "<b>&" not in page


MISTAKES = {
    ":kernel: thrice": "no kernel 'thrice' was launched",
    ":says: bytes apart": "the profile of twice does not say 'bytes apart', but: Occupancy",
    ":says: (": "bad pattern '('",
    ":region: kernel": ":region: is a part of the file",
    ":listing: code/first/first_demo.cu": "twice ran no line of this listing",
    ":lines: 0": 'Error in "profile" directive',
}


def test_each_mistake_is_reported_at_its_line(book):
    mistakes = "\n".join(f"{DIRECTIVE}\n   {option}\n" for option in MISTAKES)
    with book.replacing(LISTS, " TRACE", " TRACE PROFILE"), book.appending(CHAPTER, mistakes):
        printed = book.refuse("build").splitlines()
        for option, cause in MISTAKES.items():
            place = f"{CHAPTER}:{book.line_of(CHAPTER, option) - 1}:"
            assert any(place in line and cause in line for line in printed), (option, printed)


def test_a_run_must_keep_a_profile(book):
    with book.appending(CHAPTER, DIRECTIVE):
        assert f"keeps no profile; add PROFILE at {LISTS}:2" in book.refuse("build")


@pytest.mark.parametrize("name", ["first_demo", "code/first/first_demo.cu"])
def test_run_prints_and_writes_a_profile(book, name, tmp_path):
    done = book.succeed("run", "--profile", "--profile-json", tmp_path / "it.json", name)
    assert f"{KERNEL}:{book.line_of(KERNEL, '2 * values[i]')}: " in done.stderr
    assert json.loads((tmp_path / "it.json").read_text())["kernels"][0]["name"] == "twice"
