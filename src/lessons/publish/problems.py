"""What an author is told when something is wrong."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Problem:
    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        nearby = self.path.is_relative_to(Path.cwd())
        shown = self.path.relative_to(Path.cwd()) if nearby else self.path
        return f"{shown}:{self.line}: {self.message}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


class PublishError(Exception):
    """Stops a build. Its message is shown as it is, with no traceback."""
