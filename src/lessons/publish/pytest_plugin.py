"""`pytest --lessons docs`. Loaded by every pytest run, so it imports nothing until it is asked."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--lessons", action="store_true", help="run Markdown pages and check their numbers"
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("lessons"):
        from lessons.publish.page_tests import PageTests

        config.pluginmanager.register(PageTests())
