"""Declaring runs, judging their output, and reading numbers from it."""

import random

import pytest

from warpbook.errors import BookError
from warpbook.pages.measured import formatted, number_after, split_target
from warpbook.runs.declarations import parse_run
from warpbook.runs.execute import unmet_expectations
from warpbook.runs.gpu import Gpu, usable
from warpbook.runs.model import Output, Run


def run_of(text):
    return parse_run("p", "CMakeLists.txt:7", ["r", *text.split()])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("ARGS 1", "asserts nothing"),
        ("EXIT any", "asserts nothing"),
        ("EXIT any STDOUT .* STDERR ^", "asserts nothing"),
        ("EXIT any STDOUT", "asserts nothing"),
        ("STDOUT right|", "asserts nothing"),
        ("EXIT any HOST GPU_STDOUT right", "asserts nothing"),
        ("LINES many", "needs a number"),
        ("EXIT 0 GPU_ONLY", "needs a value"),
        ("EXIT 0 HOST GPU_ONLY why", "exclude each other"),
        ("STDOUT (", "bad pattern"),
        ("EXIT 0 SHELL true", "no command in SHELL starts"),
    ],
)
def test_a_bad_declaration(words, cause):
    with pytest.raises(BookError, match=f"CMakeLists.txt:7: .*{cause}"):
        run_of(words)


def test_an_empty_pattern_asserts_nothing():
    with pytest.raises(BookError, match="asserts nothing"):
        parse_run("p", "CMakeLists.txt:7", ["r", "EXIT", "any", "STDOUT", ""])


@pytest.mark.parametrize(
    "words", ["LINES 0", "FAULT race", "STDOUT . .*", r"STDERR \A\Z", "GPU_STDOUT right"]
)
def test_any_exit_status_is_allowed_beside_a_real_expectation(words):
    assert run_of(f"EXIT any {words}").exit is None


def test_any_words_give_a_run_or_a_placed_error():
    rng = random.Random(1)
    vocabulary = "ARGS EXIT LINES STDOUT SHELL HOST FAULT GPU_ONLY 1 any ( ./p ² -1".split()
    outcomes = set()
    for _ in range(3000):
        try:
            outcomes.add(type(run_of(" ".join(rng.choices(vocabulary, k=rng.randrange(6))))))
        except BookError as error:
            outcomes.add(str(error).partition(": ")[0])
    assert outcomes == {Run, "CMakeLists.txt:7"}


def test_each_expectation_can_fail():
    run = run_of("EXIT 2 LINES 1 STDOUT ^a$ STDERR tip GPU_STDOUT real")
    assert unmet_expectations(run, Output(2, ["a"], ["a tip"])) == []
    assert len(unmet_expectations(run, Output(0, ["aa", ""], []), recorded=True)) == 5


@pytest.mark.parametrize(
    ("shell", "wrapped"),
    [
        ("./p 1 | wc -l", "W ./p 1 | wc -l"),
        ("A=1 ./p & ./p; wait", "A=1 W ./p & W ./p; wait"),
        ("for i in 1 2; do ./p $i; done", "for i in 1 2; do W ./p $i; done"),
        ("cuobjdump ./p; ./p2", "cuobjdump ./p; ./p2"),
    ],
)
def test_a_wrapper_goes_before_each_start_of_the_program(shell, wrapped):
    assert Run("p", "r", "", shell=shell).command_under(["W"]) == wrapped


def test_old_cards_and_drivers_are_turned_down_with_the_reason():
    assert "older than Turing" in usable(Gpu("GeForce 940M", 50), 13000)
    assert "older than 580" in usable(Gpu("T4", 75), 12080)
    assert usable(Gpu("T4", 75), 13000) == Gpu("T4", 75)


def test_numbers_are_taken_from_the_one_line_that_has_the_label():
    lines = ["int32 sum: -1234567 in 0.50 ms", "the time of one sum", "time   taken 1.5e-3 s"]
    assert number_after("", lines) == "-1234567"
    assert number_after("in", lines) == "0.50"
    assert number_after("time", lines) == "1.5e-3"
    assert [formatted("-1234567", ""), formatted("0.50", ""), formatted("2", ".1f")] == [
        "-1,234,567",
        "0.50",
        "2.0",
    ]
    assert split_target("p/r: a: b\n c | .1f") == ("p/r", "a: b c", ".1f")
