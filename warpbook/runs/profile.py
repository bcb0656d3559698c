"""Reads the JSON that `warpsim --profile-json` writes."""

from dataclasses import dataclass
from typing import Any

from warpbook.errors import BookError
from warpbook.figures.trace import kernels_called

VERSION = 1


@dataclass
class Line:
    file: str
    """Empty if the compiler gave the code no source line."""
    line: int
    code: str
    counts: dict[str, int]
    causes: list[dict[str, Any]]

    def sentences(self, count: str = "") -> list[str]:
        """Those that explain this count, or all."""
        return [cause["sentence"] for cause in self.causes if count in ("", cause["count"])]

    def waste(self, count: str) -> int:
        return sum(cause["waste"] for cause in self.causes if cause["count"] == count)


class Kernel:
    def __init__(self, data: dict[str, Any]) -> None:
        self.signature: str = data["kernel"]
        self.name: str = data["name"]
        self.launches: int = data["launches"]
        self.counts: dict[str, int] = data["counts"]
        self.sentences: list[str] = [*data["occupancy"][0]["sentences"], *data["notes"]]
        self.lines = [
            Line(line["file"], line["line"], line["code"], line["counts"], line["causes"])
            for line in data["lines"]
        ]

    def lines_that_matter(self) -> list[Line]:
        """The most wasteful first."""
        return [line for line in self.lines if line.causes or line.counts["requests"]]


class Profile:
    def __init__(self, data: dict[str, Any]) -> None:
        if data.get("version") != VERSION:
            raise BookError(f"a profile of version {data.get('version')}, not {VERSION}")
        self.kernels = [Kernel(kernel) for kernel in data["kernels"]]

    def kernel(self, name: str = "") -> Kernel:
        """The one that `name` means; with no name, the run's only kernel."""
        signatures = [kernel.signature for kernel in self.kernels]
        if not signatures:
            raise BookError("the run launched no kernel")
        found = kernels_called(name, signatures)
        if len(found) > 1:
            raise BookError(f"name one of these kernels: {'; '.join(found)}")
        return self.kernels[signatures.index(found[0])]
