"""Cuts the kernels out of a module of PTX."""

import codecs
import os
import re
from dataclasses import dataclass

_HEADING = re.compile(
    r"^(?:\.\w+ )*\.(?P<kind>entry|func)\s*(?:\([^)]*\))?\s*(?P<name>[\w$]+)[^{;]*\{", re.M
)
_BRACE = re.compile(r'//.*|/\*(?s:.*?)\*/|"[^"\n]*"|[{}]')
_FILE = re.compile(r'^\s*\.file\s+(\d+)\s+"([^"]*)"', re.M)
_LOCATION = re.compile(r"^[ \t]*\.loc\s+(\d+)\s+(\d+).*\n", re.M)


@dataclass(frozen=True)
class Entry:
    text: str
    """The kernel, then each function that it calls, without line information."""
    places: set[tuple[str, int]]
    """The path and line of the sources that its instructions come from."""


def entries(module: str) -> dict[str, Entry]:
    """By mangled name."""
    headings = list(_HEADING.finditer(module))
    bodies = {heading["name"]: _definition(module, heading) for heading in headings}
    functions = {heading["name"] for heading in headings if heading["kind"] == "func"}
    # nvcc writes the bytes of a path that is not ASCII as escapes.
    paths = {
        number: os.path.normpath(os.fsdecode(codecs.escape_decode(path)[0]))
        for number, path in _FILE.findall(module)
    }
    found = {}
    for kernel in (name for name in bodies if name not in functions):
        names = [kernel]
        for name in names:
            words = dict.fromkeys(re.findall(r"[\w$]+", bodies[name]))
            names += [word for word in words if word in functions and word not in names]
        text = "\n\n".join(bodies[name] for name in names)
        places = {(paths[file], int(line)) for file, line in _LOCATION.findall(text)}
        found[kernel] = Entry(re.sub(r"\n{3,}", "\n\n", _LOCATION.sub("", text)), places)
    return found


def _definition(module: str, heading: re.Match[str]) -> str:
    depth = 1
    for brace in _BRACE.finditer(module, heading.end()):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if depth == 0:
            return module[heading.start() : brace.end()]
    raise ValueError(f"the PTX of {heading['name']} never ends")
