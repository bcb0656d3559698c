"""Copying, figures, questions and the calculator, in a real browser."""

from books import BUILD
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys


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


def test_after_back_the_calculator_answers_for_its_fields(reader):
    def fill_in(threads):
        field = reader.one(".occupancy-calculator [name=threads]")
        field.clear()
        field.send_keys(threads)

    reader.open("chapters/occupancy.html")
    # A page with this listener is loaded anew by Back, not revived.
    reader.run("addEventListener('unload', () => {})")
    fill_in("96")
    reader.open("index.html")
    reader.driver.back()
    # Browsers differ in whether they refill a form that a script made.
    threads = reader.one(".occupancy-calculator [name=threads]").get_property("value")
    shown = reader.one(".verdict").text
    fill_in(threads)
    assert reader.one(".verdict").text == shown


def test_the_calculator_notices_fields_that_were_refilled_in_silence(reader):
    reader.open("chapters/occupancy.html")
    reader.run(
        "arguments[0].value = 2000; dispatchEvent(new PageTransitionEvent('pageshow'))",
        reader.one(".occupancy-calculator [name=threads]"),
    )
    assert reader.one(".verdict").text.startswith("This launch would fail")
