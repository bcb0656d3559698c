"""Finds what was made from a file that has been replaced since.

Ninja goes by times, so it misses a file that `mv`, `cp -p` or unzip put there with an older one.
"""

import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warpbook.files import read_json, write_json
from warpbook.pipeline.tools import require
from warpbook.project import Project
from warpbook.steps import changed_since, signature


@contextmanager
def without_outdated_objects(project: Project) -> Iterator[None]:
    """Goes round each run of Ninja."""
    ledger, log = project.state / "compiled.json", project.build / ".ninja_deps"
    started, log_before = time.time_ns(), signature(log)
    before = read_json(ledger) if ledger.is_file() else {}
    known = {name: list(signature(project.root / name)) for name in before}
    if known != before:
        objects = _objects_by_source(project)
        for name in (name for name in known if known[name] != before[name]):
            for output in objects.get(name, []):
                (project.build / output).unlink(missing_ok=True)
        write_json(ledger, known)
    try:
        yield
    finally:
        if signature(log) != log_before or not ledger.is_file():
            for name in _objects_by_source(project).keys() - known.keys():
                path = project.root / name
                known[name] = [] if changed_since(path, started) else list(signature(path))
            write_json(ledger, known)


def inputs_of_configure(project: Project) -> list[Path]:
    """The book's own files that CMake read."""
    paths = (line.strip().removeprefix("| ") for line in _ask(project, "query", "build.ninja"))
    names = (project.source_name(project.build / path) for path in paths)
    return [project.root / name for name in names if name]


def _ask(project: Project, *tool: str) -> list[str]:
    command = [require("ninja"), "-C", str(project.build), "-t", *tool]
    return subprocess.run(command, capture_output=True, errors="replace").stdout.splitlines()


def _objects_by_source(project: Project) -> dict[str, list[str]]:
    """From the compiler's dependency files, which Ninja keeps."""
    by_path, output = defaultdict(list), ""
    for line in _ask(project, "deps"):
        if line.startswith(" "):
            by_path[line.lstrip()].append(output)
        else:
            output = line.rpartition(": #deps")[0]
    found = defaultdict[str, list[str]](list)
    for path, outputs in by_path.items():
        if name := project.source_name(project.build / path):
            found[name] += outputs
    return found
