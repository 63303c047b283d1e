"""A site is built to one side, and moved into place only once it is whole."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from lessons.publish.cache import is_abandoned


def new_stage(cache: Path) -> Path:
    for old in cache.glob("site-*"):
        with contextlib.suppress(OSError):
            if is_abandoned(old):
                shutil.rmtree(old)
    return Path(tempfile.mkdtemp(prefix="site-", dir=cache))


def move_into_place(stage: Path, site: Path) -> None:
    """File by file, so that the site is never empty and two builds at once do no harm."""
    site.mkdir(parents=True, exist_ok=True)
    _merge(stage, site, top=True)
    shutil.rmtree(stage)


def _merge(source: Path, target: Path, top: bool = False) -> None:
    new = {path.name: path for path in source.iterdir()}
    for old in target.iterdir():
        if old.name in new and old.is_dir() == new[old.name].is_dir() and not old.is_symlink():
            continue
        if top and old.name.startswith("."):  # MkDocs keeps these too: one may be `.git`.
            continue
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old, ignore_errors=True)
        else:
            old.unlink(missing_ok=True)
    for name, path in new.items():
        if path.is_dir():
            (target / name).mkdir(exist_ok=True)
            _merge(path, target / name)
        else:
            try:
                path.replace(target / name)
            except OSError:  # The site is on another disk.
                (target / name).unlink(missing_ok=True)
                shutil.copyfile(path, target / name)
