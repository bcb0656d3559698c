"""Nothing that a reader types into an editor is lost. None of this needs the compiler."""

import json
import subprocess

import pytest
from books import ROOT
from selenium.webdriver.common.keys import Keys
from test_progress import FILL_STORAGE, export, import_file

KEY = "warpbook-draft:Warp%20by%20Warp:exercise:about_turn.cuh"
GAP = "// Your code goes here."


def stored(bench):
    return json.loads(bench.reader.run("return localStorage.getItem(arguments[0])", KEY))


def store(bench, draft):
    """A page gets no event for its own writes, so it misses this as a frozen tab would."""
    text = draft if isinstance(draft, str) else json.dumps(draft)
    bench.reader.run("localStorage.setItem(...arguments)", KEY, text)


def test_an_attempt_survives_a_reload_and_downloads(bench):
    bench.exercise()
    bench.retype(GAP, "a / b; // é <b>")
    typed = bench.text()
    assert "  a / b; // é <b>\n" in typed
    bench.exercise()
    assert bench.text() == typed
    assert bench.reader.download(bench.button("Download")) == ("about_turn.cuh", typed.encode())


def test_reset_can_be_undone_at_once_or_after_a_reload(bench):
    bench.exercise()
    skeleton = bench.text()
    bench.paste("mine")
    bench.press("Reset")
    assert bench.text() == skeleton
    bench.press("Undo")
    assert bench.text() == "mine"
    bench.press("Reset")
    bench.exercise()
    assert (bench.text(), bench.earlier()) == (skeleton, ["mine"])
    bench.press("Restore")
    assert bench.text() == "mine"


def test_a_second_tab_follows_and_the_first_tabs_text_is_kept(bench):
    bench.exercise()
    bench.paste("first")
    with bench.other_tab() as other:
        other.exercise()
        assert other.text() == "first"
        other.paste("second")
    bench.reader.wait(lambda: bench.text() == "second")
    assert bench.earlier() == ["first"]


def test_an_edit_that_this_tab_missed_is_kept_and_said(bench):
    bench.exercise()
    bench.paste("ours")
    store(bench, stored(bench) | {"text": "theirs", "time": 2**50})
    bench.paste("ours, and more")
    assert "Another tab" in bench.words(".pg-notices")
    bench.exercise()
    assert (bench.text(), bench.earlier()) == ("ours, and more", ["theirs"])


def test_a_new_skeleton_leaves_the_attempt_and_says_so(bench):
    bench.exercise()
    bench.paste("mine")
    bench.visit("chapters/battalion.html")
    bench.reader.run("document.querySelector('.skeleton pre').textContent = 'new edition'")
    bench.reader.run("document.querySelector('.edit-button').click()")
    bench.use(".attempt")
    assert bench.text() == "mine"
    assert "has changed since you edited it" in bench.words(".pg-notices")
    bench.press("Reset")
    assert (bench.text(), bench.earlier()) == ("new edition", ["mine"])


def test_a_draft_that_cannot_be_read_is_set_aside(bench):
    store(bench, '{"version": 2, "text": "from a later edition"}')
    bench.exercise()
    bench.paste("mine")
    assert bench.earlier() == ['{"version": 2, "text": "from a later edition"}']


def test_full_storage_is_said_and_made_good_later(bench):
    bench.exercise()
    bench.reader.run(FILL_STORAGE)
    bench.paste("mine")
    assert "not being saved" in bench.words(".pg-notices")
    leaving = "return dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not bench.reader.run(leaving)
    bench.reader.run("localStorage.removeItem('filler')")
    bench.paste("mine, and more")
    assert bench.words(".pg-notices") == "" and bench.reader.run(leaving)
    assert stored(bench)["text"] == "mine, and more"


def test_an_export_carries_attempts_and_passes_and_an_import_replaces_nothing(bench, tmp_path):
    bench.exercise()
    bench.paste("exported")
    store(bench, stored(bench) | {"passed": {"text": "exported", "time": 1}})
    file = export(bench.reader, tmp_path)
    assert json.loads(file.read_text())["version"] == 3
    bench.forget()
    bench.exercise()
    bench.paste("typed since")
    assert "Attempts and programs: 1" in import_file(bench.reader, file)
    assert "Exercises passed: 1." in bench.reader.one(".progress-summary").text
    assert "Attempts" not in import_file(bench.reader, file)
    bench.exercise()
    assert (bench.text(), bench.earlier()) == ("typed since", ["exported"])
    assert bench.words(".pg-standing") == "Edited since it passed"


def test_a_tab_of_the_last_edition_can_still_read_what_is_stored(bench):
    command = ["git", "show", "e5cb13b:warpbook/static/progress-data.js"]
    old = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    if not old:
        pytest.skip("this clone does not have that edition")
    bench.exercise()
    bench.paste("mine")
    bench.reader.one(".mark-read input").send_keys(Keys.SPACE)
    rewrite = """
        const key = "warpbook-progress:Warp by Warp", book = {title: "", checks: new Map()};
        const progress = ProgressData.parse(localStorage.getItem(key), book);
        localStorage.setItem(key, ProgressData.stringify(progress, book));
        return progress.read.size;"""
    assert bench.reader.run(old + rewrite) == 1
    assert stored(bench)["text"] == "mine"


def test_a_file_is_opened_whatever_its_line_ends_and_a_bad_one_is_refused(bench, tmp_path):
    bench.playground()
    bench.paste("typed")
    for content, said in [
        ("int é;\n".encode("utf-16"), "not text in UTF-8"),
        (b" " * (2**20 + 1), "larger than 1 MiB"),
        ("int é;\r\n\tint b;\r\n".encode("utf-8-sig"), "Opened my file.cu"),
    ]:
        assert bench.text() == "typed"
        (tmp_path / "my file.cu").write_bytes(content)
        bench.one("[type=file]").send_keys(str(tmp_path / "my file.cu"))
        bench.reader.wait(lambda said=said: said in bench.words(".pg-notices"))
    assert (bench.text(), bench.earlier()) == ("int é;\n\tint b;\n", ["typed"])


def test_a_shared_link_holds_the_source_runs_nothing_and_replaces_nothing(bench, server):
    source = "// <img src=x onerror=console.error(1)> é\nint main() {}\n"
    bench.playground()
    bench.paste(source)
    bench.set("arguments", "1 '<b>'")
    bench.press("Share")
    fragment = "#" + bench.one(".pg-link").get_property("value").partition("#")[2]
    bench.paste("my own draft")

    server.requested.clear()
    bench.playground(fragment)
    assert bench.text() == source
    assert bench.one("[name=arguments]").get_property("value") == "1 '<b>'"
    assert bench.status() == "Nothing runs until you press Run."
    fetched = {path.rpartition("/")[2] for path in server.requested if "_playground" in path}
    assert fetched <= {"licences.txt", "page.js", "page.css", "book.json"}
    bench.paste("an edit of theirs")
    bench.playground(fragment)
    assert bench.text() == "an edit of theirs"

    bench.playground(fragment[:-9])
    assert "damaged or cut short" in bench.words(".pg-remark")
    assert bench.text() == "my own draft"


def test_an_example_replaces_nothing(bench):
    bench.playground()
    bench.paste("my own draft")
    bench.set("program", "program=battalion")
    bench.reader.wait(lambda: "reserve_lines" in bench.text())
    bench.reader.driver.back()
    bench.reader.wait(lambda: bench.text() == "my own draft")
