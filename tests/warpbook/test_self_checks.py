"""A self-check's names: which are refused, and where each leads."""

import json
import re

import pytest

CHAPTER = "chapters/first.rst"


def self_check(words, *options):
    lines = "".join(f"   {option}\n" for option in (*options, ":answer: 1"))
    return f"\n.. self-check:: {words}\n{lines}\n   - Yes.\n\n     So.\n\n   - No.\n\n     So.\n"


def present_names(book):
    book.succeed("build")
    script = (book.html / "contents.js").read_text()
    return json.loads(script[script.index("{") : script.rindex("}") + 1])["checks"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([":name: first-guard"], r"at .*first\.rst:\d+ already has the name 'first-guard'"),
        ([":name: new", ":formerly: first-guard"], "already has the name 'first-guard'"),
        ([":name: Two words"], "'Two words' cannot name a self-check"),
        ([":name:"], "'' cannot name a self-check"),
        ([":formerly: old"], "needs a :name:"),
    ],
)
def test_a_bad_name_is_refused(book, options, cause):
    with book.appending(CHAPTER, self_check("Is it?", *options)):
        line = book.line_of(CHAPTER, ".. self-check:: Is it?")
        assert re.search(rf"first\.rst:{line}: .*{cause}", book.refuse("build"))


def test_a_name_is_unique_across_pages_but_may_move(book):
    page = "chapters/a.rst"
    with book.holding(page, ":orphan:\n\nA\n=\n" + self_check("Is it?", ":name: first-guard")):
        for _ in range(2):
            assert re.search(r"first\.rst:\d+: .*a\.rst:6 already has", book.refuse("build"))
        with book.replacing(CHAPTER, ":name: first-guard", ":name: another"):
            assert {"first-guard", "another"} <= present_names(book).keys()


def test_answers_follow_a_question_that_is_named_and_then_reworded(book):
    with book.appending(CHAPTER, self_check("Is it?") * 2):
        names = present_names(book)
        hashed = re.findall(r'data-question="(.*?)"', book.page("chapters/first"))[-1]
        assert names[hashed] == hashed
    with book.appending(CHAPTER, self_check("Is it?", ":name: it")):
        assert present_names(book)[hashed] == "it"
    with book.appending(CHAPTER, self_check("Is it so?", ":name: so", f":formerly: it, {hashed}")):
        names = present_names(book)
        assert names[hashed] == names["it"] == "so"
