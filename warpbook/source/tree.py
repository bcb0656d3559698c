"""The book's source files, each read once."""

import functools
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from warpbook.files import read_source
from warpbook.source.tokens import directives

_INCLUDE = re.compile(r'include["<](.+)[">]')


class SourceTree:
    """Names are paths from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._texts: dict[str, str] = {}

    def text(self, name: str) -> str:
        if name not in self._texts:
            self._texts[name] = read_source(self.root / name)
        return self._texts[name]

    def texts(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self.text(name) for name in names}

    def has(self, name: str) -> bool:
        return name in self._texts or (self.root / name).is_file()

    def includes(self, name: str, among: Collection[str]) -> dict[int, str]:
        """By line, which of the files that the compiler read each #include names."""
        found = {}
        for line, target in _include_lines(self.text(name)):
            beside = os.path.normpath(os.path.join(os.path.dirname(name), target))
            searched = sorted((file for file in among if file.endswith(f"/{target}")), key=len)
            if beside in among or searched:
                found[line] = beside if beside in among else searched[0]
        return found

    def closure(self, name: str, among: Collection[str]) -> list[str]:
        """The file, and those that it includes, directly or not."""
        seen = [name]
        for file in seen:
            seen += sorted(set(self.includes(file, among).values()).difference(seen))
        return seen


@functools.lru_cache(maxsize=4096)
def _include_lines(text: str) -> list[tuple[int, str]]:
    lines = ((d[0].line, "".join(word.text for word in d[1:-1])) for d in directives(text))
    return [(line, found[1]) for line, words in lines if (found := _INCLUDE.fullmatch(words))]
