"""C++ tokens, and fingerprints of them that ignore comments and layout."""

import functools
import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<ignored> //(?:\\\n|[^\n])* | /\*.*?(?:\*/|\Z) | \\\n | [^\S\n]+ )
    | (?:u8|[uUL])?R"(?P<fence>[^\s()\\]{0,16})\(.*?(?:\)(?P=fence)"|\Z)
    | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?
    | \.?\d(?:[eEpP][+-]|['\w.])*
    | (?<=define\ )\w+\(      # no space here makes it a function-like macro
    | \w+
    | <<< | >>> | <<= | >>= | -> | :: | \+\+ | -- | && | \|\| | << | >> | \#\#
    | [-+*/%&|^!=<>]=
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    text: str
    line: int


def tokens(text: str) -> Iterator[Token]:
    """The tokens of `text`. A line end is one only where it ends a directive."""
    line = 1
    in_directive = False
    for match in _TOKEN.finditer(text if text.endswith("\n") else text + "\n"):
        word = match[0]
        if word == "\n":
            if in_directive:
                yield Token(word, line)
            in_directive = False
        elif match["ignored"] is None:
            in_directive = in_directive or word == "#"
            yield Token(word, line)
        line += word.count("\n")


@functools.lru_cache(maxsize=256)
def lines_with_code(text: str) -> frozenset[int]:
    return frozenset(token.line for token in tokens(text))


def directives(text: str) -> Iterator[list[Token]]:
    """The tokens of each preprocessor directive, from its # to its line end."""
    words: list[Token] = []
    for token in tokens(text):
        if words or token.text == "#":
            words.append(token)
        if token.text == "\n":
            yield words
            words = []


@functools.lru_cache(maxsize=4096)
def fingerprint(text: str, *, with_lines: bool = False) -> str:
    """A digest of what the compiler sees, and optionally of where it sees it."""
    words = (f"{t.line}:{t.text}" if with_lines else t.text for t in tokens(text))
    return hashlib.sha256("\0".join(words).encode()).hexdigest()[:20]
