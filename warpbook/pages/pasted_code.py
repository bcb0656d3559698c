"""Refuses CUDA and C++ that were typed into a chapter, where nothing would test them."""

import re
import unicodedata
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from warpbook.files import read_source
from warpbook.pages.base import logger
from warpbook.pages.code import Code
from warpbook.pages.markup import Tag
from warpbook.source import recognise

_LANGUAGES = {"cuda", "cu", "c", "cpp", "c++", "ptx"}
# Their statements look like C++'s.
_LOOKALIKES = {"js", "javascript", "ts", "typescript", "java", "rust", "csharp", "matlab", "perl"}
_INCLUDED = (".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".ptx")
_OWN_DRAWINGS = {"drawing", "ladder-chart"}
_ENDS_A_LINE = "br, p, div, pre, li, tr, td, th, text, textarea"
_MANUAL = "docs/"


def _block_is_code(block: nodes.Element, default_language: str) -> bool:
    languages = {str(block.get("language", default_language)).lower(), *block["classes"]}
    text = _as_seen(block.astext())
    return (
        bool(languages & _LANGUAGES)
        or recognise.mentions_cuda(text)
        or recognise.has_cpp(text)
        or (not languages & _LOOKALIKES and recognise.has_statement(text))
    )


def _markup_is_code(markup: str) -> bool:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<div>{markup}</div>", "html.parser")
    # A script or an attribute may show its text, but may as well hold JavaScript.
    unseen = [script.extract().get_text() for script in page.select("script, style")]
    unseen += [str(value) for element in page.select("*") for value in element.attrs.values()]
    for element in page.select(_ENDS_A_LINE):
        element.insert_before("\n")
        element.insert_after("\n")
    text = _as_seen(page.get_text())
    return (
        any(map(recognise.has_cuda_statement, [text, *unseen]))
        or recognise.has_cpp(text)
        or recognise.has_statement(text)
    )


def _as_seen(text: str) -> str:
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def _is_code(node: nodes.Element, default_language: str) -> bool:
    if isinstance(node, Code) or not isinstance(node, nodes.TextElement | nodes.line_block):
        return False
    if str(node.get("source", node.source)).endswith(_INCLUDED):
        return True
    if isinstance(node, nodes.raw):
        drawn = isinstance(node.parent, Tag) and _OWN_DRAWINGS & set(node.parent["classes"])
        return not drawn and _markup_is_code(node.astext())
    if isinstance(node, nodes.literal_block | nodes.doctest_block | nodes.line_block):
        return _block_is_code(node, default_language)
    # A sentence may quote a line, but not a whole kernel.
    return not isinstance(node, nodes.comment) and recognise.defines_kernel(node.astext())


def _place(node: nodes.Element, chapter: Path) -> str:
    """The line that holds the code, or else the one that brings in its file."""
    holder = node
    while holder.line is None and holder.parent is not None:
        holder = holder.parent
    source = Path(node.get("source") or holder.source or chapter)
    if source.suffix != ".rst":
        for number, line in enumerate(read_source(chapter).split("\n"), 1):
            if re.search(rf"(include::|:file:)\s+(.*/)?{re.escape(source.name)}\s*$", line):
                return f"{chapter}:{number}"
    return f"{holder.source or chapter}:{holder.line or 1}"


def _refuse(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname.startswith(_MANUAL):
        return
    language, places = app.config.highlight_language, []
    for node in doctree.findall(nodes.Element):
        if isinstance(node, addnodes.highlightlang):
            language = node["lang"]
        elif _is_code(node, language):
            places.append(_place(node, app.env.doc2path(app.env.docname)))
    for place in dict.fromkeys(places):
        logger.error(
            "CUDA or C++ in a chapter is tested by nothing; "
            "put it under code/ and show it with '.. listing::'",
            location=place,
        )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _refuse)
