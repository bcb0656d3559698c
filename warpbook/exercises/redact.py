"""Takes what gives an exercise away out of a CMakeLists.txt and out of unit tests."""

import re
from collections.abc import Collection

from warpbook.errors import BookError
from warpbook.runs.declarations import EXERCISE_KEYWORDS
from warpbook.runs.model import Program
from warpbook.source.tokens import Token, directives, tokens

_SECRET_KEYWORDS = ("BREAK", "RACY", "LAZY")
# See "Command Arguments" and "Comments" in cmake-language(7).
_CMAKE_WORD = re.compile(
    r"""\#?\[(=*)\[.*?\]\1\] | \#[^\n]* | "(?:\\.|[^"\\])*" | [()] | (?:\\.|[^\s()#"\\])+""",
    re.VERBOSE | re.DOTALL,
)


def without_answers(listfile: str, program: Program) -> str:
    """The CMakeLists.txt, with this exercise declared as UNSOLVED."""
    words = [word for word in _CMAKE_WORD.finditer(listfile) if not word[0].startswith("#")]
    texts = [word[0] for word in words]
    opening = ["warpbook_exercise", "(", program.name]
    start = next((i for i in range(len(texts)) if texts[i : i + 3] == opening), None)
    if start is None:
        raise BookError(
            f"{program.place}: to be left out of the students' copy, the answers must stand in "
            f"warpbook_exercise({program.name} ...) itself"
        )
    end = texts.index(")", start)
    kept, is_secret = f"warpbook_exercise({program.name}", False
    for word in texts[start + 3 : end]:
        if word in EXERCISE_KEYWORDS:
            is_secret = word in _SECRET_KEYWORDS
        if is_secret and "${" in word:
            raise BookError(
                f"{program.place}: the students' copy would keep the answer in {word}; "
                "write the text itself there"
            )
        if not is_secret and word != "UNSOLVED":
            kept += f"\n  {word}" if word in EXERCISE_KEYWORDS else f" {word}"
    return f"{listfile[: words[start].start()]}{kept}\n  UNSOLVED){listfile[words[end].end() :]}"


def without_cases(test: str, includes: Collection[int], names: Collection[str]) -> str | None:
    """The unit tests, less these lines and each case that uses one of the names.

    None if no case is left, or if other code uses a name too.
    """
    words = [word for word in tokens(test) if word.line not in includes]
    in_directives = {word.line for directive in directives(test) for word in directive}
    dropped, is_any_left = set(includes), False
    for case in _cases([word for word in words if word.line not in in_directives]):
        if any(word.text in names for word in case):
            dropped.update(range(case[0].line, case[-1].line + 1))
        else:
            is_any_left = True
    if not is_any_left or any(w.text in names and w.line not in dropped for w in words):
        return None
    lines = (line for number, line in enumerate(test.split("\n"), 1) if number not in dropped)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip() + "\n"


def _cases(words: list[Token]) -> list[list[Token]]:
    cases: list[list[Token]] = []
    depth = None
    for word in words:
        if depth is None and word.text.endswith("TEST_CASE"):
            cases.append([])
            depth = 0
        if depth is not None:
            cases[-1].append(word)
            depth += (word.text in ("(", "{")) - (word.text in (")", "}"))
            depth = None if depth == 0 and word.text == "}" else depth
    return cases
