"""Tokens nested by their brackets, and the statements and lambdas among them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from warpbook.errors import BookError
from warpbook.source.tokens import Token

MAX_DEPTH = 128
DIRECTIVE = "#"
_CLOSERS = {"(": ")", "[": "]", "{": "}", DIRECTIVE: "\n"}
_BEFORE_CONDITION = {"if", "constexpr", "for", "while", "switch", "catch"}
_BEFORE_EXPRESSION = {"return", "else", "do", "throw"}


@dataclass
class Group:
    """A pair of brackets, or a directive, with what it holds."""

    text: str
    line: int
    last_line: int
    items: list["Token | Group"] = field(default_factory=list)


Item = Token | Group


def nest(name: str, words: Iterable[Token]) -> tuple[list[Item], bool]:
    """The top-level items, and whether every bracket has its pair."""
    stack, paired = [Group("", 0, 0)], True
    for word in words:
        inner = stack[-1]
        if word.text == _CLOSERS.get(inner.text):
            stack.pop().last_line = word.line
        elif word.text in _CLOSERS and inner.text != DIRECTIVE:
            if len(stack) > MAX_DEPTH:
                raise BookError(f"{name}:{word.line}: brackets nest more than {MAX_DEPTH} deep")
            stack.append(Group(word.text, word.line, word.line))
            inner.items.append(stack[-1])
        else:
            paired &= inner.text == DIRECTIVE or word.text not in ")]}"
            inner.items.append(word)
            inner.last_line = word.line
    return stack[0].items, paired and len(stack) == 1


def flatten(items: Iterable[Item]) -> Iterator[Token]:
    for item in items:
        if isinstance(item, Group):
            yield from enclosed(item, flatten(item.items))
        else:
            yield item


def enclosed(group: Group, words: Iterable[Token]) -> Iterator[Token]:
    yield Token(group.text, group.line)
    yield from words
    yield Token(_CLOSERS[group.text], group.last_line)


def is_name(item: Item) -> bool:
    return item.text.isidentifier()


def statements(block: Group) -> list[list[Item]]:
    found: list[list[Item]] = [[]]
    for item, following in zip(block.items, [*block.items[1:], None], strict=False):
        current = found[-1]
        current.append(item)
        ends = (
            item.text == ";"
            or opens_block(current, len(current) - 1)
            or (item.text == DIRECTIVE and len(current) == 1)
        )
        if ends and not (following and _continues(current, following)):
            found.append([])
    return list(filter(None, found))


def _continues(statement: list[Item], following: Item) -> bool:
    if following.text == "while":
        return any(item.text == "do" for item in statement)
    return following.text in ("else", "catch")


def opens_block(statement: Sequence[Item], index: int) -> bool:
    """Whether the item is braces round statements, and not round values or a lambda's body."""
    if statement[index].text != "{":
        return False
    if index == 0 or statement[index - 1].text in ("else", "do", "try", ":"):
        return True
    before = [item.text for item in statement[max(index - 2, 0) : index]]
    return len(before) == 2 and before[0] in _BEFORE_CONDITION and before[1] == "("


def lambdas(items: Sequence[Item]) -> dict[int, int]:
    """For each lambda among these items, the index of its captures by that of its body."""
    found, start = {}, None
    for index, item in enumerate(items):
        if isinstance(item, Group) and item.text == "[" and _captures(items, index, item):
            start = index
        elif item.text == "{" and start is not None:
            found[index], start = start, None
        elif item.text in (";", "=", DIRECTIVE, "else"):
            start = None
    return found


def _captures(items: Sequence[Item], index: int, brackets: Group) -> bool:
    """False for a subscript, an array's size, a structured binding and an attribute."""
    if brackets.items and brackets.items[0].text == "[":
        return False
    if index == 0:
        return True
    before = items[index - 1]
    if before.text == "(":
        return False
    if before.text in ("&", "&&", "*", ">"):
        after = items[index + 1].text if index + 1 < len(items) else ""
        return before.text != ">" and after in ("(", "__device__", "__host__")
    return before.text in _BEFORE_EXPRESSION or not (is_name(before) or before.text == "[")
