"""Builds one version of an exercise's header with its grader, and judges it."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from warpbook.exercises.blame import lines_to_blame
from warpbook.figures.trace import Trace, count
from warpbook.files import read_json
from warpbook.pipeline.scratch import refuse_other_encodings
from warpbook.pipeline.tools import require
from warpbook.project import Project
from warpbook.runs.gpu import Gpu, environment_for_warpsim, gpu_for
from warpbook.runs.model import Program
from warpbook.runs.profile import Profile
from warpbook.runs.result import CHECK_FOUND_FAULT

_GPU_TIME_LIMIT_S = 20


@dataclass
class Verdict:
    outcome: str
    """passed, does not compile, faulty, wrong or too slow"""
    details: str

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


def grade(project: Project, program: Program, folder: Path, simulator: Path) -> Verdict:
    """Grades the header in `folder` that is named after the exercise."""
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch, program.name)
        command: list[str | Path] = [require("nvcc"), *program.flags, "-cudart=shared", "-w"]
        command += ["-I", folder, "-I", project.code, project.root / program.sources[0]]
        built = _capture([*command, "-o", binary], project)
        if built.returncode != 0:
            refuse_other_encodings(built.stdout, project.root)
            return Verdict("does not compile", built.stdout)
        return grade_binary(project, program, binary, simulator)


def grade_binary(project: Project, program: Program, binary: Path, simulator: Path) -> Verdict:
    assert program.exercise
    with tempfile.NamedTemporaryFile() as trace:
        counting = ["--trace", trace.name, "--trace-counts-only"] * bool(program.exercise.at_most)
        # warpsim goes first: it stops a kernel that would hang a real GPU.
        checked = _capture([simulator, "--check", *counting, binary], project)
        if checked.returncode != 0:
            faulty = checked.returncode == CHECK_FOUND_FAULT
            return Verdict("faulty" if faulty else "wrong", checked.stdout)
        counts = Trace.load(Path(trace.name)).counts_by_kernel() if counting else {}
    lines = ["Right on every input, and warpsim found no race or bad access."]
    exceeded = []
    for name, limit in program.exercise.at_most.items():
        value = count(counts, "", name)
        exceeded += [name] * (value > limit)
        lines.append(
            f"{name.replace('_', ' ')}: {round(value, 2):,.10g}, at most {limit:,.10g} allowed"
        )
    if exceeded:
        lines += lines_to_blame(_profile(project, binary, simulator), exceeded, project.root)
        return Verdict("too slow", "\n".join(lines))
    gpu = gpu_for(program)
    if isinstance(gpu, Gpu):
        ran = _capture(["timeout", str(_GPU_TIME_LIMIT_S), binary], project)
        if ran.returncode != 0:
            return Verdict("wrong", f"On the {gpu.name}:\n{ran.stdout}")
        lines.append(f"Also right on the {gpu.name}.")
    return Verdict("passed", "\n".join(lines))


def _profile(project: Project, binary: Path, simulator: Path) -> Profile:
    with tempfile.NamedTemporaryFile() as file:
        _capture([simulator, "--profile-json", file.name, binary], project)
        return Profile(read_json(Path(file.name)))


def _capture(command: list[str | Path], project: Project) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=project.root,
        env=environment_for_warpsim(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
