"""Writes the programs and exercises as the page fetches them, and what each Run button does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from warpbook.evidence import PageFile, PageRun
from warpbook.exercises.recipe import is_solution, recipe
from warpbook.files import files_under, read_source, remove_others, write_json
from warpbook.pipeline.page_programs import Offers
from warpbook.project import Project
from warpbook.runs.declarations import Declarations
from warpbook.runs.model import Program, Run
from warpbook.source.tree import SourceTree
from warpbook.steps import Step, own_modules

VERSION = 1
_HEADERS = (".cuh", ".h", ".hpp")
_EXAMPLES = Path(__file__).with_name("page_examples")


def prepare_page_data(project: Project, declarations: Declarations) -> None:
    inputs = [*files_under(project.snapshot), *own_modules(), *files_under(_EXAMPLES)]
    inputs += [project.result(run.id) for _, run in declarations.runs()]
    step = Step(project.step("page-data"), inputs, declarations)
    if step.is_done():
        return
    written = []
    for path, value in _Pages(project, declarations).everything():
        write_json(path, value)
        written.append(path)
    remove_others(project.page_data("book").parent, written)
    step.finish()


class _Pages:
    def __init__(self, project: Project, declarations: Declarations) -> None:
        self.project, self.tree = project, SourceTree(project.snapshot)
        self.offers = Offers(project, self.tree)
        self.programs = list(declarations.programs.values())
        self.solutions = {p.exercise.solution for p in self.programs if p.exercise}

    def everything(self) -> Iterator[tuple[Path, object]]:
        path = self.project.page_data
        files: dict[str, PageFile] = defaultdict(lambda: PageFile([]))
        for program in self.programs:
            if program.exercise:
                yield path(f"exercises/{program.name}"), self.offers.why_not(program)
            for run in program.runs:
                described = self._described(program, run)
                yield path(f"runs/{run.id}"), asdict(described)
                ran, missed = self.offers.lines(run)
                for name in program.files if run.starts_program else []:
                    files[name].runs.append((described, sorted(ran[name]), sorted(missed[name])))
        for name, file in files.items():
            yield path(f"files/{name}"), asdict(file)
        yield path("book"), self._book()

    def _described(self, program: Program, run: Run) -> PageRun:
        why_not = self.offers.why_not_started(program, run)
        if not why_not and not self.solutions.isdisjoint(program.files):
            why_not = "it holds an exercise's solution"
        return PageRun(run, program.kind, program.topic, program.sources[0], why_not)

    def _book(self) -> dict[str, Any]:
        """One file, so that all of it is of one edition, and at hand when offline."""
        paths = (p for p in files_under(self.tree.root / "code") if p.suffix in _HEADERS)
        names = {str(path.relative_to(self.tree.root)) for path in paths}
        library = self.tree.texts(sorted(n for n in names if not is_solution(n, self.tree)))

        def own(files: dict[str, str]) -> dict[str, str]:
            return {name: text for name, text in files.items() if library.get(name) != text}

        programs, exercises = {}, {}
        for program in self.programs:
            if program.exercise and not self.offers.why_not(program):
                made = asdict(recipe(program, self.tree))
                exercises[program.name] = made | {"files": own(made["files"])}
            elif runs := [run for run in program.runs if not self._described(program, run).why_not]:
                programs[program.name] = {
                    "topic": program.topic,
                    "files": own(self.tree.texts(program.files)),
                    "sources": program.sources,
                    "flags": [*program.flags, "-Icode"],
                    "runs": [_settings(run) for run in runs],
                }
        return {
            "version": VERSION,
            "headers": library,
            "programs": programs,
            "exercises": exercises,
            "examples": {path.stem: read_source(path) for path in sorted(_EXAMPLES.glob("*.cu"))},
        }


def _settings(run: Run) -> dict[str, Any]:
    return {
        "name": run.name,
        "arguments": run.first_arguments,
        "simulator": run.simulator,
        "check": not run.unchecked,
    }
