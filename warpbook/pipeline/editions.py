"""Replaces what is published in one step, so that nobody sees two editions mixed."""

import ctypes
import os
import shutil
from pathlib import Path

from warpbook.files import mirror

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def replace_file(source: Path, target: Path) -> Path:
    return Path(shutil.copy(source, _spare(target))).replace(target)


def replace_folder(source: Path, target: Path) -> None:
    """Brings the edition before last up to date, which is quick, and swaps it in."""
    target = target.resolve()
    spare = _spare(target)
    mirror(source, spare)
    if not target.exists():
        spare.rename(target)
    elif not _exchange(spare, target):
        # NFS and Windows drives cannot swap. There the folder is missing for an instant.
        shutil.rmtree(aside := _spare(spare), ignore_errors=True)
        target.rename(aside)
        spare.rename(target)
        aside.rename(spare)


def _spare(target: Path) -> Path:
    return target.with_name(f".{target.name}.spare")


def _exchange(one: Path, other: Path) -> bool:
    arguments = (_AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other), _RENAME_EXCHANGE)
    return bool(ctypes.CDLL(None).renameat2(*arguments) == 0)
