"""Makes the skeleton and the racy near-solution from an exercise's solution."""

import re

from warpbook.errors import BookError
from warpbook.runs.model import Program
from warpbook.source.regions import MarkedFile, parse_regions

_SOLUTION_REGION = re.compile(r"solution(-\d+)?")


def solution_regions(file: MarkedFile) -> list[range]:
    return [span for name, span in file.regions.items() if _SOLUTION_REGION.fullmatch(name)]


def skeleton(program: Program, solution: str) -> str:
    assert program.exercise
    file = parse_regions(program.exercise.solution, solution)
    if program.exercise.unsolved:
        return file.text()
    if program.exercise.breaks:
        return replaced(file.text(), program.exercise.breaks, f"{program.place}: BREAK")
    cuts = solution_regions(file)
    if not cuts:
        raise BookError(f"{program.place}: give BREAK, or mark a region 'solution' in {file.name}")
    lines = []
    for index, line in enumerate(file.lines):
        if any(index == cut.start for cut in cuts):
            indent = line.text.removesuffix(line.text.lstrip())
            lines.append(f"{indent}// Your code goes here.\n")
        elif not any(index in cut for cut in cuts):
            lines.append(f"{line.text}\n")
    return "".join(lines)


def racy(program: Program, solution: str) -> str:
    assert program.exercise
    text = parse_regions(program.exercise.solution, solution).text()
    return replaced(text, program.exercise.racy, f"{program.place}: RACY")


def replaced(text: str, pairs: list[str], place: str) -> str:
    """Applies each old and new text in turn.

    White space in an old one is ignored, and ` ... ` stands for as little as will do.
    """
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        parts = ("".join(part.split()) for part in old.split(" ... "))
        pattern = ".*?".join(r"\s*".join(map(re.escape, part)) for part in parts)
        matches = list(re.finditer(pattern, text, re.DOTALL))
        if len(matches) != 1:
            raise BookError(f"{place}: '{old}' occurs {len(matches)} times, but must occur once")
        before, after = text[: matches[0].start()], text[matches[0].end() :]
        if not new and before.rstrip(" \t").endswith("\n") and after.startswith("\n"):
            before, after = before.rstrip(" \t"), after[1:]  # leave no telltale gap
        text = before + new + after
    return text
