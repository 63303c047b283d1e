"""Fetching the runtime, and building without it."""

import sys
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import Course

from lessons.publish.browser import runtime


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """Stands in for the registries with tiny packages, and lists each time they are asked."""
    asked = []

    def download(into):
        asked.append(into)
        (into / "package").mkdir()
        for name in runtime._PYODIDE_FILES:
            (into / "package" / name).write_text(name)
        with tarfile.open(into / "pyodide.tgz", "w:gz") as tarball:
            tarball.add(into / "package", "package")
        with zipfile.ZipFile(into / "numpy.whl", "w") as wheel:
            wheel.writestr("numpy/__init__.py", "")
        return into / "pyodide.tgz", into / "numpy.whl"

    monkeypatch.setenv("LESSONS_RUNTIME_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "_download", download)
    return asked


def contents():
    return [path.read_bytes() for path in runtime.runtime_files()]


def test_builds_at_the_same_time_fetch_it_once(downloads):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: contents(), range(4))
    assert first
    assert others == [first] * 3
    assert len(downloads) == 1


@pytest.mark.parametrize("name", ["sizes.json", "part-00.js"])
@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_fetch_that_was_cut_short_is_done_again(downloads, name, damage):
    good = contents()
    damage(runtime.cache_folder() / runtime.NAME / name)
    assert contents() == good
    assert len(downloads) == 2


def test_a_cache_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LESSONS_RUNTIME_CACHE", str(tmp_path / "file/cache"))
    with pytest.raises(runtime.UnavailableError, match="Set LESSONS_RUNTIME_CACHE"):
        runtime.runtime_files()


@pytest.mark.parametrize(
    ("npm", "advice"),
    [
        (None, "Install Node.js"),
        ("raise SystemExit('no network')", "Build again while online"),
        ("open('pyodide.tgz', 'w').write('something else')", "not the pinned Pyodide"),
    ],
)
def test_without_the_runtime_a_strict_build_succeeds_and_says_why(tmp_path, npm, advice):
    programs = tmp_path / "programs"
    programs.mkdir()
    if npm:
        (programs / "npm").write_text(f"#!{sys.executable}\n{npm}")
        (programs / "npm").chmod(0o755)
    text = "```python\nprint(6 * 7)\n```"
    course = Course(tmp_path, {"index.md": text, "other.md": text}, run_in_browser=True)
    run = course.build(
        env={"PATH": str(programs), "LESSONS_RUNTIME_CACHE": str(tmp_path / "cache")}
    )
    [line] = [line for line in run.stdout.splitlines() if "Run is off" in line]
    assert line.startswith("INFO")
    assert advice in line
    assert "42" in course.html()
    assert "lessons/run" not in (course.site / "index.html").read_text("utf-8")
    assert not (course.site / "assets/lessons/run").exists()
