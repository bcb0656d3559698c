"""What a book's pages hold with a playground, without one, and without solutions."""

import json
import re
import subprocess
import sys

import pytest

from warpbook.pipeline.page_data import prepare_page_data
from warpbook.project import Project
from warpbook.runs.declarations import load_declarations

TOOLS = ["page.js", "cli.mjs", "service-worker.js", "parts/clang.wasm"]
SOLVED = "out[n - 1 - i]"


@pytest.fixture
def publish(book, tmp_path):
    """Runs Sphinx alone on the built book, so that files with no content can be the tools."""
    for name in TOOLS:
        (tmp_path / "tools" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tools" / name).touch()
    project = Project(book.root, book.root / "build")
    prepare_page_data(project, load_declarations(project.build))

    def publish(*, playground):
        command = [sys.executable, "-m", "sphinx", "--fail-on-warning", "--quiet"]
        command += [f"--define=warpbook_playground={tmp_path / 'tools' if playground else ''}"]
        command += ["--doctree-dir", tmp_path / "doctrees", book.root, tmp_path / "site"]
        subprocess.run(command, env=book.environment, check=True)
        return tmp_path / "site"

    return publish


def test_a_new_book_can_have_a_playground_and_lose_it_again(publish):
    site = publish(playground=True)
    copied = {str(p.relative_to(site)) for p in site.glob("_playground/**/*.*")}
    assert copied == {
        f"_playground/{name}" for name in ("page.js", "parts/clang.wasm", "book.json")
    }
    assert (site / "service-worker.js").is_file()
    data = json.loads((site / "_playground/book.json").read_text())
    assert data["page"] == "chapters/playground.html"
    assert list(data["programs"]) == ["first_demo"]
    assert set(data["exercises"]) == {"first_reverse", "first_rotate"}
    for page in ("chapters/first.html", "source/code/first/twice.cuh.html"):
        assert 'data-program="first_demo"' in (site / page).read_text()

    publish(playground=False)
    assert not (site / "_playground").exists() and not (site / "service-worker.js").exists()
    pages = "".join(page.read_text() for page in site.rglob("*.html"))
    assert not re.search(r"run-button|edit-button|not-in-page|playground\.js", pages)
    assert "made without its playground" in (site / "chapters/playground.html").read_text()
    assert "Your code goes here." in (site / "chapters/first.html").read_text()


def test_with_no_solutions_none_is_anywhere_in_the_site(book, publish):
    def telling(site):
        texts = {p: p.read_text(errors="replace") for p in site.rglob("*") if p.is_file()}
        bare = {path: re.sub(r"</?(span|a)\b[^>]*>", "", text) for path, text in texts.items()}
        named = re.compile(r"first_(reverse|rotate)\.cuh\.html|quokka")
        return {path.name for path in texts if SOLVED in bare[path] or named.search(texts[path])}

    name = "build/warpbook/snapshot/code/first/exercises/first_reverse.cuh"
    with book.replacing(name, SOLVED, f"/* quokka */ {SOLVED}"):
        found = telling(publish(playground=True))
        assert found >= {
            "first.html",
            "first_reverse.cuh",
            "first_reverse.cu.html",
            "searchindex.js",
        }
        with book.holding("book.toml", "solutions = false\n"):
            site = publish(playground=True)
    assert telling(site) == set()
    assert 'data-exercise="first_reverse"' in (site / "chapters/first.html").read_text()
