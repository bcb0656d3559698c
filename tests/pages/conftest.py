"""A headless browser, and the built book on a local server."""

import functools
import os
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from books import BUILD
from browsers import BROWSERS

AXE = "axe-core@4.10.3"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    handler = functools.partial(QuietHandler, directory=BUILD / "html")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session", params=os.environ.get("WARPBOOK_BROWSER", "firefox").split(","))
def browser(request, address, tmp_path_factory):
    if request.param not in BROWSERS:
        pytest.fail(f"WARPBOOK_BROWSER names '{request.param}', not one of {list(BROWSERS)}")
    reader = BROWSERS[request.param](address, tmp_path_factory.mktemp("downloads"))
    with reader.driver:
        yield reader


@pytest.fixture
def reader(browser):
    """Whatever a test does, no page may log an error or reach outside the site."""
    yield browser
    assert browser.complaints() == []


@pytest.fixture(scope="session")
def axe():
    script = BUILD / AXE / "node_modules" / "axe-core" / "axe.min.js"
    if not script.is_file():
        install = ["npm", "install", "--silent", "--no-package-lock", "--prefix", BUILD / AXE]
        subprocess.run([*install, AXE], check=True)
    return script.read_text()
