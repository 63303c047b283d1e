"""Tells installed libraries from the author's own files."""

import os
import site
import sys
import sysconfig
import traceback
from pathlib import Path

import matplotlib


def _folders(*paths: str | Path) -> tuple[str, ...]:
    return tuple(f"{path}{os.sep}" for path in paths)


INSTALLED = _folders(*site.getsitepackages(), site.getusersitepackages())
STANDARD = _folders(sysconfig.get_path("stdlib"), Path(sys.base_prefix, "DLLs"))
# These were loaded before the page began. Their versions are part of the cache's key.
PRELOADED = _folders(
    matplotlib.get_cachedir(),
    *(
        folder + name
        for folder in INSTALLED
        for name in ("numpy", "matplotlib", "mpl_toolkits", "PIL", "kiwisolver")
    ),
)


def is_fixed(path: str) -> bool:
    standard = path.startswith(STANDARD) and not path.startswith(INSTALLED)
    return standard or path.startswith(PRELOADED) or path == os.devnull


def is_loading() -> bool:
    """Is a library being imported? Some look at the machine or draw an example as they load."""
    codes = (frame.f_code for frame, _ in traceback.walk_stack(sys._getframe()))
    innermost = next((code for code in codes if code.co_name == "<module>"), None)
    return bool(innermost and innermost.co_filename.startswith(INSTALLED + STANDARD))
