"""The versions of an exercise that its declaration describes, and how each must be graded."""

from dataclasses import dataclass

from warpbook.exercises.derive import racy, replaced, skeleton
from warpbook.runs.model import Program
from warpbook.source.regions import parse_regions
from warpbook.source.tree import SourceTree


@dataclass
class Variant:
    name: str
    """solution, skeleton, racy, lazy, or lazy-2 and so on"""
    text: str
    outcomes: tuple[str, ...]
    """Its verdict must have one of these."""
    claim: str
    """The same in words."""


def variants(program: Program, tree: SourceTree) -> list[Variant]:
    exercise = program.exercise
    assert exercise
    solution = tree.text(exercise.solution)
    failures = ("wrong", "faulty", "too slow")
    found = [
        Variant("skeleton", skeleton(program, solution), failures, "skeleton must compile and fail")
    ]
    if not exercise.unsolved:
        found.insert(0, Variant("solution", solution, ("passed",), "solution must pass"))
    if exercise.racy:
        claim = "RACY variant must be caught by --check"
        found.append(Variant("racy", racy(program, solution), ("faulty",), claim))
    unmarked = parse_regions(exercise.solution, solution).text()
    for number, pairs in enumerate(exercise.lazy, 1):
        text = replaced(unmarked, pairs, f"{program.place}: LAZY")
        # A fault would fail it whatever the grader asked for.
        claim = "LAZY variant must be refused by the grader or a limit"
        found.append(
            Variant(f"lazy-{number}".removesuffix("-1"), text, ("too slow", "wrong"), claim)
        )
    return found
