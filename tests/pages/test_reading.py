"""Searching, copying, figures, questions and progress, in a real browser."""

import json

import pytest
from books import BUILD
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

STORED = "warpbook-progress:Warp by Warp"


@pytest.mark.parametrize("site", [None, (BUILD / "html").as_uri()], ids=["served", "from disk"])
def test_search_finds_a_chapter(reader, site):
    reader.open("index.html", site=site)
    reader.one(".sidebar-search").send_keys("watchdog", Keys.ENTER)
    assert reader.one("#search-results a[href*='chapters/freeze']").text


def test_copy_gives_the_new_code_of_a_diff(reader):
    reader.open("chapters/reduction.html")
    listing = reader.one(".listing.diff:has(.removed)")
    kept = listing.find_elements(By.CSS_SELECTOR, ".line:not(.removed, .gap)")
    reader.click(listing.find_element(By.CSS_SELECTOR, ".copybtn"))
    copied = reader.clipboard()
    assert copied.strip() == "".join(line.get_attribute("textContent") for line in kept).strip()


def test_a_question_leads_to_its_answer_and_its_experiment(reader):
    reader.open("chapters/questions.html")
    links = [link.get_attribute("href") for link in reader.all(".question-list a")]
    assert len(links) >= 60
    for link in links:
        page, _, anchor = link.removeprefix(f"{reader.site}/").partition("#")
        assert f'id="{anchor}"' in (BUILD / "html" / page).read_text(), link
    reader.click(reader.one(".question-list a"))
    assert reader.one(".question:target").is_displayed()


def test_the_last_warp_by_mouse_and_keyboard(reader):
    reader.open("chapters/reduction.html")
    figure = ".run-figure:has([data-value])"
    status = reader.one(f"{figure} .figure-status")
    reader.click(reader.one("[data-value='1-31']"))
    assert status.text == "Cell 31 after stride 32 holds inputs 31, 63. It reaches the sum."
    drawing = reader.one(f"{figure} .drawing")
    for _ in range(5):
        drawing.send_keys(Keys.ARROW_DOWN)
        assert status.text.startswith("Cell 31")
        assert status.text.endswith("It never reaches the sum.")
    drawing.send_keys(Keys.ARROW_LEFT * 31)
    assert status.text == "Cell 0 after stride 1 holds inputs 0 to 63. It reaches the sum."


def test_stepping_through_a_figure_marks_the_source_line(reader):
    reader.open("chapters/stencil.html")
    figure = reader.one(".run-figure:has([data-step])")
    figure.find_element(By.CSS_SELECTOR, ".drawing").send_keys(Keys.TAB, Keys.TAB, Keys.ENTER)
    assert figure.find_element(By.CSS_SELECTOR, ".figure-status").text.startswith("1 of ")
    assert "[" in figure.find_element(By.CSS_SELECTOR, ".line.current").text
    assert len(figure.find_elements(By.CSS_SELECTOR, "[data-step]:not(.dim)")) == 1


def test_figures_and_self_checks_need_no_script(reader):
    reader.open("chapters/reduction.html", scripts=False)
    assert reader.one(".run-figure svg").size["height"] > 100
    assert reader.all(".figure-controls") == []
    why = reader.one(".self-check .right .why")
    assert not why.is_displayed()
    reader.one(".self-check .right input").send_keys(Keys.SPACE)
    assert why.text.startswith("Right.")


def test_the_calculator_answers(reader):
    reader.open("chapters/occupancy.html")
    before = reader.one(".occupancy-calculator").text
    reader.one(".occupancy-calculator input").send_keys(Keys.BACKSPACE)
    assert reader.one(".occupancy-calculator").text != before


def import_file(reader, path):
    reader.one(".reading-progress input").send_keys(str(path))
    reader.wait(lambda: path.name in reader.one(".progress-status").text)
    return reader.one(".progress-status").text


def test_progress_survives_export_and_import(reader, tmp_path):
    reader.open("chapters/battalion.html")
    reader.run("localStorage.clear()")
    reader.one(".self-check .wrong input").send_keys(Keys.SPACE)
    reader.one(".mark-read input").send_keys(Keys.SPACE)

    reader.open("index.html")
    name, content = reader.download(reader.one(".reading-progress button"))
    (tmp_path / name).write_bytes(content)
    reader.run("localStorage.clear()")
    reader.open("index.html")
    assert reader.all(".is-read") == []

    assert import_file(reader, tmp_path / "reading-progress.json").startswith("Imported")
    assert "battalion" in reader.one(".sidebar-tree .is-read").get_attribute("href")
    reader.open("chapters/battalion.html")
    assert reader.one(".mark-read input").is_selected()
    assert reader.one(".self-check .wrong .why").text.startswith("No.")


def test_a_bad_import_loses_nothing_and_version_1_opens(reader, tmp_path):
    saved = {"format": "warpbook-progress", "version": 1, "read": ["chapters/scan"], "answers": {}}
    reader.open("index.html")
    reader.run("localStorage.setItem(arguments[0], arguments[1])", STORED, json.dumps(saved))
    reader.open("index.html")
    for name, text, cause in [
        ("<script>.json", "<script>alert(1)</script>", "not JSON"),
        ("later.json", json.dumps(saved | {"version": 2}), "version 2"),
        ("damaged.json", json.dumps(saved | {"read": [1]}), "damaged"),
    ]:
        (tmp_path / name).write_text(text)
        assert cause in import_file(reader, tmp_path / name)
    assert json.loads(reader.run("return localStorage.getItem(arguments[0])", STORED)) == saved
    assert reader.one(".progress-summary").text.startswith("Chapters read: 1.")
