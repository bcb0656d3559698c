"""The lines of a difference: all of the new text, with what it replaced."""

import difflib
from collections.abc import Sequence

from warpbook.pages.code import CodeLine, Piece


def difference(
    old: Sequence[CodeLine], new: Sequence[CodeLine], context: int | None
) -> list[CodeLine]:
    """Unchanged lines further than `context` from a change are folded behind a mark.

    They stay in the block, which is why Copy gives the whole of `new`.
    """
    before, after = ([line.text.rstrip() for line in lines] for lines in (old, new))
    opcodes = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    lines: list[CodeLine] = []
    for index, (change, old_start, old_stop, start, stop) in enumerate(opcodes):
        if change != "equal":
            lines += _as("removed", old[old_start:old_stop]) + _as("added", new[start:stop])
        elif context is None:
            lines += new[start:stop]
        else:
            head = 0 if index == 0 else context
            tail = 0 if index == len(opcodes) - 1 else context
            lines += _folded(new[start:stop], head, tail)
    return lines


def _folded(lines: Sequence[CodeLine], head: int, tail: int) -> list[CodeLine]:
    count = len(lines) - head - tail
    if count < 2:  # the mark would take as much room
        return list(lines)
    mark = CodeLine([Piece(f"⋮ {count} unchanged lines")], "gap")
    return [*lines[:head], mark, *_as("folded", lines[head : head + count]), *lines[head + count :]]


def _as(role: str, lines: Sequence[CodeLine]) -> list[CodeLine]:
    return [line._replace(role=role) for line in lines]
