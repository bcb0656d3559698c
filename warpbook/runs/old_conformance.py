"""Opens the conformance recordings of version 1, which had a layout of their own."""

import json
import re
from collections.abc import Iterable
from typing import Any

ALL_SOURCES = "*"
_LAYOUT = re.compile(
    rb"""//[^\n]*|/\*.*?(?:\*/|\Z)|\s|("(?:\\.|[^"\\\n])*.?|'(?:\\.|[^'\\\n])*.?)""", re.S
)


def migrated(data: dict[str, Any]) -> dict[str, Any]:
    """Each section becomes a line of output. Any other recording is returned as it is."""
    if "sections" not in data:
        return data
    lines = [json.dumps(section, separators=(",", ":")) for section in data["sections"]]
    kept = {key: data[key] for key in ("gpu", "driver", "toolkit", "date", "command")}
    return kept | {
        "flags": [],
        "sources": {ALL_SOURCES: data["sources"]},
        "cited": [],
        "output": {"exit": 0, "stdout": lines, "stderr": []},
        "sanitizer": {},
    }


def hash_of(texts: Iterable[str]) -> str:
    """FNV-1a of the sources, without their comments and white space."""
    value = 0xCBF29CE484222325
    for essence in sorted(_LAYOUT.sub(rb"\1", text.encode()) for text in texts):
        for byte in essence + b"\n":
            value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"
