"""The `playground` directive, and the playground's files in the site."""

import json
import shutil
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from warpbook.files import files_under, read_json, remove_others, write_if_changed
from warpbook.pages.base import BookDirective, logger, note, notes, project_of
from warpbook.pages.markup import tag, text_tag

FOLDER = "_playground"
# A service worker sees only the pages below its own folder.
_SERVICE_WORKER = "service-worker.js"
_FOR_NODE = "cli.mjs"
_STATIC = Path(__file__).parents[1] / "static-playground"


class Playground(BookDirective):
    """An editor for any program. Shared links lead to the page that has it."""

    def build(self) -> list[nodes.Node]:
        if not self.config.warpbook_playground:
            words = "This edition of the book was made without its playground. In a terminal, "
            command = nodes.literal("", "./book run mine.cu")
            absent = text_tag("p", "", words, command, " runs a program of your own.")
            return [tag("div", "callout no-playground", absent)]
        note(self.env, "playground", True)
        waiting = text_tag("p", "needs-script", "The playground needs JavaScript.")
        return [tag("div", "playground", waiting)]


def _configure(app: Sphinx, config: Config) -> None:
    if "epub" in app.tags or project_of(app.srcdir, config).only:
        config.warpbook_playground = ""
    if config.warpbook_playground:
        config.html_static_path = [*config.html_static_path, str(_STATIC)]
        app.add_css_file("playground.css")
        app.add_js_file("playground.js")


def _copy_files(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    folder, worker = Path(app.outdir, FOLDER), Path(app.outdir, _SERVICE_WORKER)
    if not app.config.warpbook_playground:
        shutil.rmtree(folder, ignore_errors=True)
        worker.unlink(missing_ok=True)
        return
    tools = Path(app.srcdir, app.config.warpbook_playground)
    if not (tools / "page.js").is_file():
        logger.error("warpbook_playground names %s, which has no page.js", tools)
        return
    names = sorted(str(path.relative_to(tools)) for path in files_under(tools))
    names = [name for name in names if name not in (_SERVICE_WORKER, _FOR_NODE)]
    for name in names:
        _copy_if_changed(tools / name, folder / name)
    _copy_if_changed(tools / _SERVICE_WORKER, worker)

    book = read_json(project_of(app.srcdir, app.config).page_data("book"))
    book["page"] = next(map(app.builder.get_target_uri, notes(app.env, "playground")), "")
    write_if_changed(folder / "book.json", json.dumps(book, ensure_ascii=False))
    remove_others(folder, [folder / name for name in (*names, "book.json")])


def _copy_if_changed(source: Path, target: Path) -> None:
    """By age and size, since the compiler is too large to compare on every build."""
    old, new = target.stat() if target.exists() else None, source.stat()
    if not old or (old.st_mtime_ns, old.st_size) != (new.st_mtime_ns, new.st_size):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target)


def setup(app: Sphinx) -> None:
    app.add_config_value("warpbook_playground", "", "env")
    app.add_directive("playground", Playground)
    app.connect("config-inited", _configure)
    app.connect("build-finished", _copy_files)
