"""Which programs and runs the page can make, and why not the others."""

import functools
import re

from warpbook.runs.model import Program, Run
from warpbook.source.tokens import tokens
from warpbook.source.tree import SourceTree

# What a browser lacks, by a pattern for the program's tokens with a space between each two.
_NEEDS = {
    "cuBLAS": r"# include < cublas",
    "CUB": r"# include < cub /",
    "Thrust": r"# include < thrust /",
    "several processes": r"# include < (sys / wait|spawn) \.|\bfork \( \)",
    "sockets": r"# include < sys / socket \.",
    "dlopen": r"# include < dlfcn \.",
    "threads on the host": r"\bstd :: (j?thread|async)\b|\bpthread_create\b",
}


def why_not_in_page(program: Program, run: Run | None, tree: SourceTree) -> str:
    """Nothing if the page makes this run just as it is declared; else a clause that says why not.

    With no run, it is asked of an exercise, or of a program for any of its runs.
    """
    if program.kind == "test":
        return "it is a unit test"
    if program.exercise:
        return program.exercise.no_playground or _lack(program, tree)
    if run is None:
        reasons = [why_not_started(program, each, tree) for each in program.runs]
        return reasons[0] if reasons and all(reasons) else _lack(program, tree)
    return why_not_started(program, run, tree) or ("it is a shell command" if run.shell else "")


def why_not_started(program: Program, run: Run, tree: SourceTree) -> str:
    """The same, for the program alone with the arguments that the run's command begins with."""
    if program.kind != "program":
        return "it is a unit test" if program.kind == "test" else "it is an exercise's grader"
    if not run.starts_program:
        return "it uses a tool that the page lacks"
    if run.gpu_only:
        return f"it needs a GPU ({run.gpu_only})"
    if reason := run.no_playground or _lack(program, tree):
        return reason
    return "it is a shell script" if run.first_arguments is None else ""


def _lack(program: Program, tree: SourceTree) -> str:
    needs = {need for name in program.files for need in _needs(tree.text(name))}
    needs |= {"cuBLAS"} if program.cublas else set()
    return next((f"it needs {need}" for need in _NEEDS if need in needs), "")


@functools.lru_cache(maxsize=4096)
def _needs(text: str) -> list[str]:
    words = " ".join(token.text for token in tokens(text) if not token.text.endswith('"'))
    return [need for need, pattern in _NEEDS.items() if re.search(pattern, words)]
