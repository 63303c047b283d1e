"""The MkDocs plugin: the only part of the engine that knows MkDocs."""

from lessons.publish.plugin.hooks import LessonsPlugin

__all__ = ["LessonsPlugin"]
