"""What the build has shown about each run and file: all that a page may claim.

The build writes one file for each, and only when it changes. A page depends on
the ones it reads, so an edit rebuilds just the pages that it affects.
"""

from dataclasses import dataclass, field
from typing import Any

from warpbook.runs.model import Output, Run
from warpbook.runs.recording import Recording
from warpbook.runs.result import Result

AWAITS = "awaits a GPU run"


@dataclass
class RunEvidence:
    run: Run
    source: str
    """The file that the command names, or else the program's main one."""
    result: Result
    recording: Recording | None
    """None unless it is current."""

    @staticmethod
    def from_json(data: dict[str, Any]) -> "RunEvidence":
        recording = data["recording"] and Recording.from_json(data["recording"])
        result = Result.from_json(data["result"])
        return RunEvidence(Run(**data["run"]), data["source"], result, recording)

    def origin(self) -> str:
        """Where the output that the book shows comes from."""
        if not (self.run.varies and self.run.on_gpu):
            for where in ("host", "simulator", "gpu"):
                if where in self.result.outputs:
                    return where
        return "recording"

    def output(self, origin: str | None = None) -> Output | None:
        """None while it awaits a GPU run."""
        origin = origin or self.origin()
        if origin == "recording":
            return self.recording.output if self.recording else None
        return self.result.outputs.get(origin)


@dataclass
class FileEvidence:
    programs: list[str] = field(default_factory=list)
    """Those whose main file it is."""
    has_runs: bool = False
    places: list[str] = field(default_factory=list)
    """Where a passing test ran it: warpsim, a GPU's name, or the CPU."""
    awaits_gpu: bool = False
    dead_lines: list[int] = field(default_factory=list)
    idle_kernels: list[tuple[str, int, int]] = field(default_factory=list)
    """The name, first and last line of each kernel that no run can have started."""
    unseen_kernels: list[tuple[int, int, list[str]]] = field(default_factory=list)
    """The first and last line of each that only runs without warpsim use, and their places."""
    links: dict[str, tuple[str, str, str]] = field(default_factory=dict)
    """The kind, page and anchor in the API reference of each name that it uses."""


@dataclass
class CompiledKernel:
    name: str
    registers: int
    arch: str
    """What ptxas compiled it for, to count those."""
    ptx: str
    file: str
    draws_on: list[str]
    """The book's files that its instructions come from."""


@dataclass
class Download:
    """A program to take away."""

    name: str
    text: str
    flags: list[str]
    kernels: list[CompiledKernel]
    runs: list[Run]


@dataclass
class User:
    """A program, test or exercise that compiles a file."""

    name: str
    kind: str
    source: str


@dataclass
class FileOffer:
    """What a file's page has besides its text and its programs' downloads."""

    users: list[User]
    includes: list[tuple[int, str]]
    """The line and name of each of the book's headers."""
    header: str = ""
    """If it is one, its text with those written in."""
    kernels: list[CompiledKernel] = field(default_factory=list)
    compiled_into: list[str] = field(default_factory=list)
    """The other files whose kernels hold its device code."""
