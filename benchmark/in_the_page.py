"""Times Run and the widgets in Chromium, in every chapter of the built site: `make benchmark`."""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PRESS_RUN = """(block) => new Promise((done) => {
  const start = performance.now();
  const finished = () => block.dataset.run === "done" && done(performance.now() - start);
  new MutationObserver(finished).observe(block, { attributes: true });
  block.querySelector(".run-run").click();
})"""
# One move for each frame. If redrawing fits in a frame, the frames come 16.7 ms apart.
DRAG = """async (slider) => {
  slider.scrollIntoView({ block: "end" });
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (let move = 0; move < 60; move++) {
    slider.value = +slider.min + ((slider.max - slider.min) * (move % 10)) / 9;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def main(site: Path) -> None:
    first, later, frames = [], [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for chapter in sorted(site.absolute().glob("chapters/*.html")):
            with browser.new_page(viewport={"width": 390, "height": 844}) as page:
                page.goto(chapter.as_uri())
                for slider in page.locator("input[type=range]:visible").all()[:1]:
                    frames += slider.evaluate(DRAG)
                blocks = page.locator(".lesson-block[data-run]").all()
                first.append(blocks[0].evaluate(PRESS_RUN))
                later += [block.evaluate(PRESS_RUN) for block in blocks]
    print("\n| In the page | Count | Median (ms) | Slowest (ms) |\n|---|--:|--:|--:|")
    rows = {"First Run": first, "Later Runs": later, "Frames while a slider moves": frames}
    for name, times in rows.items():
        print(f"| {name} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
