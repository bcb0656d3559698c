"""Shows that each solution passes, and that each skeleton and racy variant fails."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from warpbook.errors import BookError
from warpbook.exercises.derive import racy, skeleton
from warpbook.exercises.grade import Verdict, grade, grade_binary
from warpbook.files import read_source
from warpbook.pipeline.tools import jobs
from warpbook.project import Project
from warpbook.runs.model import Program


def prove_all(project: Project, exercises: list[Program], simulator: Path) -> None:
    with ThreadPoolExecutor(jobs()) as pool:
        proofs = pool.map(lambda program: _disproofs(project, program, simulator), exercises)
        faults = [fault for proof in proofs for fault in proof]
    if faults:
        raise BookError("\n".join(faults))


def _disproofs(project: Project, program: Program, simulator: Path) -> list[str]:
    assert program.exercise
    solution = read_source(project.root / program.exercise.solution)

    def verdict_on(text: str) -> Verdict:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, f"{program.name}.cuh").write_text(text, encoding="utf-8")
            return grade(project, program, Path(folder), simulator)

    solved = grade_binary(project, program, project.build / "bin" / program.name, simulator)
    started = verdict_on(skeleton(program, solution))
    claims = [
        ("solution must pass", solved, solved.passed),
        (
            "skeleton must compile and fail",
            started,
            started.outcome in ("wrong", "faulty", "too slow"),
        ),
    ]
    outcomes = f"solution {solved.outcome}, skeleton {started.outcome}"
    if program.exercise.racy:
        near = verdict_on(racy(program, solution))
        claims.append(("RACY variant must be caught by --check", near, near.outcome == "faulty"))
        outcomes += f", racy {near.outcome}"
    print(f"{program.name}: {outcomes}", flush=True)
    return [
        f"{program.place}: {program.name}'s {claim}, but: {verdict.outcome}\n{verdict.details}"
        for claim, verdict, holds in claims
        if not holds
    ]
