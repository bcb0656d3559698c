"""Finds the kernels that a file defines."""

import re
from dataclasses import dataclass

from warpbook.source.outline import outline


@dataclass(frozen=True)
class Kernel:
    name: str
    """With its named namespaces."""
    first_line: int
    last_line: int

    def is_among(self, demangled_names: set[str]) -> bool:
        pattern = re.compile(rf"(?:^|\s){re.escape(self.name)}(?:[<(]|$)")
        return any(
            pattern.search(name.replace("(anonymous namespace)::", "")) for name in demangled_names
        )


def find_kernels(text: str) -> list[Kernel]:
    functions = outline("a source file", text).functions()
    return [Kernel(f.name, f.first_line, f.last_line) for f in functions if f.side == "kernel"]
