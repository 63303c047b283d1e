"""Gets each page's result: from the cache where that is sure to be right, or else by running it."""

import contextlib
import functools
import json
import os
import signal
import site
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from lessons.publish.cache import Cache
from lessons.publish.page import Block, Claim, Page
from lessons.publish.problems import Problem, PublishError
from lessons.publish.result import Result
from lessons.publish.run.fingerprints import FOLDER, digest, fingerprint
from lessons.publish.run.job import Job, Step, blank_result

# A page gives the same bytes on every run, and leaves the other cores to the other pages.
FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONUNBUFFERED": "1",
    "PYTHONOPTIMIZE": "",
    "MPLBACKEND": "svg",
    "COLUMNS": "100",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
RUNNING_OPTIONS = ("eval", "error", "source", "exercise")


def software_version() -> str:
    """Changes with Python, with any installed package's version, and with this engine's code."""
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    installed = [sorted(os.listdir(f)) for f in folders if Path(f).is_dir()]  # noqa: PTH208
    names = [name for listing in installed for name in listing if name != "__pycache__"]
    engine = [fingerprint(f"file:{p}", {}) for p in sorted(Path(__file__).parent.rglob("*.py"))]
    settings = [os.environ.get(name) for name in ("PYTHONPATH", "PYTHONWARNINGS")]
    return digest(repr([sys.version, sys.prefix, names, engine, settings]))


def job_for(page: Page, timeout: float, effects: bool) -> Job:
    steps = []
    items: list[Block | Claim] = [*page.blocks, *page.claims]
    for item in sorted(items, key=lambda item: item.start):
        if isinstance(item, Block):
            options = {name: item.options[name] for name in RUNNING_OPTIONS if name in item.options}
            steps.append(Step(kind="block", code=item.code, line=item.code_line, options=options))
        elif item.kind != "given":
            line = page.line(item.start)
            steps.append(Step(kind=item.kind, code=item.expression, line=line, options={}))
    return Job(path=str(page.path), timeout=timeout, effects=effects, steps=steps)


class Host:
    """The process that runs pages. It warms up from the moment it is made."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from lessons.publish.run.host import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | FIXED,
            start_new_session=True,
        )

    def run(self, jobs: list[Job]) -> Iterable[tuple[str, Result]]:
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError), self.process.stdin as requests:
            requests.write(json.dumps(jobs).encode())
        with self.process.stdout as replies:
            yield from (json.loads(line) for line in replies if line.endswith(b"]\n"))

    def stop(self) -> None:
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(self.process.pid)]
            subprocess.run(command, capture_output=True, check=False)
        self.process.terminate()
        self.process.wait()
        if sys.platform != "win32":  # A host that was killed outright has left its pages running.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)


class Runner:
    """Starts on the pages at once, in the background. `result` waits for one of them."""

    def __init__(
        self,
        pages: Iterable[Page],
        timeout: float,
        cache: Cache | None = None,
        progress: Callable[[Path, int, int], None] = lambda path, done, total: None,
        new_host: Callable[[], Host] = Host,
        effects: bool = False,
    ) -> None:
        self.cache, self.progress = cache, progress
        self.pages: dict[Path, Page] = {}
        self.results: dict[Path, Result] = {}
        self.jobs: dict[str, Job] = {}
        self.reused = 0
        self.host: Host | None = None
        self.news = threading.Condition()
        self.ended = False
        environment = os.environ | FIXED
        self.state = functools.cache(lambda key: fingerprint(key, environment))
        for page in pages:
            self.pages[page.path] = page
            job = job_for(page, timeout, effects)
            if not job["steps"]:
                self.results[page.path] = blank_result()
            elif cached := self._cached(job):
                self.results[page.path] = cached
                self.reused += 1
            else:
                self.host = self.host or new_host()
                self.jobs[job["path"]] = job
        if self.host:
            threading.Thread(target=self._gather, args=[self.host], daemon=True).start()

    def first_to_finish(self, paths: Collection[Path]) -> Path:
        """Wait until one of `paths` has its result, or none ever will."""
        with self.news:
            while not self.ended and not any(path in self.results for path in paths):
                self.news.wait(0.5)  # Windows cannot interrupt an endless wait.
        return next((path for path in paths if path in self.results), next(iter(paths)))

    def result(self, page: Page) -> Result:
        if self.first_to_finish([page.path]) not in self.results:
            raise PublishError(f"{page.path}: the process that runs pages stopped early")
        return self.results[page.path]

    def stop(self) -> None:
        if self.host:
            self.host.stop()

    def shared_files(self) -> list[Problem]:
        """Pages run side by side, so one cannot rely on a file that another writes."""
        problems = []
        writes = [(path, name) for path, ran in self.results.items() for name in ran["written"]]
        for other, name in writes:
            for path, mine in self.results.items():
                if path != other and mine["inputs"].get(f"file:{name}", FOLDER) != FOLDER:
                    verb, advice = "reads", "share a helper module instead"
                    if name in mine["written"]:
                        verb, advice = "writes", "give each page a file of its own"
                    message = (
                        f"this page {verb} {Path(name).name}, which {other.name} writes; "
                        f"pages run in no fixed order, so {advice}"
                    )
                    problems.append(Problem(path, 1, message))
        return sorted(problems)

    def _cached(self, job: Job) -> Result | None:
        result: Result | None = self.cache.get(_key(job)) if self.cache else None
        unchanged = result and all(self.state(key) == was for key, was in result["inputs"].items())
        return result if unchanged else None

    def _gather(self, host: Host) -> None:
        try:
            for done, (path, result) in enumerate(host.run(list(self.jobs.values())), 1):
                if self.cache and result["cacheable"] and not result["failures"]:
                    self.cache.put(result, _key(self.jobs[path]))
                self.progress(Path(path), done, len(self.jobs))
                with self.news:
                    self.results[Path(path)] = result
                    self.news.notify_all()
        finally:
            with self.news:
                self.ended = True
                self.news.notify_all()


def _key(job: Job) -> object:
    """All of a job but its line numbers, which an edit to the prose shifts."""
    steps = [(step["kind"], step["code"], step["options"]) for step in job["steps"]]
    return job["path"], job["timeout"], job["effects"], steps
