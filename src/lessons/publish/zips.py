"""Zip files whose bytes depend on nothing but the names and contents put in them."""

import io
import zipfile
from collections.abc import Mapping


def zipped(files: Mapping[str, bytes], onto: bytes = b"", level: int = 6) -> bytes:
    """A zip of `files`, after whatever the zip `onto` holds, which is not compressed again."""
    buffer = io.BytesIO(onto)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system = 3  # Unix, on Windows too, so that the mode means something
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue()
