import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from support import ROOT, python

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip means that something is wrong."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("browser tests need Chromium on PATH, or `playwright install chromium`")
        yield (chromium := playwright.chromium.launch(executable_path=path))
        chromium.close()


@pytest.fixture(scope="session")
def real_site(tmp_path_factory):
    """The folder of the real course, built once however many processes run the tests."""
    if ready := os.environ.get("LESSONS_TEST_SITE"):
        return Path(ready)
    shared = tmp_path_factory.getbasetemp()
    site = (shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared) / "real-site"
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            run = python("-m", "mkdocs", "build", "--strict", "-d", site, cwd=ROOT)
            assert run.returncode == 0, run.stdout
    return site


@pytest.fixture(scope="session")
def unzipped(real_site, tmp_path_factory):
    """The real course's archive, two folders down so that a test can serve it under /a/b/."""
    folder = tmp_path_factory.mktemp("host") / "a" / "b"
    shutil.unpack_archive(real_site / "downloads" / "course-html.zip", folder)
    return folder
