"""grade an exercise, or list what is done"""

import argparse
import math
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from warpbook.errors import BookError, nearest
from warpbook.exercises.attempts import Attempts
from warpbook.exercises.derive import skeleton
from warpbook.exercises.grade import Grader, open_grader
from warpbook.exercises.marks import as_csv, as_json, readable
from warpbook.exercises.prove import prove_all
from warpbook.exercises.recipe import Recipe, recipe
from warpbook.files import read_source
from warpbook.pipeline.compile import compile_simulator, configure
from warpbook.pipeline.tools import jobs
from warpbook.project import Project
from warpbook.runs.gpu import Gpu, gpu_for
from warpbook.runs.model import Program
from warpbook.runs.plain_text import plain_line
from warpbook.source.tree import SourceTree

_LONGEST_TIME_LIMIT_S = 3600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exercise", nargs="?", metavar="EXERCISE")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="for teachers: attempts to grade"
    )
    forms = parser.add_mutually_exclusive_group()
    for name, form in (("json", as_json), ("csv", as_csv)):
        words = f"print the FILEs' verdicts as {name.upper()}"
        forms.add_argument(f"--{name}", dest="form", action="store_const", const=form, help=words)
    parser.add_argument(
        "--time-limit", type=_seconds, metavar="SECONDS", help="how long an attempt may run"
    )
    parser.add_argument(
        "--prove", action="store_true", help="for authors: test the solution and each variant"
    )
    parser.add_argument("--only", nargs="+", metavar="TOPIC", help="look at just these chapters")


def main(project: Project, arguments: argparse.Namespace) -> int:
    _refuse_misuse(arguments)
    declarations = configure(project)
    exercises = {name: p for name, p in declarations.programs.items() if p.exercise}
    name = arguments.exercise
    if name is not None and name not in exercises:
        raise BookError(f"unknown exercise '{name}'{nearest(name, exercises)}")
    if arguments.prove:
        chosen = [exercises[name]] if name else list(exercises.values())
        prove_all(project, chosen, compile_simulator(project, declarations))
        return 0
    if name is None:
        _list(project, list(exercises.values()), Attempts(project.root))
        return 0

    program, tree = exercises[name], SourceTree(project.root)
    if not arguments.files and _start(program, tree, Attempts(project.root)):
        return 1
    with open_grader(compile_simulator(project, declarations), arguments.time_limit) as grader:
        if arguments.files:
            passed = _grade_files(grader, recipe(program, tree), arguments)
        else:
            passed = _grade_own(grader, program, tree, Attempts(project.root))
    return 0 if passed else 1


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _LONGEST_TIME_LIMIT_S:
        raise argparse.ArgumentTypeError(f"give more than 0 and at most {_LONGEST_TIME_LIMIT_S}")
    return seconds


def _refuse_misuse(arguments: argparse.Namespace) -> None:
    if arguments.form and not arguments.files:
        raise BookError("--json and --csv need an exercise and the files to grade")
    if arguments.prove and (arguments.files or arguments.time_limit):
        raise BookError("--prove takes no files and no time limit")
    for path in arguments.files:
        if not (path.is_file() and os.access(path, os.R_OK)):
            raise BookError(f"'{readable(path)}' is not a file that can be read")


def _start(program: Program, tree: SourceTree, attempts: Attempts) -> bool:
    """Writes the skeleton, unless there is an attempt already."""
    assert program.exercise
    name, path = program.name, attempts.path(program.name)
    if path.exists():
        return False
    attempts.start(name, skeleton(program, tree.text(program.exercise.solution)))
    print(f"{name}: not solved yet. Edit {os.path.relpath(path)}, then run this command again.")
    return True


def _grade_own(grader: Grader, program: Program, tree: SourceTree, attempts: Attempts) -> bool:
    path, gpu = Path(os.path.relpath(attempts.path(program.name))), gpu_for(program)
    verdict = grader.grade_file(
        recipe(program, tree), path, gpu=gpu if isinstance(gpu, Gpu) else None, with_neighbours=True
    )
    attempts.note_grade(program.name, passed=verdict.passed)
    print(f"{verdict.details}\n{path}: {verdict.outcome}")
    return verdict.passed


def _grade_files(grader: Grader, steps: Recipe, arguments: argparse.Namespace) -> bool:
    files, marks = arguments.files, []
    # With a table on stdout, these lines show how far it has got.
    log = sys.stderr if arguments.form else sys.stdout
    with ThreadPoolExecutor(jobs()) as pool:
        try:
            verdicts = pool.map(lambda path: grader.grade_file(steps, path), files)
            for path, verdict in zip(files, verdicts, strict=True):
                marks.append((path, verdict))
                if len(files) == 1 and not arguments.form:
                    print(readable(verdict.details))
                print(f"{plain_line(readable(path))}: {verdict.outcome}", file=log, flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
    passes = sum(verdict.passed for _, verdict in marks)
    if len(files) > 1:
        print(f"{passes} of {len(files)} passed", file=log)
    if arguments.form:
        sys.stdout.buffer.write(arguments.form(steps.name, marks).encode())
    return passes == len(files)


def _list(project: Project, exercises: list[Program], attempts: Attempts) -> None:
    chapters = re.findall(r"chapters/(\w+)", read_source(project.root / "index.rst"))
    order = {topic: position for position, topic in enumerate(chapters)}
    width = max((len(program.name) for program in exercises), default=0)
    for program in sorted(exercises, key=lambda program: order.get(program.topic, len(order))):
        print(f"{program.topic:<12} {program.name:<{width}}  {attempts.status(program.name)}")
    done = sum(attempts.status(program.name) == "done" for program in exercises)
    print(f"{done} of {len(exercises)} done")
