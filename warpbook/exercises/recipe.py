"""All that grading an attempt takes, for `./book check` and for the page alike."""

from dataclasses import dataclass

from warpbook.exercises.shield import shield
from warpbook.files import files_under
from warpbook.runs.model import Program
from warpbook.source.tree import SourceTree

CHECK_REPORT = "check.json"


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
    files = tree.texts(_shared_files(program, tree))
    # The grader finds the shield under the attempt's name, and the shield the attempt.
    header = exercise.solution.rpartition("/")[2]
    files[f"shield/{header}"] = shield(program, files, tree)
    limits = [
        f"--{bound}={count}={limit:.15g}"
        for bound, table in (("at-most", exercise.at_most), ("at-least", exercise.at_least))
        for count, limit in table.items()
    ]
    return Recipe(
        program.name,
        files,
        program.sources,
        [*program.flags, "-Ishield", "-Iattempts", "-Icode"],
        f"attempts/{header}",
        ["--check-json", CHECK_REPORT, "--budget", str(exercise.budget), *limits],
        exercise.seconds,
    )


def is_solution(name: str, tree: SourceTree) -> bool:
    """Whether the file, named from the root, is the header of some exercise's grader."""
    return name.split("/")[-2:-1] == ["exercises"] and name.endswith(".cuh") and tree.has(name[:-1])


def _shared_files(program: Program, tree: SourceTree) -> list[str]:
    """The grader, and every header of the book that an attempt may include."""
    paths = (p for p in files_under(tree.root / "code") if p.suffix in (".cuh", ".h", ".hpp"))
    headers = {path.relative_to(tree.root).as_posix() for path in paths if path.is_file()}
    names = {*program.sources, *program.files, *headers}
    return sorted(name for name in names if not is_solution(name, tree))
