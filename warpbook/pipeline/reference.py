"""Writes the API reference's pages, one a topic, as Breathe directives."""

import hashlib
from collections import defaultdict

from warpbook.errors import BookError
from warpbook.files import remove_others, write_if_changed, write_json
from warpbook.pipeline.doxygen import Symbol
from warpbook.project import Project


def write_reference(project: Project, symbols: list[Symbol]) -> None:
    directives: dict[str, dict[str, None]] = defaultdict(dict)
    owners: dict[str, Symbol] = {}
    for symbol in sorted(symbols, key=lambda symbol: (symbol.scope == "file", symbol.file)):
        namespace, nested, _ = symbol.name.partition("::")
        if symbol.scope == "namespace" and nested:
            owner = owners.setdefault(namespace, symbol)
            if owner.topic != symbol.topic:
                raise BookError(
                    f"{symbol.file}: namespace {namespace} belongs to {owner.file}; "
                    "give each topic its own"
                )
            directive = f".. doxygennamespace:: {namespace}\n   :members:\n   :undoc-members:"
        elif symbol.scope == "file":
            directive = f".. doxygen{symbol.kind}:: {symbol.name}"
            directive += "\n   :members:" * (symbol.kind in ("class", "struct"))
        else:
            continue
        directives[symbol.topic][directive] = None

    pages = []
    for topic, body in directives.items():
        title = f"``code/{topic}``"
        pages.append(project.api_pages / f"{topic}.rst")
        # The page changes, and Sphinx reads it again, just when its symbols do.
        digest = hashlib.sha256(b"".join(s.xml for s in symbols if s.topic == topic)).hexdigest()
        places = {
            s.anchor: (s.file, s.first_line, s.last_line) for s in symbols if s.topic == topic
        }
        write_json(project.api_places(topic), places)
        parts = [
            ":tocdepth: 2",
            f".. Generated from {digest}",
            f"{title}\n{'=' * 2 * len(title)}",
            *body,
        ]
        write_if_changed(pages[-1], "\n\n".join(parts) + "\n")
    if not project.only:
        remove_others(project.api_pages, pages)
