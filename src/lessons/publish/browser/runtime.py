"""Pyodide and NumPy, fetched once with npm and pip and kept in the user's cache."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from importlib.resources import files
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path

from lessons.publish.browser.bundle import as_script, pack

PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY = "2.6.0"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"

# Browsers and the user's cache both know the runtime by this name. Raise the last number when
# the layout of the parts changes.
NAME = f"pyodide-{PYODIDE}-numpy-{NUMPY}-1"

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_PART_BYTES = 900_000  # each part that arrives moves the progress bar
_SILENCE_SECONDS = 8  # how long a registry may say nothing
_DOWNLOAD_SECONDS = 600


class UnavailableError(Exception):
    """Why there is no runtime, and what to do about it, in one line."""


def cache_folder() -> Path:
    return Path(os.environ.get("LESSONS_RUNTIME_CACHE") or user_cache_path("lessons")).absolute()


def runtime_files() -> list[Path]:
    """The runtime's parts, in order, and then its licences."""
    folder = cache_folder() / NAME
    if found := _complete(folder):
        return found
    from filelock import FileLock  # It is slow to import, and most builds never need it.

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{NAME}.lock"):
            if not _complete(folder):
                _fetch(folder)
    except OSError as error:
        raise UnavailableError(
            f"{folder.parent} cannot be written ({error.strerror}). "
            "Set LESSONS_RUNTIME_CACHE to a folder that can, and build again."
        ) from error
    return _complete(folder)


def _complete(folder: Path) -> list[Path]:
    """The list of sizes is written last, so a fetch that was killed leaves none."""
    try:
        sizes = dict(json.loads((folder / "sizes.json").read_bytes()))
        whole = all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, TypeError):
        return []
    return [folder / name for name in sizes] if whole else []


def _fetch(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        tarball, wheel = _download(Path(scratch))
        with tarfile.open(tarball) as archive:
            contents = {
                name: member.read()
                for name in _PYODIDE_FILES
                if (member := archive.extractfile(f"package/{name}"))
            }
        with zipfile.ZipFile(wheel) as numpy:
            for name in filter(_used_at_run_time, numpy.namelist()):
                contents[f"{SITE_PACKAGES}/{name}"] = numpy.read(name)
            licences = _licences(numpy)
    packed = pack(contents, level=6)
    made = {
        f"part-{number:02}.js": as_script(packed[start : start + _PART_BYTES])
        for number, start in enumerate(range(0, len(packed), _PART_BYTES))
    }
    made["LICENCES.txt"] = licences
    made["sizes.json"] = json.dumps({name: len(data) for name, data in made.items()}).encode()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, data in made.items():
        (folder / name).write_bytes(data)


def _download(into: Path) -> tuple[Path, Path]:
    npm = shutil.which("npm")
    if npm is None:
        raise UnavailableError("npm was not found. Install Node.js, and build again while online.")
    from_npm = (
        f"pack pyodide@{PYODIDE} --ignore-scripts --no-update-notifier"
        f" --fetch-retries=0 --fetch-timeout={_SILENCE_SECONDS * 1000}"
    )
    from_pip = (
        f"-m pip download numpy=={NUMPY} --no-deps --only-binary=:all: --platform={PLATFORM}"
        f" --python-version={PYTHON} --retries=0 --timeout={_SILENCE_SECONDS} --no-input"
        " --disable-pip-version-check"
    )
    return (
        _ask("npm", f"Pyodide {PYODIDE}", [npm, *from_npm.split()], into, PYODIDE_SHA256),
        _ask("pip", f"NumPy {NUMPY}", [sys.executable, *from_pip.split()], into, NUMPY_SHA256),
    )


def _ask(client: str, package: str, command: list[str], into: Path, sha256: str) -> Path:
    folder = into / client
    folder.mkdir()
    try:
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_DOWNLOAD_SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError) as error:
        raise UnavailableError(
            f"{client} could not fetch {package}. Build again while online."
        ) from error
    for path in folder.iterdir():
        if hashlib.sha256(path.read_bytes()).hexdigest() == sha256:
            return path
    raise UnavailableError(
        f"what {client} fetched is not the pinned {package}. "
        f"Check which registry {client} uses, and build again."
    )


def _used_at_run_time(name: str) -> bool:
    path = PurePosixPath(name)
    unused = {"tests", "f2py", "_pyinstaller", "_examples"}
    return path.suffix in (".py", ".so") and unused.isdisjoint(path.parts)


def _licences(numpy: zipfile.ZipFile) -> bytes:
    notice = files(__package__).joinpath("notice.txt").read_text("utf-8")
    texts = {
        f"NumPy: {name.partition('/licenses/')[2]}": numpy.read(name)
        for name in sorted(numpy.namelist())
        if ".dist-info/licenses/" in name and not name.endswith("/")
    }
    # The npm package has no copy of Python's licence, but the Python that is running has.
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (licence := Path(home, "LICENSE.txt")).is_file():
            texts["Python"] = licence.read_bytes()
    sections = (f"\n\n===== {title} =====\n\n".encode() + text for title, text in texts.items())
    return notice.format(pyodide=PYODIDE, numpy=NUMPY, python=PYTHON).encode() + b"".join(sections)
