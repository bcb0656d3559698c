"""Keeps the exercises' solutions out of the pages of a book with `solutions = false`."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from warpbook.files import read_json
from warpbook.pages.base import project_of
from warpbook.settings import load_settings


def withheld_files(env: BuildEnvironment) -> set[str]:
    if env.config.warpbook_solutions:
        return set()
    folder = project_of(env.srcdir, env.config).evidence("exercises", "any").parent
    return {read_json(path)["solution"] for path in folder.glob("*.json")}


def is_withheld(env: BuildEnvironment, name: str) -> bool:
    return name in withheld_files(env)


def _read_setting(app: Sphinx, config: Config) -> None:
    config.warpbook_solutions = load_settings(Path(app.srcdir)).solutions


def setup(app: Sphinx) -> None:
    app.add_config_value("warpbook_solutions", True, "env")
    app.connect("config-inited", _read_setting)
