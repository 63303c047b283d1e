"""`lessons new`: start a course in a folder of its own."""

import argparse
import json
import shutil
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from lessons.publish import DISTRIBUTION, PACKAGE
from lessons.publish.problems import PublishError

STARTER = PACKAGE / "publish" / "starter"
# A wheel carries a copy of the course; an editable install runs from the checkout that holds it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parents[1]
WORKFLOW = Path(".github", "workflows", "pages.yml")


def new(folder: Path, full: bool) -> None:
    """Write the starter, or the whole course, into `folder`, which must be new or empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise PublishError(f"{folder} exists and is not an empty folder. Nothing was changed.")
    source = COURSE if full else STARTER
    if folder.resolve().is_relative_to(source.resolve() / "docs"):
        raise PublishError(f"{folder} is inside the course being copied. Choose another folder.")
    copies = {path.relative_to(source): path for path in (source / "docs").rglob("*")}
    copies |= {Path("mkdocs.yml"): source / "mkdocs.yml", WORKFLOW: COURSE / WORKFLOW}
    for name, path in copies.items():
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(name.parts):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)  # without the read-only mode of a shared install
    (folder / ".gitignore").write_text(".venv/\n.cache/\nsite/\n__pycache__/\n", "utf-8")
    origin = metadata.distribution(DISTRIBUTION).read_text("direct_url.json")
    (folder / "requirements.txt").write_text(requirements(origin), "utf-8")


def requirements(direct_url: str | None) -> str:
    """A requirements file for the tools, from pip's record of where they were installed from."""
    origin = json.loads(direct_url or "{}")
    if "vcs_info" in origin and not origin["url"].startswith("file:"):
        vcs = origin["vcs_info"]
        return f"{DISTRIBUTION} @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}\n"
    wheel = f"{DISTRIBUTION.replace('-', '_')}-{metadata.version(DISTRIBUTION)}-py3-none-any.whl"
    return (
        "# The tools that build this course, for GitHub Pages or another computer. They are on no\n"
        "# package index: commit their wheel beside this file, or give their git+https:// URL.\n"
        f"./{wheel}\n"
    )


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="lessons", description="Write a course whose text is held to its code."
    )
    command = parser.add_subparsers(required=True, dest="command").add_parser(
        "new", help="start a course", description="Start a course. Nothing is ever overwritten."
    )
    command.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    command.add_argument(
        "--full",
        action="store_true",
        help="copy all of Pebbles and Weights instead of a one-chapter starter",
    )
    options = parser.parse_args(arguments)
    try:
        new(options.folder, options.full)
    except (PublishError, OSError) as error:
        print(f"lessons: {error}", file=sys.stderr)
        return 1
    print(
        f"Wrote a course in {options.folder}. In that folder:\n"
        "  mkdocs serve            preview it as you write\n"
        "  pytest --lessons docs   check every number\n"
        "  mkdocs build --strict   write the site and its downloads to site/"
    )
    return 0
