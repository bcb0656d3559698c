"""Builds the playground's tools, the folder of static files that a site serves."""

import os
import sys
from pathlib import Path

from warpbook.errors import BookError
from warpbook.files import exclusively, files_under
from warpbook.pipeline.outdated import without_outdated_objects
from warpbook.pipeline.tools import call, conda, install, jobs, say
from warpbook.project import Project
from warpbook.settings import FILE, load_settings
from warpbook.steps import Step

_VARIABLE = "WARPBOOK_PLAYGROUND"


def source_of_tools(project: Project) -> Path | None:
    """The playground's sources, or tools that are already built; None if the book has neither."""
    named = os.environ.get(_VARIABLE, load_settings(project.root).playground)
    if not named:
        return None
    folder = (project.root / Path(named).expanduser()).resolve()
    if not any((folder / name).is_file() for name in ("manifest.json", "emscripten.txt")):
        setting = f"${_VARIABLE}" if _VARIABLE in os.environ else f"{FILE}: playground"
        raise BookError(f"{setting} names {folder}, which is not the playground or its tools")
    return folder


def build_tools(project: Project) -> Path | None:
    source = source_of_tools(project)
    if source is None or (source / "manifest.json").is_file():
        return source
    own = Project(source.parent, project.build / "playground")
    tools = own.build / "tools"
    with exclusively(own.state / "build.lock"):
        step = Step(own.step("tools"), _inputs(source))
        if not step.is_done():
            _compile(own, source)
            step.finish(wrote=files_under(tools))
    return tools


def require_tools(project: Project) -> Path:
    if tools := build_tools(project):
        install("nodejs")
        return tools
    raise BookError(f"this book has no playground; name one in {FILE} or in ${_VARIABLE}")


def _inputs(source: Path) -> list[Path]:
    parts = [path for path in source.iterdir() if path.name != "node_modules"]
    parts.append(source.parent / "warpsim")
    return [file for part in parts for file in (files_under(part) if part.is_dir() else [part])]


def _compile(own: Project, source: Path) -> None:
    if not (own.build / "tools").is_dir():
        say("compiling the playground; this takes a few minutes, once")
    install("nodejs")
    emscripten = _install_emscripten(source / "emscripten.txt")
    # Its compilers come last, so that they hide none of ours; CXX would hide them.
    path = f"{os.environ['PATH']}{os.pathsep}{emscripten / 'bin'}"
    within = ["env", "-u", "CXX", "-u", "CMAKE_PREFIX_PATH", f"PATH={path}"]
    configure = ["emcmake", "cmake", "-G", "Ninja", "-S", str(source), "-B", str(own.build)]
    failure = "the playground does not compile; --no-playground leaves it out"
    call([*within, *configure, f"-DHOST_PREFIX={sys.prefix}"], failure, quiet=True)
    with without_outdated_objects(own):
        call([*within, "ninja", "-C", own.build, "-j", str(jobs())], failure, quiet=True)


def _install_emscripten(pins: Path) -> Path:
    """In an environment of its own, since it brings another Python and another clang."""
    prefix = Path(sys.prefix, "envs", "emscripten")
    step = Step(prefix / "conda-meta" / "warpbook-step.txt", [], pins.read_text())
    if not step.is_done():
        verb = "install" if (prefix / "conda-meta").is_dir() else "create"
        conda(verb, prefix, ["--file", str(pins)], "Emscripten")
        step.finish()
    return prefix
