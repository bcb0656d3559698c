"""How many tests passed, failed and were skipped."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from warpbook.errors import BookError
from warpbook.pipeline.tools import say


@dataclass(frozen=True)
class Tally:
    passed: int = 0
    failed: int = 0
    skipped: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.passed + other.passed, self.failed + other.failed, self.skipped + other.skipped
        )

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"


def counted(run_tests: Callable[[Path], None]) -> Tally:
    """Calls `run_tests` with the name of a JUnit file to write, and counts what that holds."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "junit.xml")
        try:
            run_tests(report)
        except BookError as error:
            say(f"error: {error}")
            tally = _read(report) if report.is_file() else Tally()
            # A runner can fail with no test to blame, as when it finds none.
            return tally if tally.failed else tally + Tally(failed=1)
        return _read(report)


def _read(report: Path) -> Tally:
    tally = Tally()
    for case in ElementTree.parse(report).iter("testcase"):
        marks = {child.tag for child in case}
        if marks & {"failure", "error"}:
            tally += Tally(failed=1)
        elif "skipped" in marks or case.get("status") == "disabled":
            tally += Tally(skipped=1)
        else:
            tally += Tally(passed=1)
    return tally
