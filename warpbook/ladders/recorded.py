"""What the ladder's directives share: the recording, and the frame round it."""

from collections.abc import Sequence
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import OptionSpec

from warpbook.evidence import AWAITS, RunEvidence
from warpbook.ladders.timings import Ladder
from warpbook.pages.base import BookDirective, run_evidence
from warpbook.pages.markup import provenance, source_link, tag, text_tag
from warpbook.pages.origins import recorded_on
from warpbook.pages.output import mark_as_shown


def recorded_ladder(env: BuildEnvironment, run_id: str) -> tuple[RunEvidence, Ladder | None]:
    """No ladder while the run awaits a GPU. Nothing but a recording is ever a speed."""
    evidence = run_evidence(env, run_id)
    recording = evidence.recording
    return evidence, Ladder.parse(run_id, recording.output.stdout) if recording else None


class LadderDirective(BookDirective):
    """Shows chosen steps of one run's ladder, above a caption."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "case": directives.unchanged_required,
        "steps": lambda names: directives.unchanged_required(names).replace(",", " ").split(),
    }

    def show(self, ladder: Ladder) -> list[nodes.Node]:
        raise NotImplementedError

    def build(self) -> list[nodes.Node]:
        evidence, ladder = recorded_ladder(self.env, self.arguments[0])
        return framed(self, [evidence], self.show(ladder) if ladder else [], self.body())


def origin(evidence: RunEvidence) -> str:
    return recorded_on(evidence.recording) if evidence.recording else AWAITS


def framed(
    directive: BookDirective,
    runs: Sequence[RunEvidence],
    content: Sequence[nodes.Node],
    caption: Sequence[nodes.Node],
) -> list[nodes.Node]:
    """A figure with its caption and sources; with no content, a notice instead."""
    frame = tag("div", "ladder", *(content or [text_tag("p", "awaiting", f"[{AWAITS}]")]))
    if caption:
        frame += tag("div", "ladder-caption", *caption)
    for evidence in {evidence.run.id: evidence for evidence in runs}.values():
        frame += provenance(source_link(evidence.source), f" · {origin(evidence)}")
        mark_as_shown(directive, frame, evidence.run.id)
    return [frame]


def grid(label: str, heads: Sequence[str], rows: Sequence[nodes.Element]) -> nodes.Element:
    """A table that scrolls, by keyboard too, where the screen is narrow."""
    head = tag("tr", "", *(text_tag("th", "", text, scope="col") for text in heads))
    table = tag("table", "", tag("thead", "", head), tag("tbody", "", *rows))
    table["support_smartquotes"] = False
    return tag("div", "ladder-grid", table, tabindex="0", role="group", aria_label=label)


def row(head: str, cells: Sequence[str], classes: str = "") -> nodes.Element:
    others = (text_tag("td", "", cell) for cell in cells)
    return tag("tr", classes, text_tag("th", "", head, scope="row"), *others)
