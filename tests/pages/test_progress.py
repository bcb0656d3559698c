"""Reading progress is kept, merged and migrated, and no failure loses it or goes unsaid."""

import json
import re
from pathlib import Path

import pytest
from books import BUILD, ROOT
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

KEY = "warpbook-progress:Warp by Warp"
CHAPTER = "chapters/battalion.html"
# Exported by the site of commit 3e4fbba, with every question answered.
RELEASED = Path(__file__).parent / "formats" / "reading-progress-1.json"
VERSION_1 = json.loads(RELEASED.read_text())
CHOSEN = """
return Object.fromEntries(
  [...document.querySelectorAll(".self-check :checked")].map(({ name, value }) => [name, value]));
"""
FILL_STORAGE = """
let filler = "";
for (let size = 1 << 23; size >= 1; size >>= 1) {
  try {
    localStorage.setItem("filler", filler + "x".repeat(size));
    filler += "x".repeat(size);
  } catch {}
}
"""


@pytest.fixture(autouse=True)
def nothing_stored(reader):
    reader.open("index.html")
    reader.run("localStorage.clear()")
    yield
    reader.run("localStorage.clear()")


def store(reader, text):
    reader.run("localStorage.setItem(...arguments)", KEY, text)


def stored(reader):
    return reader.run("return localStorage.getItem(arguments[0])", KEY)


def answer(reader, question, choice):
    box = reader.all(".self-check")[question]
    box.find_element(By.CSS_SELECTOR, f"[value='{choice}']").send_keys(Keys.SPACE)


def chosen(reader):
    return [box.get_property("value") for box in reader.all(".self-check :checked")]


def button(reader, words):
    return reader.driver.find_element(By.XPATH, f"//button[.='{words}']")


def export(reader, folder):
    reader.open("index.html")
    name, content = reader.download(button(reader, "Export"))
    (folder / name).write_bytes(content)
    return folder / name


def import_file(reader, path):
    reader.open("index.html")
    reader.one(".reading-progress input").send_keys(str(path))
    return reader.wait(lambda: reader.one(".progress-status").text)


def test_progress_survives_export_and_import(reader, tmp_path):
    reader.open(CHAPTER)
    reader.one(".self-check .wrong input").send_keys(Keys.SPACE)
    reader.one(".mark-read input").send_keys(Keys.SPACE)
    file = export(reader, tmp_path)
    reader.run("localStorage.clear()")
    reader.open("index.html")
    assert reader.all(".is-read") == []

    assert import_file(reader, file) == (
        "Imported reading-progress.json. Answers and chapters added: 2."
    )
    assert "battalion" in reader.one(".sidebar-tree .is-read").get_attribute("href")
    reader.open(CHAPTER)
    assert reader.one(".mark-read input").is_selected()
    assert reader.one(".self-check .wrong .why").text.startswith("No.")


def test_an_older_file_does_not_replace_newer_answers(reader, tmp_path):
    reader.open(CHAPTER)
    answer(reader, 0, 1)
    reader.one(".mark-read input").send_keys(Keys.SPACE)
    older = export(reader, tmp_path)
    reader.open(CHAPTER)
    answer(reader, 0, 2)
    reader.one(".mark-read input").send_keys(Keys.SPACE)

    said = import_file(reader, older)
    reader.open(CHAPTER)
    assert chosen(reader) == ["2"]
    assert not reader.one(".mark-read input").is_selected()
    assert said.endswith("added: 0. Kept as they were here, though the file differs: 2.")


def test_a_newer_file_replaces_older_answers(reader, tmp_path):
    reader.open(CHAPTER)
    answer(reader, 0, 1)
    older = stored(reader)
    answer(reader, 0, 2)
    newer = export(reader, tmp_path)
    store(reader, older)
    assert import_file(reader, newer).endswith("Replaced by later ones from the file: 1.")
    reader.open(CHAPTER)
    assert chosen(reader) == ["2"]


def test_an_answer_replaces_one_from_a_clock_that_runs_ahead(reader):
    reader.open(CHAPTER)
    answer(reader, 0, 1)
    ahead = json.loads(stored(reader))
    ahead["changed"]["answers"] = dict.fromkeys(ahead["answers"], 2**50)
    store(reader, json.dumps(ahead))
    answer(reader, 0, 2)
    reader.open(CHAPTER)
    assert chosen(reader) == ["2"]


def test_every_self_check_has_a_name():
    pages = "".join(path.read_text() for path in BUILD.glob("html/chapters/*.html"))
    names = re.findall(r'data-question="([^"]*)"', pages)
    assert names and [name for name in names if name.startswith("check-")] == []


@pytest.mark.parametrize("way", ["stored", "imported"])
def test_version_1_reaches_every_question(reader, way):
    if way == "stored":
        store(reader, RELEASED.read_text())
        reader.open("index.html")
    else:
        assert import_file(reader, RELEASED).endswith("added: 43.")
    assert reader.one(".progress-summary").text == "Chapters read: 3. Questions answered: 40."

    expected, found = {}, {}
    for chapter in sorted(ROOT.glob("chapters/*.rst")):
        if names := re.findall(r":name: (\S+)\s+:formerly: (check-\w+)", chapter.read_text()):
            expected |= {name: VERSION_1["answers"][old] for name, old in names}
            reader.open(f"chapters/{chapter.stem}.html")
            found |= reader.run(CHOSEN)
    assert found == expected
    assert len(found) == 40

    reader.one(".mark-read input").send_keys(Keys.SPACE)
    saved = json.loads(stored(reader))
    assert (saved["version"], saved["answers"]) == (2, expected)
    assert saved["read"][:-1] == VERSION_1["read"]


def test_version_1_only_fills_gaps_and_its_unknown_answers_are_kept(reader, tmp_path):
    reader.open(CHAPTER)
    answer(reader, 0, 3)
    file = tmp_path / "old.json"
    more = VERSION_1 | {"answers": VERSION_1["answers"] | {"check-0000000000": "2"}}
    file.write_text(json.dumps(more, indent=1), encoding="utf-8-sig", newline="\r\n")
    said = import_file(reader, file)
    assert json.loads(stored(reader))["answers"]["check-0000000000"] == "2"
    reader.open(CHAPTER)
    assert chosen(reader) == ["3", "2", "3"]
    assert said.endswith("though the file differs: 1.")


VERSION_2 = VERSION_1 | {
    "version": 2,
    "book": "Warp by Warp",
    "changed": {"read": {}, "answers": {}},
}


def test_version_2_is_imported(reader, tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(VERSION_2))
    assert import_file(reader, tmp_path / "old.json").endswith("added: 43.")


BAD_FILES = {
    "markup": ("<script>alert(1)</script>", "not JSON"),
    "too large": (" " * (2**24 + 1), "larger than 16 MiB"),
    "other JSON": ([], "not a progress file"),
    "later": (VERSION_2 | {"version": 4}, "version 4"),
    "bad draft": (VERSION_2 | {"version": 3, "drafts": {"a": {"text": 1}}}, "damaged"),
    "bad chapter": (VERSION_1 | {"read": [1]}, "damaged"),
    "bad time": (VERSION_2 | {"changed": {"read": {"a": "noon"}, "answers": {}}}, "damaged"),
    "another title": (VERSION_2 | {"book": "<b>Ours</b>"}, "another book, “<b>Ours</b>”"),
    "other questions": (VERSION_1 | {"answers": {"check-0000000000": "1"}}, "another book"),
    "other chapters": (
        VERSION_1 | {"answers": {}, "read": ["chapters/scan", "chapters/first"]},
        "another book",
    ),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_is_refused_and_nothing_is_lost(reader, tmp_path, fault):
    content, cause = BAD_FILES[fault]
    before = json.dumps(VERSION_1 | {"answers": {}})
    store(reader, before)
    file = tmp_path / "<i>.json"
    file.write_text(content if isinstance(content, str) else json.dumps(content))
    said = import_file(reader, file)
    assert said.startswith("<i>.json was not imported") and cause in said
    assert stored(reader) == before


def test_a_failed_save_is_said_beside_the_answer_and_made_good_later(reader):
    reader.open(CHAPTER)
    reader.run(FILL_STORAGE)
    answer(reader, 0, 1)
    answer(reader, 1, 2)
    assert "not being saved" in reader.one("article").text
    assert "storage is full" in reader.one(".self-check + .progress-trouble").text
    _, exported = reader.download(button(reader, "Export my progress"))
    assert list(json.loads(exported)["answers"].values()) == ["1", "2"]

    reader.run("localStorage.removeItem('filler')")
    answer(reader, 2, 3)
    assert not reader.one(".progress-trouble").is_displayed()
    reader.open(CHAPTER)
    assert chosen(reader) == ["1", "2", "3"]


def test_an_import_that_cannot_be_saved_says_so(reader):
    reader.run(FILL_STORAGE)
    assert "could not save it" in import_file(reader, RELEASED)


@pytest.mark.parametrize(
    "text",
    ['{"format": "warpbook-progress", "read": ["é', json.dumps(VERSION_2 | {"version": 4})],
    ids=["cut short", "later version"],
)
def test_unreadable_storage_is_saved_before_starting_again(reader, text):
    store(reader, text)
    reader.open("index.html")
    assert "cannot be read" in reader.one("article").text
    reader.open(CHAPTER)
    answer(reader, 0, 2)
    assert not button(reader, "Start again").is_enabled()
    assert reader.download(button(reader, "Save the unreadable data"))[1] == text.encode()
    assert stored(reader) == text

    reader.click(button(reader, "Start again"))
    assert not reader.one(".progress-trouble").is_displayed()
    reader.open(CHAPTER)
    assert chosen(reader) == ["2"]


def test_two_tabs_keep_each_others_answers(reader):
    driver = reader.driver
    reader.open(CHAPTER)
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    try:
        reader.open(CHAPTER)
        answer(reader, 0, 1)
        second = driver.current_window_handle
        driver.switch_to.window(first)
        reader.wait(lambda: chosen(reader) == ["1"])
        answer(reader, 1, 2)
        driver.switch_to.window(second)
        reader.wait(lambda: chosen(reader) == ["1", "2"])
        answer(reader, 2, 3)
    finally:
        driver.switch_to.window(next(tab for tab in driver.window_handles if tab != first))
        driver.close()
        driver.switch_to.window(first)
    reader.wait(lambda: chosen(reader) == ["1", "2", "3"])


def test_a_page_that_missed_a_change_does_not_undo_it(reader):
    reader.open(CHAPTER)
    store(reader, RELEASED.read_text())  # a page gets no event for its own writes
    answer(reader, 0, 3)
    assert len(json.loads(stored(reader))["answers"]) == 40


def test_back_shows_what_was_answered_meanwhile(reader):
    reader.open(CHAPTER)
    answer(reader, 0, 1)
    reader.open(f"{CHAPTER}?again")
    answer(reader, 0, 2)
    reader.driver.back()
    reader.wait(lambda: chosen(reader) == ["2"])


PROPERTIES = """
const { empty, parse, stringify, merge } = window.eval("ProgressData");
const book = { title: "A book", checks: new Map() };
const names = ["a", "b", "7", "__proto__", "constructor", "é <b>"];
let seed = 1, clock = 0;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const invent = () => {
  const progress = empty();
  for (let i = below(8); i > 0; i--) {
    const time = below(1000) * 1e6 + ++clock;
    progress.read.set(names[below(6)], { value: below(2) === 1, time });
    progress.answers.set(names[below(6)], { value: String(below(4)), time });
  }
  return progress;
};
const flat = ({ read, answers }) => JSON.stringify([[...read].sort(), [...answers].sort()]);
const broken = new Set();
for (let round = 0; round < 500; round++) {
  const [a, b, c] = [invent(), invent(), invent()];
  const text = stringify(a, book);
  if (flat(parse(text, book)) !== flat(a)) broken.add("round trip");
  if (flat(merge(a, b)) !== flat(merge(b, a))) broken.add("order");
  if (flat(merge(merge(a, b), c)) !== flat(merge(a, merge(b, c)))) broken.add("grouping");
  if (flat(merge(merge(a, b), b)) !== flat(merge(a, b))) broken.add("repeating");
  const cut = below(text.length);
  try {
    parse(text.slice(0, cut) + '"[{0-x'[below(6)] + text.slice(cut + 1), book);
  } catch (error) {
    if (!error.message.startsWith("it ")) broken.add(error.message);
  }
}
return [...broken];
"""


def test_any_progress_round_trips_and_merges_in_any_order(reader):
    assert reader.run(PROPERTIES) == []
