"""What a terminal would obey, and a page cannot hold, is no part of an output."""

import re

# ECMA-48: a control sequence, a command string such as a link, or a short escape.
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[ -/]*[0-~])")
# Control characters other than tab, and whatever else XML forbids.
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def without_escapes(text: str) -> str:
    return _ESCAPE.sub("", text)


def plain_line(line: str) -> str:
    """Colour codes go; any other unprintable character leaves a mark."""
    if line.isprintable():
        return line
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", without_escapes(line))
