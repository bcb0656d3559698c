"""Many attempts' verdicts, for a program or a spreadsheet."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from warpbook.exercises.grade import Verdict

VERSION = 1
# A spreadsheet may drop white space and control characters before it looks for a formula.
_FORMULA_START = re.compile(r"\s*[=+\-@\x00-\x1f\x7f-\x9f\uff1d\uff0b\uff0d\uff20]")

Marks = Iterable[tuple[Path, Verdict]]


def as_json(exercise: str, marks: Marks) -> str:
    table = {"version": VERSION, "exercise": exercise, "attempts": _rows(marks)}
    return json.dumps(table, indent=1) + "\n"


def as_csv(exercise: str, marks: Marks) -> str:
    text = io.StringIO()
    # Quoted, since some spreadsheets also start a cell at a semicolon or a tab.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["exercise", "file", "outcome", "details"])
    for row in _rows(marks):
        writer.writerow(map(_as_text, (exercise, *row.values())))
    return text.getvalue()


def readable(text: str | Path) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(text).decode(errors="replace")


def _rows(marks: Marks) -> list[dict[str, str]]:
    return [
        {"file": readable(path), "outcome": verdict.outcome, "details": readable(verdict.details)}
        for path, verdict in marks
    ]


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA_START.match(cell) else cell
