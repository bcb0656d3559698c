"""Shows that what the page offers ends as it does under nvcc."""

import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from warpbook.exercises.recipe import recipe
from warpbook.exercises.variants import variants
from warpbook.files import read_json
from warpbook.pipeline.page_programs import Offers
from warpbook.pipeline.tally import Tally
from warpbook.playground.jobs import Job, run_batch, sources_of_program
from warpbook.project import Project
from warpbook.runs.execute import unmet_expectations
from warpbook.runs.model import Output, Program, Run
from warpbook.runs.result import Result
from warpbook.source.tree import SourceTree

_ONE_IN = 10
_TITLE = re.compile(r"warpsim: (?!note|found|assuming)([^,]*)")

Answer = dict[str, Any]
Proofs = Callable[[list[Program]], dict[str, dict[str, str]]]
"""Gives the outcome under nvcc of each variant of these exercises."""


@dataclass
class _Case:
    name: str
    request: object
    differences: Callable[[Answer], list[str]]


def compare_with_nvcc(
    project: Project, programs: list[Program], tools: Path, proofs: Proofs, *, full: bool
) -> Tally:
    """Unless `full`, of a sample and of the program with the most mistakes."""
    tree = SourceTree(project.root)
    offers = Offers(project, tree)
    offered = [program for program in programs if not offers.why_not(program)]
    if offered and not full:
        most = max(offered, key=lambda program: sum(bool(run.fault) for run in program.runs))
        offered = [p for index, p in enumerate(offered) if index % _ONE_IN == 0 or p is most]
    cases = [c for p in offered if not p.exercise for c in _runs(project, p, offers)]
    exercises = [program for program in offered if program.exercise]
    outcomes = proofs(exercises)
    cases += [case for p in exercises for case in _attempts(p, outcomes[p.name], tree)]

    tally = Tally()
    for case, answer in zip(cases, run_batch(tools, [c.request for c in cases]), strict=True):
        differences = case.differences(answer)
        if differences:
            print(f"{case.name} differs in the playground:", *differences, sep="\n  ", flush=True)
        tally += Tally(failed=1) if differences else Tally(passed=1)
    return tally


def _runs(project: Project, program: Program, offers: Offers) -> Iterator[_Case]:
    sources = sources_of_program(project, program)
    for run in program.runs:
        if offers.why_not(program, run):
            continue
        outputs = Result.from_json(read_json(project.result(run.id))).outputs
        checks = ["--check"] * (not run.unchecked)
        job = Job(sources, [f"./{program.name}", *run.args], [*run.simulator, *checks])
        native = outputs["check" if run.fault else "host" if run.host else "simulator"]
        yield _Case(f"{run.place}: {run.id}", asdict(job), partial(_of_run, run, native))


def _of_run(run: Run, native: Output, answer: Answer) -> list[str]:
    if answer["kind"] != "ended":
        return [answer["kind"], answer["messages"]]
    page = Output(answer["status"], answer["stdout"].splitlines(), answer["stderr"].splitlines())
    found = [f"exit status {page.exit}, not {native.exit}"] * (page.exit != native.exit)
    titles = [{m[1] for line in o.stderr if (m := _TITLE.match(line))} for o in (page, native)]
    if titles[0] != titles[1]:
        found.append(f"warpsim says {sorted(titles[0])}, not {sorted(titles[1])}")
    if not run.fault:
        found += unmet_expectations(run, page)
    # What depends on hardware also depends on how many instructions the compiler made.
    if not (run.varies or run.fault) and page.stdout != native.stdout:
        pairs = zip([*page.stdout, None], [*native.stdout, None], strict=False)
        found.append(next(f"prints {a!r}, not {b!r}" for a, b in pairs if a != b))
    return found and [*found, *page.stderr[:20]]


def _attempts(program: Program, outcomes: dict[str, str], tree: SourceTree) -> Iterator[_Case]:
    steps = asdict(recipe(program, tree))
    for variant in variants(program, tree):
        name = f"{program.place}: {program.name}'s {variant.name}"
        request = {"recipe": steps, "attempt": variant.text}
        yield _Case(name, request, partial(_of_attempt, outcomes[variant.name]))


def _of_attempt(native: str, answer: Answer) -> list[str]:
    is_same = answer["outcome"] == native
    return [] if is_same else [f"{answer['outcome']}, not {native}", answer["details"]]
