"""What the chapters say of a recording is asserted, so another recording cannot belie it."""

import re

import pytest
from books import BUILD, ROOT

from warpbook.runs.declarations import load_declarations
from warpbook.runs.execute import unmet_expectations
from warpbook.runs.model import Output

PROSE = "".join(path.read_text() for path in (ROOT / "chapters").glob("*.rst"))
SHARING = """grid A began on SM: 5
  blocks of A that changed SM: 0
grid B began on SM: 5
  blocks of B that changed SM: 0
A0 and B0 both running: 0.00 ms
verdict: taking turns
MPS in use: no"""


@pytest.fixture(scope="module")
def runs():
    return {run.id: run for _, run in load_declarations(BUILD).runs()}


def test_every_recorded_output_that_a_chapter_shows_is_asserted(runs):
    shown = re.findall(r"\.\. (?:output|timeline|ladder-\w+):: (\S+)\n(?!   :show: check)", PROSE)
    recorded = [runs[name] for name in set(shown) if runs[name].varies and runs[name].on_gpu]
    claimed = re.findall(r"\.\. claim:: (\S+)", PROSE)
    assert len(recorded) > 50
    assert [r.id for r in recorded if not (r.stdout or r.gpu_stdout or r.id in claimed)] == []


@pytest.mark.parametrize(
    ("run_id", "printed", "old", "new"),
    [
        ("sharing/processes", SHARING, "taking turns", "side by side"),
        ("sharing/processes_ten", SHARING, "taking turns", "side by side"),
        ("sharing/processes", SHARING, "MPS in use: no", "MPS in use: yes"),
        ("which_sm/one", "block 0 is on SM 5 .\n" * 3, "SM 5", "SM 6"),
        ("mistakes/across_blocks", "across-blocks: right", "right", "element 0"),
        ("ring/unsafe", "32 of 32 lanes", "32", "31"),
    ],
)
def test_another_verdict_is_refused(runs, run_id, printed, old, new):
    def unmet(text):
        return unmet_expectations(runs[run_id], Output(0, text.splitlines(), []), recorded=True)

    assert not unmet(printed)
    assert unmet(printed.replace(old, new, 1))
