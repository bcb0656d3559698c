"""preview the book on localhost, and rebuild when prose or code changes"""

import argparse
import functools
import subprocess
import sys
import threading
import time
from http.server import ThreadingHTTPServer

from warpbook.errors import BookError
from warpbook.files import files_under
from warpbook.pipeline.tools import say
from warpbook.preview_server import PreviewHandler, PreviewState
from warpbook.project import Project
from warpbook.settings import load_settings
from warpbook.steps import stamp

_WATCHED_FOLDERS = ("chapters", "code", "docs", "recordings", "tests/code")
_WATCHED_FILES = ("conf.py", "index.rst", "CMakeLists.txt")
_POLL_S = 0.3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="0 for any free one (default: 8000)")
    parser.add_argument("--only", nargs="+", metavar="TOPIC", help="preview just these chapters")
    parser.add_argument("--no-playground", action="store_true", help="leave the playground out")


def main(project: Project, arguments: argparse.Namespace) -> None:
    state = PreviewState()
    handler = functools.partial(PreviewHandler, state, directory=str(project.site))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", arguments.port), handler)
    except (OSError, OverflowError) as error:
        raise BookError(f"cannot serve on port {arguments.port} ({error}); try --port") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    folders = [*_WATCHED_FOLDERS, *load_settings(project.root).watch]
    built = ""
    while True:
        sources = _sources(project, folders)
        if sources != built:
            built = sources
            state.finish_build(_build(project, ["--no-playground"] * arguments.no_playground))
            say(f"serving http://127.0.0.1:{server.server_port}/ and watching; Ctrl-C stops")
        time.sleep(_POLL_S)


def _sources(project: Project, folders: list[str]) -> str:
    files = [path for name in folders for path in files_under(project.root / name)]
    files = [p for p in files if p.parent != project.api_pages and not p.name.startswith(".")]
    return stamp(files + [project.root / name for name in _WATCHED_FILES])


def _build(project: Project, flags: list[str]) -> str:
    """What a failed build printed, or nothing. Sphinx wants a fresh process each time."""
    command = [sys.executable, "-m", "warpbook", "build", "--build-dir", str(project.build)]
    command += ["--only", *project.only] if project.only else []
    command += flags
    printed = []
    with subprocess.Popen(command, stderr=subprocess.PIPE, errors="replace") as build:
        for line in build.stderr or ():
            sys.stderr.write(line)
            printed.append(line)
    return "".join(printed[-60:]) if build.returncode else ""
