"""The part of `lessons` that notebooks need, as a wheel to hand out with them.

The project is on no package index, and a learner has no use for MkDocs or Typst.
"""

import base64
import hashlib
import re
from importlib import metadata

from lessons.publish import DISTRIBUTION, PACKAGE
from lessons.publish.zips import zipped

LIBRARIES = re.compile(r"(numpy|matplotlib|pandas)\b[^;]*")
TOOLS = (
    "publish/__init__.py",
    "publish/jupyter.py",
    "publish/run/__init__.py",
    "publish/run/execute.py",
)


def learner_wheel() -> tuple[str, bytes]:
    """The wheel's file name and content."""
    everything = (
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )
    names = [name for name in everything if not name.startswith(("publish/", "course/"))]
    files = {f"lessons/{name}": (PACKAGE / name).read_bytes() for name in sorted([*names, *TOOLS])}
    # pip keeps what is installed if the version is the same, so the version follows the content.
    edition = hashlib.sha256(repr(files).encode()).hexdigest()[:8]
    version = f"{metadata.version(DISTRIBUTION)}+learner{edition}"
    stem = f"{DISTRIBUTION.replace('-', '_')}-{version}"
    needs = filter(LIBRARIES.fullmatch, metadata.requires(DISTRIBUTION) or [])
    files[f"{stem}.dist-info/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        f"Name: {DISTRIBUTION}",
        f"Version: {version}",
        f"Requires-Python: {metadata.metadata(DISTRIBUTION)['Requires-Python']}",
        *(f"Requires-Dist: {library}" for library in needs),
    )
    files[f"{stem}.dist-info/WHEEL"] = _lines(
        "Wheel-Version: 1.0", "Generator: lessons", "Root-Is-Purelib: true", "Tag: py3-none-any"
    )
    record = f"{stem}.dist-info/RECORD"
    files[record] = _lines(
        *(f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()),
        f"{record},,",
    )
    return f"{stem}-py3-none-any.whl", zipped(files)


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
