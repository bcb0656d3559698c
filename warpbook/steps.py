"""The one way in which the build remembers that a step need not be done again."""

import hashlib
import os
import time
from collections.abc import Iterable
from pathlib import Path

from warpbook.files import read_json, write_json

Signature = tuple[int, int, int, int]
_digests: dict[tuple[str, Signature], str] = {}


class Step:
    """Done while its settings, and the content of the files it read and wrote, stay the same."""

    def __init__(self, record: Path, inputs: Iterable[Path], *settings: object) -> None:
        self._record, self._inputs = record, list(inputs)
        self._started = time.time_ns()
        self._stamp = stamp(self._inputs, *settings)

    def is_done(self) -> bool:
        if not self._record.is_file():
            return False
        before = read_json(self._record)
        return bool(before["stamp"] == stamp(before["files"], self._stamp))

    def finish(self, *, read: Iterable[Path] = (), wrote: Iterable[Path] = ()) -> None:
        """`read` are the inputs that only doing the step revealed."""
        read = list(read)
        files = sorted(map(str, {*read, *wrote}))
        record = {"files": files, "stamp": stamp(files, self._stamp)}
        # Of a file that was saved meanwhile, the step may have seen either version.
        if any(changed_since(path, self._started) for path in self._inputs + read):
            self._record.unlink(missing_ok=True)
        else:
            write_json(self._record, record)


def stamp(paths: Iterable[Path | str], *settings: object) -> str:
    """A digest of these files' names and contents, whatever their age."""
    state = sorted((name, digest(name)) for name in map(str, paths))
    return hashlib.sha256(repr((state, settings)).encode()).hexdigest()


def digest(path: Path | str) -> str:
    """Empty if there is no such file."""
    key = (str(path), signature(path))
    if key not in _digests:
        try:
            _digests[key] = hashlib.sha256(Path(path).read_bytes()).hexdigest()
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return ""
    return _digests[key]


def signature(path: Path | str) -> Signature:
    """Changes whenever the file is written or replaced: no tool can set the first of these."""
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return (0, 0, 0, 0)
    return (status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino)


def changed_since(path: Path | str, moment_ns: int) -> bool:
    return signature(path)[0] > moment_ns


def own_modules() -> list[Path]:
    """Inputs of whatever a newer warpbook might make differently."""
    return list(Path(__file__).parent.rglob("*.py"))
