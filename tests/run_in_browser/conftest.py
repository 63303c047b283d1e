import contextlib

import pytest

from lessons.publish.browser import runtime


@pytest.fixture(scope="session")
def fetched_runtime():
    try:
        return runtime.runtime_files()
    except runtime.UnavailableError as reason:
        pytest.skip(f"Run is off: {reason}")


class Reader:
    """A page in the browser. Any request that leaves the site is blocked, and remembered."""

    def __init__(self, context, base, name):
        self.requests, self.outside, self.errors = [], [], []
        context.route(lambda url: not url.startswith((base, "data:", "blob:")), self._block)
        self.page = context.new_page()
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(base + name)
        self.open_boxes()

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open_boxes(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")

    def blocks(self):
        return self.page.locator(".lesson-block[data-run]").all()

    def block(self, words):
        """The first runnable block whose code now holds `words`."""
        return next(b for b in self.blocks() if words in b.locator("textarea").input_value())

    def press(self, block, name):
        block.get_by_role("button", name=name, exact=True).click()

    def run(self, block, code=None):
        """What the block prints, and what is said beneath that."""
        if code is not None:
            block.locator("textarea").fill(code)
        self.press(block, "Run")
        return self.result(block)

    def result(self, block):
        block.and_(self.page.locator("[data-run=done]")).wait_for(timeout=120_000)
        printed = block.locator(".run-output").text_content().rstrip("\n")
        return printed, block.locator(".run-messages").text_content()


@pytest.fixture(scope="session")
def read(browser, fetched_runtime):
    @contextlib.contextmanager
    def opened(base, name, script="", **options):
        with browser.new_context(reduced_motion="reduce", **options) as context:
            context.add_init_script(script)
            reader = Reader(context, base, name)
            yield reader
            assert reader.outside == []
            assert reader.errors == []

    return opened
