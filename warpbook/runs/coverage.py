"""Which lines a run executed: gcov says so for the host, and warpsim for the device."""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from warpbook.errors import BookError
from warpbook.runs.execute import execute
from warpbook.runs.model import Output, Run
from warpbook.source.usage import Reach, reach_of

Lines = dict[str, list[int]]
"""By file, from the book's root."""


@dataclass
class Coverage:
    ran: Lines = field(default_factory=dict)
    """On the host. A kernel's first line is among them if the host launched it."""
    missed: Lines = field(default_factory=dict)
    """Those that have host code which did not run."""
    lambdas: Lines = field(default_factory=dict)
    """Where each lambda that the host called begins, since it may share its lines."""
    device: Lines = field(default_factory=dict)
    is_whole: bool = False
    """False if a process crashed or was killed, and so may have run more."""

    def reach(self, texts: Mapping[str, str]) -> Reach | None:
        """None if the run may have reached more."""
        return self.known_reach(texts) if self.is_whole else None

    def known_reach(self, texts: Mapping[str, str]) -> Reach:
        ran, missed = ({name: set(s[name]) for name in s} for s in (self.ran, self.missed))
        return reach_of(texts, ran, missed)


@dataclass(frozen=True)
class Gcov:
    command: str
    """Empty if the programs do not count what they run."""
    built_in: str
    """The book's root when they were compiled."""
    notes: str = "/"
    """The folder under which the compiler's .gcno files have their full paths."""

    def environment(self, folder: Path) -> dict[str, str]:
        """Has a program add its counts to `folder`: see cmake/coverage.cpp."""
        return {"GCOV_PREFIX": str(folder), "GCOV_PREFIX_STRIP": "0"} if self.command else {}

    def count(
        self, run: Run, binary: Path, root: Path, warpsim: Sequence[str] = ()
    ) -> tuple[Output, Coverage]:
        """Executes the run, under that command if one is given."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            wrapper = [*warpsim, "--lines", f"{name}/device"] if warpsim else []
            return execute(run, binary, root, wrapper, self.environment(folder)), self.read(folder)

    def distrust(self, folder: Path) -> None:
        """As if one more process had started, and left no counts."""
        with (folder / "processes").open("a") as ledger:
            ledger.write("+")

    def read(self, folder: Path) -> Coverage:
        ran, missed, lambdas, device = (defaultdict[str, set[int]](set) for _ in range(4))
        for line in self._report(folder).splitlines():
            for file in json.loads(line)["files"]:
                name = file["file"]
                for entry in file["lines"]:
                    (ran if entry["count"] else missed)[name].add(entry["line_number"])
                for function in file["functions"]:
                    if function["execution_count"] and _is_lambda(function["demangled_name"]):
                        lambdas[name].add(function["start_line"])
        for line in _lines_of(folder / "device"):
            for name, numbers in json.loads(line)["lines"].items():
                device[name].update(numbers)
        marks = b"".join(_lines_of(folder / "processes"))
        ran_here, missed_here = self._own(ran), self._own(missed)
        for name in missed_here:
            missed_here[name] = sorted(set(missed_here[name]).difference(ran_here.get(name, [])))
        is_whole = bool(ran_here) and marks.count(b"+") == marks.count(b"-")
        return Coverage(ran_here, missed_here, self._own(lambdas), self._own(device), is_whole)

    def _report(self, folder: Path) -> bytes:
        counts = sorted(folder.rglob("*.gcda"))
        if not counts:
            return b""
        for path in counts:
            notes = path.with_suffix(".gcno")
            notes.unlink(missing_ok=True)
            notes.symlink_to(self.notes / notes.relative_to(folder))
        command = [self.command, "--json-format", "--stdout", "--demangled-names"]
        done = subprocess.run([*command, *counts], cwd=folder, capture_output=True)
        if done.returncode != 0:
            raise BookError(f"gcov cannot read the counts: {done.stderr.decode(errors='replace')}")
        return done.stdout

    def _own(self, lines: Mapping[str, set[int]]) -> Lines:
        """One file can be named in several ways, and a library's are of no interest."""
        own = defaultdict[str, set[int]](set)
        for path, numbers in lines.items():
            name = os.path.relpath(path, self.built_in)
            if os.path.isabs(path) and not name.startswith("."):
                own[name].update(numbers)
        return {name: sorted(own[name]) for name in sorted(own)}


NO_COUNTS = Gcov("", "/")


def _lines_of(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines() if path.is_file() else []


def _is_lambda(function: str) -> bool:
    return "}::operator()" in function
