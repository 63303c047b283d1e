"""Turns Markdown pages into a checked site, a book and notebooks."""

from pathlib import Path

DISTRIBUTION = "pebbles-and-weights"
PACKAGE = Path(__file__).parents[1]  # the folder of `lessons`
