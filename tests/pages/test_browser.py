"""The browser does what the other tests take for granted."""

import pytest


@pytest.mark.parametrize(("theme", "width"), [("dark", 375), ("light", 1280)])
def test_the_theme_and_the_width_are_as_asked(reader, theme, width):
    reader.open("index.html", theme=theme, width=width)
    assert reader.run("return innerWidth") == width
    assert reader.run(f"return matchMedia('(prefers-color-scheme: {theme})').matches")


def test_code_is_set_in_a_font_of_fixed_width(reader):
    reader.open("chapters/battalion.html")
    narrow, wide = reader.run(
        "return ['iiii', 'MMMM'].map((textContent) => arguments[0]"
        ".appendChild(Object.assign(document.createElement('span'), { textContent })).offsetWidth)",
        reader.one(".listing .line"),
    )
    assert narrow == pytest.approx(wide, abs=1) and narrow > 20


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("console.error('planted')", "planted"),
        ("throw new Error('planted')", "planted"),
        ("Promise.reject(new Error('planted'))", "planted"),
        ("new Image().src = 'missing.png'", "404 for"),
        # The test's own server, under another name.
        ("new Image().src = `http://localhost:${location.port}/index.html`", "request to"),
    ],
)
def test_a_fault_in_a_page_is_noticed(reader, script, complaint):
    reader.open("index.html")
    reader.run(
        "document.body.appendChild(document.createElement('script')).textContent = arguments[0]",
        script,
    )
    reader.wait(lambda: any(complaint in found for found in reader.complaints()))
