"""A search finds pages, and marks its words there without harming a drawing."""

import pytest
from books import BUILD
from selenium.webdriver.common.keys import Keys

SITE = BUILD / "html"
DRAWN = sorted(
    str(path.relative_to(SITE))
    for path in SITE.rglob("*.html")
    if "<svg" in path.read_text().partition("<article")[2].partition("</article>")[0]
)
DRAWINGS = """
return [...document.querySelectorAll("svg, math")].map(
  (drawing) => [drawing.querySelectorAll("*").length, drawing.textContent]);
"""


def search(reader, words, site=None):
    reader.open("index.html", site=site)
    reader.one(".sidebar-search").send_keys(words, Keys.ENTER)
    reader.wait(lambda: reader.one(".search-summary").text.startswith("Search finished"))
    if site is None:
        # Leaving while Sphinx still fetches a summary would log an error.
        reader.wait(lambda: not reader.all("#search-results li > a:only-child"))


@pytest.mark.parametrize("site", [None, SITE.as_uri()], ids=["served", "from disk"])
def test_search_finds_a_chapter(reader, site):
    search(reader, "watchdog", site)
    assert reader.one("#search-results a[href*='chapters/freeze']").text


def test_a_result_opens_with_its_words_marked_in_the_prose_alone(reader):
    search(reader, "bank conflict")
    reader.click(reader.one("#search-results a[href*='chapters/memory']"))
    assert reader.one("article[role=main]:has(.run-figure) p .highlighted").text
    assert reader.all("svg .highlighted") == []


def test_the_pages_with_drawings_are_found():
    assert {"chapters/memory.html", "chapters/matmul.html"} <= set(DRAWN)


@pytest.mark.parametrize("page", DRAWN)
def test_a_search_leaves_every_drawing_as_it_was(reader, page):
    reader.open(page)
    before = reader.run(DRAWINGS)
    # Between them these are in labels, axes, tooltips and formulas.
    reader.open(f"{page}?highlight=an+ea+in+de+1+n")
    reader.one("article p .highlighted")
    assert reader.run(DRAWINGS) == before
