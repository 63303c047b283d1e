"""What every page of the real site promises to a reader."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from support import ROOT, serve

DOCS = ROOT / "docs"
PAGES = sorted(
    path.relative_to(DOCS).with_suffix(".html").as_posix()
    for path in DOCS.rglob("*")
    if path.suffix in (".md", ".ipynb")
)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}
CHAPTER = "chapters/05-the-phantom-factor.html"


@pytest.fixture(scope="module")
def url(real_site):
    with serve(real_site) as address:
        yield address


@pytest.fixture
def phone(browser):
    with browser.new_context(**PHONE) as context:
        yield context.new_page()


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_local_narrow_and_accessible(phone, url, real_site, name, theme):
    asked, faults = set(), []
    phone.context.on("request", lambda request: asked.add(request.url))
    phone.on("pageerror", faults.append)
    phone.on("response", lambda response: response.ok or faults.append(response.url))
    phone.emulate_media(color_scheme=theme)
    phone.goto(url + name, wait_until="networkidle")
    scheme = phone.get_attribute("body", "data-md-color-scheme")
    assert scheme == {"light": "default", "dark": "slate"}[theme]
    phone.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")

    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    found = Axe().run(phone).response["violations"]
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    assert [
        (rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"])
        for rule in serious
    ] == []
    assert faults == []
    assert [address for address in asked if not address.startswith((url, "data:"))] == []
    if name.startswith("chapters/"):
        files = [
            real_site / address.removeprefix(url) for address in asked if address.startswith(url)
        ]
        assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 250_000


@pytest.mark.parametrize("action", ["hover", "focus", "tap"])
def test_a_checked_number_shows_its_expression_and_exact_value(phone, url, action):
    phone.goto(url + CHAPTER)
    getattr(phone.locator("strong > .checked", has_text="84%").first, action)()
    note = phone.get_by_role("tooltip")
    assert note.inner_text() == "score(ten, later) = 0.844"
    box = note.bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
    phone.keyboard.press("Escape")
    assert not note.is_visible()


def test_a_term_shows_its_definition(phone, url):
    phone.goto(url + CHAPTER)
    phone.locator(".term", has_text="confounder").tap()
    definition = phone.get_by_role("tooltip").inner_text()
    phone.goto(url + "glossary.html")
    assert definition.split(".")[0] in phone.locator("dt:has-text('Confounder') + dd").inner_text()


def test_choices_look_alike_until_opened(phone, url):
    phone.goto(url + CHAPTER)
    look = """(choice) => [choice, choice.firstElementChild]
        .flatMap((part) => [getComputedStyle(part), getComputedStyle(part, "::before")])
        .map((style) => style.background + style.border)"""
    right, wrong = phone.locator("details.right").first, phone.locator("details.wrong").first
    assert right.evaluate(look) == wrong.evaluate(look)
    for choice in (right, wrong):
        choice.locator("summary").tap()
    assert right.evaluate(look) != wrong.evaluate(look)


def test_a_figures_ink_follows_the_theme(browser, url):
    def brightness(theme):
        with browser.new_page(color_scheme=theme) as page:
            page.goto(url + CHAPTER)
            fill = page.locator(".picture text").first.evaluate("(t) => getComputedStyle(t).fill")
        return int(fill.removeprefix("rgb(").split(",")[0])

    assert brightness("light") < 100 < 160 < brightness("dark")
