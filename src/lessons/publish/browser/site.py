"""Adds Run to a site: the controls to its pages, and what they load to its assets."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Collection
from functools import cached_property
from html import escape
from pathlib import Path

from lessons.publish import PACKAGE
from lessons.publish.browser import runtime
from lessons.publish.browser.bundle import as_script, pack
from lessons.publish.browser.steps import Planner
from lessons.publish.page import Page
from lessons.publish.result import Result

FOLDER = "assets/lessons/run"
_HERE = Path(__file__).parent
_PYTHON_FOR_THE_BROWSER = [
    *(_HERE / name for name in ("session.py", "edits.py", "needs.py", "names.py")),
    _HERE.parent / "run/execute.py",
]


class RunInBrowser:
    """One build. The runtime is fetched only if some page has a block that can run."""

    _failed_in_preview = False  # A preview tries once, or each save would wait for the network.

    def __init__(
        self, docs: Path, published: Collection[str], say: Callable[[str], None], preview: bool
    ) -> None:
        self.docs, self.say, self.preview = docs, say, preview
        self.planner = Planner(docs, {docs / name for name in published})
        self.scripts: dict[str, bytes] = {}

    def tags(self, page: Page, result: Result, root: str) -> str:
        """What goes in the page's head. `root` leads from the page to the top of the site."""
        plan = self.planner.plan(page, result)
        if not plan.offered or not self._runtime:
            return ""
        name = page.path.relative_to(self.docs)
        described = {"folder": name.parent.as_posix(), "steps": plan.steps}
        files = {f"/docs/{p.relative_to(self.docs).as_posix()}": p.read_bytes() for p in plan.files}
        files["page.json"] = json.dumps(described).encode()
        settings = {
            "page": name.as_posix(),
            "blocks": plan.offered,
            "graded": plan.graded,
            "worker": self._worker,
            "bundles": [self._teaching, self._script("page", pack(files))],
            "runtime": [f"{runtime.NAME}/{p.name}" for p in self._runtime if p.suffix == ".js"],
        }
        folder, as_json = escape(f"{root}{FOLDER}"), escape(json.dumps(settings))
        return (
            f'<link rel="stylesheet" href="{folder}/run.css">'
            f'<script defer src="{folder}/editor.js"></script>'
            f'<script defer src="{folder}/python.js"></script>'
            f'<script defer src="{folder}/run.js" data-settings="{as_json}"></script>'
        )

    def write(self, site: Path) -> None:
        if not self.scripts:
            return
        folder = site / FOLDER
        (folder / runtime.NAME).mkdir(parents=True)
        for name in ("run.css", "editor.js", "python.js", "run.js"):
            shutil.copyfile(_HERE / name, folder / name)
        for name, script in self.scripts.items():
            (folder / name).write_bytes(script)
        for path in self._runtime:
            try:
                os.link(path, folder / runtime.NAME / path.name)
            except OSError:  # The cache is on another disk, or this one has no hard links.
                shutil.copyfile(path, folder / runtime.NAME / path.name)

    @cached_property
    def _runtime(self) -> list[Path]:
        if self.preview and RunInBrowser._failed_in_preview:
            return []
        try:
            return runtime.runtime_files()
        except runtime.UnavailableError as reason:
            self.say(f"Run is off in this build: {reason}")
            RunInBrowser._failed_in_preview = self.preview
            return []

    @cached_property
    def _worker(self) -> str:
        return self._script("worker", (_HERE / "worker.js").read_bytes())

    @cached_property
    def _teaching(self) -> str:
        home = f"{runtime.SITE_PACKAGES}/lessons"
        paths = [*self.planner.teaching, *_PYTHON_FOR_THE_BROWSER]
        files = {f"{home}/{p.relative_to(PACKAGE).as_posix()}": p.read_bytes() for p in paths}
        return self._script("lessons", pack(files))

    def _script(self, kind: str, content: bytes) -> str:
        """Named by content, so that a browser never pairs a new page with an old script."""
        name = f"{kind}-{hashlib.sha256(content).hexdigest()[:12]}.js"
        self.scripts[name] = as_script(content)
        return name
