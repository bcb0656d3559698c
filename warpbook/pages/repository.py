"""The repository's address: a line that clones it, and links in GitHub's scheme."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from warpbook.pages.api import API_FOLDER
from warpbook.pages.base import BookDirective, logger

# A host without a domain is an alias or a private machine, which no reader could reach.
_HOST = r"(?:[^/]*@)?(?P<host>(?:[a-z0-9-]+\.)+[a-z]{2,})"
_PATH = r"(?P<path>\w[\w.-]*(?:/[\w.][\w.-]*?)+?)(?:\.git)?/?"
_REMOTES = (
    rf"(?P<scheme>https?)://{_HOST}(?P<port>:\d+)?/{_PATH}(?:[?#][^@]*)?",
    rf"(?:ssh|git|git\+ssh)://{_HOST}(?::\d+)?/{_PATH}",
    rf"{_HOST}:{_PATH}",
)


def web_address(remote: str) -> str:
    """The page of a git remote, with no user or password; nothing for a local path."""
    for pattern in _REMOTES:
        if match := re.fullmatch(pattern, remote, re.ASCII | re.IGNORECASE):
            parts = {"scheme": "https", "port": ""} | match.groupdict("")
            return f"{parts['scheme'].lower()}://{parts['host']}{parts['port']}/{parts['path']}"
    return ""


def find_address(root: Path) -> str:
    """The address of the repository whose top folder is `root`, or nothing."""
    name = os.environ.get("GITHUB_REPOSITORY")
    if name and Path(os.environ.get("GITHUB_WORKSPACE", root)).resolve() == root.resolve():
        return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    if not (root / ".git").exists() or not shutil.which("git"):
        return ""
    command = ["git", "-C", str(root), "config", "--get", "remote.origin.url"]
    return web_address(
        subprocess.run(command, capture_output=True, errors="replace").stdout.strip()
    )


def _settle_address(app: Sphinx, config: Config) -> None:
    address = config.warpbook_repository
    if address and not address.startswith(("https://", "http://")):
        logger.error("conf.py: warpbook_repository must start with https://, not %r", address)
    if address == "":
        address = find_address(Path(app.srcdir))
    config.warpbook_repository = (address or "").rstrip("/").removesuffix(".git")


class CloneCommand(BookDirective):
    """How to get the repository; nothing while its address is unknown."""

    def build(self) -> list[nodes.Node]:
        address = self.config.warpbook_repository
        if not address:
            return []
        folder = address.rpartition("/")[2]
        text = f"$ git clone {shlex.quote(address)}\n$ cd {shlex.quote(folder)}"
        block = nodes.literal_block(text, text, language="console")
        self.set_source_info(block)
        return [block]


def _add_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    address = app.config.warpbook_repository
    if page.startswith(API_FOLDER):
        file = f"code/{page.removeprefix(API_FOLDER)}"
    else:
        file = f"{page}.rst" if page in app.env.all_docs else context.get("file_name", "")
    if address and file:
        context["page_source_url"] = (
            f"{address}/blob/{quote(app.config.warpbook_branch)}/{quote(file)}"
        )
        context["report_url"] = f"{address}/issues/new?{urlencode({'title': f'Problem in {file}'})}"


def setup(app: Sphinx) -> None:
    app.add_config_value("warpbook_repository", "", "env")
    app.add_config_value("warpbook_branch", "main", "html")
    app.add_directive("clone-command", CloneCommand)
    app.connect("config-inited", _settle_address)
    app.connect("html-page-context", _add_links)
