"""What this machine found when it tested a run."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from warpbook.files import write_json
from warpbook.runs.coverage import Coverage
from warpbook.runs.model import Output

CHECK_FOUND_FAULT = 86
PAST_LIMIT = 88
SKIPPED = 77


@dataclass
class Result:
    outputs: dict[str, Output] = field(default_factory=dict)
    """By where it ran: host, gpu, simulator, or check for a FAULT's report."""
    gpu: str = ""
    device: str = ""
    """The card that warpsim modelled."""
    kernels: list[str] = field(default_factory=list)
    """The kernels that warpsim saw launched."""
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """For a TRACE run, each kernel's totals."""
    profile: dict[str, Any] = field(default_factory=dict)
    """For a PROFILE run, what `warpsim --profile-json` wrote."""
    coverage: dict[str, Coverage] = field(default_factory=dict)
    """By where it ran: host, gpu or simulator."""

    def save(self, path: Path) -> None:
        write_json(path, asdict(self))

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Result":
        result = Result(**data)
        result.outputs = {where: Output.from_json(o) for where, o in data["outputs"].items()}
        result.coverage = {where: Coverage(**c) for where, c in data["coverage"].items()}
        return result
