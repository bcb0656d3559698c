"""Reading users' files, and writing ours so that unchanged ones keep their age."""

import fcntl
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from warpbook.errors import BookError

MAX_SOURCE_BYTES = 4 << 20


def read_source(path: Path) -> str:
    """The text of a UTF-8 file, without a BOM and with plain line ends."""
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise BookError(f"{path}: larger than the limit of {MAX_SOURCE_BYTES >> 20} MiB")
    data = path.read_bytes()
    if b"\0" in data:
        # UTF-16 and UTF-32 have a NUL in every line end, and with no BOM may pass for UTF-8.
        if data.count(b"\0") >= data.count(b"\n"):
            raise BookError(f"{path}:1: this looks like UTF-16 or UTF-32; save it as UTF-8")
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise BookError(f"{path}:{line}: a NUL byte; remove it, or save the file again as UTF-8")
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BookError(f"{path}:{line}: not UTF-8; save it as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        raise BookError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (UnicodeDecodeError, RecursionError) as error:
        raise BookError(f"{path}: not valid JSON: {error}") from None


def write_if_changed(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)


def write_json(path: Path, value: object) -> None:
    write_if_changed(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def files_under(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        yield from (Path(parent, name) for name in names)


def remove_others(folder: Path, keep: Iterable[Path]) -> None:
    for path in set(files_under(folder)).difference(keep):
        path.unlink()


def mirror(source: Path, target: Path) -> None:
    """Makes `target` a copy of `source`, touching only the files that differ."""
    wanted, present = _listing(source), _listing(target)
    for name, _ in wanted.items() - present.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source / name, target / name)
    for name in present.keys() - wanted.keys():
        (target / name).unlink()


def _listing(folder: Path) -> dict[str, tuple[int, int]]:
    """Each file's age and size. Names are text, as thousands of Paths are slow."""
    paths = (f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names)
    return {path.removeprefix(f"{folder}/"): _age_and_size(path) for path in paths}


@contextmanager
def exclusively(lock: Path) -> Iterator[None]:
    """Waits until no other process holds `lock`."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    with lock.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _age_and_size(path: Path | str) -> tuple[int, int]:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return (0, 0)
    return (status.st_mtime_ns, status.st_size)
