"""The workbook as a page of the site."""

import gzip
from urllib.parse import urljoin

import pytest
from support import ROOT, Course, serve

WORKBOOK = ROOT / "docs" / "workbook"
NOTEBOOK, SAMPLE = "your-own-data.ipynb", "birds.csv"


def course_with_workbook(folder, **config):
    files = {f"workbook/{name}": (WORKBOOK / name).read_bytes() for name in (NOTEBOOK, SAMPLE)}
    return Course(folder, {"index.md": "# Home", **files}, config)


@pytest.mark.parametrize(
    ("folders", "address"),
    [(True, "workbook/your-own-data/index.html"), (False, "workbook/your-own-data.html")],
)
def test_the_page_is_light_fits_a_phone_and_hands_out_its_files(
    tmp_path, browser, folders, address
):
    course = course_with_workbook(tmp_path, use_directory_urls=folders)
    course.build()
    assert len(gzip.compress((course.site / address).read_bytes())) < 30_000

    with (
        serve(course.site) as url,
        browser.new_page(viewport={"width": 390, "height": 800}) as page,
    ):
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url + address)
        assert [request for request in requests if not request.startswith(url)] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.get_by_role("img", name="scaled weight").bounding_box()["height"] > 200
        for words, name in [("Download this notebook", NOTEBOOK), (SAMPLE, SAMPLE)]:
            link = page.get_by_role("link", name=words).get_attribute("href")
            assert (
                page.request.get(urljoin(page.url, link)).body() == (WORKBOOK / name).read_bytes()
            )


def test_outputs_follow_the_table_and_an_error_fails_the_build(tmp_path):
    course, address = course_with_workbook(tmp_path), "workbook/your-own-data.html"
    lines = (WORKBOOK / SAMPLE).read_text(encoding="utf-8").splitlines()
    course.build()
    assert "86 held-out rows" in course.html(address)

    course.write(f"workbook/{SAMPLE}", "\n".join(lines[:102]).replace("Torgersen", "<i>Tor</i>"))
    course.build()
    assert "25 held-out rows" in course.html(address)
    assert "<i>" not in course.html(address)

    course.write(f"workbook/{SAMPLE}", "\n".join(lines).replace(",", ";"))
    failed = course.try_build()
    assert failed.returncode == 1
    assert f"{NOTEBOOK}:" in failed.stdout
    assert 'separator=";"' in failed.stdout
