"""Uses the playground's editors and buttons as a reader would."""

from contextlib import contextmanager

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

SUB_PATH = "/under/a%20path"
# The editor draws only the lines that are near the view, so its text is read from its state.
_VIEW = "arguments[0].querySelector('.cm-content').cmTile.view"
_MARKS = f"""
const view = {_VIEW};
return [...view.dom.querySelectorAll(`.cm-line.pg-${{arguments[1]}}`)]
  .map((line) => view.state.doc.lineAt(view.posAtDOM(line)).text.trim());
"""


class Bench:
    def __init__(self, reader):
        self.reader, self.root = reader, None

    def visit(self, page, **how):
        self.reader.open(page, site=self.reader.site + SUB_PATH, **how)

    def forget(self):
        self.visit("_playground/licences.txt")
        self.reader.run("localStorage.clear()")

    def playground(self, fragment="", **how):
        self.visit("_playground/licences.txt")  # or a change of fragment would load nothing
        self.visit(f"chapters/playground.html{fragment}", **how)
        self.use(".playground")

    def exercise(self, chapter="battalion", name="about_turn", **how):
        self.visit(f"chapters/{chapter}.html", **how)
        selector = f".attempt[data-exercise={name}]"
        scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.reader.run(scroll, self.reader.one(selector))
        self.use(selector)

    def listing(self, chapter, file, **how):
        """Presses the listing's Run, and gives the status that the run ends with."""
        self.visit(f"chapters/{chapter}.html", **how)
        self.reader.click(self.reader.one(f".run-button[data-file='{file}']"))
        self.use(".pg-dialog")
        return self.status()

    def use(self, selector):
        self.reader.one(f"{selector} .cm-content")
        self.root = self.reader.one(selector)

    def all(self, selector):
        return self.root.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.reader.wait(lambda: self.all(selector))[0]

    def words(self, selector):
        return "".join(element.get_attribute("textContent") for element in self.all(selector))

    def button(self, words):
        return self.root.find_element(By.XPATH, f".//button[.='{words}']")

    def press(self, words):
        self.reader.click(self.button(words))

    def run(self, words="Run"):
        self.press(words)
        return self.status()

    def status(self):
        status = self.one(".pg-status")
        self.reader.wait(lambda: status.get_attribute("data-tone") != "busy")
        return self.words(".pg-status [role=status]")

    def output(self):
        return self.words("[aria-label=Output]")

    def text(self):
        return self.reader.run(f"return {_VIEW}.state.doc.toString()", self.root)

    def select(self, words):
        start = self.text().index(words)
        selection = {"anchor": start, "head": start + len(words)}
        script = f"{_VIEW}.focus(); {_VIEW}.dispatch({{selection: arguments[1]}})"
        self.reader.run(script, self.root, selection)

    def keys(self, *keys, holding=None):
        actions = ActionChains(self.reader.driver)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def retype(self, old, new):
        self.select(old)
        self.keys(new or Keys.BACKSPACE)

    def paste(self, text):
        """In place of all that the editor holds."""
        change = f"{{from: 0, to: {_VIEW}.state.doc.length, insert: arguments[1]}}"
        self.reader.run(f"{_VIEW}.dispatch({{changes: {change}}})", self.root, text)

    def marked(self, tone):
        return self.reader.run(_MARKS, self.root, tone)

    def set(self, name, value):
        self.reader.run(
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change'))",
            self.one(f"[name={name}]"),
            value,
        )

    def earlier(self):
        """The text of each earlier version, as it downloads."""
        self.reader.run("arguments[0].open = true", self.one(".pg-versions"))
        buttons = self.all(".pg-versions:not(.pg-saved) li button:nth-of-type(2)")
        return [self.reader.download(button)[1].decode() for button in buttons]

    @contextmanager
    def other_tab(self):
        driver = self.reader.driver
        first = driver.current_window_handle
        driver.switch_to.new_window("tab")
        try:
            yield Bench(self.reader)
        finally:
            driver.close()
            driver.switch_to.window(first)
