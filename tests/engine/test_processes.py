"""Interrupted builds, and `mkdocs serve`."""

import contextlib
import signal
import socket
import subprocess
import sys
import time
import urllib.request

import psutil
import pytest
from pages import block
from support import Course

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these send POSIX signals")

STUCK = """
    import pathlib, subprocess, sys
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    pathlib.Path("../started").touch()
    while True: pass
"""


def until(condition):
    for _ in range(1200):
        with contextlib.suppress(OSError):
            if condition():
                return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def all_gone(processes):
    def gone(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(gone, processes))


@contextlib.contextmanager
def mkdocs(course, *arguments):
    with (course.root / "log").open("w") as log:
        process = psutil.Popen(
            [sys.executable, "-m", "mkdocs", *arguments],
            cwd=course.root,
            stdout=log,
            stderr=subprocess.STDOUT,
            # A test run in the background would otherwise pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
    try:
        yield process
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL", "timeout", "host killed"])
def test_a_stopped_build_leaves_no_process_and_the_next_is_right(tmp_path, ending):
    course = Course(tmp_path, {"index.md": block(STUCK)}, timeout=3 if ending == "timeout" else 60)
    with mkdocs(course, "build") as build:
        until((tmp_path / "started").exists)
        family = build.children(recursive=True)
        assert len(family) >= 3
        if ending == "host killed":
            build.children()[0].kill()
        elif ending != "timeout":
            build.send_signal(getattr(signal, ending))
        assert build.wait(30) != 0
        until(lambda: all_gone(family))
    assert not course.site.exists()
    course.write("index.md", block("6 * 7"))
    course.build()
    assert ">42</pre>" in course.html()


def test_serve_rebuilds_once_for_each_edit_and_outlives_an_error(tmp_path):
    code = "import random\nopen('out.txt', 'w').write(str(random.random()))\n"
    code += "print('says', open('../outside.txt').read())"
    course = Course(tmp_path, {"index.md": block(code)})
    (tmp_path / "outside.txt").write_text("one")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def shows(words):
        with urllib.request.urlopen(f"http://{address}/index.html", timeout=60) as page:
            return words in page.read().decode()

    with mkdocs(course, "serve", "-a", address) as server:
        until(lambda: shows("says one"))
        (tmp_path / "outside.txt").write_text("three")
        until(lambda: shows("says three"))
        course.write("index.md", block("1 / 0"))
        until(lambda: shows("index.md:2: ZeroDivisionError"))
        course.write("index.md", block(code) + "Mended")
        until(lambda: shows("Mended"))
        time.sleep(1.5)  # Long enough for the watcher to see out.txt change.
        assert (tmp_path / "log").read_text().count("Building documentation...") == 4
        family = server.children(recursive=True)
        server.send_signal(signal.SIGINT)
        server.wait(60)
        until(lambda: all_gone(family))
