"""The site as a zip that works from disk."""

import hashlib
from contextlib import suppress
from pathlib import Path

from lessons.publish.zips import zipped

# Material's own offline plugin adds a shim from a CDN unless a path has "iframe-worker" in it.
SHIM = "assets/lessons/iframe-worker.js"
LARGE = 1_000_000  # bytes; a file this big is compressed once, not at every build
# Of use only to a server, a crawler or a debugger. The sitemap also holds the day of the build.
LEFT_OUT = ("404.html", "sitemap.xml", "sitemap.xml.gz", "*.js.map", "*.css.map")


def make_searchable_from_disk(site: Path) -> None:
    """Add the index as a script, which Material loads in place of the JSON from disk."""
    index = site / "search" / "search_index.json"
    if index.exists():
        index.with_suffix(".js").write_bytes(b"var __index = " + index.read_bytes())


def read_site(site: Path) -> dict[str, bytes]:
    names = sorted(
        path.relative_to(site).as_posix()
        for path in site.rglob("*")
        if path.is_file() and not any(map(path.match, LEFT_OUT))
    )
    return {name: (site / name).read_bytes() for name in names}


def pack(files: dict[str, bytes], cache: Path) -> bytes:
    large = {name: content for name, content in files.items() if len(content) > LARGE}
    small = {name: content for name, content in files.items() if name not in large}
    return zipped(small, onto=_packed_once(large, cache / "large-files") if large else b"")


def _packed_once(files: dict[str, bytes], kept: Path) -> bytes:
    """A zip of `files`, reused from `kept` when that holds the very same ones, undamaged."""
    inputs = hashlib.sha256()
    for name, content in files.items():
        inputs.update(f"{name}\0{len(content)}\0".encode())
        inputs.update(content)

    def seal(packed: bytes) -> bytes:
        return hashlib.sha256(inputs.digest() + packed).digest()

    with suppress(OSError):
        found = kept.read_bytes()
        stamp, packed = found[: inputs.digest_size], found[inputs.digest_size :]
        if stamp == seal(packed):
            return packed
    packed = zipped(files, level=1)
    with suppress(OSError):  # a cache that cannot be written only costs time
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(seal(packed) + packed)
    return packed
