"""Follows an exercise's recipe with nvcc and warpsim, and turns the ending into a verdict."""

import os
import secrets
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from warpbook.errors import BookError
from warpbook.exercises.bounded import Ending, run_bounded
from warpbook.exercises.recipe import CHECK_REPORT, NO_SOLUTIONS, Recipe, is_solution
from warpbook.files import MAX_SOURCE_BYTES, read_source
from warpbook.pipeline.scratch import listed_files
from warpbook.pipeline.tools import call, require
from warpbook.runs.gpu import Gpu, environment_for_warpsim
from warpbook.runs.plain_text import plain_line
from warpbook.runs.result import CHECK_FOUND_FAULT, PAST_LIMIT
from warpbook.source.tree import SourceTree

_COMPILER_TIME_LIMIT_S = 30
_GPU_TIME_LIMIT_S = 20
# A recipe's time is for the page, where warpsim is slower.
_SHARE_OF_THE_PAGES_TIME = 0.4
_RIGHT = "Right on every input, and warpsim found no race or bad access."
_CUT_SHORT = "The program ended before the grader had passed it. An attempt must not call exit."


@dataclass
class Verdict:
    outcome: str
    """passed, does not compile, faulty, wrong or too slow"""
    details: str

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


@dataclass
class Grader:
    """May be used from several threads at once."""

    simulator: Path
    witness: Path
    """The object made of witness.cpp, named after the file that it leaves."""
    seconds: float | None = None
    """In place of the recipes' own limits."""

    def grade_file(
        self, recipe: Recipe, path: Path, *, gpu: Gpu | None = None, with_neighbours: bool = False
    ) -> Verdict:
        """`with_neighbours` lets it include the other files of its folder."""
        neighbours = path.parent if with_neighbours else None
        try:
            return self.grade(recipe, read_source(path).encode(), str(path), gpu, neighbours)
        except BookError as unreadable:
            # The compiler does not mind a comment in another encoding.
            if path.stat().st_size <= MAX_SOURCE_BYTES and b"\0" not in path.read_bytes():
                verdict = self.grade(recipe, path.read_bytes(), str(path), gpu, neighbours)
                if verdict.outcome != "does not compile":
                    return verdict
            return Verdict("does not compile", str(unreadable))

    def grade(
        self,
        recipe: Recipe,
        attempt: bytes,
        name: str,
        gpu: Gpu | None = None,
        neighbours: Path | None = None,
    ) -> Verdict:
        """The details call the attempt by this `name`."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch).resolve()
            files = {file: text.encode() for file, text in recipe.files.items()}
            for file, data in (files | {recipe.attempt: attempt}).items():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (folder / file).write_bytes(data)
            if neighbours:
                (folder / "neighbours").symlink_to(neighbours.resolve())
            verdict = self._compile(recipe, folder) or self._simulate(recipe, folder)
            # warpsim goes first: it stops a kernel that would hang a real GPU.
            if verdict.passed and gpu:
                verdict = _confirm(verdict, folder, gpu)
        details = verdict.details.replace(f"{folder}/", "").replace(recipe.attempt, name)
        return Verdict(verdict.outcome, "\n".join(map(plain_line, details.strip().split("\n"))))

    def _compile(self, recipe: Recipe, folder: Path) -> Verdict | None:
        command: list[str | Path] = [require("nvcc"), *recipe.flags, "-Ineighbours", "-w"]
        compile_ = [*command, "-MD", "-MF", "read.d", "-c", *recipe.sources, "-o", "grader.o"]
        link = [*command, "-cudart=shared", "-Xlinker=--wrap=main,--wrap=exit", "grader.o"]
        link += [self.witness, "-o", "grader"]
        for step in (compile_, link):
            ended = run_bounded(step, folder, os.environ, _COMPILER_TIME_LIMIT_S)
            if ended.stopped:
                why = f"The compiler was stopped, since {ended.stopped}."
                return Verdict("does not compile", f"{ended.output}{why}")
            if ended.status != 0:
                return Verdict("does not compile", ended.output)
        for name in listed_files((folder / "read.d").read_text(errors="surrogateescape")):
            path = (folder / name).resolve()
            if is_solution(str(path), SourceTree(folder)):
                return Verdict("does not compile", f"{recipe.attempt}: {path}: {NO_SOLUTIONS}")
        return None

    def _simulate(self, recipe: Recipe, folder: Path) -> Verdict:
        seconds = self.seconds or recipe.seconds * _SHARE_OF_THE_PAGES_TIME
        command: list[str | Path] = [self.simulator, *recipe.simulator, folder / "grader"]
        ended = run_bounded(command, folder, environment_for_warpsim(), seconds)
        report = folder / CHECK_REPORT
        is_reported = report.is_file() and report.stat().st_size > 0
        return _verdict_on(ended, finished=is_reported and (folder / self.witness.stem).exists())


@contextmanager
def open_grader(simulator: Path, seconds: float | None = None) -> Iterator[Grader]:
    with tempfile.TemporaryDirectory() as scratch:
        witness = Path(scratch, f"passed_{secrets.token_hex(8)}.o")
        source = witness.with_suffix(".cpp")
        text = Path(__file__).with_name("witness.cpp").read_text()
        source.write_text(f'#define WITNESS "{witness.stem}"\n{text}')
        call(["nvcc", "-c", source, "-o", witness], "nvcc does not work", quiet=True)
        yield Grader(simulator, witness, seconds)


def _verdict_on(ended: Ending, *, finished: bool) -> Verdict:
    """`finished`: the grader's main returned 0, and warpsim wrote its reports."""
    output = ended.output.rstrip()
    if ended.stopped:
        why = f"The program was stopped, since {ended.stopped}. Look for a loop that never ends."
        return Verdict("wrong", f"{output}\n{why}")
    if ended.status == CHECK_FOUND_FAULT:
        return Verdict("faulty", output)
    if ended.status in (0, PAST_LIMIT) and not finished:
        # What was counted in a run that was cut short means nothing.
        return Verdict("wrong", f"{output if ended.status == 0 else ''}\n{_CUT_SHORT}")
    if ended.status == PAST_LIMIT:
        return Verdict("too slow", f"{_RIGHT}\n{output}")
    if ended.status == 0:
        return Verdict("passed", f"{_RIGHT}\n{output}")
    if ended.status < 0:
        return Verdict("wrong", f"{output}\nThe program crashed: {signal.strsignal(-ended.status)}")
    return Verdict("wrong", output or f"The program ended with the status {ended.status}.")


def _confirm(passed: Verdict, folder: Path, gpu: Gpu) -> Verdict:
    ended = run_bounded([folder / "grader"], folder, os.environ, _GPU_TIME_LIMIT_S)
    if ended.status != 0:
        why = ended.stopped and f"It was stopped, since {ended.stopped}."
        return Verdict("wrong", f"On the {gpu.name}:\n{ended.output}{why}")
    return Verdict("passed", f"{passed.details.rstrip()}\nAlso right on the {gpu.name}.")
