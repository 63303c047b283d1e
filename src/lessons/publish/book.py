"""A built course, in the form that the downloads are made from."""

from dataclasses import dataclass
from pathlib import Path

from lessons.publish.page import Page
from lessons.publish.result import Output, Result


@dataclass
class BuiltPage:
    page: Page
    result: Result
    name: str  # its path inside the docs folder, such as "chapters/01-the-stick.md"
    url: str  # relative to the site's root
    title: str
    html: str  # the article, with an empty <div data-picture="N"> for each picture
    pictures: list[Output]


@dataclass
class Book:
    title: str
    description: str
    author: str
    language: str
    site_url: str  # may be empty
    repo_url: str  # may be empty
    site: Path  # the finished site
    cache: Path  # a disposable folder that lasts between builds
    pages: list[BuiltPage]  # every Markdown page, in the order of the navigation
