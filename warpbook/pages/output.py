"""The `output` directive: what a declared run printed."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import OptionSpec

from warpbook.errors import BookError
from warpbook.evidence import AWAITS, RunEvidence
from warpbook.pages.base import BookDirective, note, own_notes, run_evidence
from warpbook.pages.code import CodeLine, Piece, code_block
from warpbook.pages.markup import provenance, source_link, tag, text_tag
from warpbook.pages.origins import where_it_ran
from warpbook.pages.run_buttons import footer, for_output
from warpbook.runs.model import Output
from warpbook.runs.recording import SANITIZER_TOOLS, is_sanitized

MAX_SHOWN_LINES = 400
_VIEWS = ("gpu", "simulator", "check", "sanitizers", *SANITIZER_TOOLS)


def run_anchor(run_id: str) -> str:
    return nodes.make_id(f"run-{run_id}")


def mark_as_shown(directive: BookDirective, node: nodes.Element, run_id: str) -> None:
    """Lets questions link to the first place on the page that shows this run."""
    if run_id not in own_notes(directive.env, "runs"):
        note(directive.env, "runs", run_id)
        node["ids"].append(run_anchor(run_id))


class RunOutput(BookDirective):
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {
        "head": directives.nonnegative_int,
        "tail": directives.nonnegative_int,
        "show": lambda value: directives.choice(value, _VIEWS),
        "caption": directives.unchanged_required,
    }

    def build(self) -> list[nodes.Node]:
        evidence = run_evidence(self.env, self.arguments[0])
        run, view = evidence.run, self.options.get("show", "")
        if view == "sanitizers" or view in SANITIZER_TOOLS:
            origin, lines = "recording", self._sanitizer_lines(evidence, view)
        else:
            origin = "recording" if view == "gpu" else view or evidence.origin_for_now()
            output = evidence.output(origin)
            if output is None and not (origin == "recording" and run.on_gpu):
                raise BookError(f"{run.id} has no '{view}' output; see how it is declared")
            wrapper = []
            if origin == "check" or (origin == "simulator" and (view or run.simulator)):
                wrapper = ["warpsim", *run.simulator] + ["--check"] * (origin == "check")
            lines = self._session(run.command_under(wrapper), output)

        figure = tag("div", "run-output")
        if "caption" in self.options:
            figure += text_tag("p", "listing-caption", *self.inline(self.options["caption"]))
        figure += code_block(lines)
        where = provenance(source_link(evidence.source), f" · {where_it_ran(evidence, origin)}")
        figure += footer(where, for_output(self.env, run.id))
        mark_as_shown(self, figure, run.id)
        return [figure]

    def _sanitizer_lines(self, evidence: RunEvidence, view: str) -> list[CodeLine]:
        run = evidence.run
        if not (run.on_gpu and is_sanitized(run)):
            raise BookError(f"{run.id} is declared not to run under compute-sanitizer")
        lines = []
        for tool in SANITIZER_TOOLS if view == "sanitizers" else [view]:
            report = None
            if evidence.recording:
                # The banner only repeats the command, and the status is not the tool's own.
                said = evidence.recording.sanitizer[tool].stdout
                report = Output(0, [line for line in said if "COMPUTE-SANITIZER" not in line], [])
            lines += self._session(run.command_under(["compute-sanitizer", "--tool", tool]), report)
        return lines

    def _session(self, command: str, output: Output | None) -> list[CodeLine]:
        prompt = CodeLine([Piece("$ ", "gp"), Piece(command, "command")])
        if output is None:
            return [prompt, _remark(f"this output {AWAITS}")]
        lines = [CodeLine([Piece(text)], "go") for text in output.stdout]
        lines += [CodeLine([Piece(text)], "go stderr") for text in output.stderr]
        lines = self._abridged(lines) or [_remark("prints nothing")]
        return [prompt, *lines, *([_remark(f"exit status {output.exit}")] if output.exit else [])]

    def _abridged(self, lines: list[CodeLine]) -> list[CodeLine]:
        head, tail = self.options.get("head", 0), self.options.get("tail", 0)
        left_out = len(lines) - head - tail
        if head + tail > 0 and left_out > 1:
            gap = _remark(f"{left_out:,} more lines")
            lines = [*lines[:head], gap, *lines[head + left_out :]]
        if len(lines) > MAX_SHOWN_LINES:
            raise BookError(
                f"{len(lines):,} lines are more than the {MAX_SHOWN_LINES} that a page shows; "
                "give :head: or :tail:"
            )
        return lines


def _remark(text: str) -> CodeLine:
    return CodeLine([Piece(f"[{text}]")], "gap")


def setup(app: Sphinx) -> None:
    app.add_directive("output", RunOutput)
