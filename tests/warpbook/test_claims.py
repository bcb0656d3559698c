"""The conditions of the `claim` directive, on invented recordings."""

import random
from types import SimpleNamespace

import pytest

from warpbook.errors import BookError
from warpbook.pages.claim import check_claim
from warpbook.runs.model import Output

SAID = {
    "memcheck": Output(0, ["ERROR SUMMARY: 0 errors"], []),
    "racecheck": Output(1, ["Race reported"], []),
}
RECORDINGS = {
    "a/run": SimpleNamespace(
        output=Output(0, ["slow: 1,500 ms (of 7)", "fast: 500 ms"], ["verdict: good"]),
        sanitizer=SAID,
    ),
    "a/other": SimpleNamespace(output=Output(0, ["4"], []), sanitizer={}),
    "a/awaited": None,
}


def check(claim):
    check_claim(claim, "a/run", RECORDINGS.__getitem__)


@pytest.mark.parametrize(
    "claim",
    [
        '2.9 < number("slow") / number("fast") < 3.1',
        'number("slow") - 2 * number("fast") == 499 + 1',
        r'captured(r"of (\d)") == number(run="a/other") + 3',
        'prints("^verdict: good$")',
        "reports()",
        'reports("racecheck", "Race")',
        'not reports("memcheck")',
        'not reports("racecheck", "Invalid")',
    ],
)
def test_a_true_claim_passes_and_its_opposite_does_not(claim):
    check(claim)
    with pytest.raises(BookError, match="the recording of a/run contradicts"):
        check(f"not ({claim})")


def test_every_link_of_a_chain_counts_and_the_values_are_given():
    with pytest.raises(BookError, match=r"number\('fast'\) is 500\."):
        check('1 < number("fast") < 2')


def test_a_claim_that_needs_an_awaited_run_is_passed_over():
    check('number("fast") < 0 * number(run="a/awaited")')
    check('not prints("x", run="a/awaited")')


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("1 < 2", "claims nothing"),
        ('number("fast")', "claims nothing"),
        ('numbr("fast", run="a/awaited") > 1', "the nearest is 'number'"),
        ('number("quick") > 1', "no line has 'quick'"),
        ("number(fast) > 1", "quoted text"),
        ('number("a", "b") > 1', "cannot work out"),
        ('number("fast") / 0 > 1', "cannot work out"),
        ('number("fast") >', "cannot read"),
        (r'prints("\d")', "cannot read"),
        ('prints("(")', "cannot work out"),
        ('captured("fast") > 1', "captures nothing"),
        ('not reports("racechek")', "the nearest is 'racecheck'"),
        ('not reports(run="a/other")', "not to run under compute-sanitizer"),
        ('prints("a").real', "cannot hold"),
    ],
)
def test_a_malformed_claim_says_why(claim, cause):
    with pytest.raises(BookError, match=cause):
        check(claim)


def test_any_text_is_a_claim_or_a_clear_error():
    pieces = ['number("fast")', "prints", "reports()", "ms", '"x"', "not ", "run=", "1e999", "\0"]
    pieces += list("()<=/*-,.01 ")
    dice, passed = random.Random(1), 0
    for _ in range(3000):
        try:
            check("".join(dice.choices(pieces, k=dice.randint(1, 6))))
            passed += 1
        except BookError as error:
            assert str(error)
    assert 0 < passed < 3000
