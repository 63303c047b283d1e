"""One small site with a page for each widget, and a reader to use it."""

import re

import pytest
from support import ROOT, Course

SET_UP = """
from lessons import datasets as d
from lessons.figures import widgets
from lessons.figures.widgets import *
from lessons.training import train
village = d.first_village()
ages, sickness = village["age"], village["sickness"]
"""
CALLS = {
    "stick": "stick(ages, sickness)",
    "descent": "descent(ages, sickness)",
    "valley": "valley(ages, sickness)",
    "weighted_sum": (
        "weighted_sum(train(village, d.SEVEN, 'sickness', guesses=d.GUESSES, passes=30), village)"
    ),
    "switchboard": "switchboard(d.four_villages(), d.later_patients())",
    "queue": (
        "model = train(d.four_villages(), d.TEN, 'sickness', guesses=d.GUESSES, passes=50)\n"
        "queue(model.predict(d.queue()), d.queue()['sickness'] > d.THRESHOLD)"
    ),
    "knob_lab": "knob_lab(d.students(), d.new_students())",
    "markup": """
text = "</script><!--<img src=x onerror=alert(1)> $x^$ &amp; *b*"
def draw(a, b, c):
    plot = Plot([Label(a, 0.5, text)], Axis(text, 0, 1, {0.5: text}), Axis(text, 0, 1))
    return Frame([plot], {text: text}, text, met=c, buttons=[Button(text, [{"a": 1}])])
controls = {"a": Knob(text, 0, 1, 0.1), "b": Choice(text, {text: 1, "b": 2}), "c": Tick(text)}
Widget(draw, controls, task=text, success=text)
""",
}
OPTIONS = "#| echo: false\n#| fig-cap: A caption.\n#| fig-alt: What it shows."


@pytest.fixture(scope="session")
def widget_site(tmp_path_factory):
    pages = {
        f"{name}.md": f"# Play\n\n```python\n{OPTIONS}{SET_UP}{call}\n```\n"
        for name, call in CALLS.items()
    }
    manual = (ROOT / "docs/authors/widgets.md").read_text(encoding="utf-8")
    pages |= {"index.md": manual, "blocks.md": "# Blocks", "claims.md": "# Claims"}
    course = Course(tmp_path_factory.mktemp("widgets"), pages, unchecked="ignore")
    course.build()
    return course.site


class Reader:
    """Someone looking at one widget."""

    def __init__(self, page, which=0):
        self.page, self.widget = page, page.locator(".widget").nth(which)

    def readout(self, name):
        names = self.widget.locator("dt").all_text_contents()
        return self.widget.locator("dd").nth(names.index(name)).text_content()

    def number(self, name):
        return self.numbers_in(self.readout(name))[0]

    @staticmethod
    def numbers_in(text):
        plain = text.replace("−", "-").replace(",", "")
        return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", plain)]

    def control(self, role, name):
        return self.widget.get_by_role(role, name=name, exact=True)

    def slide(self, name, value):
        self.control("slider", name).fill(f"{round(value, 6) + 0:g}")

    def setting(self, name):
        return self.numbers_in(self.control("slider", name).get_attribute("aria-valuetext"))[0]

    def press(self, name):
        self.control("button", name).click()

    @property
    def note(self):
        return self.widget.locator(".widget-note").text_content().replace("\xa0", " ")

    @property
    def labels(self):
        return self.widget.locator(".widget-label").all_text_contents()

    @property
    def met(self):
        seen = self.widget.locator(".widget-success").is_visible()
        assert seen == self.widget.get_by_role("status").text_content().startswith("Goal met.")
        return seen

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, by, locator, right, down):
        self.widget.evaluate("widget => widget.scrollIntoView({block: 'center'})")
        x, y = self.centre(locator)
        route = [(x + right * step / 4, y + down * step / 4) for step in range(1, 5)]
        if by == "mouse":
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            for point in route:
                self.page.mouse.move(*point)
            self.page.mouse.up()
            return
        screen = self.page.context.new_cdp_session(self.page)
        touches = [("touchStart", [(x, y)]), *(("touchMove", [p]) for p in route), ("touchEnd", [])]
        for kind, points in touches:
            fingers = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


@pytest.fixture
def visit(browser, widget_site):
    """Open a page from disk on a phone-sized screen. A script error fails the test."""
    pages, errors = [], []

    def open_page(name, which=0, **options):
        phone = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce"}
        page = browser.new_page(**phone | options)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((widget_site / f"{name}.html").as_uri())
        return Reader(page, which)

    yield open_page
    for page in pages:
        page.close()
    assert not errors
