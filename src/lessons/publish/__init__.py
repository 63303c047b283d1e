"""Turns Markdown pages into a checked site, a book and notebooks."""

DISTRIBUTION = "pebbles-and-weights"
