"""The test of a `warpbook_recording`: `compare BUILD PROGRAM/RUN COMMAND...`.

The command holds something to the recording, and exits with 77 if it could not compare it all.
"""

import subprocess
import sys
from pathlib import Path

from warpbook.errors import BookError
from warpbook.project import Project
from warpbook.runs.declarations import load_declarations
from warpbook.runs.recording import judge_recording
from warpbook.runs.result import SKIPPED
from warpbook.source.tree import SourceTree


def main(build: Path, run_id: str, command: list[str]) -> int:
    declarations = load_declarations(build, only_program="")
    program, run = next(pair for pair in declarations.gpu_runs() if pair[1].id == run_id)
    project = Project(declarations.root, build)
    path = project.recording(run_id)
    recording, why = judge_recording(path, program, run, SourceTree(project.root))
    status = subprocess.run(command).returncode if path.is_file() else SKIPPED
    if status not in (0, SKIPPED):
        return 1
    if recording is None:
        print(f"skipped: {run_id} awaits a GPU run, since {why}")
        return SKIPPED
    if status == SKIPPED:
        raise BookError(f"{run.place}: {path} is current, so all of it must be compared")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
    except BookError as error:
        sys.exit(str(error))
