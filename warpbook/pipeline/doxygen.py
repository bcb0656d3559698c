"""Runs Doxygen over the headers, and reads the symbols that it found."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from warpbook.errors import BookError
from warpbook.files import read_source, remove_others, write_if_changed
from warpbook.pipeline.tools import require
from warpbook.project import Project
from warpbook.source.outline import function_around
from warpbook.steps import Step

_DOXYFILE = Path(__file__).with_name("Doxyfile")
_NEEDS_COMMENT = {"function", "class", "struct"}
# Doxygen closes the bracket of `void (*name)(int)` before the name; Breathe needs it after.
_FUNCTION_POINTER = re.compile(r"(?<=\(\*)\)(</type>\s*<definition>.*</definition>\s*<argsstring>)")
# Doxygen pads a value that starts on the line after its `=`; Breathe then adds a second `=`.
_PADDING = re.compile(r"(?<=<initializer>)\s+")
_MEMBER = re.compile(r"<memberdef .*?</memberdef>", re.S)
_KERNEL_ATTRIBUTE = re.compile(r"__(?:launch_bounds|maxnreg)__\s*\(")


@dataclass(frozen=True)
class Symbol:
    name: str
    """With its namespaces and classes."""
    kind: str
    anchor: str
    file: str
    first_line: int
    last_line: int
    scope: str
    """The kind of what declares it: namespace, file, class or struct."""
    xml: bytes
    """All that Doxygen says of it."""

    @property
    def topic(self) -> str:
        return self.file.split("/")[1]


def headers(project: Project) -> list[Path]:
    """Those that the reference covers: all but the exercises' solutions."""
    return [
        path
        for folder in (project.snapshot / "code" / f.name for f in project.topic_folders())
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".cuh", ".h", ".hpp")
        and "exercises" not in path.relative_to(folder).parts
    ]


def run_doxygen(project: Project) -> None:
    inputs = headers(project)
    step = Step(project.step("doxygen"), [*inputs, _DOXYFILE, Path(__file__)])
    if step.is_done():
        return
    with tempfile.TemporaryDirectory() as folder:
        names = " ".join(f'"{path.relative_to(project.snapshot)}"' for path in inputs)
        settings = Path(folder, "Doxyfile")
        settings.write_text(
            f'{_DOXYFILE.read_text()}OUTPUT_DIRECTORY = "{folder}"\nINPUT = {names or settings}\n'
        )
        done = subprocess.run(
            [require("doxygen"), settings], cwd=project.snapshot, capture_output=True, text=True
        )
        if done.returncode != 0:
            warnings = done.stderr.replace(f"{project.snapshot}/", "")
            raise BookError(f"Doxygen has warnings:\n{warnings}")
        made = {project.doxygen_xml / path.name: path for path in Path(folder).glob("xml/*.xml")}
        for target, path in made.items():
            xml = _PADDING.sub("", path.read_text("utf-8"))
            xml = _MEMBER.sub(lambda member: _with_specifiers(project, member[0]), xml)
            write_if_changed(target, _FUNCTION_POINTER.sub(r"\1)", xml))
        remove_others(project.doxygen_xml, made)
    step.finish()


def _with_specifiers(project: Project, member: str) -> str:
    """Puts into a member's type what Breathe overlooks, and what Doxygen cannot parse."""
    element = ElementTree.fromstring(member)
    type_words = [word for part in element.iterfind("type") for word in part.itertext()]
    words, location = " ".join(type_words).split(), element.findall("location")[0].attrib
    if element.get("constexpr") == "yes" and "constexpr" not in words:
        member = member.replace("<type>", "<type>constexpr ", 1)
    if "__global__" in words:
        text = read_source(project.snapshot / location["file"])
        span = function_around(text, int(location["line"]))
        declaration = " ".join(" ".join(text.split("\n")[span.start - 1 : span.stop - 1]).split())
        for attribute in _KERNEL_ATTRIBUTE.finditer(declaration.partition("{")[0]):
            whole = _to_closing_bracket(declaration[attribute.start() :])
            member = member.replace("</type>", f" {escape(whole)}</type>", 1)
    return member


def _to_closing_bracket(text: str) -> str:
    ends = (bracket.end() for bracket in re.finditer(r"\)", text))
    return text[: next(end for end in ends if text.count("(", 0, end) == text.count(")", 0, end))]


def read_symbols(project: Project) -> list[Symbol]:
    found: dict[str, Symbol] = {}
    for path in sorted(project.doxygen_xml.glob("*.xml")):
        for compound in ElementTree.parse(path).iterfind("compounddef"):
            found |= {symbol.anchor: symbol for symbol in _symbols(compound)}
    return list(found.values())


def _symbols(compound: ElementTree.Element) -> Iterator[Symbol]:
    kind, name = compound.attrib["kind"], compound.findtext("compoundname", "")
    if kind not in ("namespace", "file", "class", "struct") or "anonymous_namespace" in name:
        return
    if kind in ("class", "struct") and compound.get("prot") == "public":
        yield _symbol(compound, name, "namespace" if "::" in name else "file")
    for member in compound.iterfind("sectiondef/memberdef[@prot='public']"):
        prefix = "" if kind == "file" else f"{name}::"
        yield _symbol(member, prefix + member.findtext("name", ""), kind)


def _symbol(element: ElementTree.Element, name: str, scope: str) -> Symbol:
    location, kind = element.findall("location")[0].attrib, element.attrib["kind"]
    words = element.findall("briefdescription/*") + element.findall("detaileddescription/*")
    if not words and kind in _NEEDS_COMMENT and scope in ("namespace", "file"):
        raise BookError(
            f"{location['file']}:{location['line']}: {name} has no /// comment "
            "for the API reference"
        )
    first = int(location["line"])
    last = max(first, int(location.get("bodyend", 0)))
    return Symbol(
        name,
        kind,
        element.attrib["id"],
        location["file"],
        first,
        last,
        scope,
        ElementTree.tostring(element),
    )
