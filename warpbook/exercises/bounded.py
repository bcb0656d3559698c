"""Runs a command that may never end, within limits of time, memory and output."""

import contextlib
import math
import os
import select
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

MAX_OUTPUT_BYTES = 16 << 20
MAX_MEMORY_BYTES = 1 << 30
MAX_FILE_BYTES = 64 << 20
_KEPT_AT_EACH_END = 16 << 10
_LOOK_EVERY_S = 0.1


@dataclass
class Ending:
    status: int
    """Negative for a signal."""
    output: str
    """Both streams; the middle of a long one is left out."""
    stopped: str = ""
    """If it was stopped, why: words to follow "since"."""


def run_bounded(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str], seconds: float
) -> Ending:
    """Time spent waiting for a core does not count, so a busy machine fails nobody."""
    # The limit on CPU time matters only if we are killed before we can stop it.
    limits = f"ulimit -c 0; ulimit -f {MAX_FILE_BYTES // 512}; ulimit -t {math.ceil(seconds) + 10}"
    with subprocess.Popen(
        ["sh", "-c", f'{limits}; exec "$@"', "sh", *command],
        cwd=folder,
        env={**environment, "TMPDIR": str(folder)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        output = bytearray()
        try:
            stopped = _follow(process, output, seconds)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return Ending(process.returncode, _shortened(output), stopped)


def _follow(process: subprocess.Popen[bytes], output: bytearray, seconds: float) -> str:
    """Gathers the output until the process ends, or gives a reason to stop it."""
    assert process.stdout
    pipes, asleep_s, looked = [process.stdout.fileno()], 0.0, time.monotonic()
    while True:
        has_ended = process.poll() is not None
        # Once the pipe has closed, the end is moments away.
        patience = 0 if has_ended else _LOOK_EVERY_S if pipes else 0.002
        if select.select(pipes, [], [], patience)[0]:
            chunk = os.read(pipes[0], 1 << 16)
            output += chunk
            pipes = pipes if chunk else []
        elif has_ended:
            return ""
        if len(output) > MAX_OUTPUT_BYTES:
            return f"it printed more than {MAX_OUTPUT_BYTES >> 20} MiB"
        if time.monotonic() - looked < _LOOK_EVERY_S:
            continue
        looked, members = time.monotonic(), list(_members(process.pid))
        asleep_s += 0 if any(member.is_awake for member in members) else _LOOK_EVERY_S
        if sum(member.bytes for member in members) > MAX_MEMORY_BYTES:
            return f"it took more than {MAX_MEMORY_BYTES >> 30} GiB of memory"
        if max(asleep_s, sum(member.cpu_s for member in members)) > seconds:
            return f"it had not ended after {seconds:g} s"


class _Member(NamedTuple):
    is_awake: bool
    cpu_s: float
    """With that of the children that it has waited for."""
    bytes: int


def _members(session: int) -> Iterator[_Member]:
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with contextlib.suppress(OSError):  # It has just ended.
            if os.getsid(int(name)) == session:
                # See proc_pid_stat(5); these are the fields from the third on.
                fields = Path("/proc", name, "stat").read_bytes().rpartition(b")")[2].split()
                yield _Member(
                    fields[0] in (b"R", b"D"),
                    sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK"),
                    int(fields[21]) * os.sysconf("SC_PAGE_SIZE"),
                )


def _shortened(output: bytearray) -> str:
    if (left_out := len(output) - 2 * _KEPT_AT_EACH_END) > 0:
        output[_KEPT_AT_EACH_END:-_KEPT_AT_EACH_END] = f"\n[{left_out:,} bytes]\n".encode()
    return output.decode(errors="replace")
