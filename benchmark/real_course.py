"""Times a copy of the real course through each command: `make benchmark`."""

import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import yaml

from lessons.publish.page import Block, Page
from lessons.publish.parse import read_page
from lessons.publish.runner import Runner

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
CHAPTER = "chapters/05-the-phantom-factor"
ROUNDS = 5
edits = count(1)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(folder: Path, program: str, *arguments: str) -> None:
    subprocess.run([BIN / program, *arguments], cwd=folder, check=True, capture_output=True)


def build(folder: Path, cold: bool, downloads: bool, run_in_browser: bool = True) -> float:
    config = yaml.safe_load((ROOT / "mkdocs.yml").read_text(encoding="utf-8"))
    options = config["plugins"][0]["lessons"]
    options |= {"run_in_browser": run_in_browser} | ({} if downloads else {"downloads": []})
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    if cold:
        shutil.rmtree(folder / ".cache", ignore_errors=True)
    else:
        run(folder, "mkdocs", "build")
    return timed(lambda: run(folder, "mkdocs", "build", "--strict"))


def ten_times(folder: Path) -> dict[str, float]:
    """What the downloads add to a cached build, for the chapters and for ten copies of them."""
    added = {}
    for copies in (1, 10):
        root = folder / f"times-{copies}"
        for copy in range(copies):
            shutil.copytree(ROOT / "docs/chapters", root / "docs" / f"part{copy}")
        seconds = []
        for kinds in ([], ["pdf", "html", "notebooks"]):
            plugins = [{"lessons": {"downloads": kinds}}, "search"]
            config = {"site_name": "Copies", "theme": "material", "plugins": plugins}
            (root / "mkdocs.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
            times = [timed(partial(run, root, "mkdocs", "build")) for _ in range(3)]
            seconds.append(statistics.median(times))
        added[f"What the downloads add for {8 * copies} chapters"] = seconds[1] - seconds[0]
    return added


def pages_cpu(folder: Path) -> float:
    """The CPU time of the pages' own processes, each measured by a last block."""
    total = 0.0
    for path in (folder / "docs").rglob("*"):
        if path.suffix in (".md", ".ipynb") and (page := read_page(path)).blocks:
            page = replace(page, blocks=[*page.blocks, stopwatch(page)])
            runner = Runner([page], timeout=60)
            total += float(runner.result(page)["blocks"][-1]["outputs"][0]["text"])
            runner.stop()
    return total


def stopwatch(page: Page) -> Block:
    end = len(page.text)
    return Block(end, end, "", "", "import time\ntime.process_time()", 1, {}, {})


def save_to_reload(folder: Path) -> dict[str, float]:
    """From saving a chapter until the server hands out the new page."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    chapter = folder / "docs" / f"{CHAPTER}.md"
    text = chapter.read_text(encoding="utf-8")

    def wait_for(words: str) -> None:
        for _ in range(6000):
            try:
                with urllib.request.urlopen(f"http://{address}/{CHAPTER}.html") as page:
                    if words in page.read().decode():
                        return
            except OSError:
                pass  # The server is still starting.
            time.sleep(0.01)
        sys.exit("mkdocs serve never showed the edit")

    def edit(form: str) -> float:
        time.sleep(1.5)  # An author's pause, in which the next host warms up.
        word = f"Edit{next(edits)}"
        chapter.write_text(text + form.format(word), encoding="utf-8")
        return timed(lambda: wait_for(word))

    quiet = subprocess.DEVNULL
    server = subprocess.Popen([BIN / "mkdocs", "serve", "-a", address], cwd=folder, stderr=quiet)
    try:
        wait_for("Chapter")
        forms = {"prose": "\n{}\n", "code": "\n```python\nprint('{}')\n```\n"}
        return {
            f"`mkdocs serve`, a {kind} edit": statistics.median(edit(form) for _ in range(ROUNDS))
            for kind, form in forms.items()
        }
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "docs", folder / "docs")
        cases: dict[str, Callable[[], float]] = {
            "Cold, with the downloads": lambda: build(folder, cold=True, downloads=True),
            "Cached, with the downloads": lambda: build(folder, cold=False, downloads=True),
            "Cold, the site alone": lambda: build(folder, cold=True, downloads=False),
            "Cached, the site alone": lambda: build(folder, cold=False, downloads=False),
            "Cached, the site alone, Run off": lambda: build(folder, False, False, False),
            "`pytest --lessons docs`": lambda: timed(
                lambda: run(folder, "pytest", "--lessons", "docs")
            ),
        }
        rounds = [[case() for case in cases.values()] for _ in range(ROUNDS)]
        figures = dict(zip(cases, map(statistics.median, zip(*rounds, strict=True)), strict=True))
        figures["The pages' own CPU time"] = pages_cpu(folder)
        build(folder, cold=False, downloads=True)
        figures |= save_to_reload(folder) | ten_times(folder)
    print("\n| The real course | Seconds |\n|---|--:|")
    for case, seconds in figures.items():
        print(f"| {case} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
