"""The Run button of a listing, an output or a source page, or why it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment

from warpbook.evidence import PageFile, PageRun
from warpbook.files import read_json
from warpbook.pages.base import project_of
from warpbook.pages.markup import TextTag, source_link, text_tag
from warpbook.pages.running import book_command


@dataclass
class Choice:
    chosen: PageRun
    remark: str = ""
    """What the reader should know of a run that the page can make."""


def choose_run(name: str, file: PageFile, lines: Sequence[int]) -> Choice | None:
    """The run that best shows these lines. None if only exercises' graders compile them."""
    wanted, topic = set(lines), name.split("/")[1]
    runs = [entry for entry in file.runs if entry[0].kind != "exercise"]

    def merit(entry: tuple[PageRun, list[int], list[int]]) -> tuple[int, ...]:
        page_run, ran, _ = entry
        run, reached = page_run.run, len(wanted.intersection(ran))
        is_sound = not (run.fault or run.unchecked or run.exit)
        plain = (not run.shell, not run.simulator)
        return reached > 0, page_run.topic == topic, is_sound, reached, *plain

    offered = max((entry for entry in runs if not entry[0].why_not), key=merit, default=None)
    has_code = any(not wanted.isdisjoint([*ran, *missed]) for _, ran, missed in runs)
    if offered and (not has_code or not wanted.isdisjoint(offered[1])):
        return Choice(offered[0])
    if offered:
        return Choice(offered[0], "With these arguments, the program does not reach these lines.")
    others = [entry for entry in runs if entry[0].kind == "program"] or runs
    return Choice(max(others, key=merit)[0]) if others else None


def button_data(choice: Choice, file: str = "", lines: Sequence[int] = ()) -> dict[str, str]:
    """What playground/page/main.ts reads from a button."""
    run = choice.chosen.run
    data = {"program": run.program, "run": run.name, "file": file, "remark": choice.remark}
    data["lines"] = f"{lines[0]}-{lines[-1]}" if lines else ""
    return {f"data-{key}": value for key, value in data.items() if value}


def page_data(env: BuildEnvironment, name: str) -> Any:
    """None in a book with no playground. The current page now depends on it."""
    if not env.config.warpbook_playground:
        return None
    path = project_of(env.srcdir, env.config).page_data(name)
    env.note_dependency(path)
    return read_json(path) if path.is_file() else None


def for_listing(env: BuildEnvironment, name: str, lines: Sequence[int]) -> list[nodes.Node]:
    data = page_data(env, f"files/{name}")
    if data is None:
        return []
    choice = choose_run(name, PageFile.from_json(data), lines)
    if choice is None:
        return [not_in_page("it is part of an exercise", "Use Check under that exercise.")]
    return [_control(choice, button_data(choice, name, lines))]


def for_output(env: BuildEnvironment, run_id: str, *, profile: bool = False) -> list[nodes.Node]:
    data = page_data(env, f"runs/{run_id}")
    if data is None:
        return []
    choice = Choice(PageRun.from_json(data))
    if choice.chosen.run.shell:
        choice.remark = (
            "The page has no shell, so it starts the program once and shows all it prints."
        )
    attributes = button_data(choice) | ({"data-action": "profile"} if profile else {})
    return [_control(choice, attributes)]


def footer(quiet_line: nodes.Node, control: Sequence[nodes.Node]) -> list[nodes.Node]:
    """A button floats beside the quiet line, and so precedes it; a reason follows it."""
    is_button = any(isinstance(node, TextTag) and node["tag"] == "button" for node in control)
    return [*control, quiet_line] if is_button else [quiet_line, *control]


def not_in_page(why: str, *advice: nodes.Node | str) -> nodes.Element:
    line = text_tag("p", "not-in-page", f"This does not run in the page: {why}. ", *advice)
    line["support_smartquotes"] = False
    return line


def _control(choice: Choice, data: dict[str, str]) -> nodes.Element:
    if choice.chosen.why_not:
        return not_in_page(choice.chosen.why_not, *_instead(choice.chosen))
    label = {"aria-label": f"Run {choice.chosen.run.program}"}
    return text_tag("button", "book-button run-button", "Run", type="button", **label, **data)


def _instead(page_run: PageRun) -> list[nodes.Node | str]:
    run = page_run.run
    if page_run.kind != "program":
        return [nodes.literal("", "./book build"), " runs it."]
    if not run.starts_program:
        return ["Type the command in the book's folder, with CUDA's tools on the PATH."]
    if run.shell:
        link = source_link(page_run.source, words="The program's page")
        return [link, " says how to build it and run it in a terminal."]
    return ["In a terminal, use ", nodes.literal("", book_command(run)), "."]
