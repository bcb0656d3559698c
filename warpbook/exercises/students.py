"""A copy of the book's folder that holds no solution, to hand to students."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from warpbook.errors import BookError
from warpbook.exercises.derive import skeleton, solution_regions
from warpbook.exercises.redact import without_answers, without_cases
from warpbook.files import write_if_changed
from warpbook.project import Project
from warpbook.runs.declarations import Declarations
from warpbook.runs.model import Program
from warpbook.settings import FILE, load_settings
from warpbook.source.kernels import find_kernels
from warpbook.source.regions import parse_regions
from warpbook.source.tokens import tokens
from warpbook.source.tree import SourceTree

# What using a book leaves in its folder. None is copied, nor removed from the copy.
_LEFT_BY_USE = (".git", ".env", "build", "attempts")
_CACHES = ("__pycache__", "node_modules", ".mypy_cache", ".pytest_cache", ".ruff_cache")
# Elsewhere, a file that git does not know may well be a student's.
_BOOKS_OWN = ("chapters", "code", "recordings", "tests")
# A shorter answer could be a line of any chapter.
_SHORTEST_TELLTALE = 80


def write_students_copy(project: Project, declarations: Declarations) -> Path | None:
    """Does nothing if the book shows its solutions, has none, or is only previewed."""
    settings, tree = load_settings(project.root), SourceTree(project.root)
    solved = [p for p in declarations.programs.values() if p.exercise and not p.exercise.unsolved]
    if settings.solutions or project.only or not solved:
        return None
    for name in settings.teachers_only:
        if not os.path.lexists(project.root / name):
            raise BookError(f"{FILE}: teachers_only lists '{name}', which does not exist")
    changed = _changed_files(solved, declarations, tree)
    left_out = [*settings.teachers_only, *(f"recordings/{program.name}" for program in solved)]
    left_out += [name for name, text in changed.items() if text is None]
    files = {
        name: (changed.get(name) or "").encode() or _content(project.root / name)
        for name in _book_files(project)
        if not any(Path(name).is_relative_to(other) for other in left_out)
    }
    _refuse_leaks(files, solved, tree)
    _write(files, project.root, project.build / "students")
    return project.build / "students"


def _changed_files(
    solved: list[Program], declarations: Declarations, tree: SourceTree
) -> dict[str, str | None]:
    """Their new texts, or None for one that cannot be kept."""
    changed: dict[str, str | None] = {}
    names: dict[str, set[str]] = {}
    for program in solved:
        assert program.exercise
        header, listfile = program.exercise.solution, program.place.rpartition(":")[0]
        changed[header] = skeleton(program, tree.text(header))
        changed[listfile] = without_answers(changed.get(listfile) or tree.text(listfile), program)
        names[header] = _names_of(program.name, tree.text(header))
    for test in (p.sources[0] for p in declarations.programs.values() if p.kind == "test"):
        if includes := tree.includes(test, names):
            used = {name for header in includes.values() for name in names[header]}
            changed[test] = without_cases(tree.text(test), includes, used)
    return changed


def _names_of(exercise: str, solution: str) -> set[str]:
    """The words by which a test would call on the solution."""
    if any(token.text == exercise for token in tokens(solution)):
        return {exercise}
    return {kernel.name.rpartition("::")[2] for kernel in find_kernels(solution)}


def _book_files(project: Project) -> list[str]:
    root = project.root
    names = list(_files_in(root, but=(project.build, project.api_pages)))
    if not (root / ".git").exists():
        return names

    def listed(*options: str) -> set[str]:
        command = ["git", "-C", str(root), "ls-files", "-z", *options]
        return set(os.fsdecode(subprocess.check_output(command)).split("\0"))

    tracked, new = listed(), ("--others", "--exclude-standard")
    # Before the first commit, every file is new.
    known = tracked | listed(*new, *(_BOOKS_OWN if "conf.py" in tracked else ()))
    return [name for name in names if name in known or name == FILE]


def _files_in(root: Path, but: tuple[Path, ...] = ()) -> Iterator[str]:
    """A link to a folder counts as a file."""
    skipped = {*but, *(root / name for name in _LEFT_BY_USE)}
    folders = [root]
    for folder in folders:
        for path in sorted(folder.iterdir()):
            if path in skipped or path.name in _CACHES:
                continue
            if path.is_dir() and not path.is_symlink():
                folders.append(path)
            else:
                yield path.relative_to(root).as_posix()


def _content(path: Path) -> bytes | Path:
    """A file's bytes, or where a link points."""
    return path.readlink() if path.is_symlink() else path.read_bytes()


def _refuse_leaks(files: dict[str, bytes | Path], solved: list[Program], tree: SourceTree) -> None:
    answers = []
    for program in solved:
        assert program.exercise
        file = parse_regions(program.exercise.solution, tree.text(program.exercise.solution))
        for span in solution_regions(file) or [file.span(None)]:
            answer = _squeezed("\n".join(file.lines[index].text for index in span).encode())
            answers += [(program.name, answer)] * (len(answer) >= _SHORTEST_TELLTALE)
    for name, content in files.items():
        squeezed = _squeezed(content) if isinstance(content, bytes) else b""
        for exercise, answer in answers:
            if answer in squeezed:
                raise BookError(
                    f"{name}: it holds the solution of {exercise}, so students must not get it; "
                    f"list it under teachers_only in {FILE}"
                )


def _squeezed(text: bytes) -> bytes:
    return b"".join(text.split())


def _write(files: dict[str, bytes | Path], root: Path, copy: Path) -> None:
    copy.mkdir(parents=True, exist_ok=True)
    for name in list(_files_in(copy)):
        if name not in files or (copy / name).is_symlink() or isinstance(files[name], Path):
            (copy / name).unlink()
    for name, content in files.items():
        if isinstance(content, Path):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).symlink_to(content)
        else:
            write_if_changed(copy / name, content)
            shutil.copymode(root / name, copy / name)
