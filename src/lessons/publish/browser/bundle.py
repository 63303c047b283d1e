"""Files as classic scripts, the one thing that a page opened from disk is allowed to load."""

import base64
import gzip
import json
from collections.abc import Mapping


def pack(files: Mapping[str, bytes], level: int = 1) -> bytes:
    """A line of JSON with each file's path and size, then the files. worker.js unpacks it."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return gzip.compress(b"".join([index, b"\n", *(files[path] for path in paths)]), level, mtime=0)


def as_script(content: bytes) -> bytes:
    """A script that leaves `content` on its own element, where run.js collects it."""
    return b'document.currentScript.payload = "' + base64.b64encode(content) + b'";\n'
