"""Jobs for the page's engine, as playground/engine/types.ts has them, and running them."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from warpbook.errors import BookError
from warpbook.files import read_source
from warpbook.pipeline.tools import require
from warpbook.project import Project
from warpbook.runs.model import Program

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.M)


@dataclass
class Sources:
    files: dict[str, str]
    sources: list[str]
    flags: list[str]


@dataclass
class Job:
    program: Sources
    command: list[str]
    simulator: list[str]


def sources_of_program(project: Project, program: Program) -> Sources:
    return sources_of_files(project, [project.root / s for s in program.sources], program.flags)


def sources_of_files(project: Project, paths: list[Path], flags: list[str]) -> Sources:
    """These files and what they may include, named from the nearest folder that holds them all."""
    for path in paths:
        if not path.is_file():
            raise BookError(f"no file '{path}'")
    flags = re.sub(r"(^|\0)-I\0", r"\1-I", "\0".join(flags)).split("\0") if flags else []
    folders = [Path(flag[2:]).resolve() for flag in flags if flag.startswith("-I")]
    sources = [path.resolve() for path in paths]
    paths = _included(sources, [*folders, project.code])
    own = [path.parent for path in paths if not path.is_relative_to(project.code)]
    top = Path(os.path.commonpath([*own, *folders])) if own or folders else project.root

    def name(path: Path) -> str:
        is_the_books = path.is_relative_to(project.code)
        return path.relative_to(project.root if is_the_books else top).as_posix()

    files = {name(path): read_source(path) for path in paths}
    others = [flag for flag in flags if not flag.startswith("-I")]
    search = [f"-I{name(folder)}" for folder in (*folders, project.code)]
    linking = ["-rdc=true"] * (len(sources) > 1)
    return Sources(files, list(map(name, sources)), [*others, *linking, *search, "-I."])


def _included(sources: list[Path], folders: list[Path]) -> list[Path]:
    found = list(sources)
    for path in found:
        for header in _INCLUDE.findall(read_source(path)):
            tried = (Path(os.path.normpath(folder / header)) for folder in (path.parent, *folders))
            if (first := next(filter(Path.is_file, tried), None)) and first not in found:
                found.append(first)
    return found


def run_job(tools: Path, job: Job) -> int:
    """With this process's input and output. Gives the exit status."""
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(_command(tools, "run", asdict(job), folder)).returncode


def run_batch(tools: Path, requests: list[Any]) -> Iterator[dict[str, Any]]:
    """The `Outcome` of each job, or the `Verdict` on each recipe and attempt, with its output."""
    with tempfile.TemporaryDirectory() as folder:
        command = _command(tools, "batch", requests, folder)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as node:
            yield from map(json.loads, node.stdout or ())
    if node.returncode != 0:
        raise BookError("the playground's engine failed; the reason is above")


def _command(tools: Path, verb: str, request: object, folder: str) -> list[str]:
    path = Path(folder, "request.json")
    path.write_text(json.dumps(request))
    return [require("node"), str(tools / "cli.mjs"), verb, str(path)]
