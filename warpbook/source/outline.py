"""The declarations and functions of a file: where each lies, and where it can run.

Only the compiler knows what a name means, so nothing here says what ran.
"""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal

from warpbook.source.brackets import DIRECTIVE, Group, Item, is_name, lambdas, nest, opens_block
from warpbook.source.tokens import tokens

Side = Literal["kernel", "device", "host", "either"]
LAMBDA = "a lambda"
CLASS_KEYS = {"class", "struct", "union"}
_ACCESS = {"public", "protected", "private"}
_QUALIFIERS = {"(", "const", "volatile", "noexcept", "override", "mutable", "&", "&&", "try"}
_ATTRIBUTE = re.compile(r"__\w+__|alignas|decltype|noexcept|requires|sizeof|throw|catch|explicit")
_MACRO = re.compile(r"_*[A-Z][A-Z\d_]+")
_ANGLES = {"<": 1, ">": -1, ">>": -2, ">>>": -3}


@dataclass
class Function:
    name: str
    """With its named namespaces and classes."""
    side: Side
    first_line: int
    body: Group
    statement_line: int = 0
    """For a lambda, where its statement begins; nvcc may credit all of its code to that line."""

    @property
    def last_line(self) -> int:
        return self.body.last_line

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)


@dataclass
class Declaration:
    scope: str
    items: list[Item]
    function: Function | None = None
    """If it defines one, whose body is then its last item."""
    class_body: Group | None = None
    members: list["Declaration"] = field(default_factory=list)


@dataclass
class Outline:
    declarations: list[Declaration]
    is_whole: bool
    """False if the branches of an #if leave brackets without a pair."""

    def functions(self) -> list[Function]:
        """Members and lambdas too, each after the function that holds it."""
        return list(_functions(self.declarations))


def outline(name: str, text: str, dropped: Set[int] = frozenset()) -> Outline:
    items, paired = nest(name, (word for word in tokens(text) if word.line not in dropped))
    return Outline(list(_declarations(items, "")), paired)


def function_around(text: str, line: int) -> range:
    """The lines of the outermost function that has this one; the whole file if there is none."""
    functions = outline("a source file", text).functions()
    everything = range(1, text.removesuffix("\n").count("\n") + 2)
    return next((function.lines for function in functions if line in function.lines), everything)


def outside_angles(items: Sequence[Item]) -> list[Item]:
    """The items, less the arguments and parameters of templates."""
    kept: list[Item] = []
    depth = 0
    for before, item in zip([None, *items], items, strict=False):
        names_operator = before is not None and before.text == "operator"
        follows_name = before is not None and is_name(before)
        if item.text in _ANGLES and not names_operator and (depth or item.text == "<"):
            depth = max(depth + _ANGLES[item.text] * (item.text != "<" or follows_name), 0)
        elif depth == 0:
            kept.append(item)
    return kept


def is_macro(word: str) -> bool:
    return _MACRO.fullmatch(word) is not None


def _declarations(items: Sequence[Item], scope: str) -> Iterator[Declaration]:
    current = Declaration(scope, [])
    for item in items:
        head = current.items
        if item.text == DIRECTIVE and not head:
            yield Declaration(scope, [item])
            continue
        ends = item.text == ";" or (item.text == ":" and len(head) == 1 and head[0].text in _ACCESS)
        if isinstance(item, Group) and item.text == "{":
            words = [word.text for word in head]
            if "namespace" in words or (len(words) == 2 and words[1].startswith('"C')):
                inner = words[words.index("namespace") + 1 :] if "namespace" in words else []
                yield from _declarations(item.items, _within(scope, "".join(inner)))
                head.clear()
                continue
            if name := _class_name(head):
                current.class_body = item
                current.members = list(_declarations(item.items, _within(scope, name)))
            elif name := _function_name(head):
                current.function = Function(_within(scope, name), _side(head), head[0].line, item)
                ends = True
        head.append(item)
        if ends:
            yield current
            current = Declaration(scope, [])
    if current.items:
        yield current


def _within(scope: str, name: str) -> str:
    return "::".join(filter(None, (scope, name)))


def _class_name(head: Sequence[Item]) -> str:
    words = [item.text for item in outside_angles(head)]
    if "enum" in words or "=" in words or not CLASS_KEYS.intersection(words):
        return ""
    if words[-1] in _QUALIFIERS and _function_name(head):
        return ""
    words = words[: words.index(":")] if ":" in words else words
    return [word for word in words if word.isidentifier() and word != "final"][-1]


def _function_name(head: Sequence[Item]) -> str:
    """The name of the function whose body follows `head`, if one does."""
    words = [item.text for item in outside_angles(head)]
    if not words or words[-1] == "requires" or words[-3:-1] == ["requires", "requires"]:
        return ""
    name = ""
    for index, word in enumerate(words):
        if word == "operator":
            rest = words[index + 1 :]
            stop = rest.index("(", 1) if "(" in rest[1:] else 1
            return f"operator {''.join(rest[:stop])}".replace("(", "()").replace("[", "[]")
        if word == "=":
            return ""
        if name and word in (":", "->", "requires"):
            # After a constructor's colon, braces that follow a name initialise a member.
            return "" if word == ":" and words[-1] not in ("(", "{", ".") else name
        before = words[index - 1] if index else ""
        if word == "(" and before.isidentifier() and not _ATTRIBUTE.fullmatch(before):
            name = _qualified(words[:index])
    return name


def _qualified(words: list[str]) -> str:
    start = len(words) - 1 - (words[-2:-1] == ["~"])
    while start >= 2 and words[start - 1] == "::":
        start -= 2
    return "".join(words[start:])


def _side(head: Sequence[Item], unmarked: Side = "host") -> Side:
    words = [item.text for item in outside_angles(head)]
    if "__global__" in words:
        return "kernel"
    if "__device__" in words:
        return "either" if "__host__" in words else "device"
    # The compiler may evaluate it, and a macro may stand for __device__.
    if "constexpr" in words or "consteval" in words or any(map(is_macro, words)):
        return "either"
    return unmarked


def _functions(declarations: Sequence[Declaration]) -> Iterator[Function]:
    for declaration in declarations:
        if function := declaration.function:
            yield function
            side = "device" if function.side == "kernel" else function.side
            yield from _nested(function.body.items, side)
        elif declaration.class_body:
            yield from _functions(declaration.members)
        elif declaration.items[0].text != DIRECTIVE:
            yield from _nested(declaration.items, "either")


def _nested(items: Sequence[Item], side: Side, outer_line: int = 0) -> Iterator[Function]:
    """The lambdas, and the members of local classes. `outer_line` is that of a call round them."""
    starts, statement = lambdas(items), 0
    for index, item in enumerate(items):
        line = outer_line or items[statement].line
        if isinstance(item, Group) and index in starts:
            head = items[starts[index] : index]
            function = Function(LAMBDA, _side(head, side), head[0].line, item, line)
            yield function
            yield from _nested(item.items, function.side, outer_line)
        elif isinstance(item, Group) and item.text != DIRECTIVE:
            is_block = opens_block(items, index)
            if item.text == "{" and not is_block and (name := _class_name(items[statement:index])):
                yield from _functions(list(_declarations(item.items, name)))
            else:
                yield from _nested(item.items, side, outer_line if is_block else line)
        if item.text in (";", DIRECTIVE) or opens_block(items, index):
            statement = index + 1
