"""`./book test`: a book's own stages, and what each reports."""

import random
import re
from argparse import Namespace

import pytest
from books import ROOT, Book

from warpbook.commands import test as test_command
from warpbook.errors import BookError
from warpbook.pipeline.compile import configure
from warpbook.project import Project
from warpbook.settings import load_settings

CTESTS = """cmake_minimum_required(VERSION 3.25)
project(Own LANGUAGES NONE)
enable_testing()
add_test(NAME chosen COMMAND sh -c "exit ${STATUS}")
add_test(NAME skips COMMAND sh -c "exit 77")
set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME slow COMMAND true)
set_tests_properties(slow PROPERTIES LABELS full)
"""
PYTESTS = """import pytest
def test_passes(): assert True
def test_skips(): pytest.skip("no reason")
"""


@pytest.fixture
def empty(tmp_path):
    """A folder in which every built-in stage is skipped."""
    return Book(tmp_path)


def lines(done):
    return [re.sub(r" +", " ", re.sub(r" \(\d+ s\)$", "", x)) for x in done.stdout.splitlines()]


def test_a_ctest_stage_counts_its_skips_and_failures(empty):
    stage = '[stages.own]\nctest = "own"\noptions = { STATUS = "0" }'
    with empty.holding("own/CMakeLists.txt", CTESTS), empty.holding("book.toml", stage):
        counts = "1 passed, 0 failed, 1 skipped"
        assert lines(empty.succeed("test", "--stage", "own")) == [f"own {counts}", counts]
        with empty.replacing("book.toml", '"0"', '"1"'):
            done = empty.run("test", "--full", "--stage", "own")
    counts = "1 passed, 1 failed, 1 skipped"
    assert (done.returncode, lines(done)) == (1, [f"own FAILED: {counts}", counts])


def test_the_pytest_stage_counts_its_skips(empty):
    with empty.holding("pyproject.toml", ""), empty.holding("test_it.py", PYTESTS):
        assert lines(empty.succeed("test", "--stage", "pytest"))[0] == (
            "pytest 1 passed, 0 failed, 1 skipped"
        )
        with empty.holding("test_it.py", ""):
            assert "0 passed, 1 failed" in empty.refuse("test", "--stage", "pytest")


def test_a_command_is_a_stage_and_a_slow_one_waits_for_full(empty):
    stages = '[stages.quick]\ncommand = ["ls", "book.toml"]\n'
    stages += '[stages.slow]\ncommand = ["false"]\nfull = true\n'
    with empty.holding("book.toml", stages):
        usual = lines(empty.succeed("test"))
        assert "quick passed" in usual and usual[-1] == "1 passed, 0 failed, 7 skipped"
        assert "slow FAILED" in lines(empty.run("test", "--full"))
        assert "the nearest is 'quick'" in empty.refuse("test", "--stage", "quack")


def test_a_book_that_lists_no_stages_may_name_those_of_version_1_0(empty):
    (empty.root / "warpsim").mkdir()
    assert lines(empty.succeed("test", "--stage", "simulator", "sanitizers"))[:2] == [
        f"{name} skipped: this book lists no such stage in book.toml"
        for name in ("simulator", "sanitizers")
    ]


def test_this_book_keeps_the_names_of_its_stages():
    assert list(load_settings(ROOT).stages) == ["typescript", "simulator", "sanitizers"]


def test_only_tests_the_named_chapters_and_racy_is_optional(book):
    lists = "code/first/CMakeLists.txt"
    only = ("test", "--only", "first", "--build-dir", book.root / "build")
    with (
        book.holding(lists, re.sub(r"\s+RACY .*\)", ")", book.text(lists))),
        book.holding("code/other/untidy.cuh", "int   untidy ;"),
    ):
        done = book.succeed(*only)
        assert "untidy.cuh" in book.refuse("test", "--stage", "format")
    (book.root / "code" / "other").rmdir()
    assert "first_reverse: solution passed, skeleton wrong, lazy too slow" in lines(done)
    assert [line.split()[0] for line in lines(done)[-4:-1]] == ["format", "book", "exercises"]
    assert "--only is for" in book.refuse(*only, "--stage", "pytest")
    book.succeed("build")


def test_a_test_run_configures_once(book, monkeypatch):
    configured = []

    def spy(project, **options):
        configured.append(options)
        return configure(project)

    for name, value in book.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(test_command, "configure", spy)
    for slow in ("build", "prove_all", "compile_targets"):
        monkeypatch.setattr(test_command, slow, lambda *_, **__: {})
    with book.holding("book.toml", 'test_options = {A = "0"}\nfull_test_options = {A = "1"}'):
        project = Project(book.root, book.root / "build")
        assert test_command.main(project, Namespace(full=True, stage=["book", "exercises"])) == 0
    assert configured == [{"A": "1"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nlint = [", "book.toml: "),
        ('\nlnt = ["a"]', "book.toml:2: unknown key 'lnt'; the nearest is 'lint'"),
        ("\nwatch = [1]", "book.toml:2: watch must be a list of texts"),
        ("\nstages = 1", "book.toml:2: each stage is a table"),
        ("\n[stages.a]", "book.toml:2: stage 'a' needs either"),
        ('\n[stages.book]\nctest = "."', "book.toml:2: a stage cannot be called"),
        ('[stages.a]\nctest = "."\n[stages.b]\nctest = 1', "book.toml:4: ctest must be a text"),
    ],
)
def test_a_mistake_in_the_settings_is_placed(tmp_path, text, message):
    (tmp_path / "book.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    with pytest.raises(BookError, match=re.escape(message)):
        load_settings(tmp_path)


def test_any_settings_are_read_or_refused(tmp_path):
    rng = random.Random(1)
    keys = "lint watch test_options stages stages.a stages.a.ctest stages.a.full x".split()
    values = ['"."', "1", "true", '["a"]', "[[]]", '{a = "b"}', "{a = {}}", '{ctest = "."}']
    outcomes = set()
    for _ in range(300):
        pairs = [f"{key} = {rng.choice(values)}\n" for key in rng.sample(keys, rng.randint(1, 2))]
        (tmp_path / "book.toml").write_text("".join(pairs))
        try:
            load_settings(tmp_path)
            outcomes.add("read")
        except BookError as error:
            outcomes.add(str(error).partition(":")[0])
    assert outcomes == {"read", "book.toml"}
