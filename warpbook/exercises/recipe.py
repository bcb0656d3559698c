"""All that grading an attempt takes, for `./book check` and for the page alike."""

from dataclasses import dataclass

from warpbook.exercises.shield import shield
from warpbook.files import files_under
from warpbook.runs.model import Program
from warpbook.source.tree import SourceTree

CHECK_REPORT = "check.json"
NO_SOLUTIONS = "An attempt cannot include a solution. Write the code yourself."


@dataclass
class Recipe:
    """Has the members of `Recipe` in playground/engine/types.ts."""

    name: str
    files: dict[str, str]
    """Text by relative path: everything but the attempt, and no solution."""
    sources: list[str]
    flags: list[str]
    attempt: str
    """The path that the attempt takes among the files."""
    simulator: list[str]
    seconds: float


def recipe(program: Program, tree: SourceTree) -> Recipe:
    exercise = program.exercise
    assert exercise
    names = _grader_and_headers(program, tree)
    files = tree.texts(name for name in names if not is_solution(name, tree))
    # The grader finds the shield under the attempt's name, and the shield the attempt.
    header = exercise.solution.rpartition("/")[2]
    files[f"shield/{header}"] = shield(program, files, tree)
    # Where each solution would be, the compiler finds the reason why it is not.
    files |= {name: f'#error "{NO_SOLUTIONS}"\n' for name in names if name not in files}
    limits = [
        f"--{bound}={count}={_decimal(limit)}"
        for bound, table in (("at-most", exercise.at_most), ("at-least", exercise.at_least))
        for count, limit in table.items()
    ]
    return Recipe(
        program.name,
        files,
        program.sources[:1],
        [*program.flags, "-Ishield", "-Iattempts", "-Icode"],
        f"attempts/{header}",
        ["--check-json", CHECK_REPORT, "--budget", str(exercise.budget), *limits],
        exercise.seconds,
    )


def is_solution(name: str, tree: SourceTree) -> bool:
    """Whether the file, named from the root or in full, is the header of some exercise's grader."""
    return name.split("/")[-2:-1] == ["exercises"] and name.endswith(".cuh") and tree.has(name[:-1])


def _grader_and_headers(program: Program, tree: SourceTree) -> list[str]:
    paths = (p for p in files_under(tree.root / "code") if p.suffix in (".cuh", ".h", ".hpp"))
    headers = {path.relative_to(tree.root).as_posix() for path in paths if path.is_file()}
    return sorted({*program.sources, *filter(tree.has, program.files), *headers})


def _decimal(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")
