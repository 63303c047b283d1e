"""The part of `lessons` that notebooks need, as a wheel to hand out with them.

The project is on no package index, and a learner has no use for MkDocs or Typst.
"""

import base64
import hashlib
import re
from importlib import metadata, resources
from pathlib import Path

from lessons.publish import DISTRIBUTION
from lessons.publish.zips import zipped

# The local label lets pip tell this wheel from the full one, and so replace it by that.
VERSION = f"{metadata.version(DISTRIBUTION)}+learner"
STEM = f"{DISTRIBUTION.replace('-', '_')}-{VERSION}"
NAME = f"{STEM}-py3-none-any.whl"
LIBRARIES = re.compile(r"(numpy|matplotlib|pandas)\b[^;]*")
TOOLS = (
    "publish/__init__.py",
    "publish/jupyter.py",
    "publish/run/__init__.py",
    "publish/run/execute.py",
)


def learner_wheel() -> bytes:
    package = Path(str(resources.files("lessons")))
    teaching = (
        path.relative_to(package).as_posix()
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )
    names = [name for name in teaching if not name.startswith(("publish/", "course/"))]
    files = {f"lessons/{name}": (package / name).read_bytes() for name in sorted([*names, *TOOLS])}
    needs = filter(LIBRARIES.fullmatch, metadata.requires(DISTRIBUTION) or [])
    files[f"{STEM}.dist-info/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        f"Name: {DISTRIBUTION}",
        f"Version: {VERSION}",
        f"Requires-Python: {metadata.metadata(DISTRIBUTION)['Requires-Python']}",
        *(f"Requires-Dist: {library}" for library in needs),
    )
    files[f"{STEM}.dist-info/WHEEL"] = _lines(
        "Wheel-Version: 1.0", "Generator: lessons", "Root-Is-Purelib: true", "Tag: py3-none-any"
    )
    record = f"{STEM}.dist-info/RECORD"
    files[record] = _lines(
        *(f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()),
        f"{record},,",
    )
    return zipped(files)


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
