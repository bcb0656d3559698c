"""Runs Sphinx, and replaces the published book only if it has no complaint."""

import atexit
import gc
from pathlib import Path

from warpbook.errors import BookError
from warpbook.files import files_under, read_source
from warpbook.pipeline.editions import replace_file, replace_folder
from warpbook.pipeline.snapshot import require_unchanged
from warpbook.project import Project
from warpbook.steps import stamp


def run_sphinx(project: Project, builder: str, playground: Path | None = None) -> Path:
    """Builds into a folder of the builder's own, and returns that folder."""
    _refuse_other_encodings(project)
    # Sphinx keeps most of what it makes, so frequent collections only cost time,
    # and so does the last one, as Python exits.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    from sphinx.cmd.build import build_main

    from warpbook.pages.incremental import mark_published

    folder = project.state / "sphinx" / builder
    settings = {"warpbook_build": project.build, "warpbook_only": ",".join(project.only)}
    settings["warpbook_stamp"] = _stamp_of_tools(project)
    settings["warpbook_playground"] = playground or ""
    arguments = ["--builder", builder, "--fail-on-warning", "--quiet"]
    arguments += [f"--define={name}={value}" for name, value in settings.items()]
    arguments += ["--doctree-dir", str(folder / "doctrees"), str(project.root), str(folder / "out")]
    arguments += ["--tag", builder]
    if build_main(arguments) != 0:
        raise BookError("the pages have errors; the last good book is still in place")
    mark_published(folder / "doctrees")
    require_unchanged(project)
    return folder / "out"


def _refuse_other_encodings(project: Project) -> None:
    """Sphinx would make a page of rubbish, or of a complaint for each line."""
    for pattern in ("conf.py", "index.rst", "chapters/**/[!.]*.rst", "docs/**/[!.]*.rst"):
        for path in project.root.glob(pattern):
            read_source(path)


def _stamp_of_tools(project: Project) -> str:
    """Changes when every page must be made again: with the settings, or with warpbook."""
    package = Path(__file__).parents[1]
    files = [*files_under(package), *files_under(project.root / "chapters" / "static")]
    return stamp([project.root / "conf.py", *(p for p in files if p.suffix != ".pyc")])


def publish_html(project: Project, playground: Path | None = None) -> Path:
    replace_folder(run_sphinx(project, "html", playground), project.site)
    return project.site / "index.html"


def publish_epub(project: Project) -> Path:
    return replace_file(run_sphinx(project, "epub") / "book.epub", project.build / "book.epub")
