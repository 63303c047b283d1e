"""What the engine asks of Python-Markdown."""

import re
from functools import cached_property
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from lessons.publish.article import SET_ASIDE
from lessons.publish.cache import Cache
from lessons.publish.fences import PYTHON, fenced

# The syntax that the authors' manual describes works whatever a course lists itself.
NEEDED = [
    *("admonition", "attr_list", "def_list"),
    *("pymdownx.details", "pymdownx.superfences", "pymdownx.tabbed"),
]


class Pieces(Extension, Preprocessor):
    """Hands an Article's HTML to Markdown's own store of finished HTML."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        md.ESCAPED_CHARS.append("$")
        md.preprocessors.register(self, "lessons", 29)  # just after whitespace is normalised

    def run(self, lines: list[str]) -> list[str]:
        def store(match: re.Match[str]) -> str:
            number = int(match[1])
            return self.md.htmlStash.store(self.pieces[number]) if number < len(self.pieces) else ""

        return SET_ASIDE.sub(store, "\n".join(lines)).split("\n")


class Highlighter:
    """Colours a block as the site colours any other fence, and remembers the result."""

    def __init__(self, settings: dict[str, Any], cache: Cache) -> None:
        self.settings, self.cache = settings, cache

    @cached_property
    def markdown(self) -> Markdown:
        configs = {
            "pymdownx.highlight": self.settings,
            "pymdownx.superfences": {"relaxed_headers": True, "preserve_tabs": True},
        }
        return Markdown(extensions=["attr_list", *configs], extension_configs=configs)

    def __call__(self, header: str, code: str) -> str:
        header = PYTHON.sub("{.python" if header.startswith("{") else "python", header, count=1)
        text = fenced(header, code)
        return self.cache.remember(lambda: self.markdown.reset().convert(text), text, self.settings)
