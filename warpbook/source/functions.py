"""Finds the lines of the function around a line."""

from warpbook.source.tokens import tokens

_SCOPES = {"namespace", "struct", "class", "union", "extern"}


def function_around(text: str, line: int) -> range:
    """From the start of its declaration to its last brace; the whole file if there is none."""
    heading: list[str] = []  # the tokens since the last declaration ended
    first = depth = parentheses = 0
    for token in tokens(text):
        if not heading:
            first = token.line
        if token.text == "{" and not depth and _opens_scope(heading):
            heading = []
            continue
        heading.append(token.text)
        depth += (token.text == "{") - (token.text == "}" and depth > 0)
        parentheses += (token.text == "(") - (token.text == ")")
        if token.text in ("}", ";", "\n") and not depth and not parentheses:
            if first <= line <= token.line:
                return range(first, token.line + 1)
            heading = []
    return range(1, len(text.removesuffix("\n").split("\n")) + 1)


def _opens_scope(heading: list[str]) -> bool:
    """Whether a brace after these tokens holds functions, rather than being part of one."""
    return "(" not in heading and not _SCOPES.isdisjoint(heading)
