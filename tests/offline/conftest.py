import pytest
from playwright.sync_api import expect


class Visitor:
    """A browser tab that may load nothing from outside the site that it is shown."""

    def __init__(self, page):
        self.page, self.root, self.requests, self.faults = page, "", [], []
        page.context.route("**/*", self._route)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("requestfailed", self._failed)
        page.on("response", lambda got: got.status >= 400 and self.faults.append(got.url))

    def open(self, root, name):
        self.root = root
        self.page.goto(root + name)
        return self.page

    def search(self, words):
        """The text of the results."""
        box = self.page.locator(".md-search__input")
        box.click()
        box.press_sequentially(words)
        expect(self.page.locator(".md-search-result__item").first).to_be_visible(timeout=30_000)
        return self.page.locator(".md-search-result__list").inner_text()

    def _route(self, route):
        self.requests.append(route.request.url)
        if route.request.url.startswith(self.root):
            route.continue_()
        else:
            route.abort()

    def _failed(self, request):
        if request.failure != "net::ERR_ABORTED":  # Leaving a page cancels what it was loading.
            self.faults.append(request.url)


@pytest.fixture
def visitor(browser):
    with browser.new_context(viewport={"width": 1300, "height": 900}) as context:
        yield (visitor := Visitor(context.new_page()))
    assert visitor.faults == []
