"""The `exercise` directive: a task, its hints, and its folded, tested solution."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import OptionSpec

from warpbook.pages.base import BookDirective, require_evidence
from warpbook.pages.code import CodeLine, Piece, code_block
from warpbook.pages.listing import Excerpt
from warpbook.pages.markup import folded, tag, text_tag
from warpbook.runs.model import Exercise as Declared


class Exercise(BookDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {"title": directives.unchanged_required}

    def build(self) -> list[nodes.Node]:
        self.assert_has_content()
        name = self.arguments[0]
        declared = Declared(**require_evidence(self.env, "exercises", name))
        title = self.inline(self.options.get("title", name))
        box = tag("div", "callout exercise", text_tag("p", "callout-title", "Exercise: ", *title))
        box["ids"].append(nodes.make_id(f"exercise-{name}"))

        body = self.body()
        hints = [node for node in body if isinstance(node, nodes.hint)]
        box += [node for node in body if not isinstance(node, nodes.hint)]
        box += nodes.paragraph(
            "",
            "The first time, this writes ",
            nodes.literal("", f"attempts/{name}.cuh"),
            nodes.Text(" for you to edit; after that, it grades your work."),
        )
        box += code_block([CodeLine([Piece("$ ", "gp"), Piece(f"./book check {name}", "command")])])
        for number, hint in enumerate(hints, 1):
            box += folded(
                f"Hint {number}" if len(hints) > 1 else "Hint", "hint-fold", *hint.children
            )
        solution = Excerpt(self.env, declared.solution, None)
        box += folded("Solution", "solution", solution.figure(solution.with_context()))
        return [box]


def setup(app: Sphinx) -> None:
    app.add_directive("exercise", Exercise)
