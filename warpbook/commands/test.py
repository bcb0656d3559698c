"""build the book, then run every test and check"""

import argparse
import functools
import os
import time
from collections.abc import Callable
from pathlib import Path

from warpbook.commands.build import build
from warpbook.errors import BookError, nearest
from warpbook.exercises.prove import prove_all
from warpbook.files import read_json
from warpbook.pipeline import lint
from warpbook.pipeline.compile import compile_simulator, compile_targets, configure
from warpbook.pipeline.tally import Tally, counted
from warpbook.pipeline.tools import call, say
from warpbook.pipeline.verify import ctest
from warpbook.playground.parity import compare_with_nvcc
from warpbook.playground.tools import build_tools, require_tools, source_of_tools
from warpbook.project import Project
from warpbook.runs.declarations import Declarations
from warpbook.runs.model import Program
from warpbook.settings import BUILT_IN_STAGES, FILE, Stage, load_settings

_CHAPTER_STAGES = ("format", "book", "exercises")
# Version 1.0 had these built in, so a book that does not list them may still name them.
_FORMER_STAGES = ("simulator", "sanitizers")


class _Skipped(Exception):
    """A stage has nothing to do, and says why."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--full", action="store_true", help="add the slow sweeps")
    parser.add_argument(
        "--stage",
        nargs="+",
        metavar="NAME",
        help=f"run only these of: {', '.join(BUILT_IN_STAGES)}, and those in {FILE}",
    )
    parser.add_argument("--only", nargs="+", metavar="TOPIC", help="test just these chapters")


def main(project: Project, arguments: argparse.Namespace) -> int:
    stages = _Stages(project, full=arguments.full)
    report, total = [], Tally()
    for name, stage in stages.choose(arguments.stage).items():
        say(f"testing: {name}")
        start = time.monotonic()
        tally, outcome = _outcome(stage)
        report.append(f"{name:<10} {outcome} ({time.monotonic() - start:.0f} s)")
        total += tally
    if total.failed:
        say("error: some stages failed")
    print(*report, total, sep="\n")
    return 1 if total.failed else 0


def _outcome(stage: Callable[[], Tally | None]) -> tuple[Tally, str]:
    """A stage that does not count its tests counts as one."""
    try:
        tally = stage()
    except _Skipped as reason:
        return Tally(skipped=1), f"skipped: {reason}"
    except BookError as error:
        say(f"error: {error}")
        return Tally(failed=1), "FAILED"
    if tally is None:
        return Tally(passed=1), "passed"
    return tally, f"FAILED: {tally}" if tally.failed else str(tally)


class _Stages:
    def __init__(self, project: Project, *, full: bool) -> None:
        self.project, self.full = project, full
        self.settings = load_settings(project.root)
        self._proofs: dict[str, dict[str, str]] = {}

    def choose(self, names: list[str] | None) -> dict[str, Callable[[], Tally | None]]:
        """The named stages, or else the usual ones, in the order in which they run."""
        own = self.settings.stages
        stages: dict[str, Callable[[], Tally | None]] = {
            "format": self._format,
            "python": self._python,
            "book": self._book,
            "exercises": self._exercises,
            **{name: functools.partial(self._own, name) for name in own},
            "playground": self._playground,
            "tidy": self._tidy,
            "pytest": self._pytest,
        }
        if names is None:
            usual = [name for name in stages if self.full or name not in own or not own[name].full]
            names = list(_CHAPTER_STAGES) if self.project.only else usual
        for name in names:
            if name in _FORMER_STAGES:
                stages.setdefault(name, self._unlisted)
            if name not in stages:
                raise BookError(f"unknown stage '{name}'{nearest(name, stages)}")
            if self.project.only and name not in _CHAPTER_STAGES:
                raise BookError(f"--only is for the stages {', '.join(_CHAPTER_STAGES)}")
        return {name: stage for name, stage in stages.items() if name in names}

    @functools.cached_property
    def _declarations(self) -> Declarations:
        """Configures the book, once for all the stages."""
        options = self.settings.test_options
        options = options | self.settings.full_test_options if self.full else options
        return configure(self.project, **({} if self.project.only else options))

    def _need(self, name: str) -> None:
        if not (self.project.root / name).exists():
            raise _Skipped(f"this book has no {name}")

    def _format(self) -> None:
        self._need(".clang-format")
        lint.check_format(self.project)

    def _python(self) -> None:
        self._need("pyproject.toml")
        lint.check_python(self.project)

    def _book(self) -> Tally:
        self._need("index.rst")
        build(self.project, self._declarations, retest=True)
        runs = [run for _, run in self._declarations.runs()]
        skipped = [run for run in runs if not read_json(self.project.result(run.id))["outputs"]]
        if skipped:
            gpu_only = sum(bool(run.gpu_only) for run in skipped)
            say(f"{len(skipped)} runs were skipped, {gpu_only} of those GPU-only")
        return Tally(passed=len(runs) - len(skipped), skipped=len(skipped))

    def _exercises(self) -> Tally:
        self._need("code")
        exercises = [p for p in self._declarations.programs.values() if p.exercise]
        if self._declarations.simulator is None or not exercises:
            raise _Skipped("it takes warpsim and an exercise")
        self._proven(exercises)
        return Tally(passed=len(exercises))

    def _proven(self, exercises: list[Program]) -> dict[str, dict[str, str]]:
        if rest := [program for program in exercises if program.name not in self._proofs]:
            simulator = compile_simulator(self.project, self._declarations)
            self._proofs |= prove_all(self.project, rest, simulator)
        return self._proofs

    def _playground(self) -> Tally:
        if not source_of_tools(self.project) or self._declarations.simulator is None:
            raise _Skipped("it takes warpsim and a playground")
        build(self.project, self._declarations)  # for the results under nvcc
        programs, tools = list(self._declarations.programs.values()), require_tools(self.project)
        return compare_with_nvcc(self.project, programs, tools, self._proven, full=self.full)

    def _tidy(self) -> None:
        self._need(".clang-tidy")
        _ = self._declarations  # for the compile commands
        build_tools(self.project)  # likewise
        lint.check_tidy(self.project)

    def _pytest(self) -> Tally:
        self._need("pyproject.toml")
        os.environ["WARPBOOK_BUILD_DIR"] = str(self.project.build)
        command = ["pytest", "--quiet", *([] if self.full else ["-m", "not full"])]
        return counted(
            lambda report: call(
                [*command, f"--junit-xml={report}"], "pytest failed", cwd=self.project.root
            )
        )

    def _unlisted(self) -> None:
        raise _Skipped(f"this book lists no such stage in {FILE}")

    def _own(self, name: str) -> Tally | None:
        stage = self.settings.stages[name]
        if stage.command:
            tool, *words = stage.command
            path = self.project.root / tool if "/" in tool else tool
            call([path, *words], f"{tool} failed", cwd=self.project.root)
            return None
        tested = self._configured(name, stage)
        compile_targets(tested, "all")
        chosen = ["--no-tests=error", "--label-exclude", "^book$" if self.full else "^(book|full)$"]
        return counted(lambda report: ctest(tested, *chosen, "--output-junit", str(report)))

    def _configured(self, name: str, stage: Stage) -> Project:
        if Path(stage.ctest) == Path():
            _ = self._declarations
            return self.project
        apart = Project(self.project.root / stage.ctest, self.project.build / "stages" / name)
        command = ["cmake", "-G", "Ninja", "-S", str(apart.root), "-B", str(apart.build)]
        command += [f"-D{option}={value}" for option, value in stage.options.items()]
        call(command, f"CMake could not configure {stage.ctest}", quiet=True)
        return apart
