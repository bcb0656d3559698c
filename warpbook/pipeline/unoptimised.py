"""Shows, by running a program's -G build, that a function ran which the optimiser folded away."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from warpbook.files import read_json, write_json
from warpbook.pipeline.compile import compile_targets
from warpbook.pipeline.tools import jobs, say
from warpbook.pipeline.verify import runner_files
from warpbook.pipeline.witnesses import Witness, first_line_inside, unseen_device_functions
from warpbook.project import Project
from warpbook.runs.coverage import Coverage
from warpbook.runs.declarations import Declarations
from warpbook.runs.execute import unmet_expectations
from warpbook.source.outline import Function
from warpbook.steps import Step


def look_for_folded_functions(
    project: Project, declarations: Declarations, witnesses: dict[str, list[Witness]]
) -> None:
    """Adds to the witnesses of each file, trying as few runs as will do."""
    built: set[str] = set()
    while True:
        unseen = unseen_device_functions(witnesses)
        chosen = _fewest([_candidates(n, f, witnesses[n]) for n, f in unseen])
        if not chosen:
            return
        steps = [(witness, _step(project, declarations, witness)) for witness in chosen]
        if undone := [(witness, step) for witness, step in steps if not step.is_done()]:
            if targets := {f"{w.program.name}.unoptimised" for w, _ in undone} - built:
                say("building with -G, to see the functions that the optimiser folded away")
                compile_targets(project, *targets)
                built |= targets
            with ThreadPoolExecutor(jobs()) as pool:
                list(pool.map(lambda pair: _run(project, declarations, *pair), undone))
        for witness in chosen:
            witness.unoptimised.append(Coverage(**read_json(_result(project, witness))))


def _candidates(name: str, function: Function, witnesses: list[Witness]) -> list[Witness]:
    """The runs not yet tried in which code that ran names the function."""
    return [
        witness
        for witness in witnesses
        if witness.is_simulated
        and not witness.unoptimised
        and first_line_inside(function) in witness.local_usage.lines[name]
    ]


def _fewest(choices: list[list[Witness]]) -> list[Witness]:
    """One from each list, so that few programs are compiled."""
    chosen: dict[str, Witness] = {}
    while choices := list(filter(None, choices)):
        votes = Counter(name for choice in choices for name in {w.program.name: 0 for w in choice})
        best = votes.most_common(1)[0][0]
        for choice in choices:
            if witness := next((w for w in choice if w.program.name == best), None):
                chosen[witness.evidence.run.id] = witness
                choice.clear()
    return list(chosen.values())


def _step(project: Project, declarations: Declarations, witness: Witness) -> Step:
    program, run = witness.program, witness.evidence.run
    inputs = [*(project.root / name for name in program.files), *runner_files(declarations)]
    return Step(project.step(f"unoptimised/{run.id}"), inputs, program, run)


def _result(project: Project, witness: Witness) -> Path:
    return project.state / "unoptimised" / f"{witness.evidence.run.id}.json"


def _run(project: Project, declarations: Declarations, witness: Witness, step: Step) -> None:
    run = witness.evidence.run
    binary = project.unoptimised(run.program)
    warpsim = [str(declarations.simulator), *run.simulator]
    output, coverage = declarations.gcov.count(run, binary, project.root, warpsim)
    # -G needs more registers and time, so a run may go otherwise, and then shows nothing.
    coverage = Coverage() if unmet_expectations(run, output) else coverage
    write_json(_result(project, witness), asdict(coverage))
    step.finish(wrote=[_result(project, witness)])
