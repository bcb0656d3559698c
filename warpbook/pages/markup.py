"""Nodes for the HTML that docutils has no node for."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

_VOID_TAGS = {"input"}
# What a reader cannot unfold or select.
_ON_PAPER = {"details": "div", "summary": "p", "fieldset": "div", "legend": "p"}


class Tag(nodes.General, nodes.Element):
    """Any HTML element. Its attributes and children are escaped as usual."""


class TextTag(nodes.General, nodes.TextElement):
    """An HTML element that holds a run of text."""


class SourceLink(nodes.Inline, nodes.TextElement):
    """A link to the page that shows a whole file."""


def tag(name: str, classes: str, /, *children: nodes.Node, **attributes: str) -> Tag:
    return Tag("", *children, tag=name, classes=classes.split(), html=attributes)


def text_tag(name: str, classes: str, /, *children: nodes.Node | str, **attributes: str) -> TextTag:
    parts = [nodes.Text(child) if isinstance(child, str) else child for child in children]
    return TextTag("", "", *parts, tag=name, classes=classes.split(), html=attributes)


def folded(summary: str, classes: str, *children: nodes.Node) -> Tag:
    return tag("details", classes, text_tag("summary", "", summary), *children)


def source_link(file: str, line: int | None = None, words: str = "") -> SourceLink:
    return SourceLink("", words or file, file=file, fragment=f"#L{line}" if line else "")


def provenance(*parts: nodes.Node | str) -> TextTag:
    """The quiet line that says where something ran."""
    line = text_tag("p", "provenance", *parts)
    line["support_smartquotes"] = False
    return line


def source_page(file: str) -> str:
    return f"source/{file}"


def _tag_name(html: HTML5Translator, node: Tag | TextTag) -> str:
    name: str = node["tag"]
    return name if html.builder.name == "html" else _ON_PAPER.get(name, name)


def _open_tag(html: HTML5Translator, node: Tag | TextTag) -> None:
    attributes = {name.replace("_", "-"): value for name, value in node["html"].items()}
    name = _tag_name(html, node)
    if name != node["tag"]:
        attributes["class"] = node["tag"]
    html.body.append(html.starttag(node, name, "", name in _VOID_TAGS, **attributes))


def _close_tag(html: HTML5Translator, node: Tag | TextTag) -> None:
    if node["tag"] not in _VOID_TAGS:
        html.body.append(f"</{_tag_name(html, node)}>")


def _open_link(html: HTML5Translator, node: SourceLink) -> None:
    if html.builder.name == "html":
        uri = html.builder.get_relative_uri(html.builder.current_docname, source_page(node["file"]))
        html.body.append(f'<a class="source-link" href="{escape(uri + node["fragment"])}">')


def _close_link(html: HTML5Translator, node: SourceLink) -> None:
    if html.builder.name == "html":
        html.body.append("</a>")


def setup(app: Sphinx) -> None:
    app.add_node(Tag, html=(_open_tag, _close_tag))
    app.add_node(TextTag, html=(_open_tag, _close_tag))
    app.add_node(SourceLink, html=(_open_link, _close_link))
