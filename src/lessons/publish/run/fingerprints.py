"""Names for what a page can look at, such as `file:/a/b.csv`, and their present state."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

MISSING, FOLDER, DEVICE = "missing", "folder", "device"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def fingerprint(key: str, environment: Mapping[str, str]) -> str:
    kind, _, name = key.partition(":")
    if kind == "env":
        return digest(environment[name]) if name in environment else MISSING
    path = Path(name)
    try:
        if kind == "list":
            with os.scandir(path) as entries:
                return digest(repr(sorted((entry.name, entry.is_dir()) for entry in entries)))
        if not path.is_file():
            return FOLDER if path.is_dir() else DEVICE if path.exists() else MISSING
        if kind == "kind":
            return "file"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return MISSING
