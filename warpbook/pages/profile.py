"""The `profile` directive: a kernel's occupancy and costliest lines, beside its listing."""

import re
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import OptionSpec

from warpbook.errors import BookError
from warpbook.evidence import RunEvidence
from warpbook.figures.trace import WARP_SIZE
from warpbook.pages.base import BookDirective, read_evidence, run_evidence
from warpbook.pages.code import CodeLine, code_block, highlight
from warpbook.pages.listing import Excerpt
from warpbook.pages.markup import provenance, source_link, tag, text_tag
from warpbook.pages.origins import simulated_on
from warpbook.pages.output import mark_as_shown
from warpbook.pages.run_buttons import footer, for_listing, for_output
from warpbook.pages.solutions import is_withheld
from warpbook.runs.profile import Kernel, Line, Profile

_LINES_SHOWN = 3


class ProfileDirective(BookDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "kernel": directives.unchanged_required,
        "lines": directives.positive_int,
        "listing": directives.unchanged_required,
        "region": directives.unchanged_required,
        "says": directives.unchanged_required,
    }

    def build(self) -> list[nodes.Node]:
        evidence = run_evidence(self.env, self.arguments[0])
        kernel = _profile_of(evidence).kernel(self.options.get("kernel", ""))
        lines = kernel.lines_that_matter()[: self.options.get("lines", _LINES_SHOWN)]
        for pattern in self.options.get("says", "").splitlines():
            _require_sentence(pattern, kernel, lines)

        launches = f", over {kernel.launches:,} launches" * (kernel.launches > 1)
        title: list[nodes.Node | str] = ["Profile of ", nodes.literal("", kernel.name), launches]
        panel = tag("div", "profile-panel", text_tag("p", "profile-title", *title))
        panel += text_tag("p", "", " ".join(kernel.sentences))
        panel += _counts(kernel.counts)
        panel += [self._finding(line) for line in lines]
        panel["support_smartquotes"] = False

        frame = tag("div", "profile", *self._listing(kernel, lines), panel)
        if self.content:
            frame += tag("div", "profile-caption", *self.body())
        command = nodes.literal("", evidence.run.command)
        where = provenance(command, f" · counts, not times · {simulated_on(evidence)}")
        frame += footer(where, for_output(self.env, evidence.run.id, profile=True))
        mark_as_shown(self, frame, evidence.run.id)
        return [frame]

    def _listing(self, kernel: Kernel, shown: list[Line]) -> list[nodes.Node]:
        if "listing" not in self.options:
            if "region" in self.options:
                raise BookError(":region: is a part of the file that :listing: names")
            return []
        excerpt = Excerpt(self.env, self.options["listing"], self.options.get("region"))
        ran = {line.line for line in kernel.lines if line.file == excerpt.name}
        if ran.isdisjoint(excerpt.numbers):
            raise BookError(f"{kernel.name} ran no line of this listing of {excerpt.name}")
        wasteful = {line.line for line in shown if line.file == excerpt.name and line.causes}
        marked = [
            line._replace(role="wasteful") if number in wasteful else line
            for number, line in zip(excerpt.numbers, excerpt.lines(excerpt.span), strict=True)
        ]
        return [
            excerpt.figure(marked, control=for_listing(self.env, excerpt.name, excerpt.numbers))
        ]

    def _finding(self, line: Line) -> nodes.Element:
        label = f"{Path(line.file).name}:{line.line}" if line.file else "With no source line"
        if is_withheld(self.env, line.file):
            raise BookError(f"{line.file} is a solution, and book.toml says solutions = false")
        is_ours = line.file and not re.search(r"^/|\.\.", line.file)
        has_page = is_ours and read_evidence(self.env, "files", line.file)
        place = source_link(line.file, line.line, label) if has_page else label
        finding = tag("div", "profile-line", text_tag("p", "profile-place", place))
        if line.code:
            pieces = highlight(f"{line.code}\n", {})[0]
            finding += code_block([CodeLine(pieces, "wasteful" if line.causes else "")])
        finding += _counts(line.counts)
        finding += [text_tag("p", "profile-cause", sentence) for sentence in line.sentences()]
        return finding


def _profile_of(evidence: RunEvidence) -> Profile:
    run = evidence.run
    if not run.profile:
        raise BookError(f"{run.id} keeps no profile; add PROFILE at {run.place}")
    if not evidence.result.profile:
        raise BookError(f"{run.id} has no profile, as it did not run on warpsim")
    return Profile(evidence.result.profile)


def _require_sentence(pattern: str, kernel: Kernel, lines: list[Line]) -> None:
    said = [*kernel.sentences, *(sentence for line in lines for sentence in line.sentences())]
    try:
        if not any(re.search(pattern, sentence) for sentence in said):
            raise BookError(
                f"the profile of {kernel.name} does not say '{pattern}', but: {' '.join(said)}"
            )
    except re.error as error:
        raise BookError(f"bad pattern '{pattern}': {error}") from None


def _counts(counts: dict[str, int]) -> nodes.Element:
    idle = counts["idle_lanes"] / max(counts["instructions"] * WARP_SIZE, 1)
    figures = {
        "requests": f"{counts['requests']:,}",
        "sectors used": f"{counts['sectors_used']:,} of {counts['sectors']:,}",
        "bank conflicts": f"{counts['bank_conflicts']:,}",
        "idle lanes": f"{idle:.1%}".replace(".0%", "%"),
        "atomics": f"{counts['atomics']:,}",
    }
    items = (
        text_tag("li", "", f"{name} ", nodes.strong("", figure)) for name, figure in figures.items()
    )
    return tag("ul", "profile-counts", *items)


def setup(app: Sphinx) -> None:
    app.add_directive("profile", ProfileDirective)
