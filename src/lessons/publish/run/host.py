"""Starts one process for each page, as many at a time as there are cores, and times them.

It reads a list of jobs on standard input and writes a line of JSON as each one ends. It imports
matplotlib and draws once before the first job, so pages forked from it start warm. It leads a
process group of its own, and its last act is to end that group.
"""

import functools
import gc
import io
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, TextIO

from lessons.publish.result import Failure
from lessons.publish.run.job import MOST_TEXT, TOO_MUCH_TEXT, Job, blank_result

# Windows cannot fork, and macOS's system libraries do not survive it.
START_METHOD = os.environ.get("LESSONS_START_METHOD") or (
    "fork" if sys.platform == "linux" else "spawn"
)
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
POLL = 0.05  # seconds
stopping = threading.Event()


@functools.cache
def load() -> Any:
    """Import the worker, with matplotlib's own defaults rather than this machine's."""
    gc.disable()
    import matplotlib.artist

    # Writing the help text of each artist's `set` is a third of the time that pyplot takes to load.
    artist: Any = matplotlib.artist.Artist
    artist._update_set_signature_and_docstring = classmethod(lambda _: None)
    matplotlib.rcdefaults()
    matplotlib.use("svg")
    from lessons.publish.run import worker

    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
    return worker


def draw_once() -> None:
    """Fill matplotlib's caches of fonts and text, for every page forked afterwards."""
    pyplot = load().plt
    pyplot.plot([0, 1])
    pyplot.savefig(io.StringIO(), format="svg")
    pyplot.close()
    gc.freeze()


def work(*arguments: Any) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    load().work(*arguments)


class Child:
    def __init__(self, job: Job, printed: Path) -> None:
        self.job, self.printed = job, printed
        self.line, self.deadline = 1, float("inf")
        printed.touch()
        context: Any = multiprocessing.get_context(START_METHOD)
        self.pipe, far_end = context.Pipe(duplex=False)
        self.process = context.Process(target=work, args=(job, str(printed), far_end))
        self.process.start()
        far_end.close()

    def poll(self) -> str | None:
        """The page's result as JSON, once there is one."""
        alive = self.process.is_alive()
        try:
            while self.pipe.poll():
                message = self.pipe.recv()
                if isinstance(message, str):
                    return message
                self.line, self.deadline = message, time.monotonic() + self.job["timeout"]
        except (EOFError, OSError):
            self.process.join(1)
            alive = False
        if not alive:
            fault = f"this block ended Python itself (exit code {self.process.exitcode})"
        elif self.printed.stat().st_size > MOST_TEXT:
            fault = TOO_MUCH_TEXT
        elif time.monotonic() > self.deadline:
            fault = f"this block ran for more than {self.job['timeout']:g} seconds, the `timeout`"
        else:
            return None
        return json.dumps(blank_result(Failure(line=self.line, message=fault)))


def run_all(jobs: list[Job], scratch: Path, build: TextIO) -> None:
    running: list[Child] = []
    try:
        while (jobs or running) and not stopping.is_set():
            while jobs and len(running) < CORES:
                running.append(Child(jobs.pop(0), scratch / str(len(jobs))))
            wait([child.pipe for child in running], POLL)
            for child in list(running):
                if result := child.poll():
                    running.remove(child)
                    child.process.kill()
                    print(f"[{json.dumps(child.job['path'])}, {result}]", file=build)
            print(file=build, flush=True)  # This fails if the build has been killed.
    finally:
        for child in running:
            child.process.kill()


def main() -> None:
    build = os.fdopen(os.dup(1), "w", newline="\n")
    os.dup2(2, 1)
    try:
        if START_METHOD == "fork":
            # If a page kept this open, the build would wait for ever on a host that had died.
            os.register_at_fork(after_in_child=build.close)
            load()
        jobs = json.loads(sys.stdin.read() or "[]")
        if START_METHOD == "fork" and len(jobs) > CORES:
            draw_once()
        signal.signal(signal.SIGTERM, lambda *_: stopping.set())
        with tempfile.TemporaryDirectory(prefix="lessons-", ignore_cleanup_errors=True) as scratch:
            run_all(jobs, Path(scratch), build)
    except BrokenPipeError:
        pass  # The build has gone.
    except Exception:
        sys.excepthook(*sys.exc_info())
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
