"""Times `lessons` beside similar tools on one synthetic course: `make benchmark`.

The tools take turns within each round, and each figure is the median of its rounds.
"""

import argparse
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy  # noqa: F401 (imported here so that calibration does not time it)
import psutil
from course import COMPUTE, PLUGINS, write_course, write_page

BLOCK_SECONDS = 0.02
CASES = {"cold": 12, "large": 120, "prose": 12, "code": 12, "none": 12}
TITLES = {
    "cold": "Cold, 12 pages",
    "large": "Cold, 120 pages",
    "prose": "One prose edit",
    "code": "One code edit",
    "none": "No change",
}


def calibrate() -> int:
    """How many passes make a block take 20 ms on this machine."""
    code = COMPUTE.format(seed=0, start="np.zeros(8)", passes=2000, edit=0).rpartition("\n")[0]
    times = []
    for _ in range(9):
        start = time.perf_counter()
        exec(code, {})
        times.append(time.perf_counter() - start)
    return round(2000 * BLOCK_SECONDS / statistics.median(times))


def start_build(root: Path, tool: str) -> subprocess.Popen[bytes]:
    program = Path(sys.executable).with_name("zensical" if tool == "zensical" else "mkdocs")
    with (root / "log").open("w") as log:
        return subprocess.Popen([program, "build"], cwd=root, stdout=log, stderr=log)


def build(root: Path, tool: str, code_edits: int) -> float:
    """Time one build, and make sure that it ran the latest code."""
    start = time.perf_counter()
    failed = start_build(root, tool).wait()
    seconds = time.perf_counter() - start
    page = "" if failed else (root / "site/page0/index.html").read_text(encoding="utf-8")
    if failed or not (tool == "not run" or re.search(rf"error [\d.]+ edit {code_edits}\b", page)):
        sys.exit(f"{tool} did not build the course:\n{(root / 'log').read_text()}")
    return seconds


def empty_caches(root: Path) -> None:
    for name in ("site", ".cache"):
        shutil.rmtree(root / name, ignore_errors=True)


def measure(folder: Path, case: str, tools: list[str], rounds: int, passes: int) -> list[float]:
    times: dict[str, list[float]] = {tool: [] for tool in tools}
    for tool in tools:
        write_course(folder / tool, tool, CASES[case], passes)
        if case != "large":
            build(folder / tool, tool, 0)
    for turn in range(1, rounds + 1):
        prose, code = turn * (case == "prose"), turn * (case == "code")
        for tool in tools:
            if case in ("cold", "large"):
                empty_caches(folder / tool)
            elif case != "none":
                write_page(folder / tool, tool, 0, passes, prose, code)
            times[tool].append(build(folder / tool, tool, code))
    return [statistics.median(times[tool]) for tool in tools]


def peak_memory(root: Path) -> float:
    """Megabytes held by a cold build and all its processes, counting shared pages once on Linux."""
    empty_caches(root)
    process, peak = start_build(root, "lessons"), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            top = psutil.Process(process.pid)
            uses = [member.memory_full_info() for member in [top, *top.children(recursive=True)]]
            peak = max(peak, sum(getattr(use, "pss", use.rss) for use in uses))
        time.sleep(0.05)
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--tools", nargs="+", choices=PLUGINS, default=list(PLUGINS))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    passes = calibrate()
    print(f"| Seconds | {' | '.join(options.tools)} |\n|---|{'--:|' * len(options.tools)}")
    memory = None
    for case in options.cases:
        with tempfile.TemporaryDirectory() as folder:
            rounds = min(options.rounds, 3) if case == "large" else options.rounds
            medians = measure(Path(folder), case, options.tools, rounds, passes)
            print(f"| {TITLES[case]} | {' | '.join(f'{m:.2f}' for m in medians)} |", flush=True)
            if case == "large" and "lessons" in options.tools:
                memory = peak_memory(Path(folder, "lessons"))
    if memory:
        print(f"\nPeak memory of lessons at 120 pages: {memory:.0f} MB")


if __name__ == "__main__":
    main()
