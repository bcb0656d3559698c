"""Shows that each solution passes, and that each skeleton, racy and lazy variant fails."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from warpbook.errors import BookError
from warpbook.exercises.grade import Grader, open_grader
from warpbook.exercises.recipe import recipe
from warpbook.exercises.variants import variants
from warpbook.pipeline.tools import jobs
from warpbook.project import Project
from warpbook.runs.gpu import Gpu, gpu_for
from warpbook.runs.model import Program
from warpbook.source.tree import SourceTree


def prove_all(project: Project, exercises: list[Program], simulator: Path) -> None:
    tree = SourceTree(project.root)
    with open_grader(simulator) as grader, ThreadPoolExecutor(jobs()) as pool:
        proofs = pool.map(lambda program: _disproofs(program, tree, grader), exercises)
        faults = [fault for proof in proofs for fault in proof]
    if faults:
        raise BookError("\n".join(faults))


def _disproofs(program: Program, tree: SourceTree, grader: Grader) -> list[str]:
    assert program.exercise
    steps, gpu = recipe(program, tree), gpu_for(program)
    outcomes, faults = [], []
    for variant in variants(program, tree):
        name = program.exercise.solution if variant.name == "solution" else variant.name
        verdict = grader.grade(
            steps, variant.text.encode(), name, gpu if isinstance(gpu, Gpu) else None
        )
        outcomes.append(f"{variant.name} {verdict.outcome}")
        if verdict.outcome not in variant.outcomes:
            faults.append(
                f"{program.place}: {program.name}'s {variant.claim}, but: {verdict.outcome}\n"
                f"{verdict.details}"
            )
    print(f"{program.name}: {', '.join(outcomes)}", flush=True)
    return faults
