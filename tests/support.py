"""A throwaway course on disk, and the commands that an author would run on it."""

import contextlib
import functools
import http.server
import os
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent


def python(*arguments, cwd, env=None):
    """Run Python. Both streams end up in `.stdout`."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"NO_MKDOCS_2_WARNING": "1"} | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


class Course:
    """`files` go under docs/. `config` adds to mkdocs.yml, and `options` are the plugin's."""

    def __init__(self, root, files, config=None, **options):
        self.root, self.docs, self.site = Path(root), Path(root, "docs"), Path(root, "site")
        self.docs.mkdir(parents=True, exist_ok=True)
        settings = {
            "site_name": "Test course",
            "theme": {"name": "material", "font": False},
            "use_directory_urls": False,
            "plugins": [{"lessons": options}, "search"],
            "markdown_extensions": ["footnotes", {"pymdownx.tabbed": {"alternate_style": True}}],
        }
        text = yaml.safe_dump(settings | (config or {}))
        (self.root / "mkdocs.yml").write_text(text, encoding="utf-8")
        for name, content in files.items():
            self.write(name, content)

    def write(self, name, content):
        path = self.docs / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)

    def try_build(self, *flags, env=None):
        return python("-m", "mkdocs", "build", "--strict", *flags, cwd=self.root, env=env)

    def build(self, *flags, env=None):
        """Build under --strict, which must succeed."""
        run = self.try_build(*flags, env=env)
        assert run.returncode == 0, run.stdout
        return run

    def pytest(self, *flags):
        return python("-m", "pytest", "--lessons", "docs", *flags, cwd=self.root)

    def html(self, name="index.html"):
        """The page's own part of a built file."""
        whole = (self.site / name).read_text(encoding="utf-8")
        return whole[whole.index("<article") : whole.rindex("</article>")]


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serve(folder):
    """Serve `folder` on the loopback address, and give its URL."""
    handler = functools.partial(_Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
