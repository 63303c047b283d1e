"""The plugin's defaults, and what pytest needs from a course's mkdocs.yml, read without MkDocs."""

import functools
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pathspec import GitIgnoreSpec

STRICTNESS = ("error", "warn", "ignore")  # what `unchecked` may be
DEFAULTS: dict[str, Any] = {"unchecked": "warn", "timeout": 60}


@dataclass
class Settings:
    options: dict[str, Any] = field(default_factory=DEFAULTS.copy)  # the plugin's
    docs: Path = Path()
    left_out: list[str] = field(default_factory=list)  # patterns, as in .gitignore

    def leaves_out(self, page: Path) -> bool:
        patterns = GitIgnoreSpec.from_lines(self.left_out)
        return page.is_relative_to(self.docs) and patterns.match_file(page.relative_to(self.docs))


def settings_for(page: Path) -> Settings:
    """From the nearest mkdocs.yml above `page`."""
    configs = (folder / name for folder in page.parents for name in ("mkdocs.yml", "mkdocs.yaml"))
    path = next((path for path in configs if path.is_file()), None)
    return _settings_in(path) if path else Settings()


@functools.cache
def _settings_in(path: Path) -> Settings:
    config = _read(path)
    if "lessons" not in config["plugins"]:
        message = f"{path} does not list the lessons plugin, so a build checks nothing"
        warnings.warn(message, stacklevel=1)
    left_out = f"{config.get('exclude_docs', '')}\n{config.get('draft_docs', '')}".splitlines()
    docs = path.parent / config.get("docs_dir", "docs")
    return Settings(DEFAULTS | (config["plugins"].get("lessons") or {}), docs, left_out)


def _read(path: Path) -> dict[str, Any]:
    # BaseLoader reads every value as text, and so passes over MkDocs' own YAML tags.
    config: dict[str, Any] = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
    parent = _read(path.parent / config["INHERIT"]) if "INHERIT" in config else {"plugins": {}}
    plugins = config.get("plugins") or {}
    if isinstance(plugins, list):  # A list replaces what is inherited, and a mapping adds to it.
        entries = (entry if isinstance(entry, dict) else {entry: {}} for entry in plugins)
        plugins = {name: options for entry in entries for name, options in entry.items()}
    else:
        plugins = parent["plugins"] | plugins
    return parent | config | {"plugins": plugins}
