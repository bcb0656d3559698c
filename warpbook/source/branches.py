"""Cuts from a host function the statements that a run never reached.

While what is left stays the same, the run takes the same path, and so never comes to
whatever now stands in a cut.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import count

from warpbook.source.brackets import (
    DIRECTIVE,
    Group,
    Item,
    enclosed,
    flatten,
    lambdas,
    opens_block,
    statements,
)
from warpbook.source.tokens import Token

Cuts = dict[str, int]
"""How many statements each block keeps, by its number among those that are not cut away."""
_Keep = Callable[[str, list[list[Item]]], int]

# A template can have code for one of these in an instance that never ran, and none in one
# that did, so a count of 0 does not show that the run never came to it.
_MAY_HAVE_NO_CODE = {"if", "for", "while", "do", "switch", "try", "{", DIRECTIVE}


def find_cuts(body: Group, ran: Set[int], missed: Set[int]) -> Cuts:
    """`missed` are the lines that have code and did not run."""
    cuts: Cuts = {}

    def keep(number: str, block: list[list[Item]]) -> int:
        # An edit to a label could bring the run to it.
        if any(statement[0].text in ("case", "default") for statement in block):
            return len(block)
        for index in reversed(range(len(block))):
            words = list(flatten(block[index]))
            lines = {word.line for word in words}
            if lines & ran:
                break
            plain = words[0].text not in _MAY_HAVE_NO_CODE and not _has_lambda(block[index])
            if plain and lines & missed:
                cuts[number] = index
        return cuts.get(number, len(block))

    list(_block(body, keep, count()))
    return cuts


def without_cuts(body: Group, cuts: Cuts) -> list[Token]:
    return list(_block(body, lambda number, block: cuts.get(number, len(block)), count()))


def _block(block: Group, keep: _Keep, numbers: Iterator[int]) -> Iterator[Token]:
    parts = statements(block)
    kept = keep(str(next(numbers)), parts)
    words = [
        word for part in parts[:kept] for word in _walk(part, keep, numbers, is_statement=True)
    ]
    for part in parts[kept:]:
        words += flatten(_macros(part))
    return enclosed(block, words)


def _walk(
    items: Sequence[Item], keep: _Keep, numbers: Iterator[int], *, is_statement: bool = False
) -> Iterator[Token]:
    starts = lambdas(items)
    for index, item in enumerate(items):
        if not isinstance(item, Group):
            yield item
        elif index in starts and any(i.text == "__device__" for i in items[starts[index] : index]):
            yield from flatten([item])
        elif index in starts or (is_statement and opens_block(items, index)):
            yield from _block(item, keep, numbers)
        else:
            yield from enclosed(item, _walk(item.items, keep, numbers))


def _has_lambda(items: Sequence[Item]) -> bool:
    return bool(lambdas(items)) or any(_has_lambda(i.items) for i in items if isinstance(i, Group))


def _macros(items: Sequence[Item]) -> Iterator[Item]:
    """They outlast the block in which they are defined."""
    for item in items:
        if isinstance(item, Group) and item.text != DIRECTIVE:
            yield from _macros(item.items)
        elif isinstance(item, Group) and item.items and item.items[0].text in ("define", "undef"):
            yield item
