"""Starting the programs that a build needs, and installing the optional ones."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from warpbook.errors import BookError


def say(message: str) -> None:
    print(f"book: {message}", file=sys.stderr, flush=True)


def jobs() -> int:
    level = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or "0"
    if not level.isdecimal():
        raise BookError(f"CMAKE_BUILD_PARALLEL_LEVEL must be a number of jobs, not '{level}'")
    return int(level) or len(os.sched_getaffinity(0))


def require(tool: str) -> str:
    path = shutil.which(tool)
    if path is None:
        raise BookError(f"{tool} is not on the PATH; environment.yml lists what a book needs")
    return path


def call(
    command: Sequence[str | Path], failure: str, *, cwd: Path | None = None, quiet: bool = False
) -> None:
    """Runs a tool with its words on stderr; if `quiet`, only when it fails."""
    done = subprocess.run(
        [require(str(command[0])), *command[1:]],
        cwd=cwd,
        stdout=subprocess.PIPE if quiet else 2,
        stderr=subprocess.STDOUT,
    )
    if done.returncode != 0:
        sys.stderr.write((done.stdout or b"").decode(errors="replace"))
        raise BookError(failure)


def install(*packages: str) -> None:
    """Adds conda-forge packages that only some commands need to this environment."""
    metadata = Path(sys.prefix, "conda-meta")
    missing = [name for name in packages if not any(metadata.glob(f"{name}-[0-9]*.json"))]
    if missing:
        conda("install", Path(sys.prefix), ["--freeze-installed", *missing], " ".join(missing))


def conda(verb: str, prefix: Path, arguments: list[str], what: str) -> None:
    program = os.environ.get("WARPBOOK_CONDA")
    if not program:
        raise BookError(f"this needs conda-forge's {what}; run it through ./book")
    say(f"installing {what}")
    command = [program, verb, "--yes", "--prefix", str(prefix)]
    command += ["--override-channels", "--channel", "conda-forge", *arguments]
    # The solver would refuse CUDA 13 beside an older driver, which warpsim does not mind.
    call(["env", "CONDA_OVERRIDE_CUDA=", *command], f"could not install {what}")
