"""compile, test, and publish the book to build/html"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from warpbook.errors import BookError
from warpbook.exercises.students import write_students_copy
from warpbook.files import exclusively
from warpbook.pipeline.compile import compile_targets, configure
from warpbook.pipeline.downloads import prepare_downloads
from warpbook.pipeline.doxygen import run_doxygen
from warpbook.pipeline.gather import gather
from warpbook.pipeline.page_data import prepare_page_data
from warpbook.pipeline.publish import publish_epub, publish_html
from warpbook.pipeline.snapshot import require_unchanged, take_snapshot
from warpbook.pipeline.tools import say
from warpbook.pipeline.verify import verify
from warpbook.playground.tools import build_tools
from warpbook.project import Project
from warpbook.runs.declarations import Declarations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail if any run awaits a GPU")
    parser.add_argument("--format", choices=("html", "pdf", "epub"), default="html")
    parser.add_argument("--only", nargs="+", metavar="TOPIC", help="preview just these chapters")
    parser.add_argument("--no-playground", action="store_true", help="leave the playground out")


def build(
    project: Project,
    declarations: Declarations,
    form: str = "html",
    *,
    strict: bool = False,
    retest: bool = False,
    playground: bool = True,
) -> Path:
    take_snapshot(project, declarations)
    try:
        compile_targets(project, "book_programs")
        # Meanwhile, since the next steps seldom use every core.
        with ThreadPoolExecutor(1) as pool:
            is_wanted = playground and form == "html" and not project.only
            tools = pool.submit(lambda: build_tools(project) if is_wanted else None)
            verify(project, declarations, everything=retest)
            run_doxygen(project)
            awaiting = gather(project, declarations)
    finally:
        require_unchanged(project)  # It may be why one of those failed.
    if awaiting and strict:
        raise BookError("\n".join(["--strict needs './book record' on a GPU:", *awaiting]))
    if awaiting:
        say(f"runs that await a GPU: {len(awaiting)}; their pages say so, and --strict lists them")
    if form == "pdf":
        from warpbook.pipeline.pdf import publish_pdf

        return publish_pdf(project)
    if form == "epub":
        return publish_epub(project)
    prepare_downloads(project, declarations)
    prepare_page_data(project, declarations)
    return publish_html(project, tools.result())


def main(project: Project, arguments: argparse.Namespace) -> None:
    # `serve` may be building in the same folder.
    with exclusively(project.state / "build.lock"):
        declarations = configure(project)
        written = build(
            project,
            declarations,
            arguments.format,
            strict=arguments.strict,
            playground=not arguments.no_playground,
        )
        if copy := write_students_copy(project, declarations):
            say(f"wrote the students' copy to {copy}")
    say(f"wrote {written}")
