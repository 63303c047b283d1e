"""The archive of a small course, whose author set nothing but `downloads`."""

import shutil
import zipfile
from io import BytesIO

import pytest
from playwright.sync_api import expect
from support import Course, python, serve

from lessons.publish import archive

FILES = {
    "index.md": """
        # Home

        [Chapter](part/tides.md), [the zip](downloads/course-html.zip),
        [the book](downloads/course.pdf), [a notebook](downloads/notebooks/tides.ipynb).
        """,
    "part/tides.md": """
        # Chapter 1: Tides

        Die Gezeiten: $\\frac{a}{b}$. [The zip](../downloads/course-html.zip).

        ```python
        print(6 * 7)
        ```
        """,
}
# German makes the search load more scripts from inside its worker.
CONFIG = {"theme": {"name": "material", "language": "de"}, "use_directory_urls": True}
ALL = ["pdf", "html", "notebooks"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"), FILES, CONFIG, downloads=ALL)
    course.build()
    course.unzipped = tmp_path_factory.mktemp("Zoë's stick")
    shutil.unpack_archive(course.site / "downloads/course-html.zip", course.unzipped)
    return course


def read_and_search(visitor, root):
    page = visitor.open(root, "index.html")
    page.locator("article").get_by_text("Chapter").click()
    page.wait_for_url(f"{root}part/tides.html")
    expect(page.locator(".lesson-output")).to_have_text("42")
    expect(page.locator("math mfrac")).to_be_visible()
    page.locator(".md-logo").first.click()
    page.wait_for_url(f"{root}index.html")
    visitor.requests.clear()
    page.reload()
    assert "Tides" in visitor.search("Gezeiten")
    return [url.rpartition("/")[2] for url in visitor.requests if "search_index" in url]


def test_it_works_from_disk(course, visitor):
    assert read_and_search(visitor, f"{course.unzipped.as_uri()}/") == ["search_index.js"]


def test_it_works_under_a_sub_path(course, visitor, tmp_path):
    shutil.copytree(course.unzipped, tmp_path / "a" / "b")
    with serve(tmp_path) as host:
        assert read_and_search(visitor, f"{host}a/b/") == ["search_index.json"]


def test_other_workers_are_still_real(course, visitor):
    page = visitor.open(f"{course.unzipped.as_uri()}/", "index.html")
    ask = """new Promise(done => {
        const worker = new Worker("data:text/javascript,postMessage(typeof document)");
        worker.onmessage = event => done(event.data);
    })"""
    assert page.evaluate(ask) == "undefined"


def test_it_holds_the_other_downloads_and_no_link_to_itself(course):
    for name in ("downloads/course.pdf", "downloads/notebooks/tides.ipynb"):
        assert (course.unzipped / name).read_bytes() == (course.site / name).read_bytes()
    for name in ("index.html", "part/tides.html"):
        assert "course-html.zip" in course.html(name)
        assert "course-html.zip" not in (course.unzipped / name).read_text("utf-8")


def test_another_folder_on_another_day_gives_the_same_bytes(course, tmp_path):
    again = Course(tmp_path, FILES, CONFIG, downloads=ALL)
    again.build(env={"SOURCE_DATE_EPOCH": "1000000000", "TZ": "Asia/Tokyo"})
    made = [path for path in (course.site / "downloads").rglob("*") if path.is_file()]
    assert len(made) == 5
    for path in made:
        assert (again.site / path.relative_to(course.site)).read_bytes() == path.read_bytes(), path


def test_a_link_to_a_download_that_is_off_becomes_text(tmp_path):
    course = Course(tmp_path, FILES, downloads=["notebooks"])
    course.build()
    assert "the zip,\nthe book, <a" in course.html()
    made = sorted(path.name for path in (course.site / "downloads").iterdir())
    assert made == ["course-notebooks.zip", "notebooks"]


def test_a_preview_makes_no_downloads_and_imports_none_of_their_libraries(tmp_path):
    course = Course(tmp_path, FILES, downloads=ALL)
    as_serve_does = """if True:
        import sys
        from mkdocs.commands.build import build
        from mkdocs.config import load_config
        config = load_config(strict=True)
        config.plugins.on_startup(command="serve", dirty=False)
        build(config, serve_url="/")
        config.plugins.on_shutdown()
        print({"typst", "lessons.publish.notebooks"} & set(sys.modules))
        """
    assert python("-c", as_serve_does, cwd=tmp_path).stdout.endswith("set()\n")
    assert not (course.site / "downloads").exists()
    assert "the zip,\nthe book, a notebook." in course.html()


def test_a_misspelt_download_fails_the_build(tmp_path):
    run = Course(tmp_path, {"index.md": "[x](downloads/coarse.pdf)"}, downloads=[]).try_build()
    assert run.returncode == 1
    assert "downloads/coarse.pdf" in run.stdout


def test_the_authors_own_file_is_not_overwritten(tmp_path):
    files = {"index.md": "# Home", "downloads/course.pdf": b"mine"}
    run = Course(tmp_path, files, downloads=["pdf"]).try_build()
    assert run.returncode == 1
    assert "has the name of a download" in run.stdout


def test_large_files_are_compressed_once_and_never_stale(tmp_path, monkeypatch):
    compressed, zipped = [], archive.zipped

    def spy(files, **options):
        compressed.extend(files)
        return zipped(files, **options)

    monkeypatch.setattr(archive, "zipped", spy)
    files = {"runtime.js": b"a" * 2_000_000, "index.html": b"hello"}
    first = archive.pack(files, tmp_path)
    assert archive.pack(files, tmp_path) == first
    assert compressed.count("runtime.js") == 1

    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    assert archive.pack(files, tmp_path) == first

    files["runtime.js"] = b"b" * 2_000_000
    with zipfile.ZipFile(BytesIO(archive.pack(files, tmp_path))) as packed:
        assert {name: packed.read(name) for name in packed.namelist()} == files
