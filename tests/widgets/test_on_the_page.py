"""What every widget owes its reader, whatever it shows."""

import gzip

import pytest

SEVEN = ["stick", "descent", "valley", "weighted_sum", "switchboard", "queue", "knob_lab"]


@pytest.mark.parametrize("name", SEVEN)
def test_it_rests_as_its_picture_does_and_is_light_and_fits_a_phone(visit, name):
    reader = visit(name)
    widget, page = reader.widget, reader.page
    printed = page.locator(".picture").text_content()
    readouts = [f"{n}: {reader.readout(n)}" for n in widget.locator("dt").all_inner_texts()]
    assert readouts
    assert [words for words in readouts + reader.labels if words not in printed] == []

    for box in widget.get_by_role("checkbox").all():
        box.check()
    for slider in widget.get_by_role("slider").all():
        slider.press("End")
    assert not page.locator(".picture").is_visible()
    assert widget.get_by_role("img").get_attribute("aria-label") == "What it shows."
    header = page.locator(".md-header").bounding_box()["height"]
    assert header + widget.bounding_box()["height"] <= 844
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    sizes = "all => all.map(element => parseFloat(getComputedStyle(element).fontSize))"
    assert min(widget.locator("text, label, p, dt, button").evaluate_all(sizes)) >= 13
    assert len(gzip.compress(widget.locator("script").text_content().encode())) < 20_000


def test_without_scripts_there_is_a_picture_and_no_dead_control(visit, widget_site):
    page = visit("stick", java_script_enabled=False).page
    for name in SEVEN:
        page.goto((widget_site / f"{name}.html").as_uri())
        assert page.locator(".picture svg").is_visible()
        assert not page.locator(".widget").is_visible()


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_dots_glide_unless_the_reader_asks_for_less_motion(visit, motion, glides):
    reader = visit("queue", reduced_motion=motion)
    reader.control("slider", "Threshold").press("ArrowRight")
    seconds = "dot => parseFloat(getComputedStyle(dot).transitionDuration)"
    assert (reader.widget.locator("circle").last.evaluate(seconds) > 0.01) == glides


def test_a_finger_on_the_plot_but_off_the_grips_moves_nothing(visit):
    reader = visit("stick", has_touch=True)
    error = reader.number("Error")
    reader.drag("touch", reader.widget.locator("svg").first, 0, -60)
    assert reader.number("Error") == error


def test_a_finger_moves_a_slider(visit):
    reader = visit("knob_lab", has_touch=True)
    reader.drag("touch", reader.control("slider", "Studied"), 50, 0)
    assert reader.setting("Studied") > 1


def test_an_authors_markup_stays_text(visit):
    reader, text = visit("markup"), "</script><!--<img src=x onerror=alert(1)> $x^$ &amp; *b*"
    assert reader.page.locator("article img").count() == 0
    assert (reader.readout(text), reader.note, reader.labels) == (text, text, [text])
    for role in ["slider", "radio", "checkbox", "button"]:
        assert reader.control(role, text).count() == 1
    assert text in reader.widget.locator(".widget-task").text_content()
    assert text in reader.page.locator(".picture").text_content()
