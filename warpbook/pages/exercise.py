"""The `exercise` directive: a task, its skeleton, its hints, and its folded, tested solution."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import OptionSpec

from warpbook.pages.base import BookDirective, require_evidence
from warpbook.pages.code import CodeLine, Piece, code_block, highlight
from warpbook.pages.difference import difference
from warpbook.pages.listing import Excerpt
from warpbook.pages.markup import folded, tag, text_tag
from warpbook.pages.run_buttons import not_in_page, page_data
from warpbook.runs.model import Exercise as Declared

_DIFF_CONTEXT = 5


class Exercise(BookDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {"title": directives.unchanged_required}

    def build(self) -> list[nodes.Node]:
        self.assert_has_content()
        name = self.arguments[0]
        declared = Declared(**require_evidence(self.env, "exercises", name))
        text = require_evidence(self.env, "skeletons", name)
        skeleton = [CodeLine(pieces) for pieces in highlight(text, {})]
        title = self.inline(self.options.get("title", name))
        box = tag("div", "callout exercise", text_tag("p", "callout-title", "Exercise: ", *title))
        box["ids"].append(nodes.make_id(f"exercise-{name}"))

        body = self.body()
        hints = [node for node in body if isinstance(node, nodes.hint)]
        box += [node for node in body if not isinstance(node, nodes.hint)]
        box += self._ways_to_attempt(name, skeleton)
        for number, hint in enumerate(hints, 1):
            box += folded(
                f"Hint {number}" if len(hints) > 1 else "Hint", "hint-fold", *hint.children
            )
        if self.config.warpbook_solutions and not declared.unsolved:
            box += folded("Solution", "solution", self._changes(skeleton, declared.solution))
        return [box]

    def _ways_to_attempt(self, name: str, skeleton: list[CodeLine]) -> list[nodes.Node]:
        shown = tag("div", "listing skeleton", code_block(skeleton))
        terminal = [
            nodes.paragraph(
                "",
                "The first time, this writes ",
                nodes.literal("", f"attempts/{name}.cuh"),
                nodes.Text(" for you to edit; after that, it grades your work."),
            ),
            code_block([CodeLine([Piece("$ ", "gp"), Piece(f"./book check {name}", "command")])]),
        ]
        why_not = page_data(self.env, f"exercises/{name}")
        if why_not is None:
            return [shown, *terminal]
        if why_not:
            return [shown, not_in_page(why_not, "Use a terminal."), *terminal]
        button = text_tag("button", "book-button edit-button", "Edit and check", type="button")
        attempt = tag("div", "attempt", shown, button, data_exercise=name)
        return [attempt, folded("In a terminal", "in-terminal", *terminal)]

    def _changes(self, skeleton: list[CodeLine], file: str) -> nodes.Element:
        solution = Excerpt(self.env, file, None)
        context = None if "epub" in self.env.app.tags else _DIFF_CONTEXT
        lines = difference(skeleton, solution.lines(solution.span), context)
        figure = solution.figure(lines, detail=", as changed from the skeleton")
        figure["classes"].append("diff")
        return figure


def setup(app: Sphinx) -> None:
    app.add_directive("exercise", Exercise)
