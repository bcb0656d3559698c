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


def prove_all(
    project: Project, exercises: list[Program], simulator: Path
) -> dict[str, dict[str, str]]:
    """Gives the outcome of each exercise's variants."""
    tree = SourceTree(project.root)
    with open_grader(simulator) as grader, ThreadPoolExecutor(jobs()) as pool:
        proofs = list(pool.map(lambda program: _prove(program, tree, grader), exercises))
    if faults := [fault for _, found in proofs for fault in found]:
        raise BookError("\n".join(faults))
    return {p.name: outcomes for p, (outcomes, _) in zip(exercises, proofs, strict=True)}


def _prove(program: Program, tree: SourceTree, grader: Grader) -> tuple[dict[str, str], list[str]]:
    assert program.exercise
    steps, gpu = recipe(program, tree), gpu_for(program)
    outcomes, faults = {}, []
    for variant in variants(program, tree):
        name = program.exercise.solution if variant.name == "solution" else variant.name
        verdict = grader.grade(
            steps, variant.text.encode(), name, gpu if isinstance(gpu, Gpu) else None
        )
        outcomes[variant.name] = verdict.outcome
        if verdict.outcome not in variant.outcomes:
            faults.append(
                f"{program.place}: {program.name}'s {variant.claim}, but: {verdict.outcome}\n"
                f"{verdict.details}"
            )
    print(f"{program.name}: {', '.join(map(' '.join, outcomes.items()))}", flush=True)
    return outcomes, faults
