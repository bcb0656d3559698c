"""The header that includes an attempt, and keeps its macros away from the grader."""

import re
from collections.abc import Collection

from warpbook.runs.model import Program
from warpbook.source.tokens import directives, tokens
from warpbook.source.tree import SourceTree


def shield(program: Program, files: Collection[str], tree: SourceTree) -> str:
    """`files` are those that the grader can include."""
    assert program.exercise
    grader, solution = program.sources[0], program.exercise.solution
    header = solution.rpartition("/")[2]
    names = sorted(_names_used(grader, files, tree) - _macros_of(tree.text(solution)))
    lines = [
        "#pragma once",
        "// The grader's headers come first, so that they mean what they say.",
        *_other_includes(grader, header, files, tree),
        *(f'#pragma push_macro("{name}")' for name in names),
        f"#include_next <{header}>",
        *(f'#pragma pop_macro("{name}")' for name in names),
        'static_assert(true, "The attempt ends in the middle of a declaration.");',
    ]
    return "".join(f"{line}\n" for line in lines)


def _other_includes(
    grader: str, header: str, files: Collection[str], tree: SourceTree
) -> list[str]:
    own = tree.includes(grader, files)
    lines, depth = [], 0
    for words in directives(tree.text(grader)):
        kind, target = words[1].text, "".join(word.text for word in words[2:-1])
        depth += kind.startswith("if") - (kind == "endif")
        if kind == "include" and depth == 0 and target != f"<{header}>":
            name = own.get(words[0].line, "")
            target = f'"{name.removeprefix("code/")}"' if name.startswith("code/") else target
            lines.append(f"#include {target}")
    return lines


def _names_used(grader: str, files: Collection[str], tree: SourceTree) -> set[str]:
    """The grader's own words, and those that the book's macros put into it."""
    words = list(tokens(tree.text(grader)))
    for name in tree.closure(grader, files):
        words += [w for d in directives(tree.text(name)) if d[1].text == "define" for w in d[2:]]
    names = {word.text.removesuffix("(") for word in words}
    # The preprocessor's own, such as __LINE__, cannot be saved.
    return {name for name in names if name.isidentifier() and not re.fullmatch("__[A-Z_]+", name)}


def _macros_of(text: str) -> set[str]:
    """A grader may rely on these, since the solution has them too."""
    return {d[2].text.removesuffix("(") for d in directives(text) if d[1].text == "define"}
