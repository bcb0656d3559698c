"""A headless browser, and the built book on a local server."""

import functools
import os
import re
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from books import BUILD
from browsers import BROWSERS
from workbench import SUB_PATH, Bench

AXE = "axe-core@4.10.3"


class Handler(SimpleHTTPRequestHandler):
    """Serves the book at the root, and again under SUB_PATH, as GitHub Pages would."""

    def do_GET(self):
        self.path = self.path.removeprefix(SUB_PATH)
        self.server.requested.append(self.path)
        if not (self.server.unreachable and re.search(self.server.unreachable, self.path)):
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def server():
    """A path that matches its `unreachable` gets no answer."""
    handler = functools.partial(Handler, directory=BUILD / "html")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.requested, server.unreachable = [], ""
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def address(server):
    return f"http://127.0.0.1:{server.server_port}"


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


@pytest.fixture
def bench(reader, server):
    """A reader with nothing stored but the tools, in a book that has its playground."""
    if not (BUILD / "html" / "_playground").is_dir():
        pytest.skip("the book was built without its playground")
    bench = Bench(reader)
    bench.forget()
    yield bench
    server.unreachable = ""
    bench.forget()


@pytest.fixture(scope="session")
def axe():
    script = BUILD / AXE / "node_modules" / "axe-core" / "axe.min.js"
    if not script.is_file():
        install = ["npm", "install", "--silent", "--no-package-lock", "--prefix", BUILD / AXE]
        subprocess.run([*install, AXE], check=True)
    return script.read_text()
