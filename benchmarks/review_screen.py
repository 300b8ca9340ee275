"""How long it takes from a deciding key until the next finding and its evidence are on the screen.

Run as `python -m benchmarks.review_screen SET`. It starts the app with data of its own, so no picture is
cached, and decides every item in Chromium. It exits with 1 where the 95th percentile is over 300 ms.
"""

import argparse
import math
import sys
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from scripts.screenshots import running_app
from scripts.tooling.browser import find_chromium

GOAL_MS = 300
#: Seconds on each finding before the key is pressed. The screen aims at ten.
READING = 3.0
#: Each in a new installation. Of fewer than 20 moves, the 95th percentile would be the worst one.
ROUNDS = 3
#: Milliseconds, for the checks to run.
PATIENCE = 900_000
#: A rejection is timed from the digit that gives its reason.
PRESSES = (["c"], ["c"], ["r", "3"], ["u"])

#: Resolves once a frame has been painted with another item, and with each of its sheets drawn or postered.
STOPWATCH = """() => {
  const item = () => document.querySelector(".side").dataset.item;
  const before = item();
  const views = () => [...document.querySelectorAll("[data-evidence]:not(.ahead) sheet-view")];
  const drawn = (view) => view.hasAttribute("ready");
  const shown = (view) => drawn(view) || view.querySelector(":scope > img").naturalWidth > 0;
  window.timed = new Promise((resolve) => document.addEventListener("keydown", (event) => {
    const look = () => {
      if (item() === before || !views().every(shown)) return requestAnimationFrame(look);
      setTimeout(() => resolve([performance.now() - event.timeStamp, views().every(drawn)]));
    };
    look();
  }, { once: true, capture: true }));
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path, help="a PDF, a folder of PDFs or a ZIP")
    parser.add_argument("--reading", type=float, default=READING, metavar="SECONDS")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args()
    moves = [move for _ in range(arguments.rounds) for move in _round(arguments.set, arguments.reading)]
    if not moves:
        sys.exit("This set has too few items to time.")
    print("In order, ms:", *(f"{time:.0f}" for time, _ in moves))
    times = sorted(time for time, _ in moves)
    p95 = times[math.ceil(0.95 * len(times)) - 1]
    print(f"{len(times)} moves: median {median(times):.0f} ms, p95 {p95:.0f} ms, worst {times[-1]:.0f} ms")
    print(f"{sum(drawn for _, drawn in moves)} showed every sheet's tiles at once, and the rest a crop.")
    sys.exit(0 if p95 <= GOAL_MS else 1)


def _round(drawings: Path, reading: float) -> list[tuple[float, bool]]:
    with running_app() as (url, password), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(url)
        _open_review(page, password, drawings)
        return _review(page, reading)


def _open_review(page: Page, password: str, drawings: Path) -> None:
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Upload a set").click()
    files = sorted(drawings.glob("*.pdf")) if drawings.is_dir() else [drawings]
    page.get_by_label("Drawing files").set_input_files(files)
    page.get_by_role("button", name="Check this set").click(timeout=PATIENCE)
    page.get_by_role("link", name="Open the review").click(timeout=PATIENCE)
    page.wait_for_url("**/review")


def _review(page: Page, reading: float) -> list[tuple[float, bool]]:
    """Each move's milliseconds, and whether its tiles were in. The last item of a run leads to the list."""
    moves, presses = [], cycle(PRESSES)
    while (start := page.get_by_role("button", name="reviewing")).count():
        start.click()
        page.wait_for_url("**/review/*")
        while page.locator(".side[data-upcoming]").count():
            page.wait_for_timeout(reading * 1000)
            *opening, last = next(presses)
            for key in opening:
                page.keyboard.press(key)
            page.evaluate(STOPWATCH)
            page.keyboard.press(last)
            moves.append(tuple(page.evaluate("window.timed")))
        page.keyboard.press("c")
        page.wait_for_url("**/review")
    return moves


if __name__ == "__main__":
    main()
