"""The `listing` directive: a tested file, a region of it, or a step's changes."""

import os
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import OptionSpec

from warpbook.errors import BookError, nearest
from warpbook.evidence import AWAITS, FileEvidence
from warpbook.files import files_under, read_source
from warpbook.pages.base import BookDirective, note, read_evidence
from warpbook.pages.code import CodeLine, code_block, highlight
from warpbook.pages.difference import difference
from warpbook.pages.markup import provenance, source_link, tag, text_tag
from warpbook.pages.mistakes import note_mistake
from warpbook.source.regions import parse_regions

_DIFF_CONTEXT = 3


class Excerpt:
    """Lines of a file that the build has compiled and a test has run."""

    def __init__(self, env: BuildEnvironment, name: str, region: str | None) -> None:
        self.name = name = os.path.normpath(name).lstrip("/")
        path = env.srcdir / name
        env.note_dependency(path)
        if name.startswith("..") or not path.is_file():
            known = [str(p.relative_to(env.srcdir)) for p in files_under(env.srcdir / "code")]
            raise BookError(f"no file '{name}' in the book{nearest(name, known)}")
        self.file = parse_regions(name, read_source(path))
        self.span = self.file.span(region)
        data = read_evidence(env, "files", name)
        if data is None:
            raise BookError(f"no target compiles {name}; include it in a program or a test")
        self.evidence = FileEvidence(**data)
        self.pieces = highlight(self.file.text(), self.evidence.links)
        self.numbers = [self.file.lines[index].number for index in self.span]
        self._require_tested()
        for index in self.span:
            for piece in self.pieces[index]:
                if piece.link:
                    note(env, "uses", piece.link)

    def _require_tested(self) -> None:
        if not self.evidence.has_runs:
            raise BookError(f"no test runs {self.name}; declare a RUN of its program")
        if set(self.numbers) <= set(self.evidence.dead_lines):
            raise BookError(f"{self.name}:{self.numbers[0]}: no target compiles these lines")
        for kernel, first, last in self.evidence.idle_kernels:
            if self._overlaps(first, last):
                raise BookError(f"{self.name}:{first}: no test runs the kernel {kernel}")
        if not (self.evidence.places or self.evidence.awaits_gpu):
            raise BookError(f"no test runs {self.name} here: its runs need warpsim")

    def _overlaps(self, first: int, last: int) -> bool:
        return first <= self.numbers[-1] and self.numbers[0] <= last

    def texts(self) -> list[str]:
        return [self.file.lines[index].text.rstrip() for index in self.span]

    def lines(self, indices: range, role: str = "") -> list[CodeLine]:
        return [CodeLine(self.pieces[index], role) for index in indices]

    def with_context(self, count: int) -> list[CodeLine]:
        before = range(max(self.span.start - count, 0), self.span.start)
        after = range(self.span.stop, min(self.span.stop + count, len(self.pieces)))
        return self.lines(before, "context") + self.lines(self.span) + self.lines(after, "context")

    def changes_from(self, old: "Excerpt", context: int | None) -> list[CodeLine]:
        if old.texts() == self.texts():
            raise BookError(f"{self.name} and {old.name} do not differ here")
        return difference(_trimmed(old.lines(old.span)), _trimmed(self.lines(self.span)), context)

    def where_it_ran(self) -> str:
        places = self.evidence.places
        for first, last, its_places in self.evidence.unseen_kernels:
            if self._overlaps(first, last):
                places = [place for place in places if place in its_places]
        clauses = [f"tested on {' and on '.join(places)}"] if places else []
        return "; ".join(clauses + [AWAITS] * (self.evidence.awaits_gpu or not places))

    def figure(
        self, lines: list[CodeLine], *heading: nodes.Node, detail: str = ""
    ) -> nodes.Element:
        link = source_link(self.name, self.numbers[0])
        quiet_line = provenance(link, f"{detail} · {self.where_it_ran()}")
        block = code_block(_dedented(_trimmed(lines)))
        return tag("div", "listing", *heading, block, *_unfolder(lines), quiet_line)


def _trimmed(lines: list[CodeLine]) -> list[CodeLine]:
    """Without blank lines at either end."""
    filled = [index for index, line in enumerate(lines) if line.text.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else lines


def _dedented(lines: list[CodeLine]) -> list[CodeLine]:
    """Without the indentation that all lines share."""
    texts = [line.text for line in lines if line.text.strip() and line.role != "gap"]
    margin = min((text.removesuffix(text.lstrip()) for text in texts), key=len, default="")
    dedented = []
    for line in lines:
        first = [p._replace(text=p.text.removeprefix(margin)) for p in line.pieces[:1]]
        dedented.append(line._replace(pieces=[*first, *line.pieces[1:]]))
    return dedented


def _unfolder(lines: list[CodeLine]) -> list[nodes.Node]:
    """A box to tick, if any lines are folded. The style sheet does the rest."""
    count = sum(line.role == "folded" for line in lines)
    words = f" Show the {count} hidden lines (Copy always includes them)"
    box = tag("input", "", type="checkbox")
    return [text_tag("label", "unfold", box, words)] if count else []


class Listing(BookDirective):
    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {
        "region": directives.unchanged_required,
        "context": directives.nonnegative_int,
        "diff": directives.unchanged_required,
        "diff-region": directives.unchanged_required,
        "caption": directives.unchanged_required,
        "wrong": directives.unchanged_required,
    }

    def build(self) -> list[nodes.Node]:
        options = self.options
        excerpt = Excerpt(self.env, self.arguments[0], options.get("region"))
        heading = []
        if "caption" in options:
            heading.append(text_tag("p", "listing-caption", *self.inline(options["caption"])))
        if "wrong" in options:
            label = nodes.strong("", "Do not copy: ")
            reason = self.inline(options["wrong"])
            heading.append(text_tag("p", "listing-warning", label, *reason))
            words = "".join(node.astext() for node in reason)
            note_mistake(self.env, excerpt.name, excerpt.numbers, words)

        if "diff" in options or "diff-region" in options:
            old_region = options.get("diff-region", options.get("region"))
            old = Excerpt(self.env, options.get("diff", excerpt.name), old_region)
            on_paper = "epub" in self.env.app.tags  # where nothing could be unfolded
            context = None if on_paper else options.get("context", _DIFF_CONTEXT)
            lines = excerpt.changes_from(old, context)
            base = old_region if old.name == excerpt.name else os.path.basename(old.name)
            figure = excerpt.figure(lines, *heading, detail=f", as changed from {base}")
            figure["classes"].append("diff")
        else:
            figure = excerpt.figure(excerpt.with_context(options.get("context", 0)), *heading)
        figure["classes"] += ["wrong"] * ("wrong" in options)
        return [figure]


def setup(app: Sphinx) -> None:
    app.add_directive("listing", Listing)
